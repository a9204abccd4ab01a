"""A game on a real table: the player says what happens, and the usual procedures are played."""
