"""Whether a plan that somebody may have edited can still be drawn and played."""

from collections import Counter
from collections.abc import Iterator, Mapping

from skirmish.dungeon.generators.draft import flood
from skirmish.dungeon.geometry.routes import areas_from
from skirmish.errors import InputError
from skirmish.formats.files.faults import Faults
from skirmish.model.dungeon import Area, AreaKind, Link, LinkKind, Square, level_of, xy
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.plan import KeyEntry, Plan

_MOST = {"gold": 10**9, "cache": 10**9, "budget": MAX_MUSTER_CV, "trap_level": 100}
_BLIND = (LinkKind.ENTRANCE, LinkKind.FALSE_DOOR, LinkKind.CAVE_IN)
"""The links that need not lead to an area."""


def check_plan(plan: Plan) -> None:
    for name, parts in (("areas", plan.areas), ("links", plan.links)):
        if not parts:
            raise InputError(f"the dungeon has no {name}")
        if [part.id for part in parts] != list(range(len(parts))):
            raise InputError(f"the ids of the {name} must count from 0, with none missed or twice")
    area_at: dict[Square, int] = {}
    with Faults() as faults:
        if (plan.links[0].kind, plan.links[0].a) != (LinkKind.ENTRANCE, 0):
            faults.add("link 0 must be the entrance, in area 0")
        for area, entry in zip(plan.areas, plan.key, strict=True):
            for cause in (*_area_faults(area, area_at), *_entry_faults(entry)):
                faults.add(cause, f"area {area.id}")
            area_at.update(dict.fromkeys(area.squares, area.id))
        for link in plan.links:
            for cause in _link_faults(link, area_at):
                faults.add(cause, f"link {link.id}")
        for square in plan.terrain.keys() - area_at.keys():
            faults.add(f"the {plan.terrain[square]} at {list(xy(square))} is not on any floor")
    _check_numbers(plan)
    _check_reach(plan)


def _check_reach(plan: Plan) -> None:
    if lost := {area.id for area in plan.areas}.difference(areas_from(0, plan.links)):
        raise InputError(f"area {min(lost)} cannot be reached from the entrance")


def _check_numbers(plan: Plan) -> None:
    names = Counter(area.name for area in plan.areas)
    name, count = names.most_common(1)[0]
    if count > 1:
        raise InputError(f"there is more than one {name}")
    for card in plan.dealt:
        if f"{AreaKind.CHAMBER} {card.room}" not in names:
            raise InputError(f"dealt: there is no chamber {card.room}")


def _area_faults(area: Area, area_at: Mapping[Square, int]) -> Iterator[str]:
    floor = set(area.squares)
    if min(area.number, area.width) < 1:
        yield "its number and width must be at least 1"
    if len(floor) < len(area.squares):
        yield "it lists a square twice"
    if shared := [square for square in area.squares if square in area_at]:
        yield f"it overlaps area {area_at[shared[0]]} at {list(xy(shared[0]))}"
    if len(flood(area.squares[0], floor)) < len(floor):
        yield "its squares are not all in one piece"


def _entry_faults(entry: KeyEntry) -> Iterator[str]:
    for key, most in _MOST.items():
        if not 0 <= getattr(entry, key) <= most:
            yield f"its {key} is not from 0 to {most:,}"
    # A muster may run over its budget by its last figure.
    if sum(monster.cv for monster in entry.monsters[:-1]) > MAX_MUSTER_CV:
        yield f"its monsters are over the limit of {MAX_MUSTER_CV:,} CV"


def _link_faults(link: Link, area_at: Mapping[Square, int]) -> Iterator[str]:
    if link.b is None and link.kind not in _BLIND:
        yield f'a link of kind "{link.kind}" needs an area "b" to lead to'
    if link.b is not None and (link.b == link.a or link.kind in _BLIND[:2]):
        yield f"it cannot lead to area {link.b}"
    if link.seen_from not in (None, link.a, link.b):
        yield f"it cannot be seen from area {link.seen_from}"
    if not 0 <= link.trap_level <= _MOST["trap_level"]:
        yield f"its trap_level is not from 0 to {_MOST['trap_level']}"
    for near, far in link.edges:
        if area_at.get(near) != link.a:
            yield f"{list(xy(near))} is not in area {link.a}"
        elif link.b is not None and area_at.get(far) != link.b:
            yield f"{list(xy(far))} is not in area {link.b}"
        elif level_of(near) == level_of(far) and far != near + link.heading:
            yield f"{list(xy(far))} is not just {link.heading} of {list(xy(near))}"
