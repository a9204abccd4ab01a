"""The settings of each way of drawing a dungeon. The values are in `data/generators/`."""

from enum import StrEnum, auto
from typing import Annotated, TypeAlias

from attrs import frozen

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.model import results
from skirmish.model.limits import MAX_PAGE, Between
from skirmish.model.rulebook import ChamberSize, Count, PassageLength, Widths

Chance = Annotated[int, Between(0, 100)]
"""Per cent."""
Side = Annotated[int, Between(16, MAX_PAGE - 2)]
"""Of a page, in squares. A square is kept free all round."""
NONE = Dice(0)


class Scenery(StrEnum):
    """An arrangement of terrain in a chamber."""

    PILLARS = auto()
    STATUES = auto()
    CHASM = auto()
    POOL = auto()
    RUBBLE = auto()
    MOULD = auto()
    FURNITURE = auto()
    STALAGMITES = auto()


@frozen(kw_only=True)
class Common:
    """What every preset has."""

    name: str
    description: str = ""
    manner: str = ""
    """The generator that it takes after."""
    titles: tuple[str, ...] = ()
    locked: Chance = 0
    """That a door is locked."""
    scenery: tuple[Scenery, ...] = ()
    scenery_rolls: Dice = NONE
    """How many kinds of `scenery` each chamber has."""
    walls_searched_once: bool = False
    shape_known: bool = False


class Purpose(StrEnum):
    """What a grown room turns out to be."""

    NORMAL = auto()
    MOULD = auto()
    CHASM = auto()
    GRATE = auto()
    LAIR = auto()
    QUEST = auto()


@frozen(kw_only=True)
class Growth(Common):
    """Growth by tables. A table that is not given is the rulebook's."""

    chambers: Annotated[int, Between(1, 2000)]
    grown_in_play: bool = False
    """A crawl draws it as the party explores, by the rulebook alone, unless it is stocked."""
    width: Side | None = None
    height: Side | None = None
    entrance: RollTable[results.Entrance] | None = None
    passage_length: PassageLength | None = None
    passage_width: RollTable[Widths] | None = None
    passage_end: RollTable[results.PassageEnd] | None = None
    beyond_door: RollTable[results.Beyond] | None = None
    special: RollTable[results.Special] | None = None
    chamber: RollTable[ChamberSize] | None = None
    other_doors: RollTable[Count] | None = None
    whole_rooms: bool = False
    """A room that does not fit becomes a smaller one from its table, and is never cut short."""
    passages_apart: bool = False
    """A passage is never dug alongside other floor."""
    passage_doors_to_rooms: bool = False
    """A door in a passage always has a chamber behind it."""
    small_rooms: RollTable[Purpose] | None = None
    large_rooms: RollTable[Purpose] | None = None
    """For rooms bigger than the smallest on the `chamber` table."""
    loops: Chance = 0
    """That two areas which share a wall have a door in it."""
    secret: Chance = 0
    """That such a door is secret."""
    one_sided: bool = False
    """Secret doors are in plain sight from behind."""
    false_doors: Chance = 0
    """That a door with nothing drawn behind it stays, as a trapped false door."""
    caches: Chance = 0
    cache_gold: Dice = NONE
    wandering: Chance = 0
    """That a passage has a wandering-monster mark."""
    sentries: Chance = 0
    """That a lair or quest room has a sentry."""
    rubble: bool = False
    """Rubble is strewn before each cave-in."""


class Tile(StrEnum):
    STRAIGHT = auto()
    TURN = auto()
    T_JUNCTION = auto()
    ROOM = auto()


@frozen(kw_only=True)
class Tiles(Common):
    columns: Annotated[int, Between(1, 80)]
    rows: Annotated[int, Between(1, 80)]
    tile_size: Annotated[int, Between(6, 16)]
    tile: RollTable[Tile]
    merge: Chance
    """That two adjacent room tiles are one room."""


@frozen(kw_only=True)
class DungeonCard:
    """A piece of map, or else an encounter or treasure for the next room that is dealt."""

    count: Annotated[int, Between(0, 200)] = 1
    picture: str = ""
    threat: Annotated[int, Between(0, 1000)] = 0
    """Monsters to this percentage of the party's CV."""
    gold: Dice = NONE
    trap_level: Count = 0
    notes: str = ""


@frozen(kw_only=True)
class Deck(Common):
    cards: dict[str, DungeonCard]
    decks: Annotated[int, Between(1, 50)]
    """Copies of the deck, shuffled together."""
    width: Side
    height: Side
    loops: Chance
    secret: Chance


@frozen(kw_only=True)
class Boards(Common):
    boards: Dice
    """How many are laid. The set is used again when it runs out."""
    pictures: dict[str, str]
    """By name. The first is the entrance hall."""
    loops: Chance
    secret: Chance


@frozen(kw_only=True)
class RoomGraph(Common):
    rooms: Dice
    joins: Chance
    """That a way with no room left for it joins another room. The rest are caved in."""


@frozen(kw_only=True)
class Maze(Common):
    width: Side
    height: Side
    twistiness: Chance
    """That a passage turns where it could go straight on."""
    dead_ends_removed: Chance
    room_share: Chance
    """Of the page, at most."""
    doors: Dice
    """To each room."""
    secret: Chance
    """That a door which only makes a loop is secret."""


@frozen(kw_only=True)
class Caves(Common):
    width: Side
    height: Side
    cave_size: Annotated[int, Between(12, 60)]
    """The most squares across."""
    tunnels: Chance
    """That a stretch of rock has only a tunnel through it."""
    loops: Chance


Preset: TypeAlias = Growth | Tiles | Deck | Boards | RoomGraph | Maze | Caves
