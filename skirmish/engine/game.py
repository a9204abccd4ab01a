"""A game with a human in it: what is being asked, answering, editing and undoing."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from enum import StrEnum, auto
from functools import lru_cache

from attrs import evolve

from skirmish.engine.fork import Fork, copied
from skirmish.engine.replay import MisfitError, Replay
from skirmish.engine.snapshot import dump_state, load_state
from skirmish.engine.summary import summary_of
from skirmish.engine.view import Player, View
from skirmish.errors import InputError
from skirmish.model.decisions import Answer, Decision, Verb
from skirmish.model.events import Event
from skirmish.model.facts import Summary
from skirmish.model.record import Chapter, Edit, Entry, OwnDice, Throw
from skirmish.model.setup import Setup
from skirmish.model.state import State
from skirmish.rules.edits import check_edit

_state_in = lru_cache(maxsize=4)(load_state)
"""A snapshot is played from again and again, and copying it is quicker than reading it."""


class Auto(StrEnum):
    """How much is handed to a bot."""

    DECISION = auto()
    FIGHT = auto()
    """To the end of this fight, or of the next one."""
    ALL = auto()


class _Open(Exception):  # noqa: N818 - not an error: it is how a step stops at a question
    def __init__(self, question: Decision | Throw) -> None:
        self.question = question


def _exactly_typed(answer: Answer) -> Answer:
    """A program may give a verb's word, or a list. The rules take only a `Verb` and a tuple."""
    return Answer(Verb(answer.verb), answer.subject, tuple(answer.arguments))


