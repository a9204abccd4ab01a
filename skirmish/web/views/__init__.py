"""What the replies hold."""
