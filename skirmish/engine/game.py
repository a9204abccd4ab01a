"""A game with a human in it: what is being asked, answering, editing, undoing and redoing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from enum import StrEnum, auto
from itertools import chain
from math import inf

from attrs import evolve

from skirmish.engine.sitting import Seats, Sitting
from skirmish.engine.snapshot import load_state, packed, unpacked
from skirmish.engine.summary import summary_of
from skirmish.engine.view import Player, View
from skirmish.errors import InputError, unknown
from skirmish.model.chapters import Chapter, Edit, Entry, OwnDice, Throw, Undone
from skirmish.model.decisions import Answer, Decision, Verb
from skirmish.model.events import Event, Ordered
from skirmish.model.facts import Summary
from skirmish.model.setup import Setup
from skirmish.model.state import ALWAYS, State
from skirmish.rules.edits import check_edit


class Auto(StrEnum):
    """How much is handed to a bot."""

    DECISION = auto()
    FIGHT = auto()
    """The side that is asked, to the end of this fight or of the next one."""
    ALL = auto()
    """Every side, to the end of the game."""


def _exactly_typed(answer: Answer) -> Answer:
    """A program may give a verb's word, or a list. The rules take only a `Verb` and a tuple."""
    return Answer(Verb(answer.verb), answer.subject, tuple(answer.arguments), answer.action)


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
        undone: Sequence[Undone] = (),
        read: Callable[[str], State] = load_state,
    ) -> None:
        self.setup = setup
        self.chapters = tuple(chapters)
        """With `undone`, all there is to save. One that has not changed stays the same object."""
        self.undone = tuple(undone)
        """What `redo` would give back, the next last."""
        self.abandoned = 0
        """How many undone inputs have been dropped, because play went another way."""
        self.rewound = False
        """Whether the last answers no longer fitted the rules, and a step was begun again."""
        self.cut_short = False
        """Whether that has dropped answers which the store still has."""
        self._seats = Seats(bots, tuple(bots)[:1] if humans is None else tuple(humans), own_dice)
        self.closing_throws: Callable[[Summary], Sequence[Throw]] = lambda _: ()
        """Those that a player with dice of their own makes when the crawl is over."""
        self._read, self._changing = read, False
        self._one_from: Sequence[Chapter] = ()
        self._play(self.chapters[-1], read(unpacked(self.chapters[-1].snapshot)))

    @property
    def humans(self) -> tuple[str, ...]:
        return self._seats.humans

    @property
    def own_dice(self) -> OwnDice:
        return self._seats.own_dice

    @property
    def pending(self) -> Decision | Throw | None:
        if self._sitting.question:
            return self._sitting.question
        throws = self.closing_throws(self.summary)[len(self.closing_dice) :]
        return next((t for t in throws[:1] if self._seats.ask_a_human(t, self._state)), None)

    @property
    def closing_dice(self) -> list[tuple[int, ...]]:
        """What has been typed for the `closing_throws`, in order."""
        entries = self.chapters[-1].entries if self._state.outcome else ()
        return [entry.faces for entry in entries if entry.faces is not None]

    @property
    def events(self) -> list[Event]:
        """All that has happened, the half-played step included."""
        return list(chain.from_iterable(chapter.events for chapter in self.chapters))

    @property
    def summary(self) -> Summary:
        return summary_of(self._state)

    @property
    def can_undo(self) -> bool:
        return any(e.by_hand for chapter in reversed(self.chapters) for e in chapter.entries)

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    @property
    def unasked(self) -> dict[int, int]:
        """The turns in which a human's order stood, each with the index of the event."""
        return {
            event.turn: n
            for n, event in enumerate(self.events)
            if type(event) is Ordered and event.rule != "orders" and event.group in self.humans
        }

    @property
    def always_asks(self) -> bool:
        return self.view().party.ask_from == ALWAYS

    def view(self, side: str | None = None) -> View:
        """Unless a side is named, that of the human who is being asked, or else the first."""
        if side is None:
            asked = self.pending.side if self.pending else None
            side = asked if asked in self.humans else (*self.humans, self._state.active)[0]
        elif not isinstance(side, str) or side not in self._seats.bots:
            raise InputError(unknown("side", str(side), self._seats.bots))
        return self._sitting.view(side)

    def branch(self) -> "Game":
        """The same game, to play on without changing this one."""
        self._sitting.shared = True
        return copy(self)

    def __deepcopy__(self, memo: object) -> "Game":
        return self.branch()

    def seat(self, bots: Mapping[str, Player], humans: Collection[str], own_dice: OwnDice) -> None:
        """Change who plays and who rolls. A question that is no longer a human's is answered."""
        with self._whole_or_not_at_all():
            self._seats, before = Seats(bots, tuple(humans), own_dice), self.chapters[-1]
            self._play(before)
            if self.chapters[-1] is not before:
                self._forget_the_undone()

    def answer(
        self,
        answer: Answer,
        then: Callable[[Decision], Answer | None] | None = None,
        once: bool = False,
    ) -> None:
        """`then` answers the questions that follow until it gives None, all for one undo.

        With `once`, the player is asked at the next chance, whatever order stands.
        """
        decision = self._asking()
        if not isinstance(answer, Answer) or not (then is None or callable(then)):
            raise InputError("give an Answer, such as an option's answer()")
        if not isinstance(decision, Decision) or not decision.allows(answer):
            raise InputError("that is not one of the options now")

        def follow_up(asked: Decision) -> Answer | None:
            meant = then(asked) if then else None
            return _exactly_typed(meant) if meant and asked.allows(meant) else None

        entry = evolve(self._entry(), kind=decision.kind, answer=_exactly_typed(answer))
        with self._whole_or_not_at_all():
            if once and decision.side in self._state.groups and not self.always_asks:
                self.edit(Edit(ask=(decision.side, self._state.turn)))
                entry = evolve(entry, by_hand=False)
            self._say(entry, follow_up)

    @contextmanager
    def as_one(self) -> Iterator[None]:
        """One undo takes back all that is said inside, and an error leaves none of it."""
        with self._whole_or_not_at_all():
            self._one_from = self.chapters
            yield
            self._one_from = ()

    def ask_always(self, always: bool) -> None:
        """Be asked in every turn, or only when an order lapses."""
        self.edit(Edit(ask=(self.view().side, ALWAYS if always else 0)))

    def step_in(self, turn: int | None = None) -> None:
        """Go back to a turn in which an order stood, by default the latest, and be asked there."""
        turns = self.unasked
        turn = max(turns, default=0) if turn is None else turn
        if turn not in turns or not self.can_undo:
            latest = ", ".join(map(str, list(turns)[-9:]))
            raise InputError(f"an order stood in turns {latest}" if turns else "no order has stood")
        stood = self.events[at := turns[turn]]
        assert isinstance(stood, Ordered)
        with self._whole_or_not_at_all():
            while len(self.events) > at:
                self.undo()
            chapter, wish = self.chapters[-1], Edit(ask=(stood.group, turn))
            said = (e for e in self.undone[-1].entries if not (e.edit and e.edit.ask))
            again = [evolve(entry, by_hand=False) for entry in said]
            entries = (*chapter.entries, evolve(self._entry(), edit=wish, midway=True), *again)
            stop_after = len(chapter.events) + at + 1 - len(self.events)
            self._play(Chapter(chapter.snapshot, entries), stop_after=stop_after)
            self._forget_the_undone()

    def roll(self, faces: Sequence[int] = ()) -> None:
        """Give the physical dice that are called for. With none, the engine rolls."""
        throw = self._asking()
        if not isinstance(throw, Throw):
            raise InputError("no dice are called for now")
        if not isinstance(faces, Iterable):
            raise InputError("give the dice as a list of numbers")
        faces = list(faces)
        if faces and len(faces) != throw.count:
            given = "1 die" if len(faces) == 1 else f"{len(faces)} dice"
            raise InputError(f"that is {given}, and this roll takes {throw.count}")
        if not all(face in range(1, throw.sides + 1) for face in faces):
            raise InputError(f"a d{throw.sides} shows 1 to {throw.sides}")
        self._say(evolve(self._entry(), faces=tuple(map(int, faces))))

    def edit(self, edit: Edit) -> None:
        """Make an edit. It counts at once, whatever is being asked."""
        if self._state.outcome:
            raise InputError("the crawl is over")
        if not isinstance(edit, Edit) or edit.figure not in (None, *self._sitting.table.figures):
            raise InputError("give an Edit, of a figure that is in the game")
        if edit.ask and edit.ask[0] not in self._state.groups:
            raise InputError("only the heroes' orders stand")
        if edit.add and self.setup.refereed and self._sitting.midway:
            raise InputError("answer the open question first")
        check_edit(self._sitting.table, edit)
        # A wish to be asked must not change the question in hand.
        midway = self._sitting.midway or bool(edit.ask)
        self._say(evolve(self._entry(), edit=edit, midway=midway))

    def auto(self, how_much: Auto = Auto.DECISION) -> None:
        """Hand over to the bot. One undo takes it all back."""
        if str(how_much) not in list(Auto):
            raise InputError(unknown("amount to hand over", str(how_much), Auto))
        how_much = Auto(how_much)
        question, seats = self._asking(), self._seats
        if self.setup.refereed and not self._state.outcome:
            raise InputError("no bot can play a game whose figures are on a real table")
        with self._whole_or_not_at_all():
            if how_much is Auto.ALL:
                self._seats = seats.handing_over(seats.humans, inf)
            elif how_much is Auto.FIGHT:
                sides = [side for side in seats.humans if side == question.side] or seats.humans
                self._seats = seats.handing_over(sides, self._state.fight_in_hand)
            if isinstance(question, Throw):
                self._say(evolve(self._entry(), faces=()))
            else:
                self.answer(seats.bots[question.side].decide(self.view(question.side), question))

    def undo(self) -> None:
        """Go back to before the last thing that the player typed. The dice will be the same."""
        if not self.can_undo:
            raise InputError("there is nothing to undo")
        *earlier, left = self.chapters
        snapshot, entries, later = unpacked(left.snapshot), left.entries, left.entries[:0]
        while not any(entry.by_hand for entry in entries):
            chapter, later = earlier.pop(), entries + later
            snapshot, entries = unpacked(chapter.snapshot, snapshot), chapter.entries
        last = max(n for n, entry in enumerate(entries) if entry.by_hand)
        shown, position = entries[last].dice_used, entries[last].position
        with self._whole_or_not_at_all():
            self.undone += (Undone(entries[last:] + later, left.dice_shown, left.position),)
            self._seats = evolve(self._seats, handed_over={})
            self.chapters = (*earlier, Chapter(snapshot, entries[:last], (), shown, position))
            self._play(self.chapters[-1], self._read(snapshot))

    def redo(self) -> None:
        """Give again the last thing that was undone."""
        self._redo()

    def cut_back(self, events: int) -> None:
        """Go back to the first question that was asked once so many events had happened."""
        if events >= len(self.events):
            return
        with self._whole_or_not_at_all():
            while self.can_undo and len(self.events) >= events:
                self.undo()
            if self.undone and (missing := events - len(self.events)) > 0:
                self._redo(stop_after=len(self.chapters[-1].events) + missing)
            self._forget_the_undone()

    @property
    def _state(self) -> State:
        return self._sitting.table.state

    def _asking(self) -> Decision | Throw:
        if self.pending is None:
            raise InputError("the crawl is over")
        return self.pending

    def _entry(self) -> Entry:
        used = self._sitting.table.source.used
        by_hand = not self._one_from or self._one_from is self.chapters
        return Entry(self._state.steps, used, by_hand, position=self.chapters[-1].position)

    @contextmanager
    def _whole_or_not_at_all(self) -> Iterator[None]:
        """Not even Ctrl-C in the middle of `auto all` may leave the game half moved on."""
        before, self._changing = vars(self).copy(), True
        try:
            yield
        except BaseException:
            if not before["_changing"]:
                vars(self).update(before)
                self._play(self.chapters[-1])
            raise
        finally:
            self._changing = before["_changing"]

    def _forget_the_undone(self) -> None:
        self.abandoned += len(self.undone)
        self.undone = ()

    def _say(self, entry: Entry, then: Callable[[Decision], Answer | None] | None = None) -> None:
        chapter = self.chapters[-1]
        with self._whole_or_not_at_all():
            self._play(Chapter(chapter.snapshot, (*chapter.entries, entry)), then=then)
            self._forget_the_undone()

    def _redo(self, stop_after: float = inf) -> None:
        if not self.undone:
            raise InputError("there is nothing to redo")
        chapter, undone = self.chapters[-1], self.undone[-1]
        entries = chapter.entries + undone.entries
        with self._whole_or_not_at_all():
            self.undone = self.undone[:-1]
            again = Chapter(chapter.snapshot, entries, (), undone.dice_shown, undone.position)
            self._play(again, stop_after=stop_after)

    def _play(
        self,
        chapter: Chapter,
        start: State | None = None,
        then: Callable[[Decision], Answer | None] | None = None,
        stop_after: float = inf,
    ) -> None:
        """Put this in the open chapter's place, and play from its start to the next question."""
        grid = None if start else self._sitting.spare_grid()
        start = start or self._sitting.start
        sitting = Sitting(self.setup, start, chapter, self._seats, grid, then, stop_after)
        while misfit := sitting.play():
            self.rewound = self.cut_short = True
            sitting = Sitting(self.setup, start, misfit, self._seats)
        played, still_open = sitting.chapters()
        if played:
            difference = packed(unpacked(played.snapshot), unpacked(still_open.snapshot))
            self.chapters = (*self.chapters[:-1], evolve(played, snapshot=difference), still_open)
        elif still_open != self.chapters[-1]:
            self.chapters = (*self.chapters[:-1], still_open)
        self._sitting: Sitting = sitting
