"""Format 1 to 2: the keeper's loans are conditions, and a quest's twist is triggers."""

import tomllib
from pathlib import Path
from typing import Any

from skirmish.model.references import resolved

Json = dict[str, Any]

_END_OF_THE_FIGHT = 1_000_001
_GRACE = 20
_USUAL_HABITS = {"distracted_on": 3, "calculating": 4, "snatch": "2d6x10"}


def _frozen(name: str) -> Json:
    return tomllib.loads(Path(__file__).with_name(f"{name}_2.toml").read_text("utf-8"))


def with_habits(rules: Json | None, numbers: Json = _USUAL_HABITS) -> Json | None:
    """Co-op's habits were code, and are now tactics."""
    if not rules or "lurking" not in rules["traits"]:
        return rules
    habits = resolved(_frozen("habits"), {"coop": numbers})
    return rules | {"traits": {k: v | habits.get(k, {}) for k, v in rules["traits"].items()}}


def event(old: Json) -> Json:
    if old["event"] not in ("indulged", "robbed"):
        return old
    habit = old.get("habit", "greedy")
    say = _frozen("habits")[habit].get("tactic", {}).get("say")
    say = say or f"A greedy one snatches {old['gold']} gold, and is gone."
    told = {"source": habit, "on": "activates", "other": old.get("target"), "say": say}
    return {key: old[key] for key in ("turn", "rule", "figure")} | {"event": "triggered"} | told


def setup(old: Json) -> Json:
    quest = old.get("mode") or {}
    if quest.get("type") == "coop":
        return old | {key: with_habits(old[key], quest) for key in ("rules", "scenario_rules")}
    if quest.get("type") != "quest" or quest["sought"] == "field" or not old.get("prepared"):
        return old
    twist, last = quest["twist"], _GRACE + quest["turns_an_area"] * len(old["plan"]["areas"])
    triggers = _frozen("twists").get(twist, {}).get("triggers", [])
    triggers = resolved(triggers, {"quest": quest | {"last_turn": last}})
    story = {"twist": twist, "triggers": triggers, "may_rest": twist != "sleepless"}
    return old | {"scenario": old["scenario"] | story}


def state(old: Json) -> Json:
    mode = old.get("mode") or {}
    if mode.get("type") == "quest":
        return _quest(old, mode)
    if not mode.get("lent"):
        return old
    groups = {
        name: group | {"figures": [_repaid(each, mode["lent"]) for each in group["figures"]]}
        for name, group in old["groups"].items()
    }
    return old | {"groups": groups}


def _quest(old: Json, mode: Json) -> Json:
    """A band that has yet to come to the fight comes at the end of its first round."""
    fight, alarms = old["fight"], mode["alarms"]
    if fight and mode.get("patrolled") != old["fights"]:
        fight = fight | {"began": old["turn"] - fight["opened"]}
    return old | {"fight": fight, "counters": {"alarms": alarms} if alarms else {}}


def _repaid(figure: Json, lent: list[list[str]]) -> Json:
    """A loan was one more trait in the profile, even if the figure had it already."""
    traits, loans = list(figure["profile"]["traits"]), [t for to, t in lent if to == figure["id"]]
    for trait in loans:
        if trait in traits:
            traits.remove(trait)
    gained = [(trait, _END_OF_THE_FIGHT) for trait in dict.fromkeys(loans) if trait not in traits]
    profile = figure["profile"] | {"traits": traits}
    return figure | {"profile": profile, "conditions": [*figure["conditions"], *gained]}
