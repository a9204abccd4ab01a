"""What the band may do now, in plain words."""

from collections.abc import Callable
from functools import partial

from attrs import evolve, field, frozen

from skirmish.campaign import ending, market, recruits, road, threats, town
from skirmish.campaign.days import Days, world_of
from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.people import for_and_against
from skirmish.campaign.quests import own_job
from skirmish.campaign.routes import stages
from skirmish.campaign.villains import foes
from skirmish.model.limits import MAX_PARTY
from skirmish.model.warband import Standing, Warband
from skirmish.model.world import Battle, Job, World, hexes_apart
from skirmish.modes.quest.twists import words_for
from skirmish.rules.downtime.recruiting import price_of
from skirmish.text.english import capital, counted, listed, times
from skirmish.warband.members import page_with, rules_of

PLAY, AUTO = "play", "auto"
"""The ids of the options that begin a game: by hand, and by a bot."""
REFEREE = "referee"
"""And that of the one which begins it for a real table."""


@frozen
class CampaignOption:
    id: str
    """A verb, and perhaps a subject: `quest:1`, `hire:2`, `move:3`, `wait`."""
    label: str
    act: Callable[[Days], None] | None = field(default=None, eq=False, repr=False)
    """None for one that begins a game."""
    hex: int | None = None
    """Where on the map it leads."""
    price: int = 0

    @property
    def verb(self) -> str:
        return self.id.partition(":")[0]

    @property
    def number(self) -> int:
        """Its subject's place in the world's list of them, from 0."""
        return int(self.id.partition(":")[2]) - 1


def options_of(band: Warband) -> list[CampaignOption]:
    world = world_of(band)
    if world.ended:
        return [CampaignOption("region", "Go on to a new region", ending.go_on)]
    if not band.active:
        who = "Those who stayed at home take" if band.members else "A new Star takes"
        return [CampaignOption("rally", f"{who} up the band's name in {world.town.name}", _rally)]
    if world.battle:
        return _before_battle(world, world.battle)
    if world.in_town:
        return [*_quests(band), *_business(band), *_journeys(world)]
    home = CampaignOption("home", f"Go to {world.town.name}", road.go_home, world.town.hex)
    home = evolve(home, label=f"{home.label} ({_march(world, world.town.hex)})")
    if world.bound_for is None or world.bound_for == world.town.hex:
        return [home]
    onward = f"Press on ({_march(world, world.bound_for)})"
    return [CampaignOption("on", onward, road.press_on, world.bound_for), _give_up(world)]


def _march(world: World, end: int) -> str:
    days = len(stages(world, end))
    return counted(days, "day") if days else "it is in sight"


def _give_up(world: World) -> CampaignOption:
    label = f"Give up the quest, and go back to {world.town.name}"
    return CampaignOption("home", label, road.go_home, world.town.hex)


def _rally(days: Days) -> None:
    if days.band.members:
        back = (evolve(member, standing=Standing.ACTIVE) for member in days.band.members)
        days.band = page_with("", days.band, *back).band
        days.tell("Those who stayed at home take the field.")
    else:
        recruits.find_a_star(days)
    town.regroup(days)


def _before_battle(world: World, battle: Battle) -> list[CampaignOption]:
    deed = f"Fight the {foes(world, battle.army)}" if battle.threat else f"Go into {battle.place}"
    options = [
        CampaignOption(PLAY, f"{deed}: play it yourself"),
        CampaignOption(AUTO, f"{deed}: let a bot play"),
    ]
    if battle.avoidable:
        options.append(
            CampaignOption("slip", "Try to slip away (the leader's Rep)", road.slip_away)
        )
    options += [] if battle.threat else [_give_up(world)]
    return [*options, CampaignOption(REFEREE, f"{deed}: referee it at your own table")]


def _quests(band: Warband) -> list[CampaignOption]:
    world = world_of(band)
    return [
        CampaignOption(
            f"quest:{n}",
            _advert(band, job),
            partial(road.set_out, job=job),
            world.delves[job.delve].hex,
        )
        for n, job in enumerate(world.board, 1)
    ]


