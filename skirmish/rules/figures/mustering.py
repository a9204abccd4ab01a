"""Bringing figures into the game: how many enemies, which, and the Big Bad."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import count

from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dice.tables import RollTable
from skirmish.model.events import Joined, Mustered
from skirmish.model.facts import Entrant
from skirmish.model.profile import MAX_HARDINESS, MAX_REP, Profile, to_a_budget
from skirmish.model.results import Advantage, Force
from skirmish.model.setup import Villain
from skirmish.model.state import ENEMY, PARTY, Figure, Group
from skirmish.rules.table import Table

_GROUP_ID = re.compile(rf"{PARTY}|{ENEMY}|band-\d+")


@lru_cache(maxsize=4096)
def _slug(name: str) -> str:
    slug = "-".join(re.findall(r"[^\W_]+", name.casefold())) or "figure"
    return f"{slug}-figure" if _GROUP_ID.fullmatch(slug) else slug


def enlist(table: Table, group: Group, name: str, profile: Profile) -> Figure:
    """Add a figure to a group, under an id that a player could guess."""
    figure_id = _slug(name)
    if figure_id in table.figures or figure_id in table.state.groups:
        figure_id = _numbered(table, figure_id)
    figure = Figure(figure_id, name, profile, group.side, group.id, profile.rep)
    group.figures.append(figure)
    group.ready, group.led_by = [*group.ready, figure], None
    table.add_figure(figure)
    return figure


def enlist_numbered(table: Table, group: Group, profiles: Iterable[Profile]) -> list[Figure]:
    figures, numbers = [], table.state.numbers
    for profile in profiles:
        number = numbers[profile.name] = numbers.get(profile.name, 0) + 1
        figures.append(enlist(table, group, f"{profile.name} {number}", profile))
    return figures


def _numbered(table: Table, slug: str) -> str:
    return next(f"{slug}-{n}" for n in count(2) if f"{slug}-{n}" not in table.figures)


def recruit(table: Table, rule: str, party: Group, profile: Profile) -> Figure:
    """Somebody who is met in the dungeon falls in at the back, but is not on the roster."""
    figure = enlist(table, party, profile.name, profile)
    table.emit(Joined, rule, party.id, entrants([figure]))
    return figure


def entrants(figures: Iterable[Figure]) -> tuple[Entrant, ...]:
    return tuple(Entrant(f.id, f.name, f.profile, f.big_bad) for f in figures)


def new_band(table: Table) -> Group:
    groups = table.state.groups
    band = Group(f"band-{len(groups)}", ENEMY)
    groups[band.id] = band
    return band


def how_many(table: Table, force: Force) -> int:
    """The CV to muster: a share of the party's own, rounded up."""
    rules = table.rules.how_many
    dice = rules.main_body if force is Force.MAIN_BODY else rules.stragglers
    return share_of_party(table, table.read(dice, rules, "how_many"))


def share_of_party(table: Table, percent: int) -> int:
    return -(-table.state.party_cv * percent // 100)


def roll_up(
    dice: Roller, army: RollTable[Profile], budget: int, affordable: bool = False
) -> list[Profile]:
    roll = partial(dice.read, army.dice, army, "mustering")
    return to_a_budget(budget, roll, partial(dice.total, rule="mustering"), affordable)


def muster(table: Table, group: Group, force: Force, budget: int) -> None:
    army = table.setup.armies[table.state.army].table
    villain = _villain_of(table, force)
    left = budget - (villain.profile.cv if villain else 0)
    profiles = roll_up(table, army, left, table.rules.how_many.affordable)
    bring_in(table, group, force, budget, profiles, rolled=True)


def _villain_of(table: Table, force: Force) -> Villain | None:
    """The scenario's, if this is the force that it leads."""
    leads = force in (Force.MAIN_BODY, Force.IN_THE_OPEN) and not table.state.main_body_met
    return table.setup.villain if leads else None


def bring_in(
    table: Table,
    group: Group,
    force: Force,
    budget: int,
    profiles: list[Profile],
    rolled: bool,
    chief: int | None = None,
) -> None:
    """Figures that were not `rolled` are a key's, and even their Big Bad is as it is printed.

    `chief` is the place in `profiles` of a Big Bad who leads some other force than the main body.
    """
    state, villain = table.state, _villain_of(table, force)
    figures = []
    if villain or force is Force.MAIN_BODY:
        group.main_body = state.main_body_met = True
    if villain:
        if villain.in_the_key in profiles:
            profiles.remove(villain.in_the_key)
        elif not rolled:
            budget += villain.profile.cv
        figures, chief = [enlist(table, group, villain.name, villain.profile)], 0
    elif force is Force.MAIN_BODY:
        chief = max(range(len(profiles)), key=lambda n: profiles[n].cv)
        if rolled:
            profiles[chief] = _with_advantage(table, profiles[chief])
    figures += enlist_numbered(table, group, profiles)
    if chief is not None:
        figures[chief].big_bad = True
    if table.events is not None:
        rule = "mustering" if rolled else "stocked"
        table.emit(Mustered, rule, group.id, force, budget, entrants(figures))


def _with_advantage(table: Table, profile: Profile) -> Profile:
    rules = table.rules.big_bad
    match table.roll_on(rules, "big_bad"):
        case Advantage.REP:
            return evolve(profile, rep=min(MAX_REP, profile.rep + rules.rep))
        case Advantage.HARDINESS:
            return evolve(
                profile, hardiness=min(MAX_HARDINESS, profile.hardiness + rules.hardiness)
            )
        case Advantage.CASTER if "caster" not in profile.traits:
            return evolve(profile, traits=(*profile.traits, "caster"))
    return profile
