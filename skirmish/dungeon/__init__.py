"""The grid: steps, paths, lines of sight, routes and the generators that draw on it."""
