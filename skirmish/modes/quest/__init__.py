"""One errand in one dungeon, or one fight in the open: what a campaign is made of."""

from skirmish.modes.quest.mode import Quest

MODE = Quest
