"""`skirmish list`: all that comes with the game."""

import typer
from rich.table import Table
from rich.text import Text

from skirmish.bots import TACTICS
from skirmish.cli import options
from skirmish.cli.console import console, print_json
from skirmish.formats.files import bundled
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import (
    bundled_rules,
)
from skirmish.formats.scenarios import load_setup

app = typer.Typer()


@app.command("list")
def list_bundled(json: options.Json = False) -> None:
    """List the bundled scenarios, rosters, army lists and bots."""
    rulebook = bundled_rules()
    rosters = {name: load_roster(name, rulebook) for name in bundled.names("rosters")}
    shelves = {
        "scenarios": {n: load_setup(n).scenario.description for n in bundled.names("scenarios")},
        "rosters": {name: f"{r.description} {r.cv} CV." for name, r in rosters.items()},
        "armies": {n: load_army(n, rulebook).description for n in bundled.names("armylists")},
        "tactics": TACTICS,
    }
    if json:
        print_json(shelves)
        return
    used_as = {
        "scenarios": "skirmish crawl NAME",
        "rosters": "--party NAME",
        "armies": "--army NAME, or --army random",
        "tactics": "--tactics NAME",
    }
    screen = console()
    widest = max(len(name) for shelf in shelves.values() for name in shelf)
    for kind, shelf in shelves.items():
        screen.print(Text.assemble((kind.capitalize(), "bold"), (f"  {used_as[kind]}", "dim")))
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", width=widest + 2)
        for name, description in shelf.items():
            table.add_row(f"  {name}", description)
        screen.print(table, "")
