"""`skirmish list`: all that comes with the game or from a pack."""

import typer
from rich.table import Table
from rich.text import Text

from skirmish.bots import TACTICS
from skirmish.cli import options
from skirmish.cli.console import console, print_json, warn
from skirmish.formats.catalogue import every_army, every_roster, every_scenario

app = typer.Typer()


@app.command("list")
def list_names(pack: options.Packs = None, json: options.Json = False) -> None:
    """List the scenarios, rosters, army lists and bots."""
    rosters = every_roster(warn)
    shelves = {
        "scenarios": {
            n: s.scenario.description or s.scenario.intro or s.scenario.title
            for n, s in every_scenario(warn).items()
        },
        "rosters": {name: f"{r.description} {r.cv} CV.".lstrip() for name, r in rosters.items()},
        "armies": {name: army.description for name, army in every_army(warn).items()},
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
