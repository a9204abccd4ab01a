"""Encounters: a roll for each character, and the monsters that come of it as one group."""

from collections.abc import Sequence

from attrs import evolve

from skirmish.model.dungeon import Square
from skirmish.model.results import Force, Status
from skirmish.model.state import Figure, Group, square_of
from skirmish.modes.coop.drawing import draw, evolved, fetch, put_back, roll_among
from skirmish.modes.coop.events import Escaped, HabitsSeen, MeetingReplaced, Met
from skirmish.modes.coop.state import CoopState, Meeting, MeetingKind, Waiting
from skirmish.rules.combat.deployment import farthest_free
from skirmish.rules.combat.fights import ambush
from skirmish.rules.exploring.marching import where
from skirmish.rules.figures.leaders import ready
from skirmish.rules.figures.mustering import bring_in, new_band
from skirmish.rules.figures.wounds import set_status
from skirmish.rules.table import Table

_HEARD_AT, _LURKS_AT = 6, 2
"""Inches from the party at which monsters come upon it."""
_RULES = {
    MeetingKind.BOSS: "bosses",
    MeetingKind.TWIN: "twins",
    MeetingKind.ENEMY: "old_enemies",
    MeetingKind.LURKER: "lurkers",
}


def characters(table: Table) -> list[Figure]:
    """The heroes who are on their feet. Friends are not characters."""
    return ready(table.figures[hero] for hero in table.state.roster)


def roll_encounter(table: Table, delve: CoopState, area: int, force: Force) -> Group | None:
    """The monsters, if there are any. All else waits in the area until they are dealt with."""
    monsters: list[Meeting] = []
    factors: list[int] = []
    rolls = len(characters(table)) + delve.extra_rolls
    while rolls and delve.slots:
        entry = draw(table, delve)
        rolls -= 1
        match entry.kind:
            case MeetingKind.ROLL_TWICE:
                rolls += 2
            case MeetingKind.MULTIPLE:
                factors.append(entry.number)
                rolls += 1
            case MeetingKind.HASTE:
                delve.extra_rolls += 1
                rolls += 1
                table.emit(Met, "haste", entry.kind)
            case MeetingKind.LURKER:
                delve.lurkers.append(entry)
            case MeetingKind.TWIN:
                other = fetch(table, delve, lambda each: each.kind is MeetingKind.TWIN)
                monsters += filter(None, (entry, other))
            case MeetingKind.BAND | MeetingKind.CHAMPION | MeetingKind.BOSS | MeetingKind.ENEMY:
                monsters.append(entry)
            case _:
                delve.finds.append(Waiting(area, entry))
    used = _multiply(delve, monsters, factors)
    if not monsters:
        return None
    band = _muster(table, delve, monsters, force)
    band.area, band.has_loot = area, True
    if used:
        table.emit(Met, "multiples", MeetingKind.MULTIPLE, number=max(used))
    return band


def _multiply(delve: CoopState, monsters: list[Meeting], factors: list[int]) -> list[int]:
    """Each multiple takes a band or champion of its own, or else waits for the next encounter."""
    waiting = delve.multiples + factors
    plain = [
        n
        for n, entry in enumerate(monsters)
        if entry.kind in (MeetingKind.BAND, MeetingKind.CHAMPION)
    ]
    for n, factor in zip(plain, waiting, strict=False):
        entry = monsters[n]
        monsters[n] = evolve(entry, figures=entry.figures * factor, cv=entry.cv * factor)
    delve.multiples = waiting[len(plain) :]
    return waiting[: len(plain)]


def _muster(table: Table, delve: CoopState, entries: Sequence[Meeting], force: Force) -> Group:
    entries = sorted(entries, key=lambda entry: entry.kind is not MeetingKind.BOSS)
    band, led = new_band(table), entries[0].kind is MeetingKind.BOSS
    profiles = [profile for entry in entries for profile in entry.figures]
    cv = sum(entry.cv for entry in entries)
    bring_in(table, band, force, cv, profiles, rolled=False, chief=0 if led else None)
    if led:
        delve.boss = entries[0]
    told, first = set[MeetingKind](), 0
    for entry in entries:
        if entry.kind in _RULES and entry.kind not in told:
            told.add(entry.kind)
            table.emit(Met, _RULES[entry.kind], entry.kind, band.figures[first].id, entry.number)
        first += len(entry.figures)
    if habits := dict.fromkeys(
        e.habit for e in entries if e.habit and e.kind is not MeetingKind.ENEMY
    ):
        table.emit(HabitsSeen, "habits", tuple(habits))
    return band


def comb(table: Table, delve: CoopState) -> None:
    """With no new room to open, the party goes looking for whatever is left on the table."""
    area, square, _ = where(table.state)
    # What it has fled from would otherwise wait for ever in a room that it need not go back to.
    while delve.finds:
        put_back(delve, delve.finds.pop().entry)
    if not delve.slots:
        delve.slots = [[evolved(table, delve)] for _ in characters(table)[: len(delve.evolution)]]
    if band := roll_encounter(table, delve, area, Force.WANDERERS):
        ambush(table, band, _marker(table, square, _HEARD_AT) or square)


def has_room(table: Table) -> bool:
    """For a fight where the party stands. A landing of one square has none."""
    return _marker(table, where(table.state).square, 1) is not None


def _marker(table: Table, near: Square, inches: int) -> Square | None:
    """A free square so far off on foot; or as far as the known map goes."""
    free = farthest_free(table, [near], inches)
    return free[-1] if free else None


def spring_lurker(table: Table, delve: CoopState) -> None:
    """From just behind the last in the marching order."""
    if table.state.fight:
        rear = square_of(table.state.party.on_map[-1])
    else:
        rear = where(table.state).square
    if marker := _marker(table, rear, _LURKS_AT):
        ambush(table, _muster(table, delve, [delve.lurkers.pop(0)], Force.WANDERERS), marker)


def check_for_wanderers(table: Table, delve: CoopState, die: int) -> None:
    """Their table never dwindles, but it may be upgraded."""
    if roll_among(table, "wandering_monsters", "wanderers", ["they come", *["none"] * (die - 1)]):
        return
    n = roll_among(table, "wandering_monsters", "wandering table", delve.wandering)
    entry = delve.wandering[n]
    if delve.upgrades:
        better = delve.upgrades[roll_among(table, "upgrades", "upgrade table", delve.upgrades)]
        delve.wandering[n] = better
        table.emit(MeetingReplaced, "upgrades", "upgrade", str(better))
    if entry.kind is MeetingKind.LURKER:
        delve.lurkers.append(entry)
    elif marker := _marker(table, where(table.state).square, _HEARD_AT):
        ambush(table, _muster(table, delve, [entry], Force.WANDERERS), marker)


def escapes(table: Table, delve: CoopState, figure: Figure) -> bool:
    """A boss who may still escape does so in place of falling. Its bodyguard is left behind."""
    boss = delve.boss
    if not (figure.big_bad and boss and boss.number > 0):
        return False
    set_status(table, "bosses", figure, Status.FLED)
    table.emit(Escaped, "bosses", figure.id)
    alone = boss.figures[:1]
    put_back(delve, evolve(boss, figures=alone, cv=alone[0].cv, number=boss.number - 1))
    delve.boss = None
    return True
