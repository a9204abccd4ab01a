"""What a figure means to do, by its tactic. It needs no map, so it holds on a real table too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from skirmish.model.powers import Moves, Prey
from skirmish.model.state import Figure
from skirmish.rules.figures.leaders import leader, leader_among
from skirmish.rules.table import Table

HANGING_BACK = ("hold", "skirmish", "guard")
_WITHIN, _TURNS = 3, 4
"""For a tactic that does not say."""
_QUARRY: dict[Prey, Callable[[Sequence[Figure]], list[Figure]]] = {
    "weakest": lambda foes: sorted(foes, key=lambda foe: foe.rep),
    "caster": lambda foes: [foe for foe in foes if foe.abilities.caster],
    "shooter": lambda foes: [foe for foe in foes if not foe.abilities.fighter],
    "leader": lambda foes: [leader_among(foes)],
    "hindmost": lambda foes: list(reversed(foes)),
}


class Intent(NamedTuple):
    moves: Moves = "advance"
    """To advance is to close in; or for a shooter or a Caster, to attack from where it can."""
    quarry: Sequence[Figure] = ()
    """Whom it goes for, the best first. If it can get at none of them, it takes the nearest."""
    within: int = _WITHIN
    trait: str = ""
    """The one whose `text` says it in words. None for a plain advance."""


def intent_of(table: Table, figure: Figure) -> Intent:
    if not figure.abilities.tactic:
        return Intent()
    trait, tactic = figure.abilities.tactic
    moves, quarry = _moves(table, figure), []
    if "hunts" in tactic:
        foes = [foe for group in table.sides.against[figure.side] for foe in group.ready]
        quarry = _QUARRY[tactic["hunts"]](foes) if foes else []
    if moves != tactic.get("moves", "advance") and not quarry:
        return Intent()
    return Intent(moves, quarry, tactic.get("within", _WITHIN), trait)


def _moves(table: Table, figure: Figure) -> Moves:
    """Nobody hangs back for long, or alone; and a guard goes in with a leader who does."""
    _, tactic = figure.abilities.tactic or ("", {})
    moves, fight = tactic.get("moves", "advance"), table.state.fight
    if moves not in HANGING_BACK:
        return moves
    group = table.state.groups[figure.group]
    late = fight and table.state.turn > fight.began + tactic.get("turns", _TURNS)
    if late or len(group.ready) < 2 or (moves == "hold" and figure.rep < figure.profile.rep):
        return "advance"
    if moves == "guard":
        can = leader(group).abilities
        timid = can.tactic and can.tactic[1].get("moves") in ("hold", "skirmish")
        return moves if timid or not can.fighter else "advance"
    return moves
