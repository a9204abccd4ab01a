"""Getting back what was damaged, deleted or replaced."""

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool

from skirmish.errors import InputError
from skirmish.formats.files.faults import ignore
from skirmish.formats.files.replaced import replaced_files
from skirmish.formats.files.writing import write_bytes
from skirmish.home import DAYS_KEPT
from skirmish.saves import deleted, packs
from skirmish.store import DamagedError, backups, open_store, restoring
from skirmish.web.bodies import Body
from skirmish.web.open_games import TheOpenGames
from skirmish.web.views.recovery import (
    BackupReply,
    DeletedReply,
    HealthReply,
    KeptReply,
    RemarkReply,
    ReplacedReply,
    UndeletedReply,
)

router = APIRouter(prefix="/store", tags=["recovery"])


class Undeleted(Body):
    kind: deleted.Kind
    id: int


class RestoreRequest(Body):
    backup: str | None = None
    """The `id` of one. With none, the newest that is sound."""


class PutBack(Body):
    id: str


@router.get("")
def health(open_games: TheOpenGames) -> HealthReply:
    """Whether the store is damaged or missing, and why no backup is being kept, if none is."""
    try:
        with open_store(open_games.store) as store, store.writing():
            return HealthReply(damaged=False, trouble=store.trouble)
    except DamagedError as error:
        return HealthReply(damaged=True, trouble=str(error))


@router.get("/kept")
def kept(open_games: TheOpenGames) -> KeptReply:
    """All that can be had back."""
    state, gone = health(open_games), []
    if not state.damaged:
        try:
            gone = deleted.deleted(open_store(open_games.store))
        except DamagedError as error:
            state = HealthReply(damaged=True, trouble=str(error))
    return KeptReply(
        **dict(state),
        days=DAYS_KEPT,
        deleted=[
            DeletedReply(kind=d.kind, id=d.id, name=d.name, at=d.deleted_at, about=d.about)
            for d in gone
        ],
        backups=[
            BackupReply(id=b.path.name, kind=b.kind, at=b.taken, warbands=b.bands, games=b.games)
            for b in map(backups.inspected, backups.backups_of(open_games.store))
        ],
        replaced=[
            ReplacedReply(id=f.id, file=str(f.origin), at=f.replaced_at) for f in replaced_files()
        ],
    )


@router.post("/undelete")
def undelete(wanted: Undeleted, open_games: TheOpenGames) -> UndeletedReply:
    """Bring back a band or a game."""
    name, remark = deleted.undelete(open_store(open_games.store), wanted.kind, wanted.id)
    return UndeletedReply(name=name, remark=remark)


@router.post("/restore")
async def restore(wanted: RestoreRequest, open_games: TheOpenGames) -> RemarkReply:
    """Put a backup in the store's place. What it replaces becomes a backup."""
    by_name = {path.name: path for path in backups.backups_of(open_games.store)}
    if wanted.backup is not None and wanted.backup not in by_name:
        raise InputError("that backup is no longer kept")
    await run_in_threadpool(restoring.restore, open_games.store, by_name.get(wanted.backup or ""))
    return RemarkReply(remark="The backup is restored, and what it replaced is kept.")


@router.post("/afresh")
def afresh(wanted: Body, open_games: TheOpenGames) -> RemarkReply:
    """Start an empty store. The old one becomes a backup."""
    restoring.start_afresh(open_games.store)
    return RemarkReply(remark="The store is now empty, and the old files are kept.")


@router.post("/put-back")
def put_back(wanted: PutBack, open_games: TheOpenGames) -> RemarkReply:
    """Put a file back as it was before a command wrote over it. What is there now is kept."""
    for file in replaced_files():
        if file.id == wanted.id and packs.is_a_pack(file):
            with open_store(open_games.store) as store:
                name = packs.add(store, file.path, ignore).name
            return RemarkReply(remark=f'The pack "{name}" is as it was.')
        if file.id == wanted.id:
            write_bytes(file.origin, file.path.read_bytes())
            return RemarkReply(remark=f"{file.origin.name} is as it was.")
    raise InputError("that file is no longer kept")
