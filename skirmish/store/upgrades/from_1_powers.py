"""Format 1 to 2: the spells, the potion and what rooms hold were code, and are now powers."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from skirmish.model.references import resolved

Json = dict[str, Any]

_SPELLS = ["dazzle", "damage", "defend"]
_ACTIONS = (*_SPELLS, "potion", "pray", "ask", "free")
_END_OF_THE_FIGHT = 1_000_001


@cache
def _powers() -> Json:
    return tomllib.loads(Path(__file__).with_name("powers_2.toml").read_text("utf-8"))


def rulebook(rules: Json | None) -> Json | None:
    """Its powers take their numbers from its own house rules."""
    if not rules:
        return rules
    powers = resolved(_powers(), rules)
    return rules | {
        "spells": rules["spells"] | {"known": _SPELLS},
        "traits": rules["traits"] | powers["traits"],
        "actions": powers["actions"],
        "figures": {},
    }


def answer(said: Json | None) -> Json | None:
    if said and said["verb"] in _ACTIONS:
        return said | {"verb": "use", "action": said["verb"]}
    return said


def groups(state: Json) -> Json:
    turn = state["turn"]

    def conditions(figure: Json, defended_until: int) -> Iterator[tuple[str, int]]:
        if figure["dazzled"]:
            yield "dazzled", turn if figure["stirred"] else _END_OF_THE_FIGHT
        if defended_until >= turn and figure["status"] in ("ready", "out"):
            yield "defended", defended_until if defended_until <= turn + 1 else _END_OF_THE_FIGHT

    def with_conditions(group: Json) -> Json:
        until = group["defended_until"]
        figures = [each | {"conditions": [*conditions(each, until)]} for each in group["figures"]]
        return group | {"figures": figures, "errand": answer(group["errand"])}

    return {name: with_conditions(group) for name, group in state["groups"].items()}


def log(chapters: list[list[Json]]) -> list[list[Json]]:
    """A Dazzle that ended with a test, a fall or the fight had no event of its own."""
    dazzled: dict[str, None] = {}

    def told(event: Json) -> Iterator[Json]:
        match event:
            case {"event": "dazzle_changed", "figures": figures, "dazzled": True}:
                dazzled.update(dict.fromkeys(figures))
                yield _changed(event, figures, gained=True)
                return
            case {"event": "dazzle_changed", "figures": figures}:
                yield from ended(event, figures)
                return
            case {"event": "fight_ended"}:
                yield from ended(event, list(dazzled))
        yield event
        match event:
            case {"event": "tested", "rule": "dazzle", "result": "recovers"} | {
                "event": "status_changed"
            }:
                yield from ended(event, [event["figure"]])

    def ended(event: Json, figures: list[str]) -> Iterator[Json]:
        if freed := [figure for figure in figures if figure in dazzled]:
            for figure in freed:
                del dazzled[figure]
            yield _changed(event, freed, gained=False)

    return [[new for old in events for new in told(old)] for events in chapters]


def _changed(event: Json, figures: list[str], gained: bool) -> Json:
    condition = {"condition": "dazzled", "gained": gained, "mark": "*", "harmful": True}
    kind = {"event": "condition_changed", "turn": event["turn"], "rule": "dazzle"}
    return kind | {"figures": figures} | condition
