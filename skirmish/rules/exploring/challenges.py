"""Challenges, and the one that finds secret doors."""

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import Heading
from skirmish.model.events import Searched, Tested
from skirmish.model.results import ChallengeResult
from skirmish.model.state import Figure, Group
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.exploring.entering import find_cache
from skirmish.rules.exploring.mapping import draw_secret_door
from skirmish.rules.exploring.traps import spring_new_trap
from skirmish.rules.figures.leaders import specialist
from skirmish.rules.table import Table

_RETRY_OR_STOP = (Option(Verb.RETRY), Option(Verb.STOP))


def challenge(table: Table, figure: Figure, difficult: bool) -> ChallengeResult:
    """On pass 1 the player gives up safely, or rolls once more with no middle way."""
    rules = table.rules.challenge
    target = figure.rep + (rules.difficult if difficult else 0)
    for last_chance in (False, True):
        roll = table.pass_test("challenge", figure, target)
        result = rules[roll.score]
        if last_chance and result is ChallengeResult.UNDECIDED:
            result = ChallengeResult.FAILURE
        table.emit(Tested, "challenge", figure.id, roll, result)
        if (
            result is not ChallengeResult.UNDECIDED
            or table.choose(Question.RETRY, figure.side, _RETRY_OR_STOP, figure).verb is Verb.STOP
        ):
            break
    return result


def search(
    table: Table, group: Group, area: int, wall: Heading | None = None, dead_end: bool = True
) -> None:
    """A second search of the whole area cannot fail at a dead end."""
    site, figure = table.state.sites[area], specialist(group)
    again, site.searched = site.searched and not wall, True
    if wall:
        site.walls_searched += (wall,)
    sure = again and dead_end
    result = ChallengeResult.SUCCESS if sure else challenge(table, figure, difficult=True)
    door = None
    if result is ChallengeResult.SUCCESS:
        door = draw_secret_door(table, table.state.dungeon.areas[area], sure, wall)
    table.emit(Searched, "secret_doors", figure.id, area, door.id if door else None, wall)
    happens_to(table, "searches", group.ready, first_time=not again)
    if result is ChallengeResult.SUCCESS:
        find_cache(table, area)
    if result is ChallengeResult.FAILURE:
        spring_new_trap(table, area, figure)
