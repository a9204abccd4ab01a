"""How a campaign stands, in words for any front end, and laid out for the terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from skirmish.model.warband import Warband
from skirmish.model.world import SIX_GOALS, News, World
from skirmish.text.calendar import month_name
from skirmish.text.english import capital, counted, listed
from skirmish.text.safety import harmless


def date(month: int, day: int) -> str:
    return f"{day} {month_name(month)}"


def standing(band: Warband, world: World) -> list[str]:
    """A sentence each on the band, its titles, its deeds, its quest and the region."""
    town, job = world.town, world.job
    size = counted(len(band.members), "figure")
    lines = [f"{band.name}: {size}, {band.cv} CV, {band.gold:,} gold."]
    if world.titles:
        lines.append(f"Known as {listed(world.titles[::-1], 3)}.")
    wanting = [goal.value for goal in SIX_GOALS if goal not in town.deeds]
    lines.append(f"Goals still to meet for a title in {town.name}: {listed(wanting) or 'none'}.")
    if job:
        lines.append(f"{'Done' if job.done else 'The quest'}: {job.errand}.")
    if world.troubles:
        lines.append(f"The region is troubled by {listed([t.name for t in world.troubles])}.")
    return [harmless(line) for line in lines]


def news_table(news: Iterable[News]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", no_wrap=True, style="dim")
    table.add_column()
    for item in news:
        day = f"{item.day:2} {month_name(item.month, short=True)}"
        table.add_row(day, Text(harmless(item.text)))
    return table


def town_screen(band: Warband, world: World, place: str, labels: Sequence[str]) -> Group:
    menu = Table.grid(padding=(0, 2))
    menu.add_column(justify="right", style="bold", min_width=2)
    menu.add_column()
    for number, label in enumerate(labels, 1):
        menu.add_row(str(number), Text(harmless(capital(label))))
    heading = Text(harmless(f"{date(band.month, world.day)}. {place}."), "bold blue")
    return Group(heading, *map(Text, standing(band, world)), "", menu)
