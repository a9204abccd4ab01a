"""The sides of a game, by the names that the pages give them."""

from collections.abc import Collection

from skirmish.games import players_for
from skirmish.model.setup import Setup
from skirmish.modes.variant import variant_of
from skirmish.web.bodies import Json


def sides_json(setup: Setup, humans: Collection[str] = ()) -> list[Json]:
    parties = variant_of(setup.mode).parties(setup.party)
    return [
        {
            "id": side,
            "name": parties[side].name if side in parties else f"the {side}",
            "heroes": side in parties,
            "human": side in humans,
        }
        for side in players_for("careful", 0, setup)
    ]
