"""The requests that change a game. Each names the revision that it was meant for."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field, StrictInt

from skirmish.engine.game import Auto
from skirmish.engine.view import View
from skirmish.errors import InputError
from skirmish.formats.newcomers import read_add
from skirmish.formats.rosters.figures import figure_json, read_figure
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.chapters import Edit, OwnDice
from skirmish.model.dungeon import square_at
from skirmish.model.limits import MAX_PAGE
from skirmish.model.results import Status
from skirmish.saves.games import SavedGame
from skirmish.text.safety import one_line
from skirmish.web.bodies import Change
from skirmish.web.open_games import OpenGame, TheGame
from skirmish.web.views.game import GameReply, state_of
from skirmish.web.views.questions import answer_to, directed

router = APIRouter(prefix="/game", tags=["playing"])

_Coordinate = Annotated[int, Field(ge=0, lt=MAX_PAGE)]


class GameAnswer(Change):
    option: str
    arguments: tuple[str, ...] = ()
    figure: str | None = None
    """One of the question's `directable` figures, whose option this is."""
    once: bool = False
    """The order is for this turn only."""


class Rolled(Change):
    faces: tuple[StrictInt, ...] = ()


class HandedOver(Change):
    how_much: Auto = Auto.DECISION


class SteppedIn(Change):
    turn: int | None = None


class Asking(Change):
    always: bool


class FigureEdit(Change):
    figure: str
    profile: dict[str, Any] = Field(default_factory=dict)
    """Keys of a roster's figure, with their new values."""
    rep: int | None = None
    status: Status | None = None
    square: tuple[_Coordinate, _Coordinate] | None = None


class Note(Change):
    text: Annotated[str, Field(max_length=2000)]


class Settings(Change):
    own_dice: OwnDice
    tactics: str


async def _change(game: OpenGame, change: Change, act: Callable[[SavedGame], None]) -> GameReply:
    """Act, save, and give the new state."""

    def work(opened: OpenGame) -> GameReply:
        since = len(opened.saved.game.events)
        with opened.changing() as saved:
            act(saved)
        return state_of(opened, since)

    return await game.do(work, change.revision)


@router.post("/answer")
async def answer(chosen: GameAnswer, game: TheGame) -> GameReply:
    """Choose one of the question's options."""

    def act(saved: SavedGame) -> None:
        if chosen.figure is None:
            meant = answer_to(saved.game.pending, chosen.option, chosen.arguments)
            saved.game.answer(meant, once=chosen.once)
        else:
            saved.game = directed(saved.game, chosen.figure, chosen.option, chosen.arguments)

    return await _change(game, chosen, act)


@router.post("/roll")
async def roll(rolled: Rolled, game: TheGame) -> GameReply:
    """Give the dice that are called for. With none, the engine rolls."""
    return await _change(game, rolled, lambda saved: saved.game.roll(rolled.faces))


@router.post("/auto")
async def auto(handed: HandedOver, game: TheGame) -> GameReply:
    """Let the bot play one decision, one fight, or all the rest."""
    return await _change(game, handed, lambda saved: saved.game.auto(handed.how_much))


@router.post("/undo")
async def undo(change: Change, game: TheGame) -> GameReply:
    """Take back the last click. The dice will fall as before."""
    return await _change(game, change, SavedGame.undo)


@router.post("/redo")
async def redo(change: Change, game: TheGame) -> GameReply:
    """Give again the last click that was undone."""
    return await _change(game, change, SavedGame.redo)


@router.post("/step-in")
async def step_in(stepped: SteppedIn, game: TheGame) -> GameReply:
    """Go back to one of the `unasked` turns, by default the latest, and be asked there."""
    return await _change(game, stepped, lambda saved: saved.step_in(stepped.turn))


@router.post("/ask")
async def ask(asking: Asking, game: TheGame) -> GameReply:
    """Be asked in every turn, or only when an order lapses."""
    return await _change(game, asking, lambda saved: saved.game.ask_always(asking.always))


@router.post("/edit")
async def edit(edited: FigureEdit, game: TheGame) -> GameReply:
    """Change a figure by hand, or put it on another square."""
    return await _change(
        game, edited, lambda saved: saved.game.edit(_edit(saved.game.view(), edited))
    )


@router.post("/note")
async def note(noted: Note, game: TheGame) -> GameReply:
    """Add to the story."""
    if not (text := one_line(noted.text)):
        raise InputError("the note is empty")
    return await _change(game, noted, lambda saved: saved.game.edit(Edit(note=text)))


@router.post("/add")
async def add(added: Note, game: TheGame) -> GameReply:
    """Put more enemies into the fight, such as "3 skeleton"."""

    def act(saved: SavedGame) -> None:
        saved.game.edit(read_add(added.text, saved.game.setup, saved.game.view().rules))

    return await _change(game, added, act)


@router.post("/settings")
async def settings(chosen: Settings, game: TheGame) -> GameReply:
    """Choose which dice the player rolls, and which bot `auto` hands over to."""
    return await _change(game, chosen, lambda s: s.play_with(chosen.own_dice, chosen.tactics))


def _edit(view: View, edited: FigureEdit) -> Edit:
    figure = view.figures.get(edited.figure)
    if figure is None:
        raise InputError("there is no such figure")
    stated = figure_json(figure.profile) | edited.profile
    profile = read_figure(stated, Vocabulary(view.rules)) if edited.profile else None
    level = view.dungeon.areas[view.fight.area].level if view.fight else 1
    square = None if edited.square is None else square_at(*edited.square, level)
    return Edit(figure.id, profile, edited.rep, edited.status, square)
