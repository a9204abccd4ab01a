"""Moments, and the triggers that wait on them.

A rule says that a moment has come only if `table.heard` has it, so a plain figure costs one test.
Triggers are queued, and run where the rules can bear it: see `run_triggers`.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeAlias

from attrs import evolve

from skirmish.errors import InputError
from skirmish.model.events import Said, Triggered
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Effect, Moment, Trigger, Words
from skirmish.model.results import Status
from skirmish.model.state import Figure
from skirmish.rules.effects.filters import holds
from skirmish.rules.effects.uses import show_power, spend, times_used
from skirmish.rules.table import Table

LONGEST_CHAIN = 20
"""Triggers that set each other off."""
MOST_EFFECTS = 10_000
"""In one step."""

Do: TypeAlias = Callable[[Table, Occasion, Any], None]
Happening: TypeAlias = tuple[Moment, Figure | None, Figure | None]
"""A moment, the figure whose it is, and the other party."""
EFFECTS: dict[str, Do] = {}
"""By key. Effects use the rules that call for them, so `effects` and the modes fill this in."""

_EVEN_IF_FALLEN = ("hits", "is_hit", "falls", "fells", "fight_ends", "comes_home")


def happens(
    table: Table,
    *moments: Happening,
    fresh: Sequence[Figure] = (),
    late: bool = False,
    **facts: Any,
) -> None:
    """Queue the triggers of each figure in turn, and then the scenario's, once for each moment.

    `fresh` are in their first round of melee. With `late`, the scenario has had the moment.
    """
    firsts: dict[Moment, Figure | None] = {}
    for on, figure, other in moments:
        firsts.setdefault(on, figure)
        for key, source, trigger in figure.abilities.triggers.get(on, ()) if figure else ():
            assert figure
            occasion = Occasion(figure, [other] if other else (), on, square=figure.square, **facts)
            occasion.fresh = figure in fresh
            _queue(table, occasion, key, source, trigger)
    scenario = table.setup.scenario
    for number, trigger in enumerate(() if late else scenario.triggers):
        if (on := trigger["on"]) in firsts:
            first = firsts[on]
            occasion = Occasion(None, [first] if first else (), on, **facts)
            occasion.square = first.square if first else None
            occasion.fresh = first in fresh
            _queue(table, occasion, str(number), scenario.name, trigger)


def happens_to(table: Table, on: Moment, figures: Iterable[Figure], **facts: Any) -> None:
    """To each of them; and to the scenario even if there is nobody."""
    if on in table.heard:
        theirs = [(on, figure, None) for figure in figures if on in figure.abilities.triggers]
        if theirs or table.setup.scenario.triggers:
            happens(table, *theirs, (on, None, None), **facts)


def anyone_hears(table: Table, moments: Collection[str], *figures: Figure) -> bool:
    if table.heard.isdisjoint(moments):
        return False
    for figure in figures:
        if (triggers := figure.abilities.triggers) and not triggers.keys().isdisjoint(moments):
            return True
    return bool(table.setup.scenario.triggers)


def _queue(table: Table, occasion: Occasion, key: str, source: str, trigger: Trigger) -> None:
    occasion.source, occasion.rule = source, trigger.get("rule", occasion.rule)
    occasion.depth = table.depth + 1
    table.waiting.append((occasion, key, trigger))


def run_triggers(table: Table) -> None:
    """Run all that wait, and all that they set off; unless one is running, which will."""
    if table.depth:
        return
    while table.waiting:
        _run(table, *table.waiting.popleft())


def run_triggers_in_a_fight(table: Table) -> None:
    """Between fights they wait for the step's end, since one of them may begin a fight."""
    if table.waiting and table.state.fight:
        run_triggers(table)


def run_those_of(table: Table, rules: Collection[str]) -> None:
    """Only those that wait under these rules, ahead of the rest."""
    for waiting in [each for each in table.waiting if each[0].rule in rules]:
        table.waiting.remove(waiting)
        _run(table, *waiting)


def lightened(table: Table, figure: Figure, by: Figure | None, means: str) -> int:
    """`would_fall` is run at once. Gives by how many steps it has made the wound lighter."""
    before, outer = len(table.waiting), table.lightened
    happens(table, ("would_fall", figure, by), means=means)
    due = [table.waiting.pop() for _ in range(len(table.waiting) - before)]
    table.lightened = 0
    for waiting in reversed(due):
        _run(table, *waiting)
    steps, table.lightened = table.lightened, outer
    return steps


def _run(table: Table, occasion: Occasion, key: str, trigger: Trigger) -> None:
    figure, fired = occasion.figure, table.state.fired
    if figure and figure.status is not Status.READY and occasion.on not in _EVEN_IF_FALLEN:
        return
    if trigger.get("once") and (times_used(figure, key) if figure else key in fired):
        return
    if not holds(table, occasion, trigger.get("if")):
        return
    if occasion.depth > LONGEST_CHAIN:
        raise runaway(table, occasion, f"sets off a chain of over {LONGEST_CHAIN} triggers")
    if key and figure and not spend(table, figure, occasion.source, key * trigger.get("once", 0)):
        return
    if key and not figure and trigger.get("once"):
        fired.append(key)
    if figure:
        show_power(table, figure, occasion.source)
    # One that belongs to a rule of the book is told by its effects, under that rule.
    if key and table.events is not None and ("say" in trigger or "rule" not in trigger):
        say, other = pick_words(table, trigger.get("say")), _first(occasion.others)
        facts = (occasion.doer, occasion.source, occasion.on, other, say)
        table.emit(Triggered, occasion.rule, *facts)
    perform(table, occasion, trigger.get("do", ()))


def later(table: Table, occasion: Occasion, effect: Effect) -> None:
    """Put an effect off until the rule in hand is done."""
    table.waiting.append((evolve(occasion, on="falls"), "", {"on": "falls", "do": [effect]}))


def perform(table: Table, occasion: Occasion, effects: Sequence[Effect]) -> None:
    outer, table.depth = table.depth, max(table.depth, occasion.depth, 1)
    try:
        for effect in effects:
            table.effects_done += 1
            if table.effects_done > MOST_EFFECTS:
                raise runaway(table, occasion, f"has over {MOST_EFFECTS:,} effects in one step")
            if "if" in effect and not holds(table, occasion, effect["if"]):
                continue
            if "say" in effect and "choose" not in effect:
                say(table, occasion, effect["say"])
            for key in effect:
                if key in EFFECTS:
                    EFFECTS[key](table, occasion, effect)
    finally:
        table.depth = outer


def say(table: Table, occasion: Occasion, words: Words) -> None:
    other, target = _first(occasion.others), _first(occasion.targets)
    table.emit(Said, occasion.rule, occasion.doer, other, target, pick_words(table, words))


def pick_words(table: Table, words: Words | None) -> str:
    """No die is rolled, so that the telling never changes the game."""
    if not isinstance(words, list):
        return words or ""
    return words[table.source.used % len(words)] if words else ""


def runaway(table: Table, occasion: Occasion, what: str) -> InputError:
    source = occasion.source
    trait, action = table.rules.traits.get(source), table.rules.actions.get(source)
    pack = trait.pack if trait else action.get("pack") if action else table.setup.scenario.pack
    whose = f'"{source}", of the pack "{pack}",' if pack else f'"{source}"'
    return InputError(f"{whose} {what}, which is the limit. The game stays as it was")


def _first(figures: Sequence[Figure]) -> str | None:
    return figures[0].id if figures else None
