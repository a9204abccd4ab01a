"""The other procedures of `skirmish roll`, on a game's own figures."""

from typing import Any

from skirmish.dice.expression import DICE, Dice, Span
from skirmish.dice.tables import RollTable, Row
from skirmish.errors import InputError, unknown
from skirmish.model.dungeon import Heading, Link, LinkKind
from skirmish.model.events import Said, Tested
from skirmish.model.results import Force, Status, Wound
from skirmish.model.rulebook import tables_of
from skirmish.rules.combat.crisis import take_crisis_test
from skirmish.rules.edits import step_inside
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.exploring import locks, pefs
from skirmish.rules.exploring.challenges import challenge
from skirmish.rules.exploring.loot import loot
from skirmish.rules.exploring.resting import rest
from skirmish.rules.exploring.traps import spring_trap
from skirmish.rules.exploring.wandering import come_into_sight
from skirmish.rules.figures.healing import tend_the_fallen
from skirmish.rules.figures.mustering import how_many
from skirmish.rules.figures.wounds import wound
from skirmish.rules.table import Table
from skirmish.rules.tabletop.calls import Call, Play, procedure, the_fight
from skirmish.rules.tabletop.sequence import RULE
from skirmish.text.safety import folded


@procedure("hardiness", "FIGURE [killed]")
def _hardiness(table: Table, call: Call) -> Play:
    """A wound from something of your own, and any Hardiness test"""
    harm = Wound.KILLED if call.flags else Wound.OUT
    return lambda: wound(table, "hardiness", call.figures[0], harm, None)


@procedure("shake-off", "FIGURE")
def _shake_off(table: Table, call: Call) -> Play:
    """Its tests to recover, which it also takes whenever it activates"""
    if "activates" not in (figure := call.figures[0]).abilities.triggers:
        raise InputError(f"{figure.name} has nothing to shake off")
    return lambda: happens_to(table, "activates", [figure])


@procedure("crisis", "FIGURE... [leader-lost]", standing=False)
def _crisis(table: Table, call: Call) -> Play:
    """An extra crisis test for that figure's side"""
    the_fight(table)
    groups = table.sides.of[call.figures[0].side]
    if all(figure.abilities.fearless for group in groups for figure in group.ready):
        raise InputError("that side is fearless, and takes no crisis test")
    return lambda: take_crisis_test(table, groups, "leader_lost" if call.flags else "half_down")


@procedure("trap", "FIGURE LEVEL")
def _trap(table: Table, call: Call) -> Play:
    """A figure against a trap"""

    def play() -> None:
        step_inside(table)
        spring_trap(table, None, call.figures[0], call.numbers[0])

    return play


@procedure("challenge", "FIGURE [difficult]")
def _challenge(table: Table, call: Call) -> Play:
    """A challenge"""
    return lambda: challenge(table, call.figures[0], bool(call.flags))


@procedure("break", "FIGURE")
@procedure("pick", "FIGURE")
def _door(table: Table, call: Call) -> Play:
    """A locked door of your own"""
    work = locks.pick_lock if call.word == "pick" else locks.break_door
    return lambda: work(table, call.figures[0], Link(0, LinkKind.DOOR, 0, Heading.EAST, ()))


@procedure("pool", "[FIGURE] [DICE]")
@procedure("test", "[FIGURE] [N] [DICE]")
def _plain(table: Table, call: Call) -> Play:
    """A roll of your own, by a figure's Rep or by the number given"""
    figure = call.figures[0] if call.figures else None
    if not (numbers := call.numbers or [each.rep for each in call.figures]):
        raise InputError(f"name a figure or a number: {call.word} 4")

    def play() -> None:
        if call.word == "test":
            roll = table.pass_test(RULE, figure, numbers[0], sum(numbers[1:]))
        else:
            roll = table.roll(RULE, figure, numbers[0], table.rules.dice.success)
        table.emit(Tested, RULE, figure.id if figure else None, roll, str(roll.score), call.word)

    return play


@procedure("table", "TABLE")
def _table(table: Table, call: Call) -> Play:
    """A rule's table, dice such as 2d6+1, an army list, or a file with a table of your own"""
    if "\n" in call.name:
        return _own_table(table, *call.name.split("\n"))
    charts = tables_of(table.rules)
    rule = next((rule for rule in charts if folded(rule) == folded(call.name)), "")
    if isinstance(chart := charts.get(rule), RollTable):
        return lambda: table.roll_on(chart, rule)
    if not (rule or DICE.fullmatch(call.name)):
        raise InputError(unknown("table", call.name, charts))
    dice = charts[rule].dice if rule else Dice.parse(call.name)
    return lambda: table.total(dice, rule or RULE)


def _own_table(table: Table, dice: str, *lines: str) -> Play:
    """The call holds the whole table, so that the game never needs its file again."""
    cells = (line.partition("\t") for line in lines)
    rows: list[Any] = [Row(Span.parse(roll), words) for roll, _, words in cells]
    chart: RollTable[str] = RollTable(rows, Dice.parse(dice))

    def play() -> None:
        words = table.roll_on(chart, RULE)
        if (in_full := table.roll_in_prose(words, RULE)) != words:
            table.emit(Said, RULE, None, None, None, f"That makes: {in_full}")

    return play


@procedure("alertness")
def _alertness(table: Table, call: Call) -> Play:
    """Whether a chamber of your own has sentries"""
    return lambda: pefs.sentries(table)


@procedure("pefs")
def _pefs(table: Table, call: Call) -> Play:
    """Which of the lair's PEFs are in a chamber of your own"""
    if not table.state.pefs:
        raise InputError("the lair's PEFs have all been found")
    return lambda: pefs.pefs_here(table)


@procedure("pef", "[wandering]")
def _pef(table: Table, call: Call) -> Play:
    """The wandering PEF has come into sight; or with none about, what a PEF of your own is"""
    if table.state.wanderers:
        return lambda: come_into_sight(table, table.state.wanderers[0])
    return lambda: pefs.resolve_pef(table, pefs.name_pef(table.state), bool(call.flags))


@procedure("how-many", "[main-body]")
def _how_many(table: Table, call: Call) -> Play:
    """The share of the party's CV to muster"""
    return lambda: how_many(table, Force.MAIN_BODY if call.flags else Force.STRAGGLERS)


@procedure("loot", "[main-body]")
def _loot(table: Table, call: Call) -> Play:
    """A haul of your own. A beaten band's is rolled unasked"""
    if (area := table.state.party.area) is None:
        raise InputError("the party has not gone in")
    return lambda: loot(table, area, bool(call.flags))


@procedure("recover", "[FIGURE...]", standing=False)
def _recover(table: Table, call: Call) -> Play:
    """The test for the heroes who are out. After a fight it is rolled unasked"""
    if all(hero.status is not Status.OUT for hero in table.state.party.figures):
        raise InputError("no hero is out of the fight")
    return lambda: tend_the_fallen(table, table.state.party)


@procedure("rest", "[FIGURE...]", standing=False)
def _rest(table: Table, call: Call) -> Play:
    """A whole rest for the party, with nothing to disturb it"""
    if table.state.fight:
        raise InputError("nobody can rest in a fight")
    return lambda: [*iter(lambda: rest(table, table.state.party), True)]


@procedure("advance", "[FIGURE...]", standing=False)
def _advance(table: Table, call: Call) -> Play:
    """Is rolled for a warband in the aftermath"""
    raise InputError("advancement is rolled in a warband's aftermath, after: end success")
