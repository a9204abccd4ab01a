"""A game at the keyboard: each line typed either changes the game and saves it, or looks at it."""

import re
from collections.abc import Callable, Iterator
from textwrap import fill
from typing import Any

from rich.console import Console
from rich.text import Text

from skirmish.cli.console import ascii_only, in_full, warn
from skirmish.cli.ending import show_ending
from skirmish.cli.play import lookups
from skirmish.cli.play.answers import action_named, read_answer
from skirmish.cli.play.edits import FIELDS, read_note, read_place, read_set
from skirmish.cli.play.keyboard import at_a_terminal, lines
from skirmish.engine.game import Auto, Game
from skirmish.errors import InputError, nearest, unknown
from skirmish.formats.log import summary_json
from skirmish.formats.newcomers import read_add
from skirmish.model.chapters import Edit, Throw
from skirmish.model.decisions import Decision, Verb
from skirmish.model.events import Event
from skirmish.render.commentary import commentary
from skirmish.render.lessons import Tutor
from skirmish.render.maps.fight_text import labels
from skirmish.render.order_words import meanwhile
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.render.terminal.screen import Size, menu_of, screen
from skirmish.saves.games import SavedGame
from skirmish.starting import Crawl
from skirmish.store import ChangedElsewhereError, Store
from skirmish.text.english import capital

_RECAP = 40
"""Events that are told again on coming back to a game, or after an undo."""


