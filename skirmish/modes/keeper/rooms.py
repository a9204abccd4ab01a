"""What is in each room: monsters, furniture, shrines and wards."""

from attrs import evolve

from skirmish.errors import InputError
from skirmish.model.decisions import Option, Verb
from skirmish.model.dungeon import Area, AreaKind, Terrain
from skirmish.model.plan import Plan, Role
from skirmish.model.results import Force
from skirmish.modes.dungeons import beyond_the_entrance
from skirmish.modes.keeper.boss import feed, muster_boss, reshape
from skirmish.modes.keeper.cards import draw
from skirmish.modes.keeper.events import Ransacked, Sighted, WardBroken
from skirmish.modes.keeper.settings import Cause, Furnishing, RoomKind
from skirmish.modes.keeper.state import quest_on
from skirmish.rules.exploring.loot import hand_over
from skirmish.rules.exploring.mapping import entry_of
from skirmish.rules.exploring.marching import where
from skirmish.rules.exploring.traps import spring_new_trap
from skirmish.rules.exploring.turn import ENTRANCE
from skirmish.rules.figures.leaders import in_the_lead, specialist
from skirmish.rules.figures.mustering import muster, new_band, share_of_party
from skirmish.rules.table import Table

_ROOMS_A_BOARD = 2
"""With no plan to say where the boss is, he is met after so many."""


def with_a_throne(plan: Plan) -> Plan:
    """The boss has the room that is most doors from the entrance, unless the plan gives him one."""
    if any(entry.role is Role.QUEST for entry in plan.key[1:]):
        return plan
    rooms = [area.id for area in beyond_the_entrance(plan) if area.kind is AreaKind.CHAMBER]
    if not rooms:
        raise InputError(f"{plan.title} has no room for the boss beyond its entrance")
    key = list(plan.key)
    key[rooms[-1]] = evolve(key[rooms[-1]], role=Role.QUEST)
    return evolve(plan, key=tuple(key))


def stock(table: Table, area: Area) -> None:
    box, progress = quest_on(table)
    state = table.state
    if area.id == ENTRANCE:
        return
    if not state.main_body_met and _is_the_throne(table, area):
        muster_boss(table, area.id)
    elif area.kind is AreaKind.CHAMBER and table.roll_on(box.rooms, "rooms") is RoomKind.HELD:
        share = table.total(box.sheet.threat, "rooms") + progress.reinforcements
        progress.reinforcements = 0
        progress.held.append(area.id)
        band = new_band(table)
        band.area = area.id
        muster(table, band, Force.RESIDENTS, share_of_party(table, share))


def _is_the_throne(table: Table, area: Area) -> bool:
    if table.setup.plan:
        return entry_of(table, area.id).role is Role.QUEST
    rooms = _ROOMS_A_BOARD * quest_on(table)[0].sheet.boards
    return area.kind is AreaKind.CHAMBER and table.state.chambers >= rooms


def look_round(table: Table, area: int) -> None:
    """The party is in an area for the first time."""
    box, progress = quest_on(table)
    state, quest = table.state, box.sheet
    if entry_of(table, area).gold and not entry_of(table, area).cleared and state.party.ready:
        feed(table, Cause.TREASURE)
    if area == ENTRANCE:
        progress.shrines[area] = where(state).link.id
        return
    room = state.dungeon.areas[area]
    if room.kind is not AreaKind.CHAMBER or state.objective_met:
        return
    if len(progress.wards) + progress.wards_broken < quest.wards:
        progress.wards.append(area)
        table.emit(Sighted, "wards", area, "ward")
    elif len(progress.shrines) <= min(quest.shrines, room.number // box.shrine_every):
        progress.shrines[area] = where(state).link.id
        table.emit(Sighted, "spirits", area, "shrine")
    if quest.restless or area not in progress.held:
        progress.events_due += 1


def room_options(table: Table) -> list[Option]:
    _, progress = quest_on(table)
    state = table.state
    here = where(state).area
    if state.sites[here].live_trap:
        return []
    furnished = any(kind is Terrain.FURNITURE for _, kind in state.dungeon.areas[here].terrain)
    options = [Option(Verb.RANSACK)] if furnished and here not in progress.ransacked else []
    return options + [Option(Verb.BREAK)] * (here in progress.wards)


def break_ward(table: Table) -> None:
    box, progress = quest_on(table)
    progress.wards.remove(where(table.state).area)
    progress.wards_broken += 1
    progress.events_due += 1
    left = box.sheet.wards - progress.wards_broken
    table.emit(WardBroken, "wards", in_the_lead(table.state.party).id, left)
    reshape(table)


def ransack(table: Table) -> None:
    box, progress = quest_on(table)
    state = table.state
    here, hero = where(state).area, specialist(state.party)
    progress.ransacked.append(here)
    find = table.roll_on(box.furniture, "furniture")
    item = None
    if find is Furnishing.KIT and box.kit:
        item = table.pick(box.kit, "furniture")
        hero = hand_over(table, item)
    elif find in (Furnishing.POTION, Furnishing.SPELL):
        item = draw(table, box.potions if find is Furnishing.POTION else box.spells)
    if find in (Furnishing.NOTHING, Furnishing.TRAP):
        table.emit(Ransacked, "furniture", hero.id, here, find)
        if find is Furnishing.TRAP:
            spring_new_trap(table, here, hero)
        return
    # A deck that has run out pays in gold.
    gold = 0 if item else table.total(box.gold, "furniture")
    state.gold += gold
    progress.treasures += 1
    table.emit(Ransacked, "furniture", hero.id, here, find if item else Furnishing.GOLD, gold, item)
    feed(table, Cause.TREASURE)
