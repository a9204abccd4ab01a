"""`skirmish backup`: all that can be had back, and putting a backup in the store's place."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli import options
from skirmish.cli.console import console, print_json, warn
from skirmish.errors import InputError, SkirmishError
from skirmish.formats.files.replaced import Replaced, replaced_files
from skirmish.formats.files.writing import write_bytes
from skirmish.home import DAYS_KEPT, backups_folder, store_path
from skirmish.render.terminal.statlines import grid
from skirmish.saves import deleted, packs
from skirmish.saves.deleted import Deleted, Kind
from skirmish.store import backups, open_store, restoring
from skirmish.store.backups import Backup
from skirmish.text.english import counted
from skirmish.text.safety import printable

_LATEST = 10
"""Of the deleted, and of the replaced files, that `backup list` prints."""

app = typer.Typer()
commands = typer.Typer(
    help="Get back whatever was damaged, deleted or replaced.",
    no_args_is_help=True,
    epilog="""\b
Examples:
  skirmish backup list       all that can be had back
  skirmish backup restore    the newest sound backup takes the store's place
""",
)
app.add_typer(commands, name="backup")


@commands.command("list", epilog="\b\nExamples:\n  skirmish backup list\n")
def list_all(json: options.Json = False) -> None:
    """List the backups, and all that was deleted or replaced."""
    path, gone, trouble = store_path(), [], ""
    try:
        store = open_store()
        gone = deleted.deleted(store)
        with store.writing():
            pass
    except SkirmishError as error:
        trouble = str(error)
    copies, files = [backups.inspected(each) for each in backups.backups_of(path)], replaced_files()
    if json:
        print_json(_listing(copies, gone, files) | {"store": str(path), "trouble": trouble or None})
        return
    screen = console()
    screen.print(printable(trouble or f"The store is {path}"), end="\n\n", soft_wrap=True)
    screen.print(f"Backups, in {backups_folder(path)}", style="bold", soft_wrap=True)
    rows = [(each.path.name, when(each.taken), _contents(each)) for each in copies]
    screen.print(grid("=File|=As of|Holds", rows) if rows else "There are none.")
    screen.print("To restore one: skirmish backup restore [FILE]", style="dim")
    if gone:
        screen.print(f"\nDeleted, and kept for {DAYS_KEPT} days", style="bold")
        rows = [(f"{d.name} ({d.kind})", when(d.deleted_at), d.about) for d in gone[:_LATEST]]
        screen.print(grid("Name|=When|", rows))
        screen.print("All of them: skirmish warband undelete, skirmish games undelete", style="dim")
    if files:
        screen.print(f"\nReplaced files, kept for {DAYS_KEPT} days", style="bold")
        for file in files[:_LATEST]:
            words = f"{when(file.replaced_at)}  {file.origin}\n  is kept at {file.path}"
            screen.print(printable(words), soft_wrap=True)
        more = f" --json lists all {len(files)}." if len(files) > _LATEST else ""
        screen.print(f"To put one back: skirmish backup restore FILE.{more}", style="dim")


@commands.command(
    epilog="""\b
Examples:
  skirmish backup restore                      the newest sound backup
  skirmish backup restore 00000004-daily.db    an older one
  skirmish backup restore house.toml           that file, as it was before it was replaced
"""
)
def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="From 'backup list'.")
    ] = None,
) -> None:
    """Restore the store, or a file. What is there now is kept."""
    path, screen = store_path(), console()
    for old in replaced_files():
        if file and file.resolve() in (old.path.resolve(), old.origin):
            if packs.is_a_pack(old):
                with open_store() as store:
                    packs.add(store, old.path, warn)
            else:
                write_bytes(old.origin, old.path.read_bytes())
            words = f"Restored {old.origin} as it was until {when(old.replaced_at)}"
            screen.print(printable(words), soft_wrap=True)
            return
    if file and not file.exists() and (backups_folder(path) / file).exists():
        file = backups_folder(path) / file
    backup, kept = restoring.restore(path, file)
    screen.print(f"Restored the store as it was at {when(backup.taken)}: {_contents(backup)}.")
    _tell_kept(kept)


@commands.command(epilog="\b\nExamples:\n  skirmish backup afresh\n")
def afresh() -> None:
    """Start an empty store. The old one is kept."""
    kept = restoring.start_afresh(store_path())
    console().print("The store is now empty.")
    _tell_kept(kept)


def undelete(kind: Kind, name: str | None) -> None:
    """Bring one back; or with no name, list them."""
    screen, older = console(), _older_removals()
    store = open_store()
    gone = deleted.deleted(store, kind)
    if name is not None:
        try:
            found = deleted.named(name, gone, kind)
        except InputError as error:
            raise InputError(str(error), to_type=older) from None
        screen.print(deleted.undelete(store, kind, found.id)[1])
        return
    if gone:
        rows = [(f"#{n}", d.name, when(d.deleted_at), d.about) for n, d in enumerate(gone, 1)]
        screen.print(grid(">|Name|=Deleted|", rows))
        screen.print('Give a name, or a number in quotes such as "#1".', style="dim")
    if older or not gone:
        screen.print(older or f"No {kind} has been deleted in the last {DAYS_KEPT} days.")


def _older_removals() -> str:
    names = ", ".join(path.name for path in backups.before_removals(store_path()))
    return names and (
        f"What version 0.1 deleted is in the copies that it made of the whole store: {names}. "
        "To go back to one, keeping the present store: skirmish backup restore FILE"
    )


def when(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def _contents(backup: Backup) -> str:
    if backup.bands is None or backup.games is None:
        return "nothing: it is damaged"
    return f"{counted(backup.bands, 'warband')} and {counted(backup.games, 'game')}"


def _tell_kept(kept: Path | None) -> None:
    if kept:
        console().print(printable(f"The store that it replaced is kept at {kept}"), soft_wrap=True)


def _listing(
    copies: Sequence[Backup], gone: Sequence[Deleted], files: Sequence[Replaced]
) -> dict[str, object]:
    return {
        "backups": [
            {"file": str(b.path), "as_of": when(b.taken), "sound": b.sound}
            | {"warbands": b.bands, "games": b.games}
            for b in copies
        ],
        "deleted": [
            {"kind": d.kind, "name": d.name, "deleted": when(d.deleted_at), "about": d.about}
            for d in gone
        ],
        "replaced": [
            {"file": str(f.path), "origin": str(f.origin), "replaced": when(f.replaced_at)}
            for f in files
        ],
    }
