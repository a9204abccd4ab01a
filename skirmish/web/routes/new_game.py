"""Choosing a crawl, weighing it up and beginning it; and the games that were begun before."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from attrs import evolve
from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from skirmish.bots import TACTICS
from skirmish.errors import InputError
from skirmish.formats.catalogue import every_army, every_roster, every_scenario, outline
from skirmish.formats.dungeons.presets import PRESETS, STOCKINGS, load_preset, load_stocking
from skirmish.formats.files import shelf
from skirmish.formats.files.strict import plain
from skirmish.formats.maps.writing import EXTENSIONS
from skirmish.formats.scenarios import RANDOM, load_setup
from skirmish.model.chapters import OwnDice
from skirmish.model.setup import Setup
from skirmish.modes.variant import variant_of
from skirmish.render import lessons
from skirmish.saves.games import (
    abandon_game,
    saved_games,
    start_game,
    unused_game_name,
    warband_setup,
)
from skirmish.saves.homecoming import only_borrows
from skirmish.starting import new_state
from skirmish.store import open_store
from skirmish.web import jobs
from skirmish.web.bodies import Body, Change, army_name, bundled_name, scratch_file, with_pack
from skirmish.web.chosen_dungeon import Place, source_of
from skirmish.web.open_games import OpenGame, TheGame, TheOpenGames, revision_of
from skirmish.web.views.packs import pack_reply
from skirmish.web.views.reply import NameReply
from skirmish.web.views.settings import as_settings, controls_of
from skirmish.web.views.sides import residents, sides_of, verdict_of
from skirmish.web.views.starting import (
    ArmyReply,
    CatalogueReply,
    EstimateReply,
    GeneratorReply,
    LineupReply,
    ListedGameReply,
    RosterReply,
    ScenarioReply,
    StockingReply,
)

router = APIRouter(tags=["starting"])


class GameRequest(Place):
    scenario: str = "lair"
    party: str | None = None
    warband: str | None = None
    army: str | None = None
    house_rules: str | None = None
    """The text of a house-rules file."""
    pack: str | None = None
    """An added one, whose rules are laid down though nothing else of it is used."""


class Estimate(GameRequest):
    runs: Annotated[int, Field(ge=1, le=1000)] = 200


class Start(GameRequest):
    name: str
    seed: int | None = None
    tactics: str = "careful"
    own_dice: OwnDice = OwnDice.NONE
    humans: tuple[str, ...] = ()
    """The sides that are played by hand: by default, the first."""
    refereed: bool = False


@router.get("/catalogue")
def catalogue() -> CatalogueReply:
    """The scenarios, rosters, army lists, generators and tactics, and the packs that are added."""
    return _catalogue(shelf.last_changes())


@lru_cache(maxsize=2)
def _catalogue(while_unchanged: object) -> CatalogueReply:
    warnings: list[str] = []
    rosters, armies = every_roster(warnings.append), every_army(warnings.append)
    setups = every_scenario(warnings.append)
    presets = {name: load_preset(name) for name in PRESETS}
    return CatalogueReply(
        scenarios=[
            ScenarioReply(
                id=name,
                title=setup.scenario.title,
                description=setup.scenario.description or setup.scenario.intro[:140],
                party=next((n for n, r in rosters.items() if r.name == setup.party.name), None),
                army=next((n for n, a in armies.items() if (a,) == setup.armies), RANDOM),
                controls=controls_of(setup.mode, setup.scenario.name),
                may_be_refereed=variant_of(setup.mode).may_be_refereed,
            )
            for name, setup in setups.items()
        ],
        rosters=[
            RosterReply(id=name, name=r.name, description=r.description, cv=r.cv)
            for name, r in rosters.items()
        ],
        armies=[
            ArmyReply(id=name, name=army.name, description=army.description)
            for name, army in armies.items()
        ],
        generators=[
            GeneratorReply(
                id=name, description=preset.description, controls=controls_of(preset, name)
            )
            for name, preset in presets.items()
        ],
        stockings=[StockingReply(id=name, name=load_stocking(name).name) for name in STOCKINGS],
        formats=[extension.removeprefix(".") for extension in EXTENSIONS],
        tactics=TACTICS,
        packs=[pack_reply(outline(pack)) for pack in shelf.added()],
        warnings=warnings,
    )


@router.post("/estimate")
async def estimate(choice: Estimate, open_games: TheOpenGames) -> EstimateReply:
    """The chance of success, from up to `runs` crawls played by the careful bot."""
    setup = await run_in_threadpool(setup_of, open_games.store, choice)
    return await open_games.farm_out(jobs.estimate, setup, choice.runs)


@router.post("/lineup")
def lineup(choice: GameRequest, open_games: TheOpenGames) -> LineupReply:
    """Who would meet whom, and the sides that can be played by hand."""
    setup = setup_of(open_games.store, choice)
    army = setup.armies[0].name if len(setup.armies) == 1 else None
    return LineupReply(
        party=setup.party.name,
        army=residents(setup) or army,
        stocked=residents(setup) is not None,
        borrowed=only_borrows(setup),
        sides=sides_of(setup),
    )


@router.get("/games")
def games(open_games: TheOpenGames) -> list[ListedGameReply]:
    """Saved games, the last to be played first."""
    return [
        ListedGameReply(
            **plain(h.card),
            name=h.name,
            revision=revision_of(h),
            saved_at=h.saved_at,
            away=h.warband is not None and not h.card.outcome,
            settled=bool(h.aftermath),
            verdict=verdict_of(h.card.outcome, h.card.winner, h.card.humans),
            undone=h.reversed,
        )
        for h in saved_games(open_store(open_games.store))
    ]


@router.post("/games", status_code=201)
async def start(choice: Start, open_games: TheOpenGames) -> NameReply:
    """Begin a game. A name that is taken is refused, so a repeated request begins no second."""
    setup = await run_in_threadpool(setup_of, open_games.store, choice)
    setup, seed = evolve(setup, refereed=choice.refereed), new_state(choice.seed).seed
    # Only a generator that has been changed can be slow, or too big.
    if choice.preset or (choice.generator and choice.settings):
        setup = await open_games.farm_out(jobs.laid_out_to_fit, setup, seed)

    def begin() -> str:
        how = (choice.tactics, choice.own_dice, choice.warband, choice.humans)
        return start_game(open_store(open_games.store), choice.name, setup, seed, *how).name

    return NameReply(name=await run_in_threadpool(begin))


@router.post("/learn", status_code=201)
def learn(_: Body, open_games: TheOpenGames) -> NameReply:
    """Begin the guided first fight. It is a saved game like any other."""
    store, setup = open_store(open_games.store), load_setup(lessons.SCENARIO)
    saved = start_game(store, unused_game_name(store, "lesson"), setup, lessons.SEED)
    return NameReply(name=saved.name)


@router.post("/game/abandon")
async def abandon(change: Change, game: TheGame, open_games: TheOpenGames) -> NameReply:
    """Remove a game. A warband that is still away in it comes home as it set out."""

    def remove(opened: OpenGame) -> NameReply:
        return NameReply(name=abandon_game(open_store(open_games.store), opened.saved.name).name)

    return await game.do(remove, change.revision)


def setup_of(path: Path, choice: GameRequest) -> Setup:
    with with_pack(choice.pack):
        setup = _as_chosen(path, choice)
        if choice.army and residents(setup):
            return _as_chosen(path, choice.model_copy(update={"army": None}))
    return setup


def _as_chosen(path: Path, choice: GameRequest) -> Setup:
    scenario, army = bundled_name("scenarios", choice.scenario), army_name(choice.army)
    if choice.party is not None and choice.warband is not None:
        raise InputError("give a party or a warband, but not both")
    house_rules = (choice.house_rules or "").encode()
    with scratch_file("house rules", house_rules) as file, source_of(choice) as source:
        mode = load_setup(scenario).mode if choice.settings else None
        chosen: dict[str, Any] = {
            "army": army,
            "rules": file if house_rules else None,
            "generator": source.generator,
            "map": source.plan,
            "stocking": choice.stocking,
            "settings": as_settings(choice.settings, mode, source.preset),
        }
        if choice.warband is not None:
            return warband_setup(open_store(path), choice.warband, scenario, **chosen)
        party = None if choice.party is None else bundled_name("rosters", choice.party)
        return load_setup(scenario, party=party, **chosen)
