"""What an area has in store for those who walk into it: words, a trap, a hazard and gold."""

from skirmish.model.dungeon import Terrain
from skirmish.model.events import Described, Looted, Tested
from skirmish.model.plan import Feature, Role
from skirmish.model.results import TrapPresence
from skirmish.model.state import Figure, Group
from skirmish.rules.exploring.mapping import entry_of
from skirmish.rules.exploring.traps import spring_new_trap, spring_trap
from skirmish.rules.figures.leaders import in_the_lead
from skirmish.rules.figures.wounds import lose_rep
from skirmish.rules.table import Table


def first_visit(table: Table, area: int) -> None:
    plan, party = table.setup.plan, table.state.party
    if not party.ready:
        return
    if plan is None:
        _roll_for_a_trap(table, area)
        return
    _describe(table, area)
    entry = entry_of(table, area)
    if entry.trap_level and not entry.cleared:
        spring_trap(table, area, in_the_lead(party), entry.trap_level)
    elif not plan.stocked and not entry.cleared:
        _roll_for_a_trap(table, area)
    if entry.role is Role.HAZARD:
        _cross_hazard(table, area)
    if entry.gold and not entry.cleared and party.ready:
        gain(table, "stocked", area, entry.gold)


def _roll_for_a_trap(table: Table, area: int) -> None:
    if table.layout.roll_on(table.rules.trap, "trap") is TrapPresence.TRAP:
        spring_new_trap(table, area, in_the_lead(table.state.party))


def _describe(table: Table, area: int) -> None:
    entry, site = entry_of(table, area), table.state.sites[area]
    if not entry.cleared and entry.feature is not Feature.FOUNTAIN:
        site.feature = entry.feature
    words = (entry.title, "" if entry.cleared else entry.dressing, entry.notes)
    if site.title:
        words = ("", words[1], "")  # The rest was told at the door.
    if any(words) or site.feature:
        table.emit(Described, "laid_out", area, *words, site.feature)


def _cross_hazard(table: Table, area: int) -> None:
    kinds = {terrain for _, terrain in table.state.dungeon.areas[area].terrain}
    for danger in (Terrain.MOULD, Terrain.CHASM):
        if danger in kinds:
            for figure in table.state.party.ready:
                _brave(table, "hazards", figure, danger, table.rules.hazards.passes)


def breathe_mould(table: Table, group: Group) -> None:
    """Those who end their group's activation in it."""
    for figure in group.ready:
        if figure.square in table.grid.harmful:
            _brave(table, "terrain", figure, Terrain.MOULD, table.rules.terrain.mould_passes)


def _brave(table: Table, rule: str, figure: Figure, danger: Terrain, passes: int) -> None:
    """Test against Rep, and lose a point of it with too few passes."""
    roll = table.pass_test(rule, figure, figure.rep)
    safe = roll.score >= passes
    table.emit(Tested, rule, figure.id, roll, "unharmed" if safe else "harmed", danger)
    if not safe:
        lose_rep(table, rule, figure)


def find_cache(table: Table, area: int) -> None:
    entry, site = entry_of(table, area), table.state.sites[area]
    if entry.cache and not entry.cleared and not site.cache_found:
        site.cache_found = True
        gain(table, "caches", area, entry.cache)


def gain(table: Table, rule: str, area: int, gold: int) -> None:
    table.state.gold += gold
    table.emit(Looted, rule, area, gold, None, None, None)
