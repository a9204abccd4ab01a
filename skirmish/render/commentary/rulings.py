"""Commentary on what is done outside play: the player's own rulings, and advancement."""

from skirmish.model import events as ev
from skirmish.model.mode_settings import ModeEvent
from skirmish.render.commentary.lines import Faces, Line, Names, Weight, line, remark
from skirmish.text.english import listed, spaced

_STATS = {"rep": "Rep", "hardiness": "Hardiness", "ss": "Social Standing"}


@remark.register
def _edited(event: ev.Edited, names: Names) -> Line:
    return line(event, f"By hand, {names[event.figure]}: {event.changes}.", Weight.NOTABLE)


@remark.register
def _noted(event: ev.Noted, names: Names) -> Line:
    return line(event, f"Note: {event.text}", Weight.NOTABLE)


@remark.register
def _rules_changed(event: ev.RulesChanged, names: Names) -> Line:
    changed = listed([spaced(rule) for rule in event.changed]) or "nothing differs"
    return line(event, f"The house rules are corrected: {changed}.", Weight.NOTABLE)


@remark.register
def _advanced(event: ev.Advanced, names: Names) -> Line:
    result, weight = "no change", Weight.ORDINARY
    if event.after != event.before:
        result = f"it {'rises' if event.after > event.before else 'falls'} to {event.after}"
        weight = Weight.NOTABLE
    stat = f"{_STATS.get(event.stat, event.stat)} {event.before}"
    text = f"{names[event.figure]} rolls ", Faces((event.die,)), f" vs {stat}: {result}."
    return line(event, text, weight)


@remark.register
def _of_a_mode(event: ModeEvent, names: Names) -> Line:
    weight = Weight.NOTABLE if event.notable else Weight.ORDINARY
    return line(event, event.words(names.__getitem__), Weight.ROUTINE if event.routine else weight)
