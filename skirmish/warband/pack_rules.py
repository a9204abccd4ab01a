"""The rules that a band has from packs. It keeps its own copy, and so outlives them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve

from skirmish.errors import InputError
from skirmish.formats.files.shelf import Pack
from skirmish.formats.files.strict import plain
from skirmish.formats.packs.laying import lay
from skirmish.formats.rules.renaming import named_in, renamed
from skirmish.formats.rules.rulebook import NAMED, Changes, merged
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Page, Warband
from skirmish.rules.figures.bestiary import summons
from skirmish.text.safety import one_line
from skirmish.warband.house_rules import change_rules
from skirmish.warband.members import rules_of


def knowing_the_kit(band: Warband, profiles: Iterable[Profile], rules: Rulebook) -> Warband:
    """Kit that only this adventure had is brought home, with its rule and all that that names."""
    known, house_rules = rules_of(band), band.house_rules
    names = [name for profile in profiles for name in (*profile.weapons, *profile.traits)]
    while names:
        name = names.pop()
        for kind in NAMED:
            is_new = name not in getattr(known, kind) and name not in house_rules.get(kind, ())
            if is_new and name in getattr(rules, kind):
                rule = plain(getattr(rules, kind)[name])
                house_rules = merged(house_rules, {kind: {name: rule}})
                names += named_in(rule)
                for words in named_in(rule, {"summon"}):
                    with suppress(InputError):
                        names.append(summons(words, (), rules)[1].name.lower())
    return evolve(band, house_rules=house_rules)


def brought_up_to_date(band: Warband, pack: Pack, before: Changes) -> Page | None:
    """With the pack as it now is, in place of `before`. What the player has changed is kept."""
    held = [
        (kind, name)
        for kind in NAMED
        for name, item in band.house_rules.get(kind, {}).items()
        if item.get("pack") == pack.name or item == before.get(kind, {}).get(name)
    ]
    if not held:
        return None
    laid = lay([pack], band.house_rules)
    own, names = laid.names[pack.name], {}
    for old, new in pack.manifest.renamed.items():
        old, new = one_line(old).lower(), one_line(new).lower()
        for name in {old, f"{pack.name}/{old}"} & {name for _, name in held}:
            names[name] = own.get(new, new)
    was = renamed(before, own | names)
    kept = renamed(band.house_rules, names)
    fresh = _following(kept, was, laid.changes)
    for kind, name in held:
        name = names.get(name, name)
        if name not in was.get(kind, ()) and name in laid.changes.get(kind, ()):
            fresh[kind][name] = laid.changes[kind][name]
    if fresh == band.house_rules:
        return None

    def again(profile: Profile) -> Profile:
        kit = {key: tuple(renamed(getattr(profile, key), names, key)) for key in _KIT}
        return evolve(profile, **kit)  # type: ignore[arg-type]

    band = evolve(
        band,
        house_rules=kept,
        members=tuple(evolve(each, profile=again(each.profile)) for each in band.members),
        offers=tuple(evolve(each, profile=again(each.profile)) for each in band.offers),
        stash=tuple(evolve(each, item=names.get(each.item, each.item)) for each in band.stash),
    )
    return Page(f'Brought up to date with the pack "{pack.name}"', change_rules(band, fresh).band)


_KIT = ("weapons", "traits", "spent")


def _following(kept: Changes, was: Changes, now: Changes, depth: int = 0) -> dict[str, Any]:
    """`kept`, changed as `was` has changed into `now`. A whole item that has gone stays."""
    result = dict(kept)
    for key in (*now, *was):
        mine, old, new = kept.get(key), was.get(key), now.get(key)
        if isinstance(mine, Mapping) and isinstance(new, Mapping):
            result[key] = _following(mine, old or {}, new, depth + 1)
        elif new is not None and mine in (None, old):
            result[key] = new
        elif new is None and mine == old and depth > 1:
            result.pop(key, None)
    return result
