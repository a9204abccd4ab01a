"""From what a player types to the answer that is meant."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from skirmish.engine.view import View
from skirmish.errors import InputError, unknown
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.dungeon import Heading
from skirmish.model.state import Figure
from skirmish.render.prompts import label
from skirmish.text.safety import folded

USAGE = {
    Verb.MOVE: "move X,Y",
    Verb.GO: "go chamber 1",
    Verb.NEXT: "next NAME",
    Verb.NEAR: "near NAME, NAME ...",
    Verb.ORDER: "order NAME, NAME ...",
}
"""How to give the argument of each option that takes one."""

_SQUARE = re.compile(r"\(?(\d{1,3})\s*[, ]\s*(\d{1,3})\)?", re.ASCII)
_HEADINGS = {word: heading for heading in Heading for word in (str(heading), str(heading)[0])}
_FILLER = ("all", "cast", "try", "use")
_PHRASES = ((r"go on$", "onward"), (r"(all )?on ", "focus "), (r"fighting retreat", "retreat"))


def figure_named(words: str, figures: Iterable[Figure], labels: Mapping[str, str]) -> Figure:
    """By its label on the map, its name or id, or enough of its name to be sure."""
    among, wanted = list(figures), folded(words)
    guesses = (
        [f for f in among if labels.get(f.id) == words.strip()],
        [f for f in among if f.id == words.strip()],
        [f for f in among if wanted == folded(f.name)],
        [f for f in among if wanted == folded(labels.get(f.id, "?"))],
        [f for f in among if any(folded(s).startswith(wanted) for s in (f.name, *f.name.split()))],
    )
    matches = next(filter(None, guesses), []) if words.strip() else []
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f'"{words}" could be {_either([figure.name for figure in matches])}')
    raise InputError(unknown("figure", words, [figure.name for figure in among][:200]))


def square_typed(words: str) -> str:
    """The name of a square, as answers have it."""
    match = _SQUARE.fullmatch(words.strip())
    if not match:
        raise InputError("give a square as X,Y, by the rulers round the map")
    return f"{int(match[1])},{int(match[2])}"


def read_answer(
    line: str, view: View, decision: Decision, menu: Sequence[Option], labels: Mapping[str, str]
) -> Answer | None:
    """The answer that a number, an id or a phrase stands for; None if it is not one of those."""
    for phrase, word in _PHRASES:
        line = re.sub(f"^{phrase}", word, line.strip(), flags=re.IGNORECASE)
    first, rest = _first_word(line)
    if first.isascii() and first.isdigit():
        if len(first) > 6 or not 1 <= int(first) <= len(menu):
            raise InputError(f"there is no option {first[:20]}: choose from 1 to {len(menu)}")
        option = menu[int(first) - 1]
        at_another = rest and (option.subject in view.figures or option.subject in view.groups)
        alike = [other for other in decision.options if other.word == option.word]
        complete = partial(_aimed, alike) if at_another else partial(_completed, option)
        return complete(rest, view, decision, labels)
    for option in decision.options:
        if first == option.id and (option.subject or option.choices or not rest):
            return _completed(option, rest, view, decision, labels)
        if folded(line) == folded(label(view, decision, option)) and not option.choices:
            return option.answer()
    if way := _way_named(rest if first in ("go", "try") else line, view, decision):
        return way.answer()
    if first in _FILLER and not action_named(line, decision.options)[0]:
        line = rest
    action, aim = action_named(line, decision.options)
    first, rest = (action, re.sub("^(on|at|to) ", "", aim)) if action else _first_word(line)
    verb, _, subject = first.partition(":")
    rest = f"{subject} {rest}".strip()
    if verb == Verb.ATTACK and (rest or not decision.find(Verb.ATTACK)):
        verb = Verb.FOCUS if decision.find(Verb.FOCUS) else Verb.FIGHT
    options = [option for option in decision.options if option.word == verb]
    begun = _choice_begun(line, view, decision)
    return _aimed(options, rest, view, decision, labels) if options else begun


def _choice_begun(line: str, view: View, decision: Decision) -> Answer | None:
    """The first words of a way in or of a find's option, such as "sneak", if no other has them."""
    said = re.findall(r"\w+", line.casefold())
    labels = {o: label(view, decision, o) for o in decision.options if o.verb is Verb.CHOOSE}
    fits = [o for o in labels if re.findall(r"\w+", labels[o].casefold())[: len(said)] == said]
    return fits[0].answer() if said and len(fits) == 1 else None


