"""The points at which a game may differ from the lair crawl.

The core rules call these and never ask which mode is running. As they stand here they change
nothing, and that is the lair.
"""

from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from skirmish.model.decisions import Answer, Option
from skirmish.model.dungeon import Area
from skirmish.model.mode import ModeSettings
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import FightResult, Outcome
from skirmish.model.state import PARTY, Fight, Figure, Group

if TYPE_CHECKING:
    from skirmish.rules.table import Table


@frozen(kw_only=True)
class Mode(ModeSettings):
    """Stateless: what it must remember is in `state.mode`."""

    own_objective: ClassVar[bool] = False
    """The mode sets `objective_met` and `objective_lost`, and the main body's fate does not."""
    own_approach: ClassVar[bool] = False
    """The mode sees to what heroes do at a door before the Test of Wills."""
    secret_plan: ClassVar[bool] = True
    """Its dungeon's plan holds what the players have not seen, so advice must not use it."""

    def in_play(self, profile: Profile) -> Profile:
        """What a figure's abilities are worked out from. Its own profile stays as it is."""
        return profile

    def parties(self, heroes: Roster) -> dict[str, Roster]:
        """The heroes of each side. With several, the mode says whose turn it is: `state.active`."""
        return {PARTY: heroes}

    def begin(self, table: "Table") -> None:
        """The party has set out, and the first turn has not begun."""

    def step(self, table: "Table") -> bool:
        """Play the next step in place of the engine, and return True; or leave it."""
        return False

    def end_turn(self, table: "Table") -> None:
        """A turn is over, in a fight or out of one."""

    def options(self, table: "Table", usual: list[Option]) -> list[Option]:
        """What the party may do in an exploration turn."""
        return usual

    def pursue(self, table: "Table", errand: Answer) -> bool:
        """Give the turn to an option of the mode's own, and return True; or leave it."""
        return False

    def stock(self, table: "Table", area: Area) -> bool:
        """Settle who is in an area that has just been found, and return True; or leave it."""
        return False

    def entered(self, table: "Table", area: int, first_time: bool) -> None:
        """The party has walked into an area."""

    def initiative(self, table: "Table", group: Group) -> int:
        """Added to its side's activation die, only to settle who goes first."""
        return 0

    def awaiting_orders(self, table: "Table", figures: list[Figure]) -> list[Figure]:
        """Those of an active group who take orders. The mode has acted for the rest."""
        return figures

    def saves_from_death(self, table: "Table", figure: Figure, by: Figure | None) -> bool:
        """Deal with a figure that is about to die, and return True; or leave it to its fate."""
        return False

    def fell(self, table: "Table", figure: Figure, by: Figure | None) -> None:
        """A figure has been put out or killed."""

    def fight_ended(self, table: "Table", fight: Fight, result: FightResult) -> None:
        """The fallen have been seen to and the loot taken. The party has not yet moved."""

    def outcome(self, table: "Table", usual: Outcome | None) -> Outcome | None:
        """Whether the game is over. To be out of the lair with `objective_met` is a success."""
        return usual
