"""Vetting a pack and adding it, for the games, bands and campaigns that will use it."""

from contextlib import suppress
from pathlib import Path

from attrs import frozen

from skirmish.analysis.pack_trials import Trial, try_out
from skirmish.campaign.from_packs import with_own_tables
from skirmish.errors import InputError
from skirmish.formats.files import shelf
from skirmish.formats.files.faults import Warn
from skirmish.formats.files.replaced import Replaced
from skirmish.formats.files.shelf import Pack
from skirmish.formats.pack_checks import Sound, check
from skirmish.formats.packs import adding
from skirmish.formats.packs.contents import changes_of
from skirmish.formats.rules.rulebook import Changes
from skirmish.home import packs_folder, store_path
from skirmish.model.warband import Page, Warband
from skirmish.store import Store
from skirmish.warband import ledger
from skirmish.warband.pack_rules import brought_up_to_date

ROUNDS, SECONDS = 40, 15
_ROUNDS_TO_ADD, _SECONDS_TO_ADD = 4, 5


@frozen
class Added:
    name: str
    replaced: Path | None
    """The zip that its earlier self is kept as."""
    bands: tuple[str, ...]
    """Those that were brought up to date with it."""


def vet(pack: Pack, warn: Warn, rounds: int, seconds: float) -> tuple[Sound, Trial]:
    sound = check(pack, warn)
    if pack.files("campaign"):
        with shelf.using([pack]):
            with_own_tables(Warband("A band"), None)
    return sound, try_out(sound, rounds, seconds)


def add(store: Store, source: str | Path, warn: Warn) -> Added:
    """A pack or a single file, once it has been checked and played a little."""
    with adding.offered(source) as pack:
        vet(pack, warn, _ROUNDS_TO_ADD, _SECONDS_TO_ADD)
        before: Changes = {}
        with suppress(InputError):
            before = changes_of(old) if (old := shelf.find(pack.name)) else {}
        replaced = adding.add(pack)
    pack, bands = shelf.called(pack.name), []
    for kept in ledger.every_band(store):
        try:
            if page := brought_up_to_date(kept.band, pack, before):
                ledger.write(store, kept.band.name, _update(pack, before))
                bands.append(page.band.name)
        except InputError as error:
            warn(f"{kept.band.name} keeps its old rules until the pack is added again: {error}")
    return Added(pack.name, replaced, tuple(bands))


def is_a_pack(file: Replaced) -> bool:
    """It is put back by adding it."""
    return file.origin.parent == packs_folder(store_path())


def _update(pack: Pack, before: Changes) -> ledger.Change:
    return lambda band, _: brought_up_to_date(band, pack, before) or Page("", band)
