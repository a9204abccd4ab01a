"""Rival heroes who race for treasure and gain levels, after Howard Shirley's rules for Dungeon!"""

from skirmish.modes.race.mode import Race

MODE = Race
