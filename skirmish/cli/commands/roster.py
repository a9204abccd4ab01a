"""`skirmish roster`: a party, read and checked."""

from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli import options
from skirmish.cli.console import console, print_heading, print_json, warn
from skirmish.formats.export import write_roster
from skirmish.formats.packs.laying import rules_for
from skirmish.formats.rosters.figures import roster_json
from skirmish.formats.rosters.parties import load_roster
from skirmish.render.terminal.statlines import KEY, stat_table

app = typer.Typer()


@app.command(
    epilog="""\b
Examples:
  skirmish roster brass-dragons
  skirmish roster brass-dragons --out my-band.toml    a file to start your own from
  skirmish roster my-band.xlsx --json
"""
)
def roster(
    source: Annotated[
        str, typer.Argument(metavar="ROSTER", help="A bundled roster, a file, or - for input.")
    ],
    rules: options.Rules = None,
    pack: options.Packs = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save it as .toml, .csv, .tsv, .md, .xlsx or .txt."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Read, check and show a roster."""
    party = load_roster(source, rules_for(rules, warn, roster=source), warn)
    if out:
        write_roster(party, out, warn)
    if json:
        print_json(roster_json(party))
        return
    screen = console()
    count = len(party.figures)
    size = f"{count} figure{'s' * (count != 1)}, {party.cv} CV"
    print_heading(party.name, size, party.description)
    screen.print(stat_table(party.figures))
    screen.print(f"\n{KEY}", style="dim")
    if out:
        screen.print(f"Wrote {out}.")
