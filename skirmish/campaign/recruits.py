"""Those who join the band on campaign, and the kit that comes its way."""

from attrs import evolve

from skirmish.campaign.days import Days
from skirmish.data import DATA
from skirmish.formats.rosters.armies import load_army
from skirmish.model.powers import TraitKind
from skirmish.model.profile import ArmyList
from skirmish.model.warband import Offer, Stashed, Warband
from skirmish.rules.downtime.heroes import new_hero, of_kind
from skirmish.text.english import a, common, listed
from skirmish.warband.hiring import hire, raise_star, seek
from skirmish.warband.kit import with_item
from skirmish.warband.members import page_with, rules_of, with_profile
from skirmish.warband.spending import bearer_for

_MOST_OFFERS = 3


def has_a_star(band: Warband) -> bool:
    return any(member.profile.star for member in band.members)


def _hirelings(band: Warband) -> ArmyList:
    return load_army(DATA / "campaign" / "hirelings.toml", rules_of(band))


def look_for_recruits(days: Days) -> None:
    page = seek(days.band, _hirelings(days.band), days.seed(), gone=days.gone)
    offers = page.band.offers[:_MOST_OFFERS]
    days.band = evolve(page.band, offers=offers)
    found = listed([offer.profile.name for offer in offers]) or "nobody"
    days.tell(f"{page.text.rpartition(', ')[0]}, and found {found}.", notable=False)


def volunteer(days: Days) -> str:
    """Somebody is for hire. Returns who."""
    band = days.band
    taken = [member.profile.name for member in (*band.members, *days.gone)]
    taken += [offer.profile.name for offer in band.offers]
    recruit = new_hero(days.cup, rules_of(band), days.cup.roll_on(_hirelings(band).table), taken)
    number = max((offer.number for offer in band.offers), default=0) + 1
    days.band = evolve(band, offers=(*band.offers, Offer(number, recruit)))
    return recruit.name


def take_on_offer(days: Days, number: int) -> None:
    days.enter(hire(days.band, days.gone, [number]))
    recruit = days.band.members[-1].profile
    rules = rules_of(days.band)
    # The first kin that has names is the usual one, which goes without saying.
    kin = {*of_kind(recruit.traits, TraitKind.KIN, rules)} - {*list(rules.heroes.names)[:1]}
    kind = " ".join((*sorted(kin), common(recruit.notes or "recruit")))
    days.say("joins", turn=days.band.enlisted, name=recruit.name, kind=a(kind))


def find_a_star(days: Days) -> None:
    page = raise_star(days.band, days.gone, "", days.seed())
    days.take_up(page.band, page.text)
    days.say("new_leader", name=days.band.members[-1].profile.name, town=days.world.town.name)


def a_gift(days: Days) -> str:
    """One that somebody has a use for, if there is any."""
    gifts = days.cup.shuffled(days.tables.gifts)
    return next((gift for gift in gifts if bearer_for(days.band, gift)), gifts[0])


def bestow(days: Days, item: str) -> str:
    """Give an item to whoever can best use it, or else stash it. Returns a sentence on which."""
    rules, member = rules_of(days.band), bearer_for(days.band, item)
    if member is None:
        days.band = evolve(days.band, stash=(*days.band.stash, Stashed(item)))
        return f"The {item} goes into the stash."
    equipped = with_profile(member, with_item(member.profile, item, rules), rules)
    days.band = page_with("", days.band, equipped).band
    return f"{member.profile.name} takes the {item}."
