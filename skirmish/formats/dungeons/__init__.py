"""The dungeon that a user asks for: its generator, its stocking, or its map."""
