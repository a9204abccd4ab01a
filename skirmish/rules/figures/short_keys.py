"""The modifiers and grants that a trait's short keys, such as `melee_dice = 1`, stand for."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.model.abilities import Reasoned
from skirmish.model.powers import Filter, Modifier, Stat
from skirmish.model.rulebook import Rulebook, Trait

_PLAIN: dict[str, Stat] = {
    "melee_dice": "melee",
    "shooting_dice": "shooting",
    "casting_dice": "casting",
    "wills_dice": "wills",
    "guard_dice": "resist",
    "impact": "impact",
    "ac": "ac",
    "move": "move",
}


@lru_cache(maxsize=64)
def _traits_with(key: str, rules: Rulebook) -> list[str]:
    return [name for name, trait in rules.traits.items() if getattr(trait, key)]


@lru_cache(maxsize=1024)
def modifiers_of(name: str, rules: Rulebook) -> tuple[Reasoned, ...]:
    return tuple(_modifiers(name, rules.traits[name], rules))


def _modifiers(name: str, trait: Trait, rules: Rulebook) -> Iterator[Reasoned]:
    def when(stat: Stat, dice: int, occasion: Filter) -> Modifier:
        return {"stat": stat, "add": dice, "if": occasion}

    def with_no(key: str) -> Filter:
        return {"other": {"lacks": _traits_with(key, rules)}}

    yield from ((name, modifier) for modifier in trait.modifiers)
    amounts = ((stat, getattr(trait, key)) for key, stat in _PLAIN.items())
    yield from ((name, Modifier(stat=stat, add=amount)) for stat, amount in amounts if amount)
    if trait.pack_dice:
        yield name, when("melee", trait.pack_dice, {"other": {"outnumbered": True}})
    if trait.terror_dice:
        unnerved: Filter = {**with_no("terror_dice"), "self": {"able": True}}
        yield "terror", {**when("melee", -trait.terror_dice, unnerved), "of": "other"}
        yield "terror", {**when("wills", -trait.terror_dice, unnerved), "of": "other"}
    if trait.large_dice:
        yield "large", when("melee", trait.large_dice, with_no("large_dice"))
    if trait.guard_dice:
        yield name, {"stat": "melee", "add": -trait.guard_dice, "of": "other"}
    if trait.ward_dice:
        yield name, {**when("melee", -trait.ward_dice, {"other": {"casts": True}}), "of": "other"}
        yield name, when("resist", trait.ward_dice, {"with": "spell"})
    if trait.undead_dice:
        yield name, when("melee", trait.undead_dice, {"other": {"has": "undead"}})


def grants_of(trait: Trait, rules: Rulebook) -> tuple[str, ...]:
    return (*rules.spells.known * trait.caster, *("potion",) * trait.potion, *trait.grants)
