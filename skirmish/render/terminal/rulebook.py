"""The rules in force, as tables for the terminal."""

from collections.abc import Iterator
from typing import Any

from attrs import fields
from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skirmish.dice.tables import Basis, Chart, RollTable
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.render.power_words import action_words, effects_words, trait_words
from skirmish.rules.explanations import Explanation

BASES = (
    "(R) reported: a player's published report plays it so.  (I) inferred from such reports.  "
    "(H) a house rule: Skirmish's or yours, and not Two Hour Wargames'."
)
_READ_BY = {"how_many": "Total", "melee": "Margin"}
_UNITS = {"how_many": "% of the party's CV", "passage_width": "W"}


def is_changed(rule: str, rules: Rulebook, standard: Rulebook) -> bool:
    """A changed rule is a house rule, whatever it was before."""
    return getattr(rules, rule, None) != getattr(standard, rule, None)


def rule_sheet(rule: str, words: Explanation, rules: Rulebook, standard: Rulebook) -> Group:
    """One rule: its heading, its words and its table."""
    changed = is_changed(rule, rules, standard)
    heading = Text.assemble(
        (words.title, "bold"),
        f" ({Basis.HOUSE if changed else words.basis})  ",
        (rule, "cyan"),
        ("  changed by your house rules" if changed else "", "yellow"),
    )
    body: list[RenderableType] = [Text(words.text)]
    if rows := table_rows(rule, rules):
        table = Table(*rows[0], box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for row in rows[1:]:
            table.add_row(*map(Text, row))
        body.append(table)
    return Group(heading, Padding(Group(*body), (0, 0, 1, 2), expand=False))


def table_rows(rule: str, rules: Rulebook) -> list[tuple[str, ...]]:
    """A rule's table, headings first; empty if it has none."""
    section: Any = getattr(rules, rule, None)
    if rule == "weapons":
        return [("Weapon", "Impact", "Notes", "Basis"), *map(_weapon, section.items())]
    if rule == "traits":
        return [("Trait", "Effect", "Basis"), *map(_trait, section.items())]
    if rule == "actions":
        return [("Action", "Effect"), *((n, action_words(each)) for n, each in section.items())]
    if rule in ("places", "finds"):
        return [("Name", "Words"), *((name, each["text"]) for name, each in section.items())]
    if not isinstance(section, Chart):
        return _dangers(rule, rules)
    read_by = str(section.dice) if isinstance(section, RollTable) else _READ_BY.get(rule, "Passes")
    rows = [
        (str(row.roll), str(row.result).replace("_", " ") + _UNITS.get(rule, ""), row.basis.value)
        for row in section.rows
    ]
    return [(read_by, "Result", "Basis"), *rows]


def _dangers(rule: str, rules: Rulebook) -> list[tuple[str, ...]]:
    if rule == "alarm":
        stages = rules.alarm.stages.items()
        return [("From", "Stage", "Effect"), *((str(s.at), name, s.text) for name, s in stages)]
    if rule == "trap_kinds":
        kinds = rules.trap_kinds.kinds.items()
        effects = ((name, "Shoots. " * k.shoots + effects_words(k.do)) for name, k in kinds)
        return [("Kind", "Effect"), *effects]
    return []


def _weapon(item: tuple[str, Weapon]) -> tuple[str, ...]:
    name, weapon = item
    notes = {
        f'range {weapon.range}"': weapon.range,
        f'Impact {weapon.close_impact} under {weapon.close_range}"': weapon.close_range,
        f"Impact {weapon.first_round_impact} in the first round": weapon.first_round_impact,
        f"{weapon.first_round_dice:+} die in the first round": weapon.first_round_dice,
        "two-handed": weapon.two_handed,
        "long": weapon.long,
        "mounted only": weapon.mounted_only,
        f"{weapon.price} gold": weapon.price,
    }
    return name, str(weapon.impact), ", ".join(filter(notes.get, notes)), weapon.basis.value


def _trait(item: tuple[str, Trait]) -> tuple[str, ...]:
    name, trait = item
    numbers = ", ".join(trait_numbers(trait))
    return name, f"{trait_words(trait)}{f' [{numbers}]' * bool(numbers)}".strip(), trait.basis.value


def trait_numbers(trait: Trait) -> Iterator[str]:
    for field in fields(Trait):
        value = getattr(trait, field.name)
        if type(value) is int and value:
            yield f"{field.name} {value}"
