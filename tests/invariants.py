"""What must hold after every step of any game, and a loop that plays one and checks it.

The checks have their own idea of a wall, so that a fault in the grid cannot hide one in a move.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from attrs import astuple, evolve, frozen

from skirmish.dice.source import DiceSource
from skirmish.engine.autoplay import seat
from skirmish.engine.snapshot import dump_state, load_state
from skirmish.engine.turns import play_step
from skirmish.model import events as ev
from skirmish.model.dungeon import level_of, square_at, xy
from skirmish.model.facts import Hit, Opponent, Roll
from skirmish.model.results import Outcome, Status
from skirmish.model.state import State
from skirmish.rules.figures.abilities import abilities_under
from skirmish.rules.figures.leaders import leader
from skirmish.rules.table import Table
from tests.scenes import KNOWN_RULES


class Standing(NamedTuple):
    status: Status
    square: int | None


@frozen
class Step:
    table: Table
    """As the step left it."""
    before: dict[str, Standing]
    events: list[ev.Event]
    thrown: list[int]
    earlier: tuple[ev.Event, ...] = ()
    """The events of the same activation's steps before this one."""


def standings(table):
    return {each.id: Standing(each.status, each.square) for each in table.figures.values()}


def replay(step):
    """Each event with everyone's standing just before it; and lastly None, with the outcome."""
    now = dict(step.before)
    for event in step.events:
        yield event, now
        match event:
            case ev.CrawlStarted() | ev.Mustered() | ev.Joined():
                now |= {each.id: Standing(Status.READY, None) for each in event.figures}
            case ev.Placed():
                now[event.figure] = now[event.figure]._replace(square=event.square)
            case ev.Moved():
                now[event.figure] = now[event.figure]._replace(square=event.path[-1])
            case ev.StatusChanged():
                stays = event.status in (Status.READY, Status.OUT)
                square = now[event.figure].square if stays else None
                now[event.figure] = Standing(event.status, square)
            case ev.FightEnded():
                now = {who: Standing(status, None) for who, (status, _) in now.items()}
    yield None, now


def _occupants(now, square):
    return [who for who, standing in now.items() if standing == (Status.READY, square)]


def _ac(profile, rules, *conditions):
    return abilities_under(rules)(profile, conditions).ac


def one_figure_a_square(step):
    figures = step.table.figures.values()
    standing = [f for f in figures if f.status is Status.READY and f.square is not None]
    assert len({f.square for f in standing}) == len(standing), "two figures share a square"
    assert step.table.standing == {f.square: f for f in standing}, "the table's index is stale"
    board = step.table.grid.board
    assert step.table.taken == board.patch(step.table.standing), "the taken squares are stale"
    for group in step.table.state.groups.values():
        fresh = evolve(group)
        assert (group.ready, group.on_map) == (fresh.ready, fresh.on_map), "its ranks are stale"
        assert not group.led_by or group.led_by is leader(fresh), "its leader is stale"
        for figure in group.figures:
            held = [name for name, _ in figure.conditions]
            fresh_ac = _ac(figure.profile, step.table.rules, *held)
            assert figure.ac == fresh_ac, "its armour is stale"
    for side, enemies in step.table.state.enemies.items():
        hostile = board.patch(f.square for f in standing if f.side in enemies)
        assert step.table.hostile[side] == hostile, "the table's index of enemies is stale"
    for event, now in replay(step):
        if isinstance(event, ev.Placed | ev.Moved):
            square = event.square if isinstance(event, ev.Placed) else event.path[-1]
            assert square in step.table.grid.area_at, f"{event.figure} is in the rock"
            assert _terrain(step.table, square) not in _SOLID, f"{event.figure} has no footing"
            assert not _occupants(now, square), f"{event.figure} stops on another's square"


_SOLID = ("pillar", "statue", "chasm")
_ROUGH = ("water", "rubble", "furniture")


def _terrain(table, square):
    return table.setup.plan and table.setup.plan.terrain.get(square)


