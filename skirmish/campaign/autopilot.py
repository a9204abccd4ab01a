"""A campaign that plays itself."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from skirmish.campaign.battles import after_battle, battle_setup
from skirmish.campaign.days import Days, world_of
from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.market import RESERVE
from skirmish.campaign.new_world import new_world
from skirmish.campaign.options import AUTO, CampaignOption, options_of
from skirmish.campaign.people import held_by
from skirmish.campaign.quests import fill_the_board
from skirmish.campaign.threats import has_a_clue
from skirmish.campaign.town import described
from skirmish.errors import InputError
from skirmish.formats.rules.rulebook import Changes
from skirmish.model.warband import Member, Page, Warband
from skirmish.model.world import Job
from skirmish.starting import play_crawl

NOVICE = 4
"""A band worth less CV than this takes on company, even if it began as a lone hero."""
COMPANY = 4
"""So does a smaller band than this, if it has more gold than it can keep."""
PRESSING = 4
"""A threat of this level is worth a hired watch."""
_A_QUEST = 10
"""About how many days one takes."""
PATIENCE = 500
"""Answers to an adventure. It takes about five, but a player's tables may bar every road."""


def founding(band: Warband, seed: int, house_tables: Changes | None = None) -> Page:
    """A campaign's first page."""
    days = Days(evolve(band, world=new_world(seed, max(1, len(band.members)), house_tables)))
    days.say("settles", opens=True, town=described(days.world.town, days.tables))
    fill_the_board(days)
    return days.page()


def take(
    band: Warband, gone: Sequence[Member], option: CampaignOption, tactics: str = "careful"
) -> Page:
    """The page that an option leads to. If it begins a game, a bot plays that."""
    if option.act:
        option.act(days := Days(band, gone))
        return days.page()
    battle = world_of(band).battle
    assert battle
    crawl = play_crawl(battle_setup(band), battle.seed, tactics)
    return after_battle(band, crawl, crawl.setup.rules)


def sensible(band: Warband, ignoring: int | None = None) -> CampaignOption:
    """Keep up the band's numbers and kit, and take the most pressing quest."""
    world, options = world_of(band), options_of(band)

    def those(*verbs: str) -> list[CampaignOption]:
        return [option for verb in verbs for option in options if option.verb == verb]

    if urgent := those("region", "rally", "star", "slip", AUTO):
        return urgent[0]
    if onward := those("on", "home"):
        return onward[-1 if 2 * len(band.members) <= world.strength else 0]
    can_share = len(band.members) < COMPANY and band.gold > tables_of(world).thrift
    if len(band.members) < world.strength or band.cv < NOVICE or can_share:
        if hires := those("hire"):
            return max(hires, key=lambda option: option.price)
        if band.gold >= RESERVE // 2 and those("recruit"):
            return those("recruit")[0]
    watches = (o for o in those("watch") if o.number != ignoring and o.price + RESERVE <= band.gold)
    errands = [
        *(o for o in watches if world.threats[o.number].level >= PRESSING),
        *those("spend"),
        *(o for o in those("move") if world.settlements[o.number].feasts < world.town.feasts),
    ]
    quests = {
        option: _urgency(band, job)
        for option, job in zip(those("quest"), world.board, strict=True)
        if ignoring is None or job.threat != ignoring
    }
    return [*errands, *sorted(quests, key=lambda option: -quests[option]), *those("wait")][0]


def _urgency(band: Warband, job: Job) -> float:
    """A threat counts for its level, and for more if the band is on its trail."""
    world = world_of(band)
    urgency = (job.goal in world.town.wanting) / 2 + job.gold / 10_000
    if job.threat is None:
        return urgency
    threat = world.threats[job.threat]
    if job.last:
        return 20 + threat.clues if 3 * len(band.active) > 2 * world.strength else 1
    trail = has_a_clue(band, threat) * (1 + threat.clues)
    soon = threat.days_left < _A_QUEST
    personal = bool(held_by(world, job.threat) or world.person(job.villain))
    return urgency + threat.level + soon + trail + personal


def one_adventure(
    band: Warband,
    gone: Sequence[Member],
    tactics: str = "careful",
    choose: Callable[[Warband], CampaignOption] = sensible,
) -> Iterator[Page]:
    """The pages up to the end of the next dungeon, and on to the band's home or an ending."""
    due, gone = band.adventures + 1, list(gone)
    for _ in range(PATIENCE):
        page = take(band, gone, choose(band), tactics)
        band, gone = page.band, [*gone, *page.departed]
        yield page
        if world_of(band).ended or (band.adventures >= due and _at_rest(band)):
            return
    raise InputError(
        f"the bot has not got {band.name} to a dungeon and home in {PATIENCE} answers: "
        "these tables leave it no way to"
    )


def _at_rest(band: Warband) -> bool:
    world = world_of(band)
    return bool(band.active) and world.in_town and not world.battle
