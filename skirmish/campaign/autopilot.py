"""A campaign that plays itself."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from skirmish.campaign.battles import after_battle, battle_setup
from skirmish.campaign.days import Days, world_of
from skirmish.campaign.new_world import new_world
from skirmish.campaign.options import AUTO, CampaignOption, options_of
from skirmish.campaign.quests import fill_the_board, wanting
from skirmish.campaign.town import described
from skirmish.errors import InputError
from skirmish.formats.rules.rulebook import Changes
from skirmish.model.warband import Member, Page, Warband
from skirmish.starting import play_crawl

RESERVE = 100
"""Gold that is kept back from the market, for keep and recruits."""
NOVICE = 4
"""A band worth less CV than this takes on company, even if it began as a lone hero."""
PATIENCE = 500
"""Answers to an adventure. It takes about five, but a player's tables may bar every road."""


def founding(band: Warband, seed: int, house_tables: Changes | None = None) -> Page:
    """A campaign's first page."""
    days = Days(evolve(band, world=new_world(seed, max(1, len(band.members)), house_tables)))
    days.tell(f"The band settles in {described(days.world.town, days.tables)}.")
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


def sensible(band: Warband) -> CampaignOption:
    """Keep up the band's numbers and kit, work toward a title, and move on after each feast."""
    world, options = world_of(band), options_of(band)

    def those(*verbs: str) -> list[CampaignOption]:
        return [option for verb in verbs for option in options if option.verb == verb]

    if urgent := those("rally", "star", "slip", AUTO):
        return urgent[0]
    if onward := those("on", "home"):
        return onward[-1 if 2 * len(band.members) <= world.strength else 0]
    if len(band.members) < world.strength or band.cv < NOVICE:
        if hires := those("hire"):
            return max(hires, key=lambda option: option.price)
        if band.gold >= RESERVE // 2 and those("recruit"):
            return those("recruit")[0]
    if wares := [option for option in those("buy") if option.price + RESERVE <= band.gold]:
        return wares[-1]
    towns = [town for town in world.settlements if town is not world.town]
    for option, town in zip(those("move"), towns, strict=True):
        if town.feasts < world.town.feasts:
            return option
    quests = zip(those("quest"), world.board, strict=True)
    best = max(
        quests, key=lambda pair: (pair[1].goal in wanting(world), pair[1].gold), default=None
    )
    return best[0] if best else those("wait")[0]


def one_adventure(
    band: Warband, gone: Sequence[Member], tactics: str = "careful"
) -> Iterator[Page]:
    """The pages up to the end of the next dungeon, and on until the band is home again."""
    due, gone = band.adventures + 1, list(gone)
    for _ in range(PATIENCE):
        page = take(band, gone, sensible(band), tactics)
        band, gone = page.band, [*gone, *page.departed]
        yield page
        if band.adventures >= due and _at_rest(band):
            return
    raise InputError(
        f"the bot has not got {band.name} to a dungeon and home in {PATIENCE} answers: "
        "these tables leave it no way to"
    )


def _at_rest(band: Warband) -> bool:
    return any(option.verb == "wait" for option in options_of(band))
