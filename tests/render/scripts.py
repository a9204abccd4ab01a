"""A small game written out as events, for tests that assert exact words and pictures."""

from skirmish.model import events as ev
from skirmish.model.dungeon import AreaKind, DoorState, Heading, LinkKind, square_at
from skirmish.model.facts import Entrant, Roll
from skirmish.model.profile import Profile
from skirmish.model.results import Force

ADA = Entrant("ada", "Ada", Profile("Ada", 5, weapons=("axe",), star=True))
BO = Entrant("bo", "Bo", Profile("Bo", 3, weapons=("bow",)))
WOLVES = tuple(Entrant(f"wolf-{n}", f"Wolf {n}", Profile("Wolf", 3)) for n in (1, 2))


def area(turn, id, kind, number, xs, ys, level=1):
    squares = tuple(square_at(x, y, level) for y in ys for x in xs)
    return ev.AreaFound(turn, "lair", id, kind, number, level, squares, len(xs), False)


def way(turn, id, kind, door, a, b, heading, *near, rule="lair"):
    edges = tuple((square_at(*at), square_at(*at) + heading) for at in near)
    return ev.WayNoted(turn, rule, id, kind, door, a, b, heading, 1, edges)


def at_the_door(heroes=(ADA, BO)):
    """A passage runs north to a chamber, whose lock has just been picked."""
    entrance = (LinkKind.ENTRANCE, DoorState.OPEN, 0, None, Heading.SOUTH, (12, 25), (11, 25))
    return [
        ev.CrawlStarted(0, "exploration", 1, "lair", "The Testers", 2, heroes),
        area(1, 0, AreaKind.PASSAGE, 1, range(11, 13), range(23, 26)),
        way(1, 0, *entrance),
        way(1, 1, LinkKind.DOOR, DoorState.UNTRIED, 0, None, Heading.NORTH, (11, 23)),
        ev.Entered(1, "exploration", "party", 0, 0),
        ev.Tested(2, "locks", heroes[0].id, Roll((1, 3), 5, 2), "opens", "pick"),
        area(2, 1, AreaKind.CHAMBER, 1, range(10, 14), range(20, 23)),
        way(2, 2, LinkKind.DOOR, DoorState.UNTRIED, 1, None, Heading.EAST, (13, 21)),
        way(2, 1, LinkKind.DOOR, DoorState.OPEN, 0, 1, Heading.NORTH, (11, 23)),
    ]


def in_a_fight(heroes=(ADA, BO)):
    """Two wolves are in that chamber."""
    places = zip((*WOLVES, *heroes), [(11, 20), (12, 20), (11, 23), (12, 23)], strict=False)
    return [
        *at_the_door(heroes),
        ev.Mustered(2, "mustering", "band-1", Force.SENTRIES, 2, WOLVES),
        ev.FightStarted(2, "placing", 1, ("party", "band-1")),
        *(ev.Placed(2, "placing", figure.id, 1, square_at(*at)) for figure, at in places),
    ]
