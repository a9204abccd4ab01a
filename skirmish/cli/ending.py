"""What is shown and written when a crawl has been played, by a bot or by hand."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from skirmish.cli.console import ascii_only
from skirmish.errors import InputError
from skirmish.formats.files import writing
from skirmish.formats.log import write_log
from skirmish.render.maps.crawl_text import crawl_map
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import story_text, tell
from skirmish.render.terminal.party import party_table
from skirmish.starting import Crawl

# What a plain crawl does not need is imported where it is used: it has a second in all.
if TYPE_CHECKING:
    from skirmish.model.warband import Aftermath


def show_ending(
    screen: Console, crawl: Crawl, aftermath: "Aftermath | None", verbose: bool = False
) -> None:
    """The story, the map and the party."""
    if verbose:
        from skirmish.render.commentary import commentary, commentary_text

        screen.print(commentary_text(commentary(crawl.events), screen.width), end="\n\n")
    else:
        screen.print(story_text(tell(crawl.setup, crawl.events)), end="\n\n")
    picture = crawl_map(rebuild(crawl.events), screen.width, ascii_only=ascii_only(screen))
    screen.print(picture, no_wrap=True, end="\n\n")
    if aftermath:
        from skirmish.render.terminal.aftermath import aftermath_table

        screen.print(aftermath_table(aftermath), "")
    else:
        screen.print(party_table(crawl.summary), "")


def suggest(screen: Console, commands: Sequence[tuple[str, str]]) -> None:
    """Commands to try next, each whole on a line so that it can be pasted."""
    widest = max(len(why) for why, _ in commands)
    for why, command in commands:
        screen.print(
            Text.assemble((why.ljust(widest + 2), "dim"), (command, "cyan")), soft_wrap=True
        )


def check_outputs(log: Path | None, report: Path | None, map: Path | None) -> None:
    """Refuse before any game is played, so that none is lost to a mistyped folder."""
    writing.check_outputs({"--log": log, "--report": report, "--save-map": map})
    writing.check_extension(report, "a report", ".html", ".htm", ".md", ".bbcode")
    if map and map.suffix.lower() != ".json":
        raise InputError(f"--save-map writes our JSON, so {map} should end in .json")


def write_outputs(
    screen: Console, crawl: Crawl, log: Path | None, report: Path | None, map: Path | None
) -> None:
    if log:
        write_log(crawl.events, log)
        screen.print(f"Wrote the log to {log}", soft_wrap=True)
    if report:
        from skirmish.render.report.formats import WRITERS

        kind = report.suffix.lower().removeprefix(".")
        write = WRITERS.get("md" if kind == "txt" else kind, WRITERS["html"])
        writing.write_text(report, write(crawl.setup, crawl.summary, crawl.events))
        screen.print(f"Wrote the report to {report}", soft_wrap=True)
    if map:
        from skirmish.formats.dungeons.explored import crawled_plan
        from skirmish.formats.maps.own_json import plan_text

        if plan := crawled_plan(crawl.setup, crawl.events):
            writing.write_text(map, plan_text(plan))
            screen.print(f"Wrote the dungeon to {map}", soft_wrap=True)
        else:
            screen.print("The party has not gone in, so there is no map to save.")
