"""A campaign at the keyboard. Its games are handed to a `Session`."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from skirmish.cli.console import in_full
from skirmish.cli.ending import show_ending
from skirmish.cli.play.keyboard import at_a_terminal, lines
from skirmish.cli.play.refereeing import session_for
from skirmish.errors import InputError, nearest
from skirmish.model.chapters import OwnDice
from skirmish.render.maps.region import hex_text
from skirmish.render.terminal.town import (
    account_of,
    acquaintances,
    menu_table,
    news_table,
    pairs_table,
    standing,
    town_heading,
)
from skirmish.render.terminal.warbands import band_table
from skirmish.saves import campaigns
from skirmish.saves.games import SavedGame, resume_game
from skirmish.starting import Crawl
from skirmish.store import ChangedElsewhereError, Store
from skirmish.text.english import capital
from skirmish.warband import ledger
from skirmish.warband.members import rules_of

_WORDS = ("map", "party", "people", "roads", "look", "undo", "redo", "adventure", "help", "quit")
_HELP = """\
Type an option's number. Or:
  map        the region
  party      the band's figures
  people     patrons, villains and the rival band
  roads      where else the band can go
  look       the options again
  undo       take back the last answer; the dice will fall as before
  redo       give again what was undone
  adventure  let a bot take the band through its next dungeon, and home
  quit       all is saved already"""


class Visit:
    def __init__(
        self, store: Store, name: str, screen: Console, tactics: str, own_dice: OwnDice
    ) -> None:
        self._store, self._name, self._screen = store, name, screen
        self._tactics, self._own_dice = tactics, own_dice
        self._now = campaigns.situation(store, name)

    def watch(self, adventures: int, onward: bool = False) -> None:
        """Let a bot play, and tell what is worth telling. Unless `onward`, an ending stops it."""
        due = self._now.band.adventures + adventures
        while self._now.band.adventures < due:
            pages = campaigns.play_an_adventure(self._store, self._name, self._tactics)
            news = (item for page in pages if page.band.world for item in page.band.world.news)
            self._screen.print(news_table(item for item in news if item.notable), "")
            self._now = campaigns.situation(self._store, self._name)
            if self._now.world.ended and not onward:
                break
        self._screen.print(Text("\n".join(standing(self._now.band, self._now.world))), end="\n\n")

    def run(self) -> None:
        """Play until the player quits, or the input ends."""
        if self._now.game and not self._play(resume_game(self._store, self._now.game)):
            return
        self._screen.print(hex_text(self._now.world), no_wrap=True, crop=True, end="\n\n")
        self._show()
        for line in lines(self._phrases, self._screen.print):
            try:
                if not self._hear(line.casefold()):
                    return
            except (InputError, ChangedElsewhereError) as error:
                stale = isinstance(error, ChangedElsewhereError)
                if stale and not at_a_terminal():
                    raise
                self._screen.print(Text(capital(in_full(error)), "red"))
                if stale:
                    self._show()

    def _phrases(self) -> Iterator[str]:
        yield from (*(option.id for option in self._now.options), *_WORDS)

    def _show(self, news: bool = True) -> None:
        now = self._now = campaigns.situation(self._store, self._name)
        if news:
            self._screen.print(news_table(now.world.news), "")
        self._screen.print(town_heading(now.band, now.world, now.place))
        pips = [(f"{t.name} {t.level}/{now.top_level}", words) for t, words in now.threats]
        if pips and not now.world.ended:
            self._screen.print("", pairs_table(pips))
        near, far = self._menu(roads=False), self._menu(roads=True)
        if len(far) > 1:
            far = [(f"{far[0][0]}-{far[-1][0]}", 'Other towns and dungeons: type "roads"')]
        self._screen.print("", menu_table([*near, *far]))
        self._screen.print(f"Type a number, or {', '.join(_WORDS)}.", style="dim")

    def _menu(self, roads: bool) -> list[tuple[str, str]]:
        options = enumerate(self._now.options, 1)
        return [(str(n), o.label) for n, o in options if (o.verb in ("delve", "move")) == roads]

    def _hear(self, line: str) -> bool:
        """Returns False if the player has left off in the middle of a game."""
        match line:
            case "map":
                self._screen.print(hex_text(self._now.world), no_wrap=True, crop=True)
            case "party":
                self._screen.print(band_table(self._now.band, rules_of(self._now.band)))
            case "people":
                world = self._now.world
                rows = ((each.name, account_of(each, world)) for each in acquaintances(world))
                self._screen.print(pairs_table(rows))
            case "roads":
                self._screen.print(menu_table(self._menu(roads=True) or [("", "Only from town.")]))
            case "help":
                self._screen.print(_HELP)
            case "look" | "":
                self._show()
            case "undo":
                self._screen.print(f"Undone: {campaigns.undo(self._store, self._name).text}.")
                self._show(news=False)
            case "redo":
                self._screen.print(f"Redone: {ledger.redo(self._store, self._name).text}.")
                self._show(news=False)
            case "adventure":
                self._now = campaigns.situation(self._store, self._name)
                self.watch(1)
                self._show(news=False)
            case _:
                return self._choose(line)
        return True

    def _choose(self, line: str) -> bool:
        ids = {str(n): option.id for n, option in enumerate(self._now.options, 1)}
        chosen = ids.get(line, line.replace(" ", ":"))
        if chosen not in ids.values():
            guess = nearest(line[:40], list(self._phrases()))
            hint = f' Did you mean "{guess}"?' if guess else ""
            raise InputError(f'"{line[:40]}" is not possible now.{hint} Type 1 to {len(ids)}.')
        saved = campaigns.choose(
            self._store, self._name, chosen, self._now.revision, self._tactics, self._own_dice
        )
        if saved and not self._play(saved):
            return False
        self._show()
        return True

    def _play(self, saved: SavedGame) -> bool:
        """Returns whether the game is over."""
        if saved.game.pending:
            session_for(saved, self._screen, self._store).run(until_over=True)
        else:
            crawl = Crawl(saved.game.setup, saved.game.summary, tuple(saved.events))
            show_ending(self._screen, crawl, saved.aftermath)
        return not saved.game.pending
