"""Reading a party's roster."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from attrs import evolve, frozen

from skirmish.errors import InputError, unknown
from skirmish.formats.files.bundled import locate
from skirmish.formats.files.faults import Faults, Warn, ignore, in_file
from skirmish.formats.files.reading import label_of
from skirmish.formats.files.strict import record
from skirmish.formats.rosters.figures import read_figure
from skirmish.formats.rosters.listing import TOO_MANY, Listing
from skirmish.formats.rosters.vocabulary import Vocabulary, vocabulary_for
from skirmish.formats.tables.recognise import read_listing
from skirmish.model.limits import MAX_PARTY, Between
from skirmish.model.profile import Profile, Roster
from skirmish.model.rulebook import Rulebook
from skirmish.text.safety import one_line


@frozen
class _Slot:
    count: Annotated[int, Between(1, MAX_PARTY)] = 1
    order: Annotated[int, Between(0, 1000)] = 0
    """Its place in the marching order; 0 for none."""


@frozen
class _Heading:
    name: str
    description: str = ""
    marching_order: tuple[str, ...] = ()


def load_roster(name_or_path: str | Path, rules: Rulebook, warn: Warn = ignore) -> Roster:
    """Read a bundled roster, a file in any format, or standard input (`-`)."""
    path = locate("rosters", name_or_path, warn=warn)
    words = vocabulary_for(path, rules)
    with in_file(label_of(path)):
        listing = read_listing(path, words)
        roster = _roster(listing, words)
    if listing.total not in (None, roster.cv):
        listing.remarks.append(f"the Total is {listing.total}, but the figures come to {roster.cv}")
    listing.tell(label_of(path), warn)
    return roster


def _roster(listing: Listing, words: Vocabulary) -> Roster:
    figures: list[Profile] = []
    places: list[int] = []
    with Faults() as faults:
        with faults.at():
            heading = record(listing.heading, _Heading, also=["figures"])
        for entry in listing.entries:
            with faults.at(entry.place):
                figure, slot = _read_entry(entry.values, words)
                figures += [figure] * slot.count
                places += [slot.order] * slot.count
        if not listing.entries:
            faults.add("there are no figures")
        if len(figures) > MAX_PARTY:
            faults.add(TOO_MANY)
    numbered = _numbered(figures)
    if heading.marching_order:
        order = _marching_order(heading.marching_order, figures, numbered)
    else:
        ranked = sorted((place, index) for index, place in enumerate(places) if place)
        order = tuple(numbered[index].name for _, index in ranked)
    name = one_line(heading.name) or "The party"
    return Roster(name, numbered, order, one_line(heading.description))


def _read_entry(values: Mapping[str, Any], words: Vocabulary) -> tuple[Profile, _Slot]:
    copies = values.get("count")
    if type(copies) is int and copies > MAX_PARTY:
        raise InputError(TOO_MANY)
    with Faults() as faults:
        with faults.at():
            slot = record(values, _Slot, also=values)
        with faults.at():
            figure = read_figure(values, words, also=["count", "order"])
    return figure, slot


def _numbered(figures: Sequence[Profile]) -> tuple[Profile, ...]:
    """Number namesakes, passing over any number that the roster has used itself."""
    uses = Counter(figure.name.casefold() for figure in figures)
    taken = set(uses)
    result = []
    for figure in figures:
        name = figure.name
        if uses[name.casefold()] > 1:
            names = (f"{figure.name} {number}" for number in count(1))
            name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
        result.append(evolve(figure, name=name))
    return tuple(result)


def _marching_order(
    order: Sequence[str], written: Sequence[Profile], numbered: Sequence[Profile]
) -> tuple[str, ...]:
    """A name that several figures share stands for all of them."""
    result: list[str] = []
    with Faults() as faults:
        for name in map(one_line, order):
            meant = [
                figure.name
                for original, figure in zip(written, numbered, strict=True)
                if name.casefold() in (original.name.casefold(), figure.name.casefold())
            ]
            unplaced = [each for each in meant if each not in result]
            if not meant:
                known = [figure.name for figure in numbered]
                faults.add(unknown("figure", name, known), "marching_order")
            elif not unplaced:
                faults.add(f'"{name}" is named twice', "marching_order")
            result += unplaced
    return tuple(result)
