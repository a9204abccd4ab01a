"""What requests carry. None can name a file: it gives a known name, or a file's content."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from json import dumps
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from fastapi import Response
from pydantic import BaseModel, model_validator

from skirmish.errors import InputError, unknown
from skirmish.formats.files import bundled, shelf
from skirmish.formats.scenarios import RANDOM


class Body(BaseModel, extra="forbid"):
    """A misspelt key is refused, and not passed over."""

    @model_validator(mode="before")
    @classmethod
    def _is_text(cls, given: object) -> object:
        """JSON can spell half of a surrogate pair, which no store or file can hold."""
        try:
            dumps(given, ensure_ascii=False, default=repr).encode()
        except UnicodeEncodeError:
            raise ValueError("holds a broken character") from None
        except RecursionError:
            raise ValueError("is nested too deeply") from None
        return given


class Change(Body):
    revision: str
    """Of the game or band as the sender saw it."""


def bundled_name(kind: bundled.Kind, name: str) -> str:
    """The loaders would take anything else for a path."""
    if name in bundled.names(kind):
        return name
    known = bundled.every_name(kind)
    if name not in known:
        raise InputError(unknown("name", name, known))
    return str(known[name].files(kind)[name.rpartition("/")[2]])


def with_pack(name: str | None) -> AbstractContextManager[None]:
    """Lay down an added pack, if one is named."""
    return shelf.using([shelf.called(name)] if name else [])


def army_name(name: str | None) -> str | None:
    return name if name is None or name == RANDOM else bundled_name("armylists", name)


@contextmanager
def scratch_file(label: str, content: bytes = b"") -> Iterator[Path]:
    """A file for the readers and writers, whose complaints call it `label`."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / label
        path.write_bytes(content)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), label)) from None


class Download(Response):
    media_type = "application/octet-stream"


def download(content: bytes, filename: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return Download(content, headers={"content-disposition": disposition})
