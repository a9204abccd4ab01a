"""Whether a side that is losing stays to fight."""

from collections.abc import Iterable

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import Roll, Tested
from skirmish.model.results import CrisisResult, Status
from skirmish.model.state import Fight, Figure, Group, Morale
from skirmish.rules.ranks import leader, ready
from skirmish.rules.table import Table
from skirmish.rules.wounds import set_status


def leaders_test(
    table: Table, rule: str, question: Question, figure: Figure, about: str = ""
) -> Roll:
    """A test against Rep, whose result a Star chooses."""
    if not figure.profile.star:
        return table.pass_test(rule, figure, figure.rep)
    options = [Option(Verb.PASS, str(n)) for n in range(table.rules.dice.test_dice, -1, -1)]
    passes = int(table.choose(question, figure.side, options, figure, about).subject)
    return Roll((), min(figure.rep, table.rules.dice.highest_pass), passes)


def count_heads(table: Table, fight: Fight, group: Group) -> None:
    """Add a group's figures to those that its side's losses are measured against."""
    morale = fight.morale.setdefault(group.side, Morale("", []))
    morale.figures += [figure.id for figure in ready(group.figures)]
    morale.leader = leader(table.figures[figure] for figure in morale.figures).id


def face_crises(table: Table, fight: Fight, side: str) -> bool:
    """Test when the side has lost its leader, and once when half are down. True if any flee."""
    morale, figures = fight.morale[side], table.figures
    standing = ready([figures[each] for each in morale.figures])
    before = len(standing)
    if standing and figures[morale.leader] not in standing:
        _take_test(table, standing, "leader_lost")
        standing = ready(standing)
    # Those who have just fled count as down.
    percent_down = 100 * (len(morale.figures) - len(standing)) // len(morale.figures)
    if standing and not morale.halved and percent_down >= table.rules.crisis.down_percent:
        morale.halved = True
        _take_test(table, standing, "half_down")
        standing = ready(standing)
    if standing:
        morale.leader = leader(standing).id
    return len(standing) < before


def _take_test(table: Table, standing: list[Figure], cause: str) -> None:
    chief = leader(standing)
    if table.abilities[chief.id].fearless:
        return
    roll = leaders_test(table, "crisis", Question.CRISIS_TEST, chief, cause)
    result = table.rules.crisis[roll.score]
    table.emit(Tested, "crisis", chief.id, roll, result, cause)
    if result is CrisisResult.SOME_FLEE:
        share = -(-len(standing) // table.rules.crisis.one_flees_in)
        _flee(table, sorted(standing, key=lambda figure: (figure.rep, figure is chief))[:share])
    elif result is CrisisResult.ALL_FLEE:
        _flee(table, standing)


def _flee(table: Table, figures: Iterable[Figure]) -> None:
    for figure in figures:
        if not table.abilities[figure.id].fearless:
            set_status(table, "crisis", figure, Status.FLED)
