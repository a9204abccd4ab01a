"""A game's state as text that can be kept, and a digest of what a player sees of it."""

import json
from collections.abc import Iterable
from functools import lru_cache, partial
from hashlib import blake2b

from attrs import evolve

from skirmish.engine.fork import FLAT
from skirmish.engine.json_codec import converter, dump
from skirmish.model.chapters import FORMAT, Throw
from skirmish.model.decisions import Decision
from skirmish.model.dungeon import Area, Dungeon, Link
from skirmish.model.state import Group, Site, State
from skirmish.rules.table import Table

_PARTS = 1 << 13


@lru_cache(_PARTS)
def _dump_once(part: Area | Group) -> str:
    return dump(part)


@lru_cache(_PARTS)
def _dump_values(kind: type, values: tuple[object, ...]) -> str:
    return dump(kind(*values))


def _dump_flat(kind: type, parts: Iterable[object]) -> str:
    return ",".join(map(partial(_dump_values, kind), map(FLAT[kind], parts)))


def dump_state(state: State) -> str:
    """Most of a long game is its map and its spent groups, which are written only once."""
    groups = ",".join(
        f"{json.dumps(name)}:{_dump_once(group) if group.spent else dump(group)}"
        for name, group in state.groups.items()
    )
    areas, links = state.dungeon.areas, _dump_flat(Link, state.dungeon.links)
    dungeon = f'{{"areas":[{",".join(map(_dump_once, areas))}],"links":[{links}]}}'
    rest = converter().unstructure(evolve(state, groups={}, dungeon=Dungeon(), sites=[]))
    del rest["groups"], rest["dungeon"], rest["sites"]
    data = f'"groups":{{{groups}}},"dungeon":{dungeon},"sites":[{_dump_flat(Site, state.sites)}]'
    return f'{{"format":{FORMAT},"data":{{{data},{dump(rest)[1:]}}}'


def load_state(text: str) -> State:
    """One of today's format. The store reads the older ones."""
    return converter().structure(json.loads(text)["data"], State)


def packed(snapshot: str, later: str = "") -> bytes:
    """Compressed; and all that it shares with a `later` snapshot takes next to no room."""
    import zstandard  # An automatic crawl never needs it.

    base = zstandard.ZstdCompressionDict(later.encode(), zstandard.DICT_TYPE_RAWCONTENT)
    # Its tables must grow with the snapshot, or the start of a long one would be forgotten.
    bits = max(12, len(later).bit_length() - 3)
    how = zstandard.ZstdCompressionParameters.from_level(
        3, window_log=27, hash_log=bits, chain_log=bits, write_checksum=True
    )
    return zstandard.ZstdCompressor(dict_data=base, compression_params=how).compress(
        snapshot.encode()
    )


def unpacked(snapshot: str | bytes, later: str = "") -> str:
    if isinstance(snapshot, str):
        return snapshot
    import zstandard

    base = zstandard.ZstdCompressionDict(later.encode(), zstandard.DICT_TYPE_RAWCONTENT)
    return zstandard.ZstdDecompressor(base).decompress(snapshot).decode()


def position_at(table: Table, question: Decision | Throw | None) -> str:
    """A digest of a half-played game. It is part of the stored format.

    It reads plain values alone, so that a change of names or of fields leaves it as it was.
    """
    state = table.state
    figures = [
        (figure.id, figure.rep, figure.status, figure.square)
        for group in state.groups.values()
        if not group.spent
        for figure in group.figures
    ]
    dice = question.count if isinstance(question, Throw) else 0
    asked = question and (question.side, question.figure, dice)
    clock = state.turn, state.steps, table.source.used, table.layout.source.used
    seen = clock, asked, figures, state.gold, len(state.dungeon.areas)
    return blake2b(json.dumps(seen).encode(), digest_size=8).hexdigest()
