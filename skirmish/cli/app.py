"""The command line as a whole: which commands there are, and how errors end them."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from skirmish.cli.console import Notes, complain
from skirmish.errors import InputError, SkirmishError

COMMANDS = (
    *("crawl", "play", "referee", "serve", "learn", "games", "warband", "campaign", "backup"),
    *("roll", "odds", "simulate", "dungeon", "roster", "army", "rules", "pack", "list"),
)
"""Each has a module. Only the one that is run is imported, which keeps start-up short."""

_EXAMPLES = """\
\b
Examples:
  skirmish crawl                     the Brass Dragons in an undead lair
  skirmish crawl cellars --seed 7    a starting band; the same game every time
  skirmish list                      all that comes with the game
  skirmish crawl --help              each command has examples of its own
"""


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"skirmish {version('skirmish-crawl')}")
        raise typer.Exit


def _skirmish(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Dungeon crawls for solo wargamers: played for you, or by hand with the engine rolling.

    Unofficial. It follows Two Hour Wargames' Warrior Heroes: Armies and Adventures as players
    have reported it, with house rules of its own.
    """


def build(command: str | None = None) -> typer.Typer:
    """The app with that one command, or with all of them."""
    app = typer.Typer(
        epilog=_EXAMPLES,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_skirmish)
    for name in [command] if command in COMMANDS else COMMANDS:
        module = "warband.records" if name == "warband" else name
        app.add_typer(import_module(f"skirmish.cli.commands.{module}").app)
    return app


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit 0 when the command did its job, 2 for bad input and 1 for anything else."""
    words = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the console has no letters for must not end a game.
            stream.reconfigure(errors="replace")
    logging.getLogger("skirmish").handlers = [Notes()]
    # numpy only rolls dice here, and would start a thread for each core in every process.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, so collecting is wasted on them, now and later.
    gc.disable()
    app = build(words[0])
    gc.freeze()
    gc.enable()
    try:
        app(words, prog_name="skirmish")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SkirmishError, OSError) as error:
        complain(error)
        sys.exit(2 if isinstance(error, InputError) else 1)
    sys.exit(0)
