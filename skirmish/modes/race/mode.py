"""Where the race plugs into the engine."""

from collections import Counter

from attrs import evolve, frozen

from skirmish.bots.adviser import Counsel
from skirmish.bots.bold import Bold
from skirmish.bots.random_bot import Chance
from skirmish.data import bundled_table
from skirmish.engine.view import Player, View
from skirmish.errors import InputError, unknown
from skirmish.model.decisions import Answer, Decision, Option
from skirmish.model.dungeon import Area
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import FightResult, Outcome
from skirmish.model.setup import Setup, Twist
from skirmish.model.state import ENEMY, PARTY, Fight, Figure
from skirmish.modes.dungeons import stocked_as, to_be_filled, was_set
from skirmish.modes.overlays import laid_over
from skirmish.modes.race import chambers, clashes, turns, words
from skirmish.modes.race.board import as_a_board, board, on_its_own_board, zones
from skirmish.modes.race.bots import Racer, counsel_for
from skirmish.modes.race.events import Slew, TreasureSource
from skirmish.modes.race.levels import SIX_SPELLS
from skirmish.modes.race.settings import (
    FEWEST_HEROES,
    MOST_HEROES,
    MOST_LEVELS,
    Calling,
    RaceSettings,
    calling_of,
)
from skirmish.modes.race.state import hero_of, level_at, standings
from skirmish.rules.exploring.turn import ENTRANCE
from skirmish.rules.table import Table


