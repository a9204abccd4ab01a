"""The arguments and flags that several commands share."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Context, Option

from skirmish.dice.stream import MAX_SEED


def a_seed(seed: int | None) -> int | None:
    """As `min` and `max` would, but they put all nineteen digits in every command's help."""
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise BadParameter(f"{seed} is not from 0 to {MAX_SEED}")
    return seed


def _lay_down(context: Context, sources: list[str] | None) -> list[str] | None:
    """For as long as the command runs."""
    if sources:
        from skirmish.formats.packs.opening import using

        context.with_resource(using(sources))
    return sources


Several = list[str] | None
"""A flag that may be repeated."""

Scenario = Annotated[
    str | None,
    Argument(metavar="[SCENARIO]", help="A scenario's name or file.  [default: lair]"),
]
Game = Annotated[str | None, Option(metavar="NAME", help="Go on with this game, or start it.")]
Party = Annotated[
    str | None,
    Option(metavar="ROSTER", help="A roster's name, a file, or - for standard input."),
]
Warband = Annotated[
    str | None, Option(metavar="NAME", help="One of your warbands, in place of --party.")
]
Army = Annotated[
    str | None,
    Option(metavar="LIST", help="An army list's name, a file, or 'random' to dice for one."),
]
Rules = Annotated[
    str | None,
    Option(metavar="FILE", help="House rules. 'skirmish rules --out FILE' writes a template."),
]
Packs = Annotated[
    list[str] | None,
    Option(
        "--pack",
        metavar="PATH",
        callback=_lay_down,
        help="A pack's folder, zip or name: use its names and its rules. Repeatable.",
    ),
]
Generator = Annotated[
    str | None,
    Option(metavar="NAME", help="A dungeon generator or a file: see 'skirmish dungeon --help'."),
]
Map = Annotated[
    str | None,
    Option(metavar="FILE", help="A map to crawl: text, our JSON, Watabou's or donjon's."),
]
Stocking = Annotated[
    str | None,
    Option(metavar="NAME", help="Stock the rooms from a table, such as moldvay, in place of PEFs."),
]
SaveMap = Annotated[
    Path | None,
    Option(metavar="FILE.json", help="Save the dungeon, with its cleared rooms marked."),
]
Tactics = Annotated[
    str | None,
    Option(metavar="NAME", help="The party's bot: see 'skirmish list'.  [default: careful]"),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change one setting, such as encounter_rating=4."),
]
Seed = Annotated[
    int | None, Option(metavar="N", callback=a_seed, help="The same seed gives the same dice.")
]
OwnDice = Annotated[bool, Option("--own-dice", help="Roll the party's dice yourself.")]
Log = Annotated[Path | None, Option(metavar="FILE", help="Write every event as JSON Lines.")]
Report = Annotated[
    Path | None,
    Option(metavar="FILE", help="Write a battle report: .html, .md or .bbcode."),
]
DryRun = Annotated[bool, Option("--dry-run", help="Save nothing, and change no warband.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]


def command_line(*words: object, **flags: object) -> str:
    """A `skirmish` command that the user can paste. Flags that are None are left out."""
    parts = ["skirmish", *(str(word) for word in words if word is not None)]
    for flag, given in flags.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None:
                parts += [f"--{flag.replace('_', '-')}", str(value)]
    return subprocess.list2cmdline(parts) if os.name == "nt" else shlex.join(parts)
