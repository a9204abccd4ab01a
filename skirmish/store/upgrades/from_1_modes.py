"""Format 1 to 2: the keeper's loans are conditions, and a quest is triggers and an objective."""

import tomllib
from collections import Counter
from math import ceil
from pathlib import Path
from typing import Any

from skirmish.model.references import goal_as_powers, resolved

Json = dict[str, Any]

_END_OF_THE_FIGHT, _END_OF_THE_CRAWL = 1_000_001, 1_000_003
_GRACE = 20
_PERKS: Json = {
    "range attack": {"first_shot": True},
    "steal treasure": {"steals": True},
    "bless": {"bless_dice": 1},
}
_USUAL_HABITS = {"distracted_on": 3, "calculating": 4, "snatch": "2d6x10"}


def _frozen(name: str) -> Json:
    return tomllib.loads(Path(__file__).with_name(f"{name}_2.toml").read_text("utf-8"))


def with_perks(rules: Json | None) -> Json | None:
    """A race knew three of its perks by name."""
    if not rules or "six spells" not in rules["traits"]:
        return rules
    return rules | {"traits": {k: v | _PERKS.get(k, {}) for k, v in rules["traits"].items()}}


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
    if quest.get("type") == "race":
        return old | {key: with_perks(old[key]) for key in ("rules", "scenario_rules")}
    if quest.get("type") == "coop":
        rules = {key: with_habits(old[key], quest) for key in ("rules", "scenario_rules")}
        tasks = [_task(quest, old["party"])] if old.get("prepared") else []
        return old | rules | {"scenario": old["scenario"] | {"objectives": tasks}}
    if quest.get("type") != "quest" or not old.get("prepared"):
        return old
    twist = "none" if quest["sought"] == "field" else quest["twist"]
    last = _GRACE + quest["turns_an_area"] * len(old["plan"]["areas"])
    objective, triggers = _goal(quest, old["plan"])
    objective["text"] += f", by turn {last}" * (twist == "deadline")
    twisted = _frozen("twists").get(twist, {}).get("triggers", [])
    triggers += resolved(twisted, {"quest": quest | {"last_turn": last}})
    story = {"goal": quest["sought"], "objectives": [objective], "triggers": triggers}
    story |= {"twist": twist, "may_rest": twist != "sleepless"}
    return old | {"scenario": old["scenario"] | story}


def _task(coop: Json, party: Json) -> Json:
    """Only its state knows which was diced for, and only that one is ever counted."""
    cv, levels = sum(each["cv"] for each in party["figures"]), coop["levels"]
    fits = next((row for row in levels if cv <= row["party_cv"]), levels[-1])
    target = (levels[coop["level"] - 1] if coop["level"] else fits)["target_cv"]
    needed = {"destroyed": target, "statues": 4, "friends": 4}
    counts = [{"counter": name, "at_least": count} for name, count in needed.items()]
    met, lost = {"any": counts, "not": {"counter": "locked"}}, {"counter": "dead", "at_least": 2}
    return {"text": "do the task", "met": met, "lost": lost, "rule": "coop_objective"}


def _goal(quest: Json, plan: Json) -> tuple[Json, list[Json]]:
    """Its work was at the dungeon's heart, and in the chamber that is halfway through the key."""
    areas, key = plan["areas"], plan["key"]
    chambers = [area for area in areas if area["kind"] == "chamber"] or areas[-1:]

    def claim(area: Json) -> tuple[bool, int, int]:
        entry = key[area["id"]]
        return entry["role"] == "quest", sum(each["cv"] for each in entry["monsters"]), area["id"]

    held = [
        area for area in areas if key[area["id"]]["monsters"] and not key[area["id"]]["cleared"]
    ]
    marked = next((area for area in chambers if claim(area)[0]), chambers[-1])
    rooms = [max(held, key=claim, default=marked), chambers[len(chambers) // 2]]
    ((level, _),) = Counter(area["level"] for area in chambers).most_common(1)
    to_map = ceil(sum(area["level"] == level for area in areas) * quest["map_percent"] / 100)
    facts = quest | {"chambers": len(chambers), "level": level, "areas": to_map}
    goal = _frozen("goals")[name := quest["sought"]]
    return goal_as_powers(name, goal, facts, [room["number"] for room in rooms])


def state(old: Json) -> Json:
    mode = old.get("mode") or {}
    if mode.get("type") == "quest":
        return _quest(old, mode)
    if mode.get("type") == "coop":
        return old | {"objectives_met": [0] * old["objective_met"]}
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
    party = old["groups"]["party"]
    figures = [_on_a_quest(each, old["roster"], mode["bearer"]) for each in party["figures"]]
    counters = {"alarms": alarms, "done": len(figures) - len(old["roster"]) or mode["done"]}
    for area, site in zip(old["dungeon"]["areas"], old["sites"], strict=False):
        if area["kind"] == "chamber" and site["planned"] in {*mode.get("cells", ())} - {
            *mode["sites"]
        }:
            counters[f"room {area['number']}"] = 1
    return old | {
        "mode": None,
        "fight": fight,
        "counters": {name: count for name, count in counters.items() if count},
        "objectives_met": [0] * old["objective_met"],
        "groups": old["groups"] | {"party": party | {"figures": figures}},
    }


def _on_a_quest(figure: Json, roster: list[str], bearer: str | None) -> Json:
    traits = figure["profile"]["traits"] + ["captive"] * (figure["id"] not in roster)
    held = [*figure["conditions"], *[("the relic", _END_OF_THE_CRAWL)] * (figure["id"] == bearer)]
    return figure | {"profile": figure["profile"] | {"traits": traits}, "conditions": held}


def _repaid(figure: Json, lent: list[list[str]]) -> Json:
    """A loan was one more trait in the profile, even if the figure had it already."""
    traits, loans = list(figure["profile"]["traits"]), [t for to, t in lent if to == figure["id"]]
    for trait in loans:
        if trait in traits:
            traits.remove(trait)
    gained = [(trait, _END_OF_THE_FIGHT) for trait in dict.fromkeys(loans) if trait not in traits]
    profile = figure["profile"] | {"traits": traits}
    return figure | {"profile": profile, "conditions": [*figure["conditions"], *gained]}
