"""Maps of a crawl, a fight, a dungeon and a region."""
