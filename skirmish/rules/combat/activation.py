"""Who acts in each turn of a fight, and a group's activation."""

from collections.abc import Iterable

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import Activation, TieBroken
from skirmish.model.facts import GroupTurn
from skirmish.model.results import Cue
from skirmish.model.state import Fight, Group, RollCall
from skirmish.rules.combat.deployment import bring_up_reserves
from skirmish.rules.combat.fights import check_for_the_end, may_withdraw, withdraw
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.combat.orders import EACH, direct_next, field_orders, give_order, obey
from skirmish.rules.effects.triggers import happens_to, run_triggers
from skirmish.rules.exploring.entering import breathe_mould
from skirmish.rules.figures.leaders import leader, takes_orders
from skirmish.rules.table import Table

_WITHDRAW = Option(Verb.WITHDRAW)


def roll_activation(table: Table) -> bool:
    """Each side rolls a die, and the groups that act are lined up. Returns True on doubles."""
    state = table.state
    if state.many_sided:
        dice = _a_die_each(table, dict.fromkeys([group.side for group in table.fighting()]))
        if not dice:
            return False
        doubles, order = False, {side: -n for n, side in enumerate(_highest_first(table, dice))}
    else:
        dice = order = _a_die_each(table, state.enemies)
        one, other = dice
        doubles = dice[one] == dice[other]
    to_act, turns = [], []
    if state.fight:
        for _, _, group in _in_order(table, order):
            rep = leader(group).rep
            if acts := rep >= dice[group.side] and not doubles:
                to_act.append(group.id)
            if table.events is not None:
                turns.append(GroupTurn(group.id, group.side, rep, acts))
        state.fight.to_act = to_act
        if not to_act and table.setup.refereed:
            state.fight.cue, state.fight.acting = Cue.LULL, ""
    if table.events is not None:
        table.emit(Activation, "activation", dice, tuple(turns))
    return doubles


def _in_order(table: Table, order: dict[str, int]) -> list[tuple[int, int, Group]]:
    """The groups that have anyone left, the highest die first; each after what it is sorted by."""
    ranked: list[tuple[int, int, Group]] = []
    for group in table.fighting():
        if group.ready:
            lead = order[group.side]
            if table.hasty:
                lead += max(figure.abilities.initiative for figure in group.ready)
            ranked.append((-lead, len(ranked), group))
    ranked.sort()
    return ranked


def _a_die_each(table: Table, sides: Iterable[str]) -> dict[str, int]:
    # Between fights at a real table they are the lair's, or every step would call for two throws.
    dice, own = {}, table.state.fight or not table.setup.refereed
    for side in sides:
        dice[side] = table.d6("activation", side if own else None)
    return dice


def _highest_first(table: Table, dice: dict[str, int]) -> list[str]:
    """Those who tie roll again, but only for their order: seven sides could never all differ."""
    order = []
    for face in sorted(set(dice.values()), reverse=True):
        sides = [side for side, die in dice.items() if die == face]
        if len(sides) > 1:
            again = _a_die_each(table, sides)
            table.emit(TieBroken, "activation", again)
            sides = _highest_first(table, again)
        order += sides
    return order


def activate(table: Table, fight: Fight, group: Group) -> None:
    """The group's figures act, a round of melee is fought, and its reserves come up."""
    for figure in group.on_map:
        figure.foe = None
    if "activates" in table.heard:
        happens_to(table, "activates", group.on_map)
        run_triggers(table)
        if table.unsettled:
            table.unsettled = False
            check_for_the_end(table, fight, group.side)
            if not table.state.fight:
                return
    if table.setup.refereed:
        fight.cue, fight.acting = Cue.ACTS, group.id
        return
    figures = [figure for figure in group.on_map if figure.abilities.able]
    if figures := [f for f in figures if takes_orders(f, group)] if table.timid else figures:
        options = field_orders(table, fight, group)
        options.append(EACH)
        if group.id == table.state.active and may_withdraw(table, fight):
            options.append(_WITHDRAW)
        order = give_order(table, Question.ORDERS, group, options)
        if order is _WITHDRAW.verb:
            withdraw(table, fight)
            return
        if order is EACH.verb:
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
    check_for_the_end(table, fight, group.side)
    if table.state.fight:
        bring_up_reserves(table, group)
