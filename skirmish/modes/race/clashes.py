"""What the race adds to a fight: theft, a first shot, allies, ambushes and the spoils."""

from skirmish.dungeon.geometry.paths import outward
from skirmish.dungeon.geometry.routes import footing, routes_from
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.results import FightResult, Status
from skirmish.model.state import ENEMY, Fight, Figure, Group, State
from skirmish.modes.race.chambers import leave, take
from skirmish.modes.race.events import (
    Ambushed,
    Called,
    SlippedPast,
    StartedAgain,
    TreasureSource,
)
from skirmish.modes.race.settings import RaceSettings
from skirmish.modes.race.state import hero_of, level_at, parties_among, standings
from skirmish.rules.combat.fights import ambush, join, withdraw
from skirmish.rules.combat.movement import stands
from skirmish.rules.exploring.approach import creeps_past, shoot_first
from skirmish.rules.exploring.marching import held_areas, march, where
from skirmish.rules.figures.leaders import leader, ready
from skirmish.rules.figures.wounds import set_rep, set_status
from skirmish.rules.table import Table

_FIGHT_OR_STEAL = (Option(Verb.ATTACK), Option(Verb.STEAL))
_ALONE_OR_JOINED = (Option(Verb.STOP), Option(Verb.JOIN))
_POUNCE = 20
"""Of the squares nearest an ambusher, the victim is on the last of so many: a few inches off."""


def square_up(table: Table, tables: RaceSettings, fight: Fight) -> None:
    """A hero has opened a door on a monster, and the Test of Wills is still to come."""
    hero = hero_of(table.state.party)
    if hero.abilities.steals and _goes_unseen(table, hero):
        _steal_or_slip_past(table, fight, hero)
        return
    if hero.abilities.first_shot:
        _shoot_first(table, fight, hero)
    if table.state.fight and stands(hero):
        _call_for_help(table, tables, fight, hero)


def _goes_unseen(table: Table, thief: Figure) -> bool:
    answer = table.choose(Question.STEAL, thief.side, _FIGHT_OR_STEAL, thief)
    if answer.verb is not Verb.STEAL or not all(group.ready for group in table.fighting()):
        return False
    return creeps_past(table, "stealing", thief) and all(group.ready for group in table.fighting())


def _steal_or_slip_past(table: Table, fight: Fight, thief: Figure) -> None:
    """The best treasure and away; or with none to take, into the monster's own chamber."""
    state, hoards = table.state, standings(table.state.mode).hoards
    if hoard := hoards.pop(fight.area, None):
        *rest, best = sorted(hoard)
        leave(table, fight.area, rest)
        take(table, thief, [best], TreasureSource.STOLEN, leader(table.fighting()[1]))
    withdraw(table, fight)
    if not hoard and fight.doorway is not None:
        march(table, "exploration", state.party, fight.area, state.dungeon.links[fight.doorway])
        table.emit(SlippedPast, "stealing", thief.id, fight.area)


def _shoot_first(table: Table, fight: Fight, archer: Figure) -> None:
    purse = standings(table.state.mode).purses[archer.side]
    if not purse.watched and shoot_first(table, "range_attack", fight, archer):
        # A shot that wins the fight takes the archer into the room, and so out of sight.
        purse.watched = table.state.fight is not None


def _call_for_help(table: Table, tables: RaceSettings, fight: Fight, hero: Figure) -> None:
    state, level = table.state, table.state.dungeon.areas[fight.area].level
    near = [r for r in _rivals_at_hand(state) if state.dungeon.areas[r.area or 0].level == level]
    if not near or state.party.area in held_areas(state) or not _agrees(table, hero, ""):
        return
    for rival in near:
        joins = _agrees(table, hero_of(rival), hero.id) and bool(rival.ready)
        table.emit(Called, "allies", hero.id, hero_of(rival).id, joins)
        if joins:
            _step_to(table, rival, where(state).area)
            join(table, fight, rival)
    heroes = [hero_of(party) for party in parties_among(table.fighting())]
    if len(heroes) > 1:
        edge = [("helpers", tables.helper_dice * (len(heroes) - 1))]
        edge += [("bless", tables.bless_dice) for each in heroes if each.abilities.bless_dice]
        for each in heroes:
            each.edge = tuple(edge)
            table.refresh(each)


def _agrees(table: Table, hero: Figure, caller: str) -> bool:
    answer = table.choose(Question.ALLIES, hero.side, _ALONE_OR_JOINED, hero, caller)
    return answer.verb is Verb.JOIN


