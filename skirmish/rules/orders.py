"""One order for a whole group, and how each figure carries it out.

Casters, Healers and those with a potion are still asked what they do. Everyone else follows
the drill: shooters find a line of sight and shoot, and fighters close in.
"""

from collections import deque
from collections.abc import Collection, Sequence
from functools import cached_property

from skirmish.dungeon.paths import Field, approach, field_from, path_to
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import Square, distance
from skirmish.model.events import Ordered
from skirmish.model.results import Status
from skirmish.model.state import Fight, Figure, Group
from skirmish.rules.actions import WAIT, aid_options, carry_out, direct
from skirmish.rules.magic import spell_options
from skirmish.rules.movement import (
    foes_beside,
    foes_on_map,
    in_contact,
    square_of,
    stops,
    walk,
    within_a_move,
)
from skirmish.rules.ranks import on_map, ready
from skirmish.rules.shooting import can_pierce, in_sight, shoot
from skirmish.rules.table import Table

ATTACK, HOLD, STAND = Option(Verb.ATTACK), Option(Verb.HOLD), Option(Verb.STAND)
FIRE, EACH, FOLLOW = Option(Verb.FIRE), Option(Verb.EACH), Option(Verb.FOLLOW)
_LATER = Option(Verb.LATER)
_MARKS = 4
"""A shooter who must move for a shot looks for one at this many of the nearest enemies."""


def able(group: Group) -> list[Figure]:
    """The figures that can act: ready, on the map and not dazzled."""
    return [figure for figure in on_map(group.figures) if not figure.dazzled]


def field_orders(table: Table, fight: Fight, group: Group) -> list[Option]:
    """Attack or stand; and hold, for a group that is outside the doorway it came to."""
    inside = table.state.dungeon.areas[fight.area]
    outside = fight.doorway is not None and group.area != fight.area
    if outside and any(table.grid.area_at[square_of(f)] is not inside for f in able(group)):
        return [ATTACK, HOLD, STAND]
    return [ATTACK, STAND]


def give_order(table: Table, question: Question, group: Group, options: Sequence[Option]) -> Verb:
    order = table.choose(question, group.side, options, about=group.id).verb
    table.emit(Ordered, "orders", group.id, order)
    return order


def obey(table: Table, group: Group, figures: Sequence[Figure], order: Verb) -> None:
    """Casters act first, then shooters, and fighters last, when they can see what is left."""
    if order is Verb.EACH:
        one_by_one(table, group, figures, may_move=True)
        return
    abilities = table.abilities
    free = [figure for figure in figures if not in_contact(table, figure)]
    if any(figure.status is Status.OUT for figure in group.figures):
        free = [figure for figure in free if not _gives_aid(table, figure, order)]
    support = [figure for figure in free if not abilities[figure.id].fighter]
    if support:
        drill = Drill(table, group, support, order)
        for figure in sorted(support, key=lambda figure: not abilities[figure.id].caster):
            drill.support(figure)
    if fighters := [figure for figure in free if abilities[figure.id].fighter]:
        Drill(table, group, fighters, order).close_in()


def one_by_one(table: Table, group: Group, figures: Sequence[Figure], may_move: bool) -> None:
    """The player directs each figure, in any order, until it gives the rest a common one.

    Figures that may not move are in a volley, where they only cast and shoot.
    """
    waiting = deque(figures)
    put_off = 0
    while waiting and foes_on_map(table, group.side):
        figure = waiting.popleft()
        others = [_LATER] if put_off < len(waiting) else []
        others += [ATTACK, STAND] if may_move else [FIRE]
        verb = direct(table, figure, others, may_move, may_aid=may_move)
        put_off = put_off + 1 if verb is Verb.LATER else 0
        if verb is Verb.LATER:
            waiting.append(figure)
        elif verb in (Verb.ATTACK, Verb.STAND, Verb.FIRE):
            obey(table, group, [figure, *waiting], verb)
            return


def _gives_aid(table: Table, figure: Figure, order: Verb) -> bool:
    abilities = table.abilities[figure.id]
    if order is Verb.FIRE or not (abilities.healer or abilities.potion):
        return False
    trails = within_a_move(table, figure)
    options = [*aid_options(table, figure, trails, fallen_only=True), FOLLOW]
    answer = table.choose(Question.ACTION, figure.side, options, figure)
    carry_out(table, figure, answer, trails)
    return answer.verb is not Verb.FOLLOW


