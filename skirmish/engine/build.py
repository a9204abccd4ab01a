"""Which of its two forms the engine was installed in. Both come from the same source."""

from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec


def engine_form() -> str:
    """`compiled` or `interpreted`. It does not load the engine."""
    turns = find_spec("skirmish.engine.turns")
    assert turns and turns.origin
    return "compiled" if turns.origin.endswith(tuple(EXTENSION_SUFFIXES)) else "interpreted"
