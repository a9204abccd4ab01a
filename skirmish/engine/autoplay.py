"""A game in which every side is a bot: an ordinary loop that copies nothing."""

from collections.abc import Mapping

from skirmish.dice.stream import Stream
from skirmish.engine.turns import play_step
from skirmish.engine.view import Player, View
from skirmish.model.decisions import Answer, Decision
from skirmish.model.events import Event
from skirmish.model.setup import Setup
from skirmish.model.state import State
from skirmish.rules.table import Table

PLAY_CHANNEL = 0
LAYOUT_CHANNEL = 1


def streams_of(state: State) -> tuple[Stream, Stream]:
    """The dice for play and for the map, each at the place where the state left it."""
    return (
        Stream(state.seed, PLAY_CHANNEL, state.dice_used),
        Stream(state.seed, LAYOUT_CHANNEL, state.layout_dice_used),
    )


def seat(
    setup: Setup, state: State, players: Mapping[str, Player], events: list[Event] | None = None
) -> Table:
    """A table with a bot on every side, which adds what happens to `events`, if given."""

    def decide(decision: Decision) -> Answer:
        return players[decision.side].decide(views[decision.side], decision)

    table = Table(setup, state, decide, *streams_of(state), events)
    views = {side: View(table, side) for side in players}
    return table


def play_out(table: Table) -> None:
    while not table.state.outcome:
        play_step(table)
    table.dismiss_players()
