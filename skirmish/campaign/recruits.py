"""Those who join the band on campaign, and the kit that comes its way."""

from attrs import evolve

from skirmish.campaign.days import Days
from skirmish.data import DATA
from skirmish.formats.rosters.armies import load_army
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.warband import Offer, Page, Warband
from skirmish.text.english import common
from skirmish.warband.hiring import hire, raise_star, seek
from skirmish.warband.kit import bearer_for, buy, with_item
from skirmish.warband.members import page_with, rules_of, with_profile

_MOST_OFFERS = 3


def has_a_star(band: Warband) -> bool:
    return any(member.profile.star for member in band.members)


def _hirelings(band: Warband) -> ArmyList:
    return load_army(DATA / "campaign" / "hirelings.toml", rules_of(band))


def _a_name(days: Days, byname: str) -> str:
    """While there are any, one that nobody has had, with a first name that nobody here has."""
    band, people = days.band, days.tables.people
    here = [*(member.profile for member in band.members), *(offer.profile for offer in band.offers)]
    taken = {f"{profile.name.split()[0]} {byname}" for profile in here}
    taken |= {member.profile.name for member in days.gone}
    names = [f"{first} {byname}" for first in people]
    return days.cup.pick([name for name in names if name not in taken] or names)


def _christened(days: Days, profile: Profile) -> Profile:
    return evolve(profile, name=_a_name(days, f"the {common(profile.name)}"))


def _take_up(days: Days, page: Page, notable: bool) -> None:
    days.take_up(page.band, page.text)
    days.tell(f"{page.text}.", notable)


def look_for_recruits(days: Days) -> None:
    _take_up(days, seek(days.band, _hirelings(days.band), days.seed()), notable=False)
    offers = days.band.offers[:_MOST_OFFERS]
    days.band = evolve(days.band, offers=())
    for offer in offers:
        named = evolve(offer, profile=_christened(days, offer.profile))
        days.band = evolve(days.band, offers=(*days.band.offers, named))


def volunteer(days: Days) -> str:
    """Somebody is for hire. Returns who."""
    band = days.band
    recruit = _christened(days, days.cup.roll_on(_hirelings(band).table))
    number = max((offer.number for offer in band.offers), default=0) + 1
    days.band = evolve(band, offers=(*band.offers, Offer(number, recruit)))
    return recruit.name


def take_on_offer(days: Days, number: int) -> None:
    _take_up(days, hire(days.band, days.gone, [number]), notable=True)


def find_a_star(days: Days) -> None:
    name = _a_name(days, f"of {days.world.town.name}")
    days.take_up(raise_star(days.band, days.gone, name, days.seed()).band, f"Hiring {name}")
    days.tell(f"{days.band.members[-1].profile.name} comes forward to lead the band.")


def purchase(days: Days, figure: str, item: str) -> None:
    _take_up(days, buy(days.band, figure, item), notable=False)


def bestow(days: Days, item: str) -> str:
    """Give an item to whoever can best use it, or else sell it. Returns a sentence on which."""
    rules, member = rules_of(days.band), bearer_for(days.band, item)
    if member is None:
        price = days.gain(rules.traits[item].price // 2, f"Sale of the {item}")
        return f"The {item} is sold for {price:,} gold."
    equipped = with_profile(member, with_item(member.profile, item, rules), rules)
    days.band = page_with("", days.band, equipped).band
    return f"{member.profile.name} takes the {item}."
