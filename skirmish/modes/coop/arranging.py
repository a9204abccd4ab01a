"""Before play: dicing for the objective and the complications, and arranging the tables."""

from attrs import evolve, frozen

from skirmish.dice.roller import Rolled, Roller
from skirmish.dice.stream import Stream
from skirmish.dungeon.generators.scenery import add_scenery
from skirmish.model.dungeon import AreaKind
from skirmish.model.plan import Plan
from skirmish.model.profile import ArmyList
from skirmish.model.rulebook import Rulebook
from skirmish.modes.coop.creatures import Breeder, with_habit
from skirmish.modes.coop.events import SetUpRoll
from skirmish.modes.coop.settings import (
    TO_FIND,
    Complication,
    CoopLevel,
    CoopSettings,
    Habit,
    Objective,
    Sort,
)
from skirmish.modes.coop.state import CoopState, Meeting, MeetingKind
from skirmish.rules.table import shown

CREATURE_SLOTS = 15
_SIDE_TABLE, _WANDERING_TABLE = 6, 10
# Apart, so that choosing an objective or an army leaves all else as the seed had it.
_COMPLICATION_CHANNEL, _TERRAIN_CHANNEL, _TABLE_CHANNEL, _OBJECTIVE_CHANNEL = 30, 31, 32, 33


@frozen
class Brief:
    level: int
    row: CoopLevel
    objective: Objective
    complications: tuple[Complication, ...]
    terrain_places: int
    rolls: tuple[SetUpRoll, ...]


def brief_for(options: CoopSettings, party_cv: int, seed: int) -> Brief:
    """No complication is had twice."""
    level = options.level_for(party_cv)
    row, had = options.levels[level - 1], options.complications
    rolls: list[SetUpRoll] = []
    first = _noting(rolls, seed, _OBJECTIVE_CHANNEL)
    dicer = _noting(rolls, seed, _COMPLICATION_CHANNEL)
    objective = options.objective or first.pick(list(Objective), "objective")
    if had is None:
        count = dicer.total(row.complications, "complications")
        had = tuple(dicer.several(Complication, count, "complication"))
    places = 0
    if Complication.TERRAIN in had:
        places = level + dicer.total(options.terrain_places, "places with terrain, over the level")
    had = tuple(each for each in Complication if each in had)
    return Brief(level, row, objective, had, places, tuple(rolls))


def with_terrain(plan: Plan, options: CoopSettings, count: int, seed: int) -> Plan:
    """A place is one kind of terrain in one chamber. Like the rest of the map, it is not logged."""
    cup = Roller(Stream(seed, _TERRAIN_CHANNEL))
    chambers = [area for area in plan.areas if area.kind is AreaKind.CHAMBER]
    places = cup.shuffled((area, scenery) for area in chambers for scenery in options.terrain)
    return add_scenery(plan, cup, places, count)


def arrange(
    options: CoopSettings, brief: Brief, rooms: int, army: ArmyList, rules: Rulebook, seed: int
) -> tuple[CoopState, list[SetUpRoll]]:
    rolls: list[SetUpRoll] = []
    dicer, row = _noting(rolls, seed, _TABLE_CHANNEL), brief.row
    breeder = Breeder(dicer, army.table, rules, options.champions)
    slots = _creature_slots(options, row, breeder)
    slots += [[Meeting(MeetingKind.ROLL_TWICE)], *_special_slots(options, brief, breeder)]
    evolution = [_dearest(row, breeder, n) for n in range(_SIDE_TABLE)]
    delve = CoopState(brief.level, brief.objective, rooms, slots, evolution, row.evolutions)
    for complication in brief.complications:
        _add_wanderers(delve, complication, row, breeder)
        # The die stays a d20, since what is added shares a slot.
        for entry in _added_by(complication, options, brief, breeder):
            _any_slot(slots, dicer).append(entry)
    if Complication.HABITS in brief.complications:
        _give_habits(slots, dicer, dicer.total(options.habitual, "entries with habits"))
    return delve, rolls


def _noting(rolls: list[SetUpRoll], seed: int, channel: int) -> Roller:
    def note(roll: Rolled) -> None:
        if roll.faces:
            rolls.append(SetUpRoll(roll.rule, roll.faces, roll.sides, str(shown(roll.result))))

    return Roller(Stream(seed, channel), note)


def _any_slot(slots: list[list[Meeting]], dicer: Roller) -> list[Meeting]:
    """Of those for creatures, but not the last, which the boss has to itself."""
    return slots[dicer.between(1, CREATURE_SLOTS - 1, "slot") - 1]


