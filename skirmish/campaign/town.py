"""Life in a settlement: coming home, being paid, the feast, and the days between quests."""

from attrs import evolve

from skirmish.campaign.days import Days
from skirmish.campaign.encounters import meet
from skirmish.campaign.quests import fill_the_board, new_job, wanting
from skirmish.campaign.recruits import bestow
from skirmish.campaign.tables import CampaignTables
from skirmish.model.world import SIX_GOALS, Job, Settlement
from skirmish.text.english import a, capital
from skirmish.warband.members import rules_of


def described(town: Settlement, tables: CampaignTables) -> str:
    temple = f"{town.god}, god of {tables.gods[town.god]}" if town.god in tables.gods else town.god
    return f"{town.name}, {a(town.size)} with a temple to {temple}"


def come_to_town(days: Days) -> None:
    world, rules = days.world, days.tables
    days.change(bound_for=None, job=None)
    days.tell(f"The band comes to {world.town.name}.", notable=False)
    if world.job and world.job.done:
        _be_paid(days, world.job)
    lavish = -max(0, days.band.gold - rules.thrift) * rules.high_living // 100
    if spent := days.gain(lavish, "High living"):
        days.tell(f"High living takes {spent:,} gold.", notable=False)
    if not wanting(days.world):
        _feast(days)
    fill_the_board(days)
    _encounter(days)


def _be_paid(days: Days, job: Job) -> None:
    if job.patron:
        gift = f" {bestow(days, job.item)}" if job.item else ""
        paid = days.gain(job.gold, f"Paid by {job.patron}")
        days.tell(f"{capital(job.patron)} pays {paid:,} gold.{gift}")
    deeds = {*days.world.town.deeds, job.goal}
    days.change_town(deeds=tuple(goal for goal in SIX_GOALS if goal in deeds))


def _feast(days: Days) -> None:
    town, titles = days.world.town, days.tables.titles
    title = titles[min(town.feasts, len(titles) - 1)].format(place=town.name)
    days.change_town(deeds=(), feasts=town.feasts + 1)
    days.change(titles=tuple(dict.fromkeys((*days.world.titles, title))))
    gift = bestow(days, days.cup.roll_on(rules_of(days.band).magic_items))
    days.tell(f"{town.name} holds a feast, and names the band {title}. There is a gift. {gift}")


def spend_a_day(days: Days) -> None:
    """The oldest quest is taken down, and another put up."""
    days.pass_a_day()
    job = new_job(days, days.cup.pick(SIX_GOALS))
    days.change(board=(*days.world.board, job)[-days.tables.quests :])
    _encounter(days)


def _encounter(days: Days) -> None:
    meet(days, days.cup.roll_on(days.tables.town), f"{days.world.town.name} green")


def regroup(days: Days) -> None:
    """Nobody is in the field, so the story takes up again at home."""
    days.change(at=days.world.town.hex, bound_for=None, job=None, battle=None)
    days.band = evolve(days.band, offers=())
    fill_the_board(days)
