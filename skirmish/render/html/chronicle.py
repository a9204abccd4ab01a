"""A band's chronicle, told from its ledger: as Markdown, and as a page to print."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import frozen
from markupsafe import Markup

from skirmish.model.warband import Member, Page, Warband
from skirmish.model.world import Lot, News
from skirmish.render.html.pages import PAGES
from skirmish.render.html.pages import in_markdown as safe
from skirmish.render.maps.region import hex_svg
from skirmish.render.terminal.town import account_of, acquaintances, paragraphs
from skirmish.render.terminal.warbands import career_line, entry_text
from skirmish.text.calendar import month_name
from skirmish.text.english import capital, counted, listed, ordinal


@frozen
class ChronicleMonth:
    month: str
    days: tuple[tuple[str, str], ...]
    """Each paragraph, after its day if that is a new one: "The third"."""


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
    """A month is named for the greatest thing that began in it."""
    found = []
    for month, group in groupby(
        paragraphs(_news(ledger)), lambda p: p[0].epilogue or str(p[0].month)
    ):
        told = list(group)
        if month is True:
            found.append(ChronicleMonth("Epilogue", tuple(("", words) for _, words in told)))
            continue
        title = max((first for first, _ in told), key=lambda news: news.weight).headline
        days = tuple(
            (f"The {ordinal(first.day)}" * (not n or told[n - 1][0].day != first.day), words)
            for n, (first, words) in enumerate(told)
        )
        found.append(ChronicleMonth(month_name(int(month)) + f": {title}" * bool(title), days))
    return found


def _summing_up(band: Warband) -> str:
    assert band.world
    how = f", and a campaign {band.world.ended}" if band.world.ended else " so far"
    words = f"{counted(band.adventures, 'adventure').capitalize()}{how}. The band lives in"
    words += f" {band.world.town.name}, with {band.gold:,} gold."
    return words + (f" It is known as {listed(band.world.titles)}." if band.world.titles else "")


def _entry(member: Member, band: Warband) -> str:
    """A campaign from before there were threats is told as it always was."""
    if not (band.world and band.world.threats):
        return f"{member.profile.name}. {career_line(member)}"
    career = member.career
    tally = f"{counted(career.adventures, 'adventure')}, {counted(career.kills, 'foe')} felled"
    return f"{member.title}. {capital(career_line(member))}: {tally}."


def _rolls(ledger: Sequence[Page]) -> dict[str, list[str]]:
    members = ledger[-1].band.members
    gone = {member.id: member for page in ledger for member in page.departed}
    present = {member.id for member in members}
    rolls = {
        "The band": members,
        "Those who are gone": tuple(m for m in gone.values() if m.id not in present),
    }
    lines = {
        heading: [_entry(member, ledger[-1].band) for member in roll]
        for heading, roll in rolls.items()
    }
    if world := ledger[-1].band.world:
        known = (p for p in acquaintances(world) if p.met > (p.lot is Lot.DEAD and not p.killed))
        lines["Friends and enemies"] = [f"{capital(p.name)}. {account_of(p, world)}" for p in known]
    return {heading: roll for heading, roll in lines.items() if roll}


def chronicle_markdown(ledger: Sequence[Page]) -> str:
    band = ledger[-1].band
    blocks = [f"# The chronicle of {safe(band.name)}", safe(_summing_up(band))]
    for chapter in chapters(ledger):
        blocks.append(f"## {safe(chapter.month)}")
        blocks += [f"**{day}.** " * bool(day) + safe(words) for day, words in chapter.days]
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
