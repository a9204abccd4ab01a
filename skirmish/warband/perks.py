"""The race's XP and perks, for a band that takes them in place of advancement rolls."""

from functools import cache
from typing import NamedTuple

from attrs import evolve

from skirmish.data import bundled_table
from skirmish.errors import InputError, unknown
from skirmish.formats.files import bundled
from skirmish.formats.files.reading import read_toml
from skirmish.formats.files.strict import structure
from skirmish.formats.rules.rulebook import Changes, merged
from skirmish.model.facts import Fate
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.model.warband import Member, Page, Warband
from skirmish.modes.race.levels import less, payment, still_to_learn
from skirmish.modes.race.settings import HeroClass, calling_of
from skirmish.warband.members import named, page_with

PLAIN_KILL = 5
"""The XP of a kill at a real table, whose victim is not known: Rep 3 and AC 2."""
EXTRA_SPELL = "extra spell"


class _Scheme(NamedTuple):
    classes: dict[str, HeroClass]
    traits: Changes


@cache
def _scheme() -> _Scheme:
    """The bundled race's, less the one perk that only works there."""
    race = read_toml(bundled.locate("scenarios", "race"))
    classes = {
        name: evolve(each, perks=tuple(perk for perk in each.perks if perk != EXTRA_SPELL))
        for name, each in structure(race["mode"]["classes"], dict[str, HeroClass]).items()
    }
    perks = (perk for each in classes.values() for perk in each.perks)
    traits = race["rules"]["traits"] | bundled_table("perks.toml")
    return _Scheme(classes, {perk: traits[perk] for perk in perks})


def class_of(profile: Profile) -> HeroClass:
    return _scheme().classes[calling_of(profile)]


def perks_ahead(member: Member, profile: Profile) -> list[str]:
    """Those that it has yet to learn, the next one first."""
    return sorted(still_to_learn(profile, class_of(profile)), key=member.next_perk.__ne__)


def prospects(band: Warband) -> list[tuple[str, ...]]:
    """For each figure: its name, its class, its XP, its perks, and those still to come."""
    rows: list[tuple[str, ...]] = []
    for member in band.members:
        profile, hero_class = member.profile, class_of(member.profile)
        has = ", ".join(perk for perk in hero_class.perks if perk in profile.traits)
        xp, ahead = f"{sum(member.xp)}/{hero_class.xp}", ", ".join(perks_ahead(member, profile))
        rows.append((profile.name, calling_of(profile).value, xp, has, ahead))
    return rows


def with_perk_rules(band: Warband) -> Warband:
    """The perks are traits in its house rules, unless it has its own of those names."""
    return evolve(band, house_rules=merged({"traits": _scheme().traits}, band.house_rules))


def choose_scheme(band: Warband, perks: bool) -> Page:
    """Perks that have been learnt are kept, and so is XP."""
    if band.perks == perks:
        raise InputError(f"{band.name} already {'gains perks' if perks else 'rolls to advance'}")
    text = "Gains XP and perks from now on" if perks else "Rolls to advance from now on"
    return Page(text, evolve(with_perk_rules(band) if perks else band, perks=perks))


def choose_perk(band: Warband, figure: str, perk: str) -> Page:
    if not band.perks:
        raise InputError(f"{band.name} rolls to advance. Give --on to gain perks instead")
    member, perk = named(figure, band.members), " ".join(perk.casefold().split())
    name, ahead = member.profile.name, perks_ahead(member, member.profile)
    if perk == EXTRA_SPELL:
        raise InputError("Extra Spell is only for a race: elsewhere a Caster never runs out")
    if perk in member.profile.traits or not ahead:
        raise InputError(f"{name} already has {perk.title() if ahead else 'every perk'}")
    if perk not in ahead:
        raise InputError(f"{name}: {unknown('perk', perk, ahead)}")
    return page_with(f"{name} will learn {perk.title()} next", band, evolve(member, next_perk=perk))


def levelled(member: Member, fate: Fate, may_learn: bool) -> tuple[Member, Profile]:
    """A survivor adds its kills to those unspent, and gains one level if it can pay."""
    profile, ahead = fate.profile, perks_ahead(member, fate.profile)
    if fate.status is Status.DEAD or not ahead:
        return evolve(member, xp=()), profile
    kills = (*member.xp, *(fate.xp or (PLAIN_KILL,) * fate.kills))
    paid = payment(class_of(profile).xp, kills) if may_learn else None
    if paid is None:
        return evolve(member, xp=kills), profile
    member = evolve(member, xp=tuple(less(kills, paid.kills)), next_perk="")
    return member, evolve(profile, traits=(*profile.traits, ahead[0]))
