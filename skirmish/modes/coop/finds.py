"""What the party comes upon once it has an area to itself: traps, statues, friends and the rest."""

from skirmish.model.events import Described
from skirmish.model.plan import Feature
from skirmish.modes.coop.events import Met, Unlocked
from skirmish.modes.coop.state import CoopState, Meeting, MeetingKind
from skirmish.rules.exploring.loot import loot
from skirmish.rules.exploring.traps import spring_trap
from skirmish.rules.figures.leaders import in_the_lead
from skirmish.rules.figures.mustering import recruit
from skirmish.rules.table import Table


def look_around(table: Table, delve: CoopState, area: int) -> None:
    for find in [find for find in delve.finds if find.area == area]:
        if table.state.party.ready:
            delve.finds.remove(find)
            _come_upon(table, delve, area, find.entry)


def _come_upon(table: Table, delve: CoopState, area: int, entry: Meeting) -> None:
    party, site = table.state.party, table.state.sites[area]
    match entry.kind:
        case MeetingKind.TRAP:
            delve.traps_cv += entry.cv
            # To disarm this one is not to disarm another that is still live.
            other = site.live_trap
            spring_trap(table, area, in_the_lead(party), entry.number)
            site.live_trap = site.live_trap or other
        case MeetingKind.STATUE:
            delve.statues += 1
            table.emit(Met, "coop_objective", entry.kind, number=delve.statues)
        case MeetingKind.FRIEND:
            delve.friends.append(recruit(table, "friends", party, entry.figures[0]).id)
            table.emit(Met, "friends", entry.kind, delve.friends[-1], len(delve.friends))
        case MeetingKind.HOARD:
            table.emit(Met, "dungeon_table", entry.kind)
            loot(table, area, main_body=True)
        case MeetingKind.FEATURE:
            if entry.feature is Feature.FOUNTAIN:
                site.fountain = True
            else:
                site.feature = entry.feature
            table.emit(Described, "dungeon_table", area, "", "", "", entry.feature)
        case MeetingKind.LOCK | MeetingKind.KEY:
            _lock_or_key(table, delve, area, entry.kind)


def _lock_or_key(table: Table, delve: CoopState, area: int, kind: MeetingKind) -> None:
    table.emit(Met, "lock_and_key", kind)
    delve.locked |= kind is MeetingKind.LOCK
    delve.key |= kind is MeetingKind.KEY
    if delve.locked and delve.key:
        delve.locked = False
        table.emit(Unlocked, "lock_and_key")
        loot(table, area, main_body=True)
