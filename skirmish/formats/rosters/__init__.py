"""Rosters and army lists, as players write them."""