def _open_edge(table, a, b):
    areas = table.grid.area_at
    if a not in areas or b not in areas or _terrain(table, b) in _SOLID:
        return False
    return areas[a] is areas[b] or any(
        not link.shut and link.b is not None and ((a, b) in link.edges or (b, a) in link.edges)
        for link in table.state.dungeon.links
    )


def _legal_step(table, a, b):
    (ax, ay), (bx, by), level = xy(a), xy(b), level_of(a)
    if level != level_of(b) or max(abs(ax - bx), abs(ay - by)) != 1:
        return False
    if ax == bx or ay == by:
        return _open_edge(table, a, b)
    return table.rules.movement.diagonals and all(
        _open_edge(table, a, corner) and _open_edge(table, corner, b)
        for corner in (square_at(ax, by, level), square_at(bx, ay, level))
    )


_POWERS = ("powers", "actions", "spells")
_PUSHES = ("melee", *_POWERS)


def _best_move(step, figure):
    """With whichever of its conditions, and of the modifiers that come and go, were kindest."""
    rules = step.table.rules
    lost = [e.condition for e in step.events if isinstance(e, ev.ConditionChanged)]
    traits = [rules.traits[name] for name in {*figure.abilities.held, *lost}]
    changes = [each for trait in traits for each in trait.modifiers if each["stat"] == "move"]
    if not changes and not any(trait.forbids for trait in traits):
        return figure.abilities.move
    most = max([figure.profile.move, *(each.get("set", 0) for each in changes)])
    return most + sum(max(0, each.get("add", 0)) for each in changes)


def moves_are_legal(step):
    table = step.table
    for event, now in replay(step):
        if not isinstance(event, ev.Moved):
            continue
        mover, path = table.figures[event.figure], event.path
        assert path[0] == now[mover.id].square, f"{mover.id} starts from where it is not"
        allowance = 1 if event.rule in _PUSHES else _best_move(step, mover)
        wading = table.rules.terrain.hindering_inches
        inches = sum(wading if _terrain(table, square) in _ROUGH else 1 for square in path[1:])
        assert (1 if len(path) == 2 else inches) <= allowance, f"{mover.id} moves too far"
        for a, b in pairwise(path):
            assert _legal_step(table, a, b), f"{mover.id} goes through a wall"
            sides = {table.figures[who].side for who in _occupants(now, b)}
            assert sides.isdisjoint(table.state.enemies[mover.side]), (
                f"{mover.id} goes through an enemy"
            )


def events_tell_every_change(step):
    *_, (_, told) = replay(step)
    assert told == standings(step.table), "a figure changed with no event"


def _doer(event):
    """Who spends an action on this event."""
    heals = isinstance(event, ev.Tested) and event.rule == "healing"
    return (
        event.figure if heals or isinstance(event, ev.Shot | ev.Cast | ev.Drank | ev.Used) else None
    )


def _taking_part(event):
    match event:
        case ev.MeleeFought():
            return [event.figure, *(opponent.figure for opponent in event.opponents)]
        case ev.WillsTested() | ev.Charged():
            return event.leaders.values()
        case ev.Shot() | ev.Cast():
            return [event.figure, event.target]
        case ev.Tested() if event.rule in ("recovery", *_POWERS):
            return []
        case ev.Triggered() | ev.Said() | ev.Struck():
            return []
    nobody = isinstance(event, ev.StatusChanged) or event.rule == "villains"
    return [] if nobody else [getattr(event, "figure", None)]


_RAISES = ("starting_again", "spirits", *_POWERS)


def only_the_ready_act(step):
    for event, now in replay(step):
        if isinstance(event, ev.StatusChanged):
            was = now[event.figure].status
            alive = was in (Status.READY, Status.OUT) or event.rule in _RAISES
            assert alive, f"{event.figure} comes back from {was}"
        elif event and event.rule != "cheat_death":
            for who in filter(None, _taking_part(event)):
                assert now[who].status is Status.READY, f"{who} acts while {now[who].status}"


