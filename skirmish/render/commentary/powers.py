"""Commentary on spells, actions, triggers and conditions, in any words that their author gave."""

from collections.abc import Iterator, Sequence

from skirmish.model import events as ev
from skirmish.model.powers import filled
from skirmish.model.results import CastResult
from skirmish.render.commentary.fighting import hit_words
from skirmish.render.commentary.lines import Line, Names, Phrase, Weight, line, remark, successes
from skirmish.render.power_words import POWER_RULES, changed, is_felt, sentence
from skirmish.text.english import capital


def worth_telling(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """Less counts, powers with nothing to show, and conditions that end with a fall or a fight."""
    ends = {event.turn for event in events if isinstance(event, ev.FightEnded)}
    fallen: tuple[str, ...] = ()
    for event, following in zip(events, [*events[1:], None], strict=False):
        if event.rule == "conditions" and isinstance(event, ev.ConditionChanged):
            if event.turn in ends or event.figures == fallen:
                continue
        else:
            fallen = (event.figure,) if isinstance(event, ev.StatusChanged) else ()
        if _shows(event, following):
            yield event


def _shows(event: ev.Event, following: ev.Event | None) -> bool:
    if isinstance(event, ev.Triggered):
        return bool(event.say) or is_felt(event, following)
    if isinstance(event, ev.Used):
        # One that belongs to a rule of the book is told by its effects.
        return bool(event.say or event.roll) or event.rule in POWER_RULES
    return not isinstance(event, ev.Counted)


def _words(say: str, names: Names, own: str | None, other: str | None, target: str | None) -> str:
    figures = {"self": own, "other": other or target, "target": target or other or own}
    return sentence(filled(say, **{key: names[id_] for key, id_ in figures.items() if id_}))


@remark.register
def _cast(event: ev.Cast, names: Names) -> Line:
    name, aim = names[event.figure], event.target or next(iter(event.targets), None)
    target = names[event.target] if event.target else "the spell's resistance"
    said = _words(event.say, names, event.figure, None, aim)
    works: Phrase = (
        (said and f"{said} ", hit_words(event.hit)) if event.hit else said or "It works."
    )
    result = {
        CastResult.WORKS: works,
        CastResult.NOTHING: "Nothing happens.",
        CastResult.DRAINED: f"It fails, and {name} loses a casting die.",
    }[event.result]
    casting = successes(f"{name} casts {capital(event.spell)} and", event.roll)
    text = casting, "; ", successes(target, event.target_roll), ". ", result
    return line(event, text, rolls=[(name, event.roll), (target, event.target_roll)])


@remark.register
def _used(event: ev.Used, names: Names) -> Line:
    name, aim = names[event.figure], next(iter(event.targets), event.figure)
    said = _words(event.say, names, event.figure, None, aim)
    deed = f"{name} uses {capital(event.action)}" + f" on {names[aim]}" * (aim != event.figure)
    if event.roll and event.target_roll:
        other = names[aim] if aim != event.figure else "its resistance"
        contest = successes(f"{deed} and", event.roll), "; ", successes(other, event.target_roll)
        result = said or ("It works." if event.works else "A miss.")
        rolls = [(name, event.roll), (other, event.target_roll)]
        return line(event, (contest, f". {result}"), rolls=rolls)
    text = said if name in said else f"{deed}. {said}".strip()
    return line(event, text, Weight.NOTABLE)


@remark.register
def _triggered(event: ev.Triggered, names: Names) -> Line:
    said = _words(event.say, names, event.figure, event.other, None)
    text = said or f"{capital(event.source)} takes effect for {names[event.figure]}."
    return line(event, text, Weight.ORDINARY if event.figure else Weight.NOTABLE)


@remark.register
def _said(event: ev.Said, names: Names) -> Line:
    text = _words(event.say, names, event.figure, event.other, event.target)
    return line(event, text, Weight.ORDINARY if event.figure else Weight.NOTABLE)


@remark.register
def _struck(event: ev.Struck, names: Names) -> Line:
    what = event.source if event.figure else "something"
    return line(event, (f"{what} strikes {names[event.target]}. ", hit_words(event)))


@remark.register
def _condition_changed(event: ev.ConditionChanged, names: Names) -> Line:
    text = f"{changed(names.several(event.figures, most=4), event)}."
    return line(event, text, Weight.NOTABLE if event.gained else Weight.ROUTINE)


@remark.register
def _found(event: ev.Found, names: Names) -> Line:
    return line(event, sentence(f"The choice is made: {event.choice}"), Weight.NOTABLE)
