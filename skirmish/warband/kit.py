"""Buying weapons and kit, and handing them over."""

from attrs import evolve

from skirmish.errors import InputError, unknown
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.model.warband import Member, Page, Warband
from skirmish.rules.figures.abilities import abilities_of
from skirmish.rules.figures.equipping import carrying, costs_something, does_something
from skirmish.text.safety import one_line
from skirmish.warband.members import named, page_with, paying, rules_of, with_profile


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
    weapon = rules.weapons.get(item)
    if weapon and weapon.mounted_only and not profile.figure_class.mounted:
        raise InputError(f"{profile.name} is on foot, and cannot use the {item}")
    return carrying(profile, item, rules)


def _equipped(member: Member, item: str, rules: Rulebook) -> Member:
    """With an item, unless it would do nothing for the figure."""
    profile, name = member.profile, member.profile.name
    equipped = with_item(profile, item, rules)
    if does_something(profile, item, rules) or _frees_a_hand(profile, item, rules):
        return with_profile(member, equipped, rules)
    if item in profile.weapons + profile.traits:
        raise InputError(f"{name} has the {item} already, and a second would add nothing")
    has = ", ".join(profile.weapons + profile.traits) or "nothing"
    shield = item in rules.traits and rules.traits[item].shield
    why = "has no hand free for it" if shield and _both_hands(profile, rules) else f"has: {has}"
    raise InputError(f"the {item} would do nothing for {name}, who {why}")


def _both_hands(profile: Profile, rules: Rulebook) -> bool:
    return all(weapon.two_handed for _, weapon in abilities_of(profile, rules).arms)


def _frees_a_hand(profile: Profile, item: str, rules: Rulebook) -> bool:
    """A first one-handed weapon is the only way for such a figure to come to carry a shield."""
    return _both_hands(profile, rules) and not _both_hands(carrying(profile, item, rules), rules)


def bearer_for(band: Warband, item: str) -> Member | None:
    """The best of those who lack it and would only gain by it, fighters first."""
    rules = rules_of(band)

    def gains(member: Member) -> bool:
        profile = member.profile
        useful = item not in profile.traits and does_something(profile, item, rules)
        return useful and not costs_something(profile, item, rules)

    def claim(member: Member) -> tuple[bool, bool, int]:
        profile = member.profile
        return profile.star, abilities_of(profile, rules).fighter, profile.cv

    return max(filter(gains, band.active), key=claim, default=None)


def without_item(profile: Profile, item: str) -> Profile:
    weapons, traits = list(profile.weapons), list(profile.traits)
    if item not in weapons + traits:
        has = ", ".join(weapons + traits) or "nothing"
        raise InputError(f"{profile.name} has no {item} (only: {has})")
    if item not in weapons:
        return profile.without(item)
    weapons.remove(item)
    return evolve(profile, weapons=tuple(weapons))


def buy(band: Warband, figure: str, word: str) -> Page:
    rules, member = rules_of(band), named(figure, band.members)
    item, name = _ware(word, rules, "bought"), member.profile.name
    price, equipped = prices(rules)[item], _equipped(member, item, rules)
    band = paying(band, price, f"the {item}")
    return page_with(f"Bought {name} the {item} for {price:,} gold", band, equipped)


def hand_over(band: Warband, giver: str, word: str, taker: str) -> Page:
    rules = rules_of(band)
    first, second = named(giver, band.members), named(taker, band.members)
    item = _ware(word, rules, "handed over")
    if first is second:
        raise InputError(f"{first.profile.name} is both giving and taking the {item}")
    spent = (*second.profile.spent, *(each for each in first.profile.spent if each == item))
    if spent.count(item) > second.profile.spent.count(item) > 0:
        raise InputError(f"{second.profile.name} has a {item} that is partly used already")
    second = evolve(second, profile=evolve(second.profile, spent=spent))
    return page_with(
        f"{first.profile.name} gave {second.profile.name} the {item}",
        band,
        with_profile(first, without_item(first.profile, item), rules),
        _equipped(second, item, rules),
    )


def _ware(word: str, rules: Rulebook, done: str) -> str:
    item = item_named(word, rules)
    if item not in prices(rules):
        raise InputError(f'"{item}" has no price, so it cannot be {done}: edit the figure instead')
    return item
