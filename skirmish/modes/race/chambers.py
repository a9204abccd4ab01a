"""What the chambers hold: monsters, treasure, traps and chutes."""

from skirmish.dungeon.geometry.routes import routes_from
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import Area, AreaKind
from skirmish.model.events import Spared
from skirmish.model.plan import Contents
from skirmish.model.results import Force, Status
from skirmish.model.state import Figure, State
from skirmish.modes.dungeons import stocked_as
from skirmish.modes.race.events import Dropped, Restocked, Took, TreasureSource
from skirmish.modes.race.settings import Guardian, Peril, RaceSettings
from skirmish.modes.race.state import hero_of, level_at, standings
from skirmish.rules.exploring.marching import held_areas, march
from skirmish.rules.exploring.traps import spring_trap
from skirmish.rules.exploring.turn import ENTRANCE
from skirmish.rules.figures.mustering import bring_in, muster, new_band
from skirmish.rules.table import Table

_STEP_BACK_OR_RIDE = (Option(Verb.STOP), Option(Verb.DROP))


def holds_treasure(area: Area) -> bool:
    """Any chamber does, unless the heroes start in it."""
    return area.kind is AreaKind.CHAMBER and area.id != ENTRANCE


def stock(table: Table, tables: RaceSettings, area: Area, kind: Contents | None = None) -> None:
    """Every chamber has a treasure. A stocking's `kind`, or else a die, says if it is guarded."""
    level = tables.levels[level_at(table.state, area.id) - 1]
    leave(table, area.id, [max(1, table.total(level.treasure, "treasure"))])
    if area.id in held_areas(table.state) or kind not in (None, Contents.MONSTER):
        return
    if not kind and table.roll_on(tables.guard, "guard") is Guardian.NOBODY:
        return
    band = new_band(table)
    band.area = area.id
    listed = dict.fromkeys(row.result for row in table.setup.armies[table.state.army].table.rows)
    if fit := [each for each in listed if level.monsters.low <= each.cv <= level.monsters.high]:
        monster = table.pick(fit, "guard")
        bring_in(table, band, Force.RESIDENTS, monster.cv, [monster], rolled=False)
    else:
        muster(table, band, Force.RESIDENTS, max(1, level.monsters.low))


def leave(table: Table, area: int, treasures: list[int]) -> None:
    """A chamber with treasure in it is a way on for everyone. What falls elsewhere is lost."""
    state = table.state
    if treasures and holds_treasure(state.dungeon.areas[area]):
        standings(state.mode).hoards.setdefault(area, []).extend(treasures)
        state.sites[area].visited, state.sites[area].live_trap = False, None


def restock(table: Table, tables: RaceSettings) -> None:
    """So that there is always enough gold for somebody to win."""
    state, race = table.state, standings(table.state.mode)
    untried = (link.a for link in state.dungeon.links if link.unexplored)
    rich = {level_at(state, area) for area in (*race.hoards, *untried)}
    occupied = {state.groups[side].area for side in race.purses}
    for level in range(1, len(tables.levels) + 1):
        if level in rich:
            continue
        chambers = filter(holds_treasure, _areas_of(state, level))
        if free := {chamber.name: chamber for chamber in chambers if chamber.id not in occupied}:
            chamber = free[table.pick(list(free), "restocking")]
            table.emit(Restocked, "restocking", chamber.id, level, race.tier)
            stock(table, tables, chamber)


def _areas_of(state: State, level: int) -> list[Area]:
    return [area for area in state.dungeon.areas if level_at(state, area.id) == level]


def take(
    table: Table,
    hero: Figure,
    treasures: list[int],
    source: TreasureSource,
    victim: Figure | None = None,
) -> None:
    state = table.state
    purse = standings(state.mode).purses[hero.side]
    purse.treasures += treasures
    level = level_at(state, state.groups[hero.group].area)
    facts = (source, victim.id if victim else None, level, sum(treasures), purse.gold, purse.goal)
    table.emit(Took, "treasure", hero.id, *facts)


def reach_for_the_treasure(table: Table, tables: RaceSettings, area: Area) -> None:
    """In a chamber that nobody guards."""
    race, hero = standings(table.state.mode), hero_of(table.state.party)
    safe = stocked_as(table, area) not in (None, Contents.TRAP)
    peril = Peril.NOTHING if safe else table.roll_on(tables.peril, "peril")
    level = race.level_of(area)
    if peril is Peril.CHUTE and (foot := _foot_of_a_chute(table.state, level + 1)):
        if _falls(table, hero):
            _drop(table, hero, foot)
    elif peril is not Peril.NOTHING:
        spring_trap(table, area.id, hero, tables.levels[level - 1].trap)
    treasures = race.hoards.pop(area.id)
    if hero.status is Status.READY and table.state.party.area == area.id:
        take(table, hero, treasures, TreasureSource.FOUND)
    else:
        dropped = race.purses[hero.side].treasures if hero.status is Status.DEAD else []
        leave(table, area.id, treasures + dropped)


def _falls(table: Table, hero: Figure) -> bool:
    """A hero who ignores traps may still like a quick way down."""
    trait = hero.abilities.ignores_traps
    if not trait:
        return True
    if table.choose(Question.CHUTE, hero.side, _STEP_BACK_OR_RIDE, hero).verb is Verb.DROP:
        return True
    table.emit(Spared, "peril", hero.id, trait, "trap")
    return False


def _foot_of_a_chute(state: State, level: int) -> Area | None:
    """The first place on that level that is known to be safe: on the board, its corridor."""
    safe = (area for area in _areas_of(state, level) if state.sites[area.id].visited)
    return next((area for area in safe if area.kind is not AreaKind.STAIRS), None)


def _drop(table: Table, hero: Figure, foot: Area) -> None:
    state, race = table.state, standings(table.state.mode)
    way_up = routes_from(table.grid, foot.id).first[ENTRANCE]
    assert way_up
    race.purses[hero.side].dropped = True
    table.emit(Dropped, "peril", hero.id, race.level_of(foot), race.tier)
    march(table, "peril", state.party, foot.id, way_up)
