"""One run of a game played by hand: from the open chapter's start to a human's next question."""

from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import NoReturn

from attrs import Factory, evolve, frozen

from skirmish.dungeon.geometry.grid import Grid
from skirmish.engine.fork import Fork, copied
from skirmish.engine.replay import MisfitError, Replay
from skirmish.engine.snapshot import dump_state, position_at
from skirmish.engine.view import Player, View
from skirmish.model.chapters import Chapter, Entry, OwnDice, Throw
from skirmish.model.decisions import Answer, Decision
from skirmish.model.events import Event
from skirmish.model.setup import Setup
from skirmish.model.state import State
from skirmish.rules.table import Table


@frozen
class Seats:
    """Who answers for each side, and who rolls."""

    bots: Mapping[str, Player]
    humans: tuple[str, ...]
    own_dice: OwnDice
    handed_over: Mapping[str, float] = Factory(dict)
    """For a human's side, the last fight that its bot is to play."""

    def handing_over(self, sides: Iterable[str], last_fight: float) -> "Seats":
        return evolve(self, handed_over={**self.handed_over, **dict.fromkeys(sides, last_fight)})

    def ask_a_human(self, question: Decision | Throw, state: State) -> bool:
        present = [s for s in self.humans if self.handed_over.get(s, -1) < state.fight_in_hand]
        if isinstance(question, Decision) or question.side in self.humans:
            rolls = isinstance(question, Decision) or self.own_dice is not OwnDice.NONE
            return rolls and question.side in present
        is_a_contest = question.side is not None or question.target is not None
        return bool(present) and (
            self.own_dice is OwnDice.ALL or (self.own_dice is OwnDice.BOTH and is_a_contest)
        )


class _Stop(Exception):  # noqa: N818 - not an error: it is how a step stops at a question
    pass


class Sitting:
    """It replays the chapter's entries, sees that they lead where they did, and plays on."""

    def __init__(
        self,
        setup: Setup,
        start: State,
        chapter: Chapter,
        seats: Seats,
        grid: Grid | None = None,
        then: Callable[[Decision], Answer | None] | None = None,
        stop_after: float = inf,
    ) -> None:
        """With `stop_after`, what is on record is dropped once so many events have happened."""
        self.start = start
        """The state before the step or edit in hand. It is never changed."""
        self.question: Decision | Throw | None = None
        self.shared = False
        """Whether two games stand here."""
        self._setup, self._chapter, self._seats = setup, chapter, seats
        self._then, self._stop_after = then, stop_after
        self._arrived = not (chapter.position or chapter.dice_shown)
        self._entries = list(chapter.entries)
        self._events: list[Event] = []
        self._moved_on = False
        state = copied(start)
        if grid:
            grid.dungeon = state.dungeon
        watch = self._watch if seats.humans else None
        self._replay = Replay(setup, state, self._entries, self._decide, watch, self._events, grid)

    @property
    def table(self) -> Table:
        return self._replay.table

    @property
    def midway(self) -> bool:
        """Whether the step in hand has done anything before its question."""
        return self._progress() != self._began_at

    def view(self, side: str) -> View:
        return View(self.table, side, self._fork)

    def spare_grid(self) -> Grid | None:
        """The grid, if it is still that of `start`. Drawing a large map is most of an answer."""
        same_rules = self.start.amended_rules is self.table.state.amended_rules
        fits = same_rules and self._map() == self._map_began
        return self.table.grid if fits and not self.shared else None

    def play(self) -> Chapter | None:
        """If the record no longer fits the rules, gives as much of it as does."""
        state = self.table.state
        try:
            self._begin_step()
            while not state.outcome:
                self._replay.advance()
                self.start, self._moved_on = copied(state), True
                self._begin_step()
            self._check_arrival(None)
        except _Stop:
            pass
        except MisfitError as misfit:
            return self._begun_again(misfit.step)
        return None

    def chapters(self) -> tuple[Chapter | None, Chapter]:
        """The steps that were played to their end, if any were; and the step in hand."""
        dropped = set(map(id, self._replay.unused)) if self._stop_after < inf else ()
        entries = [entry for entry in self._entries if id(entry) not in dropped]
        late = set(map(id, self._said_in_step()))
        snapshot, first = self._chapter.snapshot, self._began_at[0]
        still_open = Chapter(
            dump_state(self.start) if self._moved_on else snapshot,
            tuple(entry for entry in entries if id(entry) in late),
            tuple(self._events[first:]),
            self.table.source.used,
            position_at(self.table, self.question),
        )
        early = tuple(entry for entry in entries if id(entry) not in late)
        played = Chapter(snapshot, early, tuple(self._events[:first]))
        return played if self._moved_on else None, still_open

    def _begin_step(self) -> None:
        self._began_at, self._map_began = self._progress(), self._map()
        self._unused, self._recorded = self._replay.unused, len(self._entries)

    def _said_in_step(self) -> list[Entry]:
        return [*self._unused, *self._entries[self._recorded :]]

    def _progress(self) -> tuple[int, int, int]:
        return len(self._events), self.table.source.used, self.table.state.decisions

    def _map(self) -> tuple[int, int]:
        return len(self.table.grid.exits), self.table.grid.links_opened

    def _fork(self) -> Fork:
        return Fork(self._setup, self.start, self._said_in_step())

    def _watch(self, question: Decision | Throw) -> None:
        for_a_human = self._seats.ask_a_human(question, self.table.state)
        if len(self._events) < self._stop_after:
            if not self._replay.caught_up:
                return
            if isinstance(question, Throw):
                seen = self.table.source.used < self._chapter.dice_shown
                # With no digest, only a throw that is asked for can be the one that was.
                if seen or not (for_a_human or self._chapter.position):
                    return
            self._check_arrival(question)
        if for_a_human and (isinstance(question, Throw) or self._then is None):
            self._stop_at(question)

    def _stop_at(self, question: Decision | Throw) -> NoReturn:
        self.question = question
        raise _Stop

    def _check_arrival(self, question: Decision | Throw | None) -> None:
        """The first open question must be the one that the player left, with all that they saw."""
        if self._arrived:
            return
        was, events = self._chapter, iter(self._events)
        self._arrived = (
            self.table.source.used == was.dice_shown
            and was.position in ("", position_at(self.table, question))
            and all(event in events for event in was.events)
        )
        if not self._arrived:
            last = max((entry.step for entry in was.entries if not entry.edit), default=0)
            raise MisfitError(min(last, self.table.state.steps))

    def _decide(self, decision: Decision) -> Answer:
        table = self.table
        if not self._seats.ask_a_human(decision, table.state):
            answer = self._seats.bots[decision.side].decide(self.view(decision.side), decision)
        elif self._then and (meant := self._then(decision)):
            answer = meant
        else:
            self._stop_at(decision)
        self._entries.append(
            Entry(table.state.steps, table.source.used, False, decision.kind, answer)
        )
        return answer

    def _begun_again(self, step: int) -> Chapter:
        """The chapter as far as that step, and then those later edits that can still be made."""
        entries = self._chapter.entries
        fitting = [entry for entry in entries if entry.step < step]
        edits = [
            evolve(entry, step=step, dice_used=0, midway=False, position="")
            for entry in entries
            if entry.edit and entry.step >= step
        ]
        if (*fitting, *edits) == entries:
            edits = [entry for entry in edits if entry.edit and entry.edit.figure is None]
        return Chapter(self._chapter.snapshot, (*fitting, *edits))