def action_named(line: str, options: Iterable[Option]) -> tuple[str, str]:
    """The action on offer that a line begins with, and the rest of the line."""
    for action in sorted({option.action for option in options} - {""}, key=len, reverse=True):
        words = r"\s+".join(map(re.escape, action.split()))
        if found := re.match(rf"{words}(:|\s|$)", line.strip(), re.IGNORECASE):
            return action, line.strip()[found.end() :].strip()
    return "", line


def _first_word(line: str) -> tuple[str, str]:
    first, _, rest = line.strip().partition(" ")
    return first.casefold(), rest.strip()


def _way_named(word: str, view: View, decision: Decision) -> Option | None:
    """A compass point picks the one way that leaves the party's area on that side."""
    heading = _HEADINGS.get(word.strip().casefold())
    ways = [
        option
        for option in decision.options
        if option.verb is Verb.WAY
        and (link := view.dungeon.links[int(option.subject)]).heading is heading
        and link.a == view.party.area
    ]
    return ways[0] if len(ways) == 1 else None


def _aimed(
    options: list[Option], rest: str, view: View, decision: Decision, labels: Mapping[str, str]
) -> Answer:
    if len(options) == 1 and not (rest and options[0].subject):
        return _completed(options[0], rest, view, decision, labels)
    by_subject = {option.subject: option for option in options}
    at_a_group = options[0].action and options[0].subject in view.groups
    if rest not in by_subject and rest and (at_a_group or options[0].subject in view.figures):
        figure = figure_named(rest, view.figures.values(), labels)
        rest = figure.group if at_a_group else figure.id
        if rest not in by_subject:
            raise InputError(f"{figure.name} is out of reach. {_which(options)}")
    if rest not in by_subject:
        raise InputError(_which(options))
    return by_subject[rest].answer()


def _which(options: Sequence[Option]) -> str:
    return f"Say which: {_either([option.id for option in options])}"


def _either(names: Sequence[str]) -> str:
    shown = [*names[:5], *(["another"] if len(names) > 5 else [])]
    return " or ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def _completed(
    option: Option, rest: str, view: View, decision: Decision, labels: Mapping[str, str]
) -> Answer:
    if not option.choices:
        said = label(view, decision, option).casefold()
        if not all(word in said for word in rest.casefold().split()):
            raise InputError(f'"{option.id}" takes nothing after it')
        return option.answer()
    if not rest:
        raise InputError(f"that needs more: type it like this: {USAGE[option.verb]}")
    if option.verb is Verb.MOVE:
        square = square_typed(rest.removeprefix("to "))
        if square not in option.choices:
            raise InputError(f"{square} cannot be reached. Try {_either(option.choices)}")
        return option.answer(square)
    if option.verb is Verb.GO:
        areas = {view.dungeon.areas[int(area)].name: area for area in option.choices}
        for name, area in areas.items():
            if folded(rest.removeprefix("to ")) == folded(name):
                return option.answer(area)
        raise InputError(f"the party can go to {', '.join(areas)}")
    figures = [view.figures[figure] for figure in option.choices]
    if not option.many:
        return option.answer(figure_named(rest, figures, labels).id)
    names = filter(str.strip, rest.split(",")) if "," in rest else rest.split()
    return option.answer(*dict.fromkeys(figure_named(n, figures, labels).id for n in names))
