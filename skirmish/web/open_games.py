"""The games that lie open between requests, and the workers that take on long jobs."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from skirmish.engine.game import Game
from skirmish.errors import SkirmishError
from skirmish.saves.games import SavedGame, resume_game
from skirmish.store import ChangedElsewhereError, Store, game_rows, open_store
from skirmish.text.safety import one_line

T = TypeVar("T")

_MOST_OPEN = 8


class OpenGame:
    """A saved game, kept in step with the store.

    It has a thread to itself, so its requests take turns and no other game's wait for them.
    """

    saved: SavedGame

    def __init__(self, path: Path, name: str) -> None:
        self.revision = ""
        """Of the store's copy, when `saved` was last the same as it."""
        self.ending: Game | None = None
        """The game as the bot would finish it, once somebody has asked to watch."""
        self._path, self._name = path, name
        self._thread = ThreadPoolExecutor(1)
        self._store: Store | None = None

    async def do(self, work: Callable[["OpenGame"], T], revision: str | None = None) -> T:
        """With a `revision`, the work is refused unless the game still stands there."""

        def in_turn() -> T:
            self._catch_up()
            if revision not in (None, self.revision):
                raise ChangedElsewhereError("the game has moved on, so that was not applied")
            return work(self)

        return await asyncio.wrap_future(self._thread.submit(in_turn))

    @contextmanager
    def changing(self) -> Iterator[SavedGame]:
        """What is done inside is saved. If anything fails, the next request reads the store."""
        self.revision, self.ending = "", None
        yield self.saved
        self.saved.save()
        self.revision = revision_of(self.saved.header)

    def close(self, wait: bool) -> None:
        self._thread.shutdown(wait)

    def _catch_up(self) -> None:
        self._store = self._store or open_store(self._path)
        with self._store.reading() as db:
            revision = revision_of(game_rows.find(db, self._name))
        if revision != self.revision:
            self.saved = resume_game(self._store, self._name)
            self.revision, self.ending = revision_of(self.saved.header), None


def revision_of(header: game_rows.Header) -> str:
    """With the time, since a game that is abandoned and begun again counts from 0 again."""
    return f"{header.revision}-{header.saved_at:.3f}"


class OpenGames:
    def __init__(self, store: Path, workers: Executor) -> None:
        self.store = store
        self.workers = workers
        self._games: dict[str, OpenGame] = {}

    def game(self, name: str) -> OpenGame:
        name = one_line(name)
        key = name.casefold()
        game = self._games.pop(key) if key in self._games else OpenGame(self.store, name)
        self._games[key] = game
        if len(self._games) > _MOST_OPEN:
            self._games.pop(next(iter(self._games))).close(wait=False)
        return game

    async def farm_out(self, job: Callable[..., T], *arguments: Any) -> T:
        """In another process: a busy thread would slow every click."""
        try:
            return await asyncio.wrap_future(self.workers.submit(job, *arguments))
        except BrokenExecutor:
            raise SkirmishError("the worker stopped before it had finished: try again") from None

    def clear(self) -> None:
        while self._games:
            self._games.popitem()[1].close(wait=True)


async def _open_games(request: Request) -> OpenGames:
    open_games: OpenGames = request.app.state.open_games
    return open_games


async def _game(request: Request, name: str) -> OpenGame:
    return (await _open_games(request)).game(name)


TheOpenGames = Annotated[OpenGames, Depends(_open_games)]
TheGame = Annotated[OpenGame, Depends(_game)]
"""The game that `?name=` names. A name can hold any character, so it is never part of a path."""
