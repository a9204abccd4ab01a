"""`skirmish warband`: keeping a band from one adventure to the next."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from skirmish.cli import options
from skirmish.cli.commands import backup
from skirmish.cli.commands.games import tell_abandoned
from skirmish.cli.commands.warband import editing, growth, heroes, perks
from skirmish.cli.commands.warband.shared import Name, examples, print_band, suggest, tell
from skirmish.cli.console import console, print_json, warn
from skirmish.errors import InputError, unknown
from skirmish.formats.export import WRITERS, write_roster
from skirmish.formats.files import bundled
from skirmish.formats.files.writing import check_extension, write_text
from skirmish.formats.scenarios import load_setup
from skirmish.formats.warbands import history_json, member_json, read_export, write_export
from skirmish.home import DAYS_KEPT
from skirmish.model.warband import Warband
from skirmish.modes.variant import variant_of
from skirmish.render.terminal.statlines import grid
from skirmish.render.terminal.warbands import (
    career_table,
    careers_table,
    entry_text,
    ledger_table,
    standing_line,
)
from skirmish.saves.games import abandon_adventure
from skirmish.store import open_store
from skirmish.text.calendar import month_name
from skirmish.warband import ledger
from skirmish.warband.members import named, rules_of

app = typer.Typer()
group = typer.Typer(
    help="Keep a band, with its loot and its dead, across adventures.",
    no_args_is_help=True,
    epilog="""\b
Examples:
  skirmish warband new Wolves --from millbrook-volunteers
  skirmish crawl cellars --warband Wolves     or play, to play it by hand
  skirmish warband show Wolves
  skirmish warband hero Wolves Wren           one figure's own page
  skirmish warband undo Wolves                every change can be undone
""",
)
commands = typer.Typer()
app.add_typer(group, name="warband")
for part in (growth.app, heroes.app, editing.app, perks.app, commands):
    group.add_typer(part)


@commands.command("list", epilog=examples("list"))
def list_bands(json: options.Json = False) -> None:
    """List your warbands."""
    bands = ledger.every_band(open_store())
    rows = [
        {
            "name": kept.band.name,
            "figures": len(kept.band.members),
            "cv": kept.band.cv,
            "gold": kept.band.gold,
            "adventures": kept.band.adventures,
            "date": month_name(kept.band.month),
            "game": kept.away_in,
        }
        for kept in bands
    ]
    if json:
        print_json(rows)
    elif rows:
        cells = [["" if value is None else value for value in row.values()] for row in rows]
        console().print(grid("Warband|>Figures|>CV|>Gold|>Adventures|=Date|Away in", cells))
    else:
        suggest("There are no warbands yet. To found one:", "warband", "new", "Wolves")


@commands.command(epilog=examples("show Wolves", "show Wolves --json"))
def show(name: Name, json: options.Json = False) -> None:
    """Show a band as it stands."""
    muster = ledger.muster(open_store(), name)
    print_band(muster, json)
    if not json and muster.away_in is None:
        _suggest_quests(muster.band)


def _suggest_quests(band: Warband) -> None:
    """Only a bundled scenario can be found again by its name."""
    for scenario in sorted(band.quests_won.keys() & bundled.names("scenarios")):
        quests, won = variant_of(load_setup(scenario).mode).chain, band.quests_won[scenario]
        if won < len(quests):
            lead = f"\nNext is quest {won + 1} of {len(quests)}, {quests[won]}:"
            suggest(lead, "play", scenario, warband=band.name)
        elif quests:
            tell(f"\nNo quest of {scenario} is left to win")


@commands.command(epilog=examples("history Wolves", "history Wolves Wren"))
def history(
    name: Name,
    figure: Annotated[
        str | None, typer.Argument(metavar="[FIGURE]", help="Show this figure's career alone.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Show a band's ledger, and each figure's career."""
    muster, pages = ledger.history(open_store(), name)
    everyone = [*muster.band.members, *muster.gone]
    member = None if figure is None else named(figure, everyone)
    if json:
        print_json(member_json(member) if member else history_json(pages, muster.gone))
    elif member:
        console().print(career_table(member, pages))
    else:
        title = Text.assemble((muster.band.name, "bold"), f": {standing_line(muster.band)}")
        console().print(title, "", ledger_table(pages), "", careers_table(everyone), sep="\n")


