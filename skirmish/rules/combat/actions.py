"""What one figure may do in its activation: a move, and then one thing."""

from collections.abc import Sequence

from skirmish.dungeon.geometry.paths import Field, closest_stop, field_from
from skirmish.model.abilities import Granted
from skirmish.model.decisions import Answer, Option, Question, Verb, option_to_use
from skirmish.model.dungeon import Square, distance, level_of, square_at, xy
from skirmish.model.results import Status
from skirmish.model.state import Figure, square_of
from skirmish.rules.combat.movement import (
    foes_beside,
    foes_in_reach,
    nearest_free,
    nearest_stop,
    on_the_spot,
    stands,
    stops,
    walk,
    within_a_move,
    within_reach,
)
from skirmish.rules.combat.shooting import in_sight, shoot
from skirmish.rules.effects.actions import (
    granted,
    is_open,
    is_timely,
    may_aim,
    options_for,
    usable,
    use,
)
from skirmish.rules.effects.modifiers import move_of
from skirmish.rules.figures.healing import heal
from skirmish.rules.table import Table

WAIT = Option(Verb.WAIT)


def square_name(square: Square) -> str:
    """How an answer names a square: `12,30`."""
    return "{},{}".format(*xy(square))


def square_named(name: str, level: int) -> Square:
    x, y = name.split(",")
    return square_at(int(x), int(y), level)


def direct(
    table: Table, figure: Figure, others: Sequence[Option], may_move: bool, may_aid: bool = True
) -> Answer:
    """Let the player direct one figure. Choosing one of the `others` leaves it unused."""
    options, _ = _choices(table, figure, others, may_move, may_aid)
    answer = table.choose(Question.ACTION, figure.side, options, figure)
    if answer.verb in [other.verb for other in others] or not stands(figure):
        return answer
    # An edit may have been made while the question stood.
    options, reach = _choices(table, figure, others, may_move, may_aid)
    if not any(option.allows(answer) for option in options):
        return direct(table, figure, others, may_move, may_aid)
    engaged = foes_beside(table, figure.side, square_of(figure))
    carry_out(table, figure, answer, reach)
    # Backing out of contact was the figure's action. Any other move leaves it one.
    if answer.verb in (Verb.MOVE, Verb.ADVANCE) and not engaged:
        direct(table, figure, (), may_move=False)
    return answer


def _choices(
    table: Table, figure: Figure, others: Sequence[Option], may_move: bool, may_aid: bool
) -> tuple[list[Option], Field]:
    """Its options, and where it could move to."""
    reach = within_a_move(table, figure) if may_move else on_the_spot(table, figure)
    engaged = foes_beside(table, figure.side, square_of(figure))
    if engaged:
        foes = foes_in_reach(table, figure, square_of(figure))
        options = [Option(Verb.FIGHT, foe.id) for foe in foes]
        for can in filter(works_in_contact, usable(figure)):
            options += options_for(table, figure, can)
    else:
        options = [*deeds(table, figure, reach, may_aid), WAIT]
    squares = [
        square
        for square in stops(table, figure, reach)[1:]
        if not (engaged and foes_beside(table, figure.side, square))
    ]
    if squares:
        options.append(Option(Verb.MOVE, choices=tuple(map(square_name, squares))))
    if len(options) > 1:
        options += others
    return options, reach


def deeds(table: Table, figure: Figure, reach: Field, may_aid: bool) -> list[Option]:
    """All that it could do from where it stands, or at the end of a move within its `reach`."""
    abilities = figure.abilities
    foes = table.hostile[figure.side]
    here = square_of(figure)
    options: list[Option] = []
    for can in usable(figure):
        options += () if can.by_hand else options_for(table, figure, can)
    options += [Option(Verb.SHOOT, foe.id) for foe in in_sight(table, here, foes, abilities.range)]
    if may_aid:
        options += aid_options(table, figure, reach, only_timely=False)
    reachable = {
        foe: None
        for stop in stops(table, figure, reach)
        for foe in foes_in_reach(table, figure, stop)
    }
    options += [Option(Verb.FIGHT, foe.id) for foe in reachable]
    if foes and not reachable and reach[-1] != reach[0]:
        options.append(Option(Verb.ADVANCE))
    return options


