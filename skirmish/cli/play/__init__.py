"""The interactive session of a game or a campaign."""