def _step_to(table: Table, party: Group, area: int) -> None:
    """It is the party's own area, or the next one."""
    if link := routes_from(table.grid, party.area or 0).first[area]:
        march(table, "exploration", party, area, link)
        standings(table.state.mode).purses[party.side].watched = False


def _rivals_at_hand(state: State) -> list[Group]:
    """Those who are on their feet in the hero's own area, or the next one."""
    here = where(state).area
    near = {here}
    for link in state.dungeon.links:
        if here in (link.a, link.b) and link.b is not None and not link.shut:
            near |= {link.a, link.b}
    rivals = (state.groups[side] for side in standings(state.mode).purses if side != state.active)
    return [rival for rival in rivals if rival.area in near and rival.ready]


def worth_ambushing(state: State) -> list[Figure]:
    """Rivals at hand with treasure, who have room to fight and no monster to hide behind."""
    purses, areas = standings(state.mode).purses, state.dungeon.areas
    return [
        hero_of(rival)
        for rival in _rivals_at_hand(state)
        if purses[rival.side].treasures
        and rival.area not in held_areas(state)
        and len(footing(areas[rival.area or 0])) > 1
    ]


def fall_on(table: Table, tables: RaceSettings, victim: Figure) -> None:
    state, party = table.state, table.state.party
    hero, rival = hero_of(party), state.groups[victim.group]
    _step_to(table, party, rival.area or 0)
    area, front, _ = where(state)
    table.emit(Ambushed, "ambushes", hero.id, victim.id, level_at(state, area))
    feud = {party.side: [ENEMY, rival.side], rival.side: [ENEMY, party.side]}
    table.set_enemies(state.enemies | feud)
    rival.errand, rival.rested = None, 0
    hero.edge = (("ambush", tables.ambush_dice),)
    table.refresh(hero)
    floor = set(footing(state.dungeon.areas[area]))
    around = [square for square in outward(table.grid, [front]) if square in floor]
    ambush(table, rival, around[:_POUNCE][-1])


def share_the_spoils(table: Table, fight: Fight, result: FightResult) -> None:
    state, race = table.state, standings(table.state.mode)
    groups = [state.groups[group] for group in fight.groups]
    heroes = [hero_of(party) for party in parties_among(groups)]
    if len(heroes) == len(groups):
        table.set_enemies(state.enemies | {hero.side: [ENEMY] for hero in heroes})
        _rob(table, heroes[0], heroes[1], beaten=result is FightResult.WON)
        _rob(table, heroes[1], heroes[0], beaten=False)
    elif result is FightResult.WON and (victors := ready(heroes)) and fight.area in race.hoards:
        hoard = race.hoards.pop(fight.area)
        source = TreasureSource.SHARED if len(victors) > 1 else TreasureSource.WON
        for victor in victors:
            take(table, victor, [treasure // len(victors) for treasure in hoard], source)
    for hero in heroes:
        if hero.status is Status.DEAD:
            leave(table, fight.area, race.purses[hero.side].treasures)


def _rob(table: Table, robber: Figure, victim: Figure, beaten: bool) -> None:
    """The best treasure of a rival who is `beaten`, or all those of one who is dead."""
    purse = standings(table.state.mode).purses[victim.side]
    taken = len(purse.treasures) if victim.status is Status.DEAD else beaten
    if taken and purse.treasures and robber.status is Status.READY:
        best_first = sorted(purse.treasures, reverse=True)
        purse.treasures = best_first[taken:]
        take(table, robber, best_first[:taken], TreasureSource.ROBBED, victim)


def start_again(table: Table, party: Group) -> None:
    """A hero who was killed keeps its perks, and nothing else."""
    state, hero = table.state, hero_of(party)
    purse = standings(state.mode).purses[party.side]
    level = level_at(state, party.area)
    set_status(table, "starting_again", hero, Status.READY)
    table.emit(StartedAgain, "starting_again", hero.id, hero.felled_by, level, purse.gold)
    purse.treasures, purse.kills, purse.watched = [], [], False
    party.errand, party.rested, party.shaken = None, 0, False
    hero.spells_cast = hero.casting_lost = hero.crew_lost = 0
    table.refresh(hero)
    set_rep(table, "starting_again", hero, hero.profile.rep)
    march(table, "starting_again", party, 0, state.dungeon.links[0])
