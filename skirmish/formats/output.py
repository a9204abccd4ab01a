"""Writing files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from skirmish.errors import InputError
from skirmish.formats.files import cause_of
from skirmish.formats.text import one_line


def check_writable(path: str | Path) -> None:
    """Refuse a path that cannot be written, before any work is done for it."""
    target = Path(path)
    try:
        if target.is_dir():
            raise _unwritable(target, "it is a folder")
        if not target.parent.is_dir():
            raise _unwritable(target, f"there is no folder {target.parent}")
        needed = [target] if target.exists() else []
        if not _is_stream(target):
            needed.append(target.resolve().parent)
    except OSError as error:
        raise _unwritable(target, cause_of(error, target)) from None
    if not all(os.access(place, os.W_OK) for place in needed):
        raise _unwritable(target, "permission denied")


def check_outputs(paths: Mapping[str, Path | None]) -> None:
    """Each flag's file, if it was given, can be written and is no other's."""
    flags: dict[Path, str] = {}
    for flag, path in paths.items():
        if path:
            check_writable(path)
            if (other := flags.setdefault(path.resolve(), flag)) != flag:
                raise InputError(f"{other} and {flag} both name {path}")


def write_text(path: str | Path, text: str) -> None:
    """Write UTF-8, with the same bytes on every system."""
    write_bytes(path, text.encode())


def write_bytes(path: str | Path, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was."""
    check_writable(path)
    target = Path(path)
    try:
        with replacing(target) as file:
            file.write(data)
    except OSError as error:
        raise _unwritable(target, cause_of(error, target)) from None


def _is_stream(path: Path) -> bool:
    """A pipe or a device, which must be written to and never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write bit by bit, which takes the old one's place only if it is finished."""
    if _is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".skirmish-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _unwritable(path: Path, cause: str) -> InputError:
    return InputError(one_line(f"{path}: cannot be written: {cause}"))
