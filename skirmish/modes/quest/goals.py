"""The six goals. Each says where its work lies, what the work is, and what can undo it."""

from collections import Counter
from itertools import chain, count

from skirmish.dice.expression import Dice
from skirmish.model.dungeon import AreaKind
from skirmish.model.events import Tested
from skirmish.model.plan import Plan, Role
from skirmish.model.profile import Profile
from skirmish.model.results import ChallengeResult, FightResult, Status
from skirmish.model.state import Fight, Figure
from skirmish.modes.quest.settings import QuestSettings
from skirmish.modes.quest.state import QuestState, fail, progress_of, settled, succeed, tell
from skirmish.rules.exploring.challenges import challenge
from skirmish.rules.exploring.residents import seat_of_the_main_body
from skirmish.rules.exploring.traps import spring_new_trap
from skirmish.rules.exploring.wandering import draw_pef
from skirmish.rules.figures.leaders import leader_among, ready, specialist
from skirmish.rules.figures.mustering import recruit
from skirmish.rules.figures.wounds import die, lose_rep, set_status
from skirmish.rules.table import Table


def chambers_of(plan: Plan) -> list[int]:
    """In the order of the key; on a map that has none, its last area."""
    chambers = [area.id for area in plan.areas if area.kind is AreaKind.CHAMBER]
    return chambers or [plan.areas[-1].id]


def heart_of(plan: Plan) -> int:
    """Where the main body is, or will be at the latest."""
    if (seat := seat_of_the_main_body(plan)) is not None:
        return seat
    chambers = chambers_of(plan)
    return next((n for n in chambers if plan.key[n].role is Role.QUEST), chambers[-1])


class Aim:
    """A goal's rules. As they stand here they ask for nothing."""

    brief = ""
    """The story's words for what must be done."""
    triumph = ""
    task = ""
    """The words of the option that does the work at a site, if there is any."""
    chambers_only = True
    """Its sites are never passages or stairs."""

    def plan(self, quest: QuestSettings, plan: Plan) -> QuestState:
        return QuestState()

    def standing(self, progress: QuestState) -> str:
        """What is to be done, and how much of it has been."""
        raise NotImplementedError

    def imagine_site(self, table: Table, area: int) -> None:
        """Advice has no plan, so a new area stands in for a site: the last, past the main body."""
        state = table.state
        found = {site.planned for site in state.sites}
        unfound = [site for site in progress_of(table).sites if site not in found]
        fits = not self.chambers_only or state.dungeon.areas[area].kind is AreaKind.CHAMBER
        due = len(unfound) > 1 or (unfound and state.main_body_met)
        if fits and due and state.sites[area].planned is None:
            state.sites[area].planned = unfound[-1]

    def arrive(self, table: Table, quest: QuestSettings, site: int) -> None:
        """The party has come to one of the sites for the first time."""

    def work(self, table: Table, quest: QuestSettings, area: int, site: int) -> None:
        """Spend a turn on the task."""

    def fell(self, table: Table, quest: QuestSettings, figure: Figure) -> None:
        """A figure has been put out or killed."""

    def after(self, table: Table, quest: QuestSettings, fight: Fight, result: FightResult) -> None:
        """A fight is over."""

    def check_progress(self, table: Table) -> None:
        """A turn out of a fight is over."""


class Slay(Aim):
    brief = "The quest is to slay the Big Bad, who leads the main body."
    triumph = "The boss is slain"

    def standing(self, progress: QuestState) -> str:
        return "find and slay the boss"

    def fell(self, table: Table, quest: QuestSettings, figure: Figure) -> None:
        if figure.big_bad and not settled(table):
            succeed(table, "quest_slay", "That is the head that the party came for.")

    def after(self, table: Table, quest: QuestSettings, fight: Fight, result: FightResult) -> None:
        met = (figure for group in fight.groups for figure in table.state.groups[group].figures)
        boss = next((figure for figure in met if figure.big_bad), None)
        heroes = table.state.party.ready
        if boss is None or settled(table) or not heroes:
            return
        if boss.status in (Status.OUT, Status.DEAD):
            self.fell(table, quest, boss)  # By the player's ruling, or it would be settled.
            return
        if result is not FightResult.WON:
            fail(table, "quest_slay", "The boss will be long gone before anyone comes back.")
            return
        runner = max(heroes, key=lambda hero: (hero.abilities.move, hero.rep))
        roll = table.pass_test("quest_slay", runner, runner.rep)
        caught = roll.score >= quest.chase_passes
        table.emit(Tested, "quest_slay", runner.id, roll, "caught" if caught else "gets_away")
        if caught:
            if table.setup.villain:
                set_status(table, "quest_slay", boss, Status.DEAD, runner)
            succeed(table, "quest_slay", "{} runs the fleeing boss down.", runner.id)
        else:
            fail(table, "quest_slay", "{} gives chase, but the boss gets away.", runner.id)


