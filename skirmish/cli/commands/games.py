"""`skirmish games`: the saved games."""

from datetime import datetime
from typing import Annotated

import typer

from skirmish.cli import options
from skirmish.cli.commands import backup
from skirmish.cli.console import console, print_json
from skirmish.home import DAYS_KEPT
from skirmish.render.terminal.statlines import grid
from skirmish.saves.games import abandon_game, saved_games
from skirmish.store import open_store
from skirmish.store.game_rows import Header
from skirmish.text.english import spaced

app = typer.Typer()
commands = typer.Typer(
    epilog="""\b
Examples:
  skirmish games
  skirmish play --game crypt      go on with one
  skirmish games abandon crypt    delete it; undelete brings it back
"""
)
app.add_typer(commands, name="games")


@commands.callback(invoke_without_command=True)
def games(context: typer.Context, json: options.Json = False) -> None:
    """List the saved games, the last played first."""
    if context.invoked_subcommand:
        return
    headers = saved_games(open_store())
    screen = console()
    if json:
        print_json([_game_json(header) for header in headers])
        return
    if not headers:
        screen.print("There are no saved games yet. To start one:\n  skirmish play")
        return
    rows = [
        (
            header.name,
            header.card.party,
            header.card.place,
            _standing(header),
            f"{_played(header):%Y-%m-%d %H:%M}",
        )
        for header in headers
    ]
    screen.print(grid("Game|Party|Place|=State|=Last played", rows))
    if going := next((header for header in headers if not header.card.outcome), None):
        resume = options.command_line("play", game=going.name)
        screen.print(f"\nTo go on with one:\n  {resume}", soft_wrap=True)


def _standing(header: Header) -> str:
    card = header.card
    if header.reversed:
        return "undone"
    return f"{card.winner} wins" if card.winner else spaced(card.outcome or f"turn {card.turn}")


def _played(header: Header) -> datetime:
    return datetime.fromtimestamp(header.saved_at).astimezone()


def _game_json(header: Header) -> dict[str, object]:
    card = header.card
    return {
        "name": header.name,
        "party": card.party,
        "warband": header.warband is not None,
        "place": card.place,
        "seed": card.seed,
        "turns": card.turn,
        "outcome": card.outcome,
        "undone": header.reversed,
        "played": _played(header).isoformat(timespec="seconds"),
    }


@commands.command(epilog="\b\nExamples:\n  skirmish games abandon crypt\n")
def abandon(name: Annotated[str, typer.Argument(metavar="NAME", help="The game.")]) -> None:
    """Delete a saved game. A warband that is in it comes home as it set out."""
    tell_abandoned(abandon_game(open_store(), name))


@commands.command(
    epilog="\b\nExamples:\n  skirmish games undelete\n  skirmish games undelete crypt\n"
)
def undelete(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The game.")] = None,
) -> None:
    """Bring back an abandoned game. With no name, list them."""
    backup.undelete("game", name)


def tell_abandoned(header: Header) -> None:
    screen = console()
    was_away = header.warband and not header.card.outcome
    home = f" {header.card.party} is home, as it set out." if was_away else ""
    screen.print(f'Abandoned the game "{header.name}".{home}')
    back = options.command_line("games", "undelete", header.name)
    screen.print(f"For {DAYS_KEPT} days this brings it back: {back}", soft_wrap=True)
