"""Rolling or reading a dungeon, to look at or to keep. The same request gives the same dungeon."""

from io import BytesIO
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Response
from pydantic import Field

from skirmish.errors import InputError
from skirmish.formats.dungeons.making import Request, make_dungeon, room_labels
from skirmish.formats.dungeons.presets import load_preset
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.maps.writing import MapOptions, files_of
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.plan import Plan
from skirmish.render.maps.dungeon.key import byline, key_of
from skirmish.render.maps.dungeon.pages import Paper
from skirmish.render.maps.dungeon.poster import poster
from skirmish.starting import new_state
from skirmish.web.bodies import Download, army_name, download
from skirmish.web.chosen_dungeon import Place, check_size, source_of
from skirmish.web.open_games import TheOpenGames
from skirmish.web.views.dungeons import DungeonReply, KeyItemReply
from skirmish.web.views.settings import as_settings

router = APIRouter(prefix="/dungeon", tags=["dungeons"])

_MOST_BATTLE_MAPS = 12


class DungeonRequest(Place):
    seed: int | None = None
    army: str | None = None
    cv: Annotated[int | None, Field(ge=1, le=MAX_MUSTER_CV)] = None


class Printing(DungeonRequest):
    format: Annotated[str, Field(pattern=r"^[a-z0-9]{1,10}$")]
    player: bool = False
    paper: Paper = Paper.A4
    battle: Annotated[str, Field(max_length=60)] = ""
    """Rooms, such as "1,3-5", that a PDF also has at an inch to the square."""


@router.post("")
async def roll(asked: DungeonRequest, open_games: TheOpenGames) -> DungeonReply:
    """The keeper's and the players' maps, and the key. Nothing is saved."""
    return await open_games.farm_out(_shown, asked)


@router.post("/file", response_class=Download)
async def file(asked: Printing, open_games: TheOpenGames) -> Response:
    """The dungeon as a file: a zip, for a VTT of several levels."""
    return download(*await open_games.farm_out(_printed, asked))


def _made(asked: DungeonRequest, seed: int, warn: Warn = ignore) -> Plan:
    with source_of(asked, warn) as source:
        preset = None if source.plan else source.preset or load_preset("lair")
        request = Request(
            seed=seed,
            generator=source.generator,
            map=source.plan,
            settings=as_settings(asked.settings, preset),
            stocking=asked.stocking,
            army=army_name(asked.army),
            cv=asked.cv,
        )
        return check_size(make_dungeon(request, warn))


def _shown(asked: DungeonRequest) -> DungeonReply:
    warnings: list[str] = []
    seed = new_state(asked.seed).seed
    plan = _made(asked, seed, warnings.append)
    seen = MapOptions(player=True).shown(plan)
    return DungeonReply(
        seed=seed,
        title=plan.title,
        byline=byline(plan),
        players_byline=byline(seen),
        stocked=plan.stocked,
        notes=plan.notes,
        warnings=warnings,
        keeper=poster(plan, with_key=False),
        players=poster(seen, keyed=False),
        key=[KeyItemReply.model_validate(item, from_attributes=True) for item in key_of(plan)],
    )


def _printed(asked: Printing) -> tuple[bytes, str]:
    battle = room_labels([asked.battle])
    if len(battle) > _MOST_BATTLE_MAPS:
        raise InputError(
            f"the browser prints {_MOST_BATTLE_MAPS} battle maps at a time. "
            "Ask for fewer rooms, or use the command line"
        )
    seed = new_state(asked.seed).seed
    stem = f"dungeon-{seed}" + "-players" * asked.player
    wanted = MapOptions(player=asked.player, paper=asked.paper, battle=battle)
    name = f"{stem}.{asked.format}"
    files = files_of(_made(asked, seed), name, wanted)
    if len(files) == 1:
        return files[name], name
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for each, content in files.items():
            archive.writestr(each, content)
    return packed.getvalue(), f"{stem}.zip"
