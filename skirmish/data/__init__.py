"""The bundled content, but for the rosters, army lists and scenarios at the top of a checkout."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent


@cache
def bundled_table(name: str) -> dict[str, Any]:
    """It is shared, so nobody may change it."""
    return tomllib.loads((DATA / name).read_text("utf-8"))


def pictures() -> dict[str, Any]:
    return bundled_table("pictures.toml")
