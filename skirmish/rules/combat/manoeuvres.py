"""The further orders that heroes may give: all on one, guard a friend, and a fighting retreat."""

from collections.abc import Sequence

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.paths import (
    Field,
    closest_stop,
    field_from,
    first_met,
    reach_from,
    straightest,
)
from skirmish.dungeon.geometry.routes import far_side
from skirmish.model.decisions import Option, Verb, options_to
from skirmish.model.dungeon import INCHES, Link
from skirmish.model.state import Fight, Figure, Group, square_of
from skirmish.rules.combat.following_orders import UnderOrders
from skirmish.rules.combat.movement import nearest_stop, stands, walk, within_a_move
from skirmish.rules.combat.standing_deeds import orders_of
from skirmish.rules.effects.modifiers import move_of
from skirmish.rules.table import Table

_FOCUS, _GUARD = options_to(Verb.FOCUS), options_to(Verb.GUARD)
_RETREAT = Option(Verb.RETREAT)
_GUARDS, _GUARDS_WITHIN = 1, 2
_ROOM_BEHIND = 8
"""Inches beyond the way out, in which a retreating group finds its places."""


def manoeuvres_for(table: Table, fight: Fight, group: Group) -> list[Option]:
    """The likeliest target of each comes first: the most dangerous foe, the most hurt friend."""
    foes = [foe for band in table.sides.against[group.side] for foe in band.on_map]
    front, friends = square_of(group.on_map[0]), group.on_map
    foes.sort(key=lambda f: (not f.big_bad, -f.profile.cv, INCHES[square_of(f) - front]))
    options = [_FOCUS[foe.id] for foe in foes] if len(foes) > 1 else []
    if len(friends) > 1:
        frail = sorted(friends, key=lambda f: (f.rep - f.profile.rep, not f.abilities.caster))
        options += [_GUARD[friend.id] for friend in frail]
    if (link := _way_back(table, fight, group)) and (behind := _behind(table, fight, link)):
        exposed = table.patch_of(friends) & table.grid.board.areas[fight.area]
        options += [_RETREAT] if exposed and not behind & table.hostile[group.side] else []
    return options


def _way_back(table: Table, fight: Fight, group: Group) -> Link | None:
    link = group.came_by if fight.doorway is None else fight.doorway
    return None if link is None else table.state.dungeon.links[link]


def _behind(table: Table, fight: Fight, link: Link) -> Patch:
    """The floor on the other side of a way into the fight's area."""
    areas, board = table.state.dungeon.areas, table.grid.board
    beyond = far_side(link, fight.area) if fight.area in (link.a, link.b) else None
    if beyond is None or areas[beyond].level != areas[fight.area].level:
        return 0
    threshold = board.patch(square for edge in link.edges for square in edge) & board.areas[beyond]
    ground = board.floor & ~board.areas[fight.area]
    return reach_from(table.grid, threshold, _ROOM_BEHIND, ground)[-1]


def under(table: Table, group: Group, order: Verb) -> UnderOrders:
    orders = orders_of(table, group.id)
    target = table.figures[orders.target] if orders and orders.target else None
    if order is Verb.RETREAT:
        return _Retreating(table, group)
    if orders and target and stands(target):
        if orders.verb is Verb.FOCUS:
            return _AllOnOne(table, group, order, target)
        if order is Verb.GUARD:
            return _Guarding(table, group, target)
    return UnderOrders(table, group, Verb.ATTACK if order in (Verb.FOCUS, Verb.GUARD) else order)


class _AllOnOne(UnderOrders):
    """Those who cannot get at the quarry attack as usual."""

    def __init__(self, table: Table, group: Group, order: Verb, quarry: Figure) -> None:
        super().__init__(table, group, Verb.ATTACK if order is Verb.FOCUS else order)
        self._quarry = quarry
        for figure in group.on_map:
            figure.foe = quarry.id

    def close_in(self, figures: Sequence[Figure], rule: str = "movement", at_most: int = 0) -> None:
        table, board, rest = self._table, self._board, []
        there = self._quarry.square if self._quarry and stands(self._quarry) else None
        beside = board.patch(board.steps(there)) if there and self._may_move else 0
        for figure in self._best_first(list(filter(stands, figures))):
            if end := nearest_stop(table, figure, within_a_move(table, figure), beside):
                walk(table, rule, figure, end)
            else:
                rest.append(figure)
        super().close_in(rest, rule, at_most)


