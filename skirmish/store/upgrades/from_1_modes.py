"""Format 1 to 2: the keeper's loans are conditions, and a quest's twist is triggers."""

import tomllib
from pathlib import Path
from typing import Any

from skirmish.model.references import resolved

Json = dict[str, Any]

_END_OF_THE_FIGHT = 1_000_001
_GRACE = 20


def setup(old: Json) -> Json:
    quest = old.get("mode") or {}
    if quest.get("type") != "quest" or quest["sought"] == "field" or not old.get("prepared"):
        return old
    twists = tomllib.loads(Path(__file__).with_name("twists_2.toml").read_text("utf-8"))
    twist, last = quest["twist"], _GRACE + quest["turns_an_area"] * len(old["plan"]["areas"])
    triggers = twists.get(twist, {}).get("triggers", [])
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
