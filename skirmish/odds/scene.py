"""A few figures on a scrap of floor: enough of a game to play one procedure on."""

from attrs import field, frozen

from skirmish.dice.source import DiceSource
from skirmish.model.decisions import Answer, Decision, Verb
from skirmish.model.dungeon import Area, AreaKind, Dungeon, Heading, square_at
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import Status
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Scenario, Setup
from skirmish.model.state import ENEMY, PARTY, Fight, Figure, Group, State
from skirmish.rules.figures.mustering import enlist
from skirmish.rules.table import Table

_ANYWHERE = Scenario("scene", "the table")


@frozen
class StagedFigure:
    """A figure as it stands when the dice are picked up."""

    profile: Profile
    rep_lost: int = 0
    status: Status = Status.READY
    dazzled: bool = False
    defended: bool = False
    blooded: bool = False
    casting_lost: int = 0
    crew_lost: int = 0
    passage: int = 0
    """The width of the passage that it stands in; 0 in a chamber."""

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

    @property
    def pieces(self) -> tuple[StagedFigure, ...]:
        return self.ours + self.theirs

    def decide(self, decision: Decision) -> Answer:
        wanted = filter(None, map(decision.find, self.answers))
        return next(wanted, decision.options[0]).answer()

    def lay(self, dice: DiceSource) -> Table:
        """A real table with the scene on it, which keeps its events."""
        state = State(0, dungeon=Dungeon(_floor(self)), turn=1)
        setup = Setup(self.scenario, self.rules, Roster("", ()), ())
        table = Table(setup, state, self.decide, dice, dice)
        self.set_out(table)
        return table

    def set_out(self, table: Table) -> None:
        """Clear the table and put the pieces on it, which is far quicker than laying another."""
        state = table.state
        table.figures.clear()
        state.groups = {side: Group(side, side) for side in (PARTY, ENEMY)}
        state.fight = state.fight or Fight(0, [PARTY, ENEMY], None)
        table.clear()
        table.record_in([])
        areas = iter(state.dungeon.areas)
        for side, pieces in ((PARTY, self.ours), (ENEMY, self.theirs)):
            group = state.groups[side]
            for piece in pieces:
                figure = enlist(table, group, piece.profile.name, piece.profile)
                figure.square = next(areas).squares[0]
                figure.rep, figure.status = piece.rep, piece.status
                figure.dazzled, figure.blooded = piece.dazzled, piece.blooded
                figure.casting_lost, figure.crew_lost = piece.casting_lost, piece.crew_lost
                if figure.status is Status.READY:
                    table.occupy(figure.square, figure)
                if piece.defended:
                    table.defend(group, state.turn)
            group.count_off()


def _floor(scene: Scene) -> list[Area]:
    """Each figure has ground of its own kind: a square to stand on, and one to be pushed into."""
    areas: list[Area] = []
    ranks = ((scene.ours, 1, Heading.WEST), (scene.theirs, 1 + scene.inches, Heading.EAST))
    for pieces, x, back in ranks:
        for y, piece in enumerate(pieces):
            square = square_at(x, y)
            kind = AreaKind.PASSAGE if piece.passage else AreaKind.CHAMBER
            areas.append(Area(len(areas), kind, 1, 1, (square, square + back), piece.passage))
    return areas


def ours(table: Table) -> list[Figure]:
    return table.state.groups[PARTY].figures


def theirs(table: Table) -> list[Figure]:
    return table.state.groups[ENEMY].figures
