"""Running steps from a snapshot, with the answers that were already given.

This one mechanism gives hand play, own dice, saving after every answer, undo and advice: play
runs until it needs something that is not on record, and the half-played state is what the
player sees.
"""

from collections import deque
from collections.abc import Callable, Iterable

from skirmish.dice.source import UNSAID, DiceSource, Why
from skirmish.dice.stream import Stream
from skirmish.dungeon.geometry.grid import Grid
from skirmish.engine.autoplay import streams_of
from skirmish.engine.turns import close_step, play_step
from skirmish.model.chapters import Edit, Entry, Throw
from skirmish.model.decisions import Answer, Decision
from skirmish.model.events import Event
from skirmish.model.setup import Setup
from skirmish.model.state import Figure, State
from skirmish.rules.edits import after_edits, apply_edit
from skirmish.rules.table import Table


class MisfitError(Exception):
    """The record does not fit the rules as they now are, from this step on."""

    def __init__(self, step: int) -> None:
        self.step = step


class Replay:
    """Plays on from a state. Past the end of its entries, it turns to `decide`.

    `watch` is told of each question and throw before it is answered, and may stop play there.
    """

    def __init__(
        self,
        setup: Setup,
        state: State,
        entries: Iterable[Entry],
        decide: Callable[[Decision], Answer],
        watch: Callable[[Decision | Throw], None] | None = None,
        events: list[Event] | None = None,
        grid: Grid | None = None,
    ) -> None:
        self._edits: deque[Entry] = deque()
        """Those that are made between steps."""
        self._said: deque[Entry] = deque()
        for entry in entries:
            (self._edits if entry.edit and not entry.midway else self._said).append(entry)
        self._setup, self._decide, self._watch, self._events = setup, decide, watch, events
        self._edited: list[Edit] = []
        """What has been changed by hand since the last step ended."""
        self.table = self._lay_table(state, grid)

    def _lay_table(self, state: State, grid: Grid | None = None) -> Table:
        dice, layout_dice = streams_of(state)
        watched = self._watch or any(entry.answer is None for entry in self._said)
        source = _OwnDice(dice, self._faces) if watched else dice
        return Table(self._setup, state, self._answer, source, layout_dice, self._events, grid)

    @property
    def caught_up(self) -> bool:
        """Whether the question in hand has no answer on record."""
        return not self._said

    @property
    def unused(self) -> list[Entry]:
        return [*self._edits, *self._said]

    def advance(self) -> None:
        """Make the next edit if it is due, or else play a step."""
        state, step = self.table.state, self.table.state.steps
        if self._edits and self._edits[0].step <= step:
            self._make(self._edits.popleft())
        else:
            play_step(self.table)
        while self._edited:
            edits, self._edited = self._edited, []
            if not state.outcome:
                if any(edit.figure or edit.add for edit in edits):
                    after_edits(self.table)
                close_step(self.table)
            if any(edit.rules for edit in edits):
                self.table = self._lay_table(state)
        if self._said and (state.outcome or self._said[0].step < state.steps):
            raise MisfitError(step)

    def _make(self, entry: Entry) -> None:
        assert entry.edit
        if entry.edit.figure is not None and entry.edit.figure not in self.table.figures:
            raise MisfitError(self.table.state.steps)
        apply_edit(self.table, entry.edit)
        self._edited.append(entry.edit)

    def _due(self) -> Entry | None:
        """The next entry, if it was given at this point of the game."""
        now = self.table.state.steps, self.table.source.used
        due = self._said and (self._said[0].step, self._said[0].dice_used) == now
        return self._said[0] if due else None

    def _come_to(self, question: Decision | Throw) -> None:
        while (entry := self._due()) and entry.edit:
            self._make(self._said.popleft())
        if self._watch:
            self._watch(question)

    def _answer(self, decision: Decision) -> Answer:
        self._come_to(decision)
        if not self._said:
            return self._decide(decision)
        entry = self._due()
        if not (entry and entry.kind == decision.kind and entry.answer):
            raise MisfitError(self.table.state.steps)
        if not decision.allows(entry.answer):
            raise MisfitError(self.table.state.steps)
        self._said.popleft()
        return entry.answer

    def _faces(self, throw: Throw) -> tuple[int, ...] | None:
        """The player's own dice for a throw, if there were any."""
        self._come_to(throw)
        entry = self._due()
        if entry is None or entry.faces is None:
            return None
        self._said.popleft()
        if entry.faces and (len(entry.faces) != throw.count or max(entry.faces) > throw.sides):
            raise MisfitError(self.table.state.steps)
        return entry.faces or None


class _OwnDice(DiceSource):
    """A stream in whose place the player may roll. Typed dice use up their places in it."""

    def __init__(self, stream: Stream, typed: Callable[[Throw], tuple[int, ...] | None]) -> None:
        self._stream, self._typed = stream, typed
        self.used = stream.used

    def throw(self, count: int, sides: int = 6, why: Why = UNSAID) -> tuple[int, ...]:
        rule, by, target, _ = why
        side, figure = (by.side, by.id) if isinstance(by, Figure) else (by, None)
        assert side is None or isinstance(side, str)
        typed = self._typed(Throw(rule, side, figure, count, sides, target)) if count else None
        thrown = self._stream.throw(count, sides)
        self.used = self._stream.used
        return typed or thrown
