"""The rulebook's sections for villains, the alarm, the door and kinds of trap.

Each is off as it stands here. The bundled data turns it on: `villains.toml`, `dangers.toml`.
"""

from typing import Annotated, Literal

from attrs import Factory, frozen

from skirmish.model.limits import Between
from skirmish.model.powers import Effect, Filter, TraitName

Share = Annotated[int, Between(0, 300)]
"""A percentage of the party's CV."""
Count = Annotated[int, Between(0, 20)]
ANY_ARMY = "any"
ALARM = "alarm"
"""The counter that is the alarm."""


@frozen
class Folk:
    """How an army names its villains, and takes to being talked to."""

    names: tuple[str, ...] = ()
    epithets: tuple[str, ...] = ()
    mute: bool = False
    """It cannot be talked to, and its villains have only the motives that name it."""
    likes: tuple[str, ...] = ()
    hates: tuple[str, ...] = ()
    """Alignments."""


@frozen
class Motive:
    """Its words may have `{self}` in them, for the villain."""

    text: str
    sign: str = ""
    greeting: str = ""
    parting: str = ""
    last_words: str = ""
    gloat: str = ""
    armies: tuple[str, ...] = ()
    """With none, it suits any that can speak."""


@frozen
class Quirk:
    """A power or a weakness, under the name of its trait."""

    sign: str
    rumour: str = ""
    """A weakness, as it is overheard."""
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


@frozen
class Stage:
    at: Count
    text: str = ""
    wary: Count = 0
    """Taken from the target of each test at a door."""
    do: tuple[Effect, ...] = ()
    """The first time that it is reached."""
    meeting: tuple[Effect, ...] = ()
    """For the main body's leader, if its first fight begins in this stage."""


@frozen
class Alarm:
    most: Count = 0
    fight: Count = 0
    runaways: Count = 0
    broken_door: Count = 0
    rest: Count = 0
    waiting: Count = 0
    moving_on: Count = 0
    always: bool = False
    stages: dict[str, Stage] = Factory(dict)

    def stage_at(self, level: int) -> tuple[str, Stage]:
        reached = (each for each in self.stages.items() if each[1].at <= level)
        return max(reached, key=lambda each: each[1].at, default=("", Stage(0)))


@frozen
class Upshot:
    """What may come of a way in. In `say`, `{self}` tried it, and `{other}` is the band."""

    text: str = ""
    say: str = ""
    do: tuple[Effect, ...] = ()
    ends: Literal["fight", "passage", "recruit", "shut"] = "fight"
    toll: Annotated[int, Between(0, 1000)] = 0
    """Gold for each CV of the band. A party without it has the upshot of one pass fewer."""


@frozen
class WayIn:
    label: str
    results: tuple[Upshot, ...]
    """From no passes up, so there is a die for each but the first."""
    by: Literal["leader", "specialist", "clumsiest", "talker"] = "leader"
    add: Annotated[int, Between(-6, 6)] = 0
    when: Filter = Factory(lambda: Filter())


@frozen
class Door:
    asked: bool = False
    least_percent: Share = 0
    ways: dict[str, WayIn] = Factory(dict)


@frozen
class TrapKind:
    weight: Count = 1
    keyed: tuple[str, ...] = ()
    """A room whose key has one of these words has this kind, with no roll."""
    shoots: bool = True
    do: tuple[Effect, ...] = ()
    """To a figure that it strikes; if it shoots, only with a hit."""


@frozen
class TrapKinds:
    rolled: bool = False
    kinds: dict[str, TrapKind] = Factory(dict)
