"""A function that remembers its results, for the few that a crawl calls hundreds of times."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """`memo[key]` is `of(key)`, at half the cost of `lru_cache`. When full, it starts again."""

    def __init__(self, of: Callable[[K], V], most: int = 1 << 16) -> None:
        self._of, self._most = of, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._of(key)
        return value
