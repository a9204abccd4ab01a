"""The table that rules are played on: it rolls dice, asks the players and records events."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from skirmish.dice.expression import MAX_DICE, Dice
from skirmish.dice.source import DiceSource
from skirmish.dice.tables import Chart, RollTable
from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.grid import Grid
from skirmish.dungeon.geometry.routes import Routes
from skirmish.model.abilities import Abilities, Modifiers
from skirmish.model.decisions import Answer, Decision, Option, Question
from skirmish.model.dungeon import Square
from skirmish.model.events import Event, Picked, TableRolled
from skirmish.model.facts import Roll
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup
from skirmish.model.state import Figure, Group, State, square_of
from skirmish.rules.combat.sides import Sides
from skirmish.rules.figures.abilities import abilities_under, as_it_stands
from skirmish.rules.mode import Mode

P = ParamSpec("P")
T = TypeVar("T")

_BARE_ROLLS = [Roll((), 0, score) for score in range(MAX_DICE + 1)]
"""The rules read only a roll's score and shield dice, so these serve when nobody is listening."""


class Roller:
    """Rolls on tables, from one source of dice, and records what came up."""

    def __init__(self, state: State, source: DiceSource, events: list[Event] | None) -> None:
        self.state, self.source, self.events = state, source, events

    def emit(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Record an event in this turn. It is not even built when nobody is listening."""
        if self.events is not None:
            self.events.append(kind(self.state.turn, *args, **kwargs))

    def throw(
        self, rule: str, by: Figure | str | None, count: int, sides: int = 6
    ) -> tuple[int, ...]:
        """Dice that are thrown `by` a figure, a side or the lair itself."""
        return self.source.throw(count, sides, (rule, by, None, False))

    def d6(self, rule: str, by: Figure | str | None) -> int:
        return self.source.d6(1, rule, by)[0]

    def read(self, rule: str, dice: Dice, chart: Chart[T], modifier: int = 0) -> T:
        if dice.sides == 6 and not dice.digits:
            faces = self.source.d6(dice.count, rule, None)
        else:
            faces = self._faces(rule, dice)
        total = dice.total(faces) + modifier
        result = chart[total]
        if self.events is not None:
            plus = dice.plus + modifier
            self.emit(TableRolled, rule, tuple(faces), total, _plain(result), dice.sides, plus)
        return result

    def roll_on(self, rule: str, table: RollTable[T], modifier: int = 0) -> T:
        return self.read(rule, table.dice, table, modifier)

    def total(self, rule: str, dice: Dice) -> int:
        faces = self._faces(rule, dice)
        total = dice.total(faces)
        self.emit(TableRolled, rule, faces, total // dice.times, total, dice.sides, dice.plus)
        return total

    def _faces(self, rule: str, dice: Dice) -> tuple[int, ...]:
        if dice.digits:
            # One at a time, since the dice of a single throw have no order.
            return tuple([self.d6(rule, None) for _ in range(dice.count)])
        return self.throw(rule, None, dice.count, dice.sides)

    def pick(self, rule: str, among: Sequence[T]) -> T:
        """One of several things, at random."""
        if len(among) == 1:
            return among[0]
        (die,) = self.throw(rule, None, 1, len(among))
        if self.events is not None:
            self.emit(Picked, rule, die, len(among), str(_plain(among[die - 1])))
        return among[die - 1]


def _plain(result: object) -> str | int:
    if isinstance(result, Profile):
        return result.name
    return result if type(result) is int else str(result)


def _nobody(decision: Decision) -> Answer:
    raise AssertionError(f"the players have left, and cannot answer {decision.kind}")


def grid_for(state: State, rules: Rulebook) -> Grid:
    page = rules.lair.page_width, rules.lair.page_height
    return Grid(state.dungeon, rules.movement.diagonals, rules.terrain.hindering_inches, page)


class Table(Roller):
    """A game's state, with the indexes that the rules need to read it quickly."""

    setup: Setup
    rules: Rulebook
    mode: Mode
    layout: Roller
    grid: Grid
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
    _decide: Callable[[Decision], Answer]
    _abilities_of: Callable[[Profile], Abilities]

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
        super().__init__(state, dice, events)
        self.setup = setup
        self.rules = state.amended_rules or setup.rules
        self.mode = setup.mode if isinstance(setup.mode, Mode) else Mode()
        self.layout = Roller(state, layout_dice, events)
        self.grid = grid or grid_for(state, self.rules)
        self.figures, self.standing = {}, {}
        self.taken, self.hostile = 0, dict.fromkeys(state.enemies, 0)
        self.last_routes, self.sides = None, Sides(state)
        self._decide = decide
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

    def add_figure(self, figure: Figure) -> None:
        """Take note of a figure that is new to the table."""
        self.figures[figure.id] = figure
        abilities = self._abilities_of(self.mode.in_play(figure.profile))
        if figure.edge or figure.spells_cast:
            abilities = as_it_stands(abilities, figure)
        figure.abilities, figure.ac = abilities, abilities.ac
        if self.state.groups[figure.group].defended_until >= self.state.turn:
            figure.ac += self.rules.spells.defend_ac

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
        rules = self.rules.dice
        if target > rules.highest_pass:
            target = rules.highest_pass
        elif target < 0:
            target = 0
        return self.roll(rule, by, dice or rules.test_dice, target, shield)

    def pool(
        self,
        rule: str,
        figure: Figure,
        modifiers: Modifiers = (),
        shield: bool = False,
        minimum: int = 0,
    ) -> Roll:
        """A success pool: a die for each point of Rep, and at least one."""
        if figure.dazzled:
            count, minimum = self.rules.dazzle.dice, 0
            modifiers = (("dazzled", count - figure.rep),)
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
        self._decide = _nobody

    def defend(self, group: Group, until: int) -> None:
        """Set the last turn of a group's Defend spell."""
        group.defended_until = until
        for figure in group.figures:
            self.add_figure(figure)

    def fighting(self) -> list[Group]:
        """The groups in the present fight, the party first. The list is shared."""
        return self.sides.groups
