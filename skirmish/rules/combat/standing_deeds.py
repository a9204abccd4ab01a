"""A figure's own spell or action, which stands for as long as its group's order does."""

from collections.abc import Callable

from skirmish.model.decisions import Answer, Option, Question
from skirmish.model.powers import Purpose
from skirmish.model.state import Figure, Orders
from skirmish.rules.effects.actions import granted, is_timely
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
    for told in orders.deeds.get(figure.id, ()):
        alike = [o for o in offer(told) if o.verb is told.verb and o.action == told.action]
        for option in sorted(alike, key=lambda option: option.subject != told.subject):
            if not option.action or is_timely(table, figure, option):
                return option.answer()
    options = offer(None)
    kinds = [_kind(table, figure, option) for option in options]
    if set(kinds).issubset(orders.declined.get(figure.id, ())):
        return idle.answer()
    answer = table.choose(Question.ACTION, figure.side, [*options, idle], figure)
    if answer.verb is idle.verb:
        orders.declined.setdefault(figure.id, []).extend(dict.fromkeys(kinds))
    elif _bears_repeating(figure, answer):
        orders.deeds.setdefault(figure.id, []).append(answer)
    return answer


def _kind(table: Table, figure: Figure, option: Option) -> str:
    """To leave one friend lying is not to leave the next."""
    target = table.figures.get(option.subject)
    return option.id if target and target.side == figure.side else option.word


def _bears_repeating(figure: Figure, answer: Answer) -> bool:
    can = granted(figure, answer.action)
    if can is None:
        return not answer.action
    scarce = can.limited or (figure.abilities.spells and can.action.get("roll") == "casting")
    return not (scarce or "burst" in can.action["target"] or Purpose.SUMMON in can.purpose)
