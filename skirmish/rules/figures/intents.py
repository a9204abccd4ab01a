"""What a figure means to do, by its tactic. It needs no map, so it holds on a real table too."""

from collections.abc import Sequence
from typing import NamedTuple

from skirmish.model.dungeon import INCHES
from skirmish.model.powers import Moves, Prey, Tactic
from skirmish.model.state import Figure
from skirmish.rules.figures.leaders import leader, leader_among
from skirmish.rules.table import Table

HANGING_BACK = ("hold", "skirmish", "guard")
_WITHIN, _TURNS = 3, 4
"""For a tactic that does not say."""


class Intent(NamedTuple):
    moves: Moves = "advance"
    """To advance is to close in; or for a shooter or a Caster, to attack from where it can."""
    quarry: Sequence[Figure] = ()
    """Whom it goes for, the best first. If it can get at none of them, it takes the nearest."""
    within: int = _WITHIN
    trait: str = ""
    """The one whose `text` says it in words. None for a plain advance."""
    idles_on: int = 0


def intent_of(table: Table, figure: Figure) -> Intent:
    if not figure.abilities.tactic:
        return Intent()
    trait, tactic = figure.abilities.tactic
    moves, quarry = _moves(table, figure, tactic), []
    if "hunts" in tactic:
        foes = [foe for group in table.sides.against[figure.side] for foe in group.ready]
        quarry = _quarry(figure, tactic["hunts"], foes) if foes else []
    if moves != tactic.get("moves", "advance") and not quarry:
        return Intent()
    return Intent(moves, quarry, tactic.get("within", _WITHIN), trait, tactic.get("idles_on", 0))


def _quarry(figure: Figure, prey: Prey, foes: list[Figure]) -> list[Figure]:
    if prey in ("leader", "hindmost"):
        return [leader_among(foes)] if prey == "leader" else foes[::-1]
    if here := figure.square:
        foes.sort(key=lambda foe: (INCHES[(foe.square or here) - here], foe.square or 0))
    if prey == "weakest":
        return sorted(foes, key=lambda foe: foe.rep)
    return [
        f for f in foes if (f.abilities.caster if prey == "caster" else not f.abilities.fighter)
    ]


def _moves(table: Table, figure: Figure, tactic: Tactic) -> Moves:
    """Nobody hangs back for long, or alone; and a guard goes in with a leader who does."""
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
