"""Who acts in each turn of a fight, and a group's activation."""

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import Activation, GroupTurn
from skirmish.model.state import PARTY, Fight, Group, RollCall
from skirmish.rules.deployment import bring_up_reserves
from skirmish.rules.fights import may_withdraw, take_stock, withdraw
from skirmish.rules.magic import shake_off_dazzle
from skirmish.rules.melee import fight_round
from skirmish.rules.orders import EACH, able, direct_next, field_orders, give_order, obey
from skirmish.rules.ranks import leader, on_map, ready
from skirmish.rules.rooms import breathe_mould
from skirmish.rules.table import Table

_WITHDRAW = Option(Verb.WITHDRAW)


def roll_activation(table: Table) -> bool:
    """Each side rolls a die, and the groups that act are lined up. Returns True on doubles."""
    dice = {side: table.throw("activation", side, 1)[0] for side in table.state.enemies}
    doubles = len(set(dice.values())) < len(dice)
    turns = []
    for group in sorted(table.fighting(), key=lambda group: -dice[group.side]):
        if ready(group.figures):
            rep = leader(group.figures).rep
            turns.append(
                GroupTurn(group.id, group.side, rep, rep >= dice[group.side] and not doubles)
            )
    table.emit(Activation, "activation", dice, tuple(turns))
    if table.state.fight:
        table.state.fight.to_act = [turn.group for turn in turns if turn.acts]
    return doubles


def activate(table: Table, fight: Fight, group: Group) -> None:
    """The group's figures act, a round of melee is fought, and its reserves come up."""
    for figure in on_map(group.figures):
        figure.foe = None
        if figure.dazzled:
            shake_off_dazzle(table, figure)
    if figures := able(group.figures):
        options = [*field_orders(table, fight, group), EACH]
        if group.id == PARTY and may_withdraw(table, fight):
            options.append(_WITHDRAW)
        order = give_order(table, Question.ORDERS, group, options)
        if order is Verb.WITHDRAW:
            withdraw(table, fight)
            return
        if order is Verb.EACH:
            fight.roll_call = RollCall(group.id, [figure.id for figure in figures])
            return
        obey(table, group, figures, order)
    _finish(table, fight, group)


def call_next(table: Table, fight: Fight, call: RollCall) -> None:
    """Go on with an activation in which each figure is directed by itself."""
    if not direct_next(table, call, may_move=True):
        fight.roll_call = None
        _finish(table, fight, table.state.groups[call.group])


def _finish(table: Table, fight: Fight, group: Group) -> None:
    fight_round(table, group)
    if table.grid.harmful:
        breathe_mould(table, group)
    take_stock(table, fight, group.side)
    if table.state.fight:
        bring_up_reserves(table, group)
