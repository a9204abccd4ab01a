"""How figures carry out an order: fighters close in, and the rest find something to shoot at."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

from skirmish.dungeon.board import Patch
from skirmish.dungeon.paths import Field, closest_stop, depth, field_from
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import INCHES, Square
from skirmish.model.state import Figure, Group, square_of
from skirmish.rules.actions import WAIT, strike
from skirmish.rules.magic import spell_options
from skirmish.rules.movement import walk, within_a_move
from skirmish.rules.shooting import in_sight, shoot
from skirmish.rules.table import Table

_ATTACK, _HOLD = Verb.ATTACK, Verb.HOLD
_SQUARE = attrgetter("square")
_MARKS = 4
"""A shooter who must move for a shot looks for one at this many of the nearest enemies."""


class Drill:
    """Some figures following one order. They share one distance field to the enemy."""

    def __init__(self, table: Table, group: Group, figures: Sequence[Figure], order: Verb) -> None:
        self._table = table
        self._figures = figures
        self._attacking, self._holding = order is _ATTACK, order is _HOLD
        self._side, self._board = group.side, table.grid.board
        self._known_field: Field = []
        self._squares = self._barred = self._doorway = 0
        fight = table.state.fight
        if self._holding and fight and fight.doorway is not None:
            self._barred = self._board.areas[fight.area]
            edges = table.state.dungeon.links[fight.doorway].edges
            self._doorway = self._board.patch(filter(table.grid.area_at.get, chain(*edges)))

    def _field(self) -> Field:
        if not self._known_field:
            table = self._table
            self._squares = self._board.patch(map(_SQUARE, self._figures))
            self._known_field = field_from(table.grid, table.hostile[self._side], self._squares)
        return self._known_field

    def close_in(self, rule: str = "movement", at_most: int | None = None) -> None:
        """Attackers go nearest first, to make room. The best take the doorway that is held."""
        if not (self._attacking or self._holding):
            self.give_support()
            return
        table, board, field = self._table, self._board, self._field()
        ground = board.floor & ~(field[0] | self._barred)
        if self._holding:
            for figure in sorted(self._figures, key=lambda f: (-f.rep, -table.ac(f))):
                self._advance(figure, ground, rule, at_most)
            return
        # Whoever stands behind nobody but those who could not move cannot move either.
        jammed = 0
        for far in range(2, len(field)):
            if rank := self._squares & (field[far] ^ field[far - 1]):
                unjammed = board.spread(field[far - 1] ^ jammed) if jammed else rank
                for square in board.squares(rank & unjammed):
                    self._advance(table.standing[square], ground, rule, at_most, far)
                jammed |= rank & table.taken

    def give_support(self) -> None:
        """Each casts or shoots: from where it is if it can, else from the nearest place it can."""
        table, board = self._table, self._board
        for figure in self._figures:
            abilities, here, foes = figure.abilities, figure.square, table.hostile[self._side]
            if not (here and foes and (abilities.caster or abilities.range)):
                continue
            mark = self._mark(figure, here, foes)
            in_the_way = self._doorway and board.bits[here] & self._doorway
            if (mark is None or in_the_way) and (self._attacking or self._holding):
                self._seek_a_shot(figure, foes)
                if board.spread(foes) & board.bits[figure.square]:
                    continue
                if figure.square != here:
                    mark = self._mark(figure, square_of(figure), foes)
            if mark and abilities.caster:
                self._ask_caster(figure, mark)
            elif mark:
                shoot(table, figure, mark)

    def _advance(
        self, figure: Figure, ground: Patch, rule: str, at_most: int | None = None, far: int = 0
    ) -> None:
        table, start, move = self._table, square_of(figure), figure.abilities.move
        if at_most and at_most < move:
            move = at_most
        end = closest_stop(table.grid, self._field(), start, move, table.taken, ground, far)
        walk(table, rule, figure, end, ground)

    def _seek_a_shot(self, figure: Figure, foes: Patch) -> None:
        table, board, here = self._table, self._board, square_of(figure)
        marks = sorted(board.squares(foes), key=lambda there: INCHES[there - here])[:_MARKS]
        if not figure.abilities.caster:
            _, hardest = figure.abilities.shots[1]
            marks = [there for there in marks if hardest > table.ac(table.standing[there])]
        reach = within_a_move(table, figure, self._barred) if marks else []
        passed = table.taken | self._doorway | board.spread(foes)
        for within in reach:
            for square in board.squares(within & ~passed):
                for there in marks:
                    if board.sees(square, there) and self._could_hurt(figure, square, there):
                        walk(table, "movement", figure, square, reach[-1])
                        return
            passed |= within
        # With no shot to be had it creeps up, and in an attack it ends by drawing steel.
        field = self._field()
        joins_in = self._attacking and depth(field, board.bits[here]) <= 2
        too_near = field[0] if joins_in else board.spread(field[0])
        self._advance(figure, board.floor & ~(too_near | self._barred), "movement")

    def _could_hurt(self, figure: Figure, square: Square, there: Square) -> bool:
        table, far = self._table, INCHES[there - square]
        abilities = figure.abilities
        if abilities.caster:
            return far <= table.rules.spells.range
        return far <= abilities.range and abilities.shots[far][1] > table.ac(table.standing[there])

    def _mark(self, figure: Figure, square: Square, foes: Patch) -> Figure | None:
        """The nearest enemy that the figure could hurt from a square."""
        table, board = self._table, self._board
        abilities = figure.abilities
        reach = table.rules.spells.range if abilities.caster else abilities.range
        while there := board.nearest_seen(square, foes, reach):
            if self._could_hurt(figure, square, there):
                return table.standing[there]
            foes ^= board.bits[there]
        return None

    def _ask_caster(self, figure: Figure, nearest: Figure) -> None:
        """The short list: each group in sight, the nearest enemy and the Big Bad."""
        table, board, here = self._table, self._board, square_of(figure)
        reach = table.rules.spells.range
        seen, targets = [nearest], [nearest]
        for group in table.line_up.against[self._side]:
            for foe in group.on_map:
                if foe.big_bad and foe is not nearest:
                    targets += in_sight(table, here, board.bits[foe.square], reach)
            if group.id != nearest.group:
                theirs = board.patch(map(_SQUARE, group.on_map))
                if first := board.nearest_seen(here, theirs, reach):
                    seen.append(table.standing[first])
        options = spell_options(table, seen, targets)
        if INCHES[square_of(nearest) - here] <= figure.abilities.range:
            options.append(Option(Verb.SHOOT, nearest.id))
        options.append(WAIT)
        strike(table, figure, table.choose(Question.ACTION, figure.side, options, figure))
