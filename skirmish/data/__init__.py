"""The bundled content, but for the rosters, army lists and scenarios at the top of a checkout."""

from pathlib import Path

DATA = Path(__file__).parent