def _creature_slots(options: CoopSettings, row: CoopLevel, breeder: Breeder) -> list[list[Meeting]]:
    dicer = breeder.dicer

    def entry() -> Meeting:
        cv = dicer.between(row.lowest_cv, row.highest_cv, "CV")
        match dicer.roll_on(options.entries, "entry"):
            case Sort.TRAP:
                return Meeting(MeetingKind.TRAP, cv=cv, number=row.trap_level)
            case Sort.CHAMPION:
                return breeder.champion(cv)
        return breeder.band(cv)

    slots = [[entry()] for _ in range(CREATURE_SLOTS - 1)]
    for _ in range(row.sub_options):
        _any_slot(slots, dicer).append(entry())
    boss = breeder.champion(row.boss_cv, MeetingKind.BOSS)
    boss = evolve(boss, number=dicer.total(options.escapes, "escapes"))
    short = row.target_cv - boss.cv - sum(each.cv for slot in slots for each in slot)
    while short > 0:
        _any_slot(slots, dicer).append(more := breeder.band(row.highest_cv))
        short -= more.cv
    return [*slots, [boss]]


def _special_slots(options: CoopSettings, brief: Brief, breeder: Breeder) -> list[list[Meeting]]:
    """An objective, a feature, a friend and an enemy."""
    dicer, row = breeder.dicer, brief.row
    wanted = TO_FIND if brief.objective is Objective.FRIENDS else 1
    friend, *others = (
        Meeting(MeetingKind.FRIEND, (breeder.raised(profile, row.friend_cv),))
        for profile in dicer.several(options.friends, wanted, "friend")
    )
    objective = {
        Objective.MONSTERS: [Meeting(MeetingKind.HOARD)],
        Objective.STATUES: [Meeting(MeetingKind.STATUE)] * TO_FIND,
        Objective.FRIENDS: others,
    }[brief.objective]
    feature = Meeting(MeetingKind.FEATURE, feature=dicer.pick(options.features, "feature"))
    return [objective, [feature], [friend], [breeder.enemy(row.highest_cv)]]


def _dearest(row: CoopLevel, breeder: Breeder, n: int) -> Meeting:
    """Bands and champions in turn, from the top of the level's range."""
    return (breeder.champion if n % 2 else breeder.band)(row.highest_cv)


def _add_wanderers(
    delve: CoopState, complication: Complication, row: CoopLevel, breeder: Breeder
) -> None:
    if complication in (Complication.WANDERERS, Complication.UPGRADES):
        span = (row.lowest_cv, row.highest_cv)
        cvs = (breeder.dicer.between(*span, "CV") for _ in range(_WANDERING_TABLE))
        delve.wandering = [breeder.band(cv) for cv in cvs]
    if complication is Complication.UPGRADES:
        delve.upgrades = [_dearest(row, breeder, n) for n in range(_SIDE_TABLE)]
    if complication is Complication.LURKERS and delve.wandering:
        delve.wandering[-1] = breeder.lurker(row.highest_cv)


def _added_by(
    complication: Complication, options: CoopSettings, brief: Brief, breeder: Breeder
) -> list[Meeting]:
    cv = brief.row.highest_cv
    match complication:
        case Complication.LURKERS:
            return [breeder.lurker(cv)]
        case Complication.TWINS:
            return [breeder.champion(cv, MeetingKind.TWIN)] * 2
        case Complication.MULTIPLES:
            factors = breeder.dicer.roll_on(options.multiples, "multiples")
            return [Meeting(MeetingKind.MULTIPLE, number=n) for n in factors]
        case Complication.HASTE:
            return [Meeting(MeetingKind.HASTE)]
        case Complication.LOCK:
            return [Meeting(MeetingKind.LOCK), Meeting(MeetingKind.KEY)]
        case Complication.ENEMIES:
            return [breeder.enemy(cv) for _ in range(brief.level)]
    return []


def _give_habits(slots: list[list[Meeting]], dicer: Roller, count: int) -> None:
    plain = (MeetingKind.BAND, MeetingKind.CHAMPION)
    places = [(slot, n) for slot in slots for n, entry in enumerate(slot) if entry.kind in plain]
    for place in dicer.several(range(1, len(places) + 1), count, "band or champion"):
        slot, n = places[place - 1]
        slot[n] = with_habit(slot[n], dicer.pick(list(Habit), "habit"))
