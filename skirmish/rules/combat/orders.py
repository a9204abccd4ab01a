"""One order for a whole group, or a roll call of its figures.

Under an order, Healers and those with an action worth taking are still asked what they do. Everyone
else follows it unasked.
"""

from collections.abc import Iterable, Sequence

from skirmish.model.abilities import Granted
from skirmish.model.decisions import Option, Question, Verb, option_to_use
from skirmish.model.events import Ordered
from skirmish.model.powers import Purpose
from skirmish.model.state import ENEMY, Fight, Figure, Group, RollCall
from skirmish.rules.combat.actions import (
    aid_options,
    carry_out,
    direct,
    is_possible,
    works_in_contact,
)
from skirmish.rules.combat.manoeuvres import under
from skirmish.rules.combat.movement import stands, unengaged, within_a_move
from skirmish.rules.combat.standing_deeds import choose_deed
from skirmish.rules.combat.standing_orders import standing_order
from skirmish.rules.combat.tactics import follows_tactic, left_out
from skirmish.rules.effects.actions import is_timely, may_aim, options_for, usable
from skirmish.rules.table import Table

ATTACK = Option(Verb.ATTACK)
HOLD = Option(Verb.HOLD)
STAND = Option(Verb.STAND)
FIRE = Option(Verb.FIRE)
EACH = Option(Verb.EACH)
FOLLOW = Option(Verb.FOLLOW)
_LATER = Option(Verb.LATER)
_MANOEUVRES = (Verb.FOCUS, Verb.GUARD, Verb.RETREAT)
_SPENT = 12
"""Dice that a Caster loses before it draws steel. Two such could otherwise duel for ever."""


def able(figures: Iterable[Figure]) -> list[Figure]:
    """The figures that can act: ready, on the map, and with nothing to stop them."""
    return [figure for figure in figures if figure.abilities.able and stands(figure)]


def field_orders(table: Table, fight: Fight, group: Group) -> list[Option]:
    """Attack or stand; and hold, for a group that is outside the doorway it came to."""
    if fight.doorway is not None and group.area != fight.area:
        inside, area_at = table.state.dungeon.areas[fight.area], table.grid.area_at
        for figure in group.on_map:
            if figure.square and figure.abilities.able and area_at[figure.square] is not inside:
                return [ATTACK, HOLD, STAND]
    return [ATTACK, STAND]


def orders_stand(table: Table, group: Group) -> bool:
    return group.side != ENEMY and table.rules.standing_orders.stand


def give_order(table: Table, question: Question, group: Group, options: Sequence[Option]) -> Verb:
    if orders_stand(table, group) and (fight := table.state.fight):
        return standing_order(table, fight, question, group, options)
    order = table.choose(question, group.side, options, None, group.id).verb
    if table.events is not None:
        table.emit(Ordered, "orders", group.id, order)
    return order


def obey(table: Table, group: Group, figures: Sequence[Figure], order: Verb) -> None:
    """Casters act first, then shooters, and fighters last, when they can see what is left."""
    casters: list[Figure] = []
    shooters: list[Figure] = []
    fighters: list[Figure] = []
    ordered = under(table, group, order) if order in _MANOEUVRES else None
    figures = ordered.begin(figures) if ordered else figures
    free = unengaged(table, group.side, figures)
    for figure in figures:
        can = figure.abilities
        if (can.healer or can.actions) and _acts_alone(table, figure, figure in free, order):
            continue
        if can.tactic and order is ATTACK.verb and follows_tactic(table, figure, figure in free):
            continue
        if figure not in free:
            continue
        if can.fighter or (figure.casting_lost >= _SPENT and order in (Verb.ATTACK, Verb.FOCUS)):
            fighters.append(figure)
        else:
            (casters if can.spell_range else shooters).append(figure)
    if not (casters or shooters or fighters):
        return
    ordered = ordered or under(table, group, order)
    if casters or shooters:
        ordered.give_support(casters + shooters)
    if fighters:
        ordered.close_in(fighters)
        if order is ATTACK.verb and "jammed" in table.heard:
            left_out(table, group, fighters)


def direct_next(table: Table, call: RollCall, may_move: bool) -> bool:
    """The player directs a figure, puts it off, or gives the rest a common order.

    Figures that may not move are in a volley, where they only cast and shoot. Returns whether
    any are still waiting.
    """
    group = table.state.groups[call.group]
    waiting = able([table.figures[figure] for figure in call.waiting])
    if not waiting or not table.hostile[group.side]:
        return False
    figure, *rest = waiting
    ids = [each.id for each in rest]
    others = [_LATER] if call.put_off < len(rest) else []
    if others and len(rest) > 1:
        others.append(Option(Verb.NEXT, choices=tuple(ids)))
    others += [ATTACK, STAND] if may_move else [FIRE]
    answer = direct(table, figure, others, may_move, may_aid=may_move)
    if answer.verb in (Verb.ATTACK, Verb.STAND, Verb.FIRE):
        obey(table, group, waiting, answer.verb)
        return False
    if answer.verb in (Verb.LATER, Verb.NEXT):
        first = ids.index(answer.arguments[0]) if answer.arguments else 0
        call.put_off, call.waiting = call.put_off + 1, [*ids[first:], figure.id, *ids[:first]]
    else:
        call.put_off, call.waiting = 0, ids
    return bool(call.waiting)


def _acts_alone(table: Table, figure: Figure, free: bool, order: Verb) -> bool:
    """Ask a figure that has something better to do than to follow the order."""
    can, group = figure.abilities, table.state.groups[figure.group]
    if not stands(figure):
        return False
    options, tends = [], can.healer and len(group.ready) < len(group.figures)
    for each in usable(figure):
        if each.by_hand:
            tends = tends or any(_needs(table, figure, each, friend) for friend in group.figures)
        elif not (
            free and can.spell_range and "roll" in each.action and Purpose.MEND not in each.purpose
        ):
            # A Caster who hangs back chooses its spell later, when it has moved for a view.
            offered = options_for(table, figure, each) if free or works_in_contact(each) else ()
            options += [option for option in offered if is_timely(table, figure, option)]
    if tends and free and order is not FIRE.verb:
        options += aid_options(table, figure, within_a_move(table, figure), only_timely=True)
    if not options:
        return False
    answer = choose_deed(table, figure, lambda _: options, FOLLOW)
    if answer.verb is Verb.FOLLOW or not is_possible(table, figure, answer):
        return False
    carry_out(table, figure, answer, within_a_move(table, figure))
    return True


def _needs(table: Table, figure: Figure, can: Granted, friend: Figure) -> bool:
    aid = option_to_use[can.name, friend.id]
    return may_aim(table, figure, can.action, friend) and is_timely(table, figure, aid)
