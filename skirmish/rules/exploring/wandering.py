"""PEFs that come looking for the party, once the noise of a fight has been heard."""

from itertools import islice

from skirmish.dungeon.geometry.paths import downhill, field_from
from skirmish.dungeon.geometry.routes import middle_of
from skirmish.model.dungeon import Square, level_of
from skirmish.model.events import Paused, PefMoved, PefResolved
from skirmish.model.facts import Roll
from skirmish.model.results import Force, PefResult
from skirmish.model.state import Group, Wanderer
from skirmish.rules.combat.deployment import farthest_free
from skirmish.rules.combat.fights import ambush
from skirmish.rules.exploring.alarm import change_alarm
from skirmish.rules.exploring.marching import where
from skirmish.rules.exploring.pefs import name_pef, resolve_pef
from skirmish.rules.figures.mustering import how_many, muster, new_band, share_of_party
from skirmish.rules.table import Table

WATCH = 12
"""The most turns that one order to wait lasts. Doubles come once in six."""


def wander(table: Table, doubles: bool) -> None:
    """The PEFs on the map close in, and doubles bring another."""
    for wanderer in table.state.wanderers.copy():
        _close_in(table, wanderer)
    if doubles and _more_may_come(table):
        draw_pef(table)
    if (due := table.state.help_due) and due[0] <= table.state.turn:
        del due[0]
        draw_pef(table, "sentry")


def _more_may_come(table: Table) -> bool:
    return table.state.wandering_bands < table.rules.wandering.most_bands


def more_to_come(table: Table) -> bool:
    """Whether anything might yet come looking for a party that stayed where it is."""
    state = table.state
    roused = state.fights and not state.many_sided and _more_may_come(table)
    return bool(roused or state.wanderers or state.help_due)


def keep_watch(table: Table, group: Group) -> bool:
    """Spend a turn waiting for it. Returns True when the watch is over."""
    group.rested += 1
    table.emit(Paused, "wandering", group.id)
    if group.rested % 2:
        change_alarm(table, table.rules.alarm.waiting, "waiting")
    if group.rested < WATCH and more_to_come(table):
        return False
    group.rested = 0
    return True


def _eyes(table: Table) -> list[Square]:
    """Where the party is watching from."""
    if table.state.fight and table.setup.refereed:
        return [middle_of(table.state.dungeon.areas[table.state.fight.area])]
    if table.state.fight:
        return [figure.square for figure in table.state.party.on_map if figure.square]
    return [where(table.state).square]


def _seen(table: Table, square: Square, eyes: list[Square]) -> bool:
    """A landing of one square has no room for a fight, so a PEF lurks there unseen."""
    if table.setup.refereed and table.state.fight:
        return square in eyes  # Until it arrives, only the player can tell.
    board = table.grid.board
    for eye in eyes:
        if board.sees(eye, square):
            return bool(board.ways(square))
    return False


def draw_pef(table: Table, rule: str = "wandering") -> None:
    """On a random known square so far off on foot; or as far as the known map goes."""
    far = table.total(table.rules.wandering.distance, "wandering")
    eyes = _eyes(table)
    free = farthest_free(table, eyes, far, stairs=True)
    if not free:
        return
    square = free[table.pick(range(1, len(free) + 1), "wandering") - 1]
    wanderer = Wanderer(name_pef(table.state), square, summoned=rule == "sentry")
    table.state.wanderers.append(wanderer)
    table.emit(PefMoved, rule, wanderer.pef, level_of(square), square, True)
    if _seen(table, square, eyes):
        come_into_sight(table, wanderer)


def _close_in(table: Table, wanderer: Wanderer) -> None:
    eyes = _eyes(table)
    seen = _seen(table, wanderer.square, eyes)
    if not seen:
        board = table.grid.board
        field = field_from(table.grid, board.patch(eyes), board.bits[wanderer.square], stairs=True)
        way = downhill(table.grid, field, wanderer.square)
        for wanderer.square in islice(way, table.rules.wandering.move):
            if seen := _seen(table, wanderer.square, eyes):
                break
        square = wanderer.square
        table.emit(PefMoved, "wandering", wanderer.pef, level_of(square), square, False)
    if seen:
        come_into_sight(table, wanderer)


def come_into_sight(table: Table, wanderer: Wanderer) -> None:
    state = table.state
    state.wanderers.remove(wanderer)
    if wanderer.summoned:
        result, certain = PefResult.STRAGGLERS, Roll((), 0, 0)
        table.emit(PefResolved, "sentry", wanderer.pef, True, certain, result)
    else:
        result = resolve_pef(table, wanderer.pef, wandering=True)
    if result is PefResult.FALSE_ALARM:
        return
    state.wandering_bands += 1
    band = new_band(table)
    force = Force.MAIN_BODY if result is PefResult.MAIN_BODY else Force.WANDERERS
    fetched = wanderer.summoned and share_of_party(table, table.rules.sentry.help_percent)
    muster(table, band, force, fetched or how_many(table, force))
    ambush(table, band, wanderer.square)
