"""Rooms as places: a name that suits the army, and perhaps something to decide."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from skirmish.dice.expression import Dice
from skirmish.model.dangers import ALARM
from skirmish.model.dungeon import Area, AreaKind
from skirmish.model.events import Described
from skirmish.model.occasion import Occasion
from skirmish.model.places import Find, Place
from skirmish.model.powers import every_effect
from skirmish.model.profile import ArmyList
from skirmish.model.rulebook import Rulebook
from skirmish.rules.exploring.alarm import has_an_alarm
from skirmish.rules.exploring.mapping import entry_of
from skirmish.rules.table import Table
from skirmish.text.english import common, plural

_AT_HOME = 3
"""What suits the army is so many times as likely as what suits any."""
_A_DOORWAY = 3
"""A passage of no more squares has no room for a find."""


@lru_cache(maxsize=32)
def _piles(rules: Rulebook, army: ArmyList, alarm: bool) -> dict[str, list[str]]:
    """The names that may be drawn: of places, of seats, and of finds by where they are."""
    kinds = [row.result for row in army.table.rows]
    words = Counter(w for k in kinds for w in {*common(k.name).lower().split(), *k.traits})
    known = {word for word, rows in words.items() if 3 * rows >= len(kinds)}
    known |= set(army.name.lower().split())
    known |= {plural(word) for word in known}

    def copies(entry: Place | Find) -> int:
        suits = {form for word in entry.get("suits", ()) for form in (word, plural(word))}
        return _AT_HOME * bool(known & {word.lower() for word in suits}) if suits else 1

    piles: dict[str, list[str]] = {"place": [], "seat": [], "room": [], "passage": [], "sent": []}
    for name, place in sorted(rules.places.items()):
        piles["seat" if place.get("seat") else "place"] += [name] * copies(place)
    for name, find in sorted(rules.finds.items()):
        counts = (each.get("count") for each in every_effect([{"choose": find["choose"]}]))
        # With nobody to hear, a risk of noise would be no risk.
        if find.get("deck", "") == rules.discovery.deck and (alarm or ALARM not in counts):
            piles[find.get("where", "room")] += [name] * copies(find)
    return piles


def _draw(table: Table, pile: str, rule: str, had: Collection[str]) -> str:
    names = _piles(table.rules, table.setup.armies[table.state.army], has_an_alarm(table))[pile]
    left = [name for name in names if name not in had]
    return table.layout.pick(left, rule) if left else ""


def in_their_terms(table: Table, text: str) -> str:
    if "{foe" not in text:
        return text
    army = table.setup.armies[table.state.army].table
    foe = common(army[(army.dice.lowest + army.dice.highest) // 2].name)
    return text.replace("{foes}", plural(foe)).replace("{foe}", foe)


def furnish(table: Table, area: Area) -> None:
    """An area has been found, and it is known who is in it. What an author has filled is left."""
    state, rules, plan = table.state, table.rules.discovery, table.setup.plan
    if not (rules.named or rules.most) or (plan and len(plan.areas) == 1):
        return
    site, entry = state.sites[area.id], entry_of(table, area.id)
    if area.kind is AreaKind.PASSAGE and len(area.squares) > _A_DOORWAY and area.id:
        written = plan and not plan.dealt and any(each.by_hand for each in plan.key)
        site.find_on = 0 if written or entry.cleared else rules.passage
    if area.kind is not AreaKind.CHAMBER:
        return
    bands = [group for group in state.groups.values() if group.area == area.id]
    if not (entry.by_hand or entry.cleared or entry.feature or site.fountain):
        site.find_on = rules.won if bands else rules.empty
    if rules.named:
        title, line = entry.title, ""
        if not (title or entry.notes):
            seat = any(figure.big_bad for band in bands for figure in band.ready)
            had = {each.title for each in state.sites}
            pile = "seat" if seat else "place"
            title = _draw(table, pile, "places", had) or _draw(table, pile, "places", ())
            line = title and in_their_terms(table, table.rules.places[title]["text"])
        if title:
            site.title = title
            table.emit(Described, "places", area.id, title, line, entry.notes, None)


def look_about(table: Table, area: int) -> None:
    """On a first visit. A find waits for the step's end, since it may begin a fight."""
    state, site = table.state, table.state.sites[area]
    chance, site.find_on, name = site.find_on, 0, ""
    in_a_room = state.dungeon.areas[area].kind is AreaKind.CHAMBER
    if state.finds_due and in_a_room:
        name = state.finds_due.pop(0)
    elif chance and len(state.finds_drawn) < table.rules.discovery.most:
        over = state.objective_met or state.objective_lost
        if not over and table.layout.total(Dice(1), "discovery") <= chance:
            name = _draw(table, "room" if in_a_room else "passage", "discovery", state.finds_drawn)
            state.finds_drawn += [name] * bool(name)
    if name:
        now = Occasion(area=area, source=name, depth=1)
        table.waiting.append((now, "", {"on": "enters", "do": [{"find": name}]}))
