"""Files in and out: rosters, army lists, scenarios, house rules and the log."""
