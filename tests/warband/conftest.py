from tests.bands import store

__all__ = ["store"]
