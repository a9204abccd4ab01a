"""Warbands from one adventure to the next, and the games that are saved along the way."""
