"""Exact odds, and single procedures played by themselves."""
