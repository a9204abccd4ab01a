"""A figure's own spell or action, which stands for as long as its group's order does."""

from collections.abc import Callable

from skirmish.model.abilities import Granted
from skirmish.model.decisions import Answer, Option, Question
from skirmish.model.powers import Purpose
from skirmish.model.state import Figure, Orders
from skirmish.rules.combat.movement import front_line
from skirmish.rules.effects.actions import granted, is_timely, targets_of, usable
from skirmish.rules.figures.purposes import ILL
from skirmish.rules.table import Table


def orders_of(table: Table, group: str) -> Orders | None:
    fight = table.state.fight
    return fight.orders.get(group) if fight else None


def choose_deed(
    table: Table, figure: Figure, offer: Callable[[Answer | None], list[Option]], idle: Option
) -> Answer:
    """What it was last told to do, while that is of use. Otherwise it is asked.

    `offer` gives all its options; or, given an earlier answer, at least those that are like it.
    """
    orders = orders_of(table, figure.group)
    if orders is None:
        return table.choose(Question.ACTION, figure.side, [*offer(None), idle], figure)
    told, options = orders.deeds.setdefault(figure.id, []), []
    scarce = [can.name for can in usable(figure) if not _bears_repeating(figure, can)]
    if told and scarce:
        options = [option for option in offer(None) if option.action in scarce]
    orders.new_chance = _is_news(orders, _chances(table, figure, options))
    for deed in () if orders.new_chance else told:
        alike = [o for o in offer(deed) if o.verb is deed.verb and o.action == deed.action]
        for option in sorted(alike, key=lambda option: option.subject != deed.subject):
            if not option.action or is_timely(table, figure, option):
                return option.answer()
    if not _is_news(orders, _chances(table, figure, options := offer(None))):
        return idle.answer()
    answer = table.choose(Question.ACTION, figure.side, [*options, idle], figure)
    if answer.verb is not idle.verb:
        # To prepare or mend first is not to turn down the rest.
        can = granted(figure, answer.action)
        instead = answer in told or (can and can.purpose & ILL)
        options = [o for o in options if instead and o.action in set(scarce) - {answer.action}]
        if answer.action not in scarce:
            told.insert(0 if orders.new_chance else len(told), answer)
    orders.declined |= _chances(table, figure, options)
    return answer


def _bears_repeating(figure: Figure, can: Granted) -> bool:
    counted = can.limited or (figure.abilities.spells and can.action.get("roll") == "casting")
    return not (counted or "burst" in can.action["target"] or Purpose.SUMMON in can.purpose)


def _is_news(orders: Orders, chances: dict[str, int]) -> bool:
    return any(n > orders.declined.get(kind, n - 1) for kind, n in chances.items())


def _chances(table: Table, figure: Figure, options: list[Option]) -> dict[str, int]:
    """How promising each kind of deed is: more so in a melee, and for each foe that it catches."""
    chances: dict[str, int] = {}
    for option in options:
        target = table.figures.get(option.subject)
        promise = int(front_line(table, figure.side) != 0)
        # To leave one friend lying is not to leave the next.
        kind = f"{figure.id} {option.id if target and target.side == figure.side else option.word}"
        if option.action and "burst" in table.rules.actions[option.action]["target"]:
            caught = targets_of(table, figure, option.action, option.subject)
            promise += sum([-2 if each.side == figure.side else 1 for each in caught])
        chances[kind] = max(chances.get(kind, promise), promise + bool(target and target.big_bad))
    return chances
