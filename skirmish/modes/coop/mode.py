"""Where the cooperative game plugs into the engine."""

from attrs import evolve, frozen

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.dungeon import Area, AreaKind
from skirmish.model.facts import Summary
from skirmish.model.plan import Contents
from skirmish.model.results import FightResult, Force, Outcome, Status
from skirmish.model.setup import Setup
from skirmish.model.state import Fight, Figure
from skirmish.modes.coop import encounters
from skirmish.modes.coop.arranging import arrange, brief_for, with_terrain
from skirmish.modes.coop.events import Briefed, Diced, TableArranged
from skirmish.modes.coop.finds import look_around
from skirmish.modes.coop.objectives import count_up, with_its_task
from skirmish.modes.coop.preparing import check, with_habits, with_rooms
from skirmish.modes.coop.settings import Complication, CoopSettings
from skirmish.modes.coop.state import delve_of
from skirmish.modes.dungeons import stocked_as, to_be_filled, unpeopled
from skirmish.modes.variant import BOSS
from skirmish.rules.table import Table

COMB = Option(Verb.SEARCH, "table")
"""A search, so that every bot takes it when no way on is left."""


@frozen(kw_only=True)
class Coop(CoopSettings):
    has_a_garrison = False
    chief = BOSS
    needs_a_plan = True

    @property
    def usual_party(self) -> str:
        return self.levels[max(1, self.level) - 1].party

    def usual_army(self, party_cv: int) -> str:
        return self.levels[self.level_for(party_cv) - 1].army

    def prepare(self, setup: Setup, seed: int) -> Setup:
        check(setup, self)
        setup = with_habits(to_be_filled(setup, "a coop game"), self)
        brief = brief_for(self, setup.party.cv, seed)
        setup = with_its_task(setup, brief.objective, brief.row.target_cv)
        return with_rooms(setup, brief.row.rooms)

    def furnish(self, setup: Setup, seed: int) -> Setup:
        assert setup.plan, "`prepare` has refused a setup with no dungeon"
        plan, brief = unpeopled(setup.plan), brief_for(self, setup.party.cv, seed)
        if Complication.TERRAIN in brief.complications:
            plan = with_terrain(plan, self, brief.terrain_places, seed)
        return evolve(setup, plan=plan)

    def begin(self, table: Table) -> None:
        state, setup = table.state, table.setup
        assert setup.plan
        brief = brief_for(self, state.party_cv, state.seed)
        rooms = sum(area.kind is AreaKind.CHAMBER for area in setup.plan.areas)
        army = setup.armies[state.army]
        delve, rolls = arrange(self, brief, rooms, army, table.rules, state.seed)
        state.mode = delve
        if brief.rolls:
            table.emit(Diced, "coop_objective", "task", brief.rolls)
        facts = (brief.level, brief.objective, brief.row.target_cv, brief.complications)
        table.emit(Briefed, "coop_objective", *facts)
        table.emit(Diced, "dungeon_table", "tables", tuple(rolls))
        for rule, name, slots in (
            ("dungeon_table", "dungeon", delve.slots),
            ("evolution", "evolution", [[entry] for entry in delve.evolution]),
            ("wandering_monsters", "wandering", [[entry] for entry in delve.wandering]),
            ("upgrades", "upgrade", [[entry] for entry in delve.upgrades]),
        ):
            if slots:
                table.emit(TableArranged, rule, name, tuple(tuple(map(str, s)) for s in slots))

    def stock(self, table: Table, area: Area) -> bool:
        if area.kind is AreaKind.CHAMBER and stocked_as(table, area) in (None, Contents.MONSTER):
            encounters.roll_encounter(table, delve_of(table.state.mode), area.id, Force.RESIDENTS)
        return True

    def end_turn(self, table: Table) -> None:
        state, delve = table.state, delve_of(table.state.mode)
        if state.party.area is None and not state.fight:
            return
        if state.fight is None and state.party.area is not None:
            look_around(table, delve, state.party.area)
            count_up(table, delve)
        if not state.party.ready or (state.fight and not state.fight.opened):
            return
        if delve.lurkers:
            encounters.spring_lurker(table, delve)
        elif delve.wandering and not state.fight:
            encounters.check_for_wanderers(table, delve, self.wandering_die)

    def fight_ended(self, table: Table, fight: Fight, result: FightResult) -> None:
        if encounters.characters(table):
            count_up(table, delve_of(table.state.mode))

    def options(self, table: Table, usual: list[Option]) -> list[Option]:
        """Combing takes the place of a search that cannot fail, and would find nothing."""
        state, delve = table.state, delve_of(table.state.mode)
        if state.objective_met or state.objective_lost or state.chambers < delve.rooms:
            return usual
        if not all(site.visited for site in state.sites) or usual[0].verb is Verb.TRAP:
            return usual
        rest = [option for option in usual if option.verb not in (Verb.SEARCH, Verb.WAY)]
        return [COMB, *rest] if encounters.has_room(table) else usual

    def pursue(self, table: Table, errand: Answer) -> bool:
        if combing := errand == COMB.answer():
            encounters.comb(table, delve_of(table.state.mode))
        return combing

    def saves_from_death(self, table: Table, figure: Figure, by: Figure | None) -> bool:
        return encounters.escapes(table, delve_of(table.state.mode), figure)

    def fell(self, table: Table, figure: Figure, by: Figure | None) -> None:
        if figure.status is Status.OUT:
            encounters.escapes(table, delve_of(table.state.mode), figure)

    def outcome(self, table: Table, usual: Outcome | None) -> Outcome | None:
        """Friends do not go on by themselves."""
        if usual or table.state.fight or encounters.characters(table):
            return usual
        return Outcome.WITHDREW

    def opening(self, setup: Setup, usual: list[str]) -> list[str]:
        """There are no PEFs to explain, and the briefing follows."""
        return usual[:-1]

    def ending(self, setup: Setup, summary: Summary, usual: list[str]) -> list[str]:
        done = summary.outcome is Outcome.SUCCESS
        return [
            usual[0],
            "The task is done, and the crawl is a success." if done else "The task has failed.",
        ]

    def goal(self, view: View) -> str | None:
        settled = view.objective_met or view.objective_lost
        return "find the key" if delve_of(view.mode_state).locked and not settled else None

    def remark(self, view: View, hero: Figure) -> str:
        return "friend" * (hero.id in delve_of(view.mode_state).friends)

    def label(self, view: View, decision: Decision, option: Option) -> str | None:
        if option != COMB:
            return None
        left = sum(map(len, delve_of(view.mode_state).slots))
        return f"Comb the dungeon for another encounter ({left} left on the table)"
