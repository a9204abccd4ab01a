"""`skirmish pack`: writing, checking and adding packs."""

from pathlib import Path
from typing import Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from skirmish.cli import options
from skirmish.cli.console import console, print_heading, print_json, warn
from skirmish.cli.ending import suggest
from skirmish.cli.options import command_line
from skirmish.errors import InputError, unknown
from skirmish.formats.catalogue import Outline, outline, outlines
from skirmish.formats.files import shelf
from skirmish.formats.files.strict import plain
from skirmish.formats.packs import adding
from skirmish.formats.packs.schema import SCHEMAS, schema_text
from skirmish.home import DAYS_KEPT
from skirmish.saves import packs
from skirmish.store import open_store
from skirmish.text.english import counted
from skirmish.text.safety import one_line

app = typer.Typer()
pack = typer.Typer(
    no_args_is_help=True,
    epilog="""\b
Examples:
  skirmish pack new my-pack                  a small working pack to change
  skirmish pack check my-pack
  skirmish crawl old-well --pack my-pack     play it without adding it
  skirmish pack add fens.zip
  skirmish pack add my-band.xlsx             a single file will do
""",
)
app.add_typer(pack, name="pack", help="Write, check and add packs of monsters and adventures.")

Source = Annotated[
    str,
    typer.Argument(
        metavar="PATH", help="A folder or a zip; or a roster, army list, scenario or rules file."
    ),
]


@pack.command()
def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Write a small working pack to change."""
    made, screen = adding.begin(folder), console()
    screen.print(f'Wrote the pack "{made.name}" in {folder}.', soft_wrap=True)
    play = command_line("crawl", *made.files("scenarios"), pack=folder)
    suggest(screen, [("Play it:", play), ("Check it:", command_line("pack", "check", folder))])


@pack.command()
def check(
    source: Source,
    runs: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000, help="Of each of its games, at most.")
    ] = packs.ROUNDS,
    seconds: Annotated[
        int, typer.Option(metavar="N", min=1, max=3600, help="Stop playing after so long.")
    ] = packs.SECONDS,
    json: options.Json = False,
) -> None:
    """Find a pack's faults. Then play it, to see what never happens and what looks mispriced."""
    with adding.offered(source) as offered:
        _, trial = packs.vet(offered, warn, runs, seconds)
        name = offered.name
    if json:
        print_json({"name": name, **plain(trial)})
        return
    played = sum(tally.played for tally in trial.games.values())
    print_heading(name, f"no faults, in its files or in {counted(played, 'game')}", "")
    won = [f"{file}: {t.won} of {t.played} won" for file, t in trial.games.items()]
    _print_lines("Played by the bots", won or ["No game was finished in the time."])
    _print_lines("Never happened", trial.never or ["Nothing: every power was seen in play."])
    _print_lines("Looks mispriced", trial.mispriced or ["Nothing stands out."])


@pack.command()
def add(source: Source) -> None:
    """Add a pack or a single file, so that its names work anywhere. Again, to update it."""
    with open_store() as store:
        added = packs.add(store, source, warn)
    screen, shown = console(), outline(shelf.called(added.name))
    screen.print(f'{"Updated" if added.replaced else "Added"} the pack "{added.name}".')
    _print_outline(shown)
    if added.bands:
        screen.print(f"Brought up to date: {', '.join(added.bands)}.")
    if added.replaced:
        _print_kept(added.replaced)
    if shown.scenarios:
        suggest(screen, [("Play it:", command_line("play", shown.scenarios[0]))])


@pack.command("list")
def list_packs(json: options.Json = False) -> None:
    """List the packs, and the names that each brings."""
    if json:
        print_json(plain(outlines()))
        return
    for each in outlines():
        _print_outline(each)


@pack.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Remove a pack. Saved games and bands keep what they need of it."""
    name, kept = adding.remove(name)
    console().print(f'Removed the pack "{name}". Saved games and bands keep what they need of it.')
    _print_kept(kept)


@pack.command()
def schema(
    kind: Annotated[str, typer.Argument(metavar="[KIND]", help=", ".join(SCHEMAS))] = "rules",
) -> None:
    """Print a JSON Schema, so that editors can complete keys."""
    if kind not in SCHEMAS:
        raise InputError(unknown("kind of file", kind, SCHEMAS))
    print(schema_text(kind), end="")


def _print_kept(kept: Path) -> None:
    again = command_line("pack", "add", kept)
    suggest(console(), [(f"To have it back as it was, within {DAYS_KEPT} days:", again)])


def _print_outline(shown: Outline) -> None:
    shelves = {
        "Scenarios": shown.scenarios,
        "Rosters": shown.rosters,
        "Armies": shown.armies,
        "House rules": (shown.name,) * shown.has_rules,
        "Needs": shown.needs,
    }
    lines = [f"{what}: {', '.join(names)}" for what, names in shelves.items() if names]
    _print_lines(shown.name, [*filter(None, [shown.text]), *lines])


def _print_lines(heading: str, lines: list[str]) -> None:
    screen = console()
    screen.print(Text(heading, "bold"))
    for line in lines:
        screen.print(Padding(Text(one_line(line)), (0, 0, 0, 2), expand=False))
    screen.print()
