"""What well-formed rules must also satisfy before a game can be played by them."""

from collections.abc import Iterator
from operator import attrgetter
from typing import TypeVar

from skirmish.dice.expression import Dice
from skirmish.dice.tables import Chart, RollTable
from skirmish.errors import unknown
from skirmish.formats.files.faults import Fault
from skirmish.model import results
from skirmish.model.careers import Feat
from skirmish.model.limits import MAX_PAGE, Between
from skirmish.model.rulebook import Rulebook
from skirmish.text.safety import folded

T = TypeVar("T")

_TOTALS = {
    "passage_length.dice": Between(1, 100),
    "alertness.sentries_cv": Between(1, 500),
    "wandering.distance": Between(1, MAX_PAGE),
    "loot.coins": Between(0, 1_000_000),
    "loot.items_worth": Between(0, 1_000_000),
    "recruiting.star_ss": Between(0, 99),
}
"""Dice whose total is used as it falls, with no table to clamp it."""
_NAMING_TRAITS = (
    *("heroes.odds", "heroes.suits", "heroes.names", "injuries.scars", "injuries.cures"),
    *("friends.bond", "friends.mourning"),
)


def obstacles(rules: Rulebook) -> Iterator[Fault]:
    """All that would stop a game, or make nonsense of one."""
    for key, bounds in _TOTALS.items():
        yield from within(attrgetter(key)(rules), bounds.low, bounds.high, key)
    for check in (_kit, _lair, _tests, _fights, _careers):
        for key, cause in check(rules):
            yield Fault(cause, (key,))


def within(dice: Dice, low: int, high: int, *place: str) -> Iterator[Fault]:
    if dice.lowest < low or dice.highest > high:
        total = dice.lowest if dice.lowest < low else dice.highest
        yield Fault(f"{dice} can come to {total:,}: keep it from {low} to {high:,}", place)


def _rollable(table: RollTable[T]) -> list[T]:
    reach = table.must_cover()
    rows = table.rows
    return [row.result for row in rows if row.roll.low <= reach.high and row.roll.high >= reach.low]


def _testable(chart: Chart[T], rules: Rulebook) -> list[T]:
    return [chart[passes] for passes in range(rules.dice.test_dice + 1)]


def _kit(rules: Rulebook) -> Iterator[tuple[str, str]]:
    for section, names in (("weapons", rules.weapons), ("traits", rules.traits)):
        for name in names:
            word = folded(name)
            if not word or any(mark in name for mark in ",;"):
                yield section, f'"{name}" cannot be a name: use words, with no comma or semicolon'
            elif word == "star" or word.rstrip("0123456789") == "crew":
                yield section, f'"{name}" is built into the game, and cannot be redefined'
    for name, weapon in rules.weapons.items():
        if weapon.close_range > weapon.range:
            yield f"weapons.{name}", f"close_range is beyond its range of {weapon.range}"
        elif weapon.close_range and not weapon.close_impact:
            yield f"weapons.{name}", "close_range needs a close_impact"
    for row in rules.magic_items.rows:
        if row.result not in rules.traits:
            yield "magic_items.rows", unknown("trait", row.result, rules.traits)


def _lair(rules: Rulebook) -> Iterator[tuple[str, str]]:
    beyond = _rollable(rules.beyond_door)
    special = _rollable(rules.special) if results.Beyond.SPECIAL in beyond else []
    passages = results.Beyond.PASSAGE in beyond or any(
        stairs in special for stairs in (results.Special.STAIRS_DOWN, results.Special.STAIRS_UP)
    )
    if not (
        results.Beyond.CHAMBER in beyond
        or results.Special.FOUNTAIN in special
        or (passages and results.PassageEnd.CHAMBER in _rollable(rules.passage_end))
    ):
        yield "beyond_door", "no door can lead on to a chamber, so the main body is never found"
    page = min(rules.lair.page_width, rules.lair.page_height)
    widths = {
        "passage_width": max(_rollable(rules.passage_width)),
        "chamber": max(min(size.width, size.length) for size in _rollable(rules.chamber)),
    }
    for key, width in widths.items():
        if (squares := width * rules.lair.w) > page:
            yield key, f"{width}W is {squares} squares, and the page is only {page} across"


def _tests(rules: Rulebook) -> Iterator[tuple[str, str]]:
    dice = f"with dice.test_dice = {rules.dice.test_dice}"
    if rules.locks.passes_to_break > rules.dice.test_dice:
        yield "locks.passes_to_break", f"no door could ever be broken {dice}"
    if results.ChallengeResult.SUCCESS not in _testable(rules.challenge, rules):
        yield "challenge.rows", f'no test can come to "success" {dice}'
    if results.DazzleResult.RECOVERS not in _testable(rules.dazzle, rules):
        yield "dazzle.rows", f'no test can come to "recovers" {dice}'


def _fights(rules: Rulebook) -> Iterator[tuple[str, str]]:
    even = results.Blow.EVEN
    if (rules.melee[0].pierced, rules.melee[0].otherwise) != (even, even):
        yield "melee.rows", 'a margin of 0 has no loser, so both its results must be "even"'
    if all(row.result.pierced is row.result.otherwise is even for row in rules.melee.rows):
        yield "melee.rows", 'every result is "even", so no melee would ever end'
    if any(row.result is results.PefResult.MAIN_BODY for row in rules.wandering.rows):
        yield "wandering.rows", 'the main body never wanders: use "stragglers" or "false_alarm"'


def _careers(rules: Rulebook) -> Iterator[tuple[str, str]]:
    for key in _NAMING_TRAITS:
        for name in attrgetter(key)(rules):
            if name not in rules.traits:
                yield key, unknown("trait", name, rules.traits)
    for deed, values in rules.deeds.list.items():
        for name in set(values.teaches) - rules.traits.keys():
            yield f"deeds.list.{deed}.teaches", unknown("trait", name, rules.traits)
    for feat in rules.deeds.epitaphs.keys() - {*Feat, "anyone"}:
        yield "deeds.epitaphs", unknown("feat", feat, [*Feat, "anyone"])
    if rules.cheat_death.cost >= rules.cheat_death.lowest_rep:
        yield "cheat_death.cost", "it must be under lowest_rep, or a Star is left with no Rep"
    if rules.advancement.lowest_rep > rules.advancement.highest_rep:
        yield "advancement.lowest_rep", "it is above highest_rep"
    if rules.advancement.lowers_on >= rules.advancement.raises_on:
        yield "advancement.lowers_on", "it must be under raises_on"
