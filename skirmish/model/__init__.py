"""The game as plain data: figures, rules, state, events and decisions."""
