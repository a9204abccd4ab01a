"""A game as it stands at a question, to be played on in imagination."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import starmap
from operator import attrgetter
from typing import Any, TypeVar

from attrs import evolve, fields, has

from skirmish.dice.stream import Stream
from skirmish.engine.imagined_story import imagined
from skirmish.engine.replay import Replay
from skirmish.engine.view import Player, View
from skirmish.memo import Memo
from skirmish.model.chapters import Entry
from skirmish.model.decisions import Answer, Decision
from skirmish.model.dungeon import Link
from skirmish.model.limits import MAX_PAGE
from skirmish.model.setup import Setup
from skirmish.model.state import Group, Site, State
from skirmish.rules.table import Table, grid_for

T = TypeVar("T")

_IMAGINED = 1 << 32
"""The first of the dice channels that no real game uses."""


class Fork:
    """The start of the step or edit in hand, and what has been said in it so far."""

    def __init__(self, setup: Setup, start: State, said: Sequence[Entry]) -> None:
        self._setup, self._start, self._said = setup, start, said
        # A fight cannot change the map, so its playouts share all that the grid works out.
        rules = start.amended_rules or setup.rules
        self._grid = grid_for(start, rules) if start.fight else None

    def play(
        self, answer: Answer, sample: int, side: str, own: Player, others: Player, turns: int = 0
    ) -> tuple[View, int]:
        """Give the answer, and play to the fight's end; or the crawl's, if there is no fight.

        The real dice take it as far as the question. From there they depend only on `sample`
        and the decision's number, as does all of the map that has not been seen. Returns how it
        ends, and the dice it took to get there. With `turns`, exploring stops after so many.
        """
        views: dict[str, View] = {}

        def decide(decision: Decision) -> Answer:
            if views:
                return (own if decision.side == side else others).decide(
                    views[decision.side], decision
                )
            channel = _IMAGINED + 2 * decision.number
            table.source, table.layout.source = Stream(sample, channel), Stream(sample, channel + 1)
            _forget_the_plan(table)
            views.update({each: View(table, each) for each in state.enemies})
            return answer

        state = copied(self._start)
        replay = Replay(self._setup, state, self._said, decide, grid=self._grid)
        table, fight = replay.table, state.fight
        table.fixed_map = fight is not None
        last = state.turn + turns
        while not state.outcome and (fight is None or state.fight is fight):
            replay.advance()
            if turns and state.turn > last and state.exploring:
                break
        return views[side], table.source.used


def _forget_the_plan(table: Table) -> None:
    """A lair grows in place of all that has not been seen, on a page that any map fits."""
    if table.setup.plan and table.mode.secret_plan:
        story = table.setup.scenario
        if story.triggers or story.objectives:
            story = imagined(story, table.setup.plan, table.state)
        table.setup = evolve(table.setup, scenario=story, plan=None)
        page = evolve(table.rules.lair, page_width=MAX_PAGE, page_height=MAX_PAGE)
        table.rules = evolve(table.rules, lair=page)


def copied(value: T) -> T:
    """A copy of all that play can change. What is frozen or spent is shared."""
    data: Any = value
    if type(data) is list:
        first: Any = type(data[0]) if data else None
        if first in FLAT:
            data = list(starmap(first, map(FLAT[first], data)))
        else:
            data = [copied(item) for item in data] if _CHANGES[first] else data.copy()
    elif type(data) is dict:
        data = {key: copied(item) if _CHANGES[type(item)] else item for key, item in data.items()}
    elif (values_of := _mutable_fields(data.__class__)) and not (
        type(data) is Group and data.spent
    ):
        data = type(data)(*[copied(v) if _CHANGES[type(v)] else v for v in values_of(data)])
    result: T = data
    return result


@cache
def _mutable_fields(kind: type) -> Callable[[Any], tuple[Any, ...]] | None:
    if not has(kind) or kind.__setattr__ is not object.__setattr__:
        return None
    return attrgetter(*(field.name for field in fields(kind) if field.init))


_CHANGES: Memo[Any, bool] = Memo(lambda kind: kind in (list, dict) or bool(_mutable_fields(kind)))
FLAT: dict[Any, Any] = {kind: _mutable_fields(kind) for kind in (Link, Site)}
"""A large map has hundreds of these. Each holds only frozen values, which this gives."""
