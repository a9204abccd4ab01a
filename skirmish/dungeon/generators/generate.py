"""From a preset and a seed to a whole dungeon."""

from attrs import evolve

from skirmish.dice.roller import PLAN_CHANNEL, Roller
from skirmish.dice.stream import Stream
from skirmish.dungeon.generators.boards import lay_boards
from skirmish.dungeon.generators.caves import carve_caves
from skirmish.dungeon.generators.deck import deal
from skirmish.dungeon.generators.draft import Draft
from skirmish.dungeon.generators.growth import grow
from skirmish.dungeon.generators.maze import carve_maze
from skirmish.dungeon.generators.room_graph import lay_rooms
from skirmish.dungeon.generators.scenery import furnish
from skirmish.dungeon.generators.tiles import lay_tiles
from skirmish.model.dungeon import Area, DoorState, LinkKind
from skirmish.model.plan import Origin, Plan, Traits
from skirmish.model.presets import Boards, Caves, Deck, Growth, Maze, Preset, RoomGraph, Tiles
from skirmish.model.rulebook import Rulebook


def generate(preset: Preset, seed: int, rules: Rulebook) -> Plan:
    """An unstocked dungeon. The rules give W, and the tables that the lair grows by."""
    cup = Roller(Stream(seed, PLAN_CHANNEL))
    draft = Draft(cup, rules.lair.w)
    _draw(draft, preset, rules)
    for area in draft.chambers:
        if preset.scenery and _unfurnished(draft, area):
            count = cup.total(preset.scenery_rolls)
            for scenery in cup.shuffled(preset.scenery):
                if count > 0 and furnish(draft, area, scenery):
                    count -= 1
    for link in draft.links:
        if link.kind is LinkKind.DOOR and cup.chance(preset.locked):
            link.door = DoorState.LOCKED
    traits = Traits(walls_searched_once=preset.walls_searched_once, shape_known=preset.shape_known)
    return evolve(
        draft.finish(),
        title=cup.pick(preset.titles or (preset.name,)),
        origin=Origin(generator=preset.name, seed=seed),
        traits=traits,
    )


def _unfurnished(draft: Draft, area: Area) -> bool:
    """Rubble in a blocked doorway does not count."""
    return not any(s in draft.terrain and s not in draft.thresholds for s in area.squares)


def _draw(draft: Draft, preset: Preset, rules: Rulebook) -> None:
    match preset:
        case Growth():
            grow(draft, preset, rules)
        case Tiles():
            lay_tiles(draft, preset)
        case Deck():
            deal(draft, preset)
        case Boards():
            lay_boards(draft, preset)
        case RoomGraph():
            lay_rooms(draft, preset)
        case Maze():
            carve_maze(draft, preset)
        case Caves():
            carve_caves(draft, preset)
