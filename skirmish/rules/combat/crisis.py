"""Whether a side that is losing stays to fight."""

from functools import cache

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import Tested
from skirmish.model.facts import Roll
from skirmish.model.results import CrisisResult, Status
from skirmish.model.state import Fight, Figure, Group, Morale
from skirmish.rules.figures.leaders import leader, leader_among
from skirmish.rules.figures.wounds import set_status
from skirmish.rules.table import Table


def leaders_test(
    table: Table, rule: str, question: Question, figure: Figure, about: str = "", asked: bool = True
) -> Roll:
    """A test against Rep, whose result a Star chooses. If it is not `asked`, it takes the best."""
    if not figure.profile.star:
        return table.pass_test(rule, figure, figure.rep)
    options = _passes(table.rules.dice.test_dice)[: None if asked else 1]
    passes = int(table.choose(question, figure.side, options, figure, about).subject)
    return Roll((), min(figure.rep, table.rules.dice.highest_pass), passes)


@cache
def _passes(dice: int) -> tuple[Option, ...]:
    return tuple(Option(Verb.PASS, str(n)) for n in range(dice, -1, -1))


def count_heads(table: Table, fight: Fight, group: Group) -> None:
    """Add a group's figures to those that its side's losses are measured against."""
    morale = fight.morale.setdefault(group.side, Morale(group.figures[0].id, []))
    morale.figures += [figure.id for figure in group.ready]
    if chief := _chief(table.sides.of[group.side]):
        morale.leader = chief.id


def _chief(groups: list[Group]) -> Figure | None:
    if len(groups) == 1:
        return leader(groups[0]) if groups[0].ready else None
    chiefs = [leader(group) for group in groups if group.ready]
    return leader_among(chiefs) if chiefs else None


def _left(groups: list[Group]) -> int:
    left = 0
    for group in groups:
        left += len(group.ready)
    return left


def face_crises(table: Table, fight: Fight, side: str) -> bool:
    """Test when the side has lost its leader, and once when half are down. True if any flee."""
    morale, groups, fled = fight.morale[side], table.sides.of[side], False
    if table.figures[morale.leader].status is not Status.READY:
        fled = take_crisis_test(table, groups, "leader_lost")
    if not morale.halved and (left := _left(groups)):
        # Those who have just fled count as down.
        heads = len(morale.figures)
        if 100 * (heads - left) >= table.rules.crisis.down_percent * heads:
            morale.halved = True
            fled |= take_crisis_test(table, groups, "half_down")
    if chief := _chief(groups):
        morale.leader = chief.id
    return fled


def take_crisis_test(table: Table, groups: list[Group], cause: str) -> bool:
    chief = _chief(groups)
    if not chief or chief.abilities.fearless:
        return False
    roll = leaders_test(table, "crisis", Question.CRISIS_TEST, chief, cause)
    result = table.rules.crisis[roll.score]
    table.emit(Tested, "crisis", chief.id, roll, result, cause)
    if result is CrisisResult.FIGHT_ON:
        return False
    shaken = [figure for group in groups for figure in group.ready]
    if result is CrisisResult.SOME_FLEE:
        share = -(-len(shaken) // table.rules.crisis.one_flees_in)
        shaken = sorted(shaken, key=lambda figure: (figure.rep, figure is chief))[:share]
    fleeing = [figure for figure in shaken if not figure.abilities.fearless]
    for figure in fleeing:
        set_status(table, "crisis", figure, Status.FLED)
    return bool(fleeing)