@frozen(kw_only=True)
class Race(RaceSettings):
    has_a_garrison = False
    needs_a_plan = own_approach = True
    secret_plan = False

    def parties(self, heroes: Roster) -> dict[str, Roster]:
        """Each hero's side is called by its class: `elf`, and then `elf-2`."""
        counts, sides = Counter[str](), {}
        for hero in heroes.figures:
            counts[calling := calling_of(hero).value] += 1
            side = calling if counts[calling] == 1 else f"{calling}-{counts[calling]}"
            sides[side] = Roster(hero.name, (hero,))
        named = dict.fromkeys(self.only.casefold().replace(",", " ").split())
        for side in named:
            if side not in sides:
                raise InputError(f"only: {unknown('side', side, sides)}")
        racing = [side for side in sides if side in named] or list(sides)[: self.heroes]
        if not FEWEST_HEROES <= len(racing) <= MOST_HEROES:
            raise InputError(
                f"a race takes {FEWEST_HEROES} to {MOST_HEROES} heroes, and this has {len(racing)}"
            )
        return {side: sides[side] for side in racing}

    def prepare(self, setup: Setup, seed: int) -> Setup:
        self._check(setup)
        party = evolve(setup.party, figures=tuple(map(_fit_to_race, setup.party.figures)))
        setup = evolve(to_be_filled(setup, "a race"), party=party)
        setup = laid_over(setup, bundled_table("perks.toml"))
        if not on_its_own_board(setup):
            return setup
        plan = board(len(self.levels), self.chambers, setup.rules.lair.w, seed)
        recipe = setup.recipe and evolve(setup.recipe, preset=None)
        return evolve(setup, plan=evolve(plan, title=setup.scenario.title), recipe=recipe)

    def furnish(self, setup: Setup, seed: int) -> Setup:
        assert setup.plan, "`prepare` has given it one"
        return evolve(setup, plan=as_a_board(setup.plan))

    def _check(self, setup: Setup) -> None:
        if setup.scenario.objectives or setup.scenario.twist in (Twist.DEADLINE, Twist.ALARM):
            raise InputError(
                "a race is won by gold alone, so it takes no objectives, deadline or alarm"
            )
        if not on_its_own_board(setup) and was_set(setup, "chambers"):
            raise InputError(
                "chambers is the size of the race's own board, and of no other dungeon"
            )
        if not 1 <= len(self.levels) <= MOST_LEVELS:
            raise InputError(f"a race takes 1 to {MOST_LEVELS} levels")
        for calling in Calling:
            if calling not in self.classes:
                raise InputError(f'the race has no class "{calling}"')
        for trait in (SIX_SPELLS, *(perk for each in self.classes.values() for perk in each.perks)):
            if trait not in setup.rules.traits:
                raise InputError(unknown("perk", trait, setup.rules.traits))

    def players(self, setup: Setup, usual: dict[str, Player]) -> dict[str, Player]:
        bot = usual[PARTY]
        racer = bot if isinstance(bot, Chance) else Racer(self, bot, isinstance(bot, Bold))
        return {**dict.fromkeys(self.parties(setup.party), racer), ENEMY: usual[ENEMY]}

    @property
    def counsel(self) -> Counsel:
        return counsel_for(self)

    def begin(self, table: Table) -> None:
        turns.sides(table, self)

    def step(self, table: Table) -> bool:
        state, race = table.state, standings(table.state.mode)
        if not state.fight and (fallen := turns.the_fallen(state)):
            for party in fallen:
                clashes.start_again(table, party)
        elif state.party.area is None:
            turns.come_out(table)
        elif state.fight and state.fight.doorway is not None and race.squared_up < state.fights:
            race.squared_up = state.fights
            clashes.square_up(table, self, state.fight)
        else:
            return False
        return True

    def end_turn(self, table: Table) -> None:
        if table.state.turn and not table.state.fight:
            turns.pass_the_turn(table, self)

    def options(self, table: Table, usual: list[Option]) -> list[Option]:
        return turns.choices(table, self, usual)

    def pursue(self, table: Table, errand: Answer) -> bool:
        return turns.carry_out(table, self, errand)

    def stock(self, table: Table, area: Area) -> bool:
        race, plan = standings(table.state.mode), table.setup.plan
        if plan and not race.corridors:
            planned = table.state.sites[area.id].planned or ENTRANCE
            race.zones[area.id] = zones(plan, len(self.levels))[planned]
        if chambers.holds_treasure(area):
            chambers.stock(table, self, area, stocked_as(table, area))
        return True

    def entered(self, table: Table, area: int, first_time: bool) -> None:
        race = standings(table.state.mode)
        race.purses[table.state.active].watched = False
        if area in race.hoards:
            chambers.reach_for_the_treasure(table, self, table.state.dungeon.areas[area])
        elif area == ENTRANCE:
            turns.relearn_spells(table)

    def gold_found(self, table: Table, gold: int) -> None:
        if gold > 0:
            chambers.take(table, hero_of(table.state.party), [gold], TreasureSource.FOUND)

    def fell(self, table: Table, figure: Figure, by: Figure | None) -> None:
        state = table.state
        if figure.side == ENEMY and figure.times_felled == 1 and by and by.hero and state.fight:
            xp, level = figure.profile.experience, level_at(state, state.fight.area)
            standings(state.mode).purses[by.side].kills.append(xp)
            table.emit(Slew, "perks", by.id, figure.id, level, xp)

    def fight_ended(self, table: Table, fight: Fight, result: FightResult) -> None:
        clashes.share_the_spoils(table, fight, result)

    def outcome(self, table: Table, usual: Outcome | None) -> Outcome | None:
        return Outcome.SUCCESS if table.state.winner else None

    def goal(self, view: View) -> str:
        return words.goal(view)

    def remark(self, view: View, hero: Figure) -> str:
        purse = standings(view.mode_state).purses[hero.side]
        return f"{100 * purse.gold // purse.goal:3}% of goal"

    def prompt(self, view: View, decision: Decision) -> str | None:
        return words.prompt(view, decision)

    def label(self, view: View, decision: Decision, option: Option) -> str | None:
        return words.label(view, self, decision, option)


def _fit_to_race(hero: Profile) -> Profile:
    """Nobody is a Star, since all start again; and a wizard has only so many spells."""
    limited = calling_of(hero) is Calling.WIZARD and SIX_SPELLS not in hero.traits
    return evolve(hero, star=False, traits=hero.traits + (SIX_SPELLS,) * limited)
