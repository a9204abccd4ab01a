"""Making a person of a stat line: a name, a kin, a profession and attributes."""

from collections.abc import Collection, Iterable, Sequence

from attrs import evolve

from skirmish.dice.expression import MAX_DICE
from skirmish.dice.roller import Roller
from skirmish.errors import InputError
from skirmish.model.careers import Role
from skirmish.model.facts import Fate
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.model.rulebook import Rulebook
from skirmish.rules.figures.abilities import abilities_of

HEROES_CHANNEL = 3
BACKGROUND = (TraitKind.KIN, TraitKind.PROFESSION, TraitKind.ATTRIBUTE)


def of_kind(traits: Iterable[str], kind: TraitKind, rules: Rulebook) -> list[str]:
    return [name for name in traits if name in rules.traits and rules.traits[name].kind is kind]


def backgrounds(rules: Rulebook) -> list[str]:
    """Every kin, then every profession, then every attribute."""
    return [name for kind in BACKGROUND for name in of_kind(rules.traits, kind, rules)]


def open_to(profile: Profile, kind: TraitKind, rules: Rulebook) -> list[str]:
    """The traits of a kind that the figure lacks, and that would matter to it."""
    can, heroes = abilities_of(profile, rules), rules.heroes
    roles = {
        None: True,
        Role.FIGHTER: can.fighter,
        Role.SHOOTER: can.range,
        Role.CASTER: can.caster,
        Role.HEALER: can.healer,
        Role.STAR: profile.star,
    }
    return [
        name
        for name in of_kind(rules.traits, kind, rules)
        if name not in can.held | can.immune and heroes.odds.get(name, 1)
        if roles[heroes.suits.get(name)]
    ]


def injury_dice(fate: Fate, rules: Rulebook) -> int:
    """One for each time that a survivor went down, unless it has all the injuries that it may."""
    has = of_kind(fate.profile.traits, TraitKind.INJURY, rules)
    at_risk = rules.injuries.lasting and len(has) < rules.injuries.most
    return min(fate.times_felled, MAX_DICE) if at_risk and fate.status is not Status.DEAD else 0


def roll_among(dice: Roller, names: Sequence[str], rules: Rulebook, rule: str) -> list[str]:
    """One of them, by their odds; or none, if there are none."""
    hat = [name for name in names for _ in range(rules.heroes.odds.get(name, 1))]
    return [dice.pick(hat, rule)] if hat else []


def lacking(profile: Profile, kind: TraitKind, rules: Rulebook) -> int:
    """How many of that kind a new figure would have, and this has not."""
    due = rules.heroes.star_attributes if profile.star else rules.heroes.attributes
    return (due if kind is TraitKind.ATTRIBUTE else 1) - len(of_kind(profile.traits, kind, rules))


def with_background(
    dice: Roller,
    rules: Rulebook,
    profile: Profile,
    chosen: Sequence[str] = (),
    stale: Collection[str] = (),
) -> Profile:
    """With the `chosen` traits, and the rest rolled. A `stale` one is a last resort."""
    for name in chosen:
        kind = rules.traits[name].kind
        if kind not in BACKGROUND:
            raise InputError(f'"{name}" is not a kin, a profession or an attribute')
        if lacking(profile, kind, rules) < 1 or name in profile.traits:
            has = ", ".join(of_kind(profile.traits, kind, rules)) or "none"
            raise InputError(f'there is no room for the {kind} "{name}" (it has: {has})')
        profile = evolve(profile, traits=(*profile.traits, name))
    words = {*profile.name.lower().split(), *profile.weapons, *profile.traits}
    for kind in BACKGROUND if words.isdisjoint(rules.heroes.kinless) else BACKGROUND[2:]:
        for _ in range(lacking(profile, kind, rules)):
            names = open_to(profile, kind, rules)
            fresh = [name for name in names if name not in stale or kind is TraitKind.KIN]
            rolled = roll_among(dice, fresh or names, rules, "heroes")
            profile = evolve(profile, traits=(*profile.traits, *rolled))
    return profile


def roll_name(dice: Roller, rules: Rulebook, taken: Collection[str] = (), kin: str = "") -> str:
    """While there are any, one that shares no word with the `taken` names."""
    tables = rules.heroes.names
    used = {word for name in taken for word in name.split()}
    kin = kin if kin in tables else next(iter(tables), "")
    parts = (tables[kin].first, tables[kin].last) if kin else ()
    unused = ([word for word in words if word not in used] or words for words in parts if words)
    return " ".join(dice.pick(words, "heroes") for words in unused)


def new_hero(
    dice: Roller,
    rules: Rulebook,
    profile: Profile,
    taken: Collection[str] = (),
    chosen: Sequence[str] = (),
    name: str = "",
    stale: Collection[str] = (),
) -> Profile:
    """A figure from a list, as somebody. What the list called it goes into its notes."""
    hero = with_background(dice, rules, profile, chosen, stale)
    kin = of_kind(hero.traits, TraitKind.KIN, rules)
    name = name or roll_name(dice, rules, taken, *kin[:1]) or profile.name
    calling = profile.notes if profile.star else profile.name
    return evolve(hero, name=name, notes=calling)