class Session:
    def __init__(
        self, saved: SavedGame, console: Console, store: Store, tutor: Tutor | None = None
    ) -> None:
        self.saved = saved
        self.console = console
        self._store, self._tutor, self._lingers = store, tutor, True
        self._recap()
        self._changes: dict[str, Callable[[str], str | None]] = {
            "undo": self._undo,
            "redo": self._redo,
            "auto": self._auto,
            "step": self._step,
            "set": lambda words: self.game.edit(read_set(words, self.game.view(), self.labels)),
            "place": lambda words: self.game.edit(read_place(words, self.game.view(), self.labels)),
            "note": lambda words: self.game.edit(read_note(words)),
            "add": self._add,
            "rules": self._correct_rules,
        }

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def crawl(self) -> Crawl:
        return Crawl(self.game.setup, self.game.summary, tuple(self.saved.events))

    @property
    def labels(self) -> dict[str, str]:
        return labels(self.rebuilt)

    @property
    def size(self) -> Size:
        height = self.console.height if self.console.is_terminal else Size().height
        return Size(self.console.width, height, ascii_only(self.console))

    def summary_json(self) -> dict[str, Any]:
        return summary_json(self.game.summary)

    def _recap(self) -> None:
        self.events: list[Event] = []
        self.rebuilt = RebuiltState()
        self._catch_up()
        self.news_from = max(0, len(self.events) - _RECAP)

    def _catch_up(self) -> None:
        self.news_from, self.events = len(self.events), self.game.events
        for event in self.events[self.news_from :]:
            self.rebuilt.note(event)

    def welcome_back(self, house_rules: str | None) -> str:
        """Take up a saved game, with corrected house rules if any are given."""
        words = f'Going on with "{self.saved.name}".'
        if house_rules and not self.game.summary.outcome:
            words += f" {self._correct_rules(house_rules)}"
            self.saved.save()
            self._recap()
        return words

    def run(self, remark: str = "", until_over: bool = False) -> None:
        """Play until the player quits or the input ends; or with `until_over`, the game does."""
        self._lingers = not until_over
        self._show(remark)
        history = str(self._store.path.with_name("history.txt"))
        for line in lines(self.phrases, self.console.print, history):
            try:
                self._hear(line)
            except InputError as error:
                self._complain(in_full(error))
            except ChangedElsewhereError as error:
                # A script's later lines were meant for the game as it was.
                if not at_a_terminal():
                    raise
                self.saved.reload()
                self._recap()
                self._show(f"{capital(str(error))} Here is the game as it now stands.")
            if until_over and not self.game.pending:
                return
        if self.game.pending and self.game.summary.outcome and not at_a_terminal():
            # A script that knows nothing of the advancement dice still brings its band home.
            self._hear("auto all")

    def _complain(self, words: str) -> None:
        rows = (fill(line, self.console.width) for line in capital(words).splitlines())
        self.console.print(Text("\n".join(rows), "red"))

    def _show(self, remark: str = "") -> None:
        """The open question; or the whole story, if the crawl is over."""
        question, notice = self.game.pending, self.saved.notice()
        if question is None:
            show_ending(self.console, self.crawl, self.saved.aftermath)
            if notice:
                self.console.print(notice)
            undo = ", or undo to go back" if self.saved.can_undo else ""
            if self._lingers:
                self.console.print(f"The crawl is over. Type quit{undo}.", style="bold")
            return
        self._ask(question, f"{notice} {remark}".strip())

    def _ask(self, question: Decision | Throw, remark: str) -> None:
        news = commentary(self.events, self.news_from)
        remark = remark or (self._tutor.lesson(question, news) if self._tutor else "")
        remark = remark or meanwhile(self.events[self.news_from :], self.rebuilt.pieces)
        odds = lookups.odds_on_offer(self.game)
        page = screen(self.game.view(), question, self.rebuilt, news, self.size, odds, remark)
        self.console.print(page, no_wrap=True, crop=True)

    def _hear(self, line: str) -> None:
        """Act on one line. A mistaken one raises before anything has changed."""
        word, _, rest = line.partition(" ")
        word = word.casefold()
        if self._names_an_action(line):
            word = ""
        if look := lookups.figure_sheet if word == "look" and rest else lookups.COMMANDS.get(word):
            self.console.print(
                look(lookups.Sight(self.game, self.rebuilt, self.news_from, self.size), rest)
            )
        elif word == "look" or not (line or isinstance(self.game.pending, Throw)):
            self._show()
        else:
            change = self._changes.get(word)
            remark = change(rest) if change else self._answer(line)
            self.saved.save()
            if word in ("undo", "redo", "step"):
                self._recap()
            else:
                self._catch_up()
            self._show(remark or "")

    def _names_an_action(self, line: str) -> bool:
        """One such as "place ward" is not the command that it begins with."""
        options = self.game.pending.options if isinstance(self.game.pending, Decision) else ()
        return " " in action_named(line, options)[0]

    def _answer(self, line: str) -> str | None:
        question = self.game.pending
        if isinstance(question, Throw) and (faces := _dice_in(line, question)) is not None:
            self.game.roll(faces)
            return None
        if isinstance(question, Decision):
            view, said = self.game.view(), re.sub(r"(?i) once$", "", line)
            if answer := read_answer(said, view, question, menu_of(view, question), self.labels):
                self.game.answer(answer, once=said != line)
                return None
        raise InputError(self._what_is_possible(line))

    def _what_is_possible(self, line: str) -> str:
        question = self.game.pending
        guess = nearest(line[:40], self.phrases()) or nearest(line.split()[0][:40], self.phrases())
        complaint = f'"{line[:40]}" is not possible now.'
        complaint += f' Did you mean "{guess}"?' if guess else ""
        if isinstance(question, Decision):
            count = len(menu_of(self.game.view(), question))
            verbs = ", ".join(dict.fromkeys(option.word for option in question.options))
            verbs = "an option's first words" if verbs == Verb.CHOOSE else verbs
            return f"{complaint} Type a number from 1 to {count}, or {verbs}, or help."
        if isinstance(question, Throw):
            return f"{complaint} Type {question.count} dice, press Enter, or type help."
        return f"{complaint} The crawl is over: type undo, map, party, log or quit."

    def phrases(self) -> Iterator[str]:
        """All that makes sense to type now, for completion."""
        question, view = self.game.pending, self.game.view()
        if isinstance(question, Decision):
            for option in question.options:
                yield f"{option.word} {option.subject}".strip()
                if option.verb is Verb.GO:
                    yield from (f"go {view.dungeon.areas[int(a)].name}" for a in option.choices)
        yield from (*lookups.COMMANDS, *self._changes, "auto fight", "auto all", "look", "quit")
        yield from ("step in", "step in always", "step out")
        for figure in (*view.party.figures, *view.foes()):
            yield from (f"place {figure.id}", f"look {figure.id}")
            yield from (f"set {figure.id} {field}" for field in FIELDS)

    def _undo(self, words: str) -> str:
        times = self._repeat("undo", words, self.saved.undo, lambda: self.game.can_undo)
        return f"Undone{times}. The dice will fall as before, and redo takes this back."

    def _redo(self, words: str) -> str:
        return f"Redone{self._repeat('redo', words, self.saved.redo, lambda: self.game.can_redo)}."

    def _repeat(
        self, word: str, words: str, do: Callable[[], None], can: Callable[[], bool]
    ) -> str:
        if not re.fullmatch(r"(0*[1-9][0-9]{0,5})?", words):
            raise InputError(f"type {word}, or {word} 3 to do so three times")
        do()
        done = 1
        while done < int(words or 1) and can():
            do()
            done += 1
        return f" {done} times" if done > 1 else ""

    def _step(self, words: str) -> str:
        if words.casefold() in ("in always", "out"):
            self.game.ask_always(always := words.casefold() != "out")
            return (
                "You will be asked every turn, until you step out." if always else "Orders stand."
            )
        if not (turn := re.fullmatch(r"(?i)in(?: (?:at )?(?:turn )?([0-9]{1,6}))?", words)):
            raise InputError("type step in, step in 12 for that turn, step in always, or step out")
        self.saved.step_in(int(turn[1]) if turn[1] else None)
        return "You step in. Carry on, and the dice will fall as before."

    def _auto(self, words: str) -> None:
        how_much = {"": Auto.DECISION, "rest": Auto.ALL} | {auto.value: auto for auto in Auto}
        if words.casefold() not in how_much:
            raise InputError(unknown("kind of auto", words, ["fight", "all"]))
        self.game.auto(how_much[words.casefold()])

    def _add(self, words: str) -> None:
        self.game.edit(read_add(words, self.game.setup, self.game.view().rules))

    def _correct_rules(self, path: str) -> str:
        if not path:
            raise InputError("type rules FILE to play on with those house rules, or why RULE")
        rules = self.saved.corrected_rules(path.strip("\"'"), warn)
        if rules == self.game.view().rules:
            return "Those rules are already in force."
        self.game.edit(Edit(rules=rules))
        return "The corrected rules are in force from now on."


def _dice_in(line: str, throw: Throw) -> list[int] | None:
    """`1 3`, `1,3`, or `13` for small dice. None if the line is something else."""
    faces = line.replace(",", " ").split()
    if not all(face.isascii() and face.isdigit() and len(face) <= 100 for face in faces):
        return None
    if throw.sides < 10:
        faces = list("".join(faces))
    return [int(face) for face in faces]
