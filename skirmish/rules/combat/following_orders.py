"""How figures carry out an order: fighters close in, and the rest find something to shoot at."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.paths import Field, closest_stop, depth, field_from
from skirmish.model.decisions import Answer, Option, Verb
from skirmish.model.dungeon import INCHES, Link, Square
from skirmish.model.state import Figure, Group, square_of
from skirmish.rules.combat.actions import WAIT, do_on_the_spot, is_possible
from skirmish.rules.combat.cover import in_cover, take_cover
from skirmish.rules.combat.movement import stands, walk, within_a_move
from skirmish.rules.combat.shooting import in_sight, shoot
from skirmish.rules.combat.standing_deeds import choose_deed, orders_of
from skirmish.rules.effects.actions import options_for, usable
from skirmish.rules.effects.modifiers import move_of
from skirmish.rules.table import Table

_MARKS = 4
"""A shooter who must move for a shot looks for one at this many of the nearest enemies."""


class UnderOrders:
    """A group under one order. Figures that act together share one distance field to the enemy."""

    def __init__(self, table: Table, group: Group, order: Verb, door: Link | None = None) -> None:
        self._table, self._board, self._side = table, table.grid.board, group.side
        self._order = order
        self._quarry: Figure | None = None
        self._may_move = order is Verb.ATTACK or order is Verb.HOLD
        self._barred = self._doorway = 0
        if order is Verb.HOLD and (fight := table.state.fight):
            if fight.doorway is not None:
                door = table.state.dungeon.links[fight.doorway]
            if door:
                self._barred, known = self._board.areas[fight.area], table.grid.area_at
                self._doorway = self._board.patch([s for s in chain(*door.edges) if s in known])

    def begin(self, figures: Sequence[Figure]) -> Sequence[Figure]:
        """Any who are to fall back do so. Returns those who have yet to act."""
        return figures

    def close_in(self, figures: Sequence[Figure], rule: str = "movement", at_most: int = 0) -> None:
        """Attackers go nearest first, to make room. The best take the doorway that is held."""
        if not self._may_move:
            self.give_support(figures)
            return
        table, board = self._table, self._board
        figures = [f for f in figures if f.square and table.standing.get(f.square) is f]
        squares = table.patch_of(figures)
        field = field_from(table.grid, table.hostile[self._side], squares)
        ground = board.floor ^ (field[0] | self._barred)
        if self._order is Verb.HOLD:
            for figure in self._best_first(figures):
                self._advance(figure, field, ground, rule, at_most)
            return
        # Whoever stands behind nobody but those who could not move cannot move either.
        jammed = 0
        for far in range(2, len(field)):
            if rank := squares & (field[far] ^ field[far - 1]):
                movers = rank & board.spread(field[far - 1] ^ jammed) if jammed else rank
                for square in board.squares(movers):
                    self._advance(table.standing[square], field, ground, rule, at_most, far)
                jammed |= rank & table.taken

    def give_support(self, figures: Sequence[Figure]) -> None:
        """Each casts or shoots: from where it is if it can, else from the nearest place it can."""
        table, board = self._table, self._board
        field: Field = []
        for figure in figures:
            abilities, here, foes = figure.abilities, figure.square, table.hostile[self._side]
            if not (
                here and foes and stands(figure) and (abilities.spell_range or abilities.range)
            ):
                continue
            mark = self._mark(figure, here, foes)
            in_the_way = self._doorway and board.bits[here] & self._doorway
            if (mark is None or in_the_way) and self._may_move:
                if not self._seek_a_shot(figure, here, foes):
                    field = field or field_from(table.grid, foes, table.patch_of(figures))
                    self._creep_up(figure, field)
                if board.around(foes) & board.bits[figure.square]:
                    continue
                if figure.square != here:
                    mark = self._mark(figure, square_of(figure), foes)
            elif mark and self._may_move and table.grid.area_at[here].terrain:
                take_cover(table, figure, mark, self._barred | self._doorway)
            if mark and abilities.spell_range:
                self._ask_caster(figure, mark)
            elif mark:
                shoot(table, figure, mark)

    def _best_first(self, figures: Sequence[Figure]) -> list[Figure]:
        return sorted(figures, key=lambda figure: (-figure.rep, -figure.ac))

    def _advance(
        self, figure: Figure, field: Field, ground: Patch, rule: str, at_most: int = 0, far: int = 0
    ) -> None:
        table, start, move = self._table, figure.square, move_of(self._table, figure)
        assert start
        if at_most and at_most < move:
            move = at_most
        end = closest_stop(table.grid, field, start, move, table.taken, ground, far)
        walk(table, rule, figure, end, ground)

    def _seek_a_shot(self, figure: Figure, here: Square, foes: Patch) -> bool:
        """Move to the nearest square from which it could hurt somebody, if there is one."""
        table, board = self._table, self._board
        marks = board.nearest(here, foes, _MARKS)
        if not figure.abilities.spell_range:
            _, hardest = figure.abilities.shots[1]
            marks = [there for there in marks if hardest > table.standing[there].ac]
        reach = within_a_move(table, figure, self._barred) if marks else []
        passed = table.taken | self._doorway | board.around(foes)
        for within in reach:
            for square in board.squares(within & ~passed):
                for there in marks:
                    if board.sees(square, there) and self._could_hurt(figure, square, there):
                        walk(table, "movement", figure, square, reach[-1])
                        return True
            passed |= within
        return False

    def _creep_up(self, figure: Figure, field: Field) -> None:
        """With no shot to be had. In an attack it ends by drawing steel."""
        board = self._board
        joins_in = self._order is Verb.ATTACK and depth(field, board.bits[figure.square]) <= 2
        too_near = field[0] if joins_in else board.spread(field[0])
        self._advance(figure, field, board.floor & ~(too_near | self._barred), "movement")

    def _could_hurt(self, figure: Figure, square: Square, there: Square) -> bool:
        table, abilities, far = self._table, figure.abilities, INCHES[there - square]
        if abilities.spell_range:
            return far <= abilities.spell_range
        return far <= abilities.range and abilities.shots[far][1] > table.standing[there].ac

    def _mark(self, figure: Figure, square: Square, foes: Patch) -> Figure | None:
        """The quarry, or else the nearest enemy, that the figure could hurt from a square."""
        table, board, abilities = self._table, self._board, figure.abilities
        reach = abilities.spell_range or abilities.range
        if self._quarry and (only := foes & board.bits[self._quarry.square]) not in (0, foes):
            return self._mark(figure, square, only) or self._mark(figure, square, foes ^ only)

        sheltered = None
        while there := board.nearest_seen(square, foes, reach):
            if abilities.spell_range or self._could_hurt(figure, square, there):
                if abilities.spell_range or not in_cover(table, there, square):
                    return table.standing[there]
                sheltered = sheltered or table.standing[there]
            foes ^= board.bits[there]
        return sheltered

    def _ask_caster(self, figure: Figure, nearest: Figure) -> None:
        table = self._table
        answer = choose_deed(table, figure, partial(self._spells, figure, nearest), WAIT)
        if is_possible(table, figure, answer):
            do_on_the_spot(table, figure, answer)
        elif stands(figure):
            UnderOrders(table, table.state.groups[figure.group], Verb.FIRE).give_support([figure])

    def _spells(self, figure: Figure, nearest: Figure, told: Answer | None) -> list[Option]:
        """The short list: each group in sight, the nearest enemy and the Big Bad.

        A spell that is to stand may be aimed at anyone in sight.
        """
        table, board, here = self._table, self._board, square_of(figure)
        reach = figure.abilities.spell_range
        groups, targets = [nearest], [nearest]
        for group in table.sides.against[self._side]:
            for foe in group.on_map:
                if foe.big_bad and foe is not nearest:
                    targets += in_sight(table, here, board.bits[foe.square], reach)
            theirs = 0 if group.id == nearest.group else table.patch_of(group.on_map)
            if theirs and (there := board.nearest_seen(here, theirs, reach)):
                groups.append(table.standing[there])
        if told and told.subject in table.figures:
            targets.append(table.figures[told.subject])
        elif not told and orders_of(table, figure.group):
            seen = in_sight(table, here, table.hostile[self._side], reach)
            targets += [foe for foe in seen if foe not in targets]
        options = []
        for can in usable(figure):
            if "roll" in can.action and not can.by_hand and (not told or told.action == can.name):
                aim = can.action["target"]
                picky = "use_when" in can.action or aim.keys() & {"if", "status", "burst"}
                marks = groups if aim.get("group") else targets
                options += options_for(table, figure, can, None if picky else marks)
        if (far := figure.abilities.range) and INCHES[square_of(nearest) - here] <= far:
            options.append(Option(Verb.SHOOT, nearest.id))
        return options
