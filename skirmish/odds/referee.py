"""Playing a trial once, with the engine's dice or with those on a real table."""

from collections.abc import Sequence

from attrs import frozen

from skirmish.dice.source import UNSAID, DiceSource, Script, Why
from skirmish.errors import InputError
from skirmish.model.events import AreaFound, CrawlStarted, Event, Moved, Paused
from skirmish.model.state import Figure
from skirmish.odds.fight_trials import Harm, Trial, harm_to
from skirmish.render.commentary import Line, commentary
from skirmish.rules.effects.triggers import run_triggers
from skirmish.rules.figures.mustering import entrants
from skirmish.rules.table import Table
from skirmish.text.english import counted, spaced


@frozen
class Ruling:
    result: str
    """As the tables give it."""
    final: str
    asides: dict[str, str]
    harm: tuple[Harm, ...]
    """What became of each of the scene's pieces."""
    dice: tuple[int, ...]
    """All that were thrown, in order."""
    events: tuple[Event, ...]
    lines: tuple[Line, ...]


def referee(trial: Trial, dice: DiceSource) -> Ruling:
    """If the dice are a `Script`, they must be just those that the procedure calls for."""
    cup = _Counted(dice)
    table = trial.scene.lay(cup)
    introductions = _introductions(table)
    trial.procedure(table)
    run_triggers(table)
    if isinstance(dice, Script) and (spare := dice.faces[dice.used :]):
        used = _so_far(cup.throws) or "Nothing is rolled for this. "
        raise InputError(f"too many dice. {used}That leaves {_faces(spare)} over")
    # Squares mean nothing on a scrap of floor, and nor do the turns of a rest.
    events = [event for event in table.events or () if not isinstance(event, Moved | Paused)]
    return Ruling(
        str(trial.outcome.read(table)),
        str((trial.final or trial.outcome).read(table)),
        {name: reading.read(table) for name, reading in trial.asides},
        tuple(map(harm_to, table.figures.values(), trial.scene.pieces)),
        tuple(face for _, faces in cup.throws for face in faces),
        tuple(events),
        tuple(commentary([*introductions, *events], len(introductions))),
    )


def _introductions(table: Table) -> list[Event]:
    """The events from which the commentary learns its names."""
    return [
        CrawlStarted(0, "", 0, "", "", 0, entrants(table.figures.values())),
        *(
            AreaFound(0, "", area.id, area.kind, area.number, 1, area.squares, area.width, False)
            for area in table.state.dungeon.areas
        ),
    ]


Throws = list[tuple[str, tuple[int, ...]]]
"""What each throw was for, and its faces."""


class _Counted(DiceSource):
    """Dice that keep what each throw was for, so as to say which are missing."""

    def __init__(self, source: DiceSource) -> None:
        self.source, self.used = source, 0
        self.throws: Throws = []

    def throw(self, count: int, sides: int = 6, why: Why = UNSAID) -> tuple[int, ...]:
        rule, by, _, _ = why
        who = by.name if isinstance(by, Figure) else by
        purpose = f"{who} ({spaced(rule)})" if who else _PURPOSES.get(rule, spaced(rule))
        if isinstance(self.source, Script):
            left = self.source.faces[self.source.used :]
            if len(left) < count:
                have = f"only {counted(len(left), 'die')} left" if left else "none left"
                need = f"Next comes {count}d{sides} for {purpose}, with {have}"
                raise InputError(f"too few dice. {_so_far(self.throws)}{need}")
            if wrong := [face for face in left[:count] if not 1 <= face <= sides]:
                raise InputError(f"{wrong[0]} cannot be rolled on a d{sides}")
        faces = self.source.throw(count, sides)
        self.used += count
        self.throws.append((purpose, faces))
        return faces


_PURPOSES = {"traps": "the trap", "dice": "the roll", "spells": "the spell's resistance"}


def _so_far(throws: Throws) -> str:
    return "".join(f"For {purpose}: {_faces(faces)}. " for purpose, faces in throws if faces)


def _faces(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces[:100]))
