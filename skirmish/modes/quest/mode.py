"""The quest's twists, and how a goal plugs into the crawl."""

from typing import ClassVar

from attrs import evolve, frozen

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.dungeon import Area
from skirmish.model.facts import Summary
from skirmish.model.presets import Growth
from skirmish.model.profile import Profile
from skirmish.model.results import FightResult, Force, Outcome
from skirmish.model.setup import Recipe, Setup
from skirmish.model.state import PARTY, Fight, Figure, Group
from skirmish.model.world import Goal, Twist
from skirmish.modes.quest import field, goals
from skirmish.modes.quest.events import QuestNews, QuestTold
from skirmish.modes.quest.settings import QuestSettings
from skirmish.modes.quest.state import fail, progress_of, settled, tell
from skirmish.modes.quest.words import TWISTS
from skirmish.rules.combat.fights import ambush, got_away
from skirmish.rules.exploring.mapping import draw_every_secret_door, draw_outlines
from skirmish.rules.figures.mustering import muster, new_band, share_of_party
from skirmish.rules.table import Table

_LOCKED = 33
"""Per cent of doors, as the lair's own table has it."""
_GRACE = 20
"""Turns that a deadline allows for fighting."""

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

    def prepare(self, setup: Setup, seed: int) -> Setup:
        """A goal must know how big the place is, so even the lair is laid out beforehand."""
        if self.in_the_open:
            return evolve(setup, plan=field.open_ground(seed), recipe=None)
        if setup.plan or setup.recipe:
            return setup
        lair = Growth(name="lair", chambers=self.lair_chambers, locked=_LOCKED)
        return evolve(setup, recipe=Recipe(preset=lair))

    def furnish(self, setup: Setup, seed: int) -> Setup:
        plan = setup.plan
        if plan is None or self.twist is not Twist.TRAPPED or self.in_the_open:
            return setup
        key = list(plan.key)
        for n in goals.chambers_of(plan)[::2]:
            key[n] = evolve(key[n], trap_level=key[n].trap_level or self.twist_trap_level)
        return evolve(setup, plan=evolve(plan, key=tuple(key)))

    def in_play(self, profile: Profile) -> Profile:
        return field.at_the_gallop(profile) if self.in_the_open else profile

    def begin(self, table: Table) -> None:
        plan = table.setup.plan
        assert plan
        progress = table.state.mode = self.aim.plan(self, plan)
        table.emit(QuestTold, "quest", QuestNews.BRIEFED, self.aim.brief)
        if self.twist is Twist.NONE or self.in_the_open:
            return
        words = TWISTS[self.twist]
        if self.twist is Twist.DEADLINE:
            progress.last_turn = _GRACE + self.turns_an_area * len(plan.areas)
            words += f" It must be done by turn {progress.last_turn}."
        table.emit(QuestTold, "quest_twists", QuestNews.BRIEFED, words)
        if self.twist is Twist.GUIDED:
            draw_outlines(table, "quest_twists")
            draw_every_secret_door(table, "quest_twists")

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
        state, progress = table.state, progress_of(table)
        if progress.last_turn == state.turn and not settled(table):
            fail(table, "quest_twists", "Time has run out.")
        if state.fight and state.fight.opened and not self.in_the_open:
            self._reinforce(table, state.fight)
        if state.fight or state.party.area is None:
            return
        self.aim.check_progress(table)
        if self.twist is Twist.ALARM and state.objective_met and not progress.alarms:
            progress.alarms += 1
            tell(table, "quest_twists", "A sentry has seen it all, and runs for help.")
            state.help_due.insert(0, state.turn)

    def _reinforce(self, table: Table, fight: Fight) -> None:
        """A twist's bands come to a fight, since a party can rest off one that it meets alone."""
        state, progress = table.state, progress_of(table)
        watched = self.twist is Twist.WATCHED and fight.doorway is not None
        if watched and progress.alarms < self.patrols and progress.patrolled != state.fights:
            percent, words = self.patrol_percent, "The patrols have been listening for just this."
        elif self.twist is Twist.ALARM and progress.alarms == 1:
            percent, words = self.alarm_percent, "The alarm has roused the whole place."
        else:
            return
        progress.alarms, progress.patrolled = progress.alarms + 1, state.fights
        tell(table, "quest_twists", words)
        band = new_band(table)
        muster(table, band, Force.WANDERERS, share_of_party(table, percent))
        ambush(table, band, state.groups[fight.groups[1]].places[0])

    def options(self, table: Table, usual: list[Option]) -> list[Option]:
        state = table.state
        if self.twist is Twist.SLEEPLESS:
            usual = [option for option in usual if option.verb is not Verb.REST]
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
