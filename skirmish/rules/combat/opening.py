"""How a fight opens: the Test of Wills, a volley or a charge, and the first round of melee."""

from attrs import evolve

from skirmish.dungeon.geometry.paths import downhill, field_from, first_met
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import Square
from skirmish.model.events import Charged, WillsTested
from skirmish.model.facts import Roll
from skirmish.model.results import ChargeResult, Cue
from skirmish.model.state import ALWAYS, Fight, Figure, Group, RollCall, square_of
from skirmish.rules.combat.crisis import leaders_test
from skirmish.rules.combat.following_orders import UnderOrders
from skirmish.rules.combat.manoeuvres import under
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.combat.movement import unengaged
from skirmish.rules.combat.orders import (
    EACH,
    FIRE,
    able,
    direct_next,
    field_orders,
    give_order,
    obey,
    orders_stand,
)
from skirmish.rules.combat.tactics import in_the_charge
from skirmish.rules.effects.actions import usable
from skirmish.rules.effects.modifiers import dice_for
from skirmish.rules.figures.leaders import first_standing, leader
from skirmish.rules.table import Table

_CHARGE_OR_STAND = (Option(Verb.CHARGE), Option(Verb.STAND))


def open_fight(table: Table, fight: Fight) -> Group:
    """Play the opening, and return the group that had the first of it."""
    friends, foes = table.sides.camps
    party, enemy = first_standing(friends), first_standing(foes)
    fight.opened = True
    if table.setup.refereed:
        fight.cue = Cue.WILLS
        return party
    _come_into_sight(table, enemy)
    winner = match_wills(table, party, enemy)
    first, charges = how_it_opens(table, party, enemy, winner)
    second = enemy if first is party else party
    if charges:
        charge(table, fight, first, second)
    else:
        volley(table, first)
        volley(table, second)
    fight_round(table, first)
    return first


def how_it_opens(
    table: Table, party: Group, enemy: Group, winner: Group | None
) -> tuple[Group, bool]:
    """After the Test of Wills: who goes first, and whether it charges."""
    if winner is None:
        # On a tie a die says who shoots first, so that neither side is favoured.
        return table.state.groups[table.pick((party.id, enemy.id), "wills")], False
    return winner, (
        bool(_free_fighters(table, winner))
        and table.choose(Question.OPENING, winner.side, _CHARGE_OR_STAND).verb is Verb.CHARGE
    )


def _come_into_sight(table: Table, group: Group) -> None:
    """Enemies who have heard the party, but cannot see it within range, come to look."""
    reach = table.rules.wills.range
    board, foes = table.grid.board, table.hostile[group.side]
    figures = group.on_map

    def has_a_view(square: Square) -> bool:
        return board.nearest_seen(square, foes, reach) is not None

    before: list[Square] = []
    while (squares := list(map(square_of, figures))) != before and not any(
        map(has_a_view, squares)
    ):
        # No farther than it takes, or they would reach contact without a charge.
        ours = board.patch(squares)
        field = field_from(table.grid, foes, ours)
        way = downhill(table.grid, field, board.squares(first_met(field, ours) or ours)[0])
        inches = next((n for n, square in enumerate(way, 1) if has_a_view(square)), 0)
        UnderOrders(table, group, Verb.ATTACK).close_in(figures, "wills", at_most=inches)
        before = squares


def match_wills(table: Table, one: Group, other: Group) -> Group | None:
    """The group whose leader wins the Test of Wills, if either does."""
    leaders = {group.side: leader(group) for group in (one, other)}
    rolls = {
        group.side: _will_of(table, leaders[group.side], against)
        for group, against in ((one, other), (other, one))
    }
    lead = rolls[one.side].score - rolls[other.side].score
    winner = None if not lead else one if lead > 0 else other
    ids = {side: figure.id for side, figure in leaders.items()}
    table.emit(WillsTested, "wills", ids, rolls, winner.side if winner else None)
    return winner


