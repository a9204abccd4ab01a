"""Equal sides with equal bots, in a symmetric room, win equally often."""

from collections import Counter
from math import sqrt

import pytest

from skirmish.bots.enemy import Denizens
from skirmish.engine.autoplay import seat
from skirmish.engine.snapshot import dump_state, load_state
from skirmish.engine.turns import play_step
from skirmish.model.state import ENEMY, PARTY
from tests.scenes import figure, scene_from

MELEE = """
    #........#
    #A......a#
    #B......b#
    #C......c#
    #........#
"""
MIXED = """
    #..........#
    #C........c#
    #.A......a.#
    #H........h#
    #.B......b.#
    #S........s#
    #..........#
"""
ROLES = {"c": figure(4, "caster"), "h": figure(4, "healer"), "s": figure(4, weapons=["crossbow"])}
SIDES = {"melee": (MELEE, {}), "mixed": (MIXED, ROLES)}


def wins(drawing, roles, fights):
    """How often each side was the only one left standing."""
    cast = {mark: roles.get(mark.lower(), figure(4)) for mark in drawing if mark.isalpha()}
    # Wandering bands only ever help the enemy.
    scene = scene_from(drawing, rules={"wandering": {"most_bands": 0}}, **cast)
    scene.fight.opened = False
    start, tally = dump_state(scene.state), Counter()
    for seed in range(fights):
        state = load_state(start)
        state.seed = seed
        table = seat(scene.table.setup, state, {PARTY: Denizens(), ENEMY: Denizens()}, events := [])
        while state.fight:
            play_step(table)
            assert state.outcome != "timeout", f"seed {seed} is a stalemate"
        tally[_last_standing(table, events)] += 1
    return tally


def _last_standing(table, events):
    """Before the party's fallen are tended."""
    standing = dict.fromkeys(table.figures, True)
    for event in events:
        if event.event == "fight_ended":
            break
        if event.event == "status_changed":
            standing[event.figure] = event.status == "ready"
    return next((table.figures[who].side for who, up in standing.items() if up), None)


def lead(tally):
    """The party's lead, in standard deviations of a fair coin."""
    return (tally[PARTY] - tally[ENEMY]) / sqrt(tally[PARTY] + tally[ENEMY])


@pytest.mark.parametrize("sides", SIDES)
def test_neither_side_is_favoured(sides):
    """Over 800 fights the bound is 44% to 56%, which a fair game leaves once in a thousand."""
    assert abs(lead(wins(*SIDES[sides], fights=800))) < 3.3
