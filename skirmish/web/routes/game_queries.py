"""The requests that only look at a game."""

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from skirmish.dice.tables import Basis
from skirmish.engine.game import Game
from skirmish.errors import InputError, unknown
from skirmish.formats.log import write_log
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.decisions import Decision
from skirmish.odds.attacks import attack_odds, odds_phrase
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.report.formats import WRITERS
from skirmish.render.story import tell
from skirmish.render.terminal.rulebook import is_changed, table_rows
from skirmish.rules.explanations import explain
from skirmish.web import jobs
from skirmish.web.bodies import Download, download, scratch_file
from skirmish.web.open_games import OpenGame, TheGame, TheOpenGames
from skirmish.web.views.game import GameReply, state_of
from skirmish.web.views.journal import ParagraphReply, RuleReply, TurnReply, journal_of
from skirmish.web.views.questions import (
    AdviceReply,
    OddsReply,
    QuestionReply,
    directed,
    question_of,
    view_of,
)
from skirmish.web.views.scene import DrawingReply, drawing_of

router = APIRouter(prefix="/game", tags=["looking"])


async def _as_it_stands(game: OpenGame) -> Game:
    """A branch, which can be looked at for as long as it takes while the game goes on."""
    return await game.do(lambda opened: opened.saved.game.branch())


@router.get("")
async def state(game: TheGame) -> GameReply:
    """The game as it stands."""
    return await game.do(state_of)


@router.get("/map")
async def drawing(game: TheGame, level: int) -> DrawingReply:
    """One level, as SVG."""
    return await game.do(lambda opened: drawing_of(rebuild(opened.saved.game.events), level))


@router.get("/preview")
async def preview(game: TheGame, revision: str, figure: str) -> QuestionReply | None:
    """The question that a `directable` figure would be asked."""
    return await game.do(lambda o: question_of(directed(o.saved.game, figure)), revision)


@router.get("/odds")
async def odds(game: TheGame, figure: str | None = None) -> dict[str, OddsReply]:
    """The exact odds of each option that dice decide, for the question or for a preview."""
    return await run_in_threadpool(_odds, await _as_it_stands(game), figure)


def _odds(game: Game, figure: str | None) -> dict[str, OddsReply]:
    if figure and (question := question_of(game)) and figure in question.directable:
        game = directed(game, figure)
    decision, view = game.pending, view_of(game)
    if not (isinstance(decision, Decision) and decision.figure and view.fight):
        return {}
    weighed = {o.id: attack_odds(view, decision.figure, o) for o in decision.options}
    return {
        option: OddsReply(words=odds_phrase(each), chances={k: float(p) for k, p in each.items()})
        for option, each in weighed.items()
        if each
    }


@router.get("/advice")
async def advice(open_games: TheOpenGames, name: str, figure: str | None = None) -> AdviceReply:
    """Each listed option played out many times, best first. It takes a few seconds."""
    return await open_games.farm_out(jobs.advice, open_games.store, name, figure)


@router.get("/journal")
async def journal(game: TheGame) -> list[TurnReply]:
    """Every turn's commentary, from the start."""
    return await run_in_threadpool(journal_of, (await _as_it_stands(game)).events, None)


@router.get("/story")
async def story(game: TheGame) -> list[ParagraphReply]:
    """The crawl so far, in paragraphs."""
    now = await _as_it_stands(game)
    paragraphs = await run_in_threadpool(tell, now.setup, now.events)
    return [ParagraphReply(kind=p.kind, heading=p.heading, text=p.text) for p in paragraphs]


@router.get("/rule")
async def explanation(game: TheGame, rule: str) -> RuleReply:
    """A rule as this game plays it, with its table."""
    rules = (await _as_it_stands(game)).view().rules
    explanations = explain(rules)
    if rule not in explanations:
        raise InputError(unknown("rule", rule, explanations))
    words = explanations[rule]
    return RuleReply(
        title=words.title,
        text=words.text,
        basis=Basis.HOUSE if is_changed(rule, rules, bundled_rules()) else words.basis,
        table=table_rows(rule, rules),
    )


@router.get("/report", response_class=HTMLResponse)
async def report(game: TheGame, format: Literal["html", "md", "bbcode"] = "html") -> Response:
    """The battle report: a page to print, or text to post."""
    now = await _as_it_stands(game)
    text = await run_in_threadpool(WRITERS[format], now.setup, now.summary, now.events)
    return HTMLResponse(text) if format == "html" else download(text.encode(), f"report.{format}")


@router.get("/log", response_class=Download)
async def log(game: TheGame) -> Response:
    """Every event, as JSON Lines."""

    def write(opened: OpenGame) -> Response:
        with scratch_file("log") as file:
            write_log(opened.saved.events, file)
            return download(file.read_bytes(), f"{opened.saved.name}.jsonl")

    return await game.do(write)
