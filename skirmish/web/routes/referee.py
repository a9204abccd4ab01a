"""A game whose figures are on a real table. Edits, notes and settings are as for any game."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StrictInt

from skirmish.engine.game import Game
from skirmish.errors import InputError
from skirmish.formats.files.faults import ignore
from skirmish.formats.tables.roll_tables import table_to_call
from skirmish.model.decisions import Answer, Verb
from skirmish.odds.calls import odds_words, offers
from skirmish.rules.tabletop.declaring import any_call, as_usual
from skirmish.saves.games import SavedGame
from skirmish.web.bodies import Change, scratch_file
from skirmish.web.open_games import OpenGame, TheGame
from skirmish.web.views.questions import answer_to
from skirmish.web.views.referee import CallReply, RefereeReply, table_of

router = APIRouter(prefix="/referee", tags=["refereeing"])


class Tap(Change):
    do: Literal["call", "option", "roll", "table", "undo", "redo"]
    words: Annotated[str, Field(max_length=200)] = ""
    """The procedure, or the option's id."""
    arguments: tuple[str, ...] = ()
    action: str = ""
    """Or the name of a table; or with `table`, the text of the player's own."""
    faces: tuple[StrictInt, ...] = ()


def _refereed(opened: OpenGame) -> OpenGame:
    if not opened.saved.game.setup.refereed:
        raise InputError(f'"{opened.saved.name}" is played on the grid')
    return opened


@router.get("")
async def table(game: TheGame) -> RefereeReply:
    """The game as it stands."""
    return await game.do(lambda opened: table_of(_refereed(opened)))


@router.post("/tap")
async def tap(tapped: Tap, game: TheGame) -> RefereeReply:
    """Call for a procedure, choose an option, give dice, roll on a table, undo or redo."""

    def work(opened: OpenGame) -> RefereeReply:
        _act(_refereed(opened), tapped)
        return table_of(opened)

    return await game.do(work, tapped.revision)


def _act(opened: OpenGame, tapped: Tap) -> None:
    with opened.changing() as saved:
        game, rules = saved.game, saved.game.view().rules
        if tapped.do in ("undo", "redo"):
            (SavedGame.undo if tapped.do == "undo" else SavedGame.redo)(saved)
        elif tapped.do == "roll":
            game.roll(tapped.faces)
        else:
            answer = Answer(Verb.DECLARE, tapped.words, tapped.arguments, tapped.action)
            if tapped.do == "table":
                with scratch_file("Your table", tapped.action.encode()) as file:
                    answer = Answer(Verb.DECLARE, "table", (), table_to_call(file, rules, ignore))
            if tapped.do == "option":
                answer = answer_to(game.pending, tapped.words, tapped.arguments)
            elif anything := any_call(game.pending):
                anything.check(answer)
            game.answer(answer, as_usual(answer))


@router.get("/offers")
async def on_offer(
    game: TheGame, figures: Annotated[str, Query(max_length=2000)], odds: bool = False
) -> list[CallReply]:
    """What these figures could do: ids with spaces between, the doer first. `odds` take longer."""
    now = await game.do(lambda opened: opened.saved.game.branch())
    return await run_in_threadpool(_offers, now, figures.split(), odds)


def _offers(game: Game, ids: list[str], odds: bool) -> list[CallReply]:
    view, anything = game.view(), any_call(game.pending)
    if not (anything and ids and view.figures.keys() >= set(ids)):
        return []
    return [
        CallReply(
            label=label,
            call=answer.subject,
            arguments=list(answer.arguments),
            action=answer.action,
            odds=odds_words(view, answer) if odds else "",
        )
        for label, answer in offers(view, anything, [view.figures[each] for each in ids])
    ]
