"""`skirmish warband perks`."""

from typing import Annotated

import typer
from typer import Argument, Option

from skirmish.cli.commands.warband.shared import AnyFigure, Name, examples, make, suggest
from skirmish.cli.console import console
from skirmish.errors import InputError
from skirmish.render.terminal.statlines import grid
from skirmish.store import open_store
from skirmish.warband import ledger

app = typer.Typer()


@app.command(
    "perks",
    epilog=examples(
        "perks Wolves --on                   kills buy perks, and nobody rolls",
        "perks Wolves                        each figure's XP and perks",
        'perks Wolves Wren "extra wounds"    choose what Wren learns next',
    ),
)
def perks_command(
    name: Name,
    figure: AnyFigure = None,
    perk: Annotated[str | None, Argument(metavar="[PERK]", help="The next that it learns.")] = None,
    on: Annotated[
        bool | None, Option("--on/--off", help="Gain perks, or go back to advancement rolls.")
    ] = None,
) -> None:
    """Gain XP and perks in place of advancement rolls."""
    from skirmish.warband import perks  # It loads the whole race, which --help has no need of.

    if on is not None and figure is None:
        make(name, lambda band, _: perks.choose_scheme(band, on))
    elif on is None and figure and perk:
        make(name, lambda band, _: perks.choose_perk(band, figure, perk))
    elif figure is not None:
        raise InputError("give a figure and its next perk, or else --on or --off")
    elif (band := ledger.muster(open_store(), name).band).perks:
        console().print(grid("Name|=Class|>XP|Has|To learn, in order", perks.prospects(band)))
    else:
        lead = f"{band.name} rolls to advance. To gain XP and perks instead:"
        suggest(lead, "warband", "perks", band.name, "--on")
