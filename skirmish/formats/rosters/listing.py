"""A roster or an army list as its file has it, whatever the format, before it is checked."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from attrs import Factory, define, frozen

from skirmish.errors import InputError
from skirmish.formats.files.faults import MOST_FAULTS, Warn
from skirmish.model.limits import MAX_PARTY
from skirmish.text.safety import one_line

MOST_ROWS = 5_000
"""Of a table or a text, counting the empty ones."""
MOST_COLUMNS = 100
TOO_LONG = f"there are over {MOST_ROWS:,} rows, and the limit is {MAX_PARTY} figures"
TOO_MANY = f"there are more than {MAX_PARTY} figures, which is the limit"


@frozen
class FigureRow:
    """One figure's row, under the keys of a TOML roster."""

    row: int
    values: Mapping[str, Any]

    @property
    def place(self) -> str:
        name = self.values.get("name")
        name = one_line(name[:40]) if isinstance(name, str) else ""
        return f"row {self.row} ({name})" if name else f"row {self.row}"


@define
class Listing:
    heading: dict[str, Any] = Factory(dict)
    """What belongs to the whole list, such as its name."""
    entries: list[FigureRow] = Factory(list)
    total: int | None = None
    """The CV that the file claims."""
    remarks: list[str] = Factory(list)
    """How anything doubtful was read."""

    def add(self, entry: FigureRow) -> None:
        if len(self.entries) == MAX_PARTY:
            raise InputError(TOO_MANY)
        self.entries.append(entry)

    def remark(self, row: int, remark: str) -> None:
        self.remarks.append(f"row {row}: {remark}")

    def remarks_on(self, row: int) -> Warn:
        return partial(self.remark, row)

    def tell(self, label: str, warn: Warn) -> None:
        """Pass on the remarks, once the file that `label` names has been accepted."""
        for remark in self.remarks[:MOST_FAULTS]:
            warn(one_line(f"{label}: {remark}"))
        if len(self.remarks) > MOST_FAULTS:
            warn(one_line(f"{label}: there are more doubts after these"))
