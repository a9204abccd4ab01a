"""Whether a side that is losing stays to fight."""

from collections.abc import Iterable
from functools import cache

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import Tested
from skirmish.model.facts import Roll
from skirmish.model.results import CrisisResult, Status
from skirmish.model.state import Fight, Figure, Group, Morale
from skirmish.rules.ranks import leader, leader_among
from skirmish.rules.table import Table
from skirmish.rules.wounds import set_status

_READY = Status.READY


def leaders_test(
    table: Table, rule: str, question: Question, figure: Figure, about: str = ""
) -> Roll:
    """A test against Rep, whose result a Star chooses."""
    if not figure.profile.star:
        return table.pass_test(rule, figure, figure.rep)
    options = _passes(table.rules.dice.test_dice)
    passes = int(table.choose(question, figure.side, options, figure, about).subject)
    return Roll((), min(figure.rep, table.rules.dice.highest_pass), passes)


@cache
def _passes(dice: int) -> tuple[Option, ...]:
    return tuple(Option(Verb.PASS, str(n)) for n in range(dice, -1, -1))


def count_heads(table: Table, fight: Fight, group: Group) -> None:
    """Add a group's figures to those that its side's losses are measured against."""
    morale = fight.morale.setdefault(group.side, Morale("", []))
    morale.figures += [figure.id for figure in group.ready]
    morale.leader = _chief(table.line_up.of[group.side]).id


def _chief(groups: list[Group]) -> Figure:
    if len(groups) == 1:
        return leader(groups[0])
    return leader_among([leader(group) for group in groups if group.ready])


def _left(groups: list[Group]) -> int:
    left = 0
    for group in groups:
        left += len(group.ready)
    return left


def face_crises(table: Table, fight: Fight, side: str) -> bool:
    """Test when the side has lost its leader, and once when half are down. True if any flee."""
    morale, groups = fight.morale[side], table.line_up.of[side]
    left = before = _left(groups)
    if left and table.figures[morale.leader].status is not _READY:
        _take_test(table, groups, "leader_lost")
        left = _left(groups)
    # Those who have just fled count as down.
    heads, percent = len(morale.figures), table.rules.crisis.down_percent
    if left and not morale.halved and 100 * (heads - left) >= percent * heads:
        morale.halved = True
        _take_test(table, groups, "half_down")
        left = _left(groups)
    if left:
        morale.leader = _chief(groups).id
    return left < before


def _take_test(table: Table, groups: list[Group], cause: str) -> None:
    chief = _chief(groups)
    if chief.abilities.fearless:
        return
    roll = leaders_test(table, "crisis", Question.CRISIS_TEST, chief, cause)
    result = table.rules.crisis[roll.score]
    table.emit(Tested, "crisis", chief.id, roll, result, cause)
    standing = [figure for group in groups for figure in group.ready]
    if result is CrisisResult.SOME_FLEE:
        share = -(-len(standing) // table.rules.crisis.one_flees_in)
        _flee(table, sorted(standing, key=lambda figure: (figure.rep, figure is chief))[:share])
    elif result is CrisisResult.ALL_FLEE:
        _flee(table, standing)


def _flee(table: Table, figures: Iterable[Figure]) -> None:
    for figure in figures:
        if not figure.abilities.fearless:
            set_status(table, "crisis", figure, Status.FLED)
