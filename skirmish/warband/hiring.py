"""Founding a band, and adding to it."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from skirmish.data import DATA
from skirmish.dice.roller import Roller
from skirmish.dice.source import Script
from skirmish.dice.stream import Stream
from skirmish.errors import InputError
from skirmish.formats.rules.rulebook import Changes, rules_from
from skirmish.model.limits import MAX_PARTY
from skirmish.model.profile import ArmyList, Profile, Roster
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Offer, Page, Warband
from skirmish.rules.downtime.heroes import HEROES_CHANNEL, backgrounds, new_hero
from skirmish.rules.downtime.recruiting import (
    followers,
    for_hire,
    new_star,
    price_of,
    seek_recruits,
)
from skirmish.text.english import counted, listed
from skirmish.text.safety import folded
from skirmish.warband.members import checked_name, enlisted, named, paying, rules_of, trait_named

BUDGET, RECRUITS = 8, DATA / "recruits.toml"
"""A new band's CV and the list that it recruits from, by default."""


@frozen
class Wish:
    """What the player has settled of a new hero. All that is left empty is rolled."""

    name: str = ""
    words: Sequence[str] = ()
    """Its kin, profession and attributes; and for a follower, its figure in the list."""


def founding(
    name: str, roster: Roster, house_rules: Changes, gold: int = 0, seed: int | None = None
) -> Page:
    """The first page of a new band's ledger. `seed` is what it was built with, if it was."""
    name = checked_name(name, "warband")
    band = Warband(name, description=roster.description, gold=gold, house_rules=dict(house_rules))
    band = enlisted(band, roster.figures)
    ids = {member.profile.name: member.id for member in band.members}
    band = evolve(band, marching_order=tuple(ids[name] for name in roster.marching_order))
    rolled = "" if seed is None else f" (seed {seed})"
    return Page(f"Founded with {counted(len(ids), 'figure')}{rolled}", band)


def built_to(
    budget: int,
    star: str,
    army: ArmyList,
    house_rules: Changes,
    seed: int,
    wishes: Sequence[Wish] = (),
    fill: bool = True,
) -> Roster:
    """A new Star and followers, as wished; and to `fill` the budget, more from the list."""
    dice, rules = Roller(Stream(seed)), rules_from(house_rules)
    army, (first, *rest) = for_hire(army, rules), wishes or [Wish()]
    heroes = [(new_star(dice, rules, "The Captain"), evolve(first, name=first.name or star))]
    if (cv := heroes[0][0].cv) > budget:
        raise InputError(f"a new Star alone is worth {cv} CV, and the budget is {budget}")
    callings = {folded(row.result.name): row.result.alone() for row in army.table.rows}
    for word in first.words:
        if folded(word) in callings and word.lower() not in rules.traits:
            raise InputError(f'the first hero is the Star, and only a follower can be "{word}"')
    for wish in rest:
        # A word that is both a figure and a trait is the figure, the first time.
        said = next((word for word in wish.words if folded(word) in callings), None)
        words = list(wish.words)
        if said:
            words.remove(said)
        found = [callings[folded(said)]] if said else followers(dice, army, budget - cv)
        if not found or (cv := cv + found[0].cv) > budget:
            raise InputError(f"{counted(len(heroes) + 1, 'hero')} come to more than {budget} CV")
        heroes.append((found[0], evolve(wish, words=words)))
    heroes += [(each, Wish()) for each in (followers(dice, army, budget - cv) if fill else ())]
    listed_as = [each.name.lower() for each in callings.values()]
    figures = _people(heroes, rules, seed, [wish.name for _, wish in heroes], listed_as)
    return Roster(figures[0].name, tuple(figures))


