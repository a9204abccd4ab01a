"""A random dungeon with no game master, whose monsters come from a table that dwindles."""

from skirmish.modes.coop.mode import Coop

MODE = Coop
