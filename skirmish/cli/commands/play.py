"""`skirmish play`: a crawl by hand."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from attrs import evolve

from skirmish.cli import options
from skirmish.cli.chosen_game import ChosenGame
from skirmish.cli.console import console, print_json, warn
from skirmish.cli.ending import check_outputs, suggest, write_outputs
from skirmish.cli.options import command_line
from skirmish.cli.play.refereeing import session_for
from skirmish.errors import InputError, nearest
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.scenarios import load_armies, load_setup
from skirmish.model.chapters import OwnDice
from skirmish.model.plan import Origin
from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.saves.games import (
    SavedGame,
    game_names,
    onto_the_table,
    resume_game,
    start_game,
    unused_game_name,
)
from skirmish.saves.homecoming import only_borrows
from skirmish.starting import resolve
from skirmish.store import open_store
from skirmish.store.scratch import scratch_store
from skirmish.text.safety import one_line

app = typer.Typer()

_TRIALS = 12


@app.command(
    epilog="""\b
Examples:
  skirmish learn                            a short guided fight, if the rules are new to you
  skirmish play --game friday               start a game, or go on with it
  skirmish play cellars --warband Millers --own-dice
  skirmish play --generator caves --stocking adnd --army beasts
  skirmish play --human party --human enemy  two players on one screen
  echo "auto fight" | skirmish play --game friday --json
"""
)
def play(
    scenario: options.Scenario = None,
    game: options.Game = None,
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
    human: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE",
            help="A side to play by hand; give it again for each. Bots play the rest."
            " By default, the first side.",
        ),
    ] = None,
    own_dice: options.OwnDice = False,
    dice_for: Annotated[
        OwnDice | None,
        typer.Option(help="Whose dice you roll: both sides', or all the tables' too."),
    ] = None,
    dry_run: options.DryRun = False,
    log: options.Log = None,
    report: options.Report = None,
    save_map: options.SaveMap = None,
    json: options.Json = False,
) -> None:
    """Play a crawl by hand, with the engine rolling. It is saved after every answer."""
    dice = dice_for or (OwnDice.PARTY if own_dice else None)
    outputs = Outputs(log, report, save_map, json, dry_run)
    sit_down(ChosenGame.among(locals()), game, seed, dice, outputs, tactics, human)


class Outputs(NamedTuple):
    log: Path | None
    report: Path | None
    map: Path | None
    json: bool
    dry_run: bool


def sit_down(
    choice: ChosenGame,
    game: str | None,
    seed: int | None,
    dice: OwnDice | None,
    outputs: Outputs,
    tactics: str | None = None,
    human: list[str] | None = None,
    refereed: bool = False,
) -> None:
    """Go on with a game or start it, and play until the player leaves off."""
    log, report, save_map, json, dry_run = outputs
    check_outputs(log, report, save_map)
    screen = console(stderr=json)
    with open_store() as kept, scratch_store(kept) if dry_run else nullcontext(kept) as store:
        names = game_names(store)
        if game is not None and one_line(game).casefold() in (name.casefold() for name in names):
            saved = resume_game(store, game, dice, tactics, human)
            _check_same_game(saved, choice, seed)
            saved = onto_the_table(store, saved) if refereed else saved
            session = session_for(saved, screen, store)
            remark = session.welcome_back(choice.rules)
        else:
            setup = evolve(choice.setup(store.path), refereed=refereed)
            name = unused_game_name(store, setup.scenario.name) if game is None else game
            how = tactics or "careful", dice or OwnDice.NONE, choice.warband, human or ()
            saved = start_game(store, name, setup, seed, *how)
            if (choice.party or choice.warband) and not refereed:
                _warn_if_outmatched(setup)
            session = session_for(saved, screen, store)
            remark = _announce(saved, nearest(name, names) if game else None)
        try:
            session.run("A dry run: nothing is saved." if dry_run else remark)
        finally:
            write_outputs(screen, session.crawl, log, report, save_map)
    if json:
        print_json(session.summary_json())
    elif session.game.pending and not dry_run:
        suggest(screen, [("Saved. To go on:", _to_resume(saved, saved.name))])


def _to_resume(saved: SavedGame, name: str) -> str:
    return command_line("referee" if saved.game.setup.refereed else "play", game=name)


def _warn_if_outmatched(setup: Setup) -> None:
    """A few quick crawls by the bot. They are only quick for a small band in a lair."""
    if len(setup.party.figures) > _TRIALS or setup.plan or setup.recipe or setup.mode:
        return
    wins = (resolve(setup, seed).outcome is Outcome.SUCCESS for seed in range(_TRIALS))
    if not any(wins):
        warn(
            f"{setup.party.name} may be in over its head: the careful bot lost all of {_TRIALS} "
            "crawls like this one. A starting band does better in the cellars scenario."
        )


def _announce(saved: SavedGame, lookalike: str | None) -> str:
    words = f'Starting a new game, "{saved.name}", with seed {saved.game.summary.seed}.'
    if lookalike:
        resume = _to_resume(saved, lookalike)
        warn(f'"{saved.name}" is a new game. Did you mean the saved game "{lookalike}"? {resume}')
    if saved.game.setup.refereed:
        return f"{words} Type explore to roll the first area, or add 3 skeleton for a fight."
    return f"{words} If the rules are new to you, try: skirmish learn"


def _same_dungeon(setup: Setup, choice: ChosenGame) -> bool:
    """By name for a generator or a table, which may have been edited since; by floor for a map."""
    if (choice.generator, choice.map, choice.stocking) == (None, None, None):
        return True
    from skirmish.formats.dungeons.presets import load_preset, load_stocking
    from skirmish.formats.maps.reading import load_map

    plan = setup.plan
    origin = plan.origin if plan else Origin(generator="lair")
    if choice.map is not None:
        floor = [area.squares for area in load_map(choice.map, w=setup.rules.lair.w).areas]
        if plan is None or floor != [area.squares for area in plan.areas]:
            return False
    if choice.generator is not None and load_preset(choice.generator).name != origin.generator:
        return False
    return (
        choice.stocking in (None, "none")
        or load_stocking(choice.stocking or "").name == origin.stocking
    )


def _check_same_game(saved: SavedGame, choice: ChosenGame, seed: int | None) -> None:
    """A game cannot change its seed, its sides, its scenario or its dungeon."""
    setup, own_seed = saved.game.setup, saved.game.summary.seed
    rules = saved.game.view().rules
    band = setup.party.name if only_borrows(setup) else str(saved.warband)
    fact = None
    if seed not in (None, own_seed):
        fact = f"seed is {own_seed}"
    elif (choice.party and load_roster(choice.party, rules) != setup.party) or (
        choice.warband and one_line(choice.warband).casefold() != band.casefold()
    ):
        fact = f"party is {setup.party.name}"
    elif choice.army and load_armies(choice.army, rules) != setup.armies:
        fact = f"army is {setup.armies[0].name if len(setup.armies) == 1 else 'random'}"
    elif choice.scenario and load_setup(choice.scenario).scenario.name != setup.scenario.name:
        fact = f"scenario is {setup.scenario.name}"
    elif choice.settings and tuple(choice.settings) != setup.settings:
        fact = f"settings are {' '.join(setup.settings) or 'the usual ones'}"
    elif not _same_dungeon(setup, choice):
        fact = f"dungeon is {setup.scenario.title}, as it was first laid out"
    if fact:
        raise InputError(
            f'"{saved.name}" is a saved game whose {fact}. '
            "Leave that out to go on with it, or give --game a new name."
        )
