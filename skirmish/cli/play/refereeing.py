"""A refereed game at the keyboard: its lines, and its screen."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import filterfalse
from textwrap import fill
from typing import Any

from attrs import evolve
from rich.console import Console
from rich.text import Text

from skirmish.cli.console import in_full, warn
from skirmish.cli.play.answers import figure_named
from skirmish.cli.play.lookups import HELP
from skirmish.cli.play.session import Session
from skirmish.dice.expression import DICE
from skirmish.engine.summary import summary_of
from skirmish.engine.view import View
from skirmish.errors import InputError, nearest
from skirmish.formats.files import bundled
from skirmish.formats.log import summary_json
from skirmish.formats.tables.roll_tables import table_to_call
from skirmish.model.chapters import Throw
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.events import StatusChanged
from skirmish.model.results import Status
from skirmish.model.rulebook import tables_of
from skirmish.model.state import Figure
from skirmish.render.commentary import Weight
from skirmish.render.dangers import alarm_words
from skirmish.render.prompts import label, prompt
from skirmish.render.referee import guide, heading, news, standing
from skirmish.render.terminal.screen import menu_of
from skirmish.rules.effects.actions import usable
from skirmish.rules.tabletop.calls import PROCEDURES, on_the_table
from skirmish.rules.tabletop.declaring import any_call, as_usual, by_default
from skirmish.rules.tabletop.sequence import RULE
from skirmish.saves.games import SavedGame
from skirmish.store import Store
from skirmish.text.english import capital
from skirmish.text.safety import folded, harmless

_FIRST = ("melee", "shoot", "cast", "use", "heal", "turn", "next", "explore", "muster", "remove")
_FOR_THE_GRID = re.compile("[0-9]|declare|auto|place|advise|step")
"""How those lines of `play` begin that have no meaning here."""
_NAMING = ("--level", "--range", "--target", "--count", "at", "on", "v", "vs", "against", "and")
"""Words that may stand between a call's arguments, as they do for `roll`."""


class Refereeing(Session):
    _said: Collection[tuple[str, str]] = ()

    def summary_json(self) -> dict[str, Any]:
        """With every enemy that has been met, less any that were taken off the table."""
        _, state, _ = self.game.view().to_rehearse()
        gone = {e.figure for e in self.events if isinstance(e, StatusChanged) and e.rule == RULE}
        met = [f.id for f in self.game.view().figures.values() if not f.hero and f.id not in gone]
        enemies = summary_json(summary_of(evolve(state, roster=met)))["figures"]
        return super().summary_json() | {"enemies": enemies}

    def _ask(self, question: Decision | Throw, remark: str) -> None:
        view, say = self.game.view(), self.console.print
        if remark:
            say(Text(f"» {remark}", "green"))
        asked = harmless(prompt(view, question))
        for line in news(self.game, self.news_from):
            if line.text not in asked:
                say(Text(line.text, "bold" if line.weight is Weight.NOTABLE else ""))
        if any_call(question):
            self._set_out(view)
        say(Text(asked, "bold"))
        if isinstance(question, Throw):
            say("Type the dice, such as 1 3, or press Enter and the engine rolls.", style="dim")
            return
        for n, option in enumerate(() if _range(question) else menu_of(view, question), 1):
            say(Text.assemble((f"{n:2} ", "cyan"), harmless(label(view, question, option))))
        if any_call(question):
            usual = "melee, shoot, cast, use, heal, turn" if view.fight else "explore, end"
            say(f"Or type: {usual}, add, undo, help, quit", style="dim")

    def _set_out(self, view: View) -> None:
        """Only what has changed since it was last said."""
        facts = ", ".join(filter(None, [heading(view), alarm_words(view)]))
        title = f"-- Turn {view.turn}: {harmless(facts)} ".ljust(self.size.width, "-")
        sides = ((view.party.figures, "blue"), (view.foes(), "red"))
        parts = [Text("; ".join(_entry(view, f) for f in side), ink) for side, ink in sides if side]
        parts += [Text(fill(step, self.size.width, subsequent_indent="  ")) for step in guide(view)]
        self.console.print(Text(title, "blue"))
        for part in parts:
            if (title, part.plain) not in self._said:
                self.console.print(part)
        self._said = {(title, part.plain) for part in parts}

    def _hear(self, line: str) -> None:
        self._said = () if line.casefold() in ("", "look") else self._said
        if line.casefold() in ("help", "?", "help all"):
            words = PROCEDURES if line.casefold() == "help all" else (*_FIRST, "end")
            rows = [(PROCEDURES[word].usage, PROCEDURES[word].text) for word in words]
            rows += [("help all", "Every other procedure: wills, trap, test, table and the rest")]
            rows += [(use, capital(HELP[use])) for use in filterfalse(_FOR_THE_GRID.match, HELP)]
            self.console.print(
                *(Text.assemble((f"{use}  ", "cyan"), text) for use, text in rows), sep="\n"
            )
        else:
            super()._hear(line)

    def _answer(self, line: str) -> str | None:
        question, view = self.game.pending, self.game.view()
        if (ruler := _range(question)) and line[:1].isdigit():
            if (inches := line.rstrip('"')) not in ruler.choices:
                raise InputError(f"type the range, from 1 to {ruler.choices[0]}, or undo")
            self.game.answer(ruler.answer(inches))
            return None
        word, _, rest = line.partition(" ")
        word = word.casefold().replace("_", "-")
        is_a_roll = DICE.fullmatch(line) or folded(line) in map(folded, tables_of(view.rules))
        if is_a_roll and word not in PROCEDURES:
            word, rest = "table", line
        if word not in PROCEDURES or not question:
            return super()._answer(line)
        if not (rest and any_call(question)):
            # "rest" or "pick gottfried" may be just what is being asked.
            with suppress(InputError):
                return super()._answer(line)
        with self._past_any_question():
            self._call(word, rest.strip())
        return None

    def _add(self, words: str) -> None:
        with self._past_any_question():
            super()._add(words)

    @contextmanager
    def _past_any_question(self) -> Iterator[None]:
        """A script cannot know what it will be asked, so a line that is no answer goes on."""
        game, taken = self.game, []
        if any_call(asked := game.pending) or game.summary.outcome or not asked:
            yield
            return
        still = harmless(prompt(game.view(), asked))
        try:
            with game.as_one():
                while (question := game.pending) and not any_call(question):
                    taken.append(self._pass_over(question))
                yield
        except InputError as error:
            raise InputError(f"{in_full(error)}\nStill to answer: {still}") from None
        words = "; ".join(dict.fromkeys(taken))
        self.console.print(Text(f"» Not answered, so taken as: {words}.", "green"))

    def _pass_over(self, question: Decision | Throw) -> str:
        if isinstance(question, Throw):
            self.game.roll()
            return "the engine rolls"
        option = by_default(question)
        words = label(self.game.view(), question, option)
        self.game.answer(option.answer(*option.choices[:1]))
        return "the longest range" if _range(question) else harmless(words)

    def _call(self, word: str, rest: str) -> None:
        view, anything = self.game.view(), any_call(self.game.pending)
        if not anything and self.game.pending:
            raise InputError("the adventure is over: give these dice, or press Enter")
        if not anything or (word == "explore" and view.fight and not self.rebuilt.fight):
            return  # A question that was passed over has led to the end, or to the next fight.
        answer = read_call(word, rest, view)
        anything.check(answer)
        self.game.answer(answer, as_usual(answer))

    def _what_is_possible(self, line: str) -> str:
        if not any_call(self.game.pending):
            return super()._what_is_possible(line)
        guess = nearest(line.split()[0][:40], {phrase.split()[0] for phrase in self.phrases()})
        meant = f' Did you mean "{guess}"?' if guess else ""
        usual = ", ".join(_FIRST)
        return f'"{line[:40]}" is not possible.{meant} Type a number, or {usual}, add, end or help.'

    def phrases(self) -> Iterator[str]:
        view = self.game.view()
        yield from filterfalse(_FOR_THE_GRID.match, super().phrases())
        yield from (*PROCEDURES, "end success", "end withdrew", "end wiped_out")
        for side, other in ((view.friends(), view.foes()), (view.foes(), view.friends())):
            for figure in side:
                deeds = [f"{verb} {figure.id}" for verb in ("melee", "shoot")]
                deeds = deeds[: 1 + bool(figure.abilities.range)]
                for can in usable(figure):
                    deeds += [f"{verb} {figure.id} {can.name}" for verb in ("cast", "use")]
                yield from (f"{deed} {mark.id}" for deed in deeds for mark in other[:30])


