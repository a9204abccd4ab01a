"""What a scenario may say of a quest."""

from typing import Annotated

from attrs import frozen

from skirmish.errors import InputError
from skirmish.model.limits import Between
from skirmish.model.profile import MAX_REP
from skirmish.model.setup import Goal, Setup, Twist
from skirmish.modes.variant import Variant

Few = Annotated[int, Between(1, 100)]
Face = Annotated[int, Between(0, 6)]


@frozen(kw_only=True)
class QuestSettings(Variant):
    """`scenarios/quest.toml` says what each setting means."""

    sought: Goal = Goal.SLAY
    """Written `goal` in files."""
    twist: Twist = Twist.NONE
    lair_chambers: Few = 5
    chase_passes: Face = 1
    captives: Few = 4
    captive_names: tuple[str, ...] = ("Edda", "Hamo", "Idony", "Lovel", "Nesta", "Piers")
    captive_rep: Annotated[int, Between(1, MAX_REP)] = 3
    captive_dies_on: Face = 1
    captive_left_on: Face = 3
    map_percent: Few = 90
    rite_passes: Few = 6
    threat: Annotated[int, Between(1, 200)] = 75
    patrols: Few = 2
    patrol_percent: Few = 25
    alarm_percent: Few = 75
    turns_an_area: Few = 3
    twist_trap_level: Annotated[int, Between(1, 20)] = 3

    def __attrs_post_init__(self) -> None:
        if not all(name.strip() and name.isprintable() for name in self.captive_names):
            raise InputError('each of "captive_names" must be a name, on one line')


def settings_of(setup: Setup) -> QuestSettings:
    """Any other mode plays a goal or a twist by the usual numbers."""
    return setup.mode if isinstance(setup.mode, QuestSettings) else QuestSettings()
