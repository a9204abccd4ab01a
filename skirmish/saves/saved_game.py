"""A game and its place in the store."""

from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection

from attrs import evolve

from skirmish.engine.game import Game
from skirmish.errors import InputError
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rules.rulebook import Changes
from skirmish.formats.scenarios import corrected_rules
from skirmish.model.chapters import Chapter, OwnDice, Throw
from skirmish.model.events import Event
from skirmish.model.facts import Summary
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Aftermath, Warband
from skirmish.saves.homecoming import check_setting_out, closing_throws, page_for
from skirmish.starting import Crawl, human_sides, players_for
from skirmish.store import ChangedElsewhereError, Store, game_rows, warbands
from skirmish.store.chapters import read_history, read_state, write_chapters
from skirmish.store.game_rows import Header
from skirmish.text.english import counted
from skirmish.warband.members import quoted

_BEGUN_AGAIN = (
    "The rules have changed since it was saved in turn {}, so a step of turn {} begins again. "
    "The game as it was saved is kept among the deleted games."
)


class SavedGame:
    """Call `save` after every input to `game`."""

    game: Game
    tactics: str
    header: Header
    _band: Warband | None
    _stored: tuple[Chapter, ...]
    _notices: list[str]

    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._load(name)

    @property
    def name(self) -> str:
        return self.header.name

    @property
    def warband(self) -> str | None:
        return self._band.name if self._band else None

    @property
    def own_dice(self) -> OwnDice:
        return self.game.own_dice

    @property
    def aftermath(self) -> Aftermath | None:
        """What it did to its warband, once that has been applied and unless it was undone."""
        return self.header.aftermath

    @property
    def events(self) -> list[Event]:
        return [*self.game.events, *(self.aftermath.events if self.aftermath else ())]

    @property
    def can_undo(self) -> bool:
        try:
            with self._store.reading() as db:
                self._check_may_go_back(db)
        except (InputError, ChangedElsewhereError):
            return False
        return self.game.can_undo

    def notice(self) -> str:
        """What the player must be told of how it was opened or replayed. Each is given once."""
        self._note_any_rewinding()
        words, self._notices = self._notices, []
        return " ".join(words)

    def play_with(
        self,
        own_dice: OwnDice | None = None,
        tactics: str | None = None,
        humans: tuple[str, ...] = (),
    ) -> None:
        """Change how it is played. Whatever is not given stays as it is."""
        game, tactics = self.game, tactics or self.tactics
        players = players_for(tactics, self.header.card.seed, game.setup)
        game.seat(players, human_sides(humans or game.humans, players), own_dice or game.own_dice)
        self.tactics = tactics

    def save(self) -> Aftermath | None:
        """Returns the aftermath if this save applied it. If it fails, it can be tried again."""
        self._note_any_rewinding()
        header, game, summary = self.header, self.game, self.game.summary
        card = evolve(
            header.card,
            tactics=self.tactics,
            own_dice=game.own_dice,
            humans=game.humans,
            turn=summary.turns,
            outcome=None if game.pending else summary.outcome,
            winner=summary.winner,
        )
        same = min(len(game.chapters), len(self._stored))
        while same and game.chapters[same - 1] is not self._stored[same - 1]:
            same -= 1
        if same == len(game.chapters) == len(self._stored) and card == header.card:
            with self._store.reading() as db:
                game_rows.check_current(db, header)
            return None
        with self._store.writing() as db:
            game_rows.check_current(db, header)
            if header.card.outcome and not card.outcome:
                self._check_may_go_back(db)
                game_rows.note_aftermath(db, header, None)
            if game.abandoned > 1 or game.cut_short:
                game_rows.set_aside(db, header)
            if header.warband and card.outcome and not header.card.outcome:
                self._settle(db, header.warband)
            game_rows.update(db, header, card, game.undone)
            write_chapters(db, header.id, game.chapters, same)
            saved = game_rows.find(db, header.name)
        self.header, self._stored = saved, game.chapters
        game.abandoned, game.cut_short = 0, False
        return None if header.aftermath else saved.aftermath

    def undo(self) -> None:
        """Take back the last input, and save."""
        self._go_back(self.game.undo)

    def step_in(self, turn: int | None = None) -> None:
        self._go_back(lambda: self.game.step_in(turn))

    def _go_back(self, how: Callable[[], None]) -> None:
        with self._store.reading() as db:
            game_rows.check_current(db, self.header)
            self._check_may_go_back(db)
        how()
        self.save()

    def redo(self) -> None:
        self.game.redo()
        self.save()

    def corrected_rules(self, source: str | Path, warn: Warn = ignore) -> Rulebook:
        """The game's rules with this house-rules file in place of the one it began with."""
        own: Changes = self._band.house_rules if self._band else {}
        setup = self.game.setup
        changes = house_rules_for(source, warn, kept=own, game=setup.scenario_rules or setup.rules)
        return corrected_rules(setup, changes, warn)

    def reload(self) -> None:
        """Drop what is unsaved, and take up the game as the store has it. `game` is replaced."""
        how = self.own_dice, self.tactics, self.game.humans
        self._load(self.name)
        self.play_with(*how)

    def _load(self, name: str) -> None:
        with self._store.reading() as db:
            header = game_rows.find(db, name)
            setup, history = game_rows.setup_of(db, header), read_history(db, header.id)
            band = warbands.read(db, header.warband).band if header.warband else None
        card = header.card
        players = players_for(card.tactics, card.seed, setup)
        humans = human_sides(card.humans, players)
        self.game = Game(
            setup, history.chapters, players, humans, card.own_dice, history.undone, read_state
        )
        self.game.closing_throws = self._closing_throws
        self.tactics = card.tactics
        self.header, self._band, self._stored, self._notices = header, band, history.chapters, []
        if history.unread:
            unread = counted(history.unread, "event")
            self._notices.append(f"Its journal omits {unread} that this version cannot read.")
        if header.reversed:
            self._notices.append("This adventure was undone, and is not in its band's ledger.")

    def _note_any_rewinding(self) -> None:
        if self.game.rewound:
            self._notices.append(
                _BEGUN_AGAIN.format(self.header.card.turn, self.game.summary.turns)
            )
            self.game.rewound = False

    def _closing_throws(self, summary: Summary) -> list[Throw]:
        if not self._band or self.header.card.outcome:
            return []
        return closing_throws(self._band, self.game.setup, summary)

    def _check_may_go_back(self, db: Connection) -> None:
        """A finished game takes its band back only if that is just as it set out."""
        header = self.header
        if not header.card.outcome:
            return
        if self.aftermath and self.warband:
            raise InputError(
                f"this adventure is in the ledger of {self.warband}, so undo ends here",
                to_type=f"To reverse its aftermath: skirmish warband undo {quoted(self.warband)}",
            )
        if self.aftermath:
            raise InputError("this adventure is over, and its warband is no longer kept here")
        kept = warbands.read(db, header.warband) if header.warband else None
        if header.reversed and not (kept and kept.pages + 1 == header.page):
            raise InputError("this adventure was undone, and its band has gone on without it")
        if kept:
            check_setting_out(kept, self.game.setup)

    def _settle(self, db: Connection, warband: int) -> None:
        game, kept = self.game, warbands.read(db, warband)
        crawl = Crawl(game.setup, game.summary, tuple(game.events))
        own_dice: dict[str, list[int]] = {}
        for throw, faces in zip(
            self._closing_throws(game.summary), game.closing_dice, strict=False
        ):
            own_dice.setdefault(throw.figure or "", []).extend(faces)
        page = page_for(kept.band, crawl, game.view().rules, own_dice)
        warbands.append(db, kept, page)
        game_rows.note_aftermath(db, self.header, page.aftermath)
