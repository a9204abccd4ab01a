"""The procedures outside a fight, each played on its own; and plain tests, tables and dice."""

from typing import Any

from attrs import evolve

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.model import events, results
from skirmish.model.dungeon import Area, AreaKind, Heading, Link, LinkKind
from skirmish.model.facts import Fate
from skirmish.model.profile import ALONE, Profile, appear
from skirmish.model.results import Force, Outcome, Status, TrapResult
from skirmish.odds.fight_trials import Harm, Reading, Trial, harm_to, result_of
from skirmish.odds.scene import Scene, ours
from skirmish.rules.downtime import advancement
from skirmish.rules.exploring import challenges, locks, pefs, resting
from skirmish.rules.exploring.loot import loot
from skirmish.rules.exploring.traps import contest_trap
from skirmish.rules.figures.healing import tend_the_fallen
from skirmish.rules.figures.mustering import how_many
from skirmish.rules.table import Table

PLAIN = "dice"
"""The rule behind a test or a throw that is made for its own sake."""


def pass_test(scene: Scene, target: int, count: int) -> Trial:
    def roll(table: Table) -> None:
        made = table.pass_test(PLAIN, None, target, count)
        table.emit(events.Tested, PLAIN, None, made, str(made.score))

    return Trial(scene, roll, result_of(events.Tested, map(str, range(count + 1))))


def pool(scene: Scene, faces: int, count: int) -> Trial:
    """Dice that each succeed on so many faces."""

    def roll(table: Table) -> None:
        made = table.roll(PLAIN, None, count, faces)
        table.emit(events.Tested, PLAIN, None, made, str(made.score))

    return Trial(scene, roll, result_of(events.Tested, map(str, range(count + 1))))


def total(scene: Scene, dice: Dice) -> Trial:
    return Trial(scene, lambda table: table.total(dice, PLAIN), result_of(events.TableRolled, ()))


def roll_table(scene: Scene, rule: str, chart: RollTable[Any], modifier: int) -> Trial:
    rows = (row.result for row in chart.rows)
    listed = (row.name if isinstance(row, Profile) else str(row) for row in rows)
    outcome = result_of(events.TableRolled, listed)
    return Trial(scene, lambda table: table.roll_on(chart, rule, modifier), outcome)


def roll_in_full(scene: Scene, rule: str, chart: RollTable[Any], modifier: int) -> Trial:
    """Roll on a table, and then the dice that its result names."""
    picked = final = ""

    def roll(table: Table) -> None:
        nonlocal picked, final
        result = table.roll_on(chart, rule, modifier)
        if isinstance(result, Profile):
            number = len(appear(result, lambda dice: table.total(dice, PLAIN)))
            picked = result.name
            final = picked if result.appearing == ALONE else f"{number} x {picked}"
        else:
            picked, final = result, table.roll_in_prose(result, PLAIN)

    return Trial(scene, roll, Reading(lambda _: picked), Reading(lambda _: final))


def trap(scene: Scene, level: int) -> Trial:
    outcome = result_of(events.TrapContested, TrapResult)

    def final(table: Table) -> str:
        result = outcome.read(table)
        struck = result == TrapResult.STRUCK
        return f"{result}_{harm_to(ours(table)[0], scene.ours[0])}" if struck else result

    wounds = (f"struck_{harm}" for harm in (Harm.UNHARMED, Harm.LOST_REP, Harm.KILLED))
    return Trial(
        scene,
        lambda table: contest_trap(table, ours(table)[0], level),
        outcome,
        Reading(final, (TrapResult.DISARMED, TrapResult.UNHARMED, *wounds)),
    )


def challenge(scene: Scene, difficult: bool) -> Trial:
    return Trial(
        scene,
        lambda table: challenges.challenge(table, ours(table)[0], difficult),
        result_of(events.Tested, results.ChallengeResult),
    )


