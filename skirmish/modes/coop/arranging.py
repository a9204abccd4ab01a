"""Before play: dicing for the objective and the complications, and arranging the tables."""

from attrs import evolve, frozen

from skirmish.dice.stream import Stream
from skirmish.dungeon.cup import Cup
from skirmish.dungeon.generators.scenery import add_scenery
from skirmish.model.dungeon import AreaKind
from skirmish.model.plan import Plan
from skirmish.model.profile import ArmyList
from skirmish.model.rulebook import Rulebook
from skirmish.modes.coop.creatures import Breeder, with_habit
from skirmish.modes.coop.options import (
    TO_FIND,
    Complication,
    Habit,
    Level,
    Objective,
    Options,
    Sort,
)
from skirmish.modes.coop.state import Delve, Entry, Kind

CREATURE_SLOTS = 15
_SIDE_TABLE, _WANDERING_TABLE = 6, 10
# Apart, so that choosing an objective or an army leaves all else as the seed had it.
_BRIEF_CHANNEL, _TERRAIN_CHANNEL, _TABLE_CHANNEL = 30, 31, 32


@frozen
class Brief:
    level: int
    row: Level
    objective: Objective
    complications: tuple[Complication, ...]


def brief_for(options: Options, party_cv: int, seed: int) -> Brief:
    """No complication is had twice."""
    cup, level = Cup(Stream(seed, _BRIEF_CHANNEL)), options.level_for(party_cv)
    row = options.levels[level - 1]
    objective, pile = cup.pick(list(Objective)), cup.shuffled(Complication)
    rolled = pile[: max(0, cup.total(row.complications))]
    had = rolled if options.complications is None else options.complications
    return Brief(
        level, row, options.objective or objective, tuple(c for c in Complication if c in had)
    )


def with_terrain(plan: Plan, options: Options, level: int, seed: int) -> Plan:
    """A place is one kind of terrain in one chamber."""
    cup = Cup(Stream(seed, _TERRAIN_CHANNEL))
    chambers = [area for area in plan.areas if area.kind is AreaKind.CHAMBER]
    places = cup.shuffled((area, scenery) for area in chambers for scenery in options.terrain)
    return add_scenery(plan, cup, places, cup.total(options.terrain_places) + level)


def arrange(
    options: Options, brief: Brief, rooms: int, army: ArmyList, rules: Rulebook, seed: int
) -> Delve:
    cup, row = Cup(Stream(seed, _TABLE_CHANNEL)), brief.row
    breeder = Breeder(cup, army.table, rules, options.champions)
    slots = _creature_slots(options, row, breeder)
    slots += [[Entry(Kind.ROLL_TWICE)], *_special_slots(options, brief, breeder)]
    evolution = [_dearest(row, breeder, n) for n in range(_SIDE_TABLE)]
    delve = Delve(brief.level, brief.objective, rooms, slots, evolution, row.evolutions)
    for complication in brief.complications:
        _add_wanderers(delve, complication, row, breeder)
        # The die stays a d20, since what is added shares a slot. The boss's is the last of these.
        for entry in _added_by(complication, options, brief, breeder):
            cup.pick(slots[: CREATURE_SLOTS - 1]).append(entry)
    if Complication.HABITS in brief.complications:
        _give_habits(slots, cup, cup.total(options.habitual))
    return delve


def _creature_slots(options: Options, row: Level, breeder: Breeder) -> list[list[Entry]]:
    cup = breeder.cup

    def entry() -> Entry:
        cv = cup.between(row.lowest_cv, row.highest_cv)
        match cup.roll_on(options.entries):
            case Sort.TRAP:
                return Entry(Kind.TRAP, cv=cv, number=row.trap_level)
            case Sort.CHAMPION:
                return breeder.champion(cv)
        return breeder.band(cv)

    slots = [[entry()] for _ in range(CREATURE_SLOTS - 1)]
    for _ in range(row.sub_options):
        cup.pick(slots).append(entry())
    boss = evolve(breeder.champion(row.boss_cv, Kind.BOSS), number=cup.total(options.escapes))
    short = row.target_cv - boss.cv - sum(each.cv for slot in slots for each in slot)
    while short > 0:
        cup.pick(slots).append(more := breeder.band(row.highest_cv))
        short -= more.cv
    return [*slots, [boss]]


def _special_slots(options: Options, brief: Brief, breeder: Breeder) -> list[list[Entry]]:
    """An objective, a feature, a friend and an enemy."""
    cup, row = breeder.cup, brief.row
    friend, *others = (
        Entry(Kind.FRIEND, (breeder.raised(profile, row.friend_cv),))
        for profile in cup.shuffled(options.friends)[:TO_FIND]
    )
    objective = {
        Objective.MONSTERS: [Entry(Kind.HOARD)],
        Objective.STATUES: [Entry(Kind.STATUE)] * TO_FIND,
        Objective.FRIENDS: others,
    }[brief.objective]
    feature = Entry(Kind.FEATURE, feature=cup.pick(options.features))
    return [objective, [feature], [friend], [breeder.enemy(row.highest_cv)]]


def _dearest(row: Level, breeder: Breeder, n: int) -> Entry:
    """Bands and champions in turn, from the top of the level's range."""
    return (breeder.champion if n % 2 else breeder.band)(row.highest_cv)


def _add_wanderers(delve: Delve, complication: Complication, row: Level, breeder: Breeder) -> None:
    if complication in (Complication.WANDERERS, Complication.UPGRADES):
        cvs = (breeder.cup.between(row.lowest_cv, row.highest_cv) for _ in range(_WANDERING_TABLE))
        delve.wandering = [breeder.band(cv) for cv in cvs]
    if complication is Complication.UPGRADES:
        delve.upgrades = [_dearest(row, breeder, n) for n in range(_SIDE_TABLE)]
    if complication is Complication.LURKERS and delve.wandering:
        delve.wandering[-1] = breeder.lurker(row.highest_cv)


def _added_by(
    complication: Complication, options: Options, brief: Brief, breeder: Breeder
) -> list[Entry]:
    cv = brief.row.highest_cv
    match complication:
        case Complication.LURKERS:
            return [breeder.lurker(cv)]
        case Complication.TWINS:
            return [breeder.champion(cv, Kind.TWIN)] * 2
        case Complication.MULTIPLES:
            return [Entry(Kind.MULTIPLE, number=n) for n in breeder.cup.roll_on(options.multiples)]
        case Complication.HASTE:
            return [Entry(Kind.HASTE)]
        case Complication.LOCK:
            return [Entry(Kind.LOCK), Entry(Kind.KEY)]
        case Complication.ENEMIES:
            return [breeder.enemy(cv) for _ in range(brief.level)]
    return []


def _give_habits(slots: list[list[Entry]], cup: Cup, count: int) -> None:
    plain = (Kind.BAND, Kind.CHAMPION)
    places = [(slot, n) for slot in slots for n, entry in enumerate(slot) if entry.kind in plain]
    for slot, n in cup.shuffled(places)[: max(0, count)]:
        slot[n] = with_habit(slot[n], cup.pick(list(Habit)))
