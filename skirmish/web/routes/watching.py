"""Watching the bot finish a game. Nothing is saved until the player takes over, or accepts it."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from skirmish.engine.game import Auto, Game
from skirmish.model import events as ev
from skirmish.render.rebuilt_state import rebuild
from skirmish.web.bodies import Change
from skirmish.web.open_games import OpenGame, TheGame
from skirmish.web.views.game import GameReply, MomentReply, ReelReply, moment_of, state_of
from skirmish.web.views.scene import DrawingReply, drawing_of

router = APIRouter(prefix="/game/watch", tags=["watching"])

Count = Annotated[int, Query(ge=0)]
_DEEDS = (ev.Shot, ev.Cast, ev.MeleeFought, ev.TrapContested, ev.FightEnded)
_SIGHTS = (*_DEEDS, ev.CrawlStarted, ev.Entered, ev.Placed, ev.Moved, ev.PefMoved, ev.Tested)


class TakenOver(Change):
    at: Annotated[int, Field(ge=0)]


def _ending(opened: OpenGame) -> Game:
    if opened.ending is None:
        ending = opened.saved.game.branch()
        if ending.pending:
            ending.auto(Auto.ALL)
        opened.ending = ending
    return opened.ending


def _stops(events: Sequence[ev.Event], present: int) -> list[int]:
    """A frame ends before each new turn or deed, once there is something in it to see."""
    stops, seen = {present, len(events)}, False
    for number, event in enumerate(events):
        if seen and (isinstance(event, _DEEDS) or event.turn != events[number - 1].turn):
            stops.add(number)
            seen = False
        seen = seen or isinstance(event, _SIGHTS)
    return sorted(stops)


@router.get("")
async def reel(game: TheGame) -> ReelReply:
    """Where each frame of the whole crawl ends, as a count of events."""

    def work(opened: OpenGame) -> ReelReply:
        present, events = len(opened.saved.game.events), _ending(opened).events
        return ReelReply(game=state_of(opened), stops=_stops(events, present))

    return await game.do(work)


@router.get("/frame")
async def frame(game: TheGame, revision: str, at: Count, since: Count | None = None) -> MomentReply:
    """The table after `at` events, with what has moved since `since` of them."""
    start = at if since is None else since
    return await game.do(
        lambda o: moment_of(_ending(o).events[:at], start, _ending(o).view().rules), revision
    )


@router.get("/map")
async def drawing(game: TheGame, at: Count, level: int) -> DrawingReply:
    """One level after `at` events, as SVG."""
    return await game.do(lambda opened: drawing_of(rebuild(_ending(opened).events[:at]), level))


@router.post("/take-over")
async def take_over(taken: TakenOver, game: TheGame) -> GameReply:
    """Make this the game, as far as the first say after `at` events, or to its end."""

    def work(opened: OpenGame) -> GameReply:
        ending = _ending(opened)
        with opened.changing() as saved:
            ending.cut_back(taken.at)
            if stood := [turn for turn, at in ending.unasked.items() if at >= taken.at]:
                ending.step_in(stood[0])
            saved.game = ending
        return state_of(opened)

    return await game.do(work, taken.revision)
