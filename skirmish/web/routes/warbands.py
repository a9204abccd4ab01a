"""Warbands: founding one, looking at it, and each change to it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import Field

from skirmish.campaign import market
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import Changes, rules_from
from skirmish.formats.warbands import ledger_json, member_json, warband_json
from skirmish.model.careers import WITNESSED
from skirmish.model.limits import MAX_MUSTER_CV, MAX_PARTY
from skirmish.model.profile import ArmyList, Roster
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Page, Warband
from skirmish.render.portraits import effect_of, outline
from skirmish.render.terminal.warbands import band_notes, entry_text, itemised
from skirmish.rules.downtime.deeds import choices_for, epitaph
from skirmish.rules.downtime.recruiting import price_of
from skirmish.starting import new_state
from skirmish.store import ChangedElsewhereError, Store, open_store, warbands
from skirmish.store.warbands import Kept
from skirmish.text.calendar import month_name
from skirmish.warband import hiring, kit, ledger, stash
from skirmish.warband.editing import edit_band, edit_figure
from skirmish.warband.house_rules import change_rules
from skirmish.warband.members import rules_of
from skirmish.web.bodies import Body, Change, bundled_name, with_pack
from skirmish.web.open_games import OpenGames, TheOpenGames
from skirmish.web.views.reply import NameReply
from skirmish.web.views.warbands import (
    BandReply,
    ChangedBandReply,
    ListedBandReply,
    PageReply,
    SpareReply,
    WareReply,
)

router = APIRouter(tags=["warbands"])

LATEST = 20
"""Pages of a ledger that a reply has, unless it is asked for the whole."""


class Wished(Body):
    name: str = ""
    words: Sequence[str] = ()
    """Its kin, profession, attributes or figure in the list. What is left out is rolled."""


class Built(Body):
    star: str = ""
    army: str | None = None
    cv: Annotated[int, Field(ge=1, le=MAX_MUSTER_CV)] = hiring.BUDGET
    heroes: Annotated[Sequence[Wished], Field(max_length=MAX_PARTY)] = ()
    """The Star first. With none, followers are rolled up to `cv`."""
    seed: Annotated[int, Field(ge=0)] | None = None
    pack: str | None = None
    """An added one, whose rules the band keeps as its house rules."""


class Founded(Built):
    name: str
    roster: str | None = None
    """By its name. Without it, the band is built."""


class BandEdit(Change):
    figure: str | None = None
    values: dict[str, str]
    """The keys of `skirmish warband edit`."""


class Sought(Change):
    army: str | None = None


class Hired(Change):
    offer: int


class Raised(Change):
    star: str = ""


class Bought(Change):
    figure: str
    item: str


class Given(Bought):
    to: str


class _NamedBand:
    """The band that `?name=` names, to change if it is still as the sender saw it."""

    def __init__(self, name: str, open_games: TheOpenGames) -> None:
        self._name, self._games = name, open_games

    def write(self, change: Change, make: ledger.Change) -> ChangedBandReply:
        with unchanged(self._games, self._name, change) as (store, _):
            page = ledger.write(store, self._name, make)
            return ChangedBandReply(**dict(_band(store, page.band.name)), remark=page.text)

    def turn_back(
        self, change: Change, turn: Callable[[Store, str], Page], word: str
    ) -> ChangedBandReply:
        with unchanged(self._games, self._name, change) as (store, kept), store.reading() as db:
            remark = f"{word}: {entry_text(turn(store, self._name))}"
            # It may have been a change of name.
            name = warbands.read(db, kept.id).band.name
            return ChangedBandReply(**dict(_band(store, name)), remark=remark)


TheBand = Annotated[_NamedBand, Depends()]


@router.get("/warbands")
def every_band(open_games: TheOpenGames) -> list[ListedBandReply]:
    """Each band, in brief."""
    return [
        ListedBandReply(
            name=kept.band.name,
            figures=len(kept.band.members),
            cv=kept.band.party.cv,
            gold=kept.band.gold,
            adventures=kept.band.adventures,
            date=month_name(kept.band.month),
            game=kept.away_in,
            campaign=kept.band.world is not None,
        )
        for kept in ledger.every_band(open_store(open_games.store))
    ]


@router.post("/warbands", status_code=201)
def found(founded: Founded, open_games: TheOpenGames) -> NameReply:
    """Found a band from a ready roster, or build one to a budget."""
    seed = None
    if founded.roster is None:
        roster, _, own, seed = built(founded)
    else:
        with with_pack(founded.pack):
            source = bundled_name("rosters", founded.roster)
            own = house_rules_for(roster=source)
            roster = load_roster(source, rules_from(own))
    page = hiring.founding(founded.name, roster, own, seed=seed)
    ledger.found(open_store(open_games.store), page)
    return NameReply(name=page.band.name)


def built(wanted: Built) -> tuple[Roster, ArmyList, Changes, int]:
    """The roster; and the list, house rules and seed that it came from."""
    with with_pack(wanted.pack):
        source, seed = (
            wanted.army and bundled_name("armylists", wanted.army),
            new_state(wanted.seed).seed,
        )
        own = house_rules_for(army=source)
        army = load_army(source or hiring.RECRUITS, rules_from(own))
    wishes = [hiring.Wish(hero.name, hero.words) for hero in wanted.heroes]
    roster = hiring.built_to(wanted.cv, wanted.star, army, own, seed, wishes, fill=not wishes)
    return roster, army, own, seed


@router.get("/warband")
def band(name: str, open_games: TheOpenGames, whole: bool = False) -> BandReply:
    """A band as it stands, with the latest of its ledger and what it can buy."""
    return _band(open_store(open_games.store), name, whole)


@router.post("/warband/edit")
def edit(edited: BandEdit, the_band: TheBand) -> ChangedBandReply:
    """Change the band's values, or a figure's."""
    settings, figure = [f"{key}={value}" for key, value in edited.values.items()], edited.figure
    if figure is None:
        return the_band.write(edited, lambda band, _: edit_band(band, settings))
    return the_band.write(edited, lambda band, gone: edit_figure(band, gone, figure, settings))


@router.post("/warband/seek")
def seek(sought: Sought, the_band: TheBand) -> ChangedBandReply:
    """Have a Star look for recruits."""
    army, seed = sought.army and bundled_name("armylists", sought.army), new_state(None).seed

    def look(band: Warband, gone: Sequence[Member]) -> Page:
        band = change_rules(band, house_rules_for(army=army, kept=band.house_rules)).band
        return hiring.seek(
            band, load_army(army or hiring.RECRUITS, rules_of(band)), seed, gone=gone
        )

    return the_band.write(sought, look)


@router.post("/warband/hire")
def hire(hired: Hired, the_band: TheBand) -> ChangedBandReply:
    """Take on one of the offers."""
    return the_band.write(hired, lambda band, gone: hiring.hire(band, gone, [hired.offer]))


@router.post("/warband/star")
def raise_star(raised: Raised, the_band: TheBand) -> ChangedBandReply:
    """Add a new Star. It is free if the band has none."""
    seed = new_state(None).seed
    return the_band.write(raised, lambda b, gone: hiring.raise_star(b, gone, raised.star, seed))


@router.post("/warband/buy")
def buy(bought: Bought, the_band: TheBand) -> ChangedBandReply:
    """Buy a figure a weapon or kit."""
    return the_band.write(bought, lambda band, _: market.buy(band, bought.figure, bought.item))


@router.post("/warband/give")
def give(given: Given, the_band: TheBand) -> ChangedBandReply:
    """Hand a weapon or kit from one figure to another."""
    return the_band.write(
        given, lambda band, _: kit.hand_over(band, given.figure, given.item, given.to)
    )


@router.post("/warband/undo")
def undo(change: Change, the_band: TheBand) -> ChangedBandReply:
    """Reverse the last change, even an adventure."""
    return the_band.turn_back(change, ledger.undo, "Undone")


@router.post("/warband/redo")
def redo(change: Change, the_band: TheBand) -> ChangedBandReply:
    """Make again the last change that was undone."""
    return the_band.turn_back(change, ledger.redo, "Redone")


@router.post("/warband/delete")
def delete(name: str, change: Change, open_games: TheOpenGames) -> NameReply:
    """Delete a band and all its history."""
    with unchanged(open_games, name, change) as (store, kept):
        ledger.delete(store, name)
    return NameReply(name=kept.band.name)


def band_revision(kept: Kept) -> str:
    return f"{kept.id}-{kept.revision}"


def band_as_seen(store: Store, name: str, change: Change) -> Kept:
    kept = ledger.find(store, name)
    if band_revision(kept) != change.revision:
        raise ChangedElsewhereError("the band has changed since, so that was not applied")
    return kept


@contextmanager
def unchanged(open_games: OpenGames, name: str, change: Change) -> Iterator[tuple[Store, Kept]]:
    """A transaction that begins only if the band is as the sender saw it."""
    with open_store(open_games.store) as store, store.writing():
        yield store, band_as_seen(store, name, change)


def member_reply(member: Member, rules: Rulebook) -> dict[str, Any]:
    return member_json(member) | {
        "outline": outline(member.profile, rules)._asdict(),
        "epitaph": epitaph(member, rules),
        "may_learn": not member.standing.gone and bool(choices_for(member, rules)),
    }


def _band(store: Store, name: str, whole: bool = False) -> BandReply:
    with store.reading() as db:
        kept = warbands.find(db, name)
        first = 1 if whole else max(1, kept.pages - LATEST + 1)
        pages = warbands.ledger(db, kept, first - 1)
        gone = warbands.departed(db, kept, -1 if whole else LATEST)
    gold = pages.pop(0).band.gold if first > 1 else 0
    band, rules = kept.band, rules_of(kept.band)
    shown = warband_json(band, gone, kept.away_in, partial(member_reply, rules=rules))
    for entry, offer in zip(shown["offers"], band.offers, strict=True):
        entry["price"] = price_of(offer.profile, rules)
        entry["outline"] = outline(offer.profile, rules)._asdict()
    entries = ledger_json(pages, first, gold)
    for entry, page in zip(entries, pages, strict=True):
        entry |= {"text": entry_text(page), "itemised": bool(itemised(page, gold))}
        gold = page.band.gold
    return BandReply(
        **shown,
        revision=band_revision(kept),
        description=band.description,
        notes=band_notes(band),
        order=band.roster(band.members).marching_order,
        ledger=[PageReply(**entry) for entry in entries],
        can_redo=kept.can_redo,
        wares=[
            WareReply(item=item, price=price, effect=effect_of(item, rules), shelf=shelf)
            for shelf, stock in market.shelves(band).items()
            for item, price in stock.items()
        ],
        spares=[
            SpareReply(figure=owner, item=thing.item, gold=stash.worth_of(thing, rules))
            for owner, thing in stash.belongings(band, rules)
        ],
        feats=WITNESSED,
    )
