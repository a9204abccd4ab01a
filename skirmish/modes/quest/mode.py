"""A crawl that has a goal, with the settings of goals and twists; or a fight in the open."""

from attrs import evolve, frozen

from skirmish.engine.view import View
from skirmish.errors import InputError
from skirmish.model.decisions import Decision, Option, Question, Verb
from skirmish.model.dungeon import Area
from skirmish.model.facts import Summary
from skirmish.model.profile import Profile
from skirmish.model.results import Outcome
from skirmish.model.setup import Goal, Setup, Twist
from skirmish.modes.quest import field
from skirmish.modes.quest.goals import triumph_of
from skirmish.modes.quest.settings import QuestSettings
from skirmish.rules.table import Table


@frozen(kw_only=True)
class Quest(QuestSettings):
    tag = "quest"

    @property
    def in_the_open(self) -> bool:
        return self.sought is Goal.FIELD

    @property
    def has_a_garrison(self) -> bool:
        return not self.in_the_open

    def prepare(self, setup: Setup, seed: int) -> Setup:
        if setup.scenario.goal not in (None, self.sought):
            raise InputError("a quest's goal is given in its [mode]: leave the other out")
        twist = setup.scenario.twist if self.twist is Twist.NONE else self.twist
        story = evolve(setup.scenario, goal=self.sought, twist=twist)
        if not self.in_the_open:
            return evolve(setup, scenario=story)
        story = evolve(story, twist=Twist.NONE)
        return evolve(setup, scenario=story, plan=field.open_ground(seed), recipe=None)

    def in_play(self, profile: Profile) -> Profile:
        return field.at_the_gallop(profile) if self.in_the_open else profile

    def stock(self, table: Table, area: Area) -> bool:
        if self.in_the_open:
            field.take_the_field(table, area, self.threat)
        return self.in_the_open

    def outcome(self, table: Table, usual: Outcome | None) -> Outcome | None:
        won = self.in_the_open and table.state.objective_met
        return usual or (Outcome.SUCCESS if won else None)

    def opening(self, setup: Setup, usual: list[str]) -> list[str]:
        return [f"The way is barred at {setup.scenario.title}."] if self.in_the_open else usual

    def ending(self, setup: Setup, summary: Summary, usual: list[str]) -> list[str]:
        won, triumph = summary.outcome is Outcome.SUCCESS, triumph_of(self.sought)
        if self.in_the_open:
            return [f"{triumph}." if won else "The field is left to the enemy."]
        return [usual[0], f"{triumph}, and the quest is done." if won else "The quest has failed."]

    def prompt(self, view: View, decision: Decision) -> str | None:
        if self.in_the_open and decision.kind is Question.EXPLORE:
            return "The enemy bar the way."
        return None

    def label(self, view: View, decision: Decision, option: Option) -> str | None:
        if self.in_the_open and option.verb is Verb.ENTER:
            return "Take the field"
        if option.verb is not Verb.WITHDRAW:
            return None
        boss = self.sought is Goal.SLAY and any(foe.big_bad for foe in view.foes())
        return "Withdraw (the boss escapes)" if boss else "Withdraw"
