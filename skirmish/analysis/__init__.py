"""Exact odds, batch simulation and statistics."""
