"""How a campaign stands, in words for any front end, and laid out for the terminal."""

from collections.abc import Iterable

from attrs import evolve
from rich.console import Group
from rich.table import Table
from rich.text import Text

from skirmish.model.warband import Warband
from skirmish.model.world import Lot, News, Part, Person, World
from skirmish.text.calendar import month_name
from skirmish.text.english import capital, counted, listed, times
from skirmish.text.safety import harmless


def date(month: int, day: int) -> str:
    return f"{day} {month_name(month)}"


def standing(band: Warband, world: World) -> list[str]:
    """A sentence each on the band, its titles, its deeds, its quest and the region."""
    town, job = world.town, world.job
    size = counted(len(band.members), "figure")
    lines = [f"{band.name}: {size}, {band.cv} CV, {band.gold:,} gold."]
    if world.renown:
        enemies = "prepare for it" if world.renown > 0 else "are careless"
        lines.append(f"Its renown is {world.renown}, so its enemies {enemies}.")
    if world.titles:
        lines.append(f"Known as {listed(world.titles[::-1], 3)}.")
    if world.ended:
        lines.append(f"The campaign is {world.ended}.")
    else:
        wanting = listed(town.wanting) or "none"
        lines.append(f"Goals still to meet for a title in {town.name}: {wanting}.")
    if job:
        lines.append(
            f"{'Done' if job.done else 'Failed' if job.failed else 'The quest'}: {job.errand}."
        )
    if world.troubles:
        lines.append(f"The region is troubled by {listed([t.name for t in world.troubles])}.")
    return [harmless(line) for line in lines]


def acquaintances(world: World) -> list[Person]:
    """Those whom the band has met, and the patrons of its town. The living come first."""
    known = (p for p in world.people if p.met or p.role is Part.RIVAL or p.town == world.home)
    return sorted(known, key=lambda person: (person.lot is Lot.DEAD, -person.met))


def account_of(person: Person, world: World) -> str:
    """Who somebody is, and how things stand with the band."""
    met = f"met {times(person.met)}" if person.met else "not yet met"
    if person.role is Part.RIVAL:
        lots = {Lot.SWORN: "in the band's debt", Lot.CAPTIVE: "held captive", Lot.DEAD: "all dead"}
        took = f"It has taken {counted(person.met, 'quest')} that the band left."
        return f"A rival band{', ' + lots[person.lot] if person.lot in lots else ''}. {took}"
    if person.role is Part.VILLAIN:
        lot = f"At large, {person.about}" if person.villain else "Slain"
        killed = f" Killed {listed(person.killed)}." if person.killed else ""
        return f"A villain, {met}.{killed} {lot}."
    lots = {Lot.SWORN: "Sworn to the band", Lot.TURNED: "Has betrayed the band"}
    who = ", ".join(filter(None, (world.settlements[person.town or 0].name, person.about)))
    regard = f"Regard {person.regard:+}".replace("+0", "0")
    return f"A patron in {who}; {met}. {lots.get(person.lot, regard)}."


def pairs_table(rows: Iterable[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", max_width=28)
    table.add_column()
    for name, words in rows:
        table.add_row(Text(harmless(capital(name))), Text(harmless(words)))
    return table


def paragraphs(news: Iterable[News]) -> list[tuple[News, str]]:
    """Each with its first item, which has the weightiest headline of them all."""
    told: list[tuple[News, str]] = []
    for item in news:
        first, words = told[-1] if told else (item, "")
        same_day = (first.month, first.day) == (item.month, item.day)
        if told and (same_day if item.runs_on is None else item.runs_on):
            chief = max(first, item, key=lambda news: news.weight)
            first = evolve(first, headline=chief.headline, weight=chief.weight)
            told[-1] = first, f"{words} {item.text}"
        else:
            told.append((item, item.text))
    return told


def news_table(news: Iterable[News]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", no_wrap=True, style="dim")
    table.add_column()
    for first, words in paragraphs(news):
        day = f"{first.day:2} {month_name(first.month, short=True)}"
        table.add_row("" if first.epilogue else day, Text(harmless(words)))
    return table


def menu_table(labels: Iterable[tuple[str, str]]) -> Table:
    menu = Table.grid(padding=(0, 2))
    menu.add_column(justify="right", style="bold", min_width=2)
    menu.add_column()
    for number, label in labels:
        menu.add_row(number, Text(harmless(capital(label))))
    return menu


def town_heading(band: Warband, world: World, place: str) -> Group:
    heading = Text(harmless(f"{date(band.month, world.day)}. {place}."), "bold blue")
    return Group(heading, *map(Text, standing(band, world)))
