"""A campaign's world: towns, roads, quests and people."""
