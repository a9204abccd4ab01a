"""The game as one side sees it, and the players who look at it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from attrs import evolve

from skirmish.dungeon.geometry.grid import Grid
from skirmish.dungeon.geometry.routes import Routes
from skirmish.errors import InputError
from skirmish.model.abilities import Granted
from skirmish.model.dangers import ALARM
from skirmish.model.decisions import Answer, Decision, Option, option_to_use
from skirmish.model.dungeon import Dungeon
from skirmish.model.mode_settings import ModeState
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Effect, Filter, Objective
from skirmish.model.results import Outcome
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup, Villain
from skirmish.model.state import Fight, Figure, Group, Site, State
from skirmish.rules.combat.actions import is_possible
from skirmish.rules.combat.movement import unengaged
from skirmish.rules.effects import actions
from skirmish.rules.effects.filters import holds
from skirmish.rules.effects.leads import Lead, all_is_found, leads
from skirmish.rules.effects.modifiers import move_of
from skirmish.rules.effects.selectors import chosen
from skirmish.rules.exploring.alarm import is_listening
from skirmish.rules.exploring.door import Attempt, attempt
from skirmish.rules.exploring.turn import known_routes
from skirmish.rules.figures.intents import Intent, intent_of
from skirmish.rules.table import Mode, Table


class View:
    """Read, never changed. It has no dice, and no map beyond what has been seen."""

    def __init__(
        self, table: Table, side: str, fork: Callable[[], "Imaginable"] | None = None
    ) -> None:
        self.side = side
        self._fork = fork
        self._table = table
        self._state = table.state

    @property
    def rules(self) -> Rulebook:
        return self._table.rules

    @property
    def mode(self) -> Mode:
        return self._table.mode

    @property
    def mode_state(self) -> ModeState | None:
        return self._state.mode

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def dungeon(self) -> Dungeon:
        return self._state.dungeon

    @property
    def sites(self) -> list[Site]:
        return self._state.sites

    @property
    def fight(self) -> Fight | None:
        return self._state.fight

    @property
    def party(self) -> Group:
        """The side's own; for the dungeon's side, the party whose turn it is."""
        return self._state.groups.get(self.side) or self._state.party

    @property
    def active(self) -> Group:
        """The party whose turn it is."""
        return self._state.party

    @property
    def many_sided(self) -> bool:
        return self._state.many_sided

    @property
    def enemies(self) -> dict[str, list[str]]:
        return self._state.enemies

    @property
    def groups(self) -> dict[str, Group]:
        return self._state.groups

    @property
    def figures(self) -> dict[str, Figure]:
        return self._table.figures

    @property
    def gold(self) -> int:
        return self._state.gold

    @property
    def objective_met(self) -> bool:
        return self._state.objective_met

    @property
    def objectives(self) -> list[tuple[Objective, bool]]:
        """The scenario's own, each with whether it is met."""
        own = self._table.setup.scenario.objectives
        return [(each, n in self._state.objectives_met) for n, each in enumerate(own)]

    @property
    def summoned(self) -> int:
        """How many have been, since the last fight began."""
        return self._state.summoned

    @property
    def roster(self) -> list[str]:
        """The ids of the heroes who set out."""
        return self._state.roster

    @property
    def counters(self) -> dict[str, int]:
        return self._state.counters

    @property
    def objective_lost(self) -> bool:
        return self._state.objective_lost

    @property
    def all_is_found(self) -> bool:
        return all_is_found(self._table)

    @property
    def alarm(self) -> int | None:
        """None in a game that has none, and once it no longer matters."""
        return self.counters.get(ALARM, 0) if is_listening(self._table) else None

    @property
    def villain(self) -> Villain | None:
        return self._table.setup.villain

    @property
    def weakness_known(self) -> bool:
        return self._state.weakness_known

    @property
    def party_cv(self) -> int:
        return self._state.party_cv

    def attempt(self, decision: Decision, option: Option) -> Attempt | None:
        """What an option at a door would come to. None, if edits have left a side with nobody."""
        band = self.groups[decision.about]
        return (
            attempt(self._table, band, option.subject) if band.ready and self.party.ready else None
        )

    def leads(self) -> list[Lead]:
        return leads(self._table)

    @property
    def outcome(self) -> Outcome | None:
        return self._state.outcome

    @property
    def beaten(self) -> bool:
        """A rival has won."""
        winner = self._state.winner
        return winner is not None and self.figures[winner].side != self.side

    def fork(self) -> "Imaginable":
        """The open question, to try answers on. Only a `Game` keeps what that takes."""
        if self._table.setup.refereed:
            raise InputError("there is no advice for a game whose figures are on a real table")
        assert self._fork, "this game keeps no snapshots"
        return self._fork()

    def to_rehearse(self) -> tuple[Setup, State, Grid]:
        """The game without its seed. Whatever is played on must be copied first."""
        table = self._table
        return table.setup, evolve(self._state, seed=0), table.grid

    def is_possible(self, figure: str, option: Option) -> bool:
        """False for a figure's deed that an edit has ruled out since it was offered."""
        return is_possible(self._table, self.figures[figure], option.answer())

    def is_timely(self, figure: Figure, option: Option) -> bool:
        """Of an action: its `use_when` holds, and it would change something."""
        return actions.is_timely(self._table, figure, option)

    def changes(self, figure: Figure, option: Option) -> Iterator[tuple[Effect, Figure]]:
        """What an action might change, and for whom."""
        return actions.changes(self._table, figure, option)

    def holds(self, doer: Figure | None, wanted: Filter) -> bool:
        return holds(self._table, Occasion(doer, self.foes()[:1]), wanted)

    def chosen(
        self, doer: Figure | None, targets: Sequence[Figure], effect: Effect
    ) -> Sequence[Figure]:
        """To whom an effect would be done. Any foe stands for an `other` that is not known."""
        return chosen(self._table, Occasion(doer, self.foes()[:1], targets=targets), effect)

    def is_engaged(self, figure: Figure) -> bool:
        """Somebody of its side is in contact with an enemy."""
        table = self._table
        ours = table.patch_of(each for g in table.sides.of[figure.side] for each in g.on_map)
        return bool(ours & table.grid.board.around(table.hostile[figure.side]))

    def in_contact(self, figure: Figure) -> bool:
        return not unengaged(self._table, figure.side, [figure])

    def targets_of(self, figure: Figure, option: Option) -> list[Figure]:
        return actions.targets_of(self._table, figure, option.action, option.subject)

    def of(self, side: str) -> "View":
        return View(self._table, side)

    def intent_of(self, figure: Figure) -> Intent:
        return intent_of(self._table, figure)

    def move_of(self, figure: Figure) -> int:
        return move_of(self._table, figure)

    def aims(self, figure: Figure, can: Granted) -> Iterator[tuple[Option, Figure]]:
        """Each option for an action, with its mark, as if all were in reach."""
        aim, sides = can.action["target"], self._table.sides
        groups = (sides.against if aim["side"] == "enemy" else sides.of)[figure.side]
        marks = [figure] if aim["side"] == "self" else [f for g in groups for f in g.figures]
        for mark in marks:
            if mark.square and actions.may_aim(self._table, figure, can.action, mark):
                yield option_to_use[can.name, actions.subject_of(can.action, mark)], mark

    def user_of(self, option: Option) -> Figure | None:
        """Who would take an action between fights."""
        return actions.user_of(self._table, option.action)

    def friends(self) -> list[Figure]:
        """The side's ready figures in the fight; between fights, the party's. It may be shared."""
        return _ready_in(self._table.sides.of[self.side] or [self.party])

    def foes(self) -> list[Figure]:
        """The ready enemies in the fight, reserves included."""
        return _ready_in(self._table.sides.against[self.side])

    def is_enemy(self, group: Group) -> bool:
        """To the party."""
        return group.side in self._state.enemies[self.party.side]

    def routes(self) -> Routes:
        """The party's way to each area that it knows."""
        return known_routes(self._table)


def _ready_in(groups: list[Group]) -> list[Figure]:
    if len(groups) == 1:
        return groups[0].ready
    figures: list[Figure] = []
    for group in groups:
        figures += group.ready
    return figures


class Player(Protocol):
    """A bot. It keeps no memory, so that a game can change hands at any decision."""

    def decide(self, view: View, decision: Decision) -> Answer: ...


class Imaginable(Protocol):
    """See `engine.fork`."""

    def play(
        self, answer: Answer, sample: int, side: str, own: Player, others: Player, turns: int = 0
    ) -> tuple[View, int]: ...
