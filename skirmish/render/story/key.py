"""What a dungeon's key adds to the story: its words, its gold, its hazards and its wonders."""

import re

from skirmish.model import events as ev
from skirmish.model.dungeon import AreaKind, Terrain
from skirmish.model.plan import KeyEntry
from skirmish.render.story.narrator import Beat, Narrator, Need
from skirmish.text.english import a, capital

_QUOTED = 160
"""Characters of a map maker's notes that the story has room for. The commentary has them all."""


def has_something(n: Narrator, area: ev.AreaFound) -> bool:
    """Whether a chamber with nobody in it is more than bare walls."""
    return area.area in n.rebuilt.places or (
        n.setup.plan is not None
        and (n.setup.plan.stocked or not n.rebuilt.terrain.keys().isdisjoint(area.squares))
    )


def tell_of_the_key(n: Narrator, event: ev.Event) -> Beat | None:
    match event:
        case ev.Described() if event.rule != "places":
            return _described(n, event)
        case ev.Looted():
            return _gold(n, event)
        case ev.Tested(rule="hazards", result="harmed"):
            name = n.name(event.figure)
            if event.about == Terrain.MOULD:
                return Beat(Need.EVENT, f"{name} gets a lungful of mould.")
            return Beat(Need.EVENT, f"{name} slips at the edge of a chasm, and is hauled back.")
    return None


def at_the_door(n: Narrator, area: int) -> Beat | None:
    """A room's name and notes come before the fight for it, though the party walks in after."""
    found, entry = n.rebuilt.areas[area], _entry_of(n, n.rebuilt.areas[area])
    if (place := n.rebuilt.places.get(area)) and area not in n.introduced:
        n.introduced.add(area)
        text = _opening_of(place.notes) or place.dressing
        fights = n.rebuilt.fights[-1:]
        seat = any(fight.area == area and fight.against_main_body for fight in fights)
        return (
            Beat(Need.TURNING_POINT if seat or (entry and entry.by_hand) else Need.EVENT, text)
            if text
            else None
        )
    if not entry or area in n.introduced or any(step.area == area for step in n.rebuilt.trail):
        return None
    n.introduced.add(area)
    title = _title(capital(n.rebuilt.place(area)), entry.title, found)
    text = " ".join(filter(None, (title, _opening_of(entry.notes))))
    return Beat(Need.EVENT, text) if text else None


def _title(subject: str, title: str, area: ev.AreaFound) -> str:
    named = title and area.kind is AreaKind.CHAMBER
    return f'{subject} goes by the name of "{title}".' if named else ""


def _described(n: Narrator, event: ev.Described) -> Beat | None:
    area, dressing = n.rebuilt.areas[event.area], event.dressing
    if dressing and (entry := _entry_of(n, area)) and entry.trap_level:
        n.keyed_traps[event.area], dressing = dressing, ""
    title, notes = _title("It", event.title, area), _opening_of(event.notes)
    if event.area in n.introduced:
        title = notes = ""
    feature = f"There is {a(event.feature)} here." if event.feature and not event.dressing else ""
    text = " ".join(filter(None, (title, dressing, feature, notes)))
    return Beat(Need.EVENT if event.feature or notes else Need.COLOUR, text) if text else None


def _entry_of(n: Narrator, area: ev.AreaFound) -> KeyEntry | None:
    plan = n.setup.plan
    rooms = zip(plan.areas, plan.key, strict=True) if plan else ()
    return next((entry for room, entry in rooms if room.squares[0] == area.squares[0]), None)


def _opening_of(notes: str) -> str:
    """The first sentence, and as many more of the first line as there is room for."""
    first, *rest = re.split(r"(?<=[.!?]) ", notes.strip().partition("\n")[0].strip())
    while rest and len(first) + len(rest[0]) < _QUOTED:
        first += f" {rest.pop(0)}"
    return first + "." * first[-1:].isalnum()


def _gold(n: Narrator, event: ev.Looted) -> Beat:
    gold, where = f"{event.gold} gold", n.where(event.area)
    if event.rule == "caches":
        return Beat(Need.EVENT, f"A search {where} turns up a hidden cache of {gold}.")
    if event.rule == "prisoner":
        return Beat(Need.EVENT, f"The prisoner {where} is set free, and pays {gold} for it.")
    text = n.vary(
        "treasure",
        f"There is {gold} for the taking {where}.",
        f"{n.we} comes away from {n.rebuilt.place(event.area)} with {gold}.",
    )
    return Beat(Need.EVENT, text)
