"""What a procedure is once it has been given its figures, and the words for its results."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import typer

from skirmish.odds.fight_trials import Trial
from skirmish.odds.scene import Scene


class Posed(NamedTuple):
    title: str
    trial: Trial
    in_full: Trial | None = None
    """What `roll` plays, where that goes on to dice which are no part of the odds."""


Poser = Callable[..., Posed]
"""Takes a `Cast`, and then the procedure's own arguments and flags."""

Figure = Annotated[str, typer.Argument(metavar="FIGURE", help="A name, a Rep or a stat line.")]
Lost = Annotated[int, typer.Option(metavar="N", min=0, max=6, help="Rep that FIGURE has lost.")]

_BLOWS = {"unharmed": "shrugs it off", "crew_lost": "loses crew"}
_SPELLINGS = {"rep": "Rep", "hardiness": "Hardiness", "cv": "CV", "ss": "SS", "t": "T"}


def name_of(poser: Poser) -> str:
    return poser.__name__.strip("_").replace("_", "-")


def in_words(result: str, scene: Scene) -> str:
    """A result as a player would say it."""
    side, _, rest = result.partition("_")
    if rest and side in ("wins", "loses") and scene.theirs:
        loser = (scene.theirs if side == "wins" else scene.ours)[0]
        return f"{loser.profile.name} {_BLOWS.get(rest, rest)}"
    if rest and side == "struck":
        return f"struck: {in_words(rest, scene)}"
    return " ".join(_SPELLINGS.get(word, word) for word in result.split("_"))
