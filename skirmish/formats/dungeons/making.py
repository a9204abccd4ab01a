"""From what a user asks for to a dungeon: generated or read, then stocked or restocked."""

import re
from collections.abc import Iterable

from attrs import evolve, frozen

from skirmish.dice.stream import Stream
from skirmish.dungeon.generators.generate import generate
from skirmish.dungeon.stocking.rooms import restock, stock
from skirmish.errors import InputError
from skirmish.formats.dungeons.presets import STOCKINGS, is_setting, load_preset, load_stocking
from skirmish.formats.dungeons.sources import UNSTOCKED, both_sources
from skirmish.formats.files.faults import Warn, ignore, in_file
from skirmish.formats.maps.reading import load_map
from skirmish.formats.rosters.armies import bundled_army_called
from skirmish.formats.scenarios import is_a_rule, load_setup
from skirmish.formats.settings import in_settings
from skirmish.model.dungeon import AreaKind
from skirmish.model.plan import Plan
from skirmish.render.maps.dungeon.key import find_area, label
from skirmish.rules.figures.villains import villain_for, with_its_villain

_STOCKING = "moldvay"
_IMPORTED = ("watabou", "donjon")


@frozen(kw_only=True)
class Request:
    """Names and paths as `skirmish dungeon` takes them. Whatever is None has its default."""

    seed: int
    generator: str | None = None
    map: str | Plan | None = None
    settings: tuple[str, ...] = ()
    """`KEY=VALUE`, for the generator or for a rule."""
    rules: str | None = None
    stocking: str | None = None
    army: str | None = None
    party: str | None = None
    cv: int | None = None
    """Of the party that the monsters are to match, in place of a roster."""
    cleared: tuple[str, ...] = ()
    """Rooms, by their labels in the key."""
    restock: bool = False

    @property
    def stocks(self) -> bool:
        """A map is left as it is, unless something is said about its contents."""
        asked = (self.map is None, self.stocking, self.army, self.party, self.cv, self.restock)
        return any(asked) and self.stocking != UNSTOCKED


def make_dungeon(request: Request, warn: Warn = ignore) -> Plan:
    _check(request)
    preset = load_preset(request.generator or "lair")
    own = [s for s in request.settings if is_setting(preset, s) or not is_a_rule(s)]
    if request.map is not None and own:
        with in_settings():
            raise InputError(f'"{own[0][:60]}" is not a rule, and a map has no settings')
    for_rules = [setting for setting in request.settings if setting not in own]
    rules = load_setup(rules=request.rules, settings=for_rules, warn=warn).rules
    if request.map is None:
        plan = generate(load_preset(request.generator or "lair", own), request.seed, rules)
    elif isinstance(request.map, Plan):
        plan = request.map
    else:
        plan = load_map(request.map, warn, rules.lair.w)
    with in_file("cleared rooms"):
        plan = _cleared(plan, request.cleared)
    return _stocked(plan, request, for_rules, warn) if request.stocks else plan


def room_labels(lists: Iterable[str]) -> tuple[str, ...]:
    """Each room of lists such as "1,3,5-7"."""
    labels = []
    for word in re.findall(r"[^\s,]+", re.sub(" *[-–] *", "-", ",".join(lists))):
        span = re.fullmatch(r"(\d{1,5})-(\d{1,5})", word)
        labels += [*map(str, range(int(span[1]), int(span[2]) + 1))] or [word] if span else [word]
    return tuple(dict.fromkeys(labels))


def _check(request: Request) -> None:
    if request.generator is not None and request.map is not None:
        raise both_sources()
    if request.party and request.cv:
        raise InputError(
            "monsters are matched to a party or a CV", to_type="Give --party or --cv, not both."
        )
    if request.map is None and (request.restock or request.cleared):
        raise InputError(
            "only a saved dungeon can be cleared or restocked",
            to_type="To name one, give it with --map.",
        )
    if request.restock and request.stocking == UNSTOCKED:
        raise InputError(f'restocking needs a stocking table, not "{UNSTOCKED}"')


def _cleared(plan: Plan, labels: tuple[str, ...]) -> Plan:
    if "all" in labels:
        labels = tuple(label(area) for area in plan.areas if area.kind is AreaKind.CHAMBER)
    areas = {find_area(plan, room).id for room in labels}
    key = (evolve(entry, cleared=True) if n in areas else entry for n, entry in enumerate(plan.key))
    return evolve(plan, key=tuple(key))


def _stocked(plan: Plan, request: Request, settings: list[str], warn: Warn) -> Plan:
    """A saved dungeon keeps its table, its army and its party's CV, unless others are given."""
    origin, seed = plan.origin, request.seed
    if request.restock and not any(entry.cleared for entry in plan.key):
        raise InputError(
            "no room has been cleared", to_type="Say which were, as in --cleared 1,3,5-7."
        )
    if origin.stocking and not (request.stocking or origin.stocking in STOCKINGS):
        raise _not_bundled(origin.stocking, "stocking table", "--stocking")
    table = load_stocking(request.stocking or origin.stocking or _STOCKING)
    army = request.army or bundled_army_called(origin.army)
    if origin.army and not army:
        raise _not_bundled(origin.army, "army list", "--army")
    setup = load_setup(party=request.party, army=army, rules=request.rules, settings=settings)
    (pick,) = Stream(seed).throw(1, len(setup.armies))
    cv = request.cv or (not request.party and origin.party_cv) or setup.party.cv
    if origin.seed != seed or request.restock:
        # Only the file and the new seed give it again: its generator would draw another map.
        drawn_by = origin.generator if origin.generator in _IMPORTED else "from a file"
        plan = evolve(plan, origin=evolve(origin, generator=drawn_by, seed=seed))
    fill, affordable = restock if request.restock else stock, setup.rules.how_many.affordable
    plan = fill(plan, table, setup.armies[pick - 1], cv, seed, affordable=affordable)
    return with_its_villain(plan, villain_for(evolve(setup, plan=plan), seed))


def _not_bundled(title: str, what: str, flag: str) -> InputError:
    """A file's text is never taken for a path."""
    return InputError(
        f'it was stocked from "{title[:60]}", which is not bundled: choose the {what}',
        to_type=f"To do so, give {flag}.",
    )
