"""The seeded `DiceSource` that games are played with."""

import secrets
from io import BytesIO

from numpy import concatenate, empty, uint8, uint64
from numpy.random import PCG64

from skirmish.dice.source import UNSAID, DiceSource, Why

MAX_SEED = 2**63 - 1
_FIRST_BATCH = 256
_BATCH = 2048
_ONE = uint64(1)
_SIX = uint64(6)
_NO_WORDS = empty(0, uint64)


class Stream(DiceSource):
    """Dice made from the raw words of PCG64, which numpy keeps the same in every release.

    A seed has several channels, so that the dice of a fight never shift those of the map.
    """

    def __init__(self, seed: int, channel: int = 0, used: int = 0) -> None:
        self.used = self._end = used
        self._key = [seed, channel]
        self._source: PCG64 | None = None
        self._words = _NO_WORDS
        """Those that have been drawn. They reach to `_end`."""
        self._faces = BytesIO()
        """Each of the words as a d6, read as far as has been used."""

    def throw(self, count: int, sides: int = 6, why: Why = UNSAID) -> tuple[int, ...]:
        faces = self.d6(count, "", None)
        if sides == 6:
            return tuple(faces)
        last = self._faces.tell()
        if count == 1:
            return (self._words.item(last - 1) % sides + 1,)
        return tuple([word % sides + 1 for word in self._words[last - count : last].tolist()])

    def d6(
        self, count: int, rule: str, by: object, target: int | None = None, shield: bool = False
    ) -> bytes:
        self.used += count
        if self.used > self._end:
            self._draw(count)
        return self._faces.read(count)

    def _draw(self, count: int) -> None:
        if self._source is None:
            # Many a stream is never rolled from, and seeding is most of what one costs.
            self._source = PCG64(self._key)
            if self._end:
                self._source.advance(self._end)
            fresh = self._words = self._source.random_raw(max(_FIRST_BATCH, count))
        else:
            fresh = self._source.random_raw(max(_BATCH, count))
            self._words = concatenate((self._words[self._faces.tell() :], fresh))
        self._faces = BytesIO((self._words % _SIX + _ONE).astype(uint8).tobytes())
        self._end += len(fresh)


def draw_seed() -> int:
    """A fresh seed that is short enough to type."""
    return secrets.randbelow(1_000_000)
