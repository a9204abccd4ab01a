"""The table that rules are played on: it rolls dice, asks the players and records events."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import ClassVar, Concatenate, ParamSpec

from attrs import frozen

from skirmish.dice.expression import MAX_DICE
from skirmish.dice.roller import Rolled, Roller
from skirmish.dice.source import DiceSource
from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.grid import Grid
from skirmish.dungeon.geometry.routes import Routes
from skirmish.model.abilities import Fixed, Modifiers
from skirmish.model.decisions import Answer, Decision, Option, Question
from skirmish.model.dungeon import Area, Square
from skirmish.model.events import Event, Picked, TableRolled
from skirmish.model.facts import Roll
from skirmish.model.mode_settings import ModeSettings
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Trigger
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import FightResult, Outcome
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup
from skirmish.model.state import PARTY, UNTIL, Fight, Figure, Group, State, square_of
from skirmish.rules.combat.sides import Sides
from skirmish.rules.effects.modifiers import number_for
from skirmish.rules.figures.abilities import abilities_under, as_it_stands

P = ParamSpec("P")

_NO_TURN = min(UNTIL.values())

_BARE_ROLLS = [Roll((), 0, score) for score in range(MAX_DICE + 1)]
"""The rules read only a roll's score and shield dice, so these serve when nobody is listening."""


@frozen(kw_only=True)
class Mode(ModeSettings):
    """The points at which a game may differ from the lair crawl, which is what they are here.

    The core rules never ask which mode is running. What it must remember is in `state.mode`.
    """

    own_approach: ClassVar[bool] = False
    """The mode sees to what heroes do at a door before the Test of Wills."""
    secret_plan: ClassVar[bool] = True
    """Its dungeon's plan holds what the players have not seen, so advice must not use it."""

    @property
    def has_a_garrison(self) -> bool:
        """There is a main body indoors: a villain, an alarm, and bands that may be got past."""
        return True

    def in_play(self, profile: Profile) -> Profile:
        """What a figure's abilities are worked out from. Its own profile stays as it is."""
        return profile

    def parties(self, heroes: Roster) -> dict[str, Roster]:
        """The heroes of each side. With several, the mode says whose turn it is: `state.active`."""
        return {PARTY: heroes}

    def begin(self, table: "Table") -> None:
        """The party has set out, and the first turn has not begun."""

    def step(self, table: "Table") -> bool:
        """Play the next step in place of the engine, and return True; or leave it."""
        return False

    def end_turn(self, table: "Table") -> None:
        """A turn is over, in a fight or out of one."""

    def options(self, table: "Table", usual: list[Option]) -> list[Option]:
        """What the party may do in an exploration turn."""
        return usual

    def pursue(self, table: "Table", errand: Answer) -> bool:
        """Give the turn to an option of the mode's own, and return True; or leave it."""
        return False

    def stock(self, table: "Table", area: Area) -> bool:
        """Settle who is in an area that has just been found, and return True; or leave it."""
        return False

    def entered(self, table: "Table", area: int, first_time: bool) -> None:
        """The party has walked into an area."""

    def gold_found(self, table: "Table", gold: int) -> None:
        """An effect has changed the party's gold by so much."""

    def goal_met(self, table: "Table") -> bool:
        """Whether it has what it asks for itself, besides the scenario's objectives."""
        return True

    def saves_from_death(self, table: "Table", figure: Figure, by: Figure | None) -> bool:
        """Deal with a figure that is about to die, and return True; or leave it to its fate."""
        return False

    def fell(self, table: "Table", figure: Figure, by: Figure | None) -> None:
        """A figure has been put out or killed."""

    def fight_ended(self, table: "Table", fight: Fight, result: FightResult) -> None:
        """The fallen have been seen to and the loot taken. The party has not yet moved."""

    def outcome(self, table: "Table", usual: Outcome | None) -> Outcome | None:
        """Whether the game is over. To be out of the lair with `objective_met` is a success."""
        return usual


def _record(state: State, events: list[Event], rolled: Rolled) -> None:
    rule, faces, sides, result, total, plus = rolled
    if total is None:
        events.append(Picked(state.turn, rule, faces[0], sides, str(shown(result))))
    else:
        events.append(TableRolled(state.turn, rule, faces, total, shown(result), sides, plus))


def shown(result: object) -> str | int:
    """What came up on a table, as a log has it."""
    if isinstance(result, Profile):
        return result.name
    return result if type(result) is int else str(result)


