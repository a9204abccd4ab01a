"""Making up quests: a patron, a goal, a place, a twist and a reward."""

from functools import cache

from attrs import evolve

from skirmish.campaign.days import Days, events_in
from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.tables import RegionalEvent
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.profile import ArmyList
from skirmish.model.world import SIX_GOALS, Goal, Job, Twist, World, hexes_apart
from skirmish.text.english import common
from skirmish.warband.members import rules_of

_NEAREST = 4
"""A patron's business is with one of so many of the nearest dungeons."""


def foes(world: World, army: str) -> str:
    """Such as "orcs and trolls"."""
    return common((tables_of(world).lists.get(army) or _bundled(army)).name)


@cache
def _bundled(army: str) -> ArmyList:
    return load_army(army, bundled_rules())


def wanting(world: World) -> list[Goal]:
    """The goals that still stand between the band and a feast."""
    return [goal for goal in SIX_GOALS if goal not in world.town.deeds]


def fill_the_board(days: Days) -> None:
    """Each regional event has a quest there, and one is for a goal that the feast still wants."""
    board = [new_job(days, event.goal, event) for event in events_in(days.world)]
    board.append(new_job(days, days.cup.pick(wanting(days.world))))
    while len(board) < days.tables.quests:
        board.append(new_job(days, days.cup.pick(SIX_GOALS)))
    days.change(board=tuple(board))


def new_job(days: Days, goal: Goal, event: RegionalEvent | None = None) -> Job:
    cup, world, rules = days.cup, days.world, days.tables
    by_distance = sorted(
        range(len(world.delves)), key=lambda n: hexes_apart(world.town.hex, world.delves[n].hex)
    )
    number = cup.pick(by_distance[:_NEAREST])
    delve = days.change_delve(number, known=True)
    army = event.army if event else delve.army
    gold = cup.total(rules.reward) + rules.reward_per_cv * days.band.cv
    job = Job(
        patron=cup.pick(rules.patrons).format(who=cup.pick(rules.people), god=world.town.god),
        goal=goal,
        errand=rules.errands[goal].format(
            place=delve.name,
            foes=foes(world, army),
            god=cup.pick(list(rules.gods)),
            boss=cup.pick(rules.bosses),
            relic=cup.pick(rules.relics),
            captives=cup.pick(rules.captives),
        ),
        delve=number,
        twist=event.twist if event else cup.pick(rules.twists),
        army=army,
        gold=gold * event.reward_percent // 100 if event else gold,
    )
    if cup.chance(rules.item_chance):
        return evolve(job, item=cup.roll_on(rules_of(days.band).magic_items))
    return job


def own_job(world: World, number: int) -> Job:
    """Going back to a dungeon unasked, to clear it for whatever is in it."""
    delve = world.delves[number]
    errand = (
        tables_of(world).errands[Goal.CLEAR].format(place=delve.name, foes=foes(world, delve.army))
    )
    return Job("", Goal.CLEAR, errand, number, Twist.NONE, delve.army)
