"""Saved games, and taking a warband into an adventure and out again."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from attrs import evolve

from skirmish.errors import InputError
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rules.rulebook import rules_from
from skirmish.formats.scenarios import RANDOM, load_setup
from skirmish.model.chapters import OwnDice
from skirmish.model.plan import Plan
from skirmish.model.setup import Setup
from skirmish.model.warband import Aftermath
from skirmish.modes.variant import variant_of
from skirmish.saves.homecoming import check_setting_out, only_borrows, page_for
from skirmish.saves.saved_game import SavedGame as SavedGame
from skirmish.starting import Crawl, new_game
from skirmish.store import Store, game_rows, warbands
from skirmish.store.game_rows import GameOutline, Header
from skirmish.warband import ledger
from skirmish.warband.members import checked_name, quoted


def warband_setup(
    store: Store,
    name: str,
    scenario: str | Path = "lair",
    *,
    army: str | Path | None = None,
    rules: str | Path | None = None,
    generator: str | Path | None = None,
    map: str | Path | Plan | None = None,
    stocking: str | Path | None = None,
    settings: Iterable[str] = (),
    warn: Warn = ignore,
) -> Setup:
    """The band, less those at home, under its own house rules with `rules` laid over them."""
    band = ledger.find(store, name).band
    if not band.active:
        cause = "everyone is staying at home" if band.members else "nobody is left: recruit first"
        raise InputError(f"{band.name} cannot set out, since {cause}")
    changes = band.house_rules
    if rules:
        game = rules_from(house_rules_for(army=None if army == RANDOM else army, scenario=scenario))
        changes = house_rules_for(rules, warn, kept=changes, game=game)
    setup = load_setup(
        scenario,
        party=band.party,
        army=army,
        rules=changes,
        generator=generator,
        map=map,
        stocking=stocking,
        settings=settings,
        warn=warn,
    )
    if only_borrows(setup):
        warn(f"this game only borrows the figures of {band.name}, and will not change the band")
    won = band.quests_won.get(setup.scenario.name, 0)
    return evolve(setup, mode=variant_of(setup.mode).for_a_band(won)) if setup.mode else setup


def start_game(
    store: Store,
    name: str,
    setup: Setup,
    seed: int | None = None,
    tactics: str = "careful",
    own_dice: OwnDice = OwnDice.NONE,
    warband: str | None = None,
    humans: Iterable[str] = (),
) -> SavedGame:
    """Begin a game and save it. With a `warband`, `setup` is from `warband_setup`."""
    name = checked_name(name, "game")
    game = new_game(setup, seed, tactics, own_dice, humans)
    place, seed = game.setup.scenario.title, game.summary.seed
    card = GameOutline(place, setup.party.name, seed, tactics, own_dice, humans=game.humans)
    card = evolve(card, refereed=setup.refereed)
    with store.writing() as db:
        kept = None if warband is None or only_borrows(setup) else warbands.find(db, warband)
        if kept:
            check_setting_out(kept, setup)
        game_rows.create(db, name, card, game.setup, game.chapters, kept.id if kept else None)
        saved = SavedGame(store, name)
        saved.save()
    return saved


def resume_game(
    store: Store,
    name: str,
    own_dice: OwnDice | None = None,
    tactics: str | None = None,
    humans: Iterable[str] | None = None,
) -> SavedGame:
    """Take up a saved game. Whatever is None stays as it was last played."""
    saved = SavedGame(store, name)
    if own_dice or tactics or humans:
        saved.play_with(own_dice, tactics, tuple(humans or ()))
    if saved.game.cut_short or not saved.game.pending:
        # Or it may have stood at a throw that the engine now makes, and that has ended it.
        saved.save()
    return saved


def onto_the_table(store: Store, saved: SavedGame) -> SavedGame:
    """The same adventure, refereed. One that is on the grid must not have begun."""
    game, card = saved.game, saved.header.card
    if game.setup.refereed:
        return saved
    if game.can_undo or not game.pending:
        go_on = f"To go on with it: skirmish play --game {quoted(saved.name)}"
        raise InputError(f'"{saved.name}" has begun on the grid', to_type=go_on)
    with store.writing():
        setup, name = evolve(game.setup, refereed=True), abandon_game(store, saved.name).name
        return start_game(store, name, setup, card.seed, card.tactics, card.own_dice, saved.warband)


def game_names(store: Store) -> list[str]:
    """The last to be played comes first."""
    with store.reading() as db:
        return game_rows.names(db)


def unused_game_name(store: Store, stem: str) -> str:
    with store.reading() as db:
        names = (f"{stem[:40]}-{n}" for n in count(1))
        return next(name for name in names if not game_rows.is_taken(db, name))


def saved_games(store: Store) -> list[Header]:
    with store.reading() as db:
        return game_rows.every(db)


def abandon_game(store: Store, name: str) -> Header:
    """Delete a game. A band that is in it comes home as it set out."""
    with store.writing() as db:
        header = game_rows.find(db, name)
        game_rows.delete(db, header)
    return header


def abandon_adventure(store: Store, warband: str) -> Header:
    with store.writing() as db:
        kept = warbands.find(db, warband)
        if kept.away_in is None:
            raise InputError(f"{kept.band.name} is not in an adventure")
        return abandon_game(store, kept.away_in)


def crawl_with_warband(store: Store, name: str, crawl: Crawl, dry_run: bool = False) -> Aftermath:
    """Apply the aftermath of a crawl that was played from `warband_setup`."""
    setup = crawl.setup
    with store.reading() if dry_run else store.writing() as db:
        kept = warbands.find(db, name)
        check_setting_out(kept, setup)
        page = page_for(kept.band, crawl, setup.rules, {})
        if not dry_run:
            warbands.append(db, kept, page)
    assert page.aftermath
    return page.aftermath
