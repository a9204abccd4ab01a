"""Starting a fight, and the ways it can end: won, lost, or withdrawn from."""

from collections.abc import Sequence
from itertools import islice

from skirmish.dungeon.geometry.paths import outward
from skirmish.dungeon.geometry.routes import crossing_into, far_side
from skirmish.model.dungeon import Link, Square
from skirmish.model.events import FightEnded, FightStarted, ObjectiveChanged
from skirmish.model.occasion import Occasion
from skirmish.model.results import FightResult, Status
from skirmish.model.state import ENEMY, Fight, Figure, Group
from skirmish.rules.combat.crisis import count_heads, face_crises
from skirmish.rules.combat.deployment import (
    around_the_marker,
    before_the_door,
    bring_up_reserves,
    far_half,
    in_ranks,
    kept_in_order,
)
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.combat.sides import Sides
from skirmish.rules.effects.conditions import end_with
from skirmish.rules.effects.objectives import judge_a_fight
from skirmish.rules.effects.triggers import happens, happens_to
from skirmish.rules.exploring.alarm import call_the_guard, noise_of_a_fight
from skirmish.rules.exploring.loot import loot
from skirmish.rules.exploring.marching import held_areas, walk_into, where
from skirmish.rules.exploring.signs import greet, see_off
from skirmish.rules.figures.healing import tend_the_fallen
from skirmish.rules.figures.wounds import die, set_status
from skirmish.rules.table import Table

_PRESENT = (Status.READY, Status.OUT)


def fight_for(table: Table, area: int, link: Link, holders: Sequence[Group]) -> None:
    """The party comes by `link` to an area that enemies hold."""
    party, ground = table.state.party, table.state.dungeon.areas[area]
    way_in = crossing_into(link, area)
    places = far_half(ground, way_in)
    enemies = sum([len(group.ready) for group in holders])
    party.places = before_the_door(table, party, ground, way_in, places, enemies)
    fight = _begin(table, area, link.id, holders)
    for group in holders:
        group.places = places
        _enlist(table, fight, group)


def ambush(table: Table, band: Group, marker: Square) -> None:
    """A wandering band falls on the party, or joins the fight that it is already in."""
    state, party = table.state, table.state.party
    fight = state.fight
    if fight is None:
        area, front, link = where(state)
        facing = crossing_into(link, area).heading
        barred = table.grid.board.bits[marker]
        places = in_ranks(table.grid, front, facing, len(party.ready) or 1, barred)
        party.places = tuple(kept_in_order(table, places, front, facing, barred, barred))
        fight = _begin(table, area, None, [band])
    else:
        fight.groups.append(band.id)
    band.area = fight.area
    band.places = around_the_marker(table, band, marker) or (marker,)
    _enlist(table, fight, band)
    if fight.opened and "fight_begins" in table.heard:
        happens(table, *(("fight_begins", figure, None) for figure in band.ready), late=True)


def join(table: Table, fight: Fight, allies: Group) -> None:
    """Another party forms up beside the one whose fight it is."""
    free = outward(table.grid, table.state.party.places, passing=table.taken)
    allies.places = tuple(islice(free, len(allies.ready)))
    allies.errand, allies.rested = None, 0
    fight.groups.append(allies.id)
    _enlist(table, fight, allies)


def _begin(table: Table, area: int, doorway: int | None, enemies: Sequence[Group]) -> Fight:
    state, party = table.state, table.state.party
    fight = state.fight = Fight(area, [party.id, *[group.id for group in enemies]], doorway)
    fight.began, state.summoned = state.turn, 0
    state.fights += 1
    party.errand, party.rested, party.shaken = None, 0, False
    table.emit(FightStarted, "placing", area, tuple(fight.groups))
    _enlist(table, fight, party)
    return fight


def _enlist(table: Table, fight: Fight, group: Group) -> None:
    if group not in table.sides.groups:
        table.sides = Sides(table.state)
    group.alert = table.rules.door.asked
    count_heads(table, fight, group)
    bring_up_reserves(table, group)
    if group.main_body:
        greet(table, group)
        call_the_guard(table, group)


def check_for_the_end(table: Table, fight: Fight, active_side: str) -> None:
    """After blows have been struck: crisis tests, reserves for an empty field, and the end."""
    sides = [*fight.morale]
    if active_side in sides:
        sides.remove(active_side)
        sides.append(active_side)
    decided = _decided(table)
    for side in sides:
        if not decided and face_crises(table, fight, side):
            decided = _decided(table)
    if decided:
        _end(table, fight, withdrawing=False)
        return
    for group in table.fighting():
        if not group.ready and group.id in fight.to_act:
            fight.to_act.remove(group.id)
        elif not group.on_map:
            bring_up_reserves(table, group)


