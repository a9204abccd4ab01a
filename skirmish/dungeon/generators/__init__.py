"""Ways of drawing a dungeon."""