class Drill:
    """Some figures following one order. They share one distance field to the enemy."""

    def __init__(self, table: Table, group: Group, figures: Sequence[Figure], order: Verb) -> None:
        self._table = table
        self._figures = figures
        self._order = order
        self._foes = foes_on_map(table, group.side)
        self._barred: Collection[Square] = ()
        self._doorway: Collection[Square] = ()
        fight, dungeon = table.state.fight, table.state.dungeon
        if order is Verb.HOLD and fight and fight.doorway is not None:
            self._barred = frozenset(dungeon.areas[fight.area].squares)
            self._doorway = [
                square for edge in dungeon.links[fight.doorway].edges for square in edge
            ]

    @cached_property
    def _field(self) -> Field:
        foes = map(square_of, ready(self._foes))
        return field_from(self._table.grid, foes, map(square_of, self._figures))

    def close_in(self, rule: str = "movement", at_most: int | None = None) -> None:
        """Attackers go nearest first, to make room. The best take the doorway that is held."""
        if self._order is Verb.HOLD:
            figures = sorted(self._figures, key=lambda f: (-f.rep, -self._table.ac(f)))
        elif self._order is Verb.ATTACK:
            figures = sorted(self._figures, key=lambda f: self._field.get(square_of(f), 0))
        else:
            for figure in self._figures:
                self._loose(figure)
            return
        for figure in figures:
            self._advance(figure, nearest=1, rule=rule, at_most=at_most)

    def support(self, figure: Figure) -> None:
        """Cast or shoot: from here if it can, else from the nearest place that it can."""
        here = square_of(figure)
        self._foes = ready(self._foes)
        may_move = self._order in (Verb.ATTACK, Verb.HOLD)
        must_move = here in self._doorway or not self._mark(figure, here, self._foes)
        if self._foes and may_move and must_move and not self._find_vantage(figure):
            # With no shot to be had it creeps up, and in an attack it ends by drawing steel.
            joins_in = self._order is Verb.ATTACK and self._field.get(here, 0) <= 2
            self._advance(figure, nearest=1 if joins_in else 2, rule="movement")
        self._loose(figure)

    def _advance(self, figure: Figure, nearest: int, rule: str, at_most: int | None = None) -> None:
        table = self._table
        start, move = square_of(figure), table.abilities[figure.id].move
        move = min(move, at_most or move)
        path = approach(table.grid, self._field, start, move, table.standing, self._barred, nearest)
        walk(table, rule, figure, path)

    def _find_vantage(self, figure: Figure) -> bool:
        table, here = self._table, square_of(figure)
        marks = sorted(self._foes, key=lambda foe: distance(here, square_of(foe)))[:_MARKS]
        trails = within_a_move(table, figure, self._barred)
        for stop in stops(table, figure, trails):
            if (
                stop not in self._doorway
                and not foes_beside(table, figure.side, stop)
                and self._mark(figure, stop, marks)
            ):
                walk(table, "movement", figure, path_to(trails, stop))
                return True
        return False

    def _mark(self, figure: Figure, square: Square, foes: Sequence[Figure]) -> Figure | None:
        """The nearest enemy that the figure could hurt from a square."""
        table = self._table
        abilities = table.abilities[figure.id]
        if abilities.caster:
            return next(in_sight(table, square, foes, table.rules.spells.range), None)
        for foe in in_sight(table, square, foes, abilities.range):
            if can_pierce(table, figure, square, foe):
                return foe
        return None

    def _loose(self, figure: Figure) -> None:
        table, here = self._table, square_of(figure)
        abilities = table.abilities[figure.id]
        if not (abilities.caster or abilities.range) or in_contact(table, figure):
            return
        self._foes = ready(self._foes)
        if not abilities.caster:
            if target := self._mark(figure, here, self._foes):
                shoot(table, figure, target)
        elif seen := list(in_sight(table, here, self._foes, table.rules.spells.range)):
            targets = [foe for foe in seen if foe is seen[0] or foe.big_bad]
            options = spell_options(table, seen, targets)
            if distance(here, square_of(seen[0])) <= abilities.range:
                options.append(Option(Verb.SHOOT, seen[0].id))
            answer = table.choose(Question.ACTION, figure.side, [*options, WAIT], figure)
            carry_out(table, figure, answer, {here: None})
