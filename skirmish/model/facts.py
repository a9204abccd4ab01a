"""The records that events are made of.

None is ever changed, but those that are made even when nobody is listening are not `frozen`, which
would double their cost.
"""

from attrs import define, field, frozen

from skirmish.model import results
from skirmish.model.profile import Profile


@define(unsafe_hash=True)
class Roll:
    """`score` counts the `dice` at or under `target`. A score given or chosen has no dice."""

    dice: tuple[int, ...]
    target: int
    score: int
    shields: int = 0
    minimum: int = 0
    modifiers: tuple[tuple[str, int], ...] = ()


@frozen
class Entrant:
    """A figure as it joins the game."""

    id: str
    name: str
    profile: Profile
    big_bad: bool = False


@frozen
class Fate:
    """A hero as the crawl leaves it."""

    id: str
    profile: Profile
    status: results.Status
    rep_lost: int
    kills: int
    times_felled: int
    cheated_death: bool
    felled_by: str | None
    """The kind of enemy that last felled it, or "a trap"."""
    xp: tuple[int, ...] = field(default=(), eq=False)
    """What each of its kills is worth. Older saves lack it, and tell the same fate."""


@frozen
class Nemesis:
    """A scenario's villain as the crawl leaves it."""

    name: str
    figure: str
    """The name of its kind."""
    fate: results.VillainFate = results.VillainFate.UNMET


@frozen
class Summary:
    """How a crawl stands. `outcome` is None while it goes on."""

    seed: int
    outcome: results.Outcome | None
    turns: int
    decisions: int
    chambers: int
    fights: int
    kills: int
    gold: int
    figures: tuple[Fate, ...]
    rivals: bool = False
    """The heroes are in several parties. Only then does JSON have `winner`."""
    winner: str | None = None
    """A hero's name."""
    villain: Nemesis | None = None


@define(unsafe_hash=True)
class GroupTurn:
    group: str
    side: str
    leader_rep: int
    acts: bool


@define(unsafe_hash=True)
class Hit:
    """What a Damage spell did."""

    impact: int
    ac: int
    damage_die: int | None
    result: results.ShotResult


@define(unsafe_hash=True)
class Opponent:
    figure: str
    roll: Roll
    impact: int
    ac: int
    result: results.MeleeResult
