"""Life in a settlement: coming home, being paid, the feast, and the days between quests."""

from attrs import evolve

from skirmish.campaign import ending, people, threats
from skirmish.campaign.days import Days
from skirmish.campaign.encounters import meet
from skirmish.campaign.quests import fill_the_board, new_job, post
from skirmish.campaign.recruits import a_gift, bestow
from skirmish.campaign.tables import CampaignTables, fill
from skirmish.model.world import SIX_GOALS, Job, Settlement
from skirmish.text.english import a


def described(town: Settlement, tables: CampaignTables) -> str:
    temple = f"{town.god}, god of {tables.gods[town.god]}" if town.god in tables.gods else town.god
    return f"{town.name}, {a(town.size)} with a temple to {temple}"


def come_to_town(days: Days) -> None:
    world, rules = days.world, days.tables
    days.change(bound_for=None, job=None)
    days.tell(f"The band comes to {world.town.name}.", notable=False)
    if world.job:
        _report(days, world.job)
        for _ in range(rules.rest):
            days.pass_a_day()
    lavish = -max(0, days.band.gold - rules.thrift) * rules.high_living // 100
    if spent := days.gain(lavish, "High living"):
        days.tell(f"High living takes {spent:,} gold.", notable=False)
    if not days.world.town.wanting:
        _feast(days)
    _hear_the_news(days, world.job)
    if days.world.in_town and not days.world.ended:
        fill_the_board(days)
        _encounter(days)


def _report(days: Days, job: Job) -> None:
    """All that comes of a quest, done or not, and of those that were left for it."""
    if job.done:
        if job.patron:
            paid = days.gain(job.gold, f"Paid by {job.patron}")
            days.say("paid", notable=False, patron=job.patron, gold=f"{paid:,}")
        if job.item:
            days.tell(bestow(days, job.item), notable=False)
        deeds = {*days.world.town.deeds, job.goal}
        days.change_town(days.world.home, deeds=tuple(goal for goal in SIX_GOALS if goal in deeds))
    days.gain_renown(1 if job.done else -1)
    threats.answer(days, job)
    days.pause()
    threats.let_the_rival_try(days)
    people.judge(days, job)


def _hear_the_news(days: Days, job: Job | None = None) -> None:
    """Threats grow only while the band is in town, so that no quest is overtaken on the road."""
    for number, threat in enumerate(days.world.threats):
        if threat.days_left or days.world.ended:
            continue
        if threat.level >= len(days.tables.stages):
            ending.end(days, threat, "overrun")
        else:
            threats.grow(days, number, job)


def _feast(days: Days) -> None:
    town, titles = days.world.town, days.tables.titles
    title = fill(titles[min(town.feasts, len(titles) - 1)], place=town.name)
    days.change_town(days.world.home, deeds=(), feasts=town.feasts + 1)
    days.change(titles=tuple(dict.fromkeys((*days.world.titles, title))))
    gift = bestow(days, a_gift(days))
    days.tell(f"{town.name} holds a feast, and names the band {title}. There is a gift. {gift}")


def spend_a_day(days: Days) -> None:
    """Any quest that is not against a threat gives way to another."""
    days.pass_a_day()
    before = days.world.threats
    _hear_the_news(days)
    if days.world.ended or not days.world.in_town:
        return
    if not before or days.world.threats != before:
        fill_the_board(days)
    days.change(board=tuple(job for job in days.world.board if job.threat is not None))
    post(days, new_job(days, days.cup.pick(SIX_GOALS)))
    _encounter(days)


def _encounter(days: Days) -> None:
    meet(days, days.cup.roll_on(days.tables.town), f"{days.world.town.name} green")


def regroup(days: Days) -> None:
    """Nobody is in the field, so the story takes up again at home."""
    days.change(at=days.world.town.hex, battle=None)
    days.band = evolve(days.band, offers=())
    come_to_town(days)
