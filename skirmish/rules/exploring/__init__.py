"""The party between fights."""
