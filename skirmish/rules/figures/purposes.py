"""What a list of effects is for."""

from collections.abc import Mapping, Sequence

from skirmish.model.powers import Action, Effect, Purpose, every_effect
from skirmish.model.rulebook import Trait

NOTHING = Purpose(0)
ILL = Purpose.HARM | Purpose.HINDER
_BY_KEY = {
    "hit": Purpose.HARM,
    "trap": Purpose.HARM,
    "push": Purpose.HINDER,
    "steal": Purpose.HINDER,
    "summon": Purpose.SUMMON,
    "muster": Purpose.SUMMON,
    "give": Purpose.PROFIT,
    "loot": Purpose.PROFIT,
    "reveal": Purpose.REVEAL,
    "wanderers": Purpose.ALARM,
    "sentry": Purpose.ALARM,
    "reinforce": Purpose.ALARM,
    "ambush": Purpose.ALARM,
    "fail": Purpose.ALARM,
    "lighten": Purpose.MEND,
}


def purpose_of(effects: Sequence[Effect], traits: Mapping[str, Trait]) -> Purpose:
    purpose = NOTHING
    for effect in every_effect(effects):
        purpose |= own_purpose(effect, traits)
    return purpose


def aim_of(action: Action, traits: Mapping[str, Trait]) -> Purpose:
    """Its purpose, less what it costs its user or gives back on the side."""
    purpose = purpose_of(action["do"], traits)
    if action["target"]["side"] == "enemy":
        return purpose & ILL or Purpose.HINDER
    at_foes = "burst" in action["target"] or any(
        effect.get("to") in ("enemies", "adjacent", "chief")
        for effect in every_effect(action["do"])
    )
    return (purpose if at_foes else purpose & ~ILL) or Purpose.BOOST


def own_purpose(effect: Effect, traits: Mapping[str, Trait]) -> Purpose:
    """Apart from what it may lead to."""
    purpose = NOTHING
    for key in effect:
        if key in _BY_KEY:
            purpose |= _BY_KEY[key]
    if rep := effect.get("rep"):
        purpose |= Purpose.MEND if rep > 0 else Purpose.HARM
    if status := effect.get("status"):
        purpose |= Purpose.MEND if status == "ready" else Purpose.HARM
    if gold := effect.get("gold"):
        purpose |= Purpose.HINDER if isinstance(gold, int) and gold < 0 else Purpose.PROFIT
    if "gain" in effect:
        purpose |= Purpose.HINDER if traits[effect["gain"]].is_harmful else Purpose.BOOST
    if "lose" in effect:
        purpose |= Purpose.MEND if traits[effect["lose"]].is_harmful else Purpose.HINDER
    return purpose
