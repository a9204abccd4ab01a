"""Dice expressions, the seeded stream, scripted dice and roll tables."""
