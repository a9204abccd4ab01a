"""The rulebook's sections for villains, the alarm, the door and kinds of trap.

Each is off as it stands here. The bundled data turns it on: `villains.toml`, `dangers.toml`.
"""

from typing import Annotated

from attrs import Factory, frozen

from skirmish.model.limits import Between
from skirmish.model.powers import TraitName

Share = Annotated[int, Between(0, 300)]
"""A percentage of the party's CV."""
Count = Annotated[int, Between(0, 20)]
ANY_ARMY = "any"


@frozen
class Folk:
    """How an army names its villains."""

    names: tuple[str, ...] = ()
    epithets: tuple[str, ...] = ()
    mute: bool = False
    """It cannot be talked to, and its villains have only the motives that name it."""


@frozen
class Motive:
    """Its words may have `{self}` in them, for the villain."""

    text: str
    sign: str = ""
    greeting: str = ""
    parting: str = ""
    last_words: str = ""
    armies: tuple[str, ...] = ()
    """With none, it suits any that can speak."""


@frozen
class Quirk:
    """A power or a weakness, under the name of its trait."""

    sign: str
    never_with: tuple[TraitName, ...] = ()
    armies: tuple[str, ...] = ()


@frozen
class Villains:
    rolled: bool = False
    least_percent: Share = 0
    most_percent: Share = 100
    traits: tuple[TraitName, ...] = ()
    sign_on: Annotated[int, Between(0, 6)] = 6
    folk: dict[str, Folk] = Factory(dict)
    motives: dict[str, Motive] = Factory(dict)
    powers: dict[str, Quirk] = Factory(dict)
    weaknesses: dict[str, Quirk] = Factory(dict)

    def folk_of(self, army: str) -> tuple[str, Folk]:
        """The last whose key is in the army's name, so that a pack's comes before ours."""
        keys = [key for key in self.folk if key.casefold() in army.casefold()]
        key = next((key for key in reversed(keys) if key != ANY_ARMY), ANY_ARMY)
        return key, self.folk.get(key) or Folk()
