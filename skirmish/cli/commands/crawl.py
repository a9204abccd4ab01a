"""`skirmish crawl`: a whole crawl that plays itself."""

from typing import TYPE_CHECKING, Annotated

import typer
from attrs import evolve

from skirmish.cli import options
from skirmish.cli.chosen_game import ChosenGame
from skirmish.cli.console import console, print_json
from skirmish.cli.ending import check_outputs, show_ending, suggest, write_outputs
from skirmish.cli.options import command_line
from skirmish.formats.log import summary_json
from skirmish.starting import Crawl, play_crawl

if TYPE_CHECKING:
    from skirmish.model.warband import Aftermath

app = typer.Typer()


@app.command(
    epilog="""\b
Examples:
  skirmish crawl                               the Brass Dragons in an undead lair
  skirmish crawl --seed 7 -v                   every turn and every die
  skirmish crawl barrow --army random          a lone hero against who knows what
  skirmish crawl --party my-band.toml --army my-orcs.toml --report crawl.html
  skirmish crawl --generator halls --stocking moldvay --save-map halls.json
  skirmish crawl --map one-page.json --army orcs
"""
)
def crawl(
    scenario: options.Scenario = None,
    party: options.Party = None,
    warband: options.Warband = None,
    army: options.Army = None,
    rules: options.Rules = None,
    pack: options.Packs = None,
    tactics: options.Tactics = None,
    generator: options.Generator = None,
    map: options.Map = None,
    stocking: options.Stocking = None,
    settings: options.Settings = None,
    seed: options.Seed = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show every turn and every die.")
    ] = False,
    dry_run: options.DryRun = False,
    log: options.Log = None,
    report: options.Report = None,
    save_map: options.SaveMap = None,
    json: options.Json = False,
) -> None:
    """Play a whole crawl automatically, and tell its story."""
    choice = ChosenGame.among(locals())
    setup = choice.setup()
    check_outputs(log, report, save_map)
    played = play_crawl(setup, seed, tactics or "careful")
    aftermath = None
    if warband is not None and (aftermath := _come_home(warband, played, dry_run)):
        played = evolve(played, events=(*played.events, *aftermath.events))
    screen = console(stderr=json)
    # Files first: a reader who closes the pipe early still gets them.
    with screen.capture() as written:
        write_outputs(screen, played, log, report, save_map)
    if json:
        print_json(summary_json(played.summary))
        return
    show_ending(screen, played, aftermath, verbose)
    screen.file.write(written.get())
    if aftermath:
        seed_line = f"Seed {played.summary.seed}."
        screen.print(f"{seed_line} A dry run: the warband is unchanged." if dry_run else seed_line)
        suggest(screen, [("Its ledger:", command_line("warband", "history", warband))])
        return
    same = {**choice.flags(), "seed": played.summary.seed}
    again = command_line("crawl", scenario, **same, tactics=tactics)
    suggest(
        screen,
        [
            ("The story:", again) if verbose else ("Every die:", f"{again} -v"),
            ("A battle report:", f"{again} --report crawl.html"),
            ("Play it yourself:", command_line("play", scenario, **same)),
        ],
    )


def _come_home(warband: str, played: Crawl, dry_run: bool) -> "Aftermath | None":
    from skirmish.saves.games import crawl_with_warband
    from skirmish.saves.homecoming import only_borrows
    from skirmish.store import open_store

    if only_borrows(played.setup):
        return None
    return crawl_with_warband(open_store(), warband, played, dry_run)
