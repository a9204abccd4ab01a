"""Opening a stranger's folder or zip, within limits."""

import os
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile, ZipInfo

from skirmish.errors import InputError, unknown
from skirmish.formats.files import shelf
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.reading import read_bytes
from skirmish.formats.files.shelf import MANIFEST, Pack
from skirmish.model.limits import MAX_PACK_BYTES, MAX_PACK_FILES
from skirmish.text.safety import one_line

_NO_MANIFEST = f"there is no {MANIFEST} in it, so it is not a pack"
_DAMAGED = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


@contextmanager
def using(sources: Iterable[str | Path]) -> Iterator[list[Pack]]:
    """Open packs, and lay them down inside."""
    with ExitStack() as stack:
        packs = [stack.enter_context(opened(source)) for source in sources]
        with shelf.using(packs):
            yield packs


@contextmanager
def opened(source: str | Path) -> Iterator[Pack]:
    """A folder, its `pack.toml`, a zip, or the name of a pack that has been added."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on an unknown user)
    path = path.parent if path.name == MANIFEST else path
    if os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long)
        with scratch_for(path) as folder:
            with in_file(str(path)):
                _unpack(read_bytes(path, MAX_PACK_BYTES), folder)
            yield shelf.pack_in(folder)
    elif os.path.isfile(path / MANIFEST):  # noqa: PTH113
        with in_file(str(path)):
            contents(path)
        yield shelf.pack_in(path)
    elif str(source) == path.name and (pack := shelf.find(path.name)):
        yield pack
    elif os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{path}: {_NO_MANIFEST}", to_type="To begin one: skirmish pack new DIR")
    else:
        known = [pack.name for pack in shelf.available()]
        raise InputError(unknown("pack or file", one_line(str(source)), known))


@contextmanager
def scratch_for(source: Path) -> Iterator[Path]:
    """An empty folder, which errors call by the name of the file that fills it."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / source.name
        folder.mkdir()
        try:
            yield folder
        except InputError as error:
            words = str(error).replace(str(folder), str(source))
            raise InputError(words, to_type=error.to_type) from None


def contents(folder: Path) -> list[Path]:
    """A folder's files, but for the hidden ones."""

    def walk() -> Iterator[Path]:
        for top, folders, files in os.walk(folder):
            folders[:] = sorted(name for name in folders if not _is_litter(name))
            yield from (Path(top, name) for name in (*folders, *files) if not _is_litter(name))

    found = list(islice(walk(), MAX_PACK_FILES + 1))
    for path in found:
        if path.is_symlink() or not (path.is_dir() or path.is_file()):
            raise _a_link(path.relative_to(folder).as_posix())
    _check_size([path.stat().st_size for path in found])
    return [path for path in found if path.is_file()]


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _a_link(name: str) -> InputError:
    return InputError(f'"{name[:80]}" is a link, and a pack holds only plain files')


def _check_size(sizes: list[int]) -> None:
    if len(sizes) > MAX_PACK_FILES:
        raise InputError(f"it holds over {MAX_PACK_FILES:,} files, which is the limit")
    if sum(sizes) > MAX_PACK_BYTES:
        raise InputError(f"its files come to over {MAX_PACK_BYTES // 10**6} MB, which is the limit")


def _unpack(data: bytes, folder: Path) -> None:
    try:
        with ZipFile(BytesIO(data)) as archive:
            for parts, entry in _entries(archive).items():
                target = folder.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                # Reading stops at the stated size, even if more is packed there.
                with archive.open(entry) as packed:
                    target.write_bytes(packed.read(entry.file_size))
    except InputError:
        raise
    except _DAMAGED:
        raise InputError("this is not a folder, or a zip that can be unpacked") from None


def _entries(archive: ZipFile) -> dict[tuple[str, ...], ZipInfo]:
    """By their paths from the folder that has the manifest."""
    _check_size([entry.file_size for entry in archive.infolist()])
    files = {}
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        parts = PurePosixPath(name).parts
        if name.startswith("/") or ":" in name or any(p.rstrip(" ") == ".." for p in parts):
            raise InputError(f'"{name[:80]}" names a path outside the pack')
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise _a_link(name)
        if entry.flag_bits & 1:
            raise InputError("it is locked with a password: zip it again without one")
        if entry.compress_type > zlib.DEFLATED:
            raise InputError("it is compressed in an unusual way: zip it again in the usual one")
        if parts and not name.endswith("/") and not any(map(_is_litter, parts)):
            files[parts] = entry
    tops = sorted((parts[:-1] for parts in files if parts[-1] == MANIFEST), key=len)
    if not tops:
        raise InputError(_NO_MANIFEST)
    if len(tops) > 1 and len(tops[1]) == len(tops[0]):
        raise InputError("it holds several packs: zip each by itself")
    depth = len(tops[0])
    return {parts[depth:]: entry for parts, entry in files.items() if parts[:depth] == tops[0]}
