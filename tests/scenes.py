"""Scenes for tests: a map that a reader can see, on a real table with scripted dice.

    scene = scene_from('''
        #########
        #.A'sss.#
        #########
    ''', dice="1 2 3 4 v 4 5 6", answers=["attack"], A=figure(rep=5))

    #      rock
    .      floor; each stretch is an area, and a chamber if it is at least three squares each way
    '      an open doorway: an area of one square, with an open door on either side
    +      in an outer wall: a door that nobody has tried
    <      in an outer wall: the entrance, which is otherwise in the westernmost wall
    A-Z    heroes, by default Rep 4 with a sword and AC 2; they march in alphabetical order
    a-z    enemies, by default the same at Rep 3; one group, `band-1`

A figure's id is its letter, numbered in reading order if the letter is repeated: `s1`, `s2`.
With enemies on the map a fight is under way; without, the party is exploring. In `dice` only
the digits count, and they serve play and the map alike. An answer is an option's id, then any
arguments. A test fails if it leaves dice or answers unused.
"""

import re
from collections import Counter
from itertools import count
from textwrap import dedent

from skirmish.dice.expression import Dice, Span
from skirmish.dice.source import Script
from skirmish.dice.tables import RollTable, Row
from skirmish.engine.turns import play_step
from skirmish.formats.rules.rulebook import amend
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Answer, Verb
from skirmish.model.dungeon import (
    Area,
    AreaKind,
    DoorState,
    Dungeon,
    Heading,
    Link,
    LinkKind,
    square_at,
    xy,
)
from skirmish.model.profile import ArmyList, Profile, Roster
from skirmish.model.setup import Scenario, Setup
from skirmish.model.state import ENEMY, PARTY, Fight, Figure, Group, Site, State
from skirmish.rules.combat.activation import activate, call_next
from skirmish.rules.combat.crisis import count_heads
from skirmish.rules.effects.actions import use
from skirmish.rules.effects.conditions import gain
from skirmish.rules.explanations import explain
from skirmish.rules.figures.wounds import set_status
from skirmish.rules.table import Table

MARGIN = 12
"""Squares of blank page above and to the left of a map, so that the lair can grow there."""
STANDARD_RULES = load_setup("classic").rules
"""The reported procedures alone. A scene turns on any other rule that it is about."""
KNOWN_RULES = frozenset(explain(STANDARD_RULES))

staged = []
"""The scenes of the test that is running, for `conftest` to look over when it ends."""


def figure(rep=4, *traits, weapons=("sword",), name="Figure", **stats):
    return Profile(name, rep, weapons=tuple(weapons), traits=traits, **stats)


def army_of(*profiles):
    """A list on a d6: one profile for each face from 1, and the last for all that are left."""
    spans = [Span(n, n if n < len(profiles) else 6) for n in range(1, len(profiles) + 1)]
    return ArmyList("Test army", RollTable(map(Row, spans, profiles), Dice(1)))


def at(x, y, level=1):
    """The square in column `x` and row `y` of a drawing, counting from 0."""
    return square_at(MARGIN + x, MARGIN + y, level)


def spot(square):
    """The column and row of the drawing that a square is in."""
    x, y = xy(square)
    return x - MARGIN, y - MARGIN


