"""What changes a figure in town: a deed's choice, training, a cure, and finding out its past."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.errors import InputError
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Page, Standing, Warband
from skirmish.rules.downtime.deeds import choices_for
from skirmish.rules.downtime.heroes import (
    HEROES_CHANNEL,
    backgrounds,
    of_kind,
    open_to,
    with_background,
)
from skirmish.rules.figures.equipping import carrying
from skirmish.text.english import counted, listed
from skirmish.warband.members import named, page_with, paying, rules_of, trait_named, with_profile

REP = "rep"
"""What drill trains."""


class Lesson(NamedTuple):
    price: int
    profile: Profile
    """As it would leave the figure."""


def choose(band: Warband, figure: str, word: str) -> Page:
    rules, member = rules_of(band), named(figure, band.members)
    name, choices = member.profile.name, choices_for(member, rules)
    if not choices:
        raise InputError(f"{name} has no deed to learn from")
    if (trait := trait_named(word, rules, choices)) not in choices:
        raise InputError(f'{name} cannot choose "{trait}" (only {listed(choices)})')
    wiser = with_profile(member, carrying(member.profile, trait, rules), rules)
    text = f"{name} learnt {trait}, for the deed {member.owed[0]}"
    return page_with(text, band, evolve(wiser, owed=member.owed[1:]))


def lessons_for(member: Member, rules: Rulebook) -> dict[str, Lesson]:
    """Each attribute that it could train in now, and `REP`."""
    market, profile, lessons = rules.market, member.profile, {}
    if profile.rep < market.highest_drill:
        lessons[REP] = Lesson(
            market.drill * (profile.rep + 1), evolve(profile, rep=profile.rep + 1)
        )
    known = len(of_kind(profile.traits, TraitKind.ATTRIBUTE, rules))
    for name in open_to(profile, TraitKind.ATTRIBUTE, rules) if known < market.most_trained else ():
        lessons[name] = Lesson(market.training * (known + 1), carrying(profile, name, rules))
    return {} if member.trained or member.resting else lessons


def train(band: Warband, figure: str, word: str) -> Page:
    rules, member = rules_of(band), named(figure, band.members)
    name, lessons = member.profile.name, lessons_for(member, rules)
    if member.trained or member.resting:
        raise InputError(f"{name} cannot train{' again' * member.trained} until after an adventure")
    subject = REP if word.strip().lower() == REP else trait_named(word, rules, lessons)
    if subject not in lessons:
        raise InputError(
            f"{name} cannot train in {subject} (only: {', '.join(lessons) or 'nothing'})"
        )
    price, profile = lessons[subject]
    what = f"to Rep {profile.rep}" if subject == REP else f"in {subject}"
    trained = evolve(with_profile(member, profile, rules), trained=True)
    band = paying(band, price, f"training {name}")
    return page_with(f"Trained {name} {what} for {price:,} gold", band, trained)


def cure(band: Warband, figure: str, word: str | None = None) -> Page:
    """If nobody else could go out meanwhile, the band waits for it."""
    rules, member = rules_of(band), named(figure, band.members)
    name, injuries = member.profile.name, of_kind(member.profile.traits, TraitKind.INJURY, rules)
    curable = [injury for injury in injuries if injury in rules.injuries.cures]
    if not injuries:
        raise InputError(f"{name} has no injury")
    if word is None and len(curable) > 1:
        raise InputError(f"say which injury of {name}'s to cure: {' or '.join(curable)}")
    injury = (curable or injuries)[0] if word is None else trait_named(word, rules, injuries)
    if injury not in injuries:
        raise InputError(f'{name} has no injury "{injury}" (only: {", ".join(injuries)})')
    if injury not in curable:
        raise InputError(f"there is no cure for {name}'s {injury}")
    remedy = rules.injuries.cures[injury]
    band = paying(band, remedy.gold, f"curing {name}'s {injury}")
    cured = with_profile(member, member.profile.without(injury), rules)
    text = f"Cured {name}'s {injury} for {remedy.gold:,} gold"
    if remedy.rest and any(other is not member for other in band.active):
        cured = evolve(cured, resting=max(remedy.rest, member.resting), standing=Standing.HOME)
        text += f", and {counted(remedy.rest, 'adventure')} of rest at home"
    elif remedy.rest:
        band = evolve(band, month=band.month + remedy.rest)
        text += f", and waited {counted(remedy.rest, 'month')}"
    return page_with(text, band, cured)


def give_a_past(band: Warband, figure: str, words: Sequence[str], seed: int) -> Page:
    """The kin, profession and attributes that a new figure would have had: chosen, or rolled."""
    rules, member = rules_of(band), named(figure, band.members)
    chosen, was = [trait_named(word, rules, backgrounds(rules)) for word in words], member.profile
    profile = with_background(Roller(Stream(seed, HEROES_CHANNEL)), rules, was, chosen)
    if profile == was:
        raise InputError(f"{was.name} has all the past that a new figure would")
    text = f"{was.name} turns out to be: {', '.join(profile.traits[len(was.traits) :])}"
    return page_with(text, band, with_profile(member, profile, rules))
