"""Writing files whole or not at all, and losing neither the new one nor the old."""

import filecmp
import logging
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from skirmish.errors import InputError, SkirmishError
from skirmish.formats.files import replaced
from skirmish.formats.files.reading import cause_of
from skirmish.home import backups_folder, replaced_folder, store_path
from skirmish.text.safety import one_line

_log = logging.getLogger(__name__)
_DOCUMENTS = frozenset(
    f".{extension}"
    for kind in ("csv tsv xls xlsx ods", "doc docx odt pdf md htm html", "jpg png svg json toml")
    for extension in kind.split()
)


def check_writable(path: str | Path) -> None:
    """Refuse a path that cannot be written, before any work is done for it."""
    target = Path(path)
    try:
        if target.is_dir():
            raise _unwritable(target, "it is a folder")
        if _is_skirmishs_own(target):
            raise _unwritable(target, "Skirmish keeps your games, bands and backups there")
        if not target.parent.is_dir():
            raise _unwritable(target, f"there is no folder {target.parent}")
        needed = [target] if target.exists() else []
        if not _is_stream(target):
            needed.append(target.resolve().parent)
    except OSError as error:
        raise _unwritable(target, cause_of(error, target)) from None
    if not all(os.access(place, os.W_OK) for place in needed):
        raise _unwritable(target, "permission denied")


def check_extension(path: Path | None, what: str, *written: str) -> None:
    """Refuse a name that promises another kind of file. The first of `written` is the usual."""
    if path and path.suffix.lower() in _DOCUMENTS.difference(written):
        raise InputError(f"{path}: {what} is written as {' or '.join(written)}, not {path.suffix}")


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


def set_aside(path: Path) -> None:
    """Take away a file that is out of date, and keep it as if it had been replaced."""
    try:
        kept = replaced.keep(path.parent.resolve() / path.name)
        path.unlink()
    except OSError as error:
        _log.warning(one_line(f"the old {path} cannot be set aside: {cause_of(error, path)}"))
    else:
        _log.warning(one_line(f"the old {path.name} is kept at {kept}"))


def _is_skirmishs_own(path: Path) -> bool:
    """Whatever the case of its letters, since some disks do not tell them apart."""
    store, target = store_path().resolve(), Path(str(path.resolve()).casefold())
    companions = (store.with_name(store.name + end) for end in ("", "-journal", "-wal", "-shm"))
    own = (*companions, backups_folder(store_path()), replaced_folder(store_path()))
    return any(target.is_relative_to(str(place.resolve()).casefold()) for place in own)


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
        _put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _put_in_place(draft: Path, target: Path) -> None:
    try:
        differs = target.exists() and not filecmp.cmp(draft, target, shallow=False)
        kept = replaced.keep(target) if differs and target.stat().st_size else None
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        others = (target.with_stem(f"{target.stem}-{n}") for n in count(2))
        other = draft.rename(next(path for path in others if not path.exists()))
        cause = f"{target} cannot be replaced ({cause_of(error, target)})"
        raise SkirmishError(one_line(f"{cause}, so the new one is {other}")) from None
    if kept:
        _log.warning(one_line(f"the old {target.name} is kept at {kept}"))


def _unwritable(path: Path, cause: str) -> InputError:
    return InputError(one_line(f"{path}: cannot be written: {cause}"))
