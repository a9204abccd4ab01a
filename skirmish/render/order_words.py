"""Orders in words: as they are given, as they are told, and why they lapse."""

from collections.abc import Mapping, Sequence

from skirmish.model import events as ev
from skirmish.model.results import Lapse, Status
from skirmish.model.state import Figure
from skirmish.text.english import listed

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
    if why is Lapse.HERO_DOWN:
        return f"{name} is down."
    return f"{name} is no longer in the fight." if name else _LAPSES[why]


def meanwhile(events: Sequence[ev.Event], figures: Mapping[str, Figure]) -> str:
    """The upshot of a stretch of fighting in which an order stood; nothing for any other."""
    stood = [e for e in events if isinstance(e, ev.Ordered) and e.rule != "orders"]
    if all(event.order == "onward" for event in stood) or events[0].turn == events[-1].turn:
        return ""
    fates = {figures[e.figure]: e.status for e in events if isinstance(e, ev.StatusChanged)}
    ends = [(f.hero, status) for f, status in fates.items()]
    fell, fled = ends.count((False, Status.OUT)), ends.count((False, Status.FLED))
    fell += ends.count((False, Status.DEAD))
    facts = [
        f"{fell or 'no'} {'enemy' if fell < 2 else 'enemies'} fell" + f", {fled} fled" * bool(fled)
    ]
    facts += [
        f"{f.name} is {now}" for f, now in fates.items() if f.hero and now is not Status.READY
    ]
    hurt = {figures[e.figure]: None for e in events if isinstance(e, ev.RepChanged)}
    names = [f.name for f in hurt if f.hero and f.status is Status.READY and f.rep < f.profile.rep]
    facts += [f"{listed(names, 3)} lost Rep"] * bool(names)
    return f"Turns {events[0].turn} to {events[-1].turn}: {'; '.join(facts)}."
