"""A crawl's report: one HTML page that needs no other file and prints well, or Markdown."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import indent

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
from skirmish.render.story import tell
from skirmish.render.terminal.party import fate_of, rep_of
from skirmish.text.english import common, the

_MAP_WIDTH = 96
_OUTCOMES = {
    None: "Still below",
    Outcome.SUCCESS: "Success",
    Outcome.WITHDREW: "Withdrew",
    Outcome.WIPED_OUT: "Wiped out",
    Outcome.TIMEOUT: "Out of time",
}
PAGES.filters |= {"fate": fate_of, "rep": rep_of}


def report_html(setup: Setup, summary: Summary, events: Sequence[Event]) -> str:
    army = next((the(common(e.army)) for e in events if isinstance(e, ArmyChosen)), None)
    rebuilt = rebuild(events)
    drawing = svg_map(rebuilt, setup.scenario.title, setup.party.name)
    by_turn = groupby(commentary(events), lambda line: line.turn)
    return PAGES.get_template("report.html").render(
        setup=setup,
        summary=summary,
        army=army,
        indoors=not rebuilt.open_ground,
        outcome=_outcome(summary),
        story=tell(setup, events),
        # The drawing has escaped its own text.
        map=Markup(drawing),
        turns=[(turn, list(lines)) for turn, lines in by_turn],
    )


def report_markdown(setup: Setup, summary: Summary, events: Sequence[Event]) -> str:
    safe = in_markdown
    blocks = [
        f"# {safe(setup.party.name)} in {safe(setup.scenario.title)}",
        f"{safe(_outcome(summary))}. Seed {summary.seed}.",
        *(
            f"**{safe(each.heading)}.** {safe(each.text)}" if each.heading else safe(each.text)
            for each in tell(setup, events)
        ),
        indent(crawl_map(rebuild(events), _MAP_WIDTH).plain, "    "),
        "\n".join(
            f"- **{safe(fate.profile.name)}**: {safe(fate_of(fate))}" for fate in summary.figures
        ),
    ]
    return "\n\n".join(blocks) + "\n"


def _outcome(summary: Summary) -> str:
    return f"{summary.winner} wins" if summary.winner else _OUTCOMES[summary.outcome]
