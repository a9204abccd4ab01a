"""Batches of crawls, and what they came to."""
