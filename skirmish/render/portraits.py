"""A figure of a warband in words, for its own page in the terminal and the browser."""

from skirmish.model.careers import Feat
from skirmish.model.powers import TraitKind
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Standing
from skirmish.render.terminal.warbands import effect_of
from skirmish.rules.downtime.deeds import tally
from skirmish.rules.downtime.heroes import of_kind
from skirmish.rules.effects.uses import charges_left
from skirmish.text.calendar import month_name
from skirmish.text.english import a, capital, counted

_SECTIONS = {
    TraitKind.INJURY: "Scars",
    TraitKind.PERK: "Scars",
    TraitKind.CONDITION: "Scars",
    TraitKind.SPELL: "Spells",
    TraitKind.ITEM: "Kit",
}


def introduction(member: Member, rules: Rulebook) -> str:
    """Such as "A dwarf soldier, with the band since March 987"."""
    career, traits = member.career, member.profile.traits
    kinds = (TraitKind.KIN, TraitKind.PROFESSION)
    what = " ".join(name for kind in kinds for name in of_kind(traits, kind, rules))
    when = f"with the band since {month_name(career.joined)}"
    if career.left is not None:
        when = f"who joined in {month_name(career.joined)}; {career.end}, {month_name(career.left)}"
    elif member.standing is Standing.HOME:
        when += "; at home" + f" for {counted(member.resting, 'more adventure')}" * bool(
            member.resting
        )
    return capital(f"{a(what or 'adventurer')}, {when}.")


def portrait(member: Member, rules: Rulebook) -> dict[str, list[tuple[str, str]]]:
    """By heading. Those with nothing under them are left out."""
    profile = member.profile
    headings = ("Character", "Scars", "Friends", "Deeds", "Spells", "Kit", "Deeds within reach")
    found: dict[str, list[tuple[str, str]]] = {heading: [] for heading in headings}
    for name in dict.fromkeys(profile.weapons):
        found["Kit"] += [(name, effect_of(name, rules))] if name in rules.weapons else []
    for name in filter(rules.traits.__contains__, dict.fromkeys(profile.traits)):
        trait, text = rules.traits[name], effect_of(name, rules)
        if trait.charges_in_all:
            spares = (profile.traits.count(name) - 1) * trait.charges_in_all
            text += f" {counted(charges_left(profile, name, rules) + spares, 'use')} left."
        elif trait.kind is TraitKind.INJURY and name not in rules.injuries.cures:
            text += " There is no cure."
        found[_SECTIONS.get(trait.kind, "Kit" if trait.price else "Character")].append((name, text))
    bond = " ".join(effect_of(name, rules) for name in rules.friends.bond)
    found["Friends"] = [(friend, bond) for friend in profile.friends]
    for name, deed in rules.deeds.list.items():
        if name in member.career.deeds:
            foe = f" The last was {member.career.foe}." * (deed.feat is Feat.VILLAINS)
            found["Deeds"].append((name, deed.text + foe * bool(member.career.foe)))
        elif not member.standing.gone and (count := tally(member, deed.feat)):
            found["Deeds within reach"].append((name, f"{deed.text} {count:,} so far."))
    return {heading: entries for heading, entries in found.items() if entries}
