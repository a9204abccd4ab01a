"""What a turn of a fight costs as the figures grow tenfold: python benchmarks/crowds.py

The Brass Dragons, so many times over, meet twice their number of undead in a chamber that is
scaled to hold them. Only turns in which both sides still have half their figures are timed. The
two sizes take turns, so a busy machine slows both alike.
"""

from time import process_time

from attrs import define, evolve

from skirmish import Setup, load_setup
from skirmish.engine.autoplay import seat
from skirmish.engine.turns import play_step
from skirmish.model.state import State
from skirmish.starting import players_for

ROUNDS = 200


def arena(copies: int) -> Setup:
    side = round(4.5 * copies**0.5)
    always = lambda result: {"rows": [{"roll": "0+", "result": result}]}  # noqa: E731
    rules = {
        "lair": {"w": 3, "page_width": 100, "page_height": 100},
        "entrance": always("chamber"),
        "chamber": always({"width": min(10, side), "length": min(10, -(-side * 2 // 3))}),
        "alertness": always("none"),
        "pefs": {"count": 0, "main_body_from": 1},
        "how_many": {"main_body": "6"},
        "wandering": {"most_bands": 0},
    }
    party = load_setup().party
    figures = [evolve(f, name=f"{f.name} {n}") for n in range(copies) for f in party.figures]
    return load_setup(party=evolve(party, figures=tuple(figures), marching_order=()), rules=rules)


@define
class Fights:
    """Fights of one size, and what they have cost so far."""

    setup: Setup
    played: int = 0
    figures: int = 0
    """On the map at the start, summed."""
    turns: int = 0
    seconds: float = 0.0

    def play_one(self) -> None:
        table = seat(self.setup, State(self.played), players_for("careful", self.played))
        while not table.state.fight:
            play_step(table)
        groups, first = table.fighting(), table.state.turn
        self.figures += sum(len(group.on_map) for group in groups)
        while table.state.fight and all(
            2 * len(group.ready) >= len(group.figures) for group in groups
        ):
            start = process_time()
            play_step(table)
            self.seconds += process_time() - start
        self.turns += table.state.turn - first
        self.played += 1

    @property
    def ms_a_turn(self) -> float:
        return 1000 * self.seconds / self.turns

    def __str__(self) -> str:
        return f"{self.figures / self.played:.0f} figures: {self.ms_a_turn:.2f} ms a turn"


if __name__ == "__main__":
    few, many = Fights(arena(1)), Fights(arena(10))
    for _ in range(ROUNDS):
        for _ in range(10):
            few.play_one()
        many.play_one()
    print(few)
    print(f"{many}, {many.ms_a_turn / few.ms_a_turn:.1f} times")
