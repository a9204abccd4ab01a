"""The sides of a game, by the names that the pages give them."""

from collections.abc import Collection

from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.model.state import ENEMY
from skirmish.modes.quest.mode import Quest
from skirmish.modes.variant import variant_of
from skirmish.starting import players_for
from skirmish.web.views.reply import Reply

_OUTCOMES = {
    Outcome.SUCCESS: "Success",
    Outcome.WITHDREW: "Withdrew",
    Outcome.WIPED_OUT: "Wiped out",
    Outcome.TIMEOUT: "Out of time",
}


class SideReply(Reply):
    id: str
    name: str
    heroes: bool
    human: bool


class VerdictReply(Reply):
    words: str
    won: bool


def sides_of(setup: Setup, humans: Collection[str] = ()) -> list[SideReply]:
    parties = variant_of(setup.mode).parties(setup.party)
    return [
        SideReply(
            id=side,
            name=parties[side].name if side in parties else f"the {side}",
            heroes=side in parties,
            human=side in humans,
        )
        for side in players_for("careful", 0, setup)
    ]


def verdict_of(
    outcome: Outcome | None, winner: str | None, humans: Collection[str]
) -> VerdictReply | None:
    """How a game ended for those who played it. The heroes' success is their enemy's defeat."""
    if outcome is None:
        return None
    success, with_heroes = outcome is Outcome.SUCCESS, set(humans) != {ENEMY}
    if winner:
        return VerdictReply(words=f"{winner} wins", won=with_heroes)
    if ENEMY not in humans:
        return VerdictReply(words=_OUTCOMES[outcome], won=success)
    if with_heroes:
        return VerdictReply(words="The heroes win" if success else "The heroes lose", won=success)
    return VerdictReply(words="You lose" if success else "You win", won=not success)


def residents(setup: Setup) -> str | None:
    """The army that a map brings with it, unless it is restocked or the mode fills its rooms."""
    mode, plan = setup.mode, setup.plan
    as_found = mode is None or (isinstance(mode, Quest) and not mode.in_the_open)
    restocked = setup.recipe and setup.recipe.stocking
    return (plan.origin.army or None) if plan and as_found and not restocked else None
