"""The keeper's own effects, whose keys are in `skirmish.modes`."""

from collections.abc import Callable
from typing import Any

from skirmish.model.occasion import Occasion
from skirmish.modes.keeper.boss import feed
from skirmish.modes.keeper.events import Lost
from skirmish.modes.keeper.settings import Cause
from skirmish.modes.keeper.spirits import bring_back, restless_dead
from skirmish.modes.keeper.state import KeeperState, quest_on
from skirmish.rules.combat.shooting import resolve_shot
from skirmish.rules.effects.effects import effect
from skirmish.rules.effects.selectors import chosen, ready
from skirmish.rules.effects.triggers import Do
from skirmish.rules.exploring.wandering import draw_pef
from skirmish.rules.table import Table

_MOST_GARRISON = 1000
"""Per cent of the party's CV, however often a trigger adds to it."""


def _own(key: str) -> Callable[[Do], Do]:
    """A pack's monster may have one of these in any other game, where it does nothing."""

    def register(do: Do) -> Do:
        def in_a_quest(table: Table, now: Occasion, own: Any) -> None:
            if own[key] and isinstance(table.state.mode, KeeperState):
                do(table, now, own)

        return effect(key)(in_a_quest)

    return register


@_own("might")
def _might(table: Table, now: Occasion, own: Any) -> None:
    feed(table, Cause.EVENT, own["might"])


@_own("recall")
def _recall(table: Table, now: Occasion, own: Any) -> None:
    if not table.state.fight:
        bring_back(table, restless_dead(table), at_a_shrine=False, feeding=False)


@_own("discard")
def _discard(table: Table, now: Occasion, own: Any) -> None:
    if hand := quest_on(table)[1].hand:
        hand.remove(stolen := table.pick(hand, now.rule))
        table.emit(Lost, now.rule, None, stolen)


@_own("garrison")
def _garrison(table: Table, now: Occasion, own: Any) -> None:
    progress = quest_on(table)[1]
    progress.reinforcements = min(_MOST_GARRISON, progress.reinforcements + own["garrison"])


@_own("patrol")
def _patrol(table: Table, now: Occasion, own: Any) -> None:
    party = table.state.party
    if party.ready and party.area is not None and now.on != "comes_home":
        draw_pef(table, "sentry")


@_own("refresh")
def _refresh(table: Table, now: Occasion, own: Any) -> None:
    for figure in ready(chosen(table, now, own)):
        figure.casting_lost = 0


@_own("throw")
def _throw(table: Table, now: Occasion, own: Any) -> None:
    """A shot with no weapon, which needs neither range nor sight."""
    for mark in ready(chosen(table, now, own)):
        if now.figure and table.state.fight:
            roll, shield = table.pool("shooting", now.figure), mark.abilities.shield
            resolve_shot(table, now.figure, "fire", own["throw"], roll, mark, shield)
