"""What the rules ask of their dice, and dice that were rolled already."""

from collections.abc import Iterable, Sequence
from typing import Protocol

Why = tuple[str, object, int | None, bool]
"""What a throw is for: the rule, who throws, any target, and whether sixes are shield dice."""
UNSAID: Why = ("", None, None, False)


class DiceSource(Protocol):
    used: int
    """How many dice have been thrown."""

    def throw(self, count: int, sides: int = 6, why: Why = UNSAID) -> tuple[int, ...]: ...

    def d6(
        self, count: int, rule: str, by: object, target: int | None = None, shield: bool = False
    ) -> Sequence[int]:
        """The same for the usual dice, which a `Stream` throws without making any tuple."""
        return self.throw(count, 6, (rule, by, target, shield))


class Script(DiceSource):
    """Dice that were rolled already, handed out in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = tuple(faces)
        self.used = 0

    def throw(self, count: int, sides: int = 6, why: Why = UNSAID) -> tuple[int, ...]:
        faces = self.faces[self.used : self.used + count]
        if len(faces) < count:
            raise LookupError(f"the script ran out after {len(self.faces)} dice")
        if not all(1 <= face <= sides for face in faces):
            raise LookupError(f"{faces} cannot be rolled on a d{sides}")
        self.used += count
        return faces
