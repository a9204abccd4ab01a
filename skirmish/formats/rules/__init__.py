"""Rules files: the bundled rulebook, and house rules."""
