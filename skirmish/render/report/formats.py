"""A report set out: as one HTML page that needs no other file, as Markdown, or for a forum."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from textwrap import indent
from typing import NamedTuple

from markupsafe import Markup

from skirmish.model.events import ArmyChosen, Event
from skirmish.model.facts import Summary
from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.render.commentary import commentary
from skirmish.render.html.pages import PAGES, in_markdown
from skirmish.render.maps.crawl_svg import svg_map
from skirmish.render.maps.crawl_text import crawl_map
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.report.composing import Block, compose
from skirmish.render.terminal.party import fate_of, rep_of
from skirmish.text.english import common, the
from skirmish.text.safety import harmless

_MAP_WIDTH = 80
_OUTCOMES = {
    None: "Still below",
    Outcome.SUCCESS: "Success",
    Outcome.WITHDREW: "Withdrew",
    Outcome.WIPED_OUT: "Wiped out",
    Outcome.TIMEOUT: "Out of time",
}
_CREDIT = (
    "Played with Skirmish, which is unofficial. It follows Two Hour Wargames’ Warrior Heroes:"
    " Armies and Adventures as players report it, and adds house rules of its own."
)
PAGES.filters |= {"fate": fate_of, "rep": rep_of}


class _Markup(NamedTuple):
    safe: Callable[[str], str]
    """Makes any text only text."""
    picture: Callable[[str], str]
    around: dict[str, tuple[str, str]]
    """What goes before and after each kind of thing."""


def _in_bbcode(text: str) -> str:
    """Forums agree on no escape, but none reads a tag that begins with a space of no width."""
    return harmless(text).replace("[", "[\N{ZERO WIDTH SPACE}")


_MARKDOWN = _Markup(
    in_markdown,
    lambda picture: indent(picture, "    "),
    {
        "title": ("# ", ""),
        "heading": ("## ", ""),
        "note": ("> **Player's note.** ", ""),
        "speech": ("> *", "*"),
        "reason": ("> **Why.** ", ""),
        "dice": ("> **The dice.** ", ""),
        "caption": ("*", "*"),
        "name": ("- **", "**"),
    },
)
_BBCODE = _Markup(
    _in_bbcode,
    lambda picture: "[code]{}[/code]".format("\n".join(map(_in_bbcode, picture.splitlines()))),
    {
        "title": ("[size=150][b]", "[/b][/size]"),
        "heading": ("[b][u]", "[/u][/b]"),
        "note": ("[quote][b]Player's note.[/b] ", "[/quote]"),
        "speech": ("[i]", "[/i]"),
        "reason": ("[quote][b]Why.[/b] ", "[/quote]"),
        "dice": ("[quote][b]The dice.[/b] ", "[/quote]"),
        "caption": ("[i]", "[/i]"),
        "name": ("[b]", "[/b]"),
    },
)


def report_html(setup: Setup, summary: Summary, events: Sequence[Event]) -> str:
    army = next((the(common(e.army)) for e in events if isinstance(e, ArmyChosen)), None)
    rebuilt = rebuild(events)
    drawing = svg_map(rebuilt, setup.scenario.title, setup.party.name) if rebuilt.links else ""
    by_turn = groupby(commentary(events), lambda line: line.turn)
    return PAGES.get_template("report.html").render(
        setup=setup,
        summary=summary,
        army=army,
        indoors=not rebuilt.open_ground,
        outcome=_outcome(summary),
        report=compose(setup, events),
        # The drawings have escaped their own text.
        drawn=Markup,
        map=drawing,
        turns=[(turn, list(lines)) for turn, lines in by_turn],
        credit=_CREDIT,
    )


def report_markdown(setup: Setup, summary: Summary, events: Sequence[Event]) -> str:
    return "\n\n".join(_paragraphs(_MARKDOWN, setup, summary, events)) + "\n"


def report_bbcode(setup: Setup, summary: Summary, events: Sequence[Event]) -> str:
    return "\n\n".join(_paragraphs(_BBCODE, setup, summary, events)) + "\n"


WRITERS = {"html": report_html, "md": report_markdown, "bbcode": report_bbcode}


def _paragraphs(
    markup: _Markup, setup: Setup, summary: Summary, events: Sequence[Event]
) -> Iterator[str]:
    def as_(kind: str, text: str) -> str:
        before, after = markup.around.get(kind, ("", ""))
        return before + markup.safe(text) + after

    report, rebuilt = compose(setup, events), rebuild(events)
    yield as_("title", f"{setup.party.name} in {setup.scenario.title}")
    yield as_("caption", f"{_outcome(summary)}. Seed {summary.seed}.")
    for part in report.body:
        if isinstance(part, Block):
            yield as_(*part)
        else:
            yield from (markup.picture(part.text), as_("caption", part.caption))
    if rebuilt.links:
        yield markup.picture(crawl_map(rebuilt, _MAP_WIDTH).plain)
    fates = [(f.profile.name, f"{fate_of(f)}; felled {f.kills}.") for f in summary.figures]
    for heading, rows in (("The party", fates), ("Terms", report.terms)):
        yield as_("heading", heading)
        yield "\n".join(f"{as_('name', name)}: {markup.safe(text)}" for name, text in rows)
    yield as_("caption", _CREDIT)


def _outcome(summary: Summary) -> str:
    return f"{summary.winner} wins" if summary.winner else _OUTCOMES[summary.outcome]
