"""Which action is worth taking, judged by what its effects do. Exact odds would be too slow."""

from collections.abc import Callable
from functools import lru_cache

from attrs import evolve

from skirmish.engine.view import View
from skirmish.model.abilities import Abilities, Granted
from skirmish.model.decisions import Decision, Option, Verb
from skirmish.model.powers import Effect, Purpose, branches_of, every_effect
from skirmish.model.state import Figure
from skirmish.rules.effects.summoning import MOST_SUMMONED
from skirmish.rules.figures.purposes import ILL, own_purpose, purpose_of

FRIENDLY_FIRE = 1.5
"""A friend in the way counts for so many enemies."""
STALEMATE = 40
"""Turns of a fight after which nothing but harm is tried, at whatever cost to friends."""
EASY = 3
"""With so many times the enemy's Rep, heroes save what they can use only so often."""
_SCARCE = 0.1
"""What is scarce is taken to be the stronger, other things being equal."""
_LASTING = Purpose.HARM | Purpose.MEND | Purpose.SUMMON
_PREPARING = Purpose.SUMMON | Purpose.BOOST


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
    for can, plain in _serving(figure.abilities, purpose):
        if not _has_its_place(view, figure, can):
            continue
        for option in decision.options:
            if option.action != can.name or (most >= 1 and plain):
                continue
            if (not fits or fits(view, option)) and view.is_timely(figure, option):
                worth = 1 if plain else _reach(view, figure, can, option)
                best, most = (option, worth) if worth > most else (best, most)
    return best


@lru_cache(maxsize=1024)
def _serving(abilities: Abilities, purpose: Purpose) -> list[tuple[Granted, bool]]:
    """Its actions of that purpose, and whether each is as good for one mark as for another."""
    return [(can, _is_plain(can)) for can in abilities.actions if can.purpose & purpose]


def _is_plain(can: Granted) -> bool:
    """It is free, and touches one side. A bolt that is no spell must also get through armour."""
    effects = list(every_effect(can.action["do"]))
    return not (
        can.limited
        or "burst" in can.action["target"]
        or any(effect.get("to", "group") != "group" for effect in effects)
        or (can.action.get("roll") != "casting" and any("hit" in effect for effect in effects))
        or _is_fleeting(can, 1)
    )


def _is_fleeting(can: Granted, turns: int) -> bool:
    """All that it does is over within so many turns."""
    deeds = (each for each in every_effect(can.action["do"]) if not any(branches_of(each)))
    return not can.purpose & _LASTING and all(
        "push" in each or each.get("for") in range(1, turns + 1) for each in deeds
    )


def _has_its_place(view: View, figure: Figure, can: Granted) -> bool:
    """No fight is kept going for ever, and nobody summons to a side that is twice the other."""
    if Purpose.HARM not in can.purpose and _is_stale(view):
        return False
    return Purpose.SUMMON not in can.purpose or (
        len(view.friends()) < 2 * len(view.foes()) and view.summoned < MOST_SUMMONED // 2
    )


def _is_stale(view: View) -> bool:
    return bool(view.fight and view.turn > view.fight.began + STALEMATE)


def _reach(view: View, figure: Figure, can: Granted, option: Option) -> float:
    """Those whom it would serve as it is meant to, less those whom it would catch by mistake."""
    # One who would otherwise close in gains nothing by what is over before blows are struck.
    brief = _is_fleeting(can, 1 + can.limited) and "use_when" not in can.action
    if brief and not view.is_engaged(figure):
        return 0
    served, caught = _served_and_caught(view, figure, can, option)
    worth = len(served) - len(caught) * (0.5 if _is_stale(view) else FRIENDLY_FIRE)
    if not can.limited or worth <= 0:
        return worth
    needed = Purpose.MEND in can.purpose or (worth >= 2 and can.purpose & ILL)
    thrifty = figure.hero and "use_when" not in can.action
    return 0 if thrifty and not needed and _is_easy(view) else worth + _SCARCE


