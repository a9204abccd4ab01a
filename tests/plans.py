"""Generated plans, made once for all the tests that look at them."""

from functools import cache

from skirmish.dungeon.generators.generate import generate
from skirmish.formats.dungeons.presets import load_preset
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.dungeon import AreaKind

SAMPLE = 20


@cache
def plan_of(name, *settings, seed=1):
    return generate(load_preset(name, settings), seed, bundled_rules())


@cache
def plans_of(name, *settings, seeds=SAMPLE):
    preset = load_preset(name, settings)
    return [generate(preset, seed, bundled_rules()) for seed in range(seeds)]


def chambers(plan):
    return [area for area in plan.areas if area.kind is AreaKind.CHAMBER]
