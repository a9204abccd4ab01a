"""The band's stash, and selling."""

from attrs import evolve

from skirmish.errors import InputError
from skirmish.model.powers import TraitKind
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import MAX_TALLY, Page, Stashed, Warband
from skirmish.rules.downtime.heroes import of_kind
from skirmish.warband.kit import equipped, prices, taken_from, ware_named
from skirmish.warband.members import named, page_with, rules_of


def worth_of(thing: Stashed, rules: Rulebook) -> int:
    """What it would sell for."""
    charges = rules.traits[thing.item].charges_in_all if thing.item in rules.traits else 0
    whole = prices(rules).get(thing.item, 0) * rules.market.sells_for
    return (whole * max(0, charges - thing.spent) // charges if charges else whole) // 100


def belongings(band: Warband, rules: Rulebook) -> list[tuple[str | None, Stashed]]:
    """All that could be sold, each after the name of whoever has it, or None for the stash."""
    wares = prices(rules).keys() - of_kind(rules.traits, TraitKind.SPELL, rules)
    held = [
        (profile.name, Stashed(item, profile.spent.count(item)))
        for profile in (member.profile for member in band.members)
        for item in dict.fromkeys(profile.weapons + profile.traits)
        if item in wares
    ]
    return [*((None, thing) for thing in band.stash), *held]


def put_away(band: Warband, figure: str, word: str) -> Page:
    rules, member = rules_of(band), named(figure, band.members)
    member, thing = taken_from(member, ware_named(word, rules, "stashed"), rules)
    text = f"{member.profile.name} put the {thing.item} in the stash"
    return page_with(text, evolve(band, stash=(*band.stash, thing)), member)


def take_out(band: Warband, figure: str, word: str) -> Page:
    rules, member = rules_of(band), named(figure, band.members)
    band, thing = _from_the_stash(band, ware_named(word, rules, "stashed"))
    return equipped(
        f"{member.profile.name} took the {thing.item} from the stash", band, member, thing
    )


def sell(band: Warband, word: str, figure: str | None = None) -> Page:
    """From a figure, if one is named; else from the stash, or from the only figure who has one."""
    rules = rules_of(band)
    item = ware_named(word, rules, "sold")
    owners = [m for m in band.members if item in m.profile.weapons + m.profile.traits]
    if not figure and (not owners or any(thing.item == item for thing in band.stash)):
        (band, thing), whose = _from_the_stash(band, item), "the"
    elif not figure and len(owners) > 1:
        names = " or ".join(owner.profile.name for owner in owners[:5])
        raise InputError(
            f"the stash has no {item}: say whose to sell, {names}", to_type="Add --from FIGURE"
        )
    else:
        owner = named(figure, band.members) if figure else owners[0]
        owner, thing = taken_from(owner, item, rules)
        band, whose = page_with("", band, owner).band, f"{owner.profile.name}'s"
    gold = worth_of(thing, rules)
    band = evolve(band, gold=max(band.gold, min(band.gold + gold, MAX_TALLY)))
    return Page(f"Sold {whose} {item} for {gold:,} gold", band)


def _from_the_stash(band: Warband, item: str) -> tuple[Warband, Stashed]:
    stash = list(band.stash)
    thing = next((each for each in stash if each.item == item), None)
    if thing is None:
        has = ", ".join(dict.fromkeys(each.item for each in stash))
        raise InputError(f"the stash has no {item} ({f'only: {has}' if has else 'it is empty'})")
    stash.remove(thing)
    return evolve(band, stash=tuple(stash)), thing
