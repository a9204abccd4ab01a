"""What can go wrong with the store. In every case it is left as it was."""

from skirmish.errors import SkirmishError


class StoreError(SkirmishError):
    """The store cannot be read or written."""


class ChangedElsewhereError(StoreError):
    """Another terminal or tab wrote first, so this write was not made."""
