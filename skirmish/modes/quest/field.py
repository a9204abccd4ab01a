"""Open ground: one wide area with a little cover, and a band across it."""

from attrs import evolve

from skirmish.dice.roller import PLAN_CHANNEL, Roller
from skirmish.dice.stream import Stream
from skirmish.model.dungeon import Area, AreaKind, Heading, Link, LinkKind, Terrain, square_at
from skirmish.model.plan import Contents, KeyEntry, Origin, Plan
from skirmish.model.profile import Profile
from skirmish.model.results import Force
from skirmish.rules.figures.mustering import muster, new_band, share_of_party
from skirmish.rules.table import Table

WIDTH, DEPTH = 20, 16
_PATCHES = 8
_COVER = (Terrain.TREE, Terrain.TREE, Terrain.RUBBLE, Terrain.WATER)


def open_ground(seed: int) -> Plan:
    """Trees stand on every other square at most, so they can wall nobody in."""
    cup = Roller(Stream(seed, PLAN_CHANNEL))
    terrain: dict[int, Terrain] = {}
    for _ in range(_PATCHES):
        x, y = 2 * cup.between(1, WIDTH // 2 - 1), 2 * cup.between(2, DEPTH // 2 - 2)
        cover = cup.pick(_COVER)
        side = range(1 if cover.blocks_steps else 2)
        terrain |= {square_at(x + across, y + down): cover for across in side for down in side}
    squares = tuple(square_at(x + 1, y + 1) for y in range(DEPTH) for x in range(WIDTH))
    road = (square_at(WIDTH // 2 + across, DEPTH) for across in range(2))
    edges = tuple((square, square + Heading.SOUTH) for square in road)
    return Plan(
        origin=Origin(generator="field", seed=seed),
        areas=(Area(0, AreaKind.CHAMBER, 1, 1, squares, WIDTH),),
        links=(Link(0, LinkKind.ENTRANCE, 0, Heading.SOUTH, edges),),
        terrain=terrain,
        key=(KeyEntry(contents=Contents.MONSTER),),
    )


def take_the_field(table: Table, area: Area, threat: int) -> None:
    band = new_band(table)
    band.alert = table.rules.door.asked
    band.area, band.has_loot = area.id, True
    muster(table, band, Force.IN_THE_OPEN, share_of_party(table, threat))


def at_the_gallop(profile: Profile) -> Profile:
    """With room to ride, a mounted figure is Large."""
    if not profile.figure_class.mounted or "large" in profile.traits:
        return profile
    return evolve(profile, traits=(*profile.traits, "large"))