class Game:
    """It always stands at a question for a human, or at its end.

    `bots` has a player for every side, including the `humans`', for when they hand over.
    Unless they are named, the one human has the first side.
    """

    def __init__(
        self,
        setup: Setup,
        chapters: Sequence[Chapter],
        bots: Mapping[str, Player],
        humans: Collection[str] | None = None,
        own_dice: OwnDice = OwnDice.NONE,
    ) -> None:
        self.setup = setup
        self.chapters = list(chapters)
        """All that there is to save. A chapter that has not changed stays the same object."""
        self.pending: Decision | Throw | None = None
        self.rewound = False
        """Whether the last answers no longer fitted the rules, and a step was begun again."""
        self.humans = tuple(bots)[:1] if humans is None else tuple(humans)
        self._bots, self._own_dice = bots, own_dice
        self._handed_over: Callable[[State], bool] | None = None
        self._then: Callable[[Decision], Answer | None] | None = None
        self._run()

    @property
    def events(self) -> list[Event]:
        """All that has happened, the half-played step included."""
        return [event for chapter in self.chapters for event in chapter.events] + self._events

    @property
    def summary(self) -> Summary:
        return summary_of(self._state)

    @property
    def can_undo(self) -> bool:
        return any(e.by_hand for chapter in reversed(self.chapters) for e in chapter.entries)

    def view(self, side: str | None = None) -> View:
        """Unless a side is named, that of the human who is being asked, or else the first."""
        if side is None:
            asked = self.pending.side if self.pending else None
            side = asked if asked in self.humans else (*self.humans, self._state.active)[0]
        return View(self._replay.table, side, self._fork)

    def branch(self) -> "Game":
        """The same game, to play on without changing this one."""
        other = copy(self)
        other.chapters = list(self.chapters)
        return other

    def __deepcopy__(self, memo: object) -> "Game":
        """A compiled table cannot be copied, and need not be: each answer lays a new one."""
        return self.branch()

    def answer(
        self, answer: Answer, then: Callable[[Decision], Answer | None] | None = None
    ) -> None:
        """`then` answers the questions that follow until it gives None, all for one undo."""
        decision = self._asking()
        if not isinstance(decision, Decision) or not decision.allows(answer):
            raise InputError("that is not one of the options now")
        self._then = then
        try:
            self._say(evolve(self._entry(), kind=decision.kind, answer=_exactly_typed(answer)))
        finally:
            self._then = None

    def roll(self, faces: Sequence[int] = ()) -> None:
        """Give the physical dice that are called for. With none, the engine rolls."""
        throw = self._asking()
        if not isinstance(throw, Throw):
            raise InputError("no dice are called for now")
        if faces and len(faces) != throw.count:
            given = "1 die" if len(faces) == 1 else f"{len(faces)} dice"
            raise InputError(f"that is {given}, and this roll takes {throw.count}")
        if not all(face in range(1, throw.sides + 1) for face in faces):
            raise InputError(f"a d{throw.sides} shows 1 to {throw.sides}")
        self._say(evolve(self._entry(), faces=tuple(map(int, faces))))

    def edit(self, edit: Edit) -> bool:
        """Make an edit. Returns False if it must wait for the step in hand to be finished."""
        self._asking()
        check_edit(self._replay.table, edit)
        at_once = self._step_began == self._progress()
        self._say(evolve(self._entry(), step=self._state.steps + (not at_once), edit=edit))
        return at_once

    def auto(self, how_much: Auto = Auto.DECISION) -> None:
        """Hand over to the bot. One undo takes it all back."""
        question = self._asking()
        fight = self._state.fights + (not self._state.fight)
        if how_much is Auto.ALL:
            self._handed_over = lambda state: True
        elif how_much is Auto.FIGHT:
            self._handed_over = lambda state: state.fights + (not state.fight) <= fight
        try:
            if isinstance(question, Throw):
                self.roll()
            else:
                self.answer(self._bots[question.side].decide(self.view(question.side), question))
        finally:
            self._handed_over = None

    def undo(self) -> None:
        """Go back to before the last thing that the player typed. The dice will be the same."""
        if not self.can_undo:
            raise InputError("there is nothing to undo")
        while not any(entry.by_hand for entry in self.chapters[-1].entries):
            self.chapters.pop()
        chapter = self.chapters[-1]
        last = max(n for n, entry in enumerate(chapter.entries) if entry.by_hand)
        shown = chapter.entries[last].dice_used
        self.chapters[-1] = Chapter(chapter.snapshot, chapter.entries[:last], dice_shown=shown)
        self._run()

    def cut_back(self, events: int) -> None:
        """Go back to the first question that was asked once so many events had happened."""
        number, before = 0, 0
        for chapter in self.chapters[:-1]:
            if before + len(chapter.events) >= events:
                break
            number, before = number + 1, before + len(chapter.events)
        earlier, chapter = self.chapters[:number], self.chapters[number]

        def events_with(entries: int) -> int:
            self.chapters = [*earlier, Chapter(chapter.snapshot, chapter.entries[:entries])]
            self._run()
            return len(self.events)

        events_with(bisect_left(range(len(chapter.entries)), events, key=events_with))

    @property
    def _state(self) -> State:
        return self._replay.table.state

    def _asking(self) -> Decision | Throw:
        if self.pending is None:
            raise InputError("the crawl is over")
        return self.pending

    def _fork(self) -> Fork:
        state = copied(_state_in(self.chapters[-1].snapshot))
        replay = Replay(self.setup, state, self._entries, self._decide)
        for _ in range(self._advances):
            replay.advance()
        return Fork(self.setup, state, replay.next_entries())

    def _progress(self) -> tuple[int, int, int]:
        table = self._replay.table
        return len(self._events), table.source.used, table.state.decisions

    def _entry(self, by_hand: bool = True) -> Entry:
        return Entry(self._state.steps, self._replay.table.source.used, by_hand)

    def _say(self, entry: Entry) -> None:
        chapter, closed = self.chapters[-1], len(self.chapters) - 1
        self.chapters[-1] = evolve(chapter, entries=(*chapter.entries, entry))
        try:
            self._run()
        except BaseException:
            # Not even Ctrl-C in the middle of `auto all` may leave the game half moved on.
            self._handed_over = self._then = None
            self.chapters[closed:] = [chapter]
            self._run()
            raise

    def _run(self) -> None:
        """Play from the last snapshot to the next open question."""
        chapter = self.chapters[-1]
        self._entries, self._dice_shown = list(chapter.entries), chapter.dice_shown
        self._events: list[Event] = []
        self._advances = 0
        """The steps and edits that have been completed since the snapshot."""
        state = copied(_state_in(chapter.snapshot))
        roll = None if self._own_dice is OwnDice.NONE else self._call_for_dice
        self._replay = Replay(self.setup, state, chapter.entries, self._decide, roll, self._events)
        try:
            while not state.outcome:
                self._step_began = self._progress()
                self._replay.advance()
                self._advances += 1
                had_a_say = any(entry.by_hand for entry in self._entries)
                if state.outcome or (self._replay.caught_up and had_a_say):
                    self._close_chapter()
            self.pending = None
        except _Open as stop:
            self.pending = stop.question
            shown = self._replay.table.source.used
            chapter = Chapter(self.chapters[-1].snapshot, tuple(self._entries), dice_shown=shown)
            if chapter != self.chapters[-1]:
                self.chapters[-1] = chapter
        except MisfitError as misfit:
            self.rewound = True
            fitting = tuple(entry for entry in chapter.entries if entry.step < misfit.step)
            self.chapters[-1] = Chapter(chapter.snapshot, fitting)
            self._run()

    def _close_chapter(self) -> None:
        self.chapters[-1] = Chapter(
            self.chapters[-1].snapshot, tuple(self._entries), tuple(self._events)
        )
        self.chapters.append(Chapter(dump_state(self._state)))
        self._entries.clear()
        self._events.clear()
        self._advances = 0

    def _left_to_bots(self) -> bool:
        if self._handed_over and not self._handed_over(self._state):
            self._handed_over = None
        return self._handed_over is not None

    def _decide(self, decision: Decision) -> Answer:
        if decision.side not in self.humans or self._left_to_bots():
            answer = self._bots[decision.side].decide(self.view(decision.side), decision)
        elif self._then and (meant := self._then(decision)) and decision.allows(meant):
            answer = _exactly_typed(meant)
        else:
            raise _Open(decision)
        self._entries.append(evolve(self._entry(by_hand=False), kind=decision.kind, answer=answer))
        return answer

    def _call_for_dice(self, throw: Throw) -> None:
        wanted = {
            OwnDice.PARTY: throw.side in self.humans,
            OwnDice.BOTH: throw.side is not None or throw.target is not None,
            OwnDice.ALL: True,
        }[self._own_dice]
        unseen = self._replay.table.source.used >= self._dice_shown
        if wanted and unseen and not self._left_to_bots():
            raise _Open(throw)
