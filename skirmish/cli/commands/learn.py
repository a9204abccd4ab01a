"""`skirmish learn`: one short guided fight."""

import typer

from skirmish.cli.console import console
from skirmish.cli.ending import suggest
from skirmish.cli.options import command_line
from skirmish.cli.play.session import Session
from skirmish.formats.scenarios import load_setup
from skirmish.render import lessons
from skirmish.saves.games import start_game
from skirmish.store.scratch import scratch_store

app = typer.Typer()


@app.command()
def learn() -> None:
    """Learn the game in one short guided fight. Nothing is saved."""
    screen = console()
    with scratch_store(None) as store:
        saved = start_game(store, "lesson", load_setup(lessons.SCENARIO), lessons.SEED)
        Session(saved, screen, store, lessons.Tutor()).run()
    first = command_line("play", "cellars", game="first")
    suggest(screen, [("A gentle first crawl:", first), ("The rules:", command_line("rules"))])
