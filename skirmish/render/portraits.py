"""A figure of a warband and its kit in words, for the terminal, the browser and the sheet."""

from typing import NamedTuple

from attrs import evolve

from skirmish.model.careers import Feat
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Standing
from skirmish.render.power_words import action_words, trait_words
from skirmish.rules.downtime.deeds import tally
from skirmish.rules.downtime.heroes import BACKGROUND, of_kind
from skirmish.rules.effects.uses import charges_left
from skirmish.rules.figures.abilities import abilities_of, unknown_kit
from skirmish.text.calendar import month_name
from skirmish.text.english import a, capital, counted

_SECTIONS = {
    TraitKind.INJURY: "Scars",
    TraitKind.PERK: "Scars",
    TraitKind.CONDITION: "Scars",
    TraitKind.SPELL: "Spells",
    TraitKind.ITEM: "Kit",
}
_EFFECTS = {
    "melee_dice": "d6 in melee",
    "shooting_dice": "d6 shooting",
    "casting_dice": "d6 casting",
    "wills_dice": "d6 in Wills",
    "pack_dice": "d6 in numbers",
    "large_dice": "d6 against smaller figures",
    "undead_dice": "d6 against the Undead",
    "impact": " Impact",
    "ac": " AC",
    "move": " Move",
}
_SAY_IT_ALL = (*BACKGROUND, TraitKind.INJURY, TraitKind.PERK, TraitKind.CONDITION)
"""The text of a bundled trait of these kinds needs nothing added."""


class Outline(NamedTuple):
    """What a roster shows of a figure. Its AC and Move count all that it has."""

    ac: int
    move: int
    lines: list[str]


def effect_of(item: str, rules: Rulebook) -> str:
    """What a weapon or a trait does, in a line."""
    if item not in rules.weapons:
        trait = rules.traits[item]
        amounts = ((getattr(trait, key), words) for key, words in _EFFECTS.items())
        effects = ", ".join(f"{amount:+}{words}" for amount, words in amounts if amount)
        if trait.kind in _SAY_IT_ALL and trait.text and not (trait.pack or effects):
            return trait.text
        does = [action_words(rules.actions[name]) for name in trait.grants]
        words = [trait_words(evolve(trait, grants=())), effects and f"{effects}.", *does]
        return " ".join(filter(None, words))
    w = rules.weapons[item]
    facts = {
        f"Impact {w.impact}": True,
        f'{w.close_impact} under {w.close_range}"': w.close_range,
        f"{w.first_round_impact} in the first round": w.first_round_impact,
        f'range {w.range}"': w.range,
        f"{w.first_round_dice:+}d6 in the first round": w.first_round_dice,
        "two-handed": w.two_handed,
        "long": w.long,
        "mounted only": w.mounted_only,
    }
    return f"{', '.join(words for words, applies in facts.items() if applies)}."


def outline(profile: Profile, rules: Rulebook) -> Outline:
    """A line each for its kit, its character, its spells and its scars."""
    found: dict[str, list[str]] = {"Kit": [*profile.weapons] or ["unarmed"], "Character": []}
    found["Character"] += ["mounted"] * profile.figure_class.mounted
    for name in dict.fromkeys(profile.traits):
        uses = charges_left(profile, name, rules)
        found.setdefault(_section(name, rules), []).append(name + f" ({uses})" * (uses > 1))
    found["Character"] = ["; ".join(filter(None, (", ".join(found["Character"]), profile.notes)))]
    lines = [
        f"{heading}: " * (heading in ("Scars", "Spells")) + ", ".join(names)
        for heading, names in found.items()
        if any(names)
    ]
    # One who has left the band may have kit that its rules no longer know.
    can = profile if unknown_kit(profile, rules) else abilities_of(profile, rules)
    return Outline(can.ac, can.move, lines)


def _section(name: str, rules: Rulebook) -> str:
    trait = rules.traits.get(name)
    return (
        _SECTIONS.get(trait.kind, "Kit" if trait.price else "Character") if trait else "Character"
    )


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
        if uses := charges_left(profile, name, rules):
            text += f" {capital(counted(uses, 'use'))} left."
        elif trait.kind is TraitKind.INJURY and name not in rules.injuries.cures:
            text += " There is no cure."
        found[_section(name, rules)].append((name, text))
    bond = " ".join(effect_of(name, rules) for name in rules.friends.bond)
    found["Friends"] = [(friend, bond) for friend in profile.friends]
    for name, deed in rules.deeds.list.items():
        if name in member.career.deeds:
            foe = f" The last was {member.career.foe}." * (deed.feat is Feat.VILLAINS)
            found["Deeds"].append((name, deed.text + foe * bool(member.career.foe)))
        elif not member.standing.gone and (count := tally(member, deed.feat)):
            found["Deeds within reach"].append((name, f"{deed.text} {count:,} so far."))
    return {heading: entries for heading, entries in found.items() if entries}