def _advert(band: Warband, job: Job) -> str:
    world = world_of(band)
    threat = None if job.threat is None else world.threats[job.threat]
    head = "The last adventure: " if job.last else f"Against {threat.name}: " if threat else ""
    reward = f"{job.gold:,} gold" + (f" and the {job.item}" if job.item else "")
    known, (rank, numbers) = world.person(job.villain), tables_of(world).rank_of(job.might)
    words = [
        capital(f"{head}{job.errand} ({_march(world, world.delves[job.delve].hex)})."),
        job.patron and f"{capital(job.patron)} offers {reward}.",
        job.villain not in job.errand and f"{job.villain} holds it.",
        known and f"The band has met that villain {times(known.met)}.",
        f"The {foes(world, job.army)} there are {rank}."
        if rank
        else numbers > 110 and "It is strongly held.",
        words_for(job.twist),
        threat and threats.has_a_clue(band, threat) and not job.last and "It may bring a clue.",
        job.last and _odds(world),
        job.last and "There will be no second try.",
        job.goal in world.town.wanting and not job.last and "It counts toward a title.",
    ]
    return " ".join(each for each in words if each and isinstance(each, str))


def _odds(world: World) -> str:
    friends, *others = for_and_against(world).values()
    sides = {"For the band": friends, "Against it": [name for each in others for name in each]}
    return " ".join(f"{side}: {listed(names)}." for side, names in sides.items() if names)


def _watch(world: World) -> list[CampaignOption]:
    """Against the worst of the threats that are about to grow."""
    days = tables_of(world).watch_days
    due = [(each.level, n, each) for n, each in enumerate(world.threats) if each.days_left <= days]
    if not due:
        return []
    _, number, threat = max(due)
    price, act = threats.watch_price(world, threat), partial(threats.hire_a_watch, number=number)
    label = f"Pay a watch to hold off {threat.name} for {days} more days: {price:,} gold"
    return [CampaignOption(f"watch:{number + 1}", label, act, price=price)]


def _wait(days: Days) -> None:
    days.tell(f"A day passes in {days.world.town.name}.", notable=False)
    town.spend_a_day(days)


def _recruit(days: Days) -> None:
    recruits.look_for_recruits(days)
    town.spend_a_day(days)


def _business(band: Warband) -> list[CampaignOption]:
    """Only what the band can pay for."""
    rules, options = rules_of(band), [CampaignOption("wait", "Spend a day in town", _wait)]
    if len(band.members) < MAX_PARTY:
        if recruits.has_a_star(band):
            options.append(CampaignOption("recruit", "Spend a day looking for recruits", _recruit))
        else:
            options.append(
                CampaignOption("star", "Find a new Star to lead the band", recruits.find_a_star)
            )
        for offer in band.offers:
            who, price = offer.profile, price_of(offer.profile, rules)
            kit = ", ".join((f"Rep {who.rep}", f"AC {who.ac}", *who.weapons, *who.traits))
            act = partial(recruits.take_on_offer, number=offer.number)
            label = f"Hire {who.name} ({kit}) for {price:,} gold"
            options.append(CampaignOption(f"hire:{offer.number}", label, act, price=price))
    options += _watch(world_of(band))
    for n, want in enumerate(bargains := market.bargains(band), 1):
        act = partial(market.purchase, want=want)
        trait = rules.traits.get(want.subject) if want.verb != "cure" else None
        label = f"{want.label}. {trait.text}" if trait and trait.text else want.label
        options.append(CampaignOption(f"{want.verb}:{n}", label, act, price=want.price))
    if (bargains or band.stash) and market.next_purchase(band):
        options.append(CampaignOption("spend", "Let a bot do the shopping", market.spend))
    return [option for option in options if option.price <= band.gold]


def _journeys(world: World) -> list[CampaignOption]:
    delves = [
        CampaignOption(
            f"delve:{n + 1}",
            f"{'Return' if delve.visits else 'Go'} to {delve.name} unasked, and clear it",
            partial(road.set_out, job=own_job(world, n)),
            delve.hex,
        )
        for n, delve in enumerate(world.delves)
        if delve.known
    ]
    moves = [
        CampaignOption(
            f"move:{n + 1}", f"Move on to {to.name}", partial(road.move_on, home=n), to.hex
        )
        for n, to in enumerate(world.settlements)
        if n != world.home and not to.fallen_to
    ]
    delves.sort(key=lambda option: hexes_apart(world.at, option.hex or 0))
    return [
        evolve(option, label=f"{option.label} ({_march(world, option.hex or 0)})")
        for option in (*delves, *moves)
    ]
