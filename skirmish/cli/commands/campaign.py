"""`skirmish campaign`: a warband's life between dungeons, by hand or automatically."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skirmish.bots import bot
from skirmish.cli import options
from skirmish.cli.console import console, print_json, warn
from skirmish.cli.ending import suggest
from skirmish.cli.options import command_line
from skirmish.errors import InputError
from skirmish.formats.files.writing import check_writable, write_text
from skirmish.model.chapters import OwnDice
from skirmish.store import Store, open_store

if TYPE_CHECKING:
    from skirmish.saves.campaigns import Situation

app = typer.Typer()

_SUFFIXES = {"--chronicle": (".md", ".html"), "--map": (".svg",)}


@app.command(
    epilog="""\b
Examples:
  skirmish campaign Wolves --from millbrook-volunteers     found a band, and begin
  skirmish campaign Wolves                                 go on
  skirmish campaign Wolves --auto 10 --chronicle wolves.html
  skirmish campaign Vesna --from vesna-the-grey --seed 7 --auto 100 --json
"""
)
def campaign(
    warband: Annotated[str, typer.Argument(metavar="NAME", help="One of your warbands.")],
    roster: Annotated[
        str | None, typer.Option("--from", metavar="ROSTER", help="Found the warband first.")
    ] = None,
    auto: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, max=10_000, help="Let a bot play N more adventures, or to the end."
        ),
    ] = None,
    onward: Annotated[
        bool, typer.Option("--onward", help="With --auto, go on to a new region after each ending.")
    ] = False,
    seed: options.Seed = None,
    rules: Annotated[
        str | None, typer.Option(metavar="FILE", help="House rules, which the band keeps.")
    ] = None,
    pack: options.Packs = None,
    tables: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own tables and names, which the campaign keeps."),
    ] = None,
    tactics: options.Tactics = None,
    own_dice: options.OwnDice = False,
    chronicle: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the chronicle: .md or .html.")
    ] = None,
    map: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Write the map.")] = None,
    json: options.Json = False,
) -> None:
    """Live in a settlement, travel and take quests. It is saved after every answer."""
    # The world's routes need networkx, which is slow to import.
    from skirmish.cli.play.campaign_session import Visit
    from skirmish.formats.campaigns import campaign_json
    from skirmish.saves import campaigns

    tactics = tactics or "careful"
    bot(tactics, 0)
    for (flag, suffixes), path in zip(_SUFFIXES.items(), (chronicle, map), strict=True):
        if path and path.suffix.lower() not in suffixes:
            raise InputError(f"{flag} writes {' or '.join(suffixes)}, and {path} is not that")
        if path:
            check_writable(path)
    screen = console(stderr=json)
    store = open_store()
    name = campaigns.take_up(store, warband, roster, seed, rules, tables, warn).band.name
    visit = Visit(store, name, screen, tactics, OwnDice.PARTY if own_dice else OwnDice.NONE)
    if auto is None:
        visit.run()
    else:
        visit.watch(auto, onward)
    now = campaigns.situation(store, name)
    for path in filter(None, (chronicle, map)):
        write_text(path, _document(store, now, path.suffix.lower()))
        screen.print(f"Wrote {path}", soft_wrap=True)
    if json:
        offered = [{"id": option.id, "label": option.label} for option in now.options]
        print_json(campaign_json(now.band, now.world) | {"game": now.game, "options": offered})
        return
    again = command_line("campaign", name)
    to_print = f"{again} --auto 0 --chronicle chronicle.html"
    suggest(screen, [(f"Saved, with seed {now.world.seed}:", again), ("Its chronicle:", to_print)])


def _document(store: Store, now: "Situation", suffix: str) -> str:
    from skirmish.render.html.chronicle import chronicle_html, chronicle_markdown
    from skirmish.render.maps.region import hex_svg
    from skirmish.warband.ledger import history

    if suffix == ".svg":
        return hex_svg(now.world)
    _, ledger = history(store, now.band.name)
    return chronicle_html(ledger) if suffix == ".html" else chronicle_markdown(ledger)
