"""Saved games, of every kind."""
