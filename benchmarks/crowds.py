"""What a turn of a fight costs as the figures grow tenfold: python benchmarks/crowds.py

The Brass Dragons, so many times over, meet twice their number of undead in a chamber that is
scaled to hold them. Only turns in which both sides still have half their figures are timed.
"""

from time import process_time

from attrs import evolve

from skirmish import Setup, load_setup
from skirmish.engine.autoplay import seat
from skirmish.engine.turns import play_step
from skirmish.games import players_for
from skirmish.model.state import State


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


def cost_of_a_turn(copies: int, fights: int) -> tuple[float, float]:
    """Seconds a turn, and the figures on the map at the start."""
    setup, spent, turns, figures = arena(copies), 0.0, 0, 0
    for seed in range(fights):
        table = seat(setup, State(seed), players_for("careful", seed))
        while not table.state.fight:
            play_step(table)
        groups, first = table.fighting(), table.state.turn
        figures += sum(len(group.on_map) for group in groups)
        while table.state.fight and all(
            2 * len(group.ready) >= len(group.figures) for group in groups
        ):
            start = process_time()
            play_step(table)
            spent += process_time() - start
        turns += table.state.turn - first
    return spent / turns, figures / fights


if __name__ == "__main__":
    (few_cost, few), (many_cost, many) = cost_of_a_turn(1, 200), cost_of_a_turn(10, 20)
    print(f"{few:.0f} figures: {1000 * few_cost:.2f} ms a turn")
    print(f"{many:.0f} figures: {1000 * many_cost:.2f} ms a turn, {many_cost / few_cost:.1f} times")