def works_in_contact(can: Granted) -> bool:
    """Nobody casts or aims with an enemy at its throat, unless that is whom it is for."""
    return can.reach == 1 or not (can.by_hand or "roll" in can.action)


def aid_options(table: Table, figure: Figure, reach: Field, only_timely: bool) -> list[Option]:
    """The friends whom a figure could walk up to this turn, to heal or otherwise tend."""
    options, by_hand = [], [can for can in usable(figure) if can.by_hand]
    for friend in table.state.groups[figure.group].figures:
        fallen = friend.status is Status.OUT
        healable = figure.abilities.healer and fallen and not friend.beyond_help
        aids = [
            option_to_use[c.name, friend.id]
            for c in by_hand
            if may_aim(table, figure, c.action, friend)
        ]
        aids = [aid for aid in aids if not only_timely or is_timely(table, figure, aid)]
        if (healable or aids) and _bedside(table, figure, friend, reach) is not None:
            options += [Option(Verb.HEAL, friend.id)] * healable + aids
    return options


def _bedside(table: Table, figure: Figure, friend: Figure, reach: Field) -> Square | None:
    """The nearest place to tend a friend from: beside it, and out of contact."""
    if friend.square is None:
        return None
    if friend.status is Status.OUT and nearest_free(table, friend.square) is None:
        return None  # It would have nowhere to stand.
    board = table.grid.board
    beside = board.spread(board.bits[friend.square]) & ~board.around(table.hostile[figure.side])
    return nearest_stop(table, figure, reach, beside)


def carry_out(table: Table, figure: Figure, answer: Answer, reach: Field) -> None:
    """Do what the answer says, walking first if the deed is done at arm's length."""
    here, grid = square_of(figure), table.grid
    match answer.verb:
        case Verb.MOVE:
            goal = square_named(answer.arguments[0], level_of(here))
            walk(table, "movement", figure, goal)
        case Verb.ADVANCE:
            foes = table.hostile[figure.side]
            field, ground = field_from(grid, foes, grid.board.bits[here]), grid.board.floor ^ foes
            move = move_of(table, figure)
            walk(
                table,
                "movement",
                figure,
                closest_stop(grid, field, here, move, table.taken, ground),
            )
        case Verb.FIGHT:
            figure.foe = answer.subject
            beside = within_reach(table, figure, square_of(table.figures[answer.subject]))
            goal = nearest_stop(table, figure, reach, grid.board.patch(beside)) or here
            walk(table, "movement", figure, goal)
        case _:
            can = granted(figure, answer.action)
            if answer.verb is Verb.HEAL or (can and can.by_hand):
                goal = _bedside(table, figure, table.figures[answer.subject], reach) or here
                walk(table, "movement", figure, goal)
            do_on_the_spot(table, figure, answer)


def is_possible(table: Table, figure: Figure, answer: Answer) -> bool:
    """Whether a deed that was on offer still has its doer and its object, after any edit."""
    can, verb = figure.abilities, answer.verb
    if not stands(figure):
        return False
    if answer.action:
        return is_open(table, figure, answer.action, answer.subject)
    if not answer.subject:
        return True
    other = table.figures[answer.subject]
    if verb is Verb.HEAL:
        return can.healer and other.status is Status.OUT and other.square is not None
    far = distance(square_of(figure), square_of(other)) if stands(other) else None
    return far is not None and (verb is not Verb.SHOOT or far <= can.range)


def do_on_the_spot(table: Table, figure: Figure, answer: Answer) -> None:
    """Shoot, heal or take an action from where it stands, if that is what the answer says."""
    if answer.action:
        use(table, figure, answer.action, answer.subject)
    elif answer.verb is Verb.SHOOT:
        shoot(table, figure, table.figures[answer.subject])
    elif answer.verb is Verb.HEAL:
        heal(table, figure, table.figures[answer.subject])
