"""Buying weapons and kit, and handing them over."""

from collections.abc import Mapping
from functools import reduce

from attrs import evolve

from skirmish.errors import InputError, unknown
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.model.warband import Member, Page, Stashed, Warband
from skirmish.rules.figures.abilities import abilities_of
from skirmish.rules.figures.equipping import carrying, does_something
from skirmish.text.safety import one_line
from skirmish.warband.members import named, page_with, paying, rules_of, with_profile


def prices(rules: Rulebook) -> dict[str, int]:
    """All that can be bought or handed over."""
    wares: dict[str, Weapon | Trait] = {**rules.traits, **rules.weapons}
    return {name: item.price for name, item in wares.items() if item.price}


def shelves(wares: Mapping[str, int], rules: Rulebook) -> dict[str, dict[str, int]]:
    """The wares under headings, the cheapest first."""
    found: dict[str, dict[str, int]] = {"Weapons": {}, "Armour": {}, "Kit": {}, "Spells": {}}
    for item in sorted(wares, key=wares.__getitem__):
        trait = None if item in rules.weapons else rules.traits[item]
        shelf = "Weapons" if not trait else "Armour" if trait.ac > 0 or trait.shield else "Kit"
        found["Spells" if trait and trait.kind is TraitKind.SPELL else shelf][item] = wares[item]
    return {shelf: stock for shelf, stock in found.items() if stock}


def item_named(word: str, rules: Rulebook) -> str:
    words = Vocabulary(rules)
    item = words.weapon(word) or words.trait(word) or words.trait(f"{word} spell")
    if item is None:
        raise InputError(unknown("item", one_line(word), prices(rules)))
    return item


def with_item(profile: Profile, item: str, rules: Rulebook) -> Profile:
    weapon = rules.weapons.get(item)
    if weapon and weapon.mounted_only and not profile.figure_class.mounted:
        raise InputError(f"{profile.name} is on foot, and cannot use the {item}")
    return carrying(profile, item, rules)


def displaced(profile: Profile, item: str, rules: Rulebook) -> list[str]:
    """Whatever else it has for the item's slot."""
    slot = item in rules.traits and rules.traits[item].slot
    others = (name for name in profile.traits if slot and name != item and name in rules.traits)
    return [name for name in others if rules.traits[name].slot == slot]


def is_of_use(profile: Profile, item: str, rules: Rulebook) -> bool:
    profile = reduce(Profile.without, displaced(profile, item, rules), profile)
    return does_something(profile, item, rules) or _frees_a_hand(profile, item, rules)


def equipped(text: str, band: Warband, member: Member, thing: Stashed) -> Page:
    """With an item, unless it would do nothing for the figure. What it replaces is stashed."""
    rules, item = rules_of(band), thing.item
    for old in displaced(member.profile, item, rules):
        member, spare = taken_from(member, old, rules)
        band = evolve(band, stash=(*band.stash, spare))
        text += f", and the {old} went into the stash"
    profile, name = member.profile, member.profile.name
    if thing.spent and item in profile.spent:
        raise InputError(f"{name} has a {item} that is partly used already")
    better = with_item(evolve(profile, spent=profile.spent + (item,) * thing.spent), item, rules)
    if is_of_use(profile, item, rules):
        return page_with(text, band, with_profile(member, better, rules))
    if item in profile.weapons + profile.traits:
        raise InputError(f"{name} has the {item} already, and a second would add nothing")
    has = ", ".join(profile.weapons + profile.traits) or "nothing"
    shield = item in rules.traits and rules.traits[item].shield
    why = "has no hand free for it" if shield and _both_hands(profile, rules) else f"has: {has}"
    raise InputError(f"the {item} would do nothing for {name}, who {why}")


def taken_from(member: Member, item: str, rules: Rulebook) -> tuple[Member, Stashed]:
    if item in rules.traits and rules.traits[item].kind is TraitKind.SPELL:
        raise InputError(f"the {item} is in its Caster's head, and cannot be parted with")
    without = with_profile(member, without_item(member.profile, item), rules)
    return without, Stashed(item, member.profile.spent.count(item))


def _both_hands(profile: Profile, rules: Rulebook) -> bool:
    return all(weapon.two_handed for _, weapon in abilities_of(profile, rules).arms)


def _frees_a_hand(profile: Profile, item: str, rules: Rulebook) -> bool:
    """A first one-handed weapon is the only way for such a figure to come to carry a shield."""
    return _both_hands(profile, rules) and not _both_hands(carrying(profile, item, rules), rules)


def without_item(profile: Profile, item: str) -> Profile:
    weapons, traits = list(profile.weapons), list(profile.traits)
    if item not in weapons + traits:
        has = ", ".join(weapons + traits) or "nothing"
        raise InputError(f"{profile.name} has no {item} (only: {has})")
    if item not in weapons:
        return profile.without(item)
    weapons.remove(item)
    return evolve(profile, weapons=tuple(weapons))


def buy(band: Warband, figure: str, word: str, price: int | None = None) -> Page:
    """At the rulebook's price, unless a town has its own."""
    rules, member = rules_of(band), named(figure, band.members)
    item = ware_named(word, rules, "bought")
    price = prices(rules)[item] if price is None else price
    text = f"Bought {member.profile.name} the {item} for {price:,} gold"
    page = equipped(text, band, member, Stashed(item))
    return evolve(page, band=paying(page.band, price, f"the {item}"))


def hand_over(band: Warband, giver: str, word: str, taker: str) -> Page:
    rules = rules_of(band)
    first, second = named(giver, band.members), named(taker, band.members)
    item = ware_named(word, rules, "handed over")
    if first is second:
        raise InputError(f"{first.profile.name} is both giving and taking the {item}")
    first, thing = taken_from(first, item, rules)
    text = f"{first.profile.name} gave {second.profile.name} the {item}"
    return equipped(text, page_with("", band, first).band, second, thing)


def ware_named(word: str, rules: Rulebook, done: str) -> str:
    item = item_named(word, rules)
    if item not in prices(rules):
        raise InputError(f'"{item}" has no price, so it cannot be {done}: edit the figure instead')
    return item
