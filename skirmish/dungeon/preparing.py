"""From a game's recipe and its seed to the dungeon that is played."""

from skirmish.dice.stream import Stream
from skirmish.dungeon.generators.generate import generate
from skirmish.dungeon.stocking.rooms import stock
from skirmish.model.dungeon import AreaKind
from skirmish.model.plan import HandStocked, Plan
from skirmish.model.setup import Recipe, Setup


def prepare(setup: Setup, recipe: Recipe, seed: int) -> Plan:
    plan = generate(recipe.preset, seed, setup.rules) if recipe.preset else setup.plan
    assert plan, "a recipe has a preset, or is for a map"
    if recipe.stocking is None:
        return plan
    rooms = recipe.rooms
    if recipe.only_by_hand:
        chambers = (area for area in plan.areas if area.kind is AreaKind.CHAMBER)
        bare = [HandStocked(room=a.number) for a in chambers if not plan.key[a.id].contents]
        kept = {room.room for room in rooms} | {card.room for card in plan.dealt}
        rooms = (*rooms, *(room for room in bare if room.room not in kept))
    (pick,) = Stream(seed).throw(1, len(setup.armies))
    listed = (row.result.alone() for army in setup.armies for row in army.table.rows)
    others = [*setup.rules.figures.values(), *listed]
    army, villain = setup.armies[pick - 1], setup.villain.in_the_key if setup.villain else None
    cv, affordable = setup.party.cv, setup.rules.how_many.affordable
    return stock(plan, recipe.stocking, army, cv, seed, rooms, others, villain, affordable)