@commands.command(epilog=examples("undo Wolves"))
def undo(name: Name) -> None:
    """Reverse the last change, even an adventure. Repeat it to go further back."""
    page = ledger.undo(open_store(), name)
    tell(f"Undone: {entry_text(page)}")


@commands.command(epilog=examples("redo Wolves"))
def redo(name: Name) -> None:
    """Make again the last change that was undone."""
    page = ledger.redo(open_store(), name)
    tell(f"Redone: {entry_text(page)}")


@commands.command(epilog=examples("sheet Wolves wolves.html", "sheet Wolves wolves.xlsx"))
def sheet(
    name: Name,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A page (.html), or a roster: .toml, .csv, .tsv, .md, .xlsx, .txt."
        ),
    ],
) -> None:
    """Write a sheet to print, or the band's figures as a roster."""
    suffix = file.suffix.lower()
    if suffix not in (".html", ".htm", *WRITERS):
        raise InputError(f"{file}: {unknown('extension', suffix, ['.html', *WRITERS])}")
    muster, pages = ledger.history(open_store(), name)
    band = muster.band
    if suffix not in WRITERS:
        from skirmish.render.html.roster_sheet import roster_sheet  # Jinja is slow to import.

        write_text(file, roster_sheet(pages, muster.gone, rules_of(band)))
    elif band.members:
        write_roster(band.roster(band.members), file, warn)
    else:
        raise InputError(f"{band.name} has no figures to put on a roster")
    tell(f"Wrote {file}")


@commands.command(epilog=examples("export Wolves wolves.json"))
def export(name: Name, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Write a band to one file, with its rules and history."""
    check_extension(file, "an export", ".json")
    muster, pages = ledger.history(open_store(), name)
    write_export(pages, file)
    if muster.away_in is not None:
        warn(f'the file has the band as it set out, without the game "{muster.away_in}"')
    tell(f"Wrote {file}")


@commands.command(
    "import",
    epilog=examples(
        "import wolves.json", 'import wolves.json --as "Old Wolves"', "import wolves.json --replace"
    ),
)
def import_band(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From 'warband export'.")],
    new_name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Keep it under this name.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Put it in the place of the band of that name.")
    ] = False,
) -> None:
    """Bring in an exported band."""
    pages = read_export(file)
    band, replaced = ledger.take_in(open_store(), pages, new_name, replace)
    console().print(f"Imported {band.name}: {standing_line(band)}")
    if replaced:
        lead = f"For {DAYS_KEPT} days this brings back the band that it replaced:"
        suggest(lead, "warband", "undelete", replaced.name)


@commands.command(epilog=examples("abandon Wolves"))
def abandon(name: Name) -> None:
    """Give up the adventure that a band is in. It comes home as it set out."""
    tell_abandoned(abandon_adventure(open_store(), name))


@commands.command(epilog=examples("delete Wolves --yes"))
def delete(
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm it.")] = False,
) -> None:
    """Delete a band and all its history."""
    store = open_store()
    name = ledger.muster(store, name).band.name
    if not yes:
        raise InputError(
            f"this deletes {name} and all its history", to_type="To go ahead, add --yes"
        )
    ledger.delete(store, name)
    lead = f"Deleted {name}. For {DAYS_KEPT} days this brings it back:"
    suggest(lead, "warband", "undelete", name)


@commands.command(epilog=examples("undelete", "undelete Wolves"))
def undelete(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The warband.")] = None,
) -> None:
    """Bring back a deleted band. With no name, list them."""
    backup.undelete("warband", name)
