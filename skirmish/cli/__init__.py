"""The `skirmish` command."""

from skirmish.cli.app import main

__all__ = ["main"]
