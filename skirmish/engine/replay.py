"""Running steps from a snapshot, with the answers that were already given.

This one mechanism gives hand play, own dice, saving after every answer, undo and advice: play
runs until it needs something that is not on record, and the half-played state is what the
player sees.
"""

from collections import deque
from collections.abc import Callable, Iterable

from skirmish.dice.source import UNSAID, DiceSource, Why
from skirmish.dice.stream import Stream
from skirmish.dungeon.grid import Grid
from skirmish.engine.autoplay import streams_of
from skirmish.engine.turns import close_step, play_step
from skirmish.model.decisions import Answer, Decision
from skirmish.model.events import Event
from skirmish.model.record import Entry, Throw
from skirmish.model.setup import Setup
from skirmish.model.state import Figure, State
from skirmish.rules.edits import apply_edit
from skirmish.rules.table import Table


class MisfitError(Exception):
    """The record does not fit the rules as they now are, from this step on."""

    def __init__(self, step: int) -> None:
        self.step = step


class Replay:
    """Plays on from a state. Past the end of its entries, it turns to `decide` and `roll`."""

    def __init__(
        self,
        setup: Setup,
        state: State,
        entries: Iterable[Entry],
        decide: Callable[[Decision], Answer],
        roll: Callable[[Throw], None] | None = None,
        events: list[Event] | None = None,
        grid: Grid | None = None,
    ) -> None:
        entries = list(entries)
        self._edits = deque(entry for entry in entries if entry.edit)
        self._said = deque(entry for entry in entries if not entry.edit)
        self._setup, self._decide, self._roll, self._events = setup, decide, roll, events
        self.table = self._lay_table(state, grid)

    def _lay_table(self, state: State, grid: Grid | None = None) -> Table:
        dice, layout_dice = streams_of(state)
        typed = self._roll or any(entry.faces is not None for entry in self._said)
        source = _OwnDice(dice, self._faces) if typed else dice
        return Table(self._setup, state, self._answer, source, layout_dice, self._events, grid)

    @property
    def caught_up(self) -> bool:
        return not self._said and not self._edits

    @property
    def _edit_is_due(self) -> bool:
        return bool(self._edits) and self._edits[0].step <= self.table.state.steps

    def next_entries(self) -> list[Entry]:
        """All that is still to be said, after the next edit if it is due: that may ask too."""
        return [self._edits[0], *self._said] if self._edit_is_due else list(self._said)

    def advance(self) -> None:
        """Make the next edit if it is due, or else play a step."""
        state = self.table.state
        if self._edit_is_due:
            edit = self._edits.popleft().edit
            assert edit
            if edit.figure is not None and edit.figure not in self.table.figures:
                raise MisfitError(state.steps)
            apply_edit(self.table, edit)
            close_step(self.table)
            if edit.rules:
                self.table = self._lay_table(state)
            return
        play_step(self.table)
        if self._said and (state.outcome or self._said[0].step < state.steps):
            raise MisfitError(state.steps - 1)

    def _answer(self, decision: Decision) -> Answer:
        if not self._said:
            return self._decide(decision)
        entry, step = self._said.popleft(), self.table.state.steps
        answer = entry.answer
        if (entry.step, entry.kind) != (step, decision.kind) or not answer:
            raise MisfitError(step)
        if not decision.allows(answer):
            raise MisfitError(step)
        return answer

    def _faces(self, throw: Throw) -> tuple[int, ...] | None:
        """The player's own dice for a throw, if there were any."""
        if not self._said:
            if self._roll:
                self._roll(throw)
            return None
        entry = self._said[0]
        if entry.faces is None or entry.dice_used != self.table.source.used:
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
