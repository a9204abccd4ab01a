"""Words and pictures made from events and state: story, maps and reports."""
