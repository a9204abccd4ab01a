"""How a goal plugs into the crawl."""

from typing import ClassVar

from attrs import evolve, frozen

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.dungeon import Area
from skirmish.model.facts import Summary
from skirmish.model.profile import Profile
from skirmish.model.results import FightResult, Outcome
from skirmish.model.setup import Setup
from skirmish.model.state import PARTY, Fight, Figure, Group
from skirmish.model.world import Goal, Twist
from skirmish.modes.quest import field, goals, twists
from skirmish.modes.quest.events import QuestNews, QuestTold
from skirmish.modes.quest.settings import QuestSettings
from skirmish.modes.quest.state import progress_of, settled
from skirmish.rules.combat.fights import got_away
from skirmish.rules.table import Table

AIMS: dict[Goal, goals.Aim] = {
    Goal.SLAY: goals.Slay(),
    Goal.CLEAR: goals.Clear(),
    Goal.RESCUE: goals.RescueCaptives(),
    Goal.RELIC: goals.Recover(),
    Goal.MAP: goals.MapALevel(),
    Goal.CLEANSE: goals.Cleanse(),
    Goal.FIELD: field.FieldFight(),
}


def _heroes(table: Table) -> Group:
    """The party without its captives."""
    return Group(PARTY, PARTY, [table.figures[hero] for hero in table.state.roster])


@frozen(kw_only=True)
class Quest(QuestSettings):
    tag = "quest"
    own_objective: ClassVar[bool] = True

    @property
    def aim(self) -> goals.Aim:
        return AIMS[self.sought]

    @property
    def in_the_open(self) -> bool:
        return self.sought is Goal.FIELD

    @property
    def has_a_garrison(self) -> bool:
        return not self.in_the_open

    def prepare(self, setup: Setup, seed: int) -> Setup:
        twist = setup.scenario.twist if self.twist is Twist.NONE else self.twist
        story = evolve(setup.scenario, twist=Twist.NONE if self.in_the_open else twist)
        if self.in_the_open:
            return evolve(setup, scenario=story, plan=field.open_ground(seed), recipe=None)
        return twists.with_a_size(evolve(setup, scenario=story))

    def in_play(self, profile: Profile) -> Profile:
        return field.at_the_gallop(profile) if self.in_the_open else profile

    def begin(self, table: Table) -> None:
        plan = table.setup.plan
        assert plan
        progress = table.state.mode = self.aim.plan(self, plan)
        table.emit(QuestTold, "quest", QuestNews.BRIEFED, self.aim.brief)
        progress.last_turn = twists.last_turn(table.setup)

    def goal_met(self, table: Table) -> bool:
        return progress_of(table).achieved

    def stock(self, table: Table, area: Area) -> bool:
        if self.in_the_open:
            field.take_the_field(table, area, self.threat)
        return self.in_the_open

    def entered(self, table: Table, area: int, first_time: bool) -> None:
        state = table.state
        if not first_time or not state.party.ready or self.in_the_open:
            return
        if table.setup.plan is None:
            self.aim.imagine_site(table, area)
        site = state.sites[area].planned
        if site is not None and site in progress_of(table).sites and not settled(table):
            self.aim.arrive(table, self, site)

    def end_turn(self, table: Table) -> None:
        if not table.state.fight and table.state.party.area is not None:
            self.aim.check_progress(table)

    def options(self, table: Table, usual: list[Option]) -> list[Option]:
        state = table.state
        assert state.party.area is not None
        if not self.aim.task or settled(table) or state.sites[state.party.area].live_trap:
            return usual
        sites = progress_of(table).sites
        found = [n for n, site in enumerate(state.sites) if site.visited and site.planned in sites]
        return [*(Option(Verb.TASK, str(area)) for area in found), *usual]

    def pursue(self, table: Table, errand: Answer) -> bool:
        if errand.verb is not Verb.TASK:
            return False
        state, area = table.state, int(errand.subject)
        site = state.sites[area].planned
        if state.party.area == area and site is not None:
            self.aim.work(table, self, area, site)
        else:
            state.party.errand, state.exploring = Answer(Verb.GO, "", (errand.subject,)), True
        return True

    def awaiting_orders(self, table: Table, figures: list[Figure]) -> list[Figure]:
        """Captives cower while there is a hero on the field to fight for them."""
        captives = progress_of(table).captives
        if not captives or not _heroes(table).on_map:
            return figures
        return [figure for figure in figures if figure.id not in captives]

    def fell(self, table: Table, figure: Figure, by: Figure | None) -> None:
        self.aim.fell(table, self, figure)

    def fight_ended(self, table: Table, fight: Fight, result: FightResult) -> None:
        self.aim.after(table, self, fight, result)

    def outcome(self, table: Table, usual: Outcome | None) -> Outcome | None:
        state = table.state
        if progress_of(table).captives and not state.fight and not _heroes(table).ready:
            # Captives do not go on by themselves.
            return Outcome.WITHDREW if got_away(_heroes(table)) else Outcome.WIPED_OUT
        return usual or (Outcome.SUCCESS if self.in_the_open and state.objective_met else None)

    def opening(self, setup: Setup, usual: list[str]) -> list[str]:
        if self.in_the_open:
            return [f"The way is barred at {setup.scenario.title}."]
        return usual

    def ending(self, setup: Setup, summary: Summary, usual: list[str]) -> list[str]:
        won = summary.outcome is Outcome.SUCCESS
        if self.in_the_open:
            return [f"{self.aim.triumph}." if won else "The field is left to the enemy."]
        verdict = f"{self.aim.triumph}, and the quest is done." if won else "The quest has failed."
        return [usual[0], verdict]

    def goal(self, view: View) -> str:
        if view.objective_lost:
            return "the quest has failed"
        if view.objective_met:
            return "the quest is done, once the party is out"
        progress = progress_of(view)
        by = f", by turn {progress.last_turn}" if progress.last_turn else ""
        return self.aim.standing(progress) + by

    def remark(self, view: View, hero: Figure) -> str:
        return "captive" if hero.id in progress_of(view).captives else ""

    def takes_orders(self, view: View, figure: Figure) -> bool:
        captives = progress_of(view).captives
        return figure.id not in captives or all(f.id in captives for f in view.party.on_map)

    def prompt(self, view: View, decision: Decision) -> str | None:
        if self.in_the_open and decision.kind is Question.EXPLORE:
            return "The enemy bar the way."
        return None

    def label(self, view: View, decision: Decision, option: Option) -> str | None:
        if self.in_the_open and option.verb is Verb.ENTER:
            return "Take the field"
        if option.verb is Verb.WITHDRAW:
            boss = self.sought is Goal.SLAY and any(foe.big_bad for foe in view.foes())
            return "Withdraw (the boss escapes)" if boss else "Withdraw"
        if option.verb is not Verb.TASK:
            return None
        area = view.dungeon.areas[int(option.subject)]
        return self.aim.task + ("" if area.id == view.party.area else f": go back to {area.name}")
