"""Packs: folders of rules, army lists, rosters and scenarios that players write and share."""
