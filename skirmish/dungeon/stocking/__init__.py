"""What a dungeon holds."""
