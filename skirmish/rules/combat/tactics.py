"""Tactics on the grid: what a figure does in place of a plain attack."""

from collections.abc import Sequence

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.paths import field_from, first_met, reach_from, straightest
from skirmish.model.decisions import Answer, Verb
from skirmish.model.dungeon import INCHES
from skirmish.model.events import Tested, Triggered
from skirmish.model.powers import Purpose
from skirmish.model.state import Figure, Group, square_of
from skirmish.rules.combat.actions import carry_out
from skirmish.rules.combat.following_orders import UnderOrders
from skirmish.rules.combat.movement import (
    foes_beside,
    front_line,
    nearest_stop,
    on_the_spot,
    place,
    stands,
    unengaged,
    walk,
    within_a_move,
)
from skirmish.rules.combat.shooting import shoot
from skirmish.rules.effects.actions import options_for, usable, use
from skirmish.rules.effects.modifiers import move_of
from skirmish.rules.effects.triggers import happens_to, pick_words, run_triggers
from skirmish.rules.figures.intents import HANGING_BACK, Intent, intent_of
from skirmish.rules.figures.leaders import leader
from skirmish.rules.table import Table


def follows_tactic(table: Table, figure: Figure, free: bool) -> bool:
    """Returns True if that was all of its turn. Otherwise it attacks as any figure would."""
    foes = table.hostile[figure.side]
    if not (foes and stands(figure)):
        return True
    intent, here, fighter = intent_of(table, figure), square_of(figure), figure.abilities.fighter
    if not free:
        beside = foes_beside(table, figure.side, here) if intent.quarry else ()
        figure.foe = next((prey.id for prey in intent.quarry if prey in beside), None)
        return True
    if intent.idles_on and _idles(table, figure, intent.idles_on):
        return True
    match intent.moves:
        case "fly" | "round" if _drops_in(table, figure, intent):
            return True
        case "rush":
            _tell(table, figure)
            carry_out(table, figure, Answer(Verb.ADVANCE), on_the_spot(table, figure))
            return True
        case "hold" if fighter and not table.grid.board.nearest_seen(here, foes, intent.within):
            _tell(table, figure)
            return True
        case "guard" if fighter:
            return _guards(table, figure, intent.within)
        case "skirmish":
            return _skirmishes(table, figure, intent)
    return _hunts(table, figure, intent.quarry)


def in_the_charge(table: Table, figures: Sequence[Figure]) -> list[Figure]:
    """Those who run in with the rest. Fliers go over their heads, and some hang back."""

    def runs(figure: Figure) -> bool:
        intent = intent_of(table, figure)
        flown = intent.moves == "fly" and stands(figure) and _drops_in(table, figure, intent)
        return not flown and intent.moves not in HANGING_BACK

    return [figure for figure in figures if not figure.abilities.tactic or runs(figure)]


def left_out(table: Table, group: Group, fighters: Sequence[Figure]) -> None:
    """Fighters who find no room in a melee have their moment, and throw what they can."""
    idle = [f for f in fighters if "jammed" in f.abilities.triggers and stands(f)]
    if idle and front_line(table, group.side) and (idle := unengaged(table, group.side, idle)):
        happens_to(table, "jammed", idle)
        run_triggers(table)
        _fire(table, idle)


def _fire(table: Table, figures: Sequence[Figure]) -> None:
    UnderOrders(table, table.state.groups[figures[0].group], Verb.FIRE).give_support(figures)


def _tell(table: Table, figure: Figure, other: Figure | None = None) -> None:
    if table.events is not None and figure.abilities.tactic:
        trait, tactic = figure.abilities.tactic
        say = pick_words(table, tactic.get("say"))
        whom = other.id if other else None
        table.emit(Triggered, "tactics", figure.id, trait, "activates", whom, say)


