"""The calls that move a refereed game on: the opening, the turns, and the end."""

from attrs import evolve

from skirmish.errors import InputError
from skirmish.model.results import Cue, Outcome, Status
from skirmish.model.state import ENEMY, Fight, Figure, Group
from skirmish.rules.combat.activation import activate
from skirmish.rules.combat.deployment import bring_up_reserves
from skirmish.rules.combat.fights import check_for_the_end, may_withdraw, withdraw
from skirmish.rules.combat.opening import charge_test, how_it_opens, match_wills
from skirmish.rules.edits import put_on_the_table, step_inside
from skirmish.rules.exploring.marching import march
from skirmish.rules.figures.leaders import first_standing, leader
from skirmish.rules.figures.mustering import roll_up
from skirmish.rules.figures.wounds import die, set_status
from skirmish.rules.table import Table
from skirmish.rules.tabletop.calls import Call, Play, procedure, the_fight

RULE = "referee"
OPENING = (Cue.WILLS, Cue.WON_WILLS, Cue.CHARGE)
"""While one of these stands, no blow has been struck."""


def _facing(table: Table, named: list[Figure]) -> tuple[Group, Group]:
    """The party and the enemy. Any figure that is named tests in place of its side's leader."""
    party, enemy = (evolve(first_standing(camp)) for camp in table.sides.camps)
    for figure in named:
        (party if figure.hero else enemy).led_by = figure
    return party, enemy


@procedure("wills", "[LEADER...]")
def _wills(table: Table, call: Call) -> Play:
    """The Test of Wills, which opens a fight"""
    fight = the_fight(table)
    party, enemy = _facing(table, call.figures)

    def play() -> None:
        winner = match_wills(table, party, enemy)
        if fight.cue in OPENING and winner is party:
            fight.cue, fight.acting = Cue.WON_WILLS, party.id
        elif fight.cue in OPENING:
            first, charges = how_it_opens(table, party, enemy, winner)
            fight.cue, fight.acting = Cue.CHARGE if charges else Cue.VOLLEY, first.id

    return play


@procedure("charge", "[LEADER...]")
def _charge(table: Table, call: Call) -> Play:
    """The charge test. The side that is named first charges"""
    fight = the_fight(table)
    party, enemy = _facing(table, call.figures)
    ours = call.figures[0].hero if call.figures else fight.acting in ("", party.id)
    chargers, defenders = (party, enemy) if ours else (enemy, party)

    def play() -> None:
        result = charge_test(table, chargers, defenders)
        if fight.cue is not Cue.ACTS:
            fight.cue, fight.acting = Cue(result.value), chargers.id

    return play


@procedure("next")
def _next(table: Table, call: Call) -> Play:
    """Whatever comes next: a test, the other side's activation, or a new turn"""
    fight = table.state.fight
    if not fight:
        return _turn(table, call)
    if fight.cue is Cue.WITHDRAWING:
        return lambda: withdraw(table, fight)
    if fight.cue is Cue.WON_WILLS:
        return lambda: setattr(fight, "cue", Cue.VOLLEY)
    opening = {Cue.WILLS: _wills, Cue.CHARGE: _charge}.get(fight.cue or Cue.LULL)
    return opening(table, call) if opening else lambda: _have_acted(table, fight)


def _have_acted(table: Table, fight: Fight) -> None:
    if fight.cue is Cue.ACTS:
        bring_up_reserves(table, table.state.groups[fight.acting])
    fight.cue, fight.acted = None, ()


def come_round_to(table: Table, fight: Fight, group: str) -> None:
    """Activate each group in its turn, as far as this one, so that no trigger is missed."""
    while group in fight.to_act and table.state.fight is fight:
        _have_acted(table, fight)
        activate(table, fight, table.state.groups[fight.to_act.pop(0)])


@procedure("activation", "[LEADER...]", standing=False)
@procedure("turn")
def _turn(table: Table, call: Call) -> Play:
    """A new turn: rolls activation, plays the triggers, brings PEFs, and says who acts"""

    def play() -> None:
        table.state.exploring = False
        while (fight := table.state.fight) and fight.to_act:
            come_round_to(table, fight, fight.to_act[-1])
        if fight := table.state.fight:
            _have_acted(table, fight)

    return play


@procedure("withdraw")
def _withdraw(table: Table, call: Call) -> Play:
    """The party breaks off the fight"""
    if not may_withdraw(table, fight := the_fight(table)):
        raise InputError("other enemies hold the way back")
    return lambda: setattr(fight, "cue", Cue.WITHDRAWING)


@procedure("muster", "CV")
def _muster(table: Table, call: Call) -> Play:
    """Enemies from the army list, to that CV"""
    army, (budget,) = table.setup.armies[table.state.army].table, call.numbers
    affordable = table.rules.how_many.affordable
    return lambda: put_on_the_table(table, roll_up(table, army, budget, affordable), budget)


@procedure("remove", "FIGURE...", standing=False)
def _remove(table: Table, call: Call) -> Play:
    """Takes figures off the table. They count for no crisis"""
    for figure in call.figures:
        if figure.status is Status.FLED:
            raise InputError(f"{figure.name} has left the table already")
    return lambda: _take_off(table, call.figures)


def _take_off(table: Table, figures: list[Figure]) -> None:
    for figure in figures:
        set_status(table, RULE, figure, Status.FLED)
        if not (fight := table.state.fight):
            continue
        morale, groups = fight.morale[figure.side], table.sides.of[figure.side]
        morale.figures = [each for each in morale.figures if each != figure.id]
        if morale.leader == figure.id and (left := first_standing(groups)).ready:
            morale.leader = leader(left).id
        for group in groups if not morale.figures else ():
            group.has_loot = False


@procedure("end", "success|withdrew|wiped_out")
def _end(table: Table, call: Call) -> Play:
    """Ends the adventure; then the aftermath"""
    state, outcome = table.state, Outcome(call.flags[0])

    def play() -> None:
        step_inside(table)
        for hero in state.party.figures if outcome is Outcome.WIPED_OUT else ():
            if hero.status in (Status.READY, Status.OUT):
                die(table, RULE, hero)
        if (fight := state.fight) and outcome is Outcome.WITHDREW:
            withdraw(table, fight)
        elif fight:
            for band in table.sides.of[ENEMY]:
                band.has_loot = False
                for foe in band.ready if outcome is Outcome.SUCCESS else ():
                    set_status(table, "withdrawing", foe, Status.FLED)
            state.sites[fight.area].visited = True  # So that no trap or find follows the end.
            check_for_the_end(table, fight, state.active)
        if state.party.area is not None and state.party.ready:
            march(table, "exploration", state.party, None, state.dungeon.links[0])
        state.objective_met, state.outcome = outcome is Outcome.SUCCESS, outcome

    return play
