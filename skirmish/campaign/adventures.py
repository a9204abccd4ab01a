"""Saved games, and taking a warband into an adventure and out again."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from attrs import evolve

from skirmish.campaign.aftermath import come_home
from skirmish.campaign.house_rules import laid_over
from skirmish.campaign.ledger import at_home
from skirmish.campaign.members import checked_name, quoted
from skirmish.engine.game import Game
from skirmish.errors import InputError
from skirmish.formats.faults import Warn, ignore
from skirmish.formats.rulebook import Changes
from skirmish.formats.scenarios import corrected_rules, load_setup
from skirmish.formats.text import one_line
from skirmish.games import Crawl, human_sides, new_game, players_for
from skirmish.model.events import Event
from skirmish.model.plan import Plan
from skirmish.model.record import OwnDice
from skirmish.model.results import Outcome
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup
from skirmish.model.warband import Aftermath, Page, Warband
from skirmish.model.world import CAMPAIGN
from skirmish.modes.variant import variant_of
from skirmish.store import ChangedElsewhereError, Store, games, warbands
from skirmish.store.backups import Occasion
from skirmish.store.games import Card, Header
from skirmish.store.warbands import Kept


class SavedGame:
    """A game and its place in the store. Call `save` after every input to `game`."""

    def __init__(self, store: Store, header: Header, game: Game, warband: str | None) -> None:
        self.game = game
        self.warband = warband
        self.tactics, self.own_dice = header.card.tactics, header.card.own_dice
        self._store, self._header = store, header
        self._stored = list(game.chapters)

    @property
    def name(self) -> str:
        return self._header.name

    @property
    def aftermath(self) -> Aftermath | None:
        """What it did to its warband, once that has been applied and unless it was undone."""
        return self._header.aftermath

    @property
    def events(self) -> list[Event]:
        return [*self.game.events, *(self.aftermath.events if self.aftermath else ())]

    def save(self) -> Aftermath | None:
        """Returns the aftermath if this save applied it. If it fails, it can be tried again."""
        header, chapters, summary = self._header, self.game.chapters, self.game.summary
        card = evolve(header.card, tactics=self.tactics, own_dice=self.own_dice)
        card = evolve(card, humans=self.game.humans)
        card = evolve(card, turn=summary.turns, outcome=summary.outcome, winner=summary.winner)
        pairs = zip(chapters, self._stored, strict=False)
        unchanged = next((n for n, (new, old) in enumerate(pairs) if new is not old), None)
        if unchanged is None and len(chapters) == len(self._stored):
            if card == header.card:
                with self._store.reading() as db:
                    games.check_current(db, header)
                return None
        else:
            self._check_not_settled()
        if unchanged is None:
            unchanged = min(len(chapters), len(self._stored))
        with self._store.writing() as db:
            games.check_current(db, header)
            if header.warband and header.card.outcome and not card.outcome:
                _setting_out(warbands.read(db, header.warband), self.game.setup)
            if header.warband and card.outcome and not header.card.outcome:
                self._settle(db, warbands.read(db, header.warband))
            games.update(db, header, card, chapters, unchanged)
            saved = games.find(db, header.name)
        self._header, self._stored = saved, list(chapters)
        return None if header.aftermath else saved.aftermath

    def undo(self) -> None:
        """Take back the last input, and save."""
        header = self._header
        with self._store.reading() as db:
            games.check_current(db, header)
            self._check_not_settled()
            if header.warband and header.card.outcome:
                _setting_out(warbands.read(db, header.warband), self.game.setup)
        self.game.undo()
        self.save()

    def corrected_rules(self, source: str | Path, warn: Warn = ignore) -> Rulebook:
        """The game's rules with this house-rules file in place of the one it began with."""
        own: Changes = {}
        if self._header.warband:
            with self._store.reading() as db:
                own = warbands.read(db, self._header.warband).band.house_rules
        return corrected_rules(self.game.setup, laid_over(own, source, warn), warn)

    def reload(self) -> None:
        """Drop what is unsaved, and take up the game as the store has it. `game` is replaced."""
        fresh = resume_game(self._store, self.name, self.own_dice, self.tactics, self.game.humans)
        self.game, self.warband = fresh.game, fresh.warband
        self._header, self._stored = fresh._header, fresh._stored

    def _check_not_settled(self) -> None:
        if not self.aftermath:
            return
        if not self.warband:
            raise InputError("this adventure is over, and its warband is no longer kept here")
        raise InputError(
            f"this adventure is in the ledger of {self.warband}, so undo ends here. "
            f"To reverse its aftermath: skirmish warband undo {quoted(self.warband)}"
        )

    def _settle(self, db: Connection, kept: Kept) -> None:
        game = self.game
        crawl = Crawl(game.setup, game.summary, tuple(game.events))
        page = _page_for(kept.band, crawl, game.view().rules)
        assert page.aftermath
        self._store.back_up_if_room(Occasion.AFTERMATH)
        warbands.append(db, kept, page)
        games.note_aftermath(db, self._header, page.aftermath, kept.pages + 1)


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
    with store.reading() as db:
        band = warbands.find(db, one_line(name)).band
    if not band.active:
        cause = "everyone is staying at home" if band.members else "nobody is left: recruit first"
        raise InputError(f"{band.name} cannot set out, since {cause}")
    changes = laid_over(band.house_rules, rules, warn) if rules else band.house_rules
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