def _decided(table: Table) -> bool:
    for camp in table.sides.camps:
        for group in camp:
            if group.ready:
                break
        else:
            return True
    return False


def retreat_link(table: Table, fight: Fight) -> Link | None:
    """The link to fall back by. None if the party has not gone in, and so stays where it is."""
    return where(table.state).link if fight.doorway is None else None


def may_withdraw(table: Table, fight: Fight) -> bool:
    """Not into an area that other enemies hold."""
    link = retreat_link(table, fight)
    return link is None or far_side(link, fight.area) not in held_areas(table.state)


def withdraw(table: Table, fight: Fight) -> None:
    """Those in contact fight a round that they cannot win, and the party falls back."""
    fight_round(table, table.state.party, withdrawing=True)
    _end(table, fight, withdrawing=True)


def got_away(party: Group) -> bool:
    """Whether any hero has left on its own feet, as one who cheats death does not."""
    return any(_ran(figure) and not figure.abilities.cowers for figure in party.figures)


def _ran(figure: Figure) -> bool:
    return figure.status is Status.FLED and not figure.cheated_death


def _result(table: Table, fight: Fight, withdrawing: bool) -> FightResult:
    (party, *_), enemies = table.sides.camps
    if not any(group.ready for group in enemies):
        return FightResult.WON
    if withdrawing and party.ready:
        return FightResult.WITHDREW
    heroes = [table.figures[hero] for hero in fight.morale[party.side].figures]
    return FightResult.ROUTED if any(map(_ran, heroes)) else FightResult.LOST


def _end(table: Table, fight: Fight, withdrawing: bool) -> None:
    state = table.state
    (party, *allies), enemies = table.sides.camps
    result = _result(table, fight, withdrawing)
    retreat = retreat_link(table, fight)
    winners = [group.side for group in table.sides.camps[result is not FightResult.WON]]
    present = (f for group in table.fighting() for f in group.figures if f.status in _PRESENT)
    happens_to(table, "fight_ends", present, winners=winners, area=fight.area, fought=enemies)
    _clear_the_map(table)
    table.emit(FightEnded, "withdrawing" if withdrawing else "recovery", result)

    has_loot = any(group.has_loot for group in enemies)
    if result is not FightResult.WON:
        for group in enemies:
            # The chamber's loot passes to whoever still holds it.
            group.has_loot = has_loot
        _leave_behind(table, party)
    for heroes in (party, *allies, *[group for group in enemies if group.side != ENEMY]):
        tend_the_fallen(table, heroes)
    if table.setup.scenario.objectives:
        judge_a_fight(
            table, Occasion(on="fight_ends", winners=winners, fought=enemies, area=fight.area)
        )
    else:
        _judge_main_body(table, enemies, result)
    if result is FightResult.WON and has_loot and party.ready:
        loot(table, fight.area, main_body=any(group.main_body for group in enemies))
    table.mode.fight_ended(table, fight, result)
    see_off(table, enemies, result is FightResult.WON)
    noise_of_a_fight(table, enemies)
    if state.fight or not party.ready:
        return
    if result is FightResult.WON:
        if fight.doorway is not None:
            walk_into(table, fight.area, state.dungeon.links[fight.doorway])
    elif retreat:
        walk_into(table, far_side(retreat, fight.area), retreat)


def _leave_behind(table: Table, party: Group) -> None:
    """Each ready figure carries one fallen friend, and the rest die."""
    fallen = [figure for figure in party.figures if figure.status is Status.OUT]
    fallen.sort(key=lambda figure: (not figure.profile.star, -figure.profile.cv))
    for left_behind in fallen[len(party.ready) :]:
        if left_behind.status is Status.OUT:
            die(table, "withdrawing", left_behind)


def _clear_the_map(table: Table) -> None:
    end_with(table, [f for group in table.fighting() for f in group.figures], "fight_ends")
    for group in table.fighting():
        group.places, group.on_map = (), []
        if group.side == ENEMY and not group.ready:
            group.area = None
        for figure in group.figures:
            figure.blooded = figure.beyond_help = False
            figure.foe = figure.square = None
            if figure.edge:
                figure.edge = ()
                table.refresh(figure)
    table.state.fight = None
    table.clear()


def _judge_main_body(table: Table, enemies: Sequence[Group], result: FightResult) -> None:
    state = table.state
    main_body = next((group for group in enemies if group.main_body), None)
    if main_body is None or state.objective_lost or state.objective_met:
        return
    if not main_body.ready:
        state.objective_met = True
        table.emit(ObjectiveChanged, "objective", True)
    elif result is FightResult.WITHDREW:
        state.objective_lost = True
        table.emit(ObjectiveChanged, "withdrawing", False)
        for figure in main_body.ready:
            if figure.big_bad:
                set_status(table, "withdrawing", figure, Status.FLED)
