"""The bundled powers take their numbers from the rulebook's short keys, such as `$spells.range`."""

from collections.abc import Mapping, Sequence
from typing import Any

from skirmish.dice.expression import Span


def resolved(data: Any, rules: Mapping[str, Any]) -> Any:
    """`$rule.key` is that value; `$rule.results` is its chart's result for each count of passes."""
    if isinstance(data, dict):
        return {key: resolved(value, rules) for key, value in data.items()}
    if isinstance(data, list):
        return [resolved(value, rules) for value in data]
    if not (isinstance(data, str) and data.startswith("$")):
        return data
    name, key = data[1:].split(".")
    if key not in ("rows", "results"):
        return rules[name][key]
    rows = [{"roll": str(row["roll"]), "result": row["result"]} for row in rules[name]["rows"]]
    if key == "rows":
        return rows
    rows.sort(key=lambda row: Span.parse(row["roll"]))
    return [
        next((row for row in rows if passes <= Span.parse(row["roll"]).high), rows[-1])["result"]
        for passes in range(rules["dice"]["test_dice"] + 1)
    ]


def goal_as_powers(
    name: str, goal: Mapping[str, Any], quest: Mapping[str, Any], rooms: Sequence[int]
) -> tuple[Any, list[Any]]:
    """The objective and triggers of an entry of `goals.toml`, whose sites are in those rooms."""
    captives, rule = quest["captives"], "quest" if name == "field" else f"quest_{name}"
    quest = {**quest, "too_many": captives // 2 + 1, "captive_names": [*quest["captive_names"]]}
    for key, most in ("if_struck", quest["captive_dies_on"]), ("if_left", quest["captive_left_on"]):
        quest[key] = [{"roll": n, "result": "dies" if n <= most else "lives"} for n in range(1, 7)]
    triggers = resolved(goal.get("triggers", []), {"quest": quest})
    sites = list(dict.fromkeys(rooms))[: min(goal.get("sites", 1), captives)]
    for n, room in enumerate(sites):
        held = len(range(n, captives, len(sites)))
        site = {"room": room, "name": f"room {room}", "captives": held}
        triggers += resolved(goal.get("at_each_site", []), {"quest": quest, "site": site})
    brief = {"on": "sets_out", "rule": "quest", "do": [{"tell": goal["brief"], "news": "briefed"}]}
    objective = resolved(goal["objective"], {"quest": quest}) | {"rule": rule}
    return objective, [brief, *(trigger | {"rule": rule} for trigger in triggers)]
