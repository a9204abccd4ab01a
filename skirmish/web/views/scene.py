"""What is on the table at one moment: the drawn map, and the pieces that stand on it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Literal

from attrs import evolve

from skirmish.formats.rosters.figures import figure_json
from skirmish.model import events as ev
from skirmish.model.dungeon import Heading, Square, distance, level_of, xy
from skirmish.model.events import Found
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.model.rulebook import Trait
from skirmish.model.state import ENEMY, Figure
from skirmish.render.maps import level_svg, pen, symbols
from skirmish.render.maps.fight_text import labels
from skirmish.render.maps.lattice import plan_of
from skirmish.render.maps.pictures import cut_of, picture_of
from skirmish.render.rebuilt_state import RebuiltFight, RebuiltState
from skirmish.text.english import capital
from skirmish.web.views.figures import FigureReply
from skirmish.web.views.reply import Omitted, Reply

_ground = lru_cache(16)(level_svg.ground)


class ConditionReply(Reply):
    name: str
    mark: str
    harmful: bool


class PowerReply(Reply):
    heading: str
    text: str
    working: str = ""


class PieceReply(Reply):
    id: str
    name: str
    tag: str
    picture: str
    cut: str
    side: str
    hero: bool
    rep: int
    status: Status
    conditions: list[ConditionReply]
    big_bad: bool
    title: str | None
    at: list[int] | None
    profile: FigureReply
    called: Omitted[str] = None
    powers: Omitted[list[PowerReply]] = None


class PefReply(Reply):
    id: str
    at: list[int]


class RoomReply(Reply):
    name: str
    text: str
    finds: list[PowerReply]
    box: list[int]
    level: int
    below: bool
    """Its name is better written under it, clear of its doors."""


class SceneReply(Reply):
    drawing: str
    levels: list[int]
    level: int
    place: str | None
    box: list[int] | None
    open_ground: bool
    fighting: bool
    sides: list[str]
    pieces: list[PieceReply]
    pefs: list[PefReply]
    rooms: list[RoomReply]


class DrawingReply(Reply):
    hatch: str
    ground: str
    ink: str
    box: list[int] | None


class BeatReply(Reply):
    kind: Literal["move", "march", "shot", "spell", "blow", "fall"]
    figure: Omitted[str] = None
    target: Omitted[str] = None
    path: Omitted[list[list[int]]] = None
    through: Omitted[list[float]] = None


@lru_cache(512)
def profile_of(profile: Profile) -> FigureReply:
    return FigureReply(**figure_json(profile))


def spot(square: Square) -> list[int]:
    return [*xy(square), level_of(square)]


def scene_of(rebuilt: RebuiltState, traits: Mapping[str, Trait], party: str | None) -> SceneReply:
    """Between fights it looks at a `party`, or else at the one that moved last."""
    fight, tags = rebuilt.fight, labels(rebuilt)
    pieces = [*rebuilt.heroes, *(fight.enemies if fight else ())]
    places = {} if fight else _halted(rebuilt)
    step = rebuilt.last_steps.get(party or "")
    here = step.area if step else rebuilt.here
    area = rebuilt.areas.get(rebuilt.scene if fight or here is None else here)
    return SceneReply(
        drawing=_drawing_key(rebuilt),
        levels=rebuilt.levels,
        level=area.level if area else 1,
        place=rebuilt.place(area.area) if area else None,
        box=_box(area.squares) if area else None,
        open_ground=rebuilt.open_ground,
        fighting=fight is not None,
        sides=_sides(rebuilt),
        pieces=[_piece(p, tags[p.id], places.get(p.id, p.square), rebuilt, traits) for p in pieces],
        pefs=[PefReply(id=pef, at=spot(square)) for pef, square in rebuilt.pefs.items()],
        rooms=[_room(rebuilt, area) for area in rebuilt.titles | rebuilt.finds],
    )


def _heading(found: Found) -> str:
    """A scenario's own choice has no name but the scenario's."""
    return capital(found.find) if found.rule == "finds" else "A choice"


def _room(rebuilt: RebuiltState, area: int) -> RoomReply:
    told, found = rebuilt.titles.get(area), rebuilt.finds.get(area, ())
    links = rebuilt.links.values()
    # The way in counts double, since the party will be standing in it.
    walls = [k.heading for k in links if k.a == area]
    walls += [k.heading.back for k in links if k.b == area] * 2
    return RoomReply(
        below=walls.count(Heading.NORTH) > walls.count(Heading.SOUTH),
        name=capital(told.title) if told else "",
        text=told.dressing if told else "",
        finds=[PowerReply(heading=_heading(each), text=each.choice) for each in found],
        box=_box(rebuilt.areas[area].squares),
        level=rebuilt.areas[area].level,
    )


def _sides(rebuilt: RebuiltState) -> list[str]:
    """In the order of their pens. The enemy always has the second."""
    sides = [piece.side for piece in rebuilt.pieces.values()]
    return list(dict.fromkeys([*sides[:1], ENEMY, *sides]))


def drawing_of(rebuilt: RebuiltState, level: int) -> DrawingReply:
    """A level in the printed map's own strokes, less what the page moves about by itself."""
    plan = plan_of(rebuilt, level)
    still = evolve(rebuilt, pefs={}, fights=_fights_over(rebuilt))
    return DrawingReply(
        hatch=symbols.hatch(pen.PAPER),
        ground=_ground(plan),
        ink=level_svg.ink(still, plan),
        box=_box([s for area in plan.areas for s in area.squares]) if plan.areas else None,
    )


