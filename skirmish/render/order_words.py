"""Orders in words: as they are given, as they are told, and why they lapse."""

from skirmish.model.results import Lapse

GIVEN = {
    "attack": "All attack",
    "hold": "Hold the door",
    "stand": "Stand and shoot",
    "focus": "All on {target}",
    "guard": "Guard {target}",
    "retreat": "Fighting retreat",
}
TOLD = {
    "attack": "attacks",
    "hold": "holds the doorway",
    "stand": "stands its ground",
    "fire": "may cast and shoot",
    "withdraw": "falls back",
    "each": "acts figure by figure",
    "focus": "goes for {target}",
    "guard": "closes round {target}",
    "retreat": "gives ground to the way it came in",
    "onward": "goes on",
}
_LAPSES = {
    Lapse.IMPOSSIBLE: "There is no door left to hold.",
    Lapse.BAND_ARRIVED: "Another band has arrived.",
    Lapse.WOUNDED: "The wounds are mounting.",
    Lapse.NONE_COMING: "No enemy is coming on.",
    Lapse.STALLED: "The fight is getting nowhere.",
    Lapse.ASKED: "You step in.",
}


def lapse_words(why: Lapse, name: str) -> str:
    """`name` is of the figure or the power that is to blame, if one is."""
    if why is Lapse.POWER_SHOWN:
        return f"A new power: {name}."
    return f"{name} is out of the fight." if name else _LAPSES[why]
