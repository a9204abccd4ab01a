"""Stated limits, and the bounds that a number in a user's file must keep."""

from attrs import frozen

MAX_FILE_BYTES = 5_000_000
MAX_EXPORT_BYTES = 500_000_000
MAX_PACK_BYTES = 20_000_000
"""Unpacked."""
MAX_PACK_FILES = 1_000
MAX_TEXT = 250_000
"""Characters of TOML, or of a list or table in any format."""
MAX_KEY_PARTS = 32
MAX_KIT = 500
"""Weapons in a rulebook, or traits."""
MAX_PARTY = 200
MAX_MUSTER_CV = 5_000
MAX_PAGE = 500


@frozen
class Between:
    """Marks a whole number's bounds: `Annotated[int, Between(1, 7)]`."""

    low: int
    high: int
