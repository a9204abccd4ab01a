"""XP, and the perks that it buys."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from skirmish.model.profile import Profile
from skirmish.model.state import Figure
from skirmish.modes.race.events import PerkTaken
from skirmish.modes.race.settings import HeroClass
from skirmish.modes.race.state import Purse
from skirmish.rules.table import Table

SIX_SPELLS = "six spells"
"""The trait that every wizard races with."""


class XpSpent(NamedTuple):
    kills: tuple[int, ...]
    treasures: tuple[int, ...]


def payment(cost: int, kills: Sequence[int], treasures: Sequence[int] = ()) -> XpSpent | None:
    """No change is given, so it wastes the least XP. The poorest treasures make up any lack."""
    if (lack := cost - sum(kills)) > 0:
        enough = lack <= len(treasures)
        return XpSpent(tuple(kills), tuple(sorted(treasures)[:lack])) if enough else None
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for kill in kills:
        ways = {xp + kill: (*paid, kill) for xp, paid in ways.items() if xp < cost} | ways
    return XpSpent(ways[min(xp for xp in ways if xp >= cost)], ())


def less(held: Sequence[int], paid: Sequence[int]) -> list[int]:
    left = list(held)
    for each in paid:
        left.remove(each)
    return left


def still_to_learn(profile: Profile, hero_class: HeroClass) -> list[str]:
    return [perk for perk in hero_class.perks if perk not in profile.traits]


def take_perk(table: Table, hero: Figure, purse: Purse, cost: int, perk: str) -> None:
    paid = payment(cost, purse.kills, purse.treasures)
    assert paid, "a perk is only offered to those who can pay"
    purse.kills = less(purse.kills, paid.kills)
    purse.treasures = less(purse.treasures, paid.treasures)
    hero.profile = evolve(hero.profile, traits=(*hero.profile.traits, perk))
    table.refresh(hero)
    table.emit(PerkTaken, "perks", hero.id, perk, *paid)
