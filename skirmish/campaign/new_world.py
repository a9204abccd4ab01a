"""Making a world: its land, settlements, roads and dungeons."""

from itertools import cycle

from skirmish.campaign.house_tables import tables
from skirmish.campaign.routes import Roads, going_of, quickest
from skirmish.campaign.tables import CampaignTables, fill
from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.formats.rules.rulebook import Changes
from skirmish.model.world import Delve, Settlement, World, hexes_apart, hexes_of

MAP_CHANNEL = 20
SEEDS = 1_000_000
_HEXES_A_PATCH = 4


def new_world(seed: int, strength: int, house_tables: Changes | None = None) -> World:
    cup, rules = Roller(Stream(seed, MAP_CHANNEL)), tables(house_tables)
    land = _land(cup, rules)
    count = rules.settlements + 1
    halves = zip(cup.shuffled(rules.first_halves), cup.shuffled(rules.second_halves), strict=False)
    region, *names = [first + second for first, second in halves][:count]
    inland = [h for h in hexes_of(land) if 0 < h // 100 < rules.columns - 1]
    homes = _spread(cup, inland, [], rules.settlements)
    homes.sort(key=lambda home: sum(hexes_apart(home, other) for other in homes))
    lairs = _spread(cup, inland, homes, rules.dungeons)
    gods, sizes = cup.shuffled(rules.gods), [cup.pick(rules.sizes) for _ in homes]
    return World(
        seed=seed,
        region=fill(cup.pick(rules.regions), name=region),
        land=land,
        roads=_roads(land, homes, rules),
        settlements=tuple(
            Settlement(name, home, size.name, god, size.wares)
            for name, home, size, god in zip(names, homes, sizes, cycle(gods), strict=False)
        ),
        delves=tuple(
            _delve(cup, lair, haunt, rules)
            for lair, haunt in zip(lairs, cup.shuffled(rules.haunts), strict=False)
        ),
        at=homes[0],
        strength=strength,
        house_tables=dict(house_tables or {}),
    )


def _land(cup: Roller, rules: CampaignTables) -> tuple[str, ...]:
    """Each hex is like the nearest of some scattered ones, so that the land lies in patches."""
    rows = [[100 * column + row for column in range(rules.columns)] for row in range(rules.rows)]
    hexes = [hex_ for row in rows for hex_ in row]
    bag = [name for name, land in rules.lands.items() for _ in range(land.share)]
    centres = cup.shuffled(hexes)[: len(hexes) // _HEXES_A_PATCH]
    patches = {centre: bag[n % len(bag)] for n, centre in enumerate(centres)}

    def code(hex_: int) -> str:
        return patches[min(centres, key=lambda centre: hexes_apart(centre, hex_))][:2]

    return tuple(" ".join(map(code, row)) for row in rows)


def _spread(cup: Roller, hexes: list[int], taken: list[int], count: int) -> list[int]:
    """Each is the loneliest of a few at random."""
    chosen: list[int] = []

    def room(hex_: int) -> int:
        return min((hexes_apart(hex_, other) for other in taken + chosen), default=0)

    for _ in range(count):
        chosen.append(max(cup.shuffled(h for h in hexes if h not in taken + chosen)[:10], key=room))
    return chosen


def _roads(land: tuple[str, ...], homes: list[int], rules: CampaignTables) -> Roads:
    """Each settlement is joined to the nearest of those before it."""
    roads: Roads = ()
    for n, home in enumerate(homes[1:], 1):
        nearest = min(homes[:n], key=lambda other: hexes_apart(home, other))
        roads += (quickest(land, roads, going_of(rules), home, nearest),)
    return roads


def _delve(cup: Roller, hex_: int, haunt: str, rules: CampaignTables) -> Delve:
    generator = cup.pick(list(rules.kinds))
    name = f"the {haunt} {cup.pick(rules.kinds[generator].nouns)}"
    return Delve(name, hex_, generator, cup.die(SEEDS), cup.pick(rules.armies))
