"""The public API."""

from skirmish.engine.game import Auto, Game
from skirmish.errors import InputError, SkirmishError
from skirmish.formats.scenarios import load_setup
from skirmish.games import Crawl, new_game, play_crawl
from skirmish.model.decisions import Answer, Decision, Option
from skirmish.model.events import Event
from skirmish.model.facts import Summary
from skirmish.model.results import Outcome, Status
from skirmish.model.setup import Setup

__all__ = [
    "Answer",
    "Auto",
    "Crawl",
    "Decision",
    "Event",
    "Game",
    "InputError",
    "Option",
    "Outcome",
    "Setup",
    "SkirmishError",
    "Status",
    "Summary",
    "load_setup",
    "new_game",
    "play_crawl",
]
