"""`skirmish warband give`, `rename`, `stay`, `retire`, `edit` and `rules`."""

from pathlib import Path
from typing import Annotated

import tomlkit
import typer
from typer import Argument, Option

from skirmish.cli import options
from skirmish.cli.commands.warband.shared import Figure, Figures, Name, examples, make, tell
from skirmish.cli.console import console, warn
from skirmish.errors import InputError
from skirmish.formats.files.writing import write_text
from skirmish.formats.packs.laying import house_rules_for
from skirmish.model.warband import Page, Standing, Warband
from skirmish.store import open_store
from skirmish.warband import kit, ledger
from skirmish.warband.editing import edit_band, edit_figure, set_standing
from skirmish.warband.house_rules import change_rules

app = typer.Typer()


@app.command(epilog=examples('give Wolves Wren "magic weapon" Tamsin'))
def give(
    name: Name,
    giver: Figure,
    item: Annotated[str, Argument(metavar="ITEM", help="A weapon or kit.")],
    taker: Annotated[str, Argument(metavar="TO", help="The figure who gets it.")],
) -> None:
    """Hand a weapon or kit from one figure to another."""
    make(name, lambda band, _: kit.hand_over(band, giver, item, taker))


@app.command(epilog=examples('rename Wolves Footpad "Quiet Tom"', 'rename Wolves "Grey Wolves"'))
def rename(
    name: Name,
    words: Annotated[list[str], Argument(metavar="[FIGURE] NEW_NAME")],
) -> None:
    """Rename a figure, or the band."""
    if len(words) > 2:
        raise InputError("put quotes around a name of several words")
    _edit(name, words[0] if len(words) == 2 else None, [f"name={words[-1]}"])


@app.command(epilog=examples("stay Wolves Wren Osric", "stay Wolves Wren --back"))
def stay(
    name: Name,
    figures: Figures,
    back: Annotated[bool, Option("--back", help="Take them along again.")] = False,
) -> None:
    """Leave figures at home, until you take them along again."""
    standing = Standing.ACTIVE if back else Standing.HOME
    make(name, lambda band, _: set_standing(band, figures, standing))


@app.command(epilog=examples("retire Wolves Osric"))
def retire(name: Name, figures: Figures) -> None:
    """Retire figures. Their careers stay in the band's history."""
    make(name, lambda band, _: set_standing(band, figures, Standing.RETIRED))


@app.command(
    epilog=examples(
        'edit Wolves gold+=50 "date=March 988"',
        "edit Wolves order=Tamsin,Osric,Wren",
        "edit Wolves Wren rep=5 traits+=marksman",
        "edit Wolves Wren status=active    bring back the dead",
    )
)
def edit(
    name: Name,
    words: Annotated[
        list[str], Argument(metavar="[FIGURE] KEY=VALUE...", help="+= adds, and -= takes away.")
    ],
) -> None:
    """Change any value by hand.

    A band has name, description, gold, date, adventures and order (of marching).

    A figure has name, class, rep, hardiness, ac, move, ss, cv, weapons, traits, star, alignment,
    notes and status (active, home, retired or dead). Its career has adventures, kills, wounds,
    advances, deaths_cheated, byname and end (how it died).
    """
    if "=" in words[0]:
        _edit(name, None, words)
    else:
        _edit(name, words[0], words[1:])


def _edit(name: str, figure: str | None, settings: list[str]) -> None:
    if figure is None:
        make(name, lambda band, _: edit_band(band, settings))
    else:
        make(name, lambda band, gone: edit_figure(band, gone, figure, settings))


@app.command(
    epilog=examples(
        "rules Wolves                     what differs from the standard rules",
        "rules Wolves --out house.toml    write them out; edit the file; and then",
        "rules Wolves house.toml",
        "rules Wolves standard",
    )
)
def rules(
    name: Name,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="Its new house rules, or 'standard'.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write them to a file.")] = None,
    pack: options.Packs = None,
) -> None:
    """Show a band's own copy of its house rules, or replace it."""
    if file is not None or pack:
        if out:
            raise InputError("give new rules or --out, but not both")
        new = None if file is None else house_rules_for(file, warn)

        def change(band: Warband, _: object) -> Page:
            return change_rules(
                band, house_rules_for(kept=band.house_rules) if new is None else new
            )

        make(name, change)
        return
    house_rules = ledger.muster(open_store(), name).band.house_rules
    text = tomlkit.dumps(house_rules) or "# The standard rules, with no changes.\n"
    if out:
        write_text(out, text)
        tell(f"Wrote {out}")
    else:
        console().print(text, end="", soft_wrap=True)