def _people(
    figures: Sequence[tuple[Profile, Wish]],
    rules: Rulebook,
    seed: int,
    taken: Iterable[str],
    callings: Sequence[str] = (),
) -> list[Profile]:
    dice, names = Roller(Stream(seed, HEROES_CHANNEL)), list(taken)
    people: list[Profile] = []
    for profile, wish in figures:
        name = wish.name and checked_name(wish.name, "Star" if profile.star else "hero")
        chosen = [trait_named(word, rules, [*backgrounds(rules), *callings]) for word in wish.words]
        stale = {trait for each in people for trait in each.traits}
        people.append(hero := new_hero(dice, rules, profile, names, chosen, name, stale))
        names.append(hero.name)
    return people


def seek(
    band: Warband,
    army: ArmyList,
    seed: int,
    star: str | None = None,
    dice: Sequence[int] = (),
    gone: Sequence[Member] = (),
) -> Page:
    """A Star looks for recruits, with the player's own `dice` if given. Earlier offers lapse."""
    rules = rules_of(band)
    stars = [member for member in band.members if member.profile.star]
    if not stars:
        raise InputError(f"{band.name} has no Star to look for recruits: add one with --new-star")
    best = max(stars, key=lambda member: (member.profile.rep, member.profile.cv))
    seeker = (named(star, band.members) if star else best).profile
    if not seeker.star:
        raise InputError(f"{seeker.name} is not a Star, and only a Star looks for recruits")
    if dice and len(dice) != rules.dice.test_dice:
        raise InputError(f"the test takes {counted(rules.dice.test_dice, 'die')}, not {len(dice)}")
    if not all(1 <= face <= 6 for face in dice):
        raise InputError("a d6 shows 1 to 6")
    roll, found = seek_recruits(
        Roller(Stream(seed)), rules, seeker, army, Script(dice) if dice else None
    )
    names = (member.profile.name for member in (*band.members, *gone))
    people = _people([(each, Wish()) for each in found[:MAX_PARTY]], rules, seed, names)
    offers = tuple(Offer(n, profile) for n, profile in enumerate(people, 1))
    text = (
        f"{seeker.name} looked for recruits: {' '.join(map(str, roll.dice))} against "
        f"{roll.target}, pass {roll.score}, {counted(len(offers), 'offer')} (seed {seed})"
    )
    return Page(text, evolve(band, offers=offers), rolled=True)


def hire(
    band: Warband, gone: Sequence[Member], numbers: Sequence[int] | None, free: bool = False
) -> Page:
    """Take on the offers with those numbers, or with None, all of them."""
    if not band.offers:
        raise InputError("nobody is for hire: look for recruits first")
    on_offer = [offer.number for offer in band.offers]
    if strays := [number for number in numbers or () if number not in on_offer]:
        choices = listed([str(number) for number in on_offer], 12)
        raise InputError(f"there is no offer {strays[0]} (only {choices})")
    taken = [offer for offer in band.offers if numbers is None or offer.number in numbers]
    left = evolve(band, offers=tuple(offer for offer in band.offers if offer not in taken))
    return take_on(left, gone, [offer.profile for offer in taken], free)


def take_on(
    band: Warband, gone: Sequence[Member], recruits: Sequence[Profile], free: bool = False
) -> Page:
    rules = rules_of(band)
    price = 0 if free else sum(price_of(recruit, rules) for recruit in recruits)
    larger = enlisted(band, recruits, gone)
    names = listed([member.profile.name for member in larger.members[len(band.members) :]], 6)
    text = f"Hired {names} for {price:,} gold" if price else f"{names} joined"
    return Page(text, paying(larger, price, f"hiring {names}"))


def raise_star(
    band: Warband, gone: Sequence[Member], name: str, seed: int, free: bool = False
) -> Page:
    """A band that has no Star is given one, so that it can always go on."""
    rules, names = rules_of(band), (member.profile.name for member in (*band.members, *gone))
    plain = new_star(Roller(Stream(seed)), rules, "The Captain")
    stars = _people([(plain, Wish(name))], rules, seed, names)
    return take_on(band, gone, stars, free or not any(m.profile.star for m in band.members))