class Clear(Aim):
    brief = "The quest is to clear the place out, to the last chamber."
    triumph = "The lair is cleared"

    def plan(self, quest: QuestSettings, plan: Plan) -> QuestState:
        return QuestState(chambers := chambers_of(plan), needed=len(chambers))

    def standing(self, progress: QuestState) -> str:
        return f"clear the lair ({progress.done} of {progress.needed} chambers)"

    def arrive(self, table: Table, quest: QuestSettings, site: int) -> None:
        if _ticked_off(table, site):
            succeed(table, "quest_clear", "That was the last chamber.")


class MapALevel(Aim):
    brief = "The quest is to map one whole level, and bring the map back."
    triumph = "The level is mapped"
    chambers_only = False

    def plan(self, quest: QuestSettings, plan: Plan) -> QuestState:
        sizes = Counter(plan.areas[n].level for n in chambers_of(plan))
        ((level, _),) = sizes.most_common(1)
        areas = [area.id for area in plan.areas if area.level == level]
        return QuestState(areas, needed=-(-len(areas) * quest.map_percent // 100))

    def standing(self, progress: QuestState) -> str:
        return f"map the level ({progress.done} of {progress.needed} areas)"

    def arrive(self, table: Table, quest: QuestSettings, site: int) -> None:
        if _ticked_off(table, site):
            succeed(table, "quest_map", "With that, the map is good enough to sell.")


def _ticked_off(table: Table, site: int) -> bool:
    """Count a site as done, and say whether it was the last one needed."""
    progress = progress_of(table)
    progress.sites.remove(site)
    progress.done += 1
    return progress.done == progress.needed


class RescueCaptives(Aim):
    brief = "The quest is to find the captives, and bring them out alive."
    triumph = "The captives are safe"
    task = "Free the captives"

    def plan(self, quest: QuestSettings, plan: Plan) -> QuestState:
        cells = _cells_of(plan)
        return QuestState(
            list(cells[: quest.captives]), needed=-(-quest.captives // 2), cells=cells
        )

    def standing(self, progress: QuestState) -> str:
        return f"rescue the captives ({progress.done} in tow; {progress.needed} must live)"

    def arrive(self, table: Table, quest: QuestSettings, site: int) -> None:
        tell(table, "quest_rescue", "There are captives here, chained to the wall.")

    def work(self, table: Table, quest: QuestSettings, area: int, site: int) -> None:
        progress, figure = progress_of(table), specialist(table.state.party)
        result = challenge(table, figure, difficult=False)
        if result is ChallengeResult.UNDECIDED:
            return
        # Advice plays without the plan, and older saves have no `cells`.
        plan = table.setup.plan
        cells = _cells_of(plan) if plan else progress.cells or tuple(progress.sites)
        progress.sites.remove(site)
        held = len(range(cells.index(site), quest.captives, len(cells)))
        freed = [_free_a_captive(table, quest) for _ in range(held)]
        progress.captives += [captive.id for captive in freed]
        progress.done += held
        if result is ChallengeResult.SUCCESS:
            tell(table, "quest_rescue", "{} has the chains off without a sound.", figure.id)
        else:
            tell(table, "quest_rescue", "{} has to break the chains, and is heard.", figure.id)
            draw_pef(table, "quest_rescue")
        *others, last = (captive.name for captive in freed)
        who = f"{', '.join(others)} and {last} fall" if others else f"{last} falls"
        tell(table, "quest_rescue", f"{who} in at the back.")
        self.check_progress(table)

    def fell(self, table: Table, quest: QuestSettings, figure: Figure) -> None:
        if figure.id in progress_of(table).captives and figure.status is Status.OUT:
            _risk(table, figure, quest.captive_dies_on, table.figures.get(figure.felled_by or ""))

    def after(self, table: Table, quest: QuestSettings, fight: Fight, result: FightResult) -> None:
        if result is not FightResult.WON:
            for captive in ready(table.figures[each] for each in progress_of(table).captives):
                _risk(table, captive, quest.captive_left_on, None)
                if captive.status is Status.DEAD:
                    tell(table, "quest_rescue", f"{captive.name} cannot keep up, and is cut down.")
        self.check_progress(table)

    def check_progress(self, table: Table) -> None:
        """One who has run for it is taken to have got out."""
        progress = progress_of(table)
        living = [c for c in progress.captives if table.figures[c].status is not Status.DEAD]
        progress.done -= len(progress.captives) - len(living)
        progress.captives = living
        if progress.sites or table.state.objective_lost:
            return
        if progress.done < progress.needed:
            fail(table, "quest_rescue", "Too few are left to call it a rescue.")
        elif not settled(table):
            succeed(table, "quest_rescue", "Those are the last of them: now to get them home.")


def _cells_of(plan: Plan) -> tuple[int, ...]:
    chambers = chambers_of(plan)
    return tuple(dict.fromkeys((heart_of(plan), chambers[len(chambers) // 2])))


def _free_a_captive(table: Table, quest: QuestSettings) -> Figure:
    taken = {figure.name for figure in table.state.party.figures}
    names = chain(quest.captive_names, (f"Captive {n}" for n in count(1)))
    captive = Profile(next(name for name in names if name not in taken), quest.captive_rep)
    return recruit(table, "quest_rescue", table.state.party, captive)


def _risk(table: Table, captive: Figure, dies_on: int, by: Figure | None) -> None:
    if table.total(Dice(1), "quest_rescue") <= dies_on:
        die(table, "quest_rescue", captive, by)


class Recover(Aim):
    brief = "The quest is to find the relic, and carry it out."
    triumph = "The relic is recovered"
    task = "Take the relic"

    def plan(self, quest: QuestSettings, plan: Plan) -> QuestState:
        return QuestState([heart_of(plan)])

    def standing(self, progress: QuestState) -> str:
        return "find the relic, and carry it out"

    def arrive(self, table: Table, quest: QuestSettings, site: int) -> None:
        tell(table, "quest_relic", "The relic is here, on a plinth that looks too inviting.")

    def work(self, table: Table, quest: QuestSettings, area: int, site: int) -> None:
        progress, figure = progress_of(table), specialist(table.state.party)
        spring_new_trap(table, area, figure)
        if figure.status is Status.READY:
            progress.sites, progress.bearer = [], figure.id
            succeed(table, "quest_relic", "{} lifts the relic from its place.", figure.id)

    def after(self, table: Table, quest: QuestSettings, fight: Fight, result: FightResult) -> None:
        progress, heroes = progress_of(table), table.state.party.ready
        if not progress.bearer or not heroes or table.figures[progress.bearer] in heroes:
            return
        if result is FightResult.WON:
            progress.bearer = leader_among(heroes).id
            tell(table, "quest_relic", "{} takes up the relic.", progress.bearer)
        else:
            fail(table, "quest_relic", "The relic is lost with {}.", progress.bearer)
            progress.bearer = None


class Cleanse(Aim):
    brief = "The quest is to find the defiled shrine, and cleanse it."
    triumph = "The shrine is cleansed"
    task = "Perform the rite at the shrine"

    def plan(self, quest: QuestSettings, plan: Plan) -> QuestState:
        return QuestState([heart_of(plan)], needed=quest.rite_passes)

    def standing(self, progress: QuestState) -> str:
        return f"cleanse the shrine ({progress.done} of {progress.needed} passes)"

    def arrive(self, table: Table, quest: QuestSettings, site: int) -> None:
        tell(table, "quest_cleanse", "Here is the shrine, daubed with filth.")

    def work(self, table: Table, quest: QuestSettings, area: int, site: int) -> None:
        def holy(figure: Figure) -> bool:
            return figure.abilities.healer or figure.abilities.caster

        progress = progress_of(table)
        figure = max(table.state.party.ready, key=lambda f: (holy(f), f.rep))
        dice = table.rules.dice.test_dice + holy(figure)
        roll = table.pass_test("quest_cleanse", figure, figure.rep, dice)
        table.emit(Tested, "quest_cleanse", figure.id, roll, "heard" if roll.score else "falters")
        progress.done = min(progress.needed, progress.done + roll.score)
        if progress.done == progress.needed:
            progress.sites = []
            succeed(table, "quest_cleanse", "{} ends the rite, and the air is clean.", figure.id)
        elif not roll.score:
            tell(table, "quest_cleanse", "{} falters in the rite, and is answered.", figure.id)
            lose_rep(table, "quest_cleanse", figure)
            draw_pef(table, "quest_cleanse")
