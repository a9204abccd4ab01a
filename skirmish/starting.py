"""Starting a game from a `Setup`."""

from collections.abc import Iterable, Mapping

from attrs import evolve, frozen

from skirmish.bots import bot
from skirmish.bots.enemy import Denizens
from skirmish.bots.planner import Planner
from skirmish.dice.stream import MAX_SEED, draw_seed
from skirmish.engine.autoplay import play_out, seat
from skirmish.engine.game import Game
from skirmish.engine.snapshot import dump_state
from skirmish.engine.summary import summary_of
from skirmish.engine.view import Player
from skirmish.errors import InputError, unknown
from skirmish.model.chapters import Chapter, OwnDice
from skirmish.model.events import Event
from skirmish.model.facts import Summary
from skirmish.model.setup import TURN_LIMIT, Setup
from skirmish.model.state import ENEMY, PARTY, State
from skirmish.modes.variant import variant_of
from skirmish.rules.figures.villains import villain_for, with_its_villain

TURNS_AN_AREA = 25
"""Added to the usual turn limit: enough to try every door of a map, and walk back from each."""


@frozen
class Crawl:
    """A crawl that has been played, with all that happened in it."""

    setup: Setup
    summary: Summary
    events: tuple[Event, ...]


def players_for(tactics: str, seed: int, setup: Setup | None = None) -> dict[str, Player]:
    """A bot for every side: the lair's two, unless `setup` has a mode."""
    usual = {PARTY: bot(tactics, seed), ENEMY: Denizens()}
    return variant_of(setup.mode).players(setup, usual) if setup else usual


def new_state(seed: int | None) -> State:
    """A game that has not begun. Without a seed, one is drawn."""
    if seed is None:
        return State(draw_seed())
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"the seed is {seed}: it must be from 0 to {MAX_SEED}")
    if seed % 1:
        raise InputError(f"the seed is {seed}: it must be a whole number")
    return State(int(seed))


def laid_out(setup: Setup, seed: int) -> Setup:
    """The setup of the one game that this seed gives. It is safe to do twice."""
    if not (setup.prepared or setup.villain) and variant_of(setup.mode).has_a_garrison:
        setup = evolve(setup, villain=villain_for(setup, seed))
    if setup.prepared or (setup.mode is None and not setup.scenario.is_a_quest):
        return _with_its_dungeon(setup, seed)
    mode = variant_of(setup.mode)
    setup = mode.prepare(setup, seed)
    if not setup.scenario.is_a_quest:
        return evolve(mode.furnish(_with_its_dungeon(setup, seed), seed), prepared=True)
    # Like the modes, goals and twists are loaded only by those who play them.
    from skirmish.modes.quest.twists import with_a_size, with_goal_and_twist

    setup = mode.furnish(_with_its_dungeon(with_a_size(setup), seed), seed)
    return evolve(with_goal_and_twist(setup), prepared=True)


def _with_its_dungeon(setup: Setup, seed: int) -> Setup:
    """With the dungeon that this seed gives, as `skirmish dungeon` does, and no recipe left."""
    recipe = setup.recipe
    if recipe is None:
        return setup
    # Loaded only by those who leave the lair.
    from skirmish.dungeon.preparing import prepare

    plan, story = with_its_villain(prepare(setup, recipe, seed), setup.villain), setup.scenario
    if recipe.names_the_place:
        title = plan.title.replace("The ", "the ", plan.title.startswith("The "))
        # A line of notes is a story. Several are a keeper's tables.
        intro = "" if "\n" in plan.notes else plan.notes
        story = evolve(story, title=title or story.title, intro=intro)
    if story.turn_limit == TURN_LIMIT:
        story = evolve(story, turn_limit=TURN_LIMIT + TURNS_AN_AREA * len(plan.areas))
    return evolve(setup, scenario=story, plan=plan, recipe=None)


def resolve(
    setup: Setup, seed: int | None, tactics: str = "careful", events: list[Event] | None = None
) -> Summary:
    """Let bots play a whole crawl. It is quickest when no `events` are wanted."""
    state = new_state(seed)
    setup = laid_out(setup, state.seed)
    players = players_for(tactics, state.seed, setup)
    if not isinstance(bot(tactics, state.seed), Planner):
        play_out(seat(setup, state, players, events))
        return summary_of(state)
    # Looking ahead takes the snapshots that a plain loop does without.
    game = Game(setup, [Chapter(dump_state(state))], players, humans=())
    if events is not None:
        events += game.events
    return game.summary


def play_crawl(setup: Setup, seed: int | None = None, tactics: str = "careful") -> Crawl:
    """Let bots play a whole crawl, and keep its events."""
    events: list[Event] = []
    seed = new_state(seed).seed
    setup = laid_out(setup, seed)
    summary = resolve(setup, seed, tactics, events)
    return Crawl(setup, summary, tuple(events))


def new_game(
    setup: Setup,
    seed: int | None = None,
    tactics: str = "careful",
    own_dice: OwnDice = OwnDice.NONE,
    humans: Iterable[str] = (),
) -> Game:
    """A game to play by hand. `tactics` is the bot that `auto` hands over to."""
    if setup.refereed and not variant_of(setup.mode).may_be_refereed:
        raise InputError(f"{setup.scenario.name} is played on the grid, and cannot be refereed")
    state = new_state(seed)
    setup, chapters = laid_out(setup, state.seed), [Chapter(dump_state(state))]
    players = players_for(tactics, state.seed, setup)
    return Game(setup, chapters, players, human_sides(humans, players), own_dice)


def human_sides(named: Iterable[str], players: Mapping[str, Player]) -> tuple[str, ...]:
    """The sides that are played by hand: the first, unless any are named."""
    sides = tuple(dict.fromkeys(side.strip().casefold() for side in named))
    for side in sides:
        if side not in players:
            raise InputError(unknown("side", side, players))
    return sides or tuple(players)[:1]
