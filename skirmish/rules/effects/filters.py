"""Whether a filter holds. Each of its keys has a test here, and all must pass."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol, TypeAlias

from skirmish.dice.expression import Span
from skirmish.dungeon.geometry.grid import Grid
from skirmish.model.dungeon import INCHES, Area, AreaKind
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Filter, Who, as_names
from skirmish.model.results import Status
from skirmish.model.setup import Setup
from skirmish.model.state import ENEMY, Figure, State
from skirmish.text.safety import folded


class Surroundings(Protocol):
    """As much of a table as a filter may look at."""

    setup: Setup
    state: State
    grid: Grid
    hostile: dict[str, int]
    imposed: set[str]
    nearby: Sequence[str]


Test: TypeAlias = Callable[[Surroundings, Occasion, Any], bool]
"""It is given the whole filter, since some keys go together."""

span_of = lru_cache(maxsize=1024)(Span.parse)


def holds(table: Surroundings, occasion: Occasion, wanted: Filter | None) -> bool:
    for key in wanted or ():
        if key not in _BOUNDS and not FILTERS[key](table, occasion, wanted):
            return False
    return True


def _fit(table: Surroundings, occasion: Occasion, figures: Sequence[Figure], who: Who) -> bool:
    """Of several opponents, one that fits is enough; but all must lack what is to be lacked."""
    wanted: Mapping[str, Any] = who
    for key, value in wanted.items():
        if key in _FACTS:
            fits = value in [_FACTS[key](table, occasion, figure) for figure in figures]
        elif key == "any":
            fits = any(_fit(table, occasion, figures, each) for each in value)
        elif key == "not":
            fits = not _fit(table, occasion, figures, value)
        elif key == "lacks":
            fits = False not in [f.abilities.held.isdisjoint(as_names(value)) for f in figures]
        elif key == "has":
            fits = True in [f.abilities.held.issuperset(as_names(value)) for f in figures]
        elif key == "called":
            words = (word for f in figures for word in f.profile.name.lower().split())
            fits = not {each.lower() for each in as_names(value)}.isdisjoint(words)
        else:
            fits = any(folded(value) in map(folded, (f.name, f.profile.name)) for f in figures)
        if not fits:
            return False
    return bool(figures)


def _outnumbered(table: Surroundings, occasion: Occasion, figure: Figure) -> bool:
    """Several are fighting it; or outside a melee, are in contact with it."""
    if occasion.means == "melee":
        return figure is occasion.outnumbered
    return _contacts(table, figure) > 1


def _contacts(table: Surroundings, figure: Figure) -> int:
    if table.setup.refereed and table.state.fight:
        return len(table.state.fight.in_contact(figure.id))
    here = figure.square
    return len(table.grid.board.ways(here, table.hostile[figure.side])) if here else 0


def _leading(table: Surroundings, occasion: Occasion, figure: Figure) -> bool:
    morale = table.state.fight.morale.get(figure.side) if table.state.fight else None
    return bool(morale and morale.leader == figure.id)


def _losing(table: Surroundings, occasion: Occasion, figure: Figure) -> bool:
    morale = table.state.fight.morale.get(figure.side) if table.state.fight else None
    return bool(morale and morale.halved)


def _near_friend(table: Surroundings, occasion: Occasion, figure: Figure) -> bool:
    if table.setup.refereed:
        return figure.id in table.nearby
    here, near = figure.square, (table.state.amended_rules or table.setup.rules).friends.near
    return any(
        here and each.square and INCHES[each.square - here] <= near
        for each in table.state.groups[figure.group].on_map
        if each.profile.name in figure.profile.friends
    )


_FACTS: dict[str, Callable[[Surroundings, Occasion, Figure], bool]] = {
    "hurt": lambda table, occasion, figure: figure.rep < figure.profile.rep,
    "out": lambda table, occasion, figure: figure.status is Status.OUT,
    "dead": lambda table, occasion, figure: figure.status is Status.DEAD,
    "able": lambda table, occasion, figure: figure.abilities.able,
    "casts": lambda table, occasion, figure: figure.abilities.caster,
    "thief": lambda table, occasion, figure: figure.abilities.thief,
    "healer": lambda table, occasion, figure: figure.abilities.healer,
    "hero": lambda table, occasion, figure: figure.side != ENEMY,
    "big_bad": lambda table, occasion, figure: figure.big_bad,
    "outnumbered": _outnumbered,
    "standing": lambda table, occasion, figure: figure.status is Status.READY,
    "losing": _losing,
    "leading": _leading,
    "engaged": lambda table, occasion, figure: _contacts(table, figure) > 0,
    "near_friend": _near_friend,
}
_BOUNDS = ("at_least", "at_most")


def _between(number: int, bounds: Mapping[str, Any]) -> bool:
    return bool(bounds.get("at_least", number) <= number <= bounds.get("at_most", number))


def enough(count: int, wanted: Filter) -> bool:
    """With no bounds, any is."""
    return _between(count, wanted) if any(key in wanted for key in _BOUNDS) else count > 0


def of_the_party(table: Surroundings, who: Who) -> list[Figure]:
    """Those who fit, living or dead."""
    return [f for f in table.state.party.figures if _fit(table, Occasion(f), [f], who)]


def big_bad_in(table: Surroundings, occasion: Occasion) -> Figure | None:
    """In the fight at hand, or the one that has just ended."""
    state = table.state
    groups = [state.groups[g] for g in state.fight.groups] if state.fight else occasion.fought
    return next((f for group in groups for f in group.figures if f.big_bad), None)


def _big_bad(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    boss = big_bad_in(table, occasion)
    return boss is not None and boss.status in as_names(wanted["big_bad"])


def turns_of(wanted: Filter) -> Mapping[str, Any]:
    """The bounds of a `turn`, however they were written."""
    when = wanted["turn"]
    if isinstance(when, bool | dict):
        return wanted if isinstance(when, bool) else when
    span = span_of(str(when))
    return {"at_least": span.low, "at_most": span.high}


def _first_round(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    """In melee, the figure's first round; otherwise the fight's opening or first activation."""
    fight = table.state.fight
    turns = 2 if occasion.on == "activates" else 1
    early = bool(fight and table.state.turn <= fight.began + turns)
    return wanted["first_round"] == (occasion.fresh if occasion.means == "melee" else early)


def _won(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    side = occasion.figure.side if occasion.figure else table.state.active
    return occasion.on == "fight_ends" and wanted["won"] == (side in occasion.winners)


def area_of(table: Surroundings, occasion: Occasion) -> int | None:
    state = table.state
    if occasion.area is not None:
        return occasion.area
    return state.fight.area if state.fight else state.party.area


def _here(table: Surroundings, occasion: Occasion) -> list[Area]:
    """There is none outside."""
    here = area_of(table, occasion)
    return [] if here is None else table.state.dungeon.areas[here : here + 1]


def _room(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    """By its title or its number in the key; in a lair, by the number that it was found as."""
    state, plan, here = table.state, table.setup.plan, area_of(table, occasion)
    if here is None or here >= len(state.sites):
        return False
    area, title = state.dungeon.areas[here], ""
    if plan and (planned := state.sites[here].planned) is not None:
        area, title = plan.areas[planned], plan.key[planned].title
    number = str(area.number) if area.kind is AreaKind.CHAMBER else None
    return folded(str(wanted["room"])) in (folded(title), number)


def _round(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    """A fight opens in its round 1."""
    fight = table.state.fight
    return fight is not None and table.state.turn - fight.began == wanted["round"]


def _doorway(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    """The fight began at the door of a room that is held."""
    fight = table.state.fight
    return wanted["doorway"] is bool(fight and fight.doorway is not None)


def _objective(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    state = table.state
    stands = "lost" if state.objective_lost else "met" if state.objective_met else "open"
    return wanted["objective"] == stands


def _weakness(table: Surroundings, occasion: Occasion, wanted: Filter) -> bool:
    """The villain's. Where there is none to learn, it is neither known nor hidden."""
    state, villain = table.state, table.setup.villain
    if wanted["weakness"] == "known":
        return state.weakness_known
    return bool(villain and villain.clue) and not (state.weakness_known or state.objective_met)


