"""What holds of every preset."""

import os
import subprocess
import sys

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.dungeon.generators.draft import rectangle
from skirmish.dungeon.generators.flaws import flaws
from skirmish.dungeon.generators.generate import generate
from skirmish.dungeon.geometry.grid import Grid
from skirmish.dungeon.geometry.paths import field_from
from skirmish.engine.json_codec import dump, load
from skirmish.formats.dungeons.presets import PRESETS, load_preset
from skirmish.formats.rules.rulebook import bundled_rules, rules_from
from skirmish.model.dungeon import DoorState, LinkKind, Terrain, square_at
from skirmish.model.plan import Plan
from skirmish.model.presets import Preset
from tests.plans import chambers, plan_of, plans_of

every_preset = pytest.mark.parametrize("name", PRESETS)


@every_preset
def test_every_plan_is_sound_and_has_chambers_to_fight_in(name):
    for plan in plans_of(name):
        assert list(flaws(plan)) == []
        assert len(chambers(plan)) >= 2
        assert min(len(area.squares) for area in chambers(plan)) >= 9


@every_preset
def test_with_its_doors_open_the_game_can_walk_all_of_it(name):
    plan = plan_of(name)
    dungeon = plan.dungeon()
    for link in dungeon.links:
        link.door = DoorState.OPEN
    dungeon.areas = [
        evolve(area, terrain=tuple((s, plan.terrain[s]) for s in area.squares if s in plan.terrain))
        for area in dungeon.areas
    ]
    grid = Grid(dungeon)
    blocked = {square for square, terrain in plan.terrain.items() if terrain.blocks_steps}
    walked = field_from(grid, grid.board.bits[plan.links[0].edges[0][0]], stairs=True)[-1]
    assert set(grid.board.squares(walked)) == grid.area_at.keys() - blocked


@every_preset
@pytest.mark.parametrize("w", [1, 3, 4])
def test_any_width_of_passage_will_do(name, w):
    assert list(flaws(generate(load_preset(name), w, rules_from({"lair": {"w": w}})))) == []


@every_preset
def test_plans_and_presets_survive_a_save(name):
    assert load(dump(plan_of(name)), Plan) == plan_of(name)
    assert load(dump(load_preset(name)), Preset) == load_preset(name)


@every_preset
def test_seeds_differ(name):
    assert len({dump(plan.dungeon()) for plan in plans_of(name)}) == len(plans_of(name))


def test_a_seed_gives_the_same_plans_in_another_process():
    script = (
        "from skirmish.engine.json_codec import dump\n"
        "from skirmish.formats.dungeons.presets import PRESETS\n"
        "from tests.plans import plan_of\n"
        "for name in PRESETS: print(dump(plan_of(name)))"
    )
    env = os.environ | {"PYTHONHASHSEED": "77", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed.splitlines() == [dump(plan_of(name)) for name in PRESETS]


PERCENT = st.sampled_from([0, 50, 100])
SIDE = st.integers(16, 40)
SETTINGS = {
    "lair": {"chambers": st.integers(1, 15), "width": SIDE, "height": SIDE, "loops": PERCENT},
    "halls": {"chambers": st.integers(1, 12), "width": SIDE, "height": SIDE, "loops": PERCENT},
    "bash": {"chambers": st.integers(1, 12), "width": SIDE, "false_doors": PERCENT},
    "arenas": {"chambers": st.integers(1, 4), "width": SIDE, "height": SIDE},
    "tiles": {
        "columns": st.integers(1, 5),
        "rows": st.integers(1, 5),
        "tile_size": st.integers(6, 9),
        "merge": PERCENT,
    },
    "deck": {"width": SIDE, "height": SIDE, "loops": PERCENT},
    "boards": {"boards": st.integers(1, 14), "loops": PERCENT},
    "quick": {"rooms": st.integers(1, 30), "joins": PERCENT},
    "maze": {
        "width": SIDE,
        "height": SIDE,
        "twistiness": PERCENT,
        "dead_ends_removed": PERCENT,
        "room_share": PERCENT,
        "doors": st.integers(0, 4),
    },
    "caves": {"width": SIDE, "height": SIDE, "cave_size": st.integers(12, 40), "tunnels": PERCENT},
}


@every_preset
@settings(max_examples=8)
@given(data=st.data(), seed=st.integers(0, 10**6), w=st.integers(1, 4))
def test_any_settings_give_a_sound_plan_with_a_chamber(name, data, seed, w):
    values = data.draw(st.fixed_dictionaries(SETTINGS[name]))
    preset = load_preset(name, [f"{key}={value}" for key, value in values.items()])
    rules = bundled_rules()
    plan = generate(preset, seed, evolve(rules, lair=evolve(rules.lair, w=w)))
    assert list(flaws(plan)) == []
    assert chambers(plan)


def test_no_door_is_locked_or_every_one():
    for percent, state in ((0, DoorState.UNLOCKED), (100, DoorState.LOCKED)):
        links = plan_of("maze", f"locked={percent}").links
        assert {link.door for link in links if link.kind is LinkKind.DOOR} == {state}


def test_each_kind_of_flaw_is_found():
    plan = plan_of("quick", "scenery=[]")
    room = chambers(plan)[0]

    def found(**changes):
        return "; ".join(flaws(evolve(plan, **changes)))

    def with_floor(squares):
        return (*plan.areas[:-1], evolve(plan.areas[-1], squares=tuple(squares)))

    corner = room.squares[0]
    assert "cannot be reached" in found(links=plan.links[:1])
    assert "overlaps" in found(areas=with_floor(room.squares))
    assert "off the page" in found(areas=with_floor([square_at(505, 3)]))
    assert "cut off" in found(terrain=dict.fromkeys(rectangle(corner, 2, 2)[1:], Terrain.CHASM))
    assert "clear floor" in found(terrain={plan.links[1].edges[0][1]: Terrain.PILLAR})
    assert "same piece of wall" in found(links=(*plan.links, plan.links[1]))
    assert "not the entrance" in found(links=plan.links[::-1])
