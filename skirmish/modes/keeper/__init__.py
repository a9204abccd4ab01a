"""The boss who grows: four heroes, ten linked quests, and a keeper who plays the dungeon."""

from skirmish.modes.keeper.mode import Keeper

MODE = Keeper
