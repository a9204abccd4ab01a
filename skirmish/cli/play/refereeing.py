"""A refereed game at the keyboard: its lines, and its screen."""

import re
from collections.abc import Collection, Iterator, Sequence
from textwrap import fill
from typing import Any

from attrs import evolve
from rich.console import Console
from rich.text import Text

from skirmish.cli.play.answers import figure_named
from skirmish.cli.play.session import Session
from skirmish.engine.summary import summary_of
from skirmish.engine.view import View
from skirmish.errors import InputError, nearest
from skirmish.formats.log import summary_json
from skirmish.model.chapters import Throw
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.events import StatusChanged
from skirmish.model.results import Status
from skirmish.model.state import Figure
from skirmish.render.commentary import Weight
from skirmish.render.dangers import alarm_words
from skirmish.render.prompts import label, prompt
from skirmish.render.referee import guide, heading, news, standing
from skirmish.render.terminal.screen import menu_of
from skirmish.rules.effects.actions import usable
from skirmish.rules.tabletop.calls import PROCEDURES
from skirmish.rules.tabletop.declaring import any_call, as_usual
from skirmish.rules.tabletop.sequence import RULE
from skirmish.saves.games import SavedGame
from skirmish.store import Store
from skirmish.text.safety import folded, harmless

_FIRST = ("melee", "shoot", "cast", "use", "heal", "turn", "next", "explore", "muster", "remove")
_OTHERS = {
    "add 3 skeleton": "Puts enemies on the table, by name",
    "set": "set Johann rep 3; or status, full-rep, hardiness, ac, move, weapons, traits",
    "undo [N], redo [N]": "Take back your last line, or give it again",
    "party, look NAME": "Every figure's stats; one figure's powers, explained",
    "why [N|RULE], log": "The rule and working of the last roll; every die since your last line",
    "note, map, quit": "A note for the story; the rooms so far; stop, since all is saved",
    "help all": "Every other procedure: wills, trap, test, any table and the rest",
}
_NAMING = ("--level", "--range", "--target", "--count", "at", "on", "v", "vs", "against", "and")
"""Words that may stand between a call's arguments, as they do for `roll`."""


class Refereeing(Session):
    _call = ""
    """The procedure that the last line called for."""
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
        for line in news(self.events, self.news_from, view, self._call):
            say(Text(line.text, "bold" if line.weight is Weight.NOTABLE else ""))
        if any_call(question):
            self._set_out(view)
        say(Text(harmless(prompt(view, question)), "bold"))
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
        self._call = self._call if isinstance(self.game.pending, Throw) else ""
        self._said = () if line.casefold() in ("", "look") else self._said
        if line.casefold() in ("help", "?", "help all"):
            words = PROCEDURES if line.casefold() == "help all" else (*_FIRST, "end")
            calls = {PROCEDURES[word].usage: PROCEDURES[word].text for word in words}
            rows = (calls | _OTHERS).items()
            self.console.print(
                *(Text.assemble((f"{use}  ", "cyan"), text) for use, text in rows), sep="\n"
            )
        else:
            super()._hear(line)

    def _answer(self, line: str) -> str | None:
        view, anything = self.game.view(), any_call(self.game.pending)
        word, *rest = line.replace(",", " ").split() or [""]
        word = word.casefold().replace("_", "-")
        if ruler := _range(self.game.pending):
            if (inches := line.rstrip('"')) not in ruler.choices:
                raise InputError(f"type the range, from 1 to {ruler.choices[-1]}, or undo")
            self.game.answer(ruler.answer(inches))
            return None
        if word in self._words() and not rest:
            return super()._answer(line)
        if not anything:
            if word in PROCEDURES and self.game.pending:
                raise InputError(f"first answer this. {prompt(view, self.game.pending)}")
            return super()._answer(line)
        if word in PROCEDURES:
            answer = read_call(word, rest, view)
        elif not anything.allows(answer := Answer(Verb.DECLARE, "table", (), line)):
            return super()._answer(line)
        anything.check(answer)
        self.game.answer(answer, as_usual(answer))
        self._call = answer.subject
        return None

    def _words(self) -> set[str]:
        question = self.game.pending
        return (
            {option.word for option in question.options}
            if isinstance(question, Decision)
            else set()
        )

    def _what_is_possible(self, line: str) -> str:
        if not any_call(self.game.pending):
            return super()._what_is_possible(line)
        guess = nearest(line.split()[0][:40], {phrase.split()[0] for phrase in self.phrases()})
        meant = f' Did you mean "{guess}"?' if guess else ""
        usual = ", ".join(_FIRST)
        return f'"{line[:40]}" is not possible.{meant} Type a number, or {usual}, add, end or help.'

    def phrases(self) -> Iterator[str]:
        view = self.game.view()
        yield from (
            phrase
            for phrase in super().phrases()
            if not re.match("declare|auto|place|advise|step", phrase)
        )
        yield from (*PROCEDURES, "end success", "end withdrew", "end wiped_out")
        for side, other in ((view.friends(), view.foes()), (view.foes(), view.friends())):
            for figure in side:
                deeds = [
                    f"melee {figure.id}",
                    *[f"shoot {figure.id}"] * bool(figure.abilities.range),
                ]
                deeds += [
                    f"{verb} {figure.id} {can.name}"
                    for can in usable(figure)
                    for verb in ("cast", "use")
                ]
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


def read_call(word: str, rest: Sequence[str], view: View) -> Answer:
    """Names become ids. Whether it can be done is for the rules to say."""
    usage = PROCEDURES[word].usage
    if "TABLE" in usage:
        return Answer(Verb.DECLARE, word, (), " ".join(rest))
    flags = re.findall(r"[a-z_-]+", usage.partition(" ")[2])
    groups = view.fight.groups if view.fight else [view.party.id]
    present = [figure for group in groups for figure in view.groups[group].figures]
    exact = {folded(name): f.id for f in present for name in (f.name, f.id)}
    actions = {folded(name): name for name in view.rules.actions} if "ACTION" in usage else {}
    words, arguments, action = [each for each in rest if each.casefold() not in _NAMING], [], ""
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
