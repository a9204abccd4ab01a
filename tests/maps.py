"""Small maps of our own in other tools' formats, drawn in characters."""

import json
from pathlib import Path

import pytest
from attrs import evolve

from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.maps.reading import read_map
from skirmish.model.dungeon import Terrain, square_at, xy
from skirmish.model.plan import Contents, Feature, KeyEntry
from skirmish.model.profile import Profile

SAMPLES = Path(__file__).parents[2] / "shared" / "samples" / "maps"

_MASKS = {
    ".": 4,
    "'": 4 | 1 << 16,
    "+": 4 | 1 << 17,
    "L": 4 | 1 << 18,
    "T": 4 | 1 << 19,
    "S": 4 | 1 << 20,
    "P": 4 | 1 << 21,
    ">": 4 | 1 << 22,
    "<": 4 | 1 << 23,
    "#": 16,
}


def samples(pattern):
    """Parameters for each real export, or one that is skipped."""
    missing = pytest.param(None, marks=pytest.mark.skip("the sample maps are not here"))
    return [pytest.param(path, id=path.stem) for path in sorted(SAMPLES.glob(pattern))] or [missing]


def donjon(picture, **more):
    """A digit is a cell of that room."""
    cells = [
        [2 | int(char) << 6 if char.isdigit() else _MASKS[char] for char in row]
        for row in picture.split()
    ]
    return {"cells": cells, **more}


def watabou(rooms, doors=(), **more):
    """A room is (x, y, w, h), and a door is (x, y, type, its direction's x and y)."""
    rects = [dict(zip(("x", "y", "w", "h", "rotunda"), room, strict=False)) for room in rooms]
    return {
        "rects": rects + [{"x": x, "y": y, "w": 1, "h": 1} for x, y, *_ in doors],
        "doors": [{"x": x, "y": y, "type": t, "dir": {"x": u, "y": v}} for x, y, t, u, v in doors],
        **more,
    }


def read(document, warnings=None, w=None):
    warn = (warnings if warnings is not None else []).append
    return read_map(json.dumps(document).encode(), "map.json", warn, w)


def cells_of(squares, w=2):
    """The cells that squares lie in, counting from 1 at the left and top of the floor."""
    return {(x // w, y // w) for x, y in map(xy, squares)}


def crypt():
    """Three rooms, the third behind a secret door; with a lock, stairs and an arch."""
    return read(
        donjon(
            """
            ###############
            #111#2222#333##
            #111L2222S333##
            #111#2222#333##
            ##+####'#######
            ##.......>#####
            ##<############
            """,
            settings={"name": "The Crypt"},
        )
    )


def rolled(generator, seed=1, **more):
    return make_dungeon(Request(seed=seed, generator=generator, **more))


def stocked_crypt():
    """Room 1 has monsters and gold, room 2 a trap and a pillar, and the hidden room 3 a shrine."""
    plan = crypt()
    ghoul = Profile("Ghoul", 4, hardiness=1, weapons=("claws",), cv=3)
    entries = {
        "chamber 1": KeyEntry(
            contents=Contents.MONSTER, monsters=(ghoul, ghoul), treasure=True, gold=1200
        ),
        "chamber 2": KeyEntry(contents=Contents.TRAP, trap_level=4, dressing="A tripwire."),
        "chamber 3": KeyEntry(contents=Contents.SPECIAL, feature=Feature.SHRINE),
    }
    key = tuple(entries.get(area.name, plan.key[area.id]) for area in plan.areas)
    return evolve(plan, key=key, terrain={square_at(11, 3): Terrain.PILLAR}, notes="It is damp.")
