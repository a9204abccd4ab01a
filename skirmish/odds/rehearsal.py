"""Copies of a game's own figures, on its own map and under its own mode, to try an attack on."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy

from attrs import evolve, fields

from skirmish.dice.source import DiceSource, Script
from skirmish.dice.stream import Stream
from skirmish.engine.fork import copied
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision
from skirmish.model.state import Figure, State, square_of
from skirmish.rules.effects.triggers import run_triggers
from skirmish.rules.table import Table

_LOOSE = [field.name for field in fields(State) if field.name not in ("groups", "dungeon", "sites")]
"""What an effect may change, besides the figures."""


class Rehearsal:
    """The game with only its `cast` on the table. Nothing that is done here reaches the game."""

    def __init__(self, view: View, cast: Sequence[Figure]) -> None:
        self._setup, self._state, self._grid = view.to_rehearse()
        self._cast = cast

    def lay(self, dice: DiceSource | None = None) -> Table:
        state, dice = self._state, dice or Script(())
        groups = {name: evolve(group, figures=[]) for name, group in state.groups.items()}
        for figure in self._cast:
            groups[figure.group].figures.append(copy(figure))
        state = evolve(state, groups=groups, sites=copied(state.sites))
        self._put_back(state)
        table = Table(self._setup, state, _any_answer, dice, dice, [], self._grid)
        table.fixed_map = True
        return table

    def trials(self, procedure: Callable[[Table], object], count: int) -> Iterator[Table]:
        """The table after each of so many plays, with dice that are not the game's."""
        dice = Stream(0)
        for _ in range(count):
            self.set_out(table := self.lay(dice))
            procedure(table)
            run_triggers(table)
            yield table

    def _put_back(self, state: State) -> None:
        for name in _LOOSE:
            setattr(state, name, copied(getattr(self._state, name)))
        state.groups = {name: state.groups[name] for name in self._state.groups}

    def set_out(self, table: Table) -> None:
        """Put back all that an attack can change, which is far quicker than laying it again."""
        state = table.state
        groups = [state.groups[name] for name in {figure.group for figure in self._cast}]
        # A mode has its say only when somebody falls.
        if table.effects_done or any(
            table.figures[f.id].status is not f.status for f in self._cast
        ):
            self._put_back(state)
        table.figures.clear()
        table.clear()
        table.record_in([])
        for group in groups:
            group.figures = [copy(figure) for figure in self._cast if figure.group == group.id]
            group.count_off()
            for figure in group.figures:
                table.add_figure(figure)
            for figure in group.on_map:
                table.occupy(square_of(figure), figure)


def _any_answer(decision: Decision) -> Answer:
    """A Star that is killed is out of the fight either way. A power's choice is its first."""
    return decision.options[0].answer()
