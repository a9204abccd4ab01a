"""How far the powers in play may reach, which decides what short cuts the odds can take."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from skirmish.model.powers import MODES_KEYS, Effect, Trigger
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Scenario
from skirmish.model.state import Figure
from skirmish.rules.effects.triggers import EFFECTS

_IN_AN_ATTACK = ("hits", "is_hit", "after_melee", "would_fall", "falls", "fells")
_TOUCH_NOBODY = {"count", "gold", "reveal", "wanderers"}
_PARTIES = ("self", "other", "target")
_NEED_THE_FIELD = {"to", "push", "summon", "muster", "give", "outnumbered", "each", "party"}


def is_tangled(rules: Rulebook, scenario: Scenario, figures: Iterable[Figure]) -> bool:
    """Whether what becomes of one of these may hang on more than the blows that it takes."""
    cans = [figure.abilities for figure in figures]
    if not all(can.steady for can in cans):
        return True
    if any("if" in each for can in cans for _, each in can.varying.get("test", ())):
        return True
    triggers = [each for can in cans for on in can.triggers.values() for _, _, each in on]
    keys = set(_keys(_heard([*triggers, *scenario.triggers]), rules, set()))
    return bool(keys & (EFFECTS.keys() - _TOUCH_NOBODY))


def reaches_others(
    rules: Rulebook, scenario: Scenario, figures: Iterable[Figure], effects: Sequence[Effect] = ()
) -> bool:
    """Whether anybody else could be touched by what these do to each other, or bear on it."""
    held = [{"gain": name} for name in {n for figure in figures for n in figure.abilities.held}]
    keys = set(_keys([held, effects], rules, set()))
    # A scenario's effects are for all the heroes, unless they say.
    return is_tangled(rules, scenario, ()) or bool(
        keys & {*_NEED_THE_FIELD, *MODES_KEYS["Effect"], *MODES_KEYS["Filter"]}
    )


def _heard(triggers: Iterable[Trigger]) -> list[Trigger]:
    return [trigger for trigger in triggers if trigger["on"] in _IN_AN_ATTACK]


def _keys(data: Any, rules: Rulebook, seen: set[str]) -> Iterator[str]:
    """Those that some powers use, with those of the traits that they give."""
    if isinstance(data, list | tuple):
        for each in data:
            yield from _keys(each, rules, seen)
    elif isinstance(data, dict):
        for key, value in data.items():
            put_off = key == "lose" and "for" in data and "gain" not in data
            if not (put_off or (key == "to" and value in _PARTIES)):
                yield key
            if key == "gain" and isinstance(value, str) and value not in seen:
                seen.add(value)
                value = [_heard(rules.traits[value].triggers), rules.traits[value].modifiers]
            yield from _keys(value, rules, seen)
