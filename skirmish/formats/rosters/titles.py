"""The lines above the figures, which name and describe the list."""

import re

from skirmish.formats.rosters.listing import Listing
from skirmish.text.safety import folded, one_line

_LABELS = {
    **dict.fromkeys(("roster", "name", "party", "warband", "army", "title"), "name"),
    "description": "description",
    "marchingorder": "marching_order",
    "dice": "dice",
}
_EXPORT_DETAIL = re.compile(r"sep=|# [\w ]+: |(?:Exported|Generated)\b")
_MISTAKABLE = re.compile(r"\b(?:rep|quality|total|sum|exported|generated)", re.IGNORECASE)
_PLAIN = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")


def read_labelled(line: str, listing: Listing) -> bool:
    """Take a line such as "Marching order: Hale, Mog", and say whether it was one."""
    label, colon, text = map(str.strip, line.partition(":"))
    key = _LABELS.get(folded(label))
    if not (colon and key and text) or label.startswith('"'):
        return False
    listing.heading[key] = re.split(" ?[,;] ?", text) if key == "marching_order" else text
    return True


def read_title(line: str, listing: Listing) -> None:
    """The first line with no label is the list's name."""
    if not read_labelled(line, listing) and not _EXPORT_DETAIL.match(line):
        listing.heading.setdefault("name", line.removeprefix("# "))


def title_lines(name: str, description: str) -> list[str]:
    """A name that could pass for anything else, such as a formula, gets a label."""
    plain = _PLAIN.fullmatch(name) and not _MISTAKABLE.search(name)
    lines = [name if plain else f"Roster: {name}"]
    return [*lines, f"Description: {one_line(description)}"] if description else lines
