"""Records as the store keeps them: compressed JSON with its format, behind a checksum."""

import json
import zlib
from typing import Any, TypeVar

from skirmish.engine.json_codec import converter, dump
from skirmish.model.chapters import FORMAT
from skirmish.store.errors import GarbledError
from skirmish.store.upgrades import Record, upgraded

T = TypeVar("T")


def pack(value: object, kind: Any = None) -> bytes:
    return sealed(zlib.compress(f'{{"format":{FORMAT},"data":{dump(value, kind)}}}'.encode()))


def unpack(blob: bytes, record: Record, kind: type[T]) -> T:
    return converter().structure(data_in(text_of(blob), record), kind)


def text_of(blob: bytes) -> str:
    return zlib.decompress(unsealed(blob)).decode()


def data_in(text: str, record: Record) -> Any:
    """In today's format."""
    return upgraded(record, *record_in(text))


def record_in(text: str) -> tuple[Any, int]:
    """With the format that it was written in. Format 1 did not say."""
    data = json.loads(text)
    if isinstance(data, dict) and "format" in data:
        return data["data"], data["format"]
    return data, 1


def sealed(body: bytes) -> bytes:
    # zlib has a checksum of its own, but to read that one everything must be inflated.
    return zlib.crc32(body).to_bytes(4) + body


def unsealed(blob: object) -> bytes:
    if not isinstance(blob, bytes) or len(blob) <= 4 or blob != sealed(blob[4:]):
        raise GarbledError
    return blob[4:]
