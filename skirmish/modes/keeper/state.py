"""How a quest stands."""

from collections.abc import Mapping

from attrs import Factory, define

from skirmish.engine.view import View
from skirmish.model.mode_settings import ModeState
from skirmish.model.results import Status
from skirmish.model.state import Figure, Group
from skirmish.modes.keeper.settings import KeeperSettings
from skirmish.rules.table import Table


@define(eq=False)
class Spirit:
    area: int
    shrine: int
    """The area that it is walking to."""


@define(eq=False)
class KeeperState(ModeState):
    """Nothing here is secret: decks have no order, and each card is picked as it is drawn."""

    tag = "keeper"
    might: int = 0
    gifts: list[str] = Factory(list)
    treasures: int = 0
    returns: int = 0
    spirits: dict[str, Spirit] = Factory(dict)
    """By hero's id."""
    shrines: dict[int, int] = Factory(dict)
    """Each area that has one, with the link by which the party came to it."""
    wards: list[int] = Factory(list)
    """The areas in which one has been found, and still stands."""
    wards_broken: int = 0
    held: list[int] = Factory(list)
    """The areas that had monsters when they were found."""
    ransacked: list[int] = Factory(list)
    hand: list[str] = Factory(list)
    """The party's potions and spells."""
    drawn: list[str] = Factory(list)
    """The cards that have left their decks."""
    events_due: int = 0
    in_store: list[str] = Factory(list)
    """Events that wait for the next fight."""
    reinforcements: int = 0
    """A share of the party's CV, which waits in the next room that is held."""
    fights_dealt: int = 0
    """How many fights have had their cards played."""


def restless(
    box: KeeperSettings, progress: KeeperState, party: Group, figures: Mapping[str, Figure]
) -> list[Figure]:
    """The dead who can return: the boss did not fell them, and there is a candle for each."""
    dead = [
        hero
        for hero in party.figures
        if hero.status is Status.DEAD and not (hero.felled_by and figures[hero.felled_by].big_bad)
    ]
    dead.sort(key=lambda hero: hero.id not in progress.spirits)
    return dead[: box.sheet.candles - progress.returns]


def quest_on(table: Table) -> tuple[KeeperSettings, KeeperState]:
    return _checked(table.mode, table.state.mode)


def quest_in(view: View) -> tuple[KeeperSettings, KeeperState]:
    return _checked(view.mode, view.mode_state)


def _checked(box: object, progress: object) -> tuple[KeeperSettings, KeeperState]:
    assert isinstance(box, KeeperSettings) and isinstance(progress, KeeperState), (
        "no quest has begun"
    )
    return box, progress
