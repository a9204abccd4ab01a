"""Between adventures: the rolls that raise or lower a survivor, and what it is then worth."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any

from attrs import evolve

from skirmish.model.events import Advanced
from skirmish.model.facts import Fate
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile
from skirmish.model.results import Outcome, Status
from skirmish.model.rulebook import Advancement, Rulebook
from skirmish.rules.figures.abilities import formula_cv

_ACQUIRED = (TraitKind.ITEM, TraitKind.SPELL, TraitKind.ATTRIBUTE, TraitKind.PERK)


class Stat(StrEnum):
    """What can advance, in the order of rolling. The values are fields of `Profile`."""

    REP = auto()
    HARDINESS = auto()
    SS = auto()


def advanced(rules: Advancement, stat: Stat, value: int, die: int) -> int:
    """What a d6 makes of a value after a success."""
    lowest, highest = {
        Stat.REP: (rules.lowest_rep, rules.highest_rep),
        Stat.HARDINESS: (0, rules.highest_hardiness),
        Stat.SS: (0, rules.highest_ss),
    }[stat]
    if not lowest <= value <= highest:
        return value
    if die <= rules.lowers_on:
        return max(lowest, value - 1)
    if die > value or die >= rules.raises_on:
        return min(highest, value + 1)
    return value


def rolls_for(fate: Fate, outcome: Outcome) -> tuple[Stat, ...]:
    """What a figure rolls for: all after a success, and its Rep if it fell in a withdrawal."""
    if fate.status is Status.DEAD or outcome is Outcome.WIPED_OUT:
        return ()
    if outcome is Outcome.SUCCESS:
        return tuple(Stat)
    return (Stat.REP,) if fate.times_felled else ()


def advance(
    rules: Advancement, fate: Fate, outcome: Outcome, dice: Sequence[int], turn: int = 0
) -> tuple[Profile, tuple[Advanced, ...]]:
    """Read a die for each of `rolls_for`. Only a success can raise a value."""
    events = []
    for stat, die in zip(rolls_for(fate, outcome), dice, strict=True):
        before = getattr(fate.profile, stat)
        after = advanced(rules, stat, before, die)
        if outcome is not Outcome.SUCCESS:
            after = min(before, after)
        events.append(Advanced(turn, "advancement", fate.id, stat.value, die, before, after))
    values: dict[str, Any] = {event.stat: event.after for event in events}
    return evolve(fate.profile, **values), tuple(events)


def career_formula(profile: Profile, rules: Rulebook) -> int:
    """What `moved_cv` halves. Kit and learning are in it twice, and so count whole."""
    acquired = {
        n for n in profile.traits if n in rules.traits and rules.traits[n].kind in _ACQUIRED
    }
    bare = evolve(profile, traits=tuple(n for n in profile.traits if n not in acquired))
    return 2 * formula_cv(profile, rules) - formula_cv(bare, rules)


def moved_cv(first_cv: int, first_formula: int, formula: int) -> int:
    """A figure's CV moves by half the formula's change since it was created, rounded down."""
    return max(1, min(first_cv + (formula - first_formula) // 2, MAX_MUSTER_CV))
