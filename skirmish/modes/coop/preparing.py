"""Fitting the dungeon to the level, and refusing a setup that cannot be played."""

from attrs import evolve

from skirmish.data import bundled_table
from skirmish.dice.expression import Dice
from skirmish.errors import InputError
from skirmish.model.presets import Growth, RoomGraph
from skirmish.model.references import resolved
from skirmish.model.setup import Setup
from skirmish.modes.coop.settings import LURKING, CoopSettings, Habit
from skirmish.modes.dungeons import was_set
from skirmish.modes.overlays import laid_over
from skirmish.rules.figures.abilities import unknown_kit


def check(setup: Setup, options: CoopSettings) -> None:
    recipe, rules = setup.recipe, setup.rules
    if recipe is None and setup.plan is None:
        raise InputError(
            "a coop dungeon is laid out before play: give a generator, such as quick, or a map"
        )
    for trait in (*Habit, LURKING):
        if trait not in rules.traits:
            raise InputError(
                f'the scenario has no trait "{trait}": copy [rules.traits] from coop.toml'
            )
    for friend in options.friends:
        if missing := unknown_kit(friend, rules):
            raise InputError(f'friends: {friend.name} has "{missing[0]}", which the rules do not')


def with_habits(setup: Setup, options: CoopSettings) -> Setup:
    """The habits' traits gain their tactics, where the scenario has given them none of its own."""
    numbers = {key: getattr(options, key) for key in ("distracted_on", "calculating")}
    numbers["snatch"] = str(options.snatch)
    return laid_over(setup, resolved(bundled_table("habits.toml"), {"coop": numbers}))


def with_rooms(setup: Setup, rooms: int) -> Setup:
    """For a generator that counts its rooms, unless the player has set their number."""
    recipe = setup.recipe
    if recipe is None or not rooms or was_set(setup, "rooms", "chambers"):
        return setup
    preset = recipe.preset
    if isinstance(preset, RoomGraph):
        preset = evolve(preset, rooms=Dice(0, plus=rooms))
    elif isinstance(preset, Growth):
        preset = evolve(preset, chambers=rooms)
    return evolve(setup, recipe=evolve(recipe, preset=preset))
