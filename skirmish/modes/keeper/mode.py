"""Where a quest plugs into the engine."""

from attrs import evolve, frozen

from skirmish.bots.adviser import Counsel
from skirmish.bots.random_bot import Chance
from skirmish.engine.view import Player, View
from skirmish.errors import InputError
from skirmish.model.decisions import Answer, Decision, Option, Verb
from skirmish.model.dungeon import Area
from skirmish.model.facts import Summary
from skirmish.model.results import FightResult, Outcome
from skirmish.model.setup import Setup
from skirmish.model.state import ENEMY, PARTY, Fight, Figure
from skirmish.modes.keeper import boss, cards, rooms, spirits, words
from skirmish.modes.keeper.bots import COUNSEL, Keeping, Questing
from skirmish.modes.keeper.events import Hoard
from skirmish.modes.keeper.preparing import for_the_quest
from skirmish.modes.keeper.settings import Cause, KeeperSettings
from skirmish.modes.keeper.state import KeeperState, quest_in, restless
from skirmish.modes.variant import BOSS
from skirmish.rules.exploring.resting import rest
from skirmish.rules.table import Table


@frozen(kw_only=True)
class Keeper(KeeperSettings):
    has_a_garrison = False
    chief = BOSS

    def for_a_band(self, quests_won: int) -> "Keeper":
        if self.quest:
            return self
        if quests_won >= len(self.quests):
            raise InputError(
                "the band has won every quest: choose one to play again",
                to_type="Add --set quest=N.",
            )
        return evolve(self, quest=quests_won + 1)

    @property
    def chain(self) -> tuple[str, ...]:
        return tuple(quest.title for quest in self.quests)

    @property
    def link_in_chain(self) -> int:
        return self.number

    def prepare(self, setup: Setup, seed: int) -> Setup:
        return for_the_quest(self, setup)

    def furnish(self, setup: Setup, seed: int) -> Setup:
        return evolve(setup, plan=rooms.with_a_throne(setup.plan)) if setup.plan else setup

    def players(self, setup: Setup, usual: dict[str, Player]) -> dict[str, Player]:
        heroes = usual[PARTY] if isinstance(usual[PARTY], Chance) else Questing(usual[PARTY])
        return {PARTY: heroes, ENEMY: Keeping(usual[ENEMY])}

    @property
    def counsel(self) -> Counsel:
        return COUNSEL

    def begin(self, table: Table) -> None:
        table.state.mode = KeeperState(might=self.sheet.might)
        cards.deal_spells(table)
        boss.weigh_the_kit(table)

    def step(self, table: Table) -> bool:
        state = table.state
        if state.fight:
            return cards.before_the_fight(table, state.fight)
        if spirits.raise_spirits(table) or spirits.regather(table) or boss.grow(table):
            return True
        if not state.exploring or state.party.area is None or state.objective_lost:
            return False
        if not (boss.hunt(table) or cards.keepers_turn(table)):
            return False
        state.exploring = not state.fight
        return True

    def end_turn(self, table: Table) -> None:
        spirits.drift(table)
        state, clock = table.state, self.sheet.clock
        if clock and state.turn and not state.turn % clock and not state.main_body_met:
            boss.feed(table, Cause.CLOCK)

    def options(self, table: Table, usual: list[Option]) -> list[Option]:
        own = [*spirits.fetch_options(table, usual), *rooms.room_options(table)]
        own += cards.playable(table)
        # Going somewhere and going home stay at the foot of the list.
        foot = (n for n, option in enumerate(usual) if n and option.verb in (Verb.GO, Verb.LEAVE))
        at = next(foot, len(usual))
        return [*usual[:at], *own, *usual[at:]]

    def pursue(self, table: Table, errand: Answer) -> bool:
        party = table.state.party
        match errand.verb:
            case Verb.REST if rest(table, party):
                boss.feed(table, Cause.REST)
            case Verb.REST:
                party.errand = errand
            case Verb.RANSACK:
                rooms.ransack(table)
            case Verb.BREAK:
                rooms.break_ward(table)
            case Verb.FETCH:
                spirits.fetch(table, int(errand.subject))
            case Verb.PLAY:
                cards.play_from_hand(table, errand.subject)
            case _:
                return False
        return True

    def stock(self, table: Table, area: Area) -> bool:
        rooms.stock(table, area)
        return True

    def entered(self, table: Table, area: int, first_time: bool) -> None:
        if first_time:
            rooms.look_round(table, area)

    def fight_ended(self, table: Table, fight: Fight, result: FightResult) -> None:
        state = table.state
        if state.objective_met and state.party.ready:
            gold = table.total(self.hoard, "boss")
            state.gold += gold
            table.emit(Hoard, "boss", gold)
            # The quest ends here, so nobody walks in on whatever trap the room may have.
            fight.doorway = None
        elif not state.objective_lost and any(state.groups[g].main_body for g in fight.groups):
            # A hunter who has won holds a room that the party had been in. It is a way on again.
            state.sites[fight.area].visited = False

    def goal_met(self, table: Table) -> bool:
        return any(group.main_body and not group.ready for group in table.state.groups.values())

    def outcome(self, table: Table, usual: Outcome | None) -> Outcome | None:
        state = table.state
        if state.fight or not (usual or state.objective_met):
            return usual
        dead = spirits.restless_dead(table)
        left = state.party.area is None
        if dead and not (left or state.objective_met):
            return None
        spirits.bring_back(table, dead, feeding=False)
        return Outcome.SUCCESS if state.objective_met and state.party.ready else usual

    def opening(self, setup: Setup, usual: list[str]) -> list[str]:
        return words.opening(self, usual)

    def ending(self, setup: Setup, summary: Summary, usual: list[str]) -> list[str]:
        return words.ending(self, summary.outcome, usual)

    def goal(self, view: View) -> str:
        return words.goal(view)

    def status(self, view: View, hero: Figure) -> str:
        returning = restless(*quest_in(view), view.party, view.figures)
        return "spirit" if hero in returning else str(hero.status)

    def remark(self, view: View, hero: Figure) -> str:
        spirit = quest_in(view)[1].spirits.get(hero.id)
        return f"in {view.dungeon.areas[spirit.area].name}" if spirit else ""

    def prompt(self, view: View, decision: Decision) -> str | None:
        return words.prompt(view, decision)

    def label(self, view: View, decision: Decision, option: Option) -> str | None:
        return words.label(view, decision, option)
