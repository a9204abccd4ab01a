"""Which packs a game or a band uses, and the rules that they come to."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from skirmish.errors import InputError
from skirmish.formats.files import bundled, shelf
from skirmish.formats.files.faults import Warn, ignore, in_file
from skirmish.formats.files.reading import STDIN, is_bundled, read_toml
from skirmish.formats.files.shelf import Kind, Pack
from skirmish.formats.packs.contents import changes_of
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.rules.renaming import RENAMED, named_in, renamed
from skirmish.formats.rules.rulebook import (
    KIT,
    STANDARD,
    Changes,
    amend,
    bundled_rules,
    is_core,
    merged,
    read_house_rules,
    rules_from,
)
from skirmish.formats.tables.recognise import read_listing
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.text.safety import one_line


@frozen
class Laid:
    changes: dict[str, Any]
    names: dict[str, dict[str, str]]
    """For each pack, those of its names that were taken, and so became `pack/name`."""


def lay(packs: Iterable[Pack], kept: Changes | None = None) -> Laid:
    """Their rules, each after those that it needs. A band's `kept` rules keep their names."""
    owners = {
        (kind, name): item["pack"]
        for kind in RENAMED
        for name, item in _table((kept or {}).get(kind)).items()
        if _table(item).get("pack")
    }
    laid = Laid({}, {})
    for pack in shelf.with_needs(packs):
        family = [each.name for each in shelf.with_needs([pack])]
        names = {old: new for each in family[:-1] for old, new in laid.names[each].items()}
        for kind in RENAMED:
            for name in changes_of(pack).get(kind, {}):
                if (
                    not is_core(kind, name)
                    and owners.setdefault((kind, name), pack.name) not in family
                ):
                    names.setdefault(name, f"{pack.name}/{name}")
        laid.names[pack.name] = names
        laid.changes.update(merged(laid.changes, renamed(changes_of(pack), names)))
    return laid


def _table(data: object) -> Mapping[str, Any]:
    return data if isinstance(data, Mapping) else {}


def pack_for_rules(source: object) -> Pack | None:
    """House rules may be given as the name of a pack, such as a rules file that was added."""
    if not isinstance(source, str) or source == STANDARD or any(c in source for c in "./\\"):
        return None
    pack = shelf.find(source)
    return pack if pack and not Path(source).is_file() else None


def packs_used(
    files: Iterable[Path], lists: Mapping[Kind, Path], own: Sequence[object] = ()
) -> list[Pack]:
    """The given packs, those that hold these files, and those whose kit is named in the lists.

    `own` are the other rules in play, as tables or as files. What they have is not looked for.
    """
    homes = (shelf.pack_of(path.parent) for path in (*lists.values(), *files))
    packs = [*shelf.given(), *filter(None, homes)]
    for kind, path in lists.items():
        if path != STDIN and not is_bundled(path) and not shelf.pack_of(path.parent):
            packs += lenders(path, kind == "armylists", packs, own)
    return packs


def lenders(path: Path, army: bool, laid: Sequence[Pack], own: Sequence[object]) -> list[Pack]:
    """The added packs that have weapons or traits which this list names, and nothing else has."""
    names = {pack.name for pack in shelf.with_needs(laid)}
    others = {pack: _kit_of(pack.files("rules").values()) for pack in shelf.available()}
    if not path.is_file() or not any(others[pack] for pack in others if pack.name not in names):
        return []
    in_play = [_kit_of(own), *(changes_of(pack) for pack in shelf.with_needs(laid))]
    known = _vocabulary(bundled_rules(), in_play)
    offers = {pack: _vocabulary(None, [kit], pack.name) for pack, kit in others.items() if kit}
    everything = reduce(
        lambda words, pack: _vocabulary(words.rules, [others[pack]], pack.name), offers, known
    )
    written: list[str] = []
    # Whoever reads the list in earnest will tell of its faults.
    with suppress(InputError):
        for entry in read_listing(path, everything, army=army).entries:
            written += [word for text in named_in(entry.values, KIT) for word in text.split(",")]
    found = []
    for word in dict.fromkeys(one_line(word) for word in written if not known.knows(word)):
        having = [pack for pack, words in offers.items() if words.knows(word)]
        if len(having) > 1:
            choices = " or ".join(f'"{pack.name}/{word}"' for pack in having)
            raise InputError(f'{path}: several packs have "{word}": write {choices}')
        found += having
    return found


