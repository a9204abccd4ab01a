"""All that a game is started from."""

from typing import Annotated

from attrs import frozen

from skirmish.model.limits import Between
from skirmish.model.profile import ArmyList, Roster
from skirmish.model.rulebook import Rulebook


@frozen
class Scenario:
    name: str
    """What the command line calls it."""
    title: str
    """The place, as the story names it: "the Lair"."""
    description: str = ""
    intro: str = ""
    """The story's opening words."""
    encounter_rating: Annotated[int, Between(1, 6)] = 3
    turn_limit: Annotated[int, Between(1, 100_000)] = 1000


@frozen
class Setup:
    """Self-contained: it names no file, so a game outlives the files it was made from."""

    scenario: Scenario
    rules: Rulebook
    """With the scenario's changes and the player's house rules already made."""
    party: Roster
    armies: tuple[ArmyList, ...]
    """The opposition. With more than one list, the game begins by dicing for it."""
    scenario_rules: Rulebook | None = None
    """The rules before the player's changes, if any: what corrected house rules are laid on."""
    settings: tuple[str, ...] = ()
    """Each `KEY=VALUE` that was set."""