def _idles(table: Table, figure: Figure, idles_on: int) -> bool:
    roll = table.pass_test("tactics", None, idles_on, dice=1)
    table.emit(Tested, "tactics", figure.id, roll, "idles" if roll.score else "attends")
    if roll.score:
        _tell(table, figure)
    return bool(roll.score)


def _beside(table: Table, figure: Figure) -> Patch:
    board = table.grid.board
    return board.spread(board.bits[figure.square]) & ~table.taken if figure.square else 0


def _hunts(table: Table, figure: Figure, quarry: Sequence[Figure], may_move: bool = True) -> bool:
    """Go for the first of them that it can get at, by spell, shot or blow."""
    can, here = figure.abilities, square_of(figure)
    reach = within_a_move(table, figure) if may_move and quarry else []
    spells = [each for each in usable(figure) if can.spell_range and each.purpose & Purpose.HARM]
    for prey in filter(stands, quarry):
        there = square_of(prey)
        if spell := next((s for s in spells if options_for(table, figure, s, [prey])), None):
            _tell(table, figure, prey)
            whole_group = spell.action["target"].get("group")
            use(table, figure, spell.name, prey.group if whole_group else prey.id)
        elif INCHES[there - here] <= can.range and table.grid.board.sees(here, there):
            _tell(table, figure, prey)
            shoot(table, figure, prey)
        elif reach and (stop := nearest_stop(table, figure, reach, _beside(table, prey))):
            _tell(table, figure, prey)
            figure.foe = prey.id
            walk(table, "movement", figure, stop)
        else:
            continue
        return True
    return False


def _drops_in(table: Table, figure: Figure, intent: Intent) -> bool:
    """Beside its prey: over everybody's heads, or by ways that are on nobody's map."""
    grid, here, move = table.grid, square_of(figure), move_of(table, figure)
    ground = grid.board.floor
    if intent.moves == "fly":
        ground = reach_from(grid, grid.board.bits[here], move, ground)[-1]
    foes = [foe for group in table.sides.against[figure.side] for foe in reversed(group.on_map)]
    for prey in (*intent.quarry, *foes) if move else ():
        if spots := _beside(table, prey) & ground:
            _tell(table, figure, prey)
            figure.foe = prey.id
            place(table, "tactics", figure, straightest(grid, square_of(prey), spots))
            return True
    return False


def _guards(table: Table, figure: Figure, inches: int) -> bool:
    """It stands between its leader and the enemy, or fights whoever has come that near."""
    grid, chief = table.grid, leader(table.state.groups[figure.group])
    if not chief.square:
        return False
    post = grid.board.within(chief.square, inches) & within_a_move(table, figure)[-1]
    post &= ~table.taken | grid.board.bits[figure.square]
    if spots := first_met(field_from(grid, table.hostile[figure.side], post), post):
        _tell(table, figure, chief)
        walk(table, "movement", figure, straightest(grid, square_of(figure), spots))
    return bool(spots)


def _skirmishes(table: Table, figure: Figure, intent: Intent) -> bool:
    """Having given ground, it may not move again for a better shot."""
    here, fighter = figure.square, figure.abilities.fighter
    _give_ground(table, figure, intent.within)
    if _hunts(table, figure, intent.quarry, may_move=False):
        return True
    if done := fighter or figure.square != here:
        _fire(table, [figure])
    return done


def _give_ground(table: Table, figure: Figure, inches: int) -> None:
    """Back to that distance from the enemy, or as near it as it can, and still in sight of them."""
    grid, board, foes = table.grid, table.grid.board, table.hostile[figure.side]
    if not board.nearest_seen(square_of(figure), foes, inches - 1):
        return
    free = within_a_move(table, figure)[-1] & ~table.taken
    for too_near in reversed(field_from(grid, foes, most=inches - 1)):
        if not board.bits[figure.square] & too_near:
            return
        for square in board.nearest(square_of(figure), free & ~too_near, 4):
            if board.nearest_seen(square, foes, 2 * inches):
                _tell(table, figure)
                walk(table, "movement", figure, square)
                return
