"""The turn loop.

A step is the start of a turn, the party's exploring, a group's activation, or one figure's part
in that if they are directed one by one. So the usual questions come first in their steps, where
the player's edits can be made at once.
"""

from skirmish.engine.summary import outcome_of, summary_of
from skirmish.model.events import ArmyChosen, CrawlEnded, CrawlStarted, PartyFormed
from skirmish.model.facts import Nemesis
from skirmish.model.results import Outcome, Status
from skirmish.model.state import ENEMY, Figure, Group
from skirmish.rules.combat.activation import activate, call_next, roll_activation
from skirmish.rules.combat.fights import check_for_the_end
from skirmish.rules.combat.opening import open_fight
from skirmish.rules.effects.conditions import wear_off
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.exploring.mapping import draw_outlines
from skirmish.rules.exploring.pefs import name_pef
from skirmish.rules.exploring.signs import name_the_villain
from skirmish.rules.exploring.turn import explore
from skirmish.rules.exploring.wandering import wander
from skirmish.rules.figures.leaders import fall_in
from skirmish.rules.figures.mustering import enlist, entrants
from skirmish.rules.table import Table


def play_step(table: Table) -> None:
    state = table.state
    outcome = None
    if not state.groups:
        _set_out(table)
        table.mode.begin(table)
        happens_to(table, "sets_out", [table.figures[hero] for hero in state.roster])
    elif table.mode.step(table):
        pass
    elif table.setup.refereed and (state.exploring or (state.fight and state.fight.cue)):
        from skirmish.rules.tabletop.declaring import hear_the_player

        outcome = hear_the_player(table)
    elif state.exploring:
        state.exploring = False
        explore(table)
    elif state.fight and state.fight.roll_call:
        call_next(table, state.fight, state.fight.roll_call)
    elif state.fight and state.fight.to_act:
        activate(table, state.fight, state.groups[state.fight.to_act.pop(0)])
    elif state.turn < table.setup.scenario.turn_limit:
        _end_turn(table)
    else:
        outcome = Outcome.TIMEOUT
    close_step(table, outcome)
    state.steps += 1


def close_step(table: Table, outcome: Outcome | None = None) -> None:
    """Settle what is left, end the crawl if it is over, and note how far the dice have come."""
    state = table.state
    if table.waiting or table.unsettled or table.setup.scenario.objectives:
        settle(table)
    outcome = outcome or table.mode.outcome(table, outcome_of(state))
    if outcome and outcome is not Outcome.WIPED_OUT and "comes_home" in table.heard:
        heroes = [table.figures[hero] for hero in state.roster]
        happens_to(table, "comes_home", [h for h in heroes if h.status is not Status.DEAD])
        settle(table)
    state.outcome, table.effects_done = outcome, 0
    state.dice_used, state.layout_dice_used = table.source.used, table.layout.source.used
    if state.outcome and table.events is not None:
        table.emit(CrawlEnded, "objective", summary_of(state))


def _set_out(table: Table) -> None:
    state, setup = table.state, table.setup
    rosters = table.mode.parties(setup.party)
    state.groups = {side: Group(side, side) for side in rosters}
    state.active = next(iter(rosters))
    table.set_enemies({side: [ENEMY] for side in rosters} | {ENEMY: list(rosters)})
    for side, roster in rosters.items():
        party = state.groups[side]
        state.roster += [enlist(table, party, each.name, each).id for each in roster.figures]
        fall_in(party, roster.marching_order)
    state.party_cv = setup.party.cv
    if villain := setup.villain:
        state.villain = Nemesis(villain.name, villain.profile.name)
    state.pefs = [name_pef(state) for _ in range(table.rules.pefs.count)]
    facts = (state.seed, setup.scenario.name, setup.party.name, state.party_cv)
    heroes = [figure for party in state.groups.values() for figure in party.figures]
    if table.events is not None:
        table.emit(CrawlStarted, "exploration", *facts, entrants(heroes))
    if state.many_sided:
        for side, party in state.groups.items():
            table.emit(PartyFormed, "exploration", side, tuple(f.id for f in party.figures))
    names = [army.name for army in setup.armies]
    stocked_from = [name for name in names if setup.plan and name == setup.plan.origin.army]
    state.army = names.index(table.pick(stocked_from or names, "mustering"))
    table.emit(ArmyChosen, "mustering", names[state.army])
    name_the_villain(table)
    if setup.plan and setup.plan.traits.shape_known:
        draw_outlines(table, "laid_out")


def _in_play(table: Table) -> list[Figure]:
    return [figure for group in table.fighting() or [table.state.party] for figure in group.figures]


def _end_turn(table: Table) -> None:
    state = table.state
    if "turn_ends" in table.heard and state.dungeon.areas:
        happens_to(table, "turn_ends", _in_play(table))
        settle(table)
        if table.mode.outcome(table, outcome_of(state)):
            return
    table.mode.end_turn(table)
    state.turn += 1
    if table.wearing_off:
        wear_off(table)
    if not state.fight or state.fight.opened:
        _begin_turn(table)
        return
    if "fight_begins" in table.heard:
        happens_to(table, "fight_begins", _in_play(table))
        settle(table)
    if fight := state.fight:
        check_for_the_end(table, fight, open_fight(table, fight).side)


def _begin_turn(table: Table) -> None:
    state = table.state
    if state.fights:
        doubles = roll_activation(table)
        wander(table, doubles)
    elif state.wanderers:
        wander(table, doubles=False)
    state.exploring = not state.fight