class _Guarding(UnderOrders):
    """The nearest fighters stand between the friend and the enemy, and the rest attack."""

    def __init__(self, table: Table, group: Group, ward: Figure) -> None:
        super().__init__(table, group, Verb.ATTACK)
        self._ward = ward

    def begin(self, figures: Sequence[Figure]) -> Sequence[Figure]:
        """The friend backs out of contact, to 3" from the enemy if it can, and does no more."""
        table, ward, foes = self._table, self._ward, self._table.hostile[self._side]
        if ward not in figures or not self._board.bits[ward.square] & self._board.around(foes):
            return figures
        reach = within_a_move(table, ward)
        for near in reversed(field_from(table.grid, foes, most=2)[1:]):
            if end := nearest_stop(table, ward, reach, self._board.floor & ~near):
                walk(table, "movement", ward, end)
                return [figure for figure in figures if figure is not ward]
        return figures

    def close_in(self, figures: Sequence[Figure], rule: str = "movement", at_most: int = 0) -> None:
        table, ward = self._table, self._ward
        rest = [figure for figure in figures if figure is not ward and stands(figure)]
        if here := stands(ward) and ward.square:
            rest.sort(key=lambda figure: INCHES[square_of(figure) - here])
            ring = field_from(table.grid, self._board.bits[here], most=_GUARDS_WITHIN)[-1]
            to_the_foe = field_from(table.grid, table.hostile[self._side], ring)
            for figure in rest[:_GUARDS]:
                reach = within_a_move(table, figure)
                if posts := first_met(to_the_foe, ring & reach[-1] & (~table.taken | reach[0])):
                    walk(table, rule, figure, straightest(table.grid, square_of(figure), posts))
                    rest.remove(figure)
        super().close_in(rest, rule, at_most)

    def _creep_up(self, figure: Figure, field: Field) -> None:
        if figure is not self._ward:
            super()._creep_up(figure, field)


class _Retreating(UnderOrders):
    """Those who are through the way out hold it."""

    def __init__(self, table: Table, group: Group) -> None:
        fight = table.state.fight
        assert fight
        link = _way_back(table, fight, group)
        assert link
        super().__init__(table, group, Verb.HOLD, link)
        self._safe = _behind(table, fight, link)

    def begin(self, figures: Sequence[Figure]) -> Sequence[Figure]:
        """The weakest go first and furthest. Those who were not in contact may still shoot."""
        table, board, foes = self._table, self._board, self._table.hostile[self._side]
        exposed = [figure for figure in figures if board.bits[figure.square] & self._barred]
        shooters = []
        way_out = field_from(table.grid, self._doorway & self._safe, table.patch_of(exposed))
        for figure in sorted(exposed, key=lambda f: (f.abilities.fighter, f.ac, f.rep)):
            here, reach = square_of(figure), within_a_move(table, figure)
            end = nearest_stop(table, figure, reach, self._safe & ~self._doorway)
            if not end or figure is exposed[-1] or figure.abilities.fighter:
                move, ground = move_of(table, figure), board.floor & ~foes
                at_the_door = nearest_stop(table, figure, reach, self._safe)
                end = at_the_door or closest_stop(
                    table.grid, way_out, here, move, table.taken, ground
                )
            walk(table, "movement", figure, end)
            if not (board.bits[here] | board.bits[end]) & board.around(foes):
                shooters.append(figure)
        self._may_move = False
        self.give_support(shooters)
        self._may_move = True
        return [figure for figure in figures if figure not in exposed]

    def close_in(self, figures: Sequence[Figure], rule: str = "movement", at_most: int = 0) -> None:
        super().close_in(self.begin(figures), rule, at_most)
