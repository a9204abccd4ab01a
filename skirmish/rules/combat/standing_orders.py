"""An order stands until something happens that its giver would want to hear of."""

from collections.abc import Sequence

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import Ordered, OrdersWanted
from skirmish.model.results import Lapse
from skirmish.model.state import Fight, Group, Orders, Situation
from skirmish.rules.combat.manoeuvres import manoeuvres_for
from skirmish.rules.combat.movement import stands
from skirmish.rules.table import Table

RULE = "standing_orders"
_CARRY_ON = Option(Verb.CARRY)
_WAITING = (Verb.HOLD, Verb.STAND, Verb.RETREAT)
_ONLY_ONCE = (Verb.EACH, Verb.WITHDRAW)


def standing_order(
    table: Table, fight: Fight, question: Question, group: Group, usual: Sequence[Option]
) -> Verb:
    """The order that stands; or, if none does, the one that the player now gives."""
    orders, now = fight.orders.get(group.id), _situation(table, group)
    # A volley is always asked about, so it leaves a wish to be asked for the rest of its turn.
    steps_in = question is not Question.VOLLEY and group.wants_a_say(table.state.turn)
    if orders:
        orders.idle = orders.idle + 1 if now.all_rep == orders.all_rep else 0
        orders.all_rep = now.all_rep
        lapse = _lapse(table, orders, now, usual) or (steps_in and (Lapse.ASKED, ""))
        if not lapse:
            table.emit(Ordered, RULE, group.id, orders.verb, orders.target)
            return orders.verb
        orders.lapse, orders.cause = lapse
        table.emit(OrdersWanted, RULE, group.id, *lapse)
    options = [_CARRY_ON] if orders and orders.lapse is not Lapse.IMPOSSIBLE else []
    options += [option for option in usual if option.verb not in _ONLY_ONCE]
    options += manoeuvres_for(table, fight, group)
    options += [option for option in usual if option.verb in _ONLY_ONCE]
    answer = table.choose(question, group.side, options, None, group.id)
    now = _situation(table, group)
    if not orders or answer.verb is not Verb.CARRY:
        orders = fight.orders[group.id] = Orders(answer.verb, answer.subject or None, now)
    orders.given, orders.all_rep, orders.idle = now, now.all_rep, 0
    if orders.verb in _ONLY_ONCE:
        del fight.orders[group.id]
    table.emit(Ordered, "orders", group.id, orders.verb, orders.target)
    return orders.verb


def _situation(table: Table, group: Group) -> Situation:
    ours = theirs = 0
    pressed = False
    for hero in group.ready:
        ours += hero.rep
    for band in (bands := table.sides.against[group.side]):
        for foe in band.ready:
            theirs += foe.rep
            pressed = pressed or (foe.abilities.able and foe.abilities.fighter)
    heroes, powers = tuple([hero.id for hero in group.ready]), len(table.state.powers_shown)
    return Situation(heroes, ours, ours + theirs, len(bands), powers, pressed)


def _lapse(
    table: Table, orders: Orders, now: Situation, usual: Sequence[Option]
) -> tuple[Lapse, str] | None:
    """What has happened since it was given, if anything has; and to whom, or which power."""
    then, rules = orders.given, table.rules.standing_orders
    if orders.target and not stands(table.figures[orders.target]):
        return Lapse.IMPOSSIBLE, orders.target
    if orders.verb is Verb.HOLD and not any(option.verb is Verb.HOLD for option in usual):
        return Lapse.IMPOSSIBLE, ""
    for hero in then.heroes:
        if hero not in now.heroes:
            return Lapse.HERO_DOWN, hero
    if now.bands > then.bands:
        return Lapse.BAND_ARRIVED, ""
    if now.powers > then.powers:
        return Lapse.POWER_SHOWN, table.state.powers_shown[-1]
    if 100 * (then.rep - now.rep) >= rules.wounded_percent * then.rep:
        return Lapse.WOUNDED, ""
    if then.pressed and not now.pressed and orders.verb in _WAITING:
        return Lapse.NONE_COMING, ""
    return (Lapse.STALLED, "") if orders.idle >= rules.patience else None
