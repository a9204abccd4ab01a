"""A crawl as a story, about two screens long.

Each stretch of walking and each fight offers more sentences than there is room for, each with how
much it is needed. The least needed go until the story is short enough.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise, takewhile

from attrs import Factory, define, field, frozen
from rich.text import Text

from skirmish.model import events as ev
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.results import PefResult
from skirmish.model.setup import Setup
from skirmish.render.power_words import POWER_RULES
from skirmish.render.story.fighting import tell_fight
from skirmish.render.story.framing import ending, opening
from skirmish.render.story.key import at_the_door
from skirmish.render.story.narrator import Beat, Narrator, Need
from skirmish.render.story.powers import power_on_the_way
from skirmish.render.story.record import Record
from skirmish.render.story.walking import Walk
from skirmish.text.english import turns
from skirmish.text.safety import harmless

_LENGTH = 3400
"""Characters, which come to some 55 lines of 80 columns."""
_TOO_SHORT = 130
"""A walk that is told in fewer characters only leads into the next paragraph."""
_AFTERMATH = {
    *("recovery", "withdrawing", "cheat_death", "objective", "villains"),
    *("loot", "curios", "magic_items", "gear"),
}
_AT_ANY_POINT = {"figures", "conditions", "objectives", *POWER_RULES}
"""The rules of notes, edits and powers, which may come in the middle of an aftermath."""


class ParagraphKind(StrEnum):
    OPENING = auto()
    EXPLORING = auto()
    FIGHT = auto()
    ENDING = auto()


@frozen
class Paragraph:
    kind: ParagraphKind
    heading: str
    """Such as "Turns 4-9". The opening and the ending have none."""
    text: str = field(converter=harmless)


@define
class Draft:
    kind: ParagraphKind
    first: int
    last: int
    beats: list[Beat]
    end: int
    """The place in the log of the event after its last."""
    places: dict[Beat, int] = Factory(dict)
    """The same, of the event that each sentence tells of."""
    area: int | None = None
    climax: bool = False


def tell(setup: Setup, events: Sequence[ev.Event]) -> list[Paragraph]:
    """The story of a game, or of as much as has been played."""
    if not events or not isinstance(started := events[0], ev.CrawlStarted):
        return []
    if any(isinstance(event, ev.PartyFormed) for event in events[1:2]):
        return _of_rivals(setup, events)
    drafts = list(drafts_of(Narrator(setup, started.seed), events))
    shorten(drafts, _LENGTH)
    subjects = ["The party ", *(f"{figure.name} " for figure in started.figures)]
    return [
        Paragraph(
            draft.kind,
            turns(draft.first, draft.last)
            if draft.kind in (ParagraphKind.EXPLORING, ParagraphKind.FIGHT)
            else "",
            prose(draft.beats, subjects),
        )
        for draft in _run_together(drafts)
    ]


def _of_rivals(setup: Setup, events: Sequence[ev.Event]) -> list[Paragraph]:
    from skirmish.render.story.race import tell_race  # It loads the whole mode.

    opening, careers, run_home, ending = tell_race(setup, events)
    paragraphs = [
        Paragraph(ParagraphKind.OPENING, "", opening),
        *(Paragraph(ParagraphKind.EXPLORING, hero, career) for hero, career in careers),
        Paragraph(ParagraphKind.FIGHT, "The run for the door", run_home),
        Paragraph(ParagraphKind.ENDING, "", ending),
    ]
    return [paragraph for paragraph in paragraphs if paragraph.text]


def story_text(paragraphs: Iterable[Paragraph]) -> Text:
    """For a terminal, in the play report's two pens: blue for the party, red for the enemy."""
    blocks = []
    for paragraph in paragraphs:
        pen = "bold red" if paragraph.kind is ParagraphKind.FIGHT else "bold blue"
        heading = f"{paragraph.heading}. " if paragraph.heading else ""
        blocks.append(Text.assemble((heading, pen), paragraph.text))
    return Text("\n\n").join(blocks)


def drafts_of(n: Narrator, events: Sequence[ev.Event]) -> Iterator[Draft]:
    prologue = list(takewhile(lambda event: event.turn == 0, events))
    for event in prologue:
        n.rebuilt.note(event)
    army = next((event.army for event in prologue if isinstance(event, ev.ArmyChosen)), None)
    beats = [Beat(Need.ESSENTIAL, text) for text in opening(n, army)]
    for event in prologue:
        if isinstance(event, ev.Noted) or (isinstance(event, ModeEvent) and event.notable):
            beats.append(n.interjection(event))
        elif beat := power_on_the_way(n, event):
            beats.append(beat)
    yield Draft(ParagraphKind.OPENING, 0, 0, beats, len(prologue))

    at = len(prologue)
    for start, fight_in, end in _fights(events):
        yield _walk(n, events[at:start], at, fight_in)
        yield _fight(n, events[start:end], start)
        at = end
    yield _walk(n, events[at:], at, None)
    if last := next((e for e in reversed(events) if isinstance(e, ev.CrawlEnded)), None):
        aims = {e.text: e.met for e in events if isinstance(e, ev.ObjectiveChanged)}
        beats = [Beat(Need.ESSENTIAL, text) for text in ending(n, last.summary, aims)]
        yield Draft(ParagraphKind.ENDING, last.turn, last.turn, beats, len(events))


