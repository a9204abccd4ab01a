"""Choosing a crawl, weighing it up and beginning it; and the games that were begun before."""

from typing import Annotated

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from skirmish.campaign.adventures import abandon_game, saved_games, start_game, warband_setup
from skirmish.errors import InputError
from skirmish.formats import bundled
from skirmish.formats.armies import load_army
from skirmish.formats.rosters import load_roster
from skirmish.formats.rulebook import bundled_rules
from skirmish.formats.scenarios import RANDOM, load_setup
from skirmish.formats.strict import plain
from skirmish.model.record import OwnDice
from skirmish.model.setup import Setup
from skirmish.players import TACTICS
from skirmish.store import Store, open_store
from skirmish.web import jobs
from skirmish.web.bodies import Body, Change, Json, bundled_name, scratch_file
from skirmish.web.desk import TheDesk, TheGame, revision_of

router = APIRouter(tags=["starting"])


class Choice(Body):
    scenario: str = "lair"
    party: str | None = None
    warband: str | None = None
    army: str | None = None
    house_rules: str | None = None
    """The text of a house-rules file."""


class Estimate(Choice):
    runs: Annotated[int, Field(ge=1, le=1000)] = 200


class Start(Choice):
    name: str
    seed: int | None = None
    tactics: str = "careful"
    own_dice: OwnDice = OwnDice.NONE


@router.get("/catalogue")
def catalogue() -> Json:
    """The scenarios, rosters, army lists and tactics that come with the game."""
    rules = bundled_rules()
    rosters = {name: load_roster(name, rules) for name in bundled.names("rosters")}
    armies = {name: load_army(name, rules) for name in bundled.names("armylists")}
    setups = {name: load_setup(name) for name in bundled.names("scenarios")}
    return {
        "scenarios": [
            {
                "id": name,
                "title": setup.scenario.title,
                "description": setup.scenario.description,
                "party": next((n for n, r in rosters.items() if r.name == setup.party.name), None),
                "army": next((n for n, a in armies.items() if (a,) == setup.armies), RANDOM),
            }
            for name, setup in setups.items()
        ],
        "rosters": [
            {"id": name, "name": r.name, "description": r.description, "cv": r.cv}
            for name, r in rosters.items()
        ],
        "armies": [
            {"id": name, "name": army.name, "description": army.description}
            for name, army in armies.items()
        ],
        "tactics": TACTICS,
    }


@router.post("/estimate")
async def estimate(choice: Estimate, desk: TheDesk) -> Json:
    """The chance of success, from up to `runs` crawls played by the careful bot."""

    def read() -> Setup:
        with open_store(desk.store) as store:
            return _setup(store, choice)

    return await desk.farm_out(jobs.estimate, await run_in_threadpool(read), choice.runs)


@router.get("/games")
def games(desk: TheDesk) -> list[Json]:
    """Saved games, the last to be played first."""
    with open_store(desk.store) as store:
        return [
            {"name": h.name, "revision": revision_of(h), "saved_at": h.saved_at} | plain(h.card)
            for h in saved_games(store)
        ]


@router.post("/games", status_code=201)
def start(choice: Start, desk: TheDesk) -> Json:
    """Begin a game. A name that is taken is refused, so a repeated request begins no second."""
    with open_store(desk.store) as store:
        how = (choice.seed, choice.tactics, choice.own_dice, choice.warband)
        return {"name": start_game(store, choice.name, _setup(store, choice), *how).name}


@router.post("/game/abandon")
async def abandon(change: Change, game: TheGame, desk: TheDesk) -> Json:
    """Remove a game. A warband that is in it comes home as it set out."""

    def remove(name: str) -> Json:
        with open_store(desk.store) as store:
            return {"name": abandon_game(store, name)[0].name}

    return await game.do(lambda opened: remove(opened.saved.name), change.revision)


def _setup(store: Store, choice: Choice) -> Setup:
    scenario = bundled_name("scenarios", choice.scenario)
    army = (
        choice.army
        if choice.army in (None, RANDOM)
        else bundled_name("armylists", choice.army or "")
    )
    if choice.party is not None and choice.warband is not None:
        raise InputError("give a party or a warband, but not both")
    with scratch_file("house rules", (choice.house_rules or "").encode()) as file:
        rules = file if choice.house_rules else None
        if choice.warband is not None:
            return warband_setup(store, choice.warband, scenario, army=army, rules=rules)
        party = None if choice.party is None else bundled_name("rosters", choice.party)
        return load_setup(scenario, party=party, army=army, rules=rules)