def grid_for(state: State, rules: Rulebook) -> Grid:
    page = rules.lair.page_width, rules.lair.page_height
    return Grid(state.dungeon, rules.movement.diagonals, rules.terrain.hindering_inches, page)


class Table(Roller):
    """A game's state, with the indexes that the rules need to read it quickly."""

    figures: dict[str, Figure]
    standing: dict[Square, Figure]
    """The ready figures on the map. The fallen block nothing. No rule may use its order."""
    taken: Patch
    """Their squares."""
    hostile: dict[str, Patch]
    """For each side, the squares of its enemies."""
    last_routes: tuple[Hashable, Routes] | None
    """The party's routes, after all that they were worked out from."""
    sides: Sides
    """To be made again whenever a group enters or leaves a fight."""
    heard: set[str]
    """The moments that some trigger of this game's may be waiting on."""
    imposed: set[str]
    """The stats that some figure of this game's modifies for its opponents."""
    wearing_off: set[Figure]
    """Those who may have a condition that is for so many turns."""
    waiting: deque[tuple[Occasion, str, Trigger]]
    """Triggers whose moment has come, each with its key. None outlasts its step."""
    depth = effects_done = lightened = 0
    """Of the effects in hand: see `effects.triggers`."""
    unsettled = False
    """An effect has felled somebody, and the rules have yet to take stock."""
    hasty = False
    """Some figure of this game's has initiative."""
    timid = False
    """Some figure of this game's cowers."""
    fixed_map = False
    """It is only imagined, on a map that others share, so nothing may be revealed."""
    nearby: Sequence[str] = ()
    """On a real table, those whom the player has said are in the burst, or beside a friend."""
    covered = False
    """And whether the target of the shot in hand is in cover."""

    def __init__(
        self,
        setup: Setup,
        state: State,
        decide: Callable[[Decision], Answer],
        dice: DiceSource,
        layout_dice: DiceSource,
        events: list[Event] | None = None,
        grid: Grid | None = None,
    ) -> None:
        super().__init__(dice)
        self.setup, self.state = setup, state
        self.rules = state.amended_rules or setup.rules
        self.mode = setup.mode if isinstance(setup.mode, Mode) else Mode()
        self.layout = Roller(layout_dice)
        self.record_in(events)
        self.grid = grid or grid_for(state, self.rules)
        if setup.refereed:
            self.grid.lay_tray()
        self.figures, self.standing = {}, {}
        self.taken, self.hostile = 0, dict.fromkeys(state.enemies, 0)
        self.last_routes, self.sides = None, Sides(state)
        self._decide = decide
        self.heard = {trigger["on"] for trigger in setup.scenario.triggers}
        self.waiting, self.imposed, self.wearing_off = deque(), set(), set()
        self._abilities_of = abilities_under(self.rules)
        for group in state.groups.values():
            if group.spent and group.figures and hasattr(group.figures[-1], "abilities"):
                self.figures |= {figure.id: figure for figure in group.figures}
                continue
            group.count_off()
            for figure in group.figures:
                self.add_figure(figure)
            for figure in group.on_map:
                self.occupy(square_of(figure), figure)

    def record_in(self, events: list[Event] | None) -> None:
        self.events = events
        listener = None if events is None else partial(_record, self.state, events)
        self.listener = self.layout.listener = listener

    def emit(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Record an event in this turn. It is not even built when nobody is listening."""
        if self.events is not None:
            self.events.append(kind(self.state.turn, *args, **kwargs))

    def add_figure(self, figure: Figure) -> None:
        """Take note of a figure that is new to the table."""
        self.figures[figure.id] = figure
        held: tuple[str, ...] = ()
        for name, until in figure.conditions:
            held += (name,)
            if until < _NO_TURN:
                self.wearing_off.add(figure)
        abilities = self._abilities_of(self.mode.in_play(figure.profile), held)
        if figure.edge or figure.spells_cast:
            abilities = as_it_stands(abilities, figure)
        figure.abilities, figure.ac = abilities, abilities.ac
        if abilities.triggers:
            self.heard.update(abilities.triggers)
        if abilities.initiative:
            self.hasty = True
        if abilities.cowers:
            self.timid = True
        if abilities.imposed:
            self.imposed.update(abilities.imposed)

    def refresh(self, figure: Figure) -> None:
        """Take note of a figure whose profile, edge or spells have changed."""
        self.add_figure(figure)
        self.state.groups[figure.group].led_by = None

    def amend(self, rules: Rulebook) -> None:
        """Play on by other rules. The grid follows them once the table has been laid again."""
        self.rules = self.state.amended_rules = rules
        self._abilities_of = abilities_under(rules)
        for figure in self.figures.values():
            self.add_figure(figure)

    def set_enemies(self, enemies: dict[str, list[str]]) -> None:
        """Change which sides fight which. Each must be among its enemies' enemies."""
        self.state.enemies = enemies
        self.sides = Sides(self.state)
        self.taken, self.hostile = 0, dict.fromkeys(enemies, 0)
        for square, figure in self.standing.items():
            self.occupy(square, figure)

    def occupy(self, square: Square, figure: Figure) -> None:
        self.standing[square] = figure
        self.toggle_squares(self.grid.board.bits[square], figure.side)

    def vacate(self, square: Square) -> None:
        self.toggle_squares(self.grid.board.bits[square], self.standing.pop(square).side)

    def patch_of(self, figures: Iterable[Figure]) -> Patch:
        patch, bits = 0, self.grid.board.bits
        for figure in figures:
            patch |= bits[figure.square]
        return patch

    def clear(self) -> None:
        """Every figure has left the map, and the fight is over or has yet to begin."""
        self.standing.clear()
        self.set_enemies(self.state.enemies)

    def toggle_squares(self, squares: Patch, side: str) -> None:
        """A side has come to some of these squares, and left the rest."""
        self.taken ^= squares
        for enemy in self.state.enemies[side]:
            self.hostile[enemy] ^= squares

    def roll(
        self,
        rule: str,
        by: Figure | None,
        count: int,
        target: int,
        shield: bool = False,
        minimum: int = 0,
        modifiers: Modifiers = (),
    ) -> Roll:
        """Throw dice and count those at or under a target."""
        dice = self.source.d6(count, rule, by, target, shield)
        score = 0
        for die in dice:
            if die <= target:
                score += 1
        if score < minimum:
            score = minimum
        shields = dice.count(6) if shield and 6 in dice else 0
        if self.events is None and not shields and score <= MAX_DICE:
            return _BARE_ROLLS[score]
        return Roll(tuple(dice), target, score, shields, minimum, modifiers)

    def pass_test(
        self, rule: str, by: Figure | None, target: int, dice: int = 0, shield: bool = False
    ) -> Roll:
        """A test, on 2d6 unless stated. However high the target, a 6 never passes."""
        dice = dice or self.rules.dice.test_dice
        return self.roll(rule, by, dice, self.target_of(rule, by, target), shield)

    def target_of(self, rule: str, by: Figure | None, target: int) -> int:
        """What a pass test's target comes to for this figure."""
        if by and "test" in by.abilities.varying:
            target = number_for(self, "test", by, target, means=rule)
        highest = self.rules.dice.highest_pass
        return highest if target > highest else 0 if target < 0 else target

    def pool(
        self,
        rule: str,
        figure: Figure,
        modifiers: Modifiers = (),
        shield: bool = False,
        minimum: int = 0,
    ) -> Roll:
        """A success pool: a die for each point of Rep, and at least one."""
        if type(modifiers) is Fixed:
            ((why, count),), minimum = modifiers, 0
            modifiers = ((why, count - figure.rep),)
        else:
            count = figure.rep
            if modifiers:
                for _, extra in modifiers:
                    count += extra
            if count < 1 or count > MAX_DICE:
                count = 1 if count < 1 else MAX_DICE
        return self.roll(rule, figure, count, self.rules.dice.success, shield, minimum, modifiers)

    def choose(
        self,
        kind: Question,
        side: str,
        options: Sequence[Option],
        figure: Figure | None = None,
        about: str = "",
    ) -> Answer:
        """Put a decision to a side's player, unless it has only one answer."""
        if len(options) == 1 and not options[0].choices:
            return options[0].answer()
        number = self.state.decisions
        answer = self._decide(
            Decision(kind, side, number, tuple(options), figure.id if figure else None, about)
        )
        self.state.decisions += 1
        return answer

    def dismiss_players(self) -> None:
        """They hold the table as it holds them, which would leave the game to the collector."""
        del self._decide

    def fighting(self) -> list[Group]:
        """The groups in the present fight, the party first. The list is shared."""
        return self.sides.groups
