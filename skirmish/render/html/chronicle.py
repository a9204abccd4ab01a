"""A band's chronicle, told from its ledger: as Markdown, and as a page to print."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import frozen
from markupsafe import Markup

from skirmish.model.warband import Page, Warband
from skirmish.model.world import News
from skirmish.render.html.pages import PAGES
from skirmish.render.html.pages import in_markdown as safe
from skirmish.render.maps.region import hex_svg
from skirmish.render.terminal.warbands import career_line, entry_text
from skirmish.text.calendar import month_name
from skirmish.text.english import counted, listed, ordinal


@frozen
class ChronicleMonth:
    month: str
    days: tuple[tuple[str, str], ...]
    """Each day that had anything to tell, such as "3rd", and its words."""


def _news(ledger: Sequence[Page]) -> Iterator[News]:
    """What was done outside the campaign is told only if it was an adventure."""
    told = 0
    for page in ledger:
        if not (world := page.band.world):
            continue
        if world.moves != told:
            yield from (item for item in world.news if item.notable)
        elif page.aftermath:
            yield News(page.month, world.day, f"{entry_text(page)}.")
        told = world.moves


def chapters(ledger: Sequence[Page]) -> list[ChronicleMonth]:
    return [
        ChronicleMonth(
            month_name(month),
            tuple(
                (f"The {ordinal(day)}", " ".join(item.text for item in items))
                for day, items in groupby(news, lambda item: item.day)
            ),
        )
        for month, news in groupby(_news(ledger), lambda item: item.month)
    ]


def _summing_up(band: Warband) -> str:
    assert band.world
    words = f"{counted(band.adventures, 'adventure').capitalize()} so far. The band lives in"
    words += f" {band.world.town.name}, with {band.gold:,} gold."
    return words + (f" It is known as {listed(band.world.titles)}." if band.world.titles else "")


def _rolls(ledger: Sequence[Page]) -> dict[str, list[str]]:
    members = ledger[-1].band.members
    gone = {member.id: member for page in ledger for member in page.departed}
    present = {member.id for member in members}
    rolls = {
        "The band": members,
        "Those who are gone": tuple(m for m in gone.values() if m.id not in present),
    }
    return {
        heading: [f"{member.profile.name}. {career_line(member)}" for member in roll]
        for heading, roll in rolls.items()
        if roll
    }


def chronicle_markdown(ledger: Sequence[Page]) -> str:
    band = ledger[-1].band
    blocks = [f"# The chronicle of {safe(band.name)}", safe(_summing_up(band))]
    for chapter in chapters(ledger):
        blocks += [f"## {chapter.month}", *(f"**{day}.** {safe(t)}" for day, t in chapter.days)]
    for heading, roll in _rolls(ledger).items():
        blocks += [f"## {heading}", "\n".join(f"- {safe(line)}" for line in roll)]
    return "\n\n".join(blocks) + "\n"


def chronicle_html(ledger: Sequence[Page]) -> str:
    band = ledger[-1].band
    assert band.world
    return PAGES.get_template("chronicle.html").render(
        name=band.name,
        summing_up=_summing_up(band),
        # The drawing has escaped its own text.
        map=Markup(hex_svg(band.world)),
        chapters=chapters(ledger),
        rolls=_rolls(ledger),
    )
