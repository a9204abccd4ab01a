"""How figures carry out an order: fighters close in, and the rest find something to shoot at."""

from collections.abc import Mapping, Sequence
from itertools import islice
from operator import itemgetter

from skirmish.dungeon.paths import Field, approach, field_from, path_to, trails_from
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import Square, distance
from skirmish.model.state import Figure, Group
from skirmish.rules.actions import WAIT, carry_out
from skirmish.rules.magic import spell_options
from skirmish.rules.movement import foes_beside, square_of, walk
from skirmish.rules.shooting import best_missile, by_distance, can_pierce, in_sight, shoot
from skirmish.rules.table import Table

_ATTACK, _HOLD = Verb.ATTACK, Verb.HOLD
_MARKS = 4
"""A shooter who must move for a shot looks for one at this many of the nearest enemies."""


class Drill:
    """Some figures following one order. They share one distance field to the enemy."""

    def __init__(self, table: Table, group: Group, figures: Sequence[Figure], order: Verb) -> None:
        self._table = table
        self._figures = figures
        self._attacking, self._holding = order is _ATTACK, order is _HOLD
        self._foes = table.hostile[group.side]
        self._known_field: Field | None = None
        self._barred: Sequence[Square] | frozenset[Square] = ()
        self._doorway: Sequence[Square] = ()
        fight, dungeon = table.state.fight, table.state.dungeon
        if self._holding and fight and fight.doorway is not None:
            self._barred = frozenset(dungeon.areas[fight.area].squares)
            self._doorway = sum(dungeon.links[fight.doorway].edges, ())

    def _field(self) -> Field:
        if self._known_field is None:
            squares = [figure.square for figure in self._figures if figure.square]
            self._known_field = field_from(self._table.grid, self._foes, squares)
        return self._known_field

    def close_in(self, rule: str = "movement", at_most: int | None = None) -> None:
        """Attackers go nearest first, to make room. The best take the doorway that is held."""
        if not (self._attacking or self._holding):
            self.give_support()
            return
        if not self._figures:
            return
        table, field = self._table, self._field()
        queue = [
            (field.get(here := square_of(figure), 0), here, figure) for figure in self._figures
        ]
        if self._holding:
            queue.sort(key=lambda entry: (-entry[2].rep, -table.ac(entry[2])))
        else:
            queue.sort(key=itemgetter(0))
        # Whoever stands behind nobody but those who could not move cannot move either.
        jammed, steps = set(self._barred), table.grid.steps
        for far, here, figure in queue:
            for step in steps[here]:
                if step in field and field[step] < far and step not in jammed:
                    self._advance(figure, 1, rule, at_most)
                    break
            if figure.square == here and far > 1:
                jammed.add(here)

    def give_support(self) -> None:
        """Each casts or shoots: from where it is if it can, else from the nearest place it can."""
        table, foes = self._table, self._foes
        for figure in self._figures:
            abilities, here = table.abilities[figure.id], square_of(figure)
            if not foes or not (abilities.caster or abilities.range):
                continue
            mark = self._mark(figure, here, foes)
            if (self._attacking or self._holding) and (mark is None or here in self._doorway):
                self._seek_a_shot(figure)
                if foes_beside(table, figure.side, square_of(figure)):
                    continue
                if figure.square != here:
                    mark = self._mark(figure, square_of(figure), foes)
            if mark and abilities.caster:
                self._ask_caster(figure, mark)
            elif mark:
                shoot(table, figure, mark)

    def _advance(self, figure: Figure, nearest: int, rule: str, at_most: int | None = None) -> None:
        table, start = self._table, square_of(figure)
        move = table.abilities[figure.id].move
        if at_most and at_most < move:
            move = at_most
        way = approach(
            table.grid, self._field(), start, move, table.standing, self._barred, nearest
        )
        walk(table, rule, figure, way)

    def _seek_a_shot(self, figure: Figure) -> None:
        table, here, foes = self._table, square_of(figure), self._foes
        marks = {here + way: foes[here + way] for way in by_distance(here, foes)[:_MARKS]}
        clear, steps, sees = foes.keys().isdisjoint, table.grid.steps, table.grid.sees

        def has_a_shot(square: Square) -> object:
            if square in table.standing or square in self._doorway or not clear(steps[square]):
                return False
            # Most squares have no view at all, and that is quicker to learn than the nearest mark.
            for there in marks:
                if sees(square, there):
                    return self._mark(figure, square, marks)
            return False

        abilities = table.abilities[figure.id]
        _, hardest = best_missile(table, figure, 1)
        hopeful = abilities.caster or any(hardest > table.ac(foe) for foe in marks.values())
        blocked = {*foes, *self._barred} if self._barred else foes
        trails = trails_from(table.grid, here, abilities.move * hopeful, blocked, has_a_shot)
        last = next(reversed(trails))
        if has_a_shot(last):
            walk(table, "movement", figure, path_to(trails, last))
        else:
            # With no shot to be had it creeps up, and in an attack it ends by drawing steel.
            joins_in = self._attacking and self._field().get(here, 0) <= 2
            self._advance(figure, 1 if joins_in else 2, "movement")

    def _mark(self, figure: Figure, square: Square, foes: Mapping[Square, Figure]) -> Figure | None:
        """The nearest enemy that the figure could hurt from a square."""
        table = self._table
        abilities = table.abilities[figure.id]
        reach = table.rules.spells.range if abilities.caster else abilities.range
        for foe in in_sight(table, square, foes, reach):
            if abilities.caster or can_pierce(table, figure, square, foe):
                return foe
        return None

    def _ask_caster(self, figure: Figure, nearest: Figure) -> None:
        """The short list: each group in sight, the nearest enemy and the Big Bad."""
        table, here = self._table, square_of(figure)
        reach = table.rules.spells.range
        chiefs = {at: foe for at, foe in self._foes.items() if foe.big_bad and foe is not nearest}
        targets = [nearest, *in_sight(table, here, chiefs, reach)] if chiefs else [nearest]
        seen = [nearest]
        for group in table.fighting():
            if group.id not in (nearest.group, figure.group):
                foes = {at: foe for at, foe in self._foes.items() if foe.group == group.id}
                seen += islice(in_sight(table, here, foes, reach), 1)
        options = spell_options(table, seen, targets)
        if distance(here, square_of(nearest)) <= table.abilities[figure.id].range:
            options.append(Option(Verb.SHOOT, nearest.id))
        answer = table.choose(Question.ACTION, figure.side, [*options, WAIT], figure)
        carry_out(table, figure, answer, {here: None})
