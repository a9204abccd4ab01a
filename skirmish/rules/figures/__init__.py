"""What a figure can do, how it comes into play, and how it is hurt and healed."""
