"""What the `warband` commands have in common: arguments, examples and replies."""

import re
from typing import Annotated

from typer import Argument

from skirmish.cli.console import console, print_json
from skirmish.cli.options import command_line
from skirmish.errors import InputError
from skirmish.formats.warbands import warband_json
from skirmish.render.terminal.warbands import band_table
from skirmish.rules.downtime.deeds import choices_for
from skirmish.store import open_store
from skirmish.text.english import listed
from skirmish.warband import ledger
from skirmish.warband.ledger import Change, Muster
from skirmish.warband.members import rules_of

Name = Annotated[str, Argument(metavar="NAME", help="The warband.")]
Figure = Annotated[str, Argument(metavar="FIGURE", help="Its name, or any word of it.")]
AnyFigure = Annotated[str | None, Argument(metavar="[FIGURE]")]
Figures = Annotated[list[str], Argument(metavar="FIGURE...", help="Names, or any word of each.")]


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "".join(f"  skirmish warband {line}\n" for line in lines)


def numbers(text: str, flag: str) -> list[int]:
    """`1,3` or `1 3`."""
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"\d{1,6}", word, re.ASCII) for word in words):
        raise InputError(f'{flag}: "{text[:40]}" is not a list of numbers, like 1,3')
    return [int(word) for word in words]


def tell(sentence: str) -> None:
    console().print(f"{sentence}.", soft_wrap=True)


def suggest(lead: str, *words: object, **flags: object) -> None:
    console().print(lead, f"  {command_line(*words, **flags)}", sep="\n", soft_wrap=True)


def make(name: str, change: Change) -> None:
    page = ledger.write(open_store(), name, change)
    tell(page.text)


def print_band(muster: Muster, json: bool) -> None:
    band = muster.band
    if json:
        print_json(warband_json(band, muster.gone, muster.away_in))
        return
    console().print(band_table(band, rules_of(band), muster.gone))
    if muster.away_in is not None:
        suggest("\nIt is in an adventure. To go on with it:", "play", game=muster.away_in)
    elif not band.members:
        lead = "\nA new Star costs nothing, and the band's name lives on:"
        suggest(lead, "warband", "recruit", band.name, new_star="Red Maud")
    elif names := [
        m.profile.name for m in band.members if m.owed and choices_for(m, rules_of(band))
    ]:
        lead = f"\n{listed(names, 6)} may learn something for a deed. To see what:"
        suggest(lead, "warband", "choose", band.name)