def _fights_over(rebuilt: RebuiltState) -> list[RebuiltFight]:
    return [fight for fight in rebuilt.fights if fight.result]


def _drawing_key(rebuilt: RebuiltState) -> str:
    """It changes when the drawing does, so that a fight's clicks need not fetch it."""
    marks = (
        *rebuilt.areas.values(),
        *rebuilt.links.values(),
        *rebuilt.traps.items(),
        *rebuilt.trail,
    )
    counts = (
        len(_fights_over(rebuilt)),
        sum(map(len, rebuilt.graves.values())),
        len(rebuilt.outlines),
    )
    return f"{hash((marks, *rebuilt.fountains.values(), counts)):x}"


def _box(squares: Sequence[Square]) -> list[int]:
    xs, ys = zip(*map(xy, squares), strict=True)
    return [min(xs), min(ys), max(xs) + 1, max(ys) + 1]


def _piece(
    piece: Figure,
    tag: str,
    square: Square | None,
    rebuilt: RebuiltState,
    traits: Mapping[str, Trait],
) -> PieceReply:
    return PieceReply(
        id=piece.id,
        name=piece.name,
        tag=tag,
        picture=picture_of(piece, traits),
        cut=cut_of(piece),
        side=piece.side,
        hero=piece.hero,
        rep=piece.rep,
        status=piece.status,
        conditions=[
            ConditionReply(name=gain.condition, mark=gain.mark, harmful=gain.harmful)
            for gain in rebuilt.conditions.get(piece.id, {}).values()
        ],
        big_bad=piece.big_bad,
        title=f"the {rebuilt.chief}" if piece.big_bad else None,
        at=None if square is None else spot(square),
        profile=profile_of(piece.profile),
    )


def _halted(rebuilt: RebuiltState) -> dict[str, Square]:
    """Between fights the rules put a party in an area. It is shown just inside its way in."""
    places: dict[str, Square] = {}
    for party, step in rebuilt.last_steps.items():
        afoot = (h for h in rebuilt.heroes if h.status in (Status.READY, Status.OUT))
        walking = [hero.id for hero in afoot if hero.group == party]
        if step.area is not None:
            places |= _inside(rebuilt, walking, step.area, step.link, places.values())
    return places


def _inside(
    rebuilt: RebuiltState, walking: list[str], here: int, way_in: int, taken: Iterable[Square]
) -> dict[str, Square]:
    area, link = rebuilt.areas[here], rebuilt.links[way_in]
    gap = [square for edge in link.edges for square in edge if square in area.squares]
    door = gap[0] if gap else area.squares[0]
    blocked = {square for square, kind in rebuilt.terrain.items() if kind.blocks_steps}
    blocked.update(taken)
    inside = sorted(
        [s for s in area.squares if s not in blocked], key=lambda square: distance(square, door)
    )[: len(walking)]
    behind = rebuilt.areas.get(
        link.b if link.a == area.area and link.b is not None else link.a, area
    )
    outside = [s for s in behind.squares if behind is not area and behind.level == area.level]
    outside.sort(key=lambda square: (square in blocked, distance(square, door)))
    return dict(zip(walking, [*reversed(inside), *outside], strict=False))


def beats_of(rebuilt: RebuiltState, events: Sequence[ev.Event]) -> list[BeatReply]:
    """What the page animates, in order."""
    return [beat for event in events for beat in _beats(rebuilt, event)]


def _beats(rebuilt: RebuiltState, event: ev.Event) -> Iterator[BeatReply]:
    match event:
        case ev.Moved():
            yield BeatReply(kind="move", figure=event.figure, path=list(map(spot, event.path)))
        case ev.Entered(area=int()):
            yield BeatReply(kind="march", through=gap_of(rebuilt.links[event.link].edges))
        case ev.Shot(figure=str()):
            yield BeatReply(kind="shot", figure=event.figure, target=event.target)
        case ev.Cast(target=str()):
            yield BeatReply(kind="spell", figure=event.figure, target=event.target)
        case ev.Used(targets=[target, *_]) if target != event.figure:
            yield BeatReply(kind="spell", figure=event.figure, target=target)
        case ev.MeleeFought():
            for opponent in event.opponents:
                yield BeatReply(kind="blow", figure=event.figure, target=opponent.figure)
        case ev.StatusChanged() if event.status is not Status.READY:
            yield BeatReply(kind="fall", figure=event.figure)


def gap_of(edges: Sequence[tuple[Square, Square]]) -> list[float]:
    """The middle of a link, which lies between squares."""
    xs, ys = zip(*(xy(square) for edge in edges for square in edge), strict=True)
    return [fmean(xs), fmean(ys), level_of(edges[0][0])]