def _will_of(table: Table, figure: Figure, against: Group) -> Roll:
    abilities = figure.abilities
    if abilities.wills_successes:
        return Roll((), table.rules.dice.success, abilities.wills_successes)
    modifiers = dice_for(table, "wills", figure, abilities.wills_dice, against.on_map)
    return table.pool("wills", figure, modifiers)


def charge(table: Table, fight: Fight, chargers: Group, defenders: Group) -> None:
    if not (chargers.ready and defenders.ready):
        return
    asked = [g for g in (chargers, defenders) if g.ask_from == ALWAYS or not orders_stand(table, g)]
    result = charge_test(table, chargers, defenders, asked=asked)
    acted = [] if result is ChargeResult.UNOPPOSED else volley(table, defenders)
    if result is not ChargeResult.FALTERS:
        UnderOrders(table, chargers, Verb.ATTACK).close_in(
            in_the_charge(table, _free_fighters(table, chargers)), "charge"
        )
    waiting = [figure for figure in _free_fighters(table, defenders) if figure not in acted]
    if waiting and table.hostile[defenders.side]:
        options = field_orders(table, fight, defenders)
        order = give_order(table, Question.COUNTER, defenders, options)
        if order is not Verb.STAND:
            under(table, defenders, order).close_in(in_the_charge(table, waiting), "charge")


def charge_test(
    table: Table, chargers: Group, defenders: Group, *, asked: list[Group] | None = None
) -> ChargeResult:
    """Both leaders test against Rep. A Star chooses last, knowing what it has to beat."""
    leaders = {group.side: leader(group) for group in (chargers, defenders)}
    rolls: dict[str, Roll] = {}
    for side, figure in sorted(leaders.items(), key=lambda item: item[1].profile.star):
        to_beat = "".join(str(roll.score) for roll in rolls.values())
        about = f"{'charging' if side == chargers.side else 'charged'} {to_beat}".strip()
        asks = asked is None or table.state.groups[figure.group] in asked
        rolls[side] = leaders_test(table, "charge", Question.CHARGE_TEST, figure, about, asks)
    best = max(roll.score for roll in rolls.values())
    for side, figure in leaders.items():
        if figure.abilities.fearless:
            rolls[side] = evolve(rolls[side], score=best, minimum=best)
    result = charge_result(rolls[chargers.side], rolls[defenders.side])
    ids = {side: figure.id for side, figure in leaders.items()}
    table.emit(Charged, "charge", chargers.side, ids, rolls, result)
    return result


def charge_result(charger: Roll, defender: Roll) -> ChargeResult:
    if charger.score == defender.score:
        return ChargeResult.UNDER_FIRE
    return ChargeResult.UNOPPOSED if charger.score > defender.score else ChargeResult.FALTERS


def volley(table: Table, group: Group) -> list[Figure]:
    """Those who can, cast and shoot from where they stand. Returns who had the chance."""
    foes, figures = table.hostile[group.side], []
    for figure in unengaged(table, group.side, able(group.on_map)):
        abilities = figure.abilities
        reach = abilities.range
        for can in usable(figure):
            if can.reach > reach and can.action["target"]["side"] == "enemy":
                reach = can.reach
        if reach and table.grid.board.nearest_seen(square_of(figure), foes, reach):
            figures.append(figure)
    fight = table.state.fight
    # Where orders stand, the one that is given now is for the whole fight.
    orders = field_orders(table, fight, group) if fight and orders_stand(table, group) else [FIRE]
    if figures and give_order(table, Question.VOLLEY, group, (*orders, EACH)) is Verb.EACH:
        call = RollCall(group.id, [figure.id for figure in figures])
        while direct_next(table, call, may_move=False):
            pass
    elif figures:
        obey(table, group, figures, Verb.FIRE)
    return figures


def _free_fighters(table: Table, group: Group) -> list[Figure]:
    fighters = [figure for figure in able(group.on_map) if figure.abilities.fighter]
    return unengaged(table, group.side, fighters)
