"""A few figures on a scrap of floor: enough of a game to play one procedure on."""

from attrs import field, frozen

from skirmish.dice.source import DiceSource
from skirmish.model.decisions import Answer, Decision, Verb
from skirmish.model.dungeon import Area, AreaKind, Dungeon, Square, square_at
from skirmish.model.profile import ArmyList, Profile, Roster
from skirmish.model.results import Status
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Scenario, Setup
from skirmish.model.state import ENEMY, PARTY, UNTIL, Fight, Figure, Group, Morale, State
from skirmish.rules.figures.mustering import enlist
from skirmish.rules.table import Table

_ANYWHERE = Scenario("scene", "the table")
_ROOM = 4
"""Inches of floor around the figures, to be pushed into."""


@frozen
class StagedFigure:
    """A figure as it stands when the dice are picked up."""

    profile: Profile
    rep_lost: int = 0
    status: Status = Status.READY
    conditions: tuple[str, ...] = ()
    blooded: bool = False
    casting_lost: int = 0
    crew_lost: int = 0

    @property
    def rep(self) -> int:
        return max(1, self.profile.rep - self.rep_lost)


@frozen
class Scene:
    rules: Rulebook = field(hash=False)
    ours: tuple[StagedFigure, ...] = ()
    theirs: tuple[StagedFigure, ...] = ()
    inches: int = 1
    """Between the two sides."""
    answers: tuple[Verb, ...] = (Verb.STOP, Verb.DIE)
    """What the player says if asked. Failing these, it takes the first option."""
    scenario: Scenario = _ANYWHERE
    passage: int = 0
    """The width of the passage that they stand in; 0 in a chamber."""
    armies: tuple[ArmyList, ...] = field(default=(), hash=False)
    """For a summons to draw on."""

    @property
    def pieces(self) -> tuple[StagedFigure, ...]:
        return self.ours + self.theirs

    def decide(self, decision: Decision) -> Answer:
        wanted = filter(None, map(decision.find, self.answers))
        return next(wanted, decision.options[0]).answer()

    def lay(self, dice: DiceSource) -> Table:
        """A real table with the scene on it, which keeps its events."""
        state = State(0, dungeon=Dungeon([_floor(self)]), turn=1)
        setup = Setup(self.scenario, self.rules, Roster("", ()), self.armies)
        table = Table(setup, state, self.decide, dice, dice)
        table.fixed_map = True
        self.set_out(table)
        return table

    def set_out(self, table: Table) -> None:
        """Clear the table and put the pieces on it, which is far quicker than laying another."""
        state = table.state
        table.figures.clear()
        state.groups = {side: Group(side, side) for side in (PARTY, ENEMY)}
        morale = {side: Morale("", []) for side in state.groups}
        state.fight = Fight(0, [PARTY, ENEMY], None, morale)
        state.counters, state.numbers, state.fired = {}, {}, []
        state.summoned = state.gold = 0
        table.clear()
        table.record_in([])
        for side, pieces in ((PARTY, self.ours), (ENEMY, self.theirs)):
            group = state.groups[side]
            for place, piece in enumerate(pieces):
                figure = enlist(table, group, piece.profile.name, piece.profile)
                figure.square = self._square(side, place)
                figure.rep, figure.status, figure.blooded = piece.rep, piece.status, piece.blooded
                figure.casting_lost, figure.crew_lost = piece.casting_lost, piece.crew_lost
                if piece.conditions:
                    figure.conditions = tuple((name, UNTIL["fight"]) for name in piece.conditions)
                    table.add_figure(figure)
                if figure.status is Status.READY:
                    table.occupy(figure.square, figure)
            group.count_off()

    def _square(self, side: str, place: int) -> Square:
        """The sides face each other in ranks of three, with the first of each in the middle."""
        rank, file = divmod(place, 3)
        front = _ROOM + len(self.ours) // 3
        x = front - rank if side == PARTY else front + self.inches + rank
        return square_at(x, _ROOM + (0, 1, -1)[file])


def _floor(scene: Scene) -> Area:
    length = 2 * _ROOM + len(scene.pieces) // 3 + scene.inches + 1
    squares = tuple(square_at(x, y) for x in range(length) for y in range(2 * _ROOM + 1))
    kind = AreaKind.PASSAGE if scene.passage else AreaKind.CHAMBER
    return Area(0, kind, 1, 1, squares, scene.passage)


def ours(table: Table) -> list[Figure]:
    return table.state.groups[PARTY].figures


def theirs(table: Table) -> list[Figure]:
    return table.state.groups[ENEMY].figures
