"""Telling what kind of file a list of figures is."""

from pathlib import Path

from skirmish.formats.files import read_toml
from skirmish.formats.listing import Entry, Listing
from skirmish.formats.strict import as_list, as_table
from skirmish.formats.vocabulary import Vocabulary


def read_listing(path: Path, words: Vocabulary) -> Listing:
    data = read_toml(path)
    figures = as_list(data.pop("figures", []))
    listing = Listing({"name": path.stem} | data)
    for row, values in enumerate(figures, 1):
        listing.add(Entry(row, as_table(values)))
    return listing
