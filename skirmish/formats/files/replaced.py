"""The files that commands have written over, which are kept for a while beside the store."""

import shutil
import time
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from tempfile import mkdtemp

from attrs import frozen

from skirmish.home import DAYS_KEPT, replaced_folder, store_path


@frozen
class Replaced:
    path: Path
    """Where it is kept: in a folder of its own, within one for the day."""
    origin: Path
    replaced_at: float

    @property
    def id(self) -> str:
        return self.path.parent.name


def keep(file: Path) -> Path:
    """Copy a file that is about to be replaced. Gives where the copy is."""
    try:
        return _keep_in(replaced_folder(store_path()), file)
    except OSError:
        # A script that has no home of its own must still be able to write a name twice.
        return _keep_in(file.with_name("skirmish-replaced"), file)


def replaced_files() -> list[Replaced]:
    """The last to be replaced comes first."""
    found = [
        Replaced(path, Path(note.read_text("utf-8", "surrogateescape")), note.stat().st_mtime)
        for note in replaced_folder(store_path()).glob("*/*.origin")
        for path in note.with_suffix("").glob("*")
    ]
    return sorted(found, key=lambda each: -each.replaced_at)


def _keep_in(folder: Path, file: Path) -> Path:
    today = folder / date.today().isoformat()
    today.mkdir(parents=True, exist_ok=True)
    own = Path(mkdtemp(prefix=time.strftime("%H%M%S-"), dir=today))
    kept = Path(shutil.copy2(file, own / file.name))
    own.with_suffix(".origin").write_text(str(file), "utf-8", "surrogateescape")
    for day in folder.iterdir():
        with suppress(ValueError, OSError):
            if date.fromisoformat(day.name) < date.today() - timedelta(DAYS_KEPT):
                shutil.rmtree(day)
    return kept
