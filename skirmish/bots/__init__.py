"""The bots."""

from skirmish.bots.bold import Bold
from skirmish.bots.careful import Careful
from skirmish.bots.planner import Planner
from skirmish.bots.random_bot import Chance
from skirmish.engine.view import Player
from skirmish.errors import InputError, unknown

TACTICS = {
    "careful": "Picks locks, hinders, heals, holds a doorway, rests, and knows when to leave.",
    "bold": "Breaks doors, charges, blasts, and never rests or retreats.",
    "planner": "Plays its options out before it chooses. It wins more, and is far slower.",
    "random": "Does anything that is legal. It is for finding faults in the rules.",
}


def bot(tactics: str, seed: int) -> Player:
    match tactics.casefold():
        case "careful":
            return Careful()
        case "bold":
            return Bold()
        case "planner":
            return Planner()
        case "random":
            return Chance(seed)
    raise InputError(unknown("tactics", tactics, TACTICS))
