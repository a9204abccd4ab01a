"""Reading a band from the store, and writing its changes in its ledger."""

from collections.abc import Callable, Sequence
from functools import cache
from sqlite3 import Connection
from typing import Any

from attrs import evolve, frozen

from skirmish.errors import InputError
from skirmish.model.warband import Member, Page, Warband
from skirmish.store import Store, warbands
from skirmish.store.warbands import Kept
from skirmish.warband.members import checked_name, quoted

Change = Callable[[Warband, Sequence[Member]], Page]
"""From a band, and those who have gone from it, to the ledger's next page."""


@frozen
class Muster:
    """All who are or were in a band."""

    band: Warband
    gone: tuple[Member, ...]
    away_in: str | None
    """The unfinished game that it is in."""


class _Gone(Sequence[Member]):
    """Read only if it is asked for: an old band has many, and few changes concern them."""

    def __init__(self, db: Connection, kept: Kept) -> None:
        self._members = cache(lambda: warbands.departed(db, kept))

    def __len__(self) -> int:
        return len(self._members())

    def __getitem__(self, index: Any) -> Any:
        return self._members()[index]


def every_band(store: Store) -> list[Kept]:
    with store.reading() as db:
        return warbands.every(db)


def find(store: Store, name: str) -> Kept:
    with store.reading() as db:
        return warbands.find(db, name)


def muster(store: Store, name: str) -> Muster:
    with store.reading() as db:
        kept = warbands.find(db, name)
        return Muster(kept.band, tuple(warbands.departed(db, kept)), kept.away_in)


def history(store: Store, name: str) -> tuple[Muster, list[Page]]:
    with store.reading() as db:
        return muster(store, name), warbands.ledger(db, warbands.find(db, name))


def at_home(kept: Kept) -> Warband:
    """The band, unless it is in an adventure: its aftermath must find it as it set out."""
    if kept.away_in is not None:
        raise InputError(
            f'{kept.band.name} is away in the game "{kept.away_in}": finish or abandon that first',
            to_type=f"  skirmish play --game {quoted(kept.away_in)}\n"
            f"  skirmish games abandon {quoted(kept.away_in)}",
        )
    return kept.band


def found(store: Store, page: Page) -> None:
    with store.writing() as db:
        warbands.create(db, [page])


def write(store: Store, name: str, change: Change, dry_run: bool = False) -> Page:
    """Make a change to the band as it is now. No other writer can come in between."""
    with store.reading() if dry_run else store.writing() as db:
        kept = warbands.find(db, name)
        page = change(at_home(kept), _Gone(db, kept))
        if not dry_run and (page.band != kept.band or page.departed or page.rolled):
            warbands.append(db, kept, page)
    return page


def undo(store: Store, name: str) -> Page:
    """Reverse the last change, and give its page."""
    with store.writing() as db:
        kept = warbands.find(db, name)
        at_home(kept)
        if kept.pages == 1:
            raise InputError(f"there is nothing to undo: {kept.band.name} is as it was founded")
        return warbands.undo(db, kept)


def redo(store: Store, name: str) -> Page:
    """Make again the last change that was undone, and give its page."""
    with store.writing() as db:
        kept = warbands.find(db, name)
        at_home(kept)
        if not kept.can_redo:
            raise InputError(
                f"there is nothing to redo for {kept.band.name}",
                to_type="For what was set aside: skirmish warband undelete",
            )
        return warbands.redo(db, kept)


def delete(store: Store, name: str) -> Warband:
    with store.writing() as db:
        kept = warbands.find(db, name)
        at_home(kept)
        warbands.delete(db, kept)
    return kept.band


def take_in(
    store: Store, pages: Sequence[Page], name: str | None = None, replace: bool = False
) -> tuple[Warband, Warband | None]:
    """Keep an exported ledger. Gives the band, and any that was deleted to make way for it."""
    if name is not None:
        name = checked_name(name, "warband")
        pages = [evolve(page, band=evolve(page.band, name=name)) for page in pages]
    band, replaced = pages[-1].band, None
    with store.writing() as db:
        if here := warbands.id_of(db, band.name):
            if not replace:
                ours = warbands.read(db, here).band
                raise InputError(
                    f'there is already a warband called "{ours.name}" (adventures: '
                    f"{ours.adventures} here, {band.adventures} in the file)",
                    to_type="Keep both with --as NAME, or take the file's with --replace",
                )
            replaced = delete(store, band.name)
        warbands.create(db, pages)
    return band, replaced
