"""The graph-paper table: a JSON API over the game and the store, and the pages that use it."""
