"""The procedures of the game, a module each. They reach the world only through a `Table`."""
