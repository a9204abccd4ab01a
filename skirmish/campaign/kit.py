"""Buying weapons and kit, and handing them over."""

from attrs import evolve

from skirmish.campaign.members import named, page_with, paying, rules_of, with_profile
from skirmish.errors import InputError, unknown
from skirmish.formats.text import one_line
from skirmish.formats.vocabulary import Vocabulary
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.model.warband import Page, Warband


def prices(rules: Rulebook) -> dict[str, int]:
    """All that can be bought or handed over."""
    wares: dict[str, Weapon | Trait] = {**rules.traits, **rules.weapons}
    return {name: item.price for name, item in wares.items() if item.price}


def item_named(word: str, rules: Rulebook) -> str:
    words = Vocabulary(rules)
    item = words.weapon(word) or words.trait(word)
    if item is None:
        raise InputError(unknown("item", one_line(word), prices(rules)))
    return item


def with_item(profile: Profile, item: str, rules: Rulebook) -> Profile:
    if item not in rules.weapons:
        return evolve(profile, traits=(*profile.traits, item))
    if rules.weapons[item].mounted_only and not profile.figure_class.mounted:
        raise InputError(f"{profile.name} is on foot, and cannot use the {item}")
    return evolve(profile, weapons=(*profile.weapons, item))


def without_item(profile: Profile, item: str) -> Profile:
    weapons, traits = list(profile.weapons), list(profile.traits)
    if item not in weapons + traits:
        has = ", ".join(weapons + traits) or "nothing"
        raise InputError(f"{profile.name} has no {item} (only: {has})")
    (weapons if item in weapons else traits).remove(item)
    return evolve(profile, weapons=tuple(weapons), traits=tuple(traits))


def buy(band: Warband, figure: str, word: str) -> Page:
    rules, member = rules_of(band), named(figure, band.members)
    item, name = _ware(word, rules, "bought"), member.profile.name
    stacks = item in rules.traits and rules.traits[item].potion
    if item in member.profile.weapons + member.profile.traits and not stacks:
        raise InputError(f"{name} has the {item} already, and a second would add nothing")
    price = prices(rules)[item]
    equipped = with_profile(member, with_item(member.profile, item, rules), rules)
    band = paying(band, price, f"the {item}")
    return page_with(f"Bought {name} the {item} for {price:,} gold", band, equipped)


def hand_over(band: Warband, giver: str, word: str, taker: str) -> Page:
    rules = rules_of(band)
    first, second = named(giver, band.members), named(taker, band.members)
    item = _ware(word, rules, "handed over")
    if first is second:
        raise InputError(f"{first.profile.name} is both giving and taking the {item}")
    return page_with(
        f"{first.profile.name} gave {second.profile.name} the {item}",
        band,
        with_profile(first, without_item(first.profile, item), rules),
        with_profile(second, with_item(second.profile, item, rules), rules),
    )


def _ware(word: str, rules: Rulebook, done: str) -> str:
    item = item_named(word, rules)
    if item not in prices(rules):
        raise InputError(f'"{item}" has no price, so it cannot be {done}: edit the figure instead')
    return item
