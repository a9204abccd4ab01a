"""Who is in a new area: whoever the key says, or else what the lair's dice say."""

from skirmish.model.dungeon import Area, AreaKind
from skirmish.model.events import Tested
from skirmish.model.plan import Plan, Role
from skirmish.model.results import Force, Status
from skirmish.model.state import Group
from skirmish.rules.exploring.mapping import entry_of
from skirmish.rules.exploring.pefs import stock_chamber
from skirmish.rules.exploring.places import furnish
from skirmish.rules.figures.mustering import bring_in, how_many, muster, new_band
from skirmish.rules.figures.wounds import set_status
from skirmish.rules.table import Table


def see_who_is_home(table: Table, area: Area) -> None:
    _stock(table, area)
    furnish(table, area)


def _stock(table: Table, area: Area) -> None:
    if table.mode.stock(table, area):
        return
    plan = table.setup.plan
    if plan is None:
        if area.kind is AreaKind.CHAMBER:
            stock_chamber(table, area.id)
        return
    band = _as_stocked(table, plan, area) if plan.stocked else _as_rolled(table, plan, area)
    if band and entry_of(table, area.id).sentry and len(band.figures) > 1:
        _run_for_help(table, band)


def seat_of_the_main_body(plan: Plan) -> int | None:
    """The plan's quest room, else the area with the dearest band. None if there are no monsters."""
    held = [n for n, entry in enumerate(plan.key) if entry.monsters and not entry.cleared]

    def claim(n: int) -> tuple[bool, int, int]:
        return plan.key[n].role is Role.QUEST, sum(m.cv for m in plan.key[n].monsters), n

    return max(held, key=claim, default=None)


def _as_stocked(table: Table, plan: Plan, area: Area) -> Group | None:
    entry = entry_of(table, area.id)
    if entry.monsters and not entry.cleared:
        chief = table.state.sites[area.id].planned == seat_of_the_main_body(plan)
        force, band = Force.MAIN_BODY if chief else Force.RESIDENTS, new_band(table)
        band.area = area.id
        bring_in(table, band, force, entry.budget, list(entry.monsters), rolled=False)
        return band
    return _main_body_at_last(table, plan, area) if seat_of_the_main_body(plan) is None else None


def _as_rolled(table: Table, plan: Plan, area: Area) -> Group | None:
    entry = entry_of(table, area.id)
    if area.kind is not AreaKind.CHAMBER or entry.cleared:
        return _main_body_at_last(table, plan, area)
    return stock_chamber(
        table, area.id, entry.role is Role.QUEST or _is_the_last(table, plan, area)
    )


def _main_body_at_last(table: Table, plan: Plan, area: Area) -> Group | None:
    if table.state.main_body_met or not _is_the_last(table, plan, area):
        return None
    band = new_band(table)
    band.area, band.has_loot = area.id, True
    muster(table, band, Force.MAIN_BODY, how_many(table, Force.MAIN_BODY))
    return band


def _is_the_last(table: Table, plan: Plan, area: Area) -> bool:
    """The last chamber to be found; or on a map with none, the last area."""
    if area.kind is AreaKind.CHAMBER:
        return table.state.chambers == sum(each.kind is area.kind for each in plan.areas)
    return len(table.state.dungeon.areas) == len(plan.areas) and not table.state.chambers


def _run_for_help(table: Table, band: Group) -> None:
    rules = table.rules.sentry
    sentry = min(band.figures, key=lambda figure: (figure.big_bad, figure.profile.cv))
    roll = table.pass_test("sentry", sentry, sentry.rep)
    away = roll.score >= rules.passes
    table.emit(Tested, "sentry", sentry.id, roll, "gets_away" if away else "too_slow")
    if away:
        band.alert = True
        set_status(table, "sentry", sentry, Status.FLED)
        table.state.help_due.append(table.state.turn + rules.turns)
