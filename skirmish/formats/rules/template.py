"""The rules in force, written out as a house-rules file to edit."""

import textwrap
from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import Any

from attrs import NOTHING, fields

from skirmish.formats.files.strict import plain
from skirmish.formats.files.toml_text import assignment
from skirmish.formats.rules.rulebook import NAMED, Changes, bundled_rules
from skirmish.model.powers import TraitKind
from skirmish.model.rulebook import Blows, Rulebook, Trait, Weapon
from skirmish.rules.explanations import explain

_WIDTH = 100

_PREFACE = """\
House rules for Skirmish. Play with them by: skirmish crawl --rules THIS_FILE
To change a value, take the # from the start of its line, or from all the lines of a table's rows. \
A line without a # is played, whatever a scenario says. The others keep their usual values.
A basis is R (reported by players), I (inferred from their reports) or H (a house rule). A row, \
weapon or trait that you change counts as H."""

_ADDING = "To add your own, uncomment this and rename it. These are all the fields."

_FIGURES = "Figures\nThose that a power may summon, or a room hold, with a roster's keys."

_SHARED_FIELDS = {
    "price": (0, "in gold; 0 if it cannot be bought"),
    "aliases": ([], "other names that rosters use for it"),
}
EXAMPLES: dict[str, tuple[str, dict[str, tuple[object, str]]]] = {
    "weapons": (
        "pike",
        {
            "impact": (5, "set against the target's AC; the one field that is required"),
            "range": (0, "in inches; 0 for a melee weapon"),
            "close_range": (0, "at less than this range it has close_impact"),
            "close_impact": (0, "its Impact at close range"),
            "first_round_impact": (7, "its Impact in the bearer's first round; 0 for no change"),
            "first_round_dice": (1, "melee dice added in the bearer's first round"),
            "two_handed": (True, "no shield, and cramped in a narrow passage"),
            "long": (False, "attacks diagonally, even with movement.diagonals off"),
            "mounted_only": (False, "refused for a figure on foot"),
            **_SHARED_FIELDS,
        },
    ),
    "traits": (
        "duellist",
        {
            "text": ("Lives by the sword.", "what it means, in your own words"),
            "kind": ("power", f"one of {', '.join(TraitKind)}"),
            "modifiers": (
                [{"stat": "melee", "add": 1, "if": {"self": {"hurt": True}}}],
                "each has a stat, and add or set",
            ),
            "triggers": (
                [{"on": "fells", "do": [{"rep": 1}], "say": "{self} takes heart."}],
                "each has a moment, and effects",
            ),
            "grants": ([], "actions that it may take"),
            "forbids": ([], "any of move, shoot, cast and act"),
            "tactic": (
                {"moves": "rush", "hunts": "leader"},
                "also within, turns, idles_on and say",
            ),
            "wild": (False, "a recruit from an army list leaves it behind"),
            "immune": ([], "conditions that it never gains"),
            "ends_on": ([], "of a condition: any of falls, fight_ends and rests"),
            "harmful": (False, "for the bots, and for cures"),
            "mark": ("", "the sign on the counter of a figure that gains it"),
            "picture": ("", "the picture on its bearer's counter, such as spider"),
            "slot": ("", "only one item in each slot counts"),
            "charges": (0, "if any, how often it can be used"),
            "rarity": ("never", "or common or rare, to turn up in loot"),
            "melee_dice": (1, "dice added in melee; these and other dice may be negative"),
            "shooting_dice": (0, "dice added when it shoots"),
            "casting_dice": (0, "dice added when it casts"),
            "wills_dice": (0, "dice added in a Test of Wills"),
            "pack_dice": (0, "melee dice when it is one of several against a lone figure"),
            "large_dice": (0, "melee dice against figures that have none"),
            "terror_dice": (0, "dice that enemies who have none lose in Wills and melee"),
            "guard_dice": (0, "dice off enemies in melee, and on against shots and spells"),
            "ward_dice": (0, "the same, against Casters only"),
            "undead_dice": (0, "melee dice against the Undead"),
            "spells": (0, "if any, all the spells that a Caster has"),
            "lighter_wounds": (False, "each wound is one step lighter"),
            "ignores_traps": (False, "no trap goes off under it"),
            "first_shot": (False, "a free shot through the door of a room that is held"),
            "steals": (False, "may lift a purse at the door of a room that is held"),
            "bless_dice": (0, "at such a door, for it and its neighbours in the marching order"),
            "melee_minimum": (0, "the fewest successes that it counts in melee"),
            "wills_successes": (0, "successes that it counts in a Test of Wills without rolling"),
            "impact": (0, "added to its weapons' Impact"),
            "ac": (0, "added to its AC"),
            "move": (0, "added to its Move"),
            "initiative": (0, "added to its group's activation die, to settle who goes first"),
            "cowers": (False, "takes no orders while a hero is on the field, nor goes on alone"),
            "fearless": (False, "matches the enemy's charge test, and takes no crisis test"),
            "shield": (False, "counts shield dice"),
            "caster": (False, "casts spells"),
            "healer": (False, "heals"),
            "thief": (False, "picks locks, and counts shield dice against traps"),
            "potion": (False, "is used up to restore a figure"),
            "cv": (1, "its extra in the CV formula"),
            **_SHARED_FIELDS,
        },
    ),
    "actions": (
        "taunt",
        {
            "label": ("Taunt {target}", "the words of its option"),
            "text": ("Shakes an enemy's nerve.", "what it means, in your own words"),
            "target": ({"side": "enemy", "within": 6}, "also burst, group, status and if"),
            "do": ([{"rep": -1}], "its effects, in order"),
            "roll": ("shooting", "or casting; with no roll it simply happens"),
            "against": (3, "a fixed pool, in place of the target's"),
            "uses": (2, "for each figure, in a crawl"),
            "use_when": ({"other": {"hurt": False}}, "when the bots should take it"),
            "say": ("{self} jeers at {target}.", "for the story"),
        },
    ),
}
"""A new weapon, trait and action, with a value and a meaning for each field."""