def _served_and_caught(
    view: View, figure: Figure, can: Granted, option: Option
) -> tuple[set[Figure], set[Figure]]:
    """What it costs its user, or those whom it is to help, is its price and no mistake."""
    served: set[Figure] = set()
    caught: set[Figure] = set()
    traits, foes, aim = view.rules.traits, view.enemies[figure.side], can.action["target"]
    if not purpose_of(can.action["do"], traits):
        return {figure}, caught
    for effect, each in view.changes(figure, option):
        purpose, foe = own_purpose(effect, traits), each.side in foes
        ill = bool(purpose & ILL) or (foe and aim["side"] == "enemy")
        own = each is figure and (effect.get("to") == "self" or "burst" not in aim)
        price = ill and not foe and (own or not can.purpose & ILL)
        if purpose and not price and not _is_wasted(can, effect, each):
            (served if ill == foe else caught).add(each)
    return served, caught


def _is_wasted(can: Granted, effect: Effect, figure: Figure) -> bool:
    """A hit that armour turns, or a scarce cure for a scratch. A spell is always worth a try."""
    if "hit" in effect:
        free_spell = can.action.get("roll") == "casting" and not can.limited
        return effect["hit"] <= figure.ac and not free_spell
    scratch = figure.rep > 1 and figure.profile.rep - figure.rep < min(2, effect.get("rep", 0))
    return scratch and can.limited and "use_when" not in can.action


def _is_easy(view: View) -> bool:
    foes = view.foes()
    if any(foe.big_bad or foe.profile.hardiness for foe in foes):
        return False
    return EASY * sum(foe.rep for foe in foes) <= sum(each.rep for each in view.friends())


def is_wasteful(view: View, decision: Decision, option: Option) -> bool:
    """It is an action that would do no good, or too little for what it spends."""
    alone = evolve(decision, options=(option,))
    return bool(option.action) and not best_for(view, alone, ~Purpose(0))


def special_spell(view: View, decision: Decision) -> Option | None:
    """One that can be cast only so often was learnt for the occasions that it fits."""
    figure = view.figures[decision.figure or ""]
    limited = (can for can in figure.abilities.actions if can.limited)
    special = {can.name: can.action for can in limited if can.action.get("roll") == "casting"}

    def fits(view: View, option: Option) -> bool:
        action = special.get(option.action)
        if not action or "use_when" in action:
            return bool(action)
        if action["target"]["side"] != "enemy":
            return _lasts(view, option)
        return sum(each.abilities.able for each in view.targets_of(figure, option)) > 1

    return best_for(view, decision, ~Purpose(0), fits) if special else None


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
            fits = purpose & wanted and not purpose & shunned
            if (
                fits
                and user
                and view.is_timely(user, option)
                and _serves(view, user, option, wanted)
            ):
                return option
    return None


def _serves(view: View, user: Figure, option: Option, wanted: Purpose) -> bool:
    """Otherwise a cure that also pays gold would be given for ever. Rest gives Rep for nothing."""
    can = next((can for can in user.abilities.actions if can.name == option.action), None)
    if can is None:
        return True
    saved = can.limited and "use_when" not in can.action
    return any(
        own_purpose(effect, view.rules.traits) & wanted
        and not (saved and "rep" in effect and each.profile.rep - each.rep < 2)
        for effect, each in view.changes(user, option)
    )


def feature_for(view: View, decision: Decision, wanted: Purpose, shunned: Purpose) -> Option | None:
    """The same, for what the room has. Unlike a figure's own action, that is offered only once."""
    actions = view.rules.actions
    features = tuple(o for o in decision.options if o.action and "feature" in actions[o.action])
    return between_fights(view, evolve(decision, options=features), wanted, shunned)


def first_wanted(view: View, decision: Decision, *wanted: Verb | Purpose) -> Option | None:
    """The first of these that is on offer, and worth taking."""
    for each in wanted:
        option = decision.find(each) if isinstance(each, Verb) else best_for(view, decision, each)
        if option:
            return option
    return None
