"""What goes into a report, and in what order. The formats only set it out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from attrs import frozen

from skirmish.model import events as ev
from skirmish.model.results import Status
from skirmish.model.setup import Setup
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.render.report.dice import Contest, contests, throw_of
from skirmish.render.report.glossary import cast, glossary
from skirmish.render.report.sketches import Sketch, sketch
from skirmish.render.report.voices import reason_for, speech_at
from skirmish.render.story import Draft, ParagraphKind, drafts_of, prose, shorten, tell
from skirmish.render.story.narrator import Beat, Narrator
from skirmish.text.english import turns
from skirmish.text.safety import harmless

Kind = Literal["heading", "prose", "note", "speech", "reason", "dice"]

WORDS = range(1200, 2501)
"""How long a report is, if the crawl gave that much to tell."""
_STORY = 6500
"""Characters of narrative."""
_MOST = {"dice": 5, "speech": 5, "reason": 4}
_MOST_THROWS = 16
_MOST_SKETCHES = 4
_A_PARAGRAPH = 520
_A_CROWD = 5
_AROUND_THE_TEXT = 90
"""Words in the title, the roll of the party and the credit."""


class Block(NamedTuple):
    kind: Kind
    text: str


class _Inset(NamedTuple):
    at: int
    """The place of its event in the log."""
    weight: float
    block: Block


@frozen
class Report:
    body: list[Block | Sketch]
    terms: list[tuple[str, str]]


def compose(setup: Setup, events: Sequence[ev.Event]) -> Report:
    """Of a game, or of as much as has been played."""
    if not events or not isinstance(started := events[0], ev.CrawlStarted):
        return Report([], [])
    offered = _insets(Narrator(setup, started.seed), events)
    n = Narrator(setup, started.seed, explains=False)
    if any(isinstance(event, ev.PartyFormed) for event in events[1:2]):
        return _of_rivals(setup, events, offered)
    drafts = list(drafts_of(n, events))
    shorten(drafts, _STORY)
    sketches = _sketches(events, offered["dice"])
    put_together = partial(_put_together, n, events, drafts, sketches)
    report = put_together(_best(offered, _MOST["dice"]))
    # A short crawl is told more nearly blow by blow.
    for throws in range(_MOST["dice"] + 1, min(_MOST_THROWS, len(offered["dice"])) + 1):
        if length_of(report) >= WORDS.start + _AROUND_THE_TEXT:
            break
        report = put_together(_best(offered, throws))
    for room in range(_STORY - 800, 0, -800):
        if length_of(report) < WORDS.stop - 2 * _AROUND_THE_TEXT:
            break
        shorten(drafts, room)
        report = put_together(_best(offered, _MOST["dice"]))
    return report


def length_of(report: Report) -> int:
    texts = [part.text if isinstance(part, Block) else part.caption for part in report.body]
    return len(" ".join([*texts, *map(" ".join, report.terms)]).split())


def _insets(n: Narrator, events: Sequence[ev.Event]) -> dict[str, list[_Inset]]:
    """All that is on offer of each kind, the weightiest first."""
    offered: defaultdict[str, list[_Inset]] = defaultdict(list)
    last: list[Contest] = []
    said: Counter[str] = Counter()

    def offer(kind: Kind, weight: float, text: str) -> None:
        offered[kind].append(_Inset(at, weight, Block(kind, harmless(text))))

    for at, event in enumerate(events):  # noqa: B007 (`offer` reads it)
        n.rebuilt.note(event)
        if isinstance(event, ev.MeleeFought | ev.Shot | ev.Cast | ev.Activation | ev.FightEnded):
            last = list(contests(event))
        if throw := throw_of(n, event, last):
            # The same hero's tenth narrow escape is no news.
            said[topic := f"{event.event} {getattr(event, 'figure', '')}"] += 1
            offer("dice", throw.weight / said[topic], f"Turn {event.turn}. {throw.text}")
        if (reason := reason_for(n, event)) and not said[reason[0]]:
            said[reason[0]] += 1
            offer("reason", len(reason[1]), f"Turn {event.turn}. {reason[1]}")
        if (speech := speech_at(n, event)) and not said[speech[0]]:
            said[speech[0]] += 1
            offer("speech", 1 + (speech[0] in ("mourns", "slays", "faces")), speech[1])
    for insets in offered.values():
        insets.sort(key=lambda inset: -inset.weight)
    return offered


def _best(offered: dict[str, list[_Inset]], throws: int) -> list[_Inset]:
    most = {kind: count + throws - _MOST["dice"] for kind, count in _MOST.items()}
    chosen = [inset for kind, count in most.items() for inset in offered[kind][:count]]
    return sorted(chosen, key=lambda inset: inset.at)


def _sketches(events: Sequence[ev.Event], throws: list[_Inset]) -> dict[int, Sketch]:
    """Of the fights that mattered, each just before its weightiest throw."""
    rebuilt, fight_at, hurt = RebuiltState(), {}, set()
    for at, event in enumerate(events):
        rebuilt.note(event)
        if fight := rebuilt.fight:
            fight_at[at] = fight
            fell = isinstance(event, ev.StatusChanged) and event.status is not Status.READY
            if fell and rebuilt.pieces[getattr(event, "figure", "")].hero:
                hurt.add(fight)
    moments: dict[object, int] = {}
    for throw in throws:
        fight = fight_at.get(throw.at)
        if fight and (fight.against_main_body or fight in hurt or len(fight.enemies) >= _A_CROWD):
            moments.setdefault(fight, throw.at)
    wanted, rebuilt, sketches = [*moments.values()][:_MOST_SKETCHES], RebuiltState(), {}
    for at, event in enumerate(events):
        if at in wanted and (drawn := sketch(rebuilt, event.turn)):
            sketches[at] = drawn
        rebuilt.note(event)
    return sketches


def _put_together(
    n: Narrator,
    events: Sequence[ev.Event],
    drafts: list[Draft],
    sketches: dict[int, Sketch],
    insets: list[_Inset],
) -> Report:
    due: list[tuple[int, Block | Sketch]] = [*sketches.items()]
    due += [(inset.at, inset.block) for inset in insets]
    due.sort(key=lambda part: part[0])
    notes = {n.interjection(event).text for event in events if isinstance(event, ev.Noted)}
    titles = {e.area: e.title for e in events if isinstance(e, ev.Described) and e.title}
    subjects = ["The party ", *(f"{hero.name} " for hero in n.rebuilt.heroes)]
    body: list[Block | Sketch] = []
    for draft in drafts:
        if draft.kind is ParagraphKind.FIGHT:
            area = draft.area or 0
            place = titles.get(area) or f"a fight {n.where(area)}"
            body.append(Block("heading", harmless(f"{turns(draft.first, draft.last)}: {place}")))
        elif draft.kind is ParagraphKind.ENDING:
            body.append(Block("heading", "The reckoning"))
        body += _interleaved(draft, due, notes, subjects)
        if draft.kind is ParagraphKind.OPENING:
            body.append(Block("prose", harmless(cast(n.setup, events))))
    return _with_terms(n.setup, events, body)


def _interleaved(
    draft: Draft, due: list[tuple[int, Block | Sketch]], notes: set[str], subjects: list[str]
) -> Iterator[Block | Sketch]:
    """Its sentences, broken wherever something is `due` or a paragraph has run long."""
    run: list[Beat] = []
    for beat in [*draft.beats, None]:
        at = draft.places.get(beat, -1) if beat else draft.end
        is_note = beat is not None and beat.text in notes
        long = sum(len(each.text) for each in run) > _A_PARAGRAPH
        if run and (not beat or is_note or long or (due and due[0][0] < at)):
            yield Block("prose", harmless(prose(run, subjects)))
            run = []
        while due and due[0][0] < at:
            yield due.pop(0)[1]
        if beat and is_note:
            yield Block("note", harmless(beat.text))
        elif beat:
            run.append(beat)


def _of_rivals(
    setup: Setup, events: Sequence[ev.Event], offered: dict[str, list[_Inset]]
) -> Report:
    """A race is told hero by hero, so its throws have a section of their own."""
    body: list[Block | Sketch] = []
    for paragraph in tell(setup, events):
        if paragraph.kind is ParagraphKind.ENDING and offered["dice"]:
            throws = sorted(offered["dice"][: _MOST_THROWS // 2])
            body += [Block("heading", "Where it turned"), *(throw.block for throw in throws)]
            body.append(Block("heading", "The reckoning"))
        body += [Block("heading", harmless(paragraph.heading))] * bool(paragraph.heading)
        body.append(Block("prose", paragraph.text))
    return _with_terms(setup, events, body)


def _with_terms(setup: Setup, events: Sequence[ev.Event], body: list[Block | Sketch]) -> Report:
    told = " ".join(part.text for part in body if isinstance(part, Block))
    return Report(body, glossary(setup, events, set(re.findall(r"[\w']+", told))))
