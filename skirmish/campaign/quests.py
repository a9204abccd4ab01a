"""Making up quests: a patron, a goal, a place, a twist and a reward."""

from attrs import evolve

from skirmish.campaign import people
from skirmish.campaign.days import Days, events_in, stage_of
from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.tables import RegionalEvent, fill
from skirmish.campaign.threats import awaken, leads_to_its_source
from skirmish.campaign.villains import foes, villain_name
from skirmish.model.world import SIX_GOALS, Goal, Job, Lot, Twist, World, hexes_apart
from skirmish.warband.members import rules_of

_ENOUGH = 4
"""Visits to one dungeon."""
_NEAREST = 4
"""A patron's business is with one of so many of the nearest dungeons."""


def fill_the_board(days: Days) -> None:
    """Each threat and each regional event has a quest there."""
    if not days.world.threats:
        awaken(days)
    days.change(board=())
    for number in range(len(days.world.threats)):
        post(days, against(days, number))
    for event in events_in(days.world):
        post(days, new_job(days, event.goal, event))
    while len(days.world.board) < days.tables.quests:
        post(days, new_job(days, days.cup.pick(SIX_GOALS)))


def post(days: Days, job: Job) -> None:
    days.change(board=(*days.world.board, job))


def against(days: Days, number: int) -> Job:
    """A quest against a threat, from the patron who has most cause to fear it."""
    world, cup = days.world, days.cup
    threat, patron = world.threats[number], people.patron_for(days, number)
    stage, captive = stage_of(world, threat), people.held_by(world, number)
    if stage.marches or leads_to_its_source(world, threat):
        return _last_job(days, number)
    own = days.tables.threats[threat.kind].errands
    errands = days.tables.errands | {goal: own[goal] for goal in own if goal not in threat.told}
    goal = Goal.RESCUE if captive else cup.pick([*world.town.wanting, *SIX_GOALS, Goal.SLAY])
    job = _job(days, goal, threat.army, errands[goal], patron.name)
    if captive:
        place = world.delves[job.delve].name
        job = evolve(job, errand=days.words("rival_errand", rival=captive.name, place=place))
    betrayed = any(p.lot is Lot.TURNED and p.threat == number for p in world.people)
    twist = Twist.WATCHED if betrayed else stage.twist or job.twist
    return evolve(job, threat=number, might=_scaled(days, stage.might), twist=twist)


def _last_job(days: Days, number: int) -> Job:
    rules, threat = days.tables, days.world.threats[number]
    friends, *against = map(len, people.for_and_against(days.world).values())
    # Were this by renown alone, a band could fail its way to an easy end.
    might = max(rules.last_might, _scaled(days, 100))
    might += rules.tipping * sum(against) - rules.friend_might * friends
    days.change_delve(threat.source, known=True)
    errand = days.words("last_errand", **people.blanks_of(days.world, threat))
    job = Job("", Goal.SLAY, errand, threat.source, Twist.NONE, threat.army, last=True)
    return evolve(job, villain=threat.master, threat=number, might=min(max(might, 10), 1000))


def _scaled(days: Days, might: int) -> int:
    """Enemies prepare for a band of renown, and are careless of one that has none."""
    return min(max(might + days.tables.renown_might * days.world.renown, 10), 1000)


def new_job(days: Days, goal: Goal, event: RegionalEvent | None = None) -> Job:
    """A quest that has nothing to do with the threats."""
    if not days.world.threats:
        awaken(days)
    patron = people.patron_for(days, days.cup.die(len(days.world.threats)) - 1)
    job = _job(days, goal, event.army if event else "", days.tables.errands[goal], patron.name)
    if event:
        return evolve(job, twist=event.twist, gold=job.gold * event.reward_percent // 100)
    return job


def _job(days: Days, goal: Goal, army: str, errand: str, patron: str) -> Job:
    cup, world, rules = days.cup, days.world, days.tables
    sources = {threat.source for threat in world.threats}
    near = sorted(
        range(len(world.delves)),
        key=lambda n: (n in sources, hexes_apart(world.town.hex, world.delves[n].hex)),
    )[:_NEAREST]
    free = [n for n in near if all(job.delve != n for job in world.board)] or near
    # A dungeon keeps the tenants that the band has found there, until the band has seen enough.
    fresh = [n for n in free if world.delves[n].visits < _ENOUGH]
    theirs = [n for n in fresh if not world.delves[n].visits or army in ("", world.delves[n].army)]
    number = cup.pick(theirs or [min(free, key=lambda n: world.delves[n].visits)])
    delve = days.change_delve(number, known=True)
    army = army or delve.army
    villain, regard = villain_name(days, army), (world.person(patron) or people.NOBODY).regard
    gold = cup.total(rules.reward) + rules.reward_per_cv * days.band.cv
    errand = fill(
        errand,
        place=delve.name,
        foes=foes(world, army),
        god=cup.pick(list(rules.gods)),
        boss=villain,
        relic=cup.pick(rules.relics),
        captives=cup.pick(rules.captives),
    )
    gold = gold * (100 + rules.regard_pay * regard) // 100
    item = cup.roll_on(rules_of(days.band).magic_items) if cup.chance(rules.item_chance) else ""
    twist = cup.pick(rules.twists)
    job = Job(patron, goal, errand, number, twist, army, gold, item)
    return evolve(job, villain=villain, might=_scaled(days, 100))


def own_job(world: World, number: int) -> Job:
    """Going back to a dungeon unasked, to clear it for whatever is in it."""
    delve = world.delves[number]
    errand = fill(
        tables_of(world).errands[Goal.CLEAR], place=delve.name, foes=foes(world, delve.army)
    )
    return Job("", Goal.CLEAR, errand, number, Twist.NONE, delve.army)
