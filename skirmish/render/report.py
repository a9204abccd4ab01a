"""A crawl as one HTML page, which needs no other file and prints well."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from skirmish.model.events import ArmyChosen, Event
from skirmish.model.facts import Summary
from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.render.atlas import atlas_of
from skirmish.render.commentary import commentary
from skirmish.render.pages import PAGES
from skirmish.render.party import fate_of, rep_of
from skirmish.render.story import tell
from skirmish.render.svgmap import svg_map
from skirmish.render.words import common, the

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
    atlas = atlas_of(events)
    drawing = svg_map(atlas, setup.scenario.title, setup.party.name)
    by_turn = groupby(commentary(events), lambda line: line.turn)
    return PAGES.get_template("report.html").render(
        setup=setup,
        summary=summary,
        army=army,
        indoors=not atlas.open_ground,
        outcome=f"{summary.winner} wins" if summary.winner else _OUTCOMES[summary.outcome],
        story=tell(setup, events),
        # The drawing has escaped its own text.
        map=Markup(drawing),
        turns=[(turn, list(lines)) for turn, lines in by_turn],
    )
