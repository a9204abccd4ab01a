"""`skirmish referee`: the dice, the enemy and the bookkeeping, for figures on a real table."""

from typing import Annotated

import typer

from skirmish.cli import options
from skirmish.cli.chosen_game import ChosenGame
from skirmish.cli.commands.play import Outputs, sit_down
from skirmish.model.chapters import OwnDice
from skirmish.store import open_store
from skirmish.warband import ledger

app = typer.Typer()


@app.command(
    epilog="""\b
Examples:
  skirmish referee --game friday             then type: explore
  skirmish referee cellars --warband Millers --own-dice
  printf 'add 2 skeleton\\nmelee johann skeleton-1 skeleton-2\\n' | skirmish referee --json
  skirmish serve --host 0.0.0.0              the same on a phone: choose "Referee"
"""
)
def referee(
    scenario: options.Scenario = None,
    game: options.Game = None,
    party: options.Party = None,
    warband: options.Warband = None,
    army: options.Army = None,
    rules: options.Rules = None,
    pack: options.Packs = None,
    generator: options.Generator = None,
    map: options.Map = None,
    stocking: options.Stocking = None,
    settings: options.Settings = None,
    seed: options.Seed = None,
    own_dice: Annotated[
        bool, typer.Option("--own-dice", help="Roll both sides' dice yourself.")
    ] = False,
    dice_for: Annotated[
        OwnDice | None, typer.Option(help="Whose dice you roll: the party's, or the tables' too.")
    ] = None,
    dry_run: options.DryRun = False,
    log: options.Log = None,
    report: options.Report = None,
    json: options.Json = False,
) -> None:
    """Referee your own miniatures: it rolls, and runs the enemy."""
    dice = dice_for or (OwnDice.BOTH if own_dice else None)
    outputs = Outputs(log, report, None, json, dry_run)
    if warband and not (scenario or game or dry_run):
        game = _adventure_of(warband, dice)
    sit_down(ChosenGame.among(locals()), game, seed, dice, outputs, refereed=True)


def _adventure_of(warband: str, dice: OwnDice | None) -> str | None:
    """The game that the band is in, or the battle that its campaign has come to."""
    with open_store() as store:
        kept = ledger.find(store, warband)
        if kept.away_in or not (kept.band.world and kept.band.world.battle):
            return kept.away_in
        # The campaign is loaded only by those who are on one.
        from skirmish.campaign.options import REFEREE
        from skirmish.saves.campaigns import choose

        saved = choose(store, warband, REFEREE, own_dice=dice or OwnDice.NONE)
        return saved.name if saved else None
