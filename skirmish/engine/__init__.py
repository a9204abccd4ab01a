"""The turn loop, and the `Game` that drives it."""
