"""Rosters and army lists as tables for the terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import JustifyMethod
from rich.table import Table
from rich.text import Text

from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.text.safety import harmless

KEY = "* a Star.  Rep: skill.  Hard: Hardiness.  AC: armour.  CV: Combat Value."
_JUSTIFIED: dict[str, JustifyMethod] = {">": "right", "^": "center"}


def grid(columns: str, rows: Sequence[Sequence[object]]) -> Table:
    """`columns` are parted by bars. One with > or ^ first holds numbers; with =, never wraps."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns.split("|"):
        table.add_column(
            column.lstrip(">^="),
            justify=_JUSTIFIED.get(column[:1], "left"),
            no_wrap=column.startswith((">", "^", "=")),
            overflow="fold",
        )
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else Text(str(cell)) for cell in row))
    return table


def starred(profile: Profile) -> str:
    return profile.name + "*" * profile.star


def kit(profile: Profile) -> str:
    """Weapons, traits and notes in one breath."""
    mounted = ["mounted"] if profile.figure_class.mounted else []
    parts = (profile.weapons or ["unarmed"], [*mounted, *profile.traits], [profile.notes])
    return "; ".join(filter(None, (", ".join(part) for part in parts)))


def trait_key(profiles: Sequence[Profile], rules: Rulebook) -> Table:
    """What each of their traits means, to go under their lines."""
    table = Table("", "", box=None, pad_edge=False)
    for name in sorted({trait for p in profiles for trait in p.traits} & rules.traits.keys()):
        table.add_row(Text(name, "bold"), Text(harmless(rules.traits[name].text)))
    return table


def stat_table(
    profiles: Sequence[Profile],
    heading: str = "",
    keys: Sequence[str] = (),
    *,
    names: Sequence[str] = (),
    states: Sequence[str] = (),
) -> Table:
    """A line for each figure. `keys` lead the lines (rolls, counts), and `states` end them."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    if keys:
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Name", style="bold", overflow="fold")
    for stat in ("Rep", "Hard", "AC", "Move", "CV"):
        table.add_column(stat, justify="right", no_wrap=True)
    table.add_column("Weapons and traits", overflow="fold")
    if any(states):
        table.add_column("Now", style="yellow")
    for n, p in enumerate(profiles):
        name = names[n] + "*" * p.star if names else starred(p)
        cells = (*keys[n : n + 1], name, p.rep, p.hardiness, p.ac, p.move, p.cv, kit(p))
        table.add_row(*(Text(str(cell)) for cell in (*cells, *filter(None, states[n : n + 1]))))
    return table