def _kit_of(sources: Iterable[object]) -> dict[str, Any]:
    """The weapons and traits of rules that have not been checked."""
    kit: dict[str, Any] = {}
    for source in sources:
        with suppress(InputError):
            is_file = isinstance(source, str | Path) and Path(source) != STDIN
            data = read_toml(Path(str(source))) if is_file else _table(source)
            kit = merged(kit, {kind: data[kind] for kind in KIT if _table(data.get(kind))})
    return kit


def _vocabulary(base: Rulebook | None, changes: Iterable[Changes], pack: str = "") -> Vocabulary:
    """One that knows these names, though not what they do. None takes a word from `base`."""
    kit: dict[str, Any] = {kind: dict(getattr(base, kind, {})) for kind in KIT}
    taken, added = base and Vocabulary(base), reduce(merged, changes, dict[str, Any]())
    for kind in KIT:
        for name, item in added.get(kind, {}).items():
            words = [name, f"{pack}/{name}", *named_in(item, {"aliases"})]
            if free := tuple(word for word in words if not (taken and taken.knows(word))):
                blank = Trait(aliases=free) if kind == "traits" else Weapon(0, aliases=free)
                kit[kind].setdefault(free[0].lower(), blank)
    return Vocabulary(evolve(bundled_rules(), **kit))


def house_rules_for(
    source: str | Path | None = None,
    warn: Warn = ignore,
    *,
    roster: str | Path | None = None,
    army: str | Path | None = None,
    scenario: str | Path | None = None,
    kept: Changes | None = None,
    game: Rulebook | None = None,
) -> dict[str, Any]:
    """The rules of the packs that are used, then those that a band has `kept`, then `source`.

    That may name whatever the `game` that it is for has.
    """
    named: dict[Kind, str | Path | None] = {"rosters": roster, "armylists": army}
    lists = {kind: bundled.locate(kind, name) for kind, name in named.items() if name}
    files = [Path(source)] if source else []
    files += [bundled.locate("scenarios", scenario)] if scenario else []
    packs = packs_used(files, lists, [source, kept])
    if pack := pack_for_rules(source):
        packs, source = [*packs, pack], None
    under = merged(lay(packs, kept).changes, kept or {})
    if not source:
        return under
    return merged(
        under, read_house_rules(source, warn, amend(game, under) if game else rules_from(under))
    )


def rules_for(
    source: str | Path | None = None,
    warn: Warn = ignore,
    *,
    roster: str | Path | None = None,
    army: str | Path | None = None,
) -> Rulebook:
    """The rules that `--rules` and `--pack` name, and those that a roster or an army list needs."""
    return rules_from(house_rules_for(source, warn, roster=roster, army=army))


def within_its_pack(data: dict[str, Any], path: Path, laid: Laid) -> dict[str, Any]:
    """A scenario, which if it is a pack's names only the pack's own files."""
    if not (pack := shelf.pack_of(path.parent)):
        return data
    for key in ("map", "generator", "stocking"):
        if isinstance(written := data.get(key), str):
            with in_file(key):
                shelf.check_inside(pack, path.parent, written)
                if key != "map" and written in (own := pack.files(f"{key}s")):  # type: ignore[arg-type]
                    data = data | {key: f"../{key}s/{own[written].name}"}
    names = laid.names[pack.name]
    return (renamed(data, names) if names else data) | {"pack": pack.name}
