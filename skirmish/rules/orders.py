"""One order for a whole group, and how each figure carries it out.

Casters, Healers and those with a potion are still asked what they do. Everyone else follows
the drill: shooters find a line of sight and shoot, and fighters close in.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import islice

from skirmish.dungeon.paths import Field, approach, field_from, path_to
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import Square, distance
from skirmish.model.events import Ordered
from skirmish.model.results import Status
from skirmish.model.state import Fight, Figure, Group, RollCall
from skirmish.rules.actions import WAIT, aid_options, carry_out, direct
from skirmish.rules.magic import spell_options
from skirmish.rules.movement import (
    contacts_of,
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
_MOVING = (Verb.ATTACK, Verb.HOLD)
_MARKS = 4
"""A shooter who must move for a shot looks for one at this many of the nearest enemies."""


def able(figures: Iterable[Figure]) -> list[Figure]:
    """The figures that can act: ready, on the map and not dazzled."""
    return [figure for figure in on_map(figures) if not figure.dazzled]


def field_orders(table: Table, fight: Fight, group: Group) -> list[Option]:
    """Attack or stand; and hold, for a group that is outside the doorway it came to."""
    inside = table.state.dungeon.areas[fight.area]
    outside = fight.doorway is not None and group.area != fight.area
    if outside and any(table.grid.area_at[square_of(f)] is not inside for f in able(group.figures)):
        return [ATTACK, HOLD, STAND]
    return [ATTACK, STAND]


def give_order(table: Table, question: Question, group: Group, options: Sequence[Option]) -> Verb:
    order = table.choose(question, group.side, options, about=group.id).verb
    table.emit(Ordered, "orders", group.id, order)
    return order


def obey(table: Table, group: Group, figures: Sequence[Figure], order: Verb) -> None:
    """Casters act first, then shooters, and fighters last, when they can see what is left."""
    abilities = table.abilities
    engaged = contacts_of(table, group)
    free = [figure for figure in figures if figure not in engaged]
    for figure in [f for f in free if abilities[f.id].healer or abilities[f.id].potion]:
        if order is not Verb.FIRE and _gives_aid(table, group, figure):
            free.remove(figure)
    support = [figure for figure in free if not abilities[figure.id].fighter]
    if support:
        drill = Drill(table, group, support, order)
        for figure in sorted(support, key=lambda figure: not abilities[figure.id].caster):
            drill.support(figure)
    if fighters := [figure for figure in free if abilities[figure.id].fighter]:
        Drill(table, group, fighters, order).close_in()


def direct_next(table: Table, call: RollCall, may_move: bool) -> bool:
    """The player directs a figure, puts it off, or gives the rest a common order.

    Figures that may not move are in a volley, where they only cast and shoot. Returns whether
    any are still waiting.
    """
    group = table.state.groups[call.group]
    waiting = able(table.figures[figure] for figure in call.waiting)
    if not waiting or not foes_on_map(table, group.side):
        return False
    figure, *rest = waiting
    others = [_LATER] if call.put_off < len(rest) else []
    others += [ATTACK, STAND] if may_move else [FIRE]
    verb = direct(table, figure, others, may_move, may_aid=may_move)
    if verb in (Verb.ATTACK, Verb.STAND, Verb.FIRE):
        obey(table, group, waiting, verb)
        return False
    call.put_off = call.put_off + 1 if verb is Verb.LATER else 0
    call.waiting = [each.id for each in ([*rest, figure] if verb is Verb.LATER else rest)]
    return bool(call.waiting)


def _gives_aid(table: Table, group: Group, figure: Figure) -> bool:
    if Status.OUT not in [friend.status for friend in group.figures]:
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
            field = self._field
            figures = sorted(self._figures, key=lambda f: field.get(square_of(f), 0))
        else:
            for figure in self._figures:
                self.support(figure)
            return
        field, steps = self._field, self._table.grid.steps
        # Whoever stands behind nobody but those who could not move cannot move either.
        jammed = set(self._barred)
        for figure in figures:
            here = square_of(figure)
            far = field.get(here, 0)
            if not jammed.issuperset([s for s in steps[here] if field.get(s, far) < far]):
                self._advance(figure, nearest=1, rule=rule, at_most=at_most)
            if figure.square == here and far > 1:
                jammed.add(here)

    def support(self, figure: Figure) -> None:
        """Cast or shoot: from here if it can, else from the nearest place that it can."""
        table, here = self._table, square_of(figure)
        abilities = table.abilities[figure.id]
        if not (abilities.caster or abilities.range):
            return
        self._foes = ready(self._foes)
        mark = self._mark(figure, here, self._foes)
        may_move = self._order in _MOVING and self._foes
        if may_move and (mark is None or here in self._doorway):
            if not self._find_vantage(figure):
                # With no shot to be had it creeps up, and in an attack it ends by drawing steel.
                joins_in = self._order is Verb.ATTACK and self._field.get(here, 0) <= 2
                self._advance(figure, nearest=1 if joins_in else 2, rule="movement")
            if in_contact(table, figure):
                return
            if figure.square != here:
                mark = self._mark(figure, square_of(figure), self._foes)
        if mark and abilities.caster:
            self._ask_caster(figure, mark)
        elif mark:
            shoot(table, figure, mark)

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

    def _ask_caster(self, figure: Figure, nearest: Figure) -> None:
        """The short list: each group in sight, the nearest enemy and the Big Bad."""
        table, here = self._table, square_of(figure)
        reach = table.rules.spells.range
        chiefs = [foe for foe in self._foes if foe.big_bad and foe is not nearest]
        targets = [nearest, *in_sight(table, here, chiefs, reach)]
        seen = [nearest]
        for group in dict.fromkeys([foe.group for foe in self._foes if foe.group != nearest.group]):
            seen += islice(
                in_sight(table, here, on_map(table.state.groups[group].figures), reach), 1
            )
        options = spell_options(table, seen, targets)
        if distance(here, square_of(nearest)) <= table.abilities[figure.id].range:
            options.append(Option(Verb.SHOOT, nearest.id))
        answer = table.choose(Question.ACTION, figure.side, [*options, WAIT], figure)
        carry_out(table, figure, answer, {here: None})
