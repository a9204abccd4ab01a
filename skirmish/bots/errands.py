"""Pursuing a scenario's own objectives, which exploring alone may never meet."""

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Verb
from skirmish.rules.effects.leads import LATER
from skirmish.rules.exploring.going_on import nearest_way, ways_among

_DEEDS = {"searches": Verb.SEARCH, "rests": Verb.REST, "turn_ends": Verb.WAIT, LATER: Verb.WAIT}


def errand(view: View, decision: Decision) -> Answer | None:
    """The nearest deed that would help; or going home, when nothing is left to try."""
    unmet = [objective for objective, met in view.objectives if not met]
    if not unmet or view.party.area is None or decision.find(Verb.TRAP):
        return None
    if all("rule" in objective for objective in unmet):
        return _to_a_shunned_room(view, decision)
    offered = {option.verb: option for option in reversed(decision.options)}
    here, turns, explored = view.party.area, view.routes().turns, view.all_is_found
    elsewhere = offered[Verb.GO].choices if Verb.GO in offered else ()
    leads = sorted(view.leads(), key=lambda lead: (lead.moment == LATER, turns.get(lead.area, 0)))
    for moment, area in leads:
        # Time passes just as well in exploring, and only the weary can rest.
        if (moment == LATER and not explored) or (moment == "rests" and Verb.REST not in offered):
            continue
        if str(area) in elsewhere:
            return offered[Verb.GO].answer(str(area))
        if area == here and moment == "enters" and elsewhere:
            return offered[Verb.GO].answer(min(elsewhere, key=lambda n: turns[int(n)]))
        if area == here and moment in _DEEDS and _DEEDS[moment] in offered:
            return offered[_DEEDS[moment]].answer()
    if explored and Verb.TASK not in offered and Verb.LEAVE in offered:
        return offered[Verb.LEAVE].answer()
    return None


def _to_a_shunned_room(view: View, decision: Decision) -> Answer | None:
    """The lair that advice imagines always has another door, though the goal is behind this one."""
    seen = [way for way in ways_among(view.dungeon, decision.options) if way.b is not None]
    if seen and view.all_is_found and not decision.find(Verb.TASK):
        return Answer(Verb.WAY, str(nearest_way(seen, view.routes()).id))
    return None
