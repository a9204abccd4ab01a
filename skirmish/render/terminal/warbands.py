"""A warband for the terminal: as it stands, its ledger, and its figures' careers."""

from collections.abc import Sequence
from itertools import product

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Homecoming, Member, Offer, Page, Payment, Standing, Warband
from skirmish.render.portraits import outline
from skirmish.render.power_words import sentence
from skirmish.render.terminal.aftermath import STATS, remarks
from skirmish.render.terminal.statlines import grid, starred
from skirmish.rules.downtime.recruiting import price_of
from skirmish.text.calendar import month_name
from skirmish.text.english import counted, listed

LATEST_DEPARTED = 5
_STAT_LINE = "Name|>Rep|>Hard|>AC|>Move|>SS|>CV|Weapons and traits"
_KEY = "* a Star.  Hard: Hardiness.  SS: Social Standing.  AC and Move count its kit."


def glossary(heading: str, entries: Sequence[tuple[str, str]]) -> Group:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", min_width=15, max_width=20, overflow="fold")
    table.add_column(overflow="fold")
    for name, text in entries:
        table.add_row(Text(name), Text(text))
    return Group("", Text(heading, "bold"), Padding.indent(table, 2))


def standing_line(band: Warband) -> str:
    facts = (f"{band.cv:,} CV", f"{band.gold:,} gold", counted(band.adventures, "adventure"))
    return f"{', '.join(facts)}. It is {month_name(band.month)}."


def band_notes(band: Warband) -> list[str]:
    """What there is to say of a band that its figures do not show."""
    notes = ["It gains XP and perks, in place of advancement rolls."] if band.perks else []
    for scenario, won in band.quests_won.items():
        notes.append(f"It has won {'quest' if won == 1 else 'quests 1 to'} {won} of {scenario}.")
    if band.house_rules:
        notes.append(f"House rules: {', '.join(band.house_rules)}.")
    return notes


def band_table(band: Warband, rules: Rulebook, gone: Sequence[Member] = ()) -> Group:
    parts: list[RenderableType] = [Text.assemble((band.name, "bold"), f": {standing_line(band)}")]
    if band.description:
        parts.append(Text(band.description))
    parts += ["", stat_lines(band.members, rules) if band.members else Text("Nobody is left."), ""]
    pairs = {
        frozenset(pair): " and ".join(pair)
        for member in reversed(band.members)
        for pair in product([member.profile.name], member.profile.friends)
    }
    parts += [Text(f"Friends: {'; '.join(pairs.values())}.")] if pairs else []
    parts += [Text(f"Stash: {', '.join(each.item for each in band.stash)}.")] if band.stash else []
    if home := [m.profile.name for m in band.members if m.standing is Standing.HOME]:
        parts.append(Text(f"At home: {listed(home)}. The party is {band.party.cv:,} CV."))
    parts += map(Text, band_notes(band))
    for title, standing in (("Fallen", Standing.DEAD), ("Retired", Standing.RETIRED)):
        if names := [m.profile.name for m in reversed(gone) if m.standing is standing]:
            parts.append(Text(f"{title}: {listed(names, LATEST_DEPARTED + 1)}."))
    return Group(*parts, Text(_KEY, "dim"))


def stat_lines(members: Sequence[Member], rules: Rulebook) -> Table:
    return grid(_STAT_LINE, [_line(each.profile, rules, each.title) for each in members])


def offers_table(offers: Sequence[Offer], rules: Rulebook) -> Table:
    rows = [(o.number, f"{price_of(o.profile, rules):,}", *_line(o.profile, rules)) for o in offers]
    return grid(f">|>Gold|{_STAT_LINE}", rows)


def _line(p: Profile, rules: Rulebook, name: str = "") -> tuple[object, ...]:
    ac, move, lines = outline(p, rules)
    title = Text((name or p.name) + "*" * p.star, "bold")
    return title, p.rep, p.hardiness, ac, move, p.ss, p.cv, "\n".join(lines)


def entry_text(page: Page) -> str:
    """A page's words; for an adventure, with what it brought and whom it cost."""
    if not (aftermath := page.aftermath):
        return page.text
    parts = [page.text]
    if gold := aftermath.gold_after - aftermath.gold_before:
        parts.append(f"found {gold:,} gold")
    if dead := [figure.after.name for figure in aftermath.figures if figure.death]:
        parts.append(f"{listed(dead, 6)} died")
    return "; ".join(parts)


def ledger_table(ledger: Sequence[Page]) -> Table:
    rows: list[tuple[object, ...]] = []
    gold = 0
    for number, page in enumerate(ledger, 1):
        change, gold, items = page.band.gold - gold, page.band.gold, itemised(page, gold)
        entry = Text(entry_text(page), "bold" if page.aftermath else "")
        date, paid = month_name(page.month, short=True), f"{change:+,}" * bool(change and not items)
        rows.append((number, date, entry, paid, f"{gold:,}", page.band.cv))
        rows += [("", "", Text(f"  {p.what}", "dim"), f"{p.gold:+,}", "", "") for p in items]
    return grid(">|=Date|Entry|>+/-|>Gold|>CV", rows)


def itemised(page: Page, gold_before: int) -> tuple[Payment, ...]:
    """Nothing, if the page's own words account for its gold."""
    items = page.accounts(gold_before)
    return () if [item.what for item in items] == [page.text] else items


def careers_table(members: Sequence[Member]) -> Table:
    rows = [
        (
            Text(starred(member.profile), "dim" if member.standing.gone else "bold"),
            *(getattr(member.career, key) for key in ("adventures", "kills", "wounds", "advances")),
            career_line(member),
        )
        for member in members
    ]
    return grid("Name|>Adventures|>Kills|>Wounds|>Advances|", rows)


def career_line(member: Member) -> str:
    career = member.career
    if career.left is not None:
        return f"{career.end}, {month_name(career.left, short=True)}"
    return f"since {month_name(career.joined, short=True)}"


def adventures_of(member: Member, ledger: Sequence[Page]) -> list[tuple[str, str, int, str]]:
    """For each: its date, how it went, the figure's kills, and what befell it."""
    return [
        (month_name(page.month, short=True), page.text, figure.kills, _deeds(figure, after.place))
        for page in ledger
        if (after := page.aftermath)
        for figure in after.figures
        if figure.member == member.id
    ]


def career_table(member: Member, ledger: Sequence[Page]) -> Group:
    """One figure's totals, and each adventure that it went on."""
    rows = adventures_of(member, ledger)
    adventures = grid("=Date|Adventure|>Kills|", rows) if rows else Text("No adventures yet.")
    return Group(careers_table([member]), "", adventures)


def _deeds(figure: Homecoming, place: str) -> str:
    rolls = [
        f"{STATS.get(roll.stat, roll.stat)} {roll.before} -> {roll.after} on a {roll.die}"
        for roll in figure.rolls
        if roll.after != roll.before
    ]
    facts = "; ".join([*remarks(figure, place), *rolls])
    return " ".join(filter(None, [sentence(facts), *figure.news]))
