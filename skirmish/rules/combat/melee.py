"""Melee, a round at a time."""

from collections.abc import Sequence
from functools import partial

from skirmish.model.dungeon import INCHES
from skirmish.model.events import MeleeFought
from skirmish.model.facts import Opponent, Roll
from skirmish.model.results import Blow, MeleeResult, Wound
from skirmish.model.rulebook import Melee
from skirmish.model.state import ENEMY, Figure, Group
from skirmish.rules.combat.melee_modifiers import stances_of
from skirmish.rules.combat.movement import contacts_of, push_back, stands
from skirmish.rules.combat.pairing import pair_off
from skirmish.rules.combat.shooting import margin
from skirmish.rules.effects.triggers import Happening, anyone_hears, happens, run_triggers
from skirmish.rules.figures.wounds import graze, wound
from skirmish.rules.table import Table

_Win = tuple[Figure, Figure, Blow]
"""The winner, the loser and the blow."""
_MOMENTS = ("hits", "is_hit", "after_melee")
_WOUNDS = {Blow.PUSHED: Wound.OUT, Blow.OUT: Wound.OUT, Blow.KILLED: Wound.KILLED}
_WEIGHT = {blow: weight for weight, blow in enumerate(Blow)}
_WINS: dict[Blow, MeleeResult] = {
    blow: MeleeResult(f"wins_{blow}") for blow in Blow if blow is not Blow.EVEN
}
_LOSES: dict[Blow, MeleeResult] = {
    blow: MeleeResult(f"loses_{blow}") for blow in Blow if blow is not Blow.EVEN
}


def fight_round(table: Table, group: Group, withdrawing: bool = False) -> None:
    """Fight one round wherever the group's figures are in contact."""
    cannot_win, standing = group.side if withdrawing else "", table.standing
    for figure, opponents in melees_of(table, group):
        # An edit during an earlier melee of the round may have parted these.
        here, left = figure.square, []
        if here is None or standing.get(here) is not figure:
            continue
        for each in opponents:
            if (there := each.square) and standing.get(there) is each and INCHES[there - here] == 1:
                left.append(each)
        if left:
            fight_melee(table, figure, left, cannot_win)


def melees_of(table: Table, group: Group) -> list[tuple[Figure, list[Figure]]]:
    """The melees that a round would be fought in: each a lone figure, and its opponents."""
    melees: list[tuple[Figure, list[Figure]]] = []
    contacts = contacts_of(table, group)
    if not contacts:
        return melees
    for figure in contacts:
        if figure.foe:
            _put_first(contacts[figure], figure.foe)
    for active, others in pair_off(contacts, table.rules.melee.most_opponents):
        # Of a pair, a hero counts as the lone figure.
        if len(others) == 1 and (len(active) > 1 or others[0].side != ENEMY):
            melees.append((others[0], active))
        else:
            melees.append((active[0], others))
    return melees


def _put_first(foes: list[Figure], chosen: str) -> None:
    foes.sort(key=lambda foe: foe.id != chosen)


def fight_melee(
    table: Table, figure: Figure, opponents: Sequence[Figure], cannot_win: str = ""
) -> None:
    """The lone figure rolls once, and its successes count against every opponent."""
    if not (table.heard and anyone_hears(table, _MOMENTS, figure, *opponents)):
        _land(table, figure, _exchange(table, figure, opponents, cannot_win))
    else:
        fresh = [each for each in (figure, *opponents) if not each.blooded]
        beset = figure if len(opponents) > 1 else None
        tell = partial(happens, table, fresh=fresh, means="melee", outnumbered=beset)
        wins = _exchange(table, figure, opponents, cannot_win)
        for winner, loser, dealt in wins:
            if dealt in _WINS and ("hits" in table.heard or "is_hit" in table.heard):
                tell(("hits", winner, loser), ("is_hit", loser, winner))
        _land(table, figure, wins)
        theirs: list[Happening] = [("after_melee", each, figure) for each in opponents]
        tell(("after_melee", figure, opponents[0]), *theirs)
    if table.waiting:
        run_triggers(table)


def _exchange(
    table: Table, figure: Figure, opponents: Sequence[Figure], cannot_win: str | None
) -> list[_Win]:
    rules = table.rules.melee
    (lone, *many), can = stances_of(table, figure, opponents), figure.abilities
    roll = table.pool("melee", figure, lone.modifiers, can.shield, can.melee_minimum)
    wins, told = [], []
    for opponent, other in zip(opponents, many, strict=True):
        can = opponent.abilities
        against = table.pool("melee", opponent, other.modifiers, can.shield, can.melee_minimum)
        result = None
        if roll.score > against.score and figure.side != cannot_win:
            deals = blow(rules, roll, lone.impact, against, other.ac)
            wins.append((figure, opponent, deals))
            result = _WINS.get(deals)
        elif roll.score < against.score and opponent.side != cannot_win:
            takes = blow(rules, against, other.impact, roll, lone.ac)
            wins.append((opponent, figure, takes))
            result = _LOSES.get(takes)
        opponent.blooded = True
        if table.events is not None:
            result = result or MeleeResult.EVEN
            told.append(Opponent(opponent.id, against, other.impact, other.ac, result))
    figure.blooded = True
    if told:
        facts = (figure.id, roll, lone.impact, lone.ac, tuple(told), cannot_win or None)
        table.emit(MeleeFought, "melee", *facts)
    return wins


def _land(table: Table, lone: Figure, wins: Sequence[_Win]) -> None:
    """Every blow lands at once. The lone figure suffers last, and only the worst of its own."""
    worst: tuple[Blow, Figure] | None = None
    for winner, loser, dealt in wins:
        if winner is lone:
            _suffer(table, loser, dealt, lone)
        elif not worst or _WEIGHT[dealt] > _WEIGHT[worst[0]]:
            worst = dealt, winner
    if worst:
        _suffer(table, lone, *worst)


def blow(rules: Melee, roll: Roll, impact: int, against: Roll, ac: int) -> Blow:
    """What one roll does to the figure that made the other."""
    if roll.score <= against.score:
        return Blow.EVEN
    row = rules[margin(roll, against)]
    return row.pierced if impact > ac else row.otherwise


def _suffer(table: Table, figure: Figure, suffered: Blow, by: Figure) -> None:
    if suffered is Blow.PUSHED and figure.rep > 1:
        if stands(figure) and by.square:
            push_back(table, "melee", figure, by.square)
        graze(table, "melee", figure)
    elif suffered is not Blow.EVEN:
        # Pushed at Rep 1 is out, since one die against one die could never end a fight.
        wound(table, "melee", figure, _WOUNDS[suffered], by, "melee")