def session_for(saved: SavedGame, screen: Console, store: Store) -> Session:
    return (Refereeing if saved.game.setup.refereed else Session)(saved, screen, store)


def _range(question: Decision | Throw | None) -> Option | None:
    """A number that is typed for it is inches, and no option's."""
    options = question.options if isinstance(question, Decision) else ()
    return next((option for option in options if option.id == "declare:inches"), None)


def _entry(view: View, figure: Figure) -> str:
    rep = f"{figure.rep}/{figure.profile.rep}" if figure.rep < figure.profile.rep else figure.rep
    notes = ", ".join(standing(view, figure))
    return f"{figure.id}{f' {rep}' * (figure.status is Status.READY)}{f' ({notes})' * bool(notes)}"


def read_call(word: str, rest: str, view: View) -> Answer:
    """Names become ids. Whether it can be done is for the rules to say."""
    usage = PROCEDURES[word].usage
    if "TABLE" in usage:
        if re.search(r"[./\\]", rest) or rest in bundled.names("armylists"):
            path = bundled.locate("armylists", rest.strip("\"'"), warn=warn)
            rest = table_to_call(path, view.rules, warn)
        return Answer(Verb.DECLARE, word, (), rest)
    flags = re.findall(r"[a-z_-]+", usage.partition(" ")[2])
    present = on_the_table(view.to_rehearse()[1])
    exact = {folded(name): f.id for f in present for name in (f.name, f.id)}
    actions = {folded(name): name for name in view.rules.actions} if "ACTION" in usage else {}
    words = [each for each in rest.replace(",", " ").split() if each.casefold() not in _NAMING]
    arguments, action = [], ""
    while words:
        known = exact if action else exact | actions
        spans = (
            n for n in range(min(len(words), 6), 0, -1) if folded(" ".join(words[:n])) in known
        )
        span = next(spans, 1)
        said, words = " ".join(words[:span]), words[span:]
        flag = next((flag for flag in flags if folded(flag) == folded(said)), "")
        if not action and folded(said) in actions:
            action = actions[folded(said)]
        elif flag or re.fullmatch(r'[0-9]+"?', said):
            arguments.append(flag or said.rstrip('"'))
        elif not re.search("[A-Z]", usage.replace("CV", "").replace("DICE", "")):
            raise InputError(f"type it like this: {usage}")
        elif "ACTION" in usage and arguments and not action:
            action = said
        else:
            arguments.append(exact.get(folded(said)) or figure_named(said, present, {}).id)
    return Answer(Verb.DECLARE, word, tuple(arguments), action)
