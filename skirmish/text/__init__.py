"""English, and making users' words safe to show."""
