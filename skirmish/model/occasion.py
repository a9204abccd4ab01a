"""What a filter is asked about, and what an effect is done to."""

from collections.abc import Sequence

from attrs import define

from skirmish.model.dungeon import Square
from skirmish.model.state import Figure, Group


@define(eq=False)
class Occasion:
    """It lasts no longer than its step, and is never saved."""

    figure: Figure | None = None
    """Whose power it is: `self`. None for a scenario's."""
    others: Sequence[Figure] = ()
    """The other party. Only a melee's modifiers can have several."""
    on: str = ""
    """The moment, for a trigger."""
    means: str = ""
    """`melee`, `shot` or `spell`."""
    fresh: bool = False
    """In a melee, it is the figure's first round."""
    outnumbered: Figure | None = None
    """In a melee, the lone figure, if it has several against it."""
    winners: Sequence[str] = ()
    """The sides that have just won a fight."""
    fought: Sequence[Group] = ()
    """The party's enemies in that fight."""
    area: int | None = None
    """Where it happens, if the party may have moved on since."""
    first_time: bool = False
    square: Square | None = None
    """Where the figure stood, since the dead leave the map."""
    targets: Sequence[Figure] = ()
    source: str = ""
    """The trait, action or scenario that is at work."""
    rule: str = "powers"
    depth: int = 0
    """How many triggers have led to this one."""
    beside: Sequence[Figure] | None = None
    """On a real table, those next to it, once the player has said."""

    @property
    def doer(self) -> str | None:
        """The id of its figure, which a scenario's trigger lacks."""
        return self.figure.id if self.figure else None