def only_borrows(setup: Setup) -> bool:
    """A game of rivals is no adventure of their band's: nothing comes home from it."""
    return len(variant_of(setup.mode).parties(setup.party)) > 1


def _page_for(band: Warband, crawl: Crawl, rules: Rulebook) -> Page:
    setup, summary, battle = crawl.setup, crawl.summary, band.world and band.world.battle
    if battle and (setup.scenario.name, summary.seed) == (CAMPAIGN, battle.seed):
        # The campaign is built on saved games, and is loaded only by those who are on one.
        from skirmish.campaign.world.battles import after_battle

        return after_battle(band, crawl, rules)
    return come_home(_moved_on(band, setup, summary.outcome), summary, setup.scenario.title, rules)


def _moved_on(band: Warband, setup: Setup, outcome: Outcome | None) -> Warband:
    """A chain of quests is won in order: one played out of turn does not count."""
    name = setup.scenario.name
    due = band.quests_won.get(name, 0) + 1
    if outcome is Outcome.SUCCESS and variant_of(setup.mode).link_in_chain == due:
        return evolve(band, quests_won=band.quests_won | {name: due})
    return band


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
    card = Card(game.setup.scenario.title, setup.party.name, game.summary.seed, tactics, own_dice)
    with store.writing() as db:
        kept = (
            None if warband is None or only_borrows(setup) else warbands.find(db, one_line(warband))
        )
        if kept:
            _setting_out(kept, setup)
        header = games.create(db, name, card, game.setup, game.chapters, kept.id if kept else None)
        saved = SavedGame(store, header, game, kept.band.name if kept else None)
        saved.save()
    # Its player may never close the store in good order, nor reach an aftermath.
    store.back_up_if_room(Occasion.LATEST)
    return saved


def resume_game(
    store: Store,
    name: str,
    own_dice: OwnDice | None = None,
    tactics: str | None = None,
    humans: Iterable[str] | None = None,
) -> SavedGame:
    """Take up a saved game. Whatever is None stays as it was last played."""
    with store.reading() as db:
        header = games.find(db, one_line(name))
        setup, chapters = games.read(db, header)
        warband = warbands.read(db, header.warband).band.name if header.warband else None
    own_dice, tactics = own_dice or header.card.own_dice, tactics or header.card.tactics
    players = players_for(tactics, header.card.seed, setup)
    game = Game(
        setup, chapters, players, human_sides(humans or header.card.humans, players), own_dice
    )
    saved = SavedGame(store, header, game, warband)
    saved.own_dice, saved.tactics, saved._stored = own_dice, tactics, chapters
    if game.summary.outcome and not header.card.outcome:
        # It stood at a throw that the engine now makes, and that has ended it.
        saved.save()
    return saved


def game_names(store: Store) -> list[str]:
    """The last to be played comes first."""
    with store.reading() as db:
        return games.names(db)


def unused_game_name(store: Store, stem: str) -> str:
    taken = {name.casefold() for name in game_names(store)}
    names = (f"{stem[:40]}-{n}" for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def saved_games(store: Store) -> list[Header]:
    with store.reading() as db:
        return [games.find(db, name) for name in games.names(db)]


def abandon_game(store: Store, name: str) -> tuple[Header, Path]:
    """Remove a game; a band that is in it comes home as it set out. Gives the backup's path."""
    with store.writing() as db:
        header = games.find(db, one_line(name))
        backup = store.back_up(Occasion.REMOVAL)
        games.remove(db, header)
    return header, backup


def abandon_adventure(store: Store, warband: str) -> tuple[Header, Path]:
    with store.writing() as db:
        kept = warbands.find(db, one_line(warband))
        if kept.away_in is None:
            raise InputError(f"{kept.band.name} is not in an adventure")
        return abandon_game(store, kept.away_in)


def crawl_with_warband(store: Store, name: str, crawl: Crawl, dry_run: bool = False) -> Aftermath:
    """Apply the aftermath of a crawl that was played from `warband_setup`."""
    setup = crawl.setup
    with store.reading() if dry_run else store.writing() as db:
        kept = warbands.find(db, one_line(name))
        _setting_out(kept, setup)
        page = _page_for(kept.band, crawl, setup.rules)
        if not dry_run:
            store.back_up_if_room(Occasion.AFTERMATH)
            warbands.append(db, kept, page)
    assert page.aftermath
    return page.aftermath


def _setting_out(kept: Kept, setup: Setup) -> None:
    """Refuse a band that is busy, or is no longer the party that `setup` was made from."""
    if only_borrows(setup):
        raise InputError(f"the heroes of {setup.scenario.name} are rivals, so it has no aftermath")
    if at_home(kept).party != setup.party:
        raise ChangedElsewhereError(
            f"{kept.band.name} has been changed elsewhere since this adventure began, "
            "so nothing was saved"
        )