def marks_of(drawing):
    rows = dedent(drawing).strip("\n").splitlines()
    return {at(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}


def dungeon_from(drawing):
    marks = marks_of(drawing)
    floor = [square for square, mark in marks.items() if mark == "." or mark.isalpha()]
    gates = [square for square, mark in marks.items() if mark == "<"]
    gate = gates[0] if gates else min(floor, key=xy) + Heading.WEST
    inside = next(gate + way for way in Heading if gate + way in floor)
    doorways = [square for square, mark in marks.items() if mark == "'"]

    dungeon, area_at = Dungeon(), {}
    for square in (inside, *floor, *doorways):
        if square not in area_at:
            area = _area(dungeon, [square] if square in doorways else _stretch(square, floor))
            area_at.update(dict.fromkeys(area.squares, area.id))

    def link(kind, near, far, door=DoorState.OPEN):
        way = (area_at[near], Heading(far - near), ((near, far),), area_at.get(far), door)
        dungeon.links.append(Link(len(dungeon.links), kind, *way))

    link(LinkKind.ENTRANCE, inside, gate)
    for square, mark in marks.items():
        beside = sorted((square + way for way in Heading if square + way in floor), key=area_at.get)
        if mark == "'":
            link(LinkKind.DOOR, beside[0], square)
            link(LinkKind.DOOR, square, beside[1])
        elif mark == "+":
            link(LinkKind.DOOR, beside[0], square, DoorState.UNTRIED)
    return dungeon


def _stretch(start, floor):
    squares = [start]
    for square in squares:
        squares += [s for way in Heading if (s := square + way) in floor and s not in squares]
    return squares


def _area(dungeon, squares):
    width = min(len(set(axis)) for axis in zip(*map(xy, squares), strict=True))
    kind = AreaKind.CHAMBER if width >= 3 else AreaKind.PASSAGE
    number = 1 + sum(area.kind is kind for area in dungeon.areas)
    dungeon.areas.append(Area(len(dungeon.areas), kind, number, 1, tuple(sorted(squares)), width))
    return dungeon.areas[-1]


class Scene:
    def __init__(self, setup, state, dice, answers):
        self.state = state
        self.events = []
        self.decisions = []
        self._dice = Script([])
        self._answers = []
        self.script(dice, answers)
        self.table = Table(setup, state, self._decide, self._dice, self._dice, self.events)

    def script(self, dice=(), answers=()):
        """Add to the dice and answers that are still to come."""
        self._dice.faces += tuple(map(int, re.findall(r"\d+", str(dice))))
        self._answers += answers

    def _decide(self, decision):
        self.decisions.append(decision)
        offered = [option.id for option in decision.options]
        assert self._answers, f"no answer is scripted for {decision.kind}: {offered}"
        option, *arguments = self._answers.pop(0).split()
        verb, _, subject = option.partition(":")
        answer = Answer(Verb.USE, subject, (), verb)
        if verb not in self.table.rules.actions:
            answer = Answer(Verb(verb), subject, tuple(arguments))
        assert decision.allows(answer), f"{answer} is not among {offered}"
        return answer

    def __getitem__(self, figure_id):
        return self.table.figures[figure_id]

    @property
    def party(self):
        return self.state.party

    @property
    def band(self):
        return self.state.groups["band-1"]

    @property
    def fight(self):
        return self.state.fight

    def activate(self, group):
        """A whole activation, however many steps it takes."""
        activate(self.table, self.fight, group)
        while self.fight and self.fight.roll_call:
            call_next(self.table, self.fight, self.fight.roll_call)

    def play_turn(self):
        """The start of a turn, and the party's exploring if that is what follows."""
        play_step(self.table)
        while self.state.exploring:
            play_step(self.table)

    def all(self, event):
        """The events with this name in the log."""
        return [each for each in self.events if each.event == event]

    def one(self, event):
        (only,) = self.all(event)
        return only

    def results(self, event):
        return [each.result for each in self.all(event)]

    def offered(self, decision=-1):
        return [option.id for option in self.decisions[decision].options]

    def spot(self, figure_id):
        square = self[figure_id].square
        return None if square is None else spot(square)

    def mark(self, status, *figure_ids):
        """Set figures' status with no dice, and leave no event."""
        told = len(self.events)
        for figure_id in figure_ids:
            set_status(self.table, "figures", self[figure_id], status)
        del self.events[told:]

    def give(self, condition, *figure_ids, lasting="fight"):
        """With no dice, and no event left."""
        told = len(self.events)
        gain(self.table, "conditions", [self[each] for each in figure_ids], condition, lasting)
        del self.events[told:]

    def holders(self, trait):
        return [each.id for each in self.table.figures.values() if trait in each.abilities.held]

    def use(self, figure_id, action, subject=""):
        use(self.table, self[figure_id], action, subject)

    def statuses(self, group):
        return [each.status for each in group.figures]

    def check_played_out(self):
        left = self._dice.faces[self._dice.used :]
        assert not left, f"dice left over: {left}"
        assert not self._answers, f"answers left over: {self._answers}"
        assert {event.rule for event in self.events} <= KNOWN_RULES


def scene_from(drawing, dice=(), answers=(), *, rules=None, army=None, fighting=True, **cast):
    """`rules` are house rules. If not `fighting`, the enemies drawn are waiting in their area."""
    dungeon = dungeon_from(drawing)
    area_at = {square: area.id for area in dungeon.areas for square in area.squares}
    state = State(0, dungeon=dungeon, sites=[Site(visited=True) for _ in dungeon.areas], turn=1)
    _people(state, marks_of(drawing), cast)
    for group in state.groups.values():
        group.square = group.figures[0].square
        group.area = area_at[group.square]
    party, band = state.party, state.groups.get("band-1")
    party.came_by = next((link.id for link in dungeon.links if link.b == party.area), 0)
    state.roster = [hero.id for hero in party.figures]
    roster = Roster("Test party", tuple(hero.profile for hero in party.figures))
    state.party_cv = roster.cv

    if band and band.area != party.area:
        state.sites[band.area].visited = False
    if band and fighting:
        way_in = next((link.id for link in dungeon.links if link.b == band.area), None)
        doorway = way_in if band.area != party.area else None
        state.fight, state.fights = Fight(band.area, list(state.groups), doorway, opened=True), 1
    for group in state.groups.values():
        if state.fight:
            group.places = tuple(each.square for each in group.figures)
        else:
            for each in group.figures:
                each.square = None

    rulebook = amend(STANDARD_RULES, rules) if rules else STANDARD_RULES
    armies = (army or army_of(figure(3, name="Goblin")),)
    scene = Scene(Setup(Scenario("test", "a test"), rulebook, roster, armies), state, dice, answers)
    for group in scene.table.fighting():
        count_heads(scene.table, state.fight, group)
    staged.append(scene)
    return scene


def _people(state, marks, cast):
    letters = sorted((mark, square) for square, mark in marks.items() if mark.isalpha())
    copies = Counter(letter for letter, _ in letters)
    assert cast.keys() <= copies.keys(), "the cast names a letter that is not on the map"
    numbers = {letter: count(1) for letter in copies}
    for letter, square in letters:
        group, side, rep = (PARTY, PARTY, 4) if letter.isupper() else ("band-1", ENEMY, 3)
        name = f"{letter}{next(numbers[letter])}" if copies[letter] > 1 else letter
        profile = cast.get(letter) or figure(rep)
        state.groups.setdefault(group, Group(group, side)).figures.append(
            Figure(name, name, profile, side, group, profile.rep, square=square)
        )
