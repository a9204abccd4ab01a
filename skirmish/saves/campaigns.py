"""A campaign in the store. Every answer is a page of its band's ledger."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from skirmish.campaign import autopilot
from skirmish.campaign.battles import battle_setup
from skirmish.campaign.days import Days, world_of
from skirmish.campaign.from_packs import with_own_tables
from skirmish.campaign.house_tables import check_world, tables_of
from skirmish.campaign.options import AUTO, REFEREE, CampaignOption, options_of
from skirmish.campaign.road import whereabouts
from skirmish.campaign.threats import outlook
from skirmish.campaign.town import described
from skirmish.engine.game import Auto
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.files.shelf import given
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.chapters import OwnDice
from skirmish.model.warband import Member, Page, Warband
from skirmish.model.world import Threat, World
from skirmish.saves.games import SavedGame, start_game, unused_game_name
from skirmish.starting import new_state
from skirmish.store import ChangedElsewhereError, Store, warbands
from skirmish.store.warbands import Kept
from skirmish.text.english import capital
from skirmish.warband import hiring, ledger
from skirmish.warband.house_rules import change_rules
from skirmish.warband.members import quoted, rules_of


@frozen
class Situation:
    band: Warband
    place: str
    """Where the band is, in words."""
    options: tuple[CampaignOption, ...]
    """None are open while it is in a `game`."""
    game: str | None
    """The saved game that must be finished first."""
    revision: int
    """Give it to `choose`, and an answer to a situation that has passed is refused."""

    @property
    def world(self) -> World:
        return world_of(self.band)

    @property
    def threats(self) -> list[tuple[Threat, str]]:
        """Each with what it will do next."""
        return [(threat, outlook(self.world, threat)) for threat in self.world.threats]

    @property
    def top_level(self) -> int:
        return len(tables_of(self.world).stages)


def begin(
    store: Store, name: str, seed: int | None = None, tables: Path | None = None
) -> Situation:
    """Give a warband a world to live in."""

    def settle(band: Warband, _: Sequence[Member]) -> Page:
        if band.world:
            raise InputError(f"{band.name} is on campaign already, with seed {band.world.seed}")
        band, own = with_own_tables(band, tables)
        return autopilot.founding(band, new_state(seed).seed, own)

    ledger.write(store, name, settle)
    return situation(store, name)


def take_up(
    store: Store,
    name: str,
    roster: str | None = None,
    seed: int | None = None,
    rules: str | None = None,
    tables: Path | None = None,
    warn: Warn = ignore,
) -> Situation:
    """Go on with a band's campaign, or begin it. With a `roster`, found the band first.

    `rules` are laid over the band's own, and `tables` take the place of any that it had.
    """
    page = None
    if roster:
        own = house_rules_for(rules, warn, roster=roster)
        page = hiring.founding(name, load_roster(roster, rules_from(own), warn), own)
    with store.writing() as db:
        if page:
            ledger.found(store, page)
        band = warbands.find(db, name).band
        if rules and not page:
            changes = house_rules_for(rules, warn, kept=band.house_rules)
            if changes != band.house_rules:
                band = ledger.write(store, name, lambda old, _: change_rules(old, changes)).band
        if not band.world or seed not in (None, band.world.seed):
            return begin(store, name, seed, tables)
        if (tables or given()) and with_own_tables(band, tables) != (band, band.world.house_tables):
            ledger.write(store, name, lambda old, _: _with_tables(*with_own_tables(old, tables)))
        return situation(store, name)


def _with_tables(band: Warband, house_tables: dict[str, Any]) -> Page:
    days = Days(evolve(band, world=evolve(world_of(band), house_tables=house_tables)))
    days.tell("The campaign has new tables.", notable=False)
    return days.page()


def undo(store: Store, name: str) -> Page:
    """Take back the ledger's last page, but never the campaign's beginning."""
    with store.writing():
        page = ledger.undo(store, name)
        if not ledger.muster(store, name).band.world:
            raise InputError("there is nothing to undo: the campaign has only just begun")
    return page


def _on_campaign(store: Store, name: str) -> Kept:
    kept = ledger.find(store, name)
    if not kept.band.world:
        start = f"To begin one: skirmish campaign {quoted(kept.band.name)}"
        raise InputError(f"{kept.band.name} is not on campaign", to_type=start)
    check_world(kept.band.world, rules_of(kept.band))
    return kept


def situation(store: Store, name: str) -> Situation:
    kept = _on_campaign(store, name)
    world = world_of(kept.band)
    here = [delve.name for delve in world.delves if delve.hex == world.at and delve.known]
    place = here[0] if here else whereabouts(world)
    if world.in_town:
        place = described(world.town, tables_of(world))
    options = () if kept.away_in else tuple(options_of(kept.band))
    return Situation(kept.band, capital(place), options, kept.away_in, kept.revision)


def choose(
    store: Store,
    name: str,
    option_id: str,
    revision: int | None = None,
    tactics: str = "careful",
    own_dice: OwnDice = OwnDice.NONE,
) -> SavedGame | None:
    """Take an option. Returns the game that it began: to be played, or finished by a bot."""
    with store.writing():
        kept = _on_campaign(store, name)
        if revision not in (None, kept.revision):
            raise ChangedElsewhereError(f"{kept.band.name} was changed elsewhere: nothing was done")
        options = {option.id: option for option in options_of(ledger.at_home(kept))}
        if option_id not in options:
            raise InputError(unknown("option", option_id, options))
        option = options[option_id]
        if option.act:
            ledger.write(store, name, lambda band, gone: autopilot.take(band, gone, option))
            return None
        saved = _start(store, kept.band, tactics, own_dice, option.id == REFEREE)
    if option.id == AUTO and saved.game.pending:
        saved.game.auto(Auto.ALL)
        saved.save()
    return saved


def _start(
    store: Store, band: Warband, tactics: str, own_dice: OwnDice, refereed: bool
) -> SavedGame:
    battle, name = world_of(band).battle, unused_game_name(store, band.name)
    assert battle
    setup = evolve(battle_setup(band), refereed=refereed)
    return start_game(store, name, setup, battle.seed, tactics, own_dice, band.name)


def play_an_adventure(store: Store, name: str, tactics: str = "careful") -> list[Page]:
    """A bot takes the band to its next dungeon and home again. It is saved whole or not at all."""
    with store.reading() as db:
        kept = _on_campaign(store, name)
        band, gone = ledger.at_home(kept), warbands.departed(db, kept)
    pages = list(autopilot.one_adventure(band, gone, tactics))
    with store.writing() as db:
        ledger.at_home(warbands.read(db, kept.id))
        for page in pages:
            kept = warbands.append(db, kept, page)
    return pages
