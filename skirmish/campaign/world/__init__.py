"""The campaign: a warband's life in a settlement, on the road and on quests.

A front end needs only what is named here, and `render.hexmap`, `render.town` and
`render.chronicle` to show it.
"""

from skirmish.campaign.world.options import AUTO, PLAY, Option
from skirmish.campaign.world.saved import (
    Situation,
    begin,
    choose,
    play_an_adventure,
    situation,
    take_up,
    undo,
)

__all__ = [
    "AUTO",
    "PLAY",
    "Option",
    "Situation",
    "begin",
    "choose",
    "play_an_adventure",
    "situation",
    "take_up",
    "undo",
]
