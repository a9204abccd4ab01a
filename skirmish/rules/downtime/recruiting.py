"""Raising a band: a new Star, its first followers, and the search for more."""

from typing import NoReturn

from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dice.source import DiceSource
from skirmish.dice.tables import RollTable
from skirmish.model.decisions import Decision
from skirmish.model.facts import Roll
from skirmish.model.limits import MAX_PARTY
from skirmish.model.powers import TraitKind
from skirmish.model.profile import ArmyList, Profile, Roster
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Scenario, Setup
from skirmish.model.state import State
from skirmish.rules.figures.abilities import formula_cv
from skirmish.rules.figures.mustering import roll_up
from skirmish.rules.table import Table

_MOST_TURNED_AWAY = 1000
"""A list may have nobody cheap enough for what is left of a budget."""


def new_star(dice: Roller, rules: Rulebook, name: str) -> Profile:
    """It starts with a sword, a shield and mail."""
    recruiting = rules.recruiting
    star = Profile(
        name,
        rep=recruiting.star_rep,
        hardiness=recruiting.star_hardiness,
        ss=dice.total(recruiting.star_ss, "recruiting"),
        weapons=("sword",),
        traits=("shield",),
        ac=4,
        move=6,
        star=True,
    )
    return evolve(star, cv=formula_cv(star, rules))


def for_hire(army: ArmyList, rules: Rulebook) -> ArmyList:
    """A recruit takes orders, and is not paid for the tricks that it leaves behind."""
    wild = {n for n, t in rules.traits.items() if t.wild or t.kind is TraitKind.TACTIC}

    def tamed(entry: Profile) -> Profile:
        tame = evolve(entry, traits=tuple(each for each in entry.traits if each not in wild))
        return entry if tame == entry else evolve(tame, cv=min(tame.cv, formula_cv(tame, rules)))

    rows = [evolve(row, result=tamed(row.result)) for row in army.table.rows]
    return evolve(army, table=RollTable(rows, army.table.dice))  # type: ignore[arg-type]


def followers(dice: Roller, army: ArmyList, budget: int) -> list[Profile]:
    """Roll on a list, a figure at a time, and turn away whoever would pass the budget."""
    taken: list[Profile] = []
    turned_away = 0
    while budget > 0 and len(taken) < MAX_PARTY - 1 and turned_away < _MOST_TURNED_AWAY:
        recruit = dice.roll_on(army.table, "mustering").alone()
        if recruit.cv <= budget:
            taken.append(recruit)
            budget -= recruit.cv
        else:
            turned_away += 1
    return taken


def seek_recruits(
    dice: Roller, rules: Rulebook, star: Profile, army: ArmyList, own_dice: DiceSource | None = None
) -> tuple[Roll, list[Profile]]:
    """The Star tests against Rep, and each pass offers figures worth its own CV."""
    roll = rep_test(own_dice or dice.source, rules, star)
    return roll, roll_up(dice, for_hire(army, rules).table, roll.score * star.cv)


def rep_test(dice: DiceSource, rules: Rulebook, figure: Profile) -> Roll:
    """A test against Rep between games, where there is no table to take it on."""
    setup = Setup(Scenario("town", "town"), rules, Roster("", (figure,)), ())
    table = Table(setup, State(0), _no_decisions, dice, dice, events=[])
    return table.pass_test("dice", None, figure.rep)


def price_of(recruit: Profile, rules: Rulebook) -> int:
    return recruit.cv * rules.recruiting.gold_per_cv


def _no_decisions(decision: Decision) -> NoReturn:
    raise AssertionError(f"a pass test asked for {decision.kind}")
