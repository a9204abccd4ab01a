"""A warband between adventures: its ledger, members, hiring, kit and the aftermath."""
