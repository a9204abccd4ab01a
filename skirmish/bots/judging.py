"""Which action is worth taking, judged by what its effects do. Exact odds would be too slow."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from attrs import evolve

from skirmish.engine.view import View
from skirmish.model.abilities import Abilities, Granted
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.powers import Effect, Purpose, branches_of, every_effect
from skirmish.model.state import Figure
from skirmish.rules.figures.purposes import ILL, own_purpose, purpose_of

FRIENDLY_FIRE = 1.5
"""A friend in the way counts for so many enemies."""
_WORTH = {
    Purpose.HARM: -2,
    Purpose.HINDER: -1,
    Purpose.ALARM: -2,
    Purpose.MEND: 2,
    Purpose.BOOST: 2,
    Purpose.PROFIT: 1,
    Purpose.REVEAL: 1,
}
_PREPARING = Purpose.SUMMON | Purpose.BOOST
_AT_THE_FOE = ("other", "enemies", "chief")


def best_for(
    view: View,
    decision: Decision,
    purpose: Purpose,
    fits: Callable[[View, Option], bool] | None = None,
) -> Option | None:
    """The action of that purpose that does most good; of equals, the first."""
    if decision.figure is None:
        return None
    figure = view.figures[decision.figure]
    best, most = None, 0.0
    for can, summons in _serving(figure.abilities, purpose):
        if summons and _is_crowded(view):
            continue
        weighed = can.limited or "burst" in can.action["target"]
        for option in decision.options:
            if option.action != can.name or (most >= 1 and not weighed):
                continue
            if (not fits or fits(view, option)) and view.is_timely(figure, option):
                worth = _reach(view, figure, option) if weighed else 1
                best, most = (option, worth) if worth > most else (best, most)
    return best


@lru_cache(maxsize=1024)
def _serving(abilities: Abilities, purpose: Purpose) -> list[tuple[Granted, bool]]:
    """Its actions of that purpose, and whether each summons."""
    return [
        (can, Purpose.SUMMON in can.purpose) for can in abilities.actions if can.purpose & purpose
    ]


def _reach(view: View, figure: Figure, option: Option) -> float:
    """Those whom it would serve as it is meant to, less those whom it would catch by mistake."""
    action, foes = view.rules.actions[option.action], view.enemies[figure.side]
    ill = bool(purpose_of(action["do"], view.rules.traits) & ILL)
    impacts = [effect["hit"] for effect in every_effect(action["do"]) if "hit" in effect]
    only_hits = all("hit" in effect for effect in action["do"])
    worth = 0.0
    for target in view.targets_of(figure, option):
        if only_hits and max(impacts, default=0) <= target.ac:
            continue
        aimed_at_foes = action["target"]["side"] == "enemy" or (ill and "burst" in action["target"])
        worth += 1 if (target.side in foes) == aimed_at_foes else -FRIENDLY_FIRE
    return worth


def _is_crowded(view: View) -> bool:
    """Nobody summons more to a side that is twice the other already."""
    return len(view.friends()) >= 2 * len(view.foes())


def preparation(view: View, decision: Decision) -> Option | None:
    """A summons, or a boost. One that is over by the turn after next is not worth an attack."""
    return best_for(view, decision, _PREPARING, _lasts)


def _lasts(view: View, option: Option) -> bool:
    effects = every_effect(view.rules.actions[option.action]["do"])
    return all(effect.get("for") not in (1, 2) for effect in effects)


def between_fights(
    view: View, decision: Decision, wanted: Purpose, shunned: Purpose
) -> Option | None:
    """An action that is for the one purpose and not the other."""
    for option in decision.options:
        if option.action:
            action = view.rules.actions[option.action]
            purpose = purpose_of(action["do"], view.rules.traits)
            user = view.user_of(option)
            if purpose & wanted and not purpose & shunned and user and view.is_timely(user, option):
                return option
    return None


def feature_for(view: View, decision: Decision, wanted: Purpose, shunned: Purpose) -> Option | None:
    """The same, for what the room has. Unlike a figure's own action, that is offered only once."""
    actions = view.rules.actions
    features = tuple(o for o in decision.options if o.action and "feature" in actions[o.action])
    return between_fights(view, evolve(decision, options=features), wanted, shunned)


def best_choice(view: View, decision: Decision) -> Answer:
    own = decision.figure is not None
    return max(decision.options, key=lambda option: _worth(view, option.do, own)).answer()


def _worth(view: View, effects: Sequence[Effect], by_a_figure: bool) -> float:
    """To the side that chooses. What may or may not follow counts for its share."""
    worth = 0.0
    for effect in effects:
        purpose = own_purpose(effect, view.rules.traits)
        own = sum(value for each, value in _WORTH.items() if each & purpose)
        worth += -own if effect.get("to") in _AT_THE_FOE else own
        if purpose & Purpose.SUMMON:
            worth += 3 if by_a_figure else -3
        if branches := [branch for branch in branches_of(effect) if branch]:
            worth += sum(_worth(view, each, by_a_figure) for each in branches) / (len(branches) + 1)
    return worth


def first_wanted(view: View, decision: Decision, *wanted: Verb | Purpose) -> Option | None:
    """The first of these that is on offer, and worth taking."""
    for each in wanted:
        option = decision.find(each) if isinstance(each, Verb) else best_for(view, decision, each)
        if option:
            return option
    return None
