"""A whole dungeon as its keeper or its players see it: the map, the key and printed pages."""
