"""Melee, a round at a time."""

from collections.abc import Sequence

from skirmish.model.dungeon import INCHES
from skirmish.model.events import MeleeFought
from skirmish.model.facts import Opponent, Roll
from skirmish.model.results import Blow, MeleeResult, Wound
from skirmish.model.rulebook import Melee
from skirmish.model.state import ENEMY, Figure, Group
from skirmish.rules.combat.melee_modifiers import match_of
from skirmish.rules.combat.movement import contacts_of, push_back, stands
from skirmish.rules.combat.pairing import pair_off
from skirmish.rules.combat.shooting import margin
from skirmish.rules.figures.wounds import graze, wound
from skirmish.rules.table import Table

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
    rules = table.rules.melee
    match = match_of(table, figure, opponents)
    lone, can = match.lone, figure.abilities
    roll = table.pool("melee", figure, match.modifiers, can.shield, can.melee_minimum)
    blows, told = [], []
    worst: tuple[Blow, Figure] | None = None
    for n, opponent in enumerate(opponents):
        (other, modifiers), can = match.many[n], opponent.abilities
        against = table.pool("melee", opponent, modifiers, can.shield, can.melee_minimum)
        result = None
        if roll.score > against.score and figure.side != cannot_win:
            deals = blow(rules, roll, lone.impact, against, other.ac)
            blows.append((opponent, deals))
            result = _WINS.get(deals)
        elif against.score > roll.score and opponent.side != cannot_win:
            takes = blow(rules, against, other.impact, roll, lone.ac)
            if not worst or _WEIGHT[takes] > _WEIGHT[worst[0]]:
                worst = takes, opponent
            result = _LOSES.get(takes)
        opponent.blooded, opponent.stirred = True, opponent.dazzled
        if table.events is not None:
            result = result or MeleeResult.EVEN
            told.append(Opponent(opponent.id, against, other.impact, other.ac, result))
    figure.blooded, figure.stirred = True, figure.dazzled
    if told:
        facts = (figure.id, roll, lone.impact, lone.ac, tuple(told), cannot_win or None)
        table.emit(MeleeFought, "melee", *facts)
    # Every blow lands at once. Whoever deals one has not moved, since the lone figure is last.
    for opponent, deals in blows:
        _suffer(table, opponent, deals, figure)
    if worst:
        _suffer(table, figure, *worst)


def blow(rules: Melee, roll: Roll, impact: int, against: Roll, ac: int) -> Blow:
    """What one roll does to the figure that made the other."""
    if roll.score <= against.score:
        return Blow.EVEN
    row = rules[margin(roll, against)]
    return row.pierced if impact > ac else row.otherwise


def _suffer(table: Table, figure: Figure, suffered: Blow, by: Figure) -> None:
    if suffered is Blow.PUSHED and figure.rep > 1:
        if stands(figure) and by.square:
            push_back(table, figure, by.square)
        graze(table, "melee", figure)
    elif suffered is not Blow.EVEN:
        # Pushed at Rep 1 is out, since one die against one die could never end a fight.
        wound(table, "melee", figure, _WOUNDS[suffered], by)
