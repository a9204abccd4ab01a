"""Whole dungeons in and out: `reading` takes any map file, and `writing` makes each kind."""
