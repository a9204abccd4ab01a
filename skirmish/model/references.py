"""The bundled powers take their numbers from the rulebook's short keys, such as `$spells.range`."""

from collections.abc import Mapping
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
