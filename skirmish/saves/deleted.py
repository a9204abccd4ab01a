"""Deleted bands and games, and bringing them back."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from skirmish.errors import InputError, unknown
from skirmish.store import Store, game_rows, warbands
from skirmish.store.game_rows import Header
from skirmish.store.warbands import DeletedBand
from skirmish.text.english import counted, spaced
from skirmish.text.safety import one_line
from skirmish.warband.members import free_name

Kind = Literal["warband", "game"]


@frozen
class Deleted:
    kind: Kind
    id: int
    name: str
    deleted_at: float
    about: str


def deleted(store: Store, kind: Kind | None = None) -> list[Deleted]:
    """The last to be deleted comes first."""
    with store.reading() as db:
        found = [*map(_a_band, warbands.deleted(db)), *map(_a_game, game_rows.deleted(db))]
    return sorted((d for d in found if kind in (None, d.kind)), key=lambda d: -d.deleted_at)


def named(word: str, among: Sequence[Deleted], kind: Kind) -> Deleted:
    """The last of that name to be deleted; or one by its number in the list, such as `#2`."""
    word = one_line(word)
    by_number = {f"#{number}": each for number, each in enumerate(among, 1)}
    by_name = {each.name.casefold(): each for each in reversed(among)}
    if found := (by_number | by_name).get(word.casefold()):
        return found
    raise InputError(unknown(f"deleted {kind}", word, dict.fromkeys(d.name for d in among)))


def undelete(store: Store, kind: Kind, id_: int) -> tuple[str, str]:
    """Gives the name that it now has, and a remark on how it has come back."""
    with store.writing() as db:
        for band in warbands.deleted(db) if kind == "warband" else ():
            if band.id == id_:
                name = free_name(band.band.name, lambda name: warbands.id_of(db, name))
                warbands.undelete(db, band, name)
                return name, _back(band.band.name, name)
        for game in game_rows.deleted(db) if kind == "game" else ():
            if game.id == id_:
                return _undelete_game(store, game)
    raise InputError(f"that {kind} is no longer among the deleted")


def _undelete_game(store: Store, game: Header) -> tuple[str, str]:
    """An unfinished one has its band again only if that is at home, and just as it set out."""
    with store.writing() as db:
        name = free_name(game.name, lambda name: game_rows.is_taken(db, name))
        remark, keeps_its_band = _back(game.name, name), True
        if game.page and not game.card.outcome:
            kept = warbands.read(db, game.warband) if game.warband else None
            keeps_its_band = bool(kept and kept.pages + 1 == game.page and not kept.away_in)
            remark += (
                f" {game.card.party} is away in it again."
                if keeps_its_band
                else f" {game.card.party} has gone on without it, so it will not change the band."
            )
        game_rows.undelete(db, game, name, keeps_its_band)
    return name, remark


def _back(was: str, name: str) -> str:
    return f'"{was}" is back' + ("." if name == was else f' as "{name}", since its name is taken.')


def _a_band(gone: DeletedBand) -> Deleted:
    band = gone.band
    about = f"{counted(band.adventures, 'adventure')}, {band.gold:,} gold"
    about += ", as it was before an undo" if gone.set_aside else ""
    return Deleted("warband", gone.id, band.name, gone.deleted_at, about)


def _a_game(game: Header) -> Deleted:
    card = game.card
    about = f"{card.party} in {card.place}, {spaced(card.outcome or f'turn {card.turn}')}"
    about += "" if game.revision else ", with moves that were undone or dropped"
    return Deleted("game", game.id, game.name, game.deleted_at or 0, about)
