"""The battle report: the story at length, with its dice, its maps and a few words in character."""
