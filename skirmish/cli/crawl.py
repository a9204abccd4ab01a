"""`skirmish crawl`: a whole crawl that plays itself."""

import typer

from skirmish.cli import options
from skirmish.cli.console import print_json, warn
from skirmish.formats.log import summary_json
from skirmish.formats.scenarios import load_setup
from skirmish.games import play_crawl

app = typer.Typer()


@app.command()
def crawl(scenario: options.Scenario = None, seed: options.Seed = None) -> None:
    """Play a whole crawl automatically, and tell its story."""
    print_json(summary_json(play_crawl(load_setup(scenario or "lair", warn=warn), seed).summary))
