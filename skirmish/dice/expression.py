"""Dice and ranges, read as books print them."""

import re
from collections.abc import Sequence
from itertools import accumulate, product
from math import comb
from typing import Self

from attrs import frozen

from skirmish.errors import InputError

MAX_DICE = 100
MAX_SIDES = 1000
MAX_TOTALS = 2000
"""The most totals whose odds are worked out."""
OPEN_END = 10**9
"""Stands for the missing bound of a range such as `8+`."""

IN_PROSE = re.compile(
    r"(?<![^\W_])\d{0,6}d(?:\d{1,6}|%)(?:(?: ?[+−] ?|[-–])\d{1,6}+(?!d\d))?"
    r"(?: ?[x×*] ?\d{1,3}(?:,\d{3}|\d{0,3}+)(?!d\d))?(?!\d|(?!gold)[a-z]{3})",
    re.IGNORECASE,
)
"""Dice as they stand in a sentence: "a purse of 3d6 x 10 gold"."""
DICE = re.compile(r"\d*\s*d\s*[\d%][^./\\]*", re.IGNORECASE)
"""What is meant for dice, and not for a name. A file may well be called d66-events.md."""

_DIGITS = ("66", "666")
"""These are d6s read as digits. A die with so many sides takes a leading zero."""
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_DICE = re.compile(r"(\d{0,6})d(\d{1,6}|%)([+-]\d{1,6})?(?:[x×*](\d{1,6}))?", re.ASCII)
_NUMBER = re.compile(r"\d{1,6}", re.ASCII)
_BETWEEN = re.compile(r"(\d{1,6})(?:(?:-+|to|\.\.)(\d{1,6}))?", re.ASCII)
_OR_MORE = re.compile(r"(\d{1,6})(?:\+|ormore)", re.ASCII)
_OR_LESS = re.compile(r"upto(\d{1,6})|(\d{1,6})orless", re.ASCII)


def _squeezed(text: str) -> str:
    return "".join(text.translate(_DASHES).lower().split())


@frozen
class Dice:
    """So many dice, plus a number, times another: `2d6`, `d6+6`, `2d6x10`, or a plain `3`."""

    count: int
    sides: int = 6
    plus: int = 0
    times: int = 1
    digits: bool = False
    """The dice are read as tens and units, as in `d66`, and not added."""

    @classmethod
    def parse(cls, text: str) -> Self:
        words = re.sub(r"(?<=\d),(?=\d{3}$)", "", _squeezed(text))
        if _NUMBER.fullmatch(words):
            return cls(0, plus=int(words))
        match = _DICE.fullmatch(words)
        if not match:
            raise InputError(f'"{text[:40]}" is not dice: write them like 2d6, d6+1 or 2d6x10')
        count = int(match[1] or 1)
        sides = 100 if match[2] == "%" else int(match[2])
        times = int(match[4] or 1)
        if not 1 <= count <= MAX_DICE:
            raise InputError(f'"{text}" is {count} dice: a roll has 1 to {MAX_DICE}')
        if not 2 <= sides <= MAX_SIDES:
            raise InputError(f'"{text}": a die has 2 to {MAX_SIDES} sides')
        if not times:
            raise InputError(f'"{text}" multiplies by nothing')
        if match[2] not in _DIGITS:
            return cls(count, sides, int(match[3] or 0), times)
        if count > 1:
            raise InputError(
                f'"{text}": a d{sides} is read as digits, and is rolled alone. '
                f"Dice with {sides} sides are written {count}d0{sides}"
            )
        return cls(len(match[2]), 6, int(match[3] or 0), times, digits=True)

    def total(self, faces: Sequence[int]) -> int:
        total, base = 0, 10 if self.digits else 1
        for face in faces:
            total = total * base + face
        return (total + self.plus) * self.times

    def ways(self) -> dict[int, int]:
        """Each total, lowest first, with the number of throws that give it."""
        if self.digits:
            return dict.fromkeys(map(self.total, product(range(1, 7), repeat=self.count)), 1)
        if (totals := self.count * (self.sides - 1) + 1) > MAX_TOTALS:
            raise InputError(
                f"{self} has {totals:,} totals, and the limit for exact odds is {MAX_TOTALS:,}"
            )
        ways, sides = [1], self.sides
        for _ in range(self.count):
            running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
        return {self.total([pips]): n for pips, n in enumerate(ways, self.count)}

    def skips(self, span: "Span") -> bool:
        """A d66 has no 17 to 20."""
        return self.digits and not any(span.low <= total <= span.high for total in self.ways())

    @property
    def lowest(self) -> int:
        return self.total([1] * self.count)

    @property
    def highest(self) -> int:
        return self.total([self.sides] * self.count)

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        count = self.count if self.count > 1 else ""
        plus = f"{self.plus:+}" if self.plus else ""
        times = f"x{self.times}" if self.times > 1 else ""
        if self.digits:
            return f"d{'6' * self.count}{plus}{times}"
        zero = "0" if str(self.sides) in _DIGITS else ""
        return f"{count}d{zero}{self.sides}{plus}{times}"


@frozen(order=True)
class Span:
    """The totals that pick one row of a table: `7`, `5–8`, `76–00`, `8+` or `up to 2`."""

    low: int
    high: int

    @classmethod
    def parse(cls, text: str) -> Self:
        words = _squeezed(text)
        if match := _OR_MORE.fullmatch(words):
            return cls(int(match[1]), OPEN_END)
        if match := _OR_LESS.fullmatch(words):
            return cls(-OPEN_END, int(match[1] or match[2]))
        match = _BETWEEN.fullmatch(words)
        if not match:
            raise InputError(f'"{text[:40]}" is not a roll: write it like 7, 5-8 or 8+')
        low, high = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))
        if low > high:
            raise InputError(f'"{text}" runs backwards: write the lower number first')
        return cls(low, high)

    def __str__(self) -> str:
        if self.high == OPEN_END:
            return f"{self.low}+"
        if self.low == -OPEN_END:
            return f"up to {self.high}"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def chances_of_passes(dice: int, target: int) -> list[float]:
    """That none of so many d6 is at or under the target, that one is, and so on."""
    each = target / 6
    return [comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]