def door(scene: Scene, by_force: bool) -> Trial:
    def work_on(table: Table) -> None:
        shut = Link(0, LinkKind.DOOR, 0, Heading.EAST, ())
        (locks.break_door if by_force else locks.pick_lock)(table, ours(table)[0], shut)

    return Trial(scene, work_on, result_of(events.Tested, results.DoorResult))


def recovery(scene: Scene) -> Trial:
    outcome = result_of(events.Tested, results.RecoveryResult)
    return Trial(scene, lambda table: tend_the_fallen(table, table.state.party), outcome)


def rest(scene: Scene) -> Trial:
    def to_the_end(table: Table) -> None:
        while not resting.rest(table, table.state.party):
            pass

    return Trial(scene, to_the_end, Reading(lambda table: f"rep_{ours(table)[0].rep}"))


def _having_found(table: Table, chambers: int, broken_doors: int = 0) -> None:
    table.state.dungeon.areas[:] = [Area(0, AreaKind.CHAMBER, 1, 1, (), 0)] * chambers
    table.state.broken_doors = broken_doors


def alertness(scene: Scene, chambers: int, broken_doors: int) -> Trial:
    def post_sentries(table: Table) -> None:
        _having_found(table, chambers, broken_doors)
        pefs.sentries(table)

    return Trial(scene, post_sentries, result_of(events.Tested, results.Sentries))


def pefs_here(scene: Scene, chambers: int, broken_doors: int, left: int) -> Trial:
    def seek(table: Table) -> None:
        _having_found(table, chambers, broken_doors)
        table.state.pefs_named = 0
        table.state.pefs = [pefs.name_pef(table.state) for _ in range(left)]
        pefs.pefs_here(table)

    def here(table: Table) -> str:
        return str(left - len(table.state.pefs))

    return Trial(scene, seek, Reading(here, tuple(map(str, range(left + 1)))))


def pef(scene: Scene, chambers: int, wandering: bool, main_body_met: bool) -> Trial:
    def resolve(table: Table) -> None:
        _having_found(table, chambers)
        table.state.main_body_met = main_body_met
        pefs.resolve_pef(table, "A", wandering)

    return Trial(scene, resolve, result_of(events.PefResolved, results.PefResult))


def numbers(scene: Scene, force: Force, party_cv: int) -> Trial:
    budget = 0

    def roll(table: Table) -> None:
        nonlocal budget
        table.state.party_cv = party_cv
        budget = how_many(table, force)

    return Trial(scene, roll, Reading(lambda _: f"{budget}_cv"))


def haul(scene: Scene, level: int, main_body: bool) -> Trial:
    def search(table: Table) -> None:
        areas = table.state.dungeon.areas
        areas[0] = evolve(areas[0], level=level)
        loot(table, 0, main_body)

    def outcome(table: Table) -> str:
        first = (table.events or [])[0]
        assert isinstance(first, events.TableRolled)
        return str(first.result)

    return Trial(scene, search, Reading(outcome, tuple(results.Haul)))


def advance(scene: Scene, outcome: Outcome) -> Trial:
    """The result is for Rep. After a withdrawal, the figure is one that was put out."""
    profile = scene.ours[0].profile

    def fate(name: str) -> Fate:
        return Fate(name, profile, Status.READY, 0, 0, 1, False, None)

    stats = advancement.rolls_for(fate(""), outcome)

    def roll(table: Table) -> None:
        figure = ours(table)[0]
        dice = [table.d6("advancement", figure) for _ in stats]
        rules = table.rules.advancement
        figure.profile, told = advancement.advance(rules, fate(figure.id), outcome, dice, 1)
        table.record_in(list(told))

    def change(stat: str) -> Reading:
        def read(table: Table) -> str:
            rise = getattr(ours(table)[0].profile, stat) - getattr(profile, stat)
            return "rises" if rise > 0 else "falls" if rise else "stays"

        return Reading(read, ("rises", "stays", "falls"))

    asides = tuple((stat.value, change(stat)) for stat in stats[1:])
    return Trial(scene, roll, change(stats[0]), asides=asides)
