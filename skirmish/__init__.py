"""Skirmish: a skirmish-wargame dungeon crawl simulator."""