def _fights(events: Sequence[ev.Event]) -> Iterator[tuple[int, int, int]]:
    """Each fight's first event, its area, and the event after its last.

    It runs from the first sign of the enemy to the last of the loot.
    """
    at, start = 0, None
    while at < len(events):
        event = events[at]
        if start is not None and event.turn > events[start].turn:
            start = None  # An edit left nobody to fight them.
        real = isinstance(event, ev.PefResolved) and event.result is not PefResult.FALSE_ALARM
        big_bad = isinstance(event, ev.TableRolled) and event.rule == "big_bad"
        if start is None and (real or big_bad or isinstance(event, ev.Mustered | ev.FightStarted)):
            start = at
        at += 1
        if start is not None and isinstance(event, ev.FightStarted):
            while at < len(events) and not isinstance(events[at], ev.FightEnded):
                at += 1
            at = min(at + 1, len(events))
            for later in range(at, len(events)):
                if events[later].rule in _AFTERMATH:
                    at = later + 1
                elif _is_a_new_matter(events[later], events[at - 1].turn):
                    break
            yield start, event.area, at
            start = None


def _is_a_new_matter(event: ev.Event, turn: int) -> bool:
    return event.rule not in _AT_ANY_POINT or event.turn > turn or isinstance(event, ev.Mustered)


def _walk(n: Narrator, events: Sequence[ev.Event], start: int, fight_in: int | None) -> Draft:
    walk, places = Walk(n), dict[Beat, int]()
    for at, event in enumerate(events, start):
        n.rebuilt.note(event)
        walk.hear(event)
        if beat := walk.latest:
            places.setdefault(beat, at)
    first, last = (events[0].turn, events[-1].turn) if events else (0, 0)
    return Draft(
        ParagraphKind.EXPLORING, first, last, walk.finish(fight_in), start + len(events), places
    )


def _fight(n: Narrator, events: Sequence[ev.Event], start: int) -> Draft:
    record, we = Record(), n.we
    for event in events:
        n.rebuilt.note(event)
        record.hear(event, n)
    battle = n.rebuilt.fights[-1]
    room = at_the_door(n, battle.area)
    told = [(start + at, Beat(need, text)) for at, need, text in tell_fight(n, record, battle, we)]
    beats = [*([room] if room else ()), *(beat for _, beat in told)]
    span, places = (events[0].turn, events[-1].turn), {beat: at for at, beat in told}
    end = start + len(events)
    return Draft(
        ParagraphKind.FIGHT, *span, beats, end, places, battle.area, battle.against_main_body
    )


def shorten(drafts: list[Draft], length: int) -> None:
    """Drop the least needed sentence, from the longest paragraph that has one, and so on."""
    for need in (Need.ASIDE, Need.COLOUR, Need.EVENT, Need.TURNING_POINT):
        # A turning point is worth running long for, up to a point.
        room = length * 6 // 5 if need is Need.TURNING_POINT else length
        while sum(map(_length, drafts)) > room:
            offering = [d for d in drafts if any(beat.need is need for beat in d.beats)]
            if not offering:
                break
            beats = max(offering, key=_length).beats
            beats.remove(next(beat for beat in reversed(beats) if beat.need is need))


def _length(draft: Draft) -> int:
    return sum(len(beat.text) + 1 for beat in draft.beats)


def _run_together(drafts: list[Draft]) -> list[Draft]:
    """A short walk leads into the next paragraph; or ends the last, if the climax is next."""
    kept: list[Draft] = []
    for draft, following in zip(drafts, [*drafts[1:], None], strict=True):
        short = draft.kind is ParagraphKind.EXPLORING and _length(draft) < _TOO_SHORT
        if not draft.beats:
            continue
        if short and following and not following.climax:
            following.first, following.beats = draft.first, draft.beats + following.beats
        elif short and kept[-1].kind is ParagraphKind.FIGHT:
            kept[-1].last, kept[-1].beats = draft.last, kept[-1].beats + draft.beats
        else:
            kept.append(draft)
    # The turn in which a door opens on a fight is in two paragraphs, and is headed only once.
    for before, draft in pairwise(kept):
        draft.first = min(max(draft.first, before.last + 1), draft.last)
    return kept


def prose(beats: list[Beat], subjects: Iterable[str]) -> str:
    """Two short sentences with the same subject become one."""
    sentences = [""]
    for _, text in beats:
        last = sentences[-1]
        shared = next((s for s in subjects if last.startswith(s) and text.startswith(s)), None)
        if shared and not re.search("[,;:.] ", last) and ", and " not in text:
            sentences[-1] = f"{last[:-1]}, then {text.removeprefix(shared)}"
        else:
            sentences.append(text)
    return " ".join(sentences).strip()