_DEFAULTS = {
    rule: {field.name: plain(field.default) for field in fields(kind) if field.default != NOTHING}
    for rule, kind in (("weapons", Weapon), ("traits", Trait))
}


def rules_json(rules: Rulebook) -> dict[str, Any]:
    """Every value, in the shape of a house-rules file."""
    data: dict[str, Any] = plain(rules)
    return data


def rules_template(rules: Rulebook, stated: Changes | None = None) -> str:
    """TOML that reads back as `rules`. Standard values are commented out, unless `stated`."""
    explanations, standard = explain(rules), rules_json(bundled_rules())
    lines = [_comment(_PREFACE)]
    for rule, values in rules_json(rules).items():
        words = explanations[rule]
        about = _FIGURES if rule == "figures" else f"{words.title}\n{words.text}"
        lines += ["", _comment(about), f"[{rule}]"]
        for key, value in sorted(values.items(), key=lambda pair: pair[0] == "rows"):
            usual, said = standard[rule].get(key), (stated or {}).get(rule, {})
            is_live = value != usual or key in said
            if rule in _DEFAULTS:
                value = _own_fields(value, _DEFAULTS[rule], usual, said.get(key, ()))
            elif key == "rows" and rule not in NAMED:
                lines += _choices(getattr(rules, rule).rows[0].result)
            lines.append(_setting(key, value, words.settings.get(key), is_live))
        if rule in EXAMPLES:
            name, example = EXAMPLES[rule]
            lines += ["", _comment(_ADDING), f"# [{rule}.{name}]"]
            lines += (_setting(key, *pair, is_live=False) for key, pair in example.items())
    return "\n".join(lines) + "\n"


def _own_fields(
    item: Changes, defaults: Changes, usual: Changes | None, said: Collection[str]
) -> dict[str, Any]:
    """What is left out falls back on the bundled item's value, and then on the default."""
    return {
        key: value
        for key, value in item.items()
        if key in said or value != defaults.get(key) or value != (usual or defaults).get(key)
    }


def _setting(key: str, value: object, note: str | None, is_live: bool) -> str:
    text = assignment(key, value, note)
    above = ""
    if note and len(text) > _WIDTH - 2:
        above, text = f"{_comment(note)}\n", assignment(key, value)
    return above + (text if is_live else "# " + text.replace("\n", "\n# "))


def _choices(result: object) -> Iterator[str]:
    """The words that a table's results are chosen from, if they are such words."""
    word = result.pierced if isinstance(result, Blows) else result
    if isinstance(word, StrEnum):
        yield _comment(f"Results: {', '.join(type(word))}")


def _comment(text: str) -> str:
    lines = (line for part in text.split("\n") for line in textwrap.wrap(part, _WIDTH - 3))
    return "\n".join(f"## {line}" for line in lines)
