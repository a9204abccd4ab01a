"""Format 1 to 2: the keeper's loans are conditions."""

from typing import Any

Json = dict[str, Any]

_END_OF_THE_FIGHT = 1_000_001


def state(old: Json) -> Json:
    mode = old.get("mode") or {}
    if not mode.get("lent"):
        return old
    groups = {
        name: group | {"figures": [_repaid(each, mode["lent"]) for each in group["figures"]]}
        for name, group in old["groups"].items()
    }
    return old | {"groups": groups}


def _repaid(figure: Json, lent: list[list[str]]) -> Json:
    """A loan was one more trait in the profile, even if the figure had it already."""
    traits, loans = list(figure["profile"]["traits"]), [t for to, t in lent if to == figure["id"]]
    for trait in loans:
        if trait in traits:
            traits.remove(trait)
    gained = [(trait, _END_OF_THE_FIGHT) for trait in dict.fromkeys(loans) if trait not in traits]
    profile = figure["profile"] | {"traits": traits}
    return figure | {"profile": profile, "conditions": [*figure["conditions"], *gained]}
