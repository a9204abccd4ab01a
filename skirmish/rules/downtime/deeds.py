"""What a career adds up to: deeds, what they let a figure learn, and its epitaph."""

import re

from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.model.careers import Feat
from skirmish.model.powers import TraitKind
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Standing
from skirmish.rules.downtime.heroes import HEROES_CHANNEL, open_to
from skirmish.rules.figures.equipping import does_something
from skirmish.text.english import number


def tally(member: Member, feat: str) -> int:
    if feat in (Feat.ADVENTURES, Feat.KILLS, Feat.WOUNDS):
        return int(getattr(member.career, feat))
    return len(member.profile.friends) if feat == Feat.FRIENDS else member.career.feats.get(feat, 0)


def deeds_due(member: Member, rules: Rulebook) -> list[str]:
    return [
        name
        for name, deed in rules.deeds.list.items()
        if name not in member.career.deeds and tally(member, deed.feat) >= deed.at_least
        if rules.deeds.choices
    ]


def choices_for(member: Member, rules: Rulebook) -> list[str]:
    """For the oldest deed that it has yet to learn from. They stay the same until it chooses."""
    if not member.owed:
        return []
    profile, deed = member.profile, rules.deeds.list.get(member.owed[0])
    dice = Roller(Stream(member.id * 100 + len(member.career.deeds), HEROES_CHANNEL))
    attributes = dice.shuffled(open_to(profile, TraitKind.ATTRIBUTE, rules))
    spells = dice.shuffled(open_to(profile, TraitKind.SPELL, rules))
    spells = [spell for spell in spells if does_something(profile, spell, rules)]
    apt = [name for name in (deed.teaches if deed else ()) if name in attributes + spells]
    return [*dict.fromkeys((*apt[:1], *spells[:1], *apt, *attributes, *spells))][
        : rules.deeds.choices
    ]


def epitaph(member: Member, rules: Rulebook) -> str:
    """Empty for the living."""
    for feat, each in rules.deeds.epitaphs.items() if member.standing is Standing.DEAD else ():
        if each.words and (count := tally(member, feat)) >= each.at_least:
            return told_of(member, each.words[member.id % len(each.words)], count)
    return ""


def told_of(member: Member, words: str, count: int) -> str:
    friend = next(iter(member.profile.friends), "a friend")
    facts = {"n": number(count), "foe": member.career.foe or "the Big Bad", "friend": friend}
    return re.sub(r"\{(n|foe|friend)\}", lambda place: facts[place[1]], words)