def nobody_acts_twice(step):
    """A move, then a deed, then a melee: at most one of each, and in that order."""
    done = {}
    for event in (*step.earlier, *step.events):
        if isinstance(event, ev.Moved) and event.rule not in ("wills", *_PUSHES):
            stage, figures = 1, [event.figure]
        elif isinstance(event, ev.MeleeFought):
            stage, figures = 3, _taking_part(event)
        else:
            stage, figures = 2, filter(None, [_doer(event)])
        for who in figures:
            assert done.get(who, 0) < stage, f"{who} acts twice"
            done[who] = stage


def dice_in(record):
    """Every die that an event, or a part of one, shows."""
    match record:
        case Roll() | ev.TableRolled():
            yield from record.dice
        case ev.Activation() | ev.TieBroken():
            yield from record.dice.values()
        case dict():
            yield from dice_in(tuple(record.values()))
        case tuple():
            for part in record:
                yield from dice_in(part)
        case _ if isinstance(record, ev.Event | Opponent | Hit):
            yield from filter(None, (getattr(record, name, 0) for name in ("die", "damage_die")))
            yield from dice_in(astuple(record, recurse=False))


def every_die_is_shown(step):
    assert Counter(dice_in(tuple(step.events))) == Counter(step.thrown), "the dice do not tally"


def every_rule_is_explained(step):
    assert {event.rule for event in step.events} <= KNOWN_RULES, "a rule has no explanation"


def the_game_is_in_time(step):
    assert step.table.state.outcome is not Outcome.TIMEOUT, "the game timed out"


CHECKS = (
    one_figure_a_square,
    moves_are_legal,
    events_tell_every_change,
    only_the_ready_act,
    nobody_acts_twice,
    every_die_is_shown,
    every_rule_is_explained,
    the_game_is_in_time,
)


class _Watched(DiceSource):
    """A source of dice that keeps a note of them."""

    def __init__(self, source, thrown):
        self._source, self._thrown = source, thrown

    @property
    def used(self):
        return self._source.used

    def throw(self, count, sides=6, why=None):
        faces = self._source.throw(count, sides)
        self._thrown += faces
        return faces


class _Lawful:
    """A player whose answers are checked against the question."""

    def __init__(self, player):
        self._player = player

    def decide(self, view, decision):
        answer = self._player.decide(view, decision)
        assert decision.allows(answer), f"{answer} does not answer {decision}"
        return answer


def steps_of(setup, seed, players):
    """Play a game on one table, and yield each step as it is completed."""
    events, thrown = [], []
    lawful = {side: _Lawful(player) for side, player in players.items()}
    table = seat(setup, State(seed), lawful, events)
    for roller in (table, table.layout):
        roller.source = _Watched(roller.source, thrown)
    earlier = ()
    while not table.state.outcome:
        before = standings(table)
        play_step(table)
        yield Step(table, before, events.copy(), thrown.copy(), earlier)
        fight = table.state.fight
        earlier = (*earlier, *events) if fight and fight.roll_call else ()
        events.clear()
        thrown.clear()


def resumes_alike(step, saved, players):
    """The step goes the same on a fresh table, from the JSON saved before it. Returns the next."""
    events, state = [], load_state(saved)
    play_step(seat(step.table.setup, state, players, events))
    assert events == step.events, "the resumed game tells another story"
    saved = dump_state(step.table.state)
    assert dump_state(state) == saved, "the resumed game is in another state"
    return saved


def play_checked(setup, seed, players, checks=CHECKS, resuming=False):
    """Play a whole game, checking every step, and return its events."""
    events, saved = [], dump_state(State(seed))
    for step in steps_of(setup, seed, players):
        try:
            for check in checks:
                check(step)
            if resuming:
                saved = resumes_alike(step, saved, players)
        except AssertionError as fault:
            fault.add_note(f"seed {seed}, turn {step.table.state.turn}")
            raise
        events += step.events
    return events