FILTERS: dict[str, Test] = {
    "self": lambda t, now, f: _fit(t, now, [now.figure] if now.figure else (), f["self"]),
    "other": lambda t, now, f: _fit(t, now, now.others, f["other"]),
    "with": lambda t, now, f: now.means in as_names(f["with"]),
    "testing": lambda t, now, f: now.means in as_names(f["testing"]),
    "first_round": _first_round,
    "first_time": lambda t, now, f: f["first_time"] is now.first_time,
    "fighting": lambda t, now, f: f["fighting"] is bool(t.state.fight),
    "won": _won,
    "round": _round,
    "doorway": _doorway,
    "weakness": _weakness,
    "purse": lambda t, now, f: t.state.gold >= f["purse"],
    "objective": _objective,
    "room": _room,
    "turn": lambda t, now, f: _between(t.state.turn, turns_of(f)),
    "chamber": lambda t, now, f: any(f["chamber"] == (a.kind == "chamber") for a in _here(t, now)),
    "level": lambda t, now, f: any(area.level == f["level"] for area in _here(t, now)),
    "counter": lambda t, now, f: enough(t.state.counters.get(f["counter"], 0), f),
    "party": lambda t, now, f: enough(len(of_the_party(t, f["party"])), f),
    "big_bad": _big_bad,
    "any": lambda t, now, f: any(holds(t, now, each) for each in f["any"]),
    "all": lambda t, now, f: all(holds(t, now, each) for each in f["all"]),
    "not": lambda t, now, f: not holds(t, now, f["not"]),
}
"""A mode may add to these, and to `model.powers.MODES_KEYS`."""
