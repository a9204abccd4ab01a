"""The map as events have drawn it so far, which every picture of a game is made from."""

import re
from collections.abc import Iterable
from functools import singledispatch
from typing import NamedTuple

from attrs import Factory, define, evolve

from skirmish.model import events as ev
from skirmish.model.dungeon import TRAY, WAYS_ON, DoorState, Square, Terrain
from skirmish.model.facts import Entrant
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.plan import Feature
from skirmish.model.results import FightResult, Force, Status, TrapResult
from skirmish.model.state import ENEMY, PARTY, Figure
from skirmish.modes.variant import BIG_BAD
from skirmish.rules.exploring.door import DoorTried
from skirmish.text.english import the
from skirmish.text.safety import harmless


class Step(NamedTuple):
    """A party comes to an area by a link; or leaves the lair, if `area` is None."""

    turn: int
    area: int | None
    link: int
    party: str = PARTY
    walked: bool = True
    """False if it came some other way, such as down a chute, and the link is only behind it."""


@define(eq=False)
class RebuiltFight:
    turn: int
    area: int
    enemies: list[Figure]
    stood: dict[Square, Figure] = Factory(dict)
    """Where the enemy were first placed."""
    result: FightResult | None = None
    heroes: list[Figure] = Factory(list)
    """In the order that they were placed. With no `enemies`, they fought each other."""

    @property
    def against_main_body(self) -> bool:
        return any(enemy.big_bad for enemy in self.enemies)


@define(eq=False)
class RebuiltState:
    areas: dict[int, ev.AreaFound] = Factory(dict)
    links: dict[int, ev.WayNoted] = Factory(dict)
    """The last that was learnt of each."""
    shut_in: dict[int, ev.WayNoted] = Factory(dict)
    """The areas whose door the party has shut again, each with that door as it was."""
    terrain: dict[Square, Terrain] = Factory(dict)
    outlines: dict[Square, tuple[Square, ...]] = Factory(dict)
    """The areas whose shape is known, though they are not yet found, by their first square."""
    features: dict[int, str] = Factory(dict)
    """The shrine, oracle or prisoner that was seen in each area."""
    places: dict[int, ev.Described] = Factory(dict)
    """What was seen of each room from its door."""
    titles: dict[int, ev.Described] = Factory(dict)
    """The same, with the rooms that only a map's key names."""
    finds: dict[int, list[ev.Found]] = Factory(dict)
    trail: list[Step] = Factory(list)
    """Every party's steps, in the order taken."""
    rivals: dict[str, Figure] = Factory(dict)
    """Where there are several parties, the first hero of each."""
    pieces: dict[str, Figure] = Factory(dict)
    """The heroes in marching order, then the enemy as mustered."""
    conditions: dict[str, dict[str, ev.ConditionChanged]] = Factory(dict)
    """By figure and then by name, the event that gave it each trait that it has gained in play."""
    forces: dict[str, list[Force]] = Factory(dict)
    """Why each enemy group was mustered."""
    fights: list[RebuiltFight] = Factory(list)
    traps: dict[int, bool] = Factory(dict)
    """The areas where a trap was met, and whether it is still live."""
    fountains: dict[int, bool] = Factory(dict)
    """The areas with a fountain, and whether it is still to be drunk from."""
    graves: dict[int, list[Figure]] = Factory(dict)
    """The heroes who died in each area."""
    pefs: dict[str, Square] = Factory(dict)
    """The wandering PEFs that are still unresolved."""
    scene: int = 0
    """The area where the last thing happened: a fight's, or else the party's."""
    chief: str = BIG_BAD
    """What the game calls its Big Bad."""

    @property
    def here(self) -> int | None:
        """The area of the party that moved last. None outside the lair."""
        return self.trail[-1].area if self.trail else None

    @property
    def last_steps(self) -> dict[str, Step]:
        return {step.party: step for step in self.trail}

    @property
    def fight(self) -> RebuiltFight | None:
        """The fight that is going on."""
        return self.fights[-1] if self.fights and self.fights[-1].result is None else None

    @property
    def heroes(self) -> list[Figure]:
        return [piece for piece in self.pieces.values() if piece.hero]

    @property
    def levels(self) -> list[int]:
        return sorted({area.level for area in self.areas.values()})

    @property
    def open_ground(self) -> bool:
        return any(Force.IN_THE_OPEN in forces for forces in self.forces.values())

    def place(self, area: int) -> str:
        if self.open_ground:
            return "the field"
        if place := self.places.get(area):
            return place.title if re.match(r"\w+['’]s", place.title) else the(place.title)
        return f"{self.areas[area].kind} {self.areas[area].number}"

    def marks(self, figure: str) -> list[str]:
        """The signs on its counter, the latest first."""
        gains = reversed(self.conditions.get(figure, {}).values())
        return [harmless(gain.mark) for gain in gains if gain.mark]

    def unexplored(self, link: ev.WayNoted) -> bool:
        return link.b is None and link.kind in WAYS_ON

    def note(self, event: ev.Event) -> None:
        _note(event, self)


def rebuild(events: Iterable[ev.Event]) -> RebuiltState:
    """To keep it up to date afterwards, give each new event to `RebuiltState.note`."""
    rebuilt = RebuiltState()
    for event in events:
        _note(event, rebuilt)
    return rebuilt


@singledispatch
def _note(event: ev.Event, rebuilt: RebuiltState) -> None:
    """Most events leave no mark on the map."""


def _enlist(
    rebuilt: RebuiltState, figures: Iterable[Entrant], side: str, group: str
) -> list[Figure]:
    pieces = [
        Figure(f.id, f.name, f.profile, side, group, f.profile.rep, big_bad=f.big_bad)
        for f in figures
    ]
    rebuilt.pieces |= {piece.id: piece for piece in pieces}
    return pieces


@_note.register
def _started(event: ev.CrawlStarted, rebuilt: RebuiltState) -> None:
    _enlist(rebuilt, event.figures, PARTY, PARTY)


@_note.register
def _joined(event: ev.Joined, rebuilt: RebuiltState) -> None:
    _enlist(rebuilt, event.figures, event.group, event.group)


@_note.register
def _party_formed(event: ev.PartyFormed, rebuilt: RebuiltState) -> None:
    for figure in event.figures:
        rebuilt.pieces[figure].side = rebuilt.pieces[figure].group = event.side
    rebuilt.rivals[event.side] = rebuilt.pieces[event.figures[0]]


@_note.register
def _reordered(event: ev.Reordered, rebuilt: RebuiltState) -> None:
    rebuilt.pieces = {figure: rebuilt.pieces[figure] for figure in event.figures} | rebuilt.pieces


@_note.register
def _mustered(event: ev.Mustered, rebuilt: RebuiltState) -> None:
    pieces = _enlist(rebuilt, event.figures, ENEMY, event.group)
    rebuilt.forces.setdefault(event.group, []).append(event.force)
    if rebuilt.fight:
        rebuilt.fight.enemies += pieces


@_note.register
def _of_a_mode(event: ModeEvent, rebuilt: RebuiltState) -> None:
    rebuilt.chief = event.chief or rebuilt.chief


@_note.register
def _edited(event: ev.Edited, rebuilt: RebuiltState) -> None:
    piece = rebuilt.pieces[event.figure]
    if event.profile.name != piece.profile.name:
        piece.name = event.profile.name
    piece.profile = event.profile


@_note.register
def _area_found(event: ev.AreaFound, rebuilt: RebuiltState) -> None:
    rebuilt.areas[event.area] = event
    if event.fountain:
        rebuilt.fountains[event.area] = True
    rebuilt.outlines.pop(event.squares[0], None)


@_note.register
def _terrain_found(event: ev.TerrainFound, rebuilt: RebuiltState) -> None:
    rebuilt.terrain |= dict.fromkeys(event.squares, event.terrain)


@_note.register
def _outlined(event: ev.Outlined, rebuilt: RebuiltState) -> None:
    rebuilt.outlines |= {squares[0]: squares for squares in event.squares}


@_note.register
def _found(event: ev.Found, rebuilt: RebuiltState) -> None:
    if event.area is not None and not rebuilt.fight:
        rebuilt.finds.setdefault(event.area, []).append(event)


@_note.register
def _described(event: ev.Described, rebuilt: RebuiltState) -> None:
    if event.title:
        rebuilt.titles[event.area] = event
    if event.rule == "places":
        rebuilt.places[event.area] = event
    if event.feature == Feature.FOUNTAIN:
        rebuilt.fountains[event.area] = True
    elif event.feature:
        rebuilt.features[event.area] = event.feature


@_note.register
def _way_noted(event: ev.WayNoted, rebuilt: RebuiltState) -> None:
    rebuilt.links[event.link] = event


@_note.register
def _door_tried(event: DoorTried, rebuilt: RebuiltState) -> None:
    """It is drawn shut, though to the rules it is still a way that needs no opening."""
    if event.ends == "shut":
        beyond = next(reversed(rebuilt.areas))
        for door in rebuilt.links.values():
            if {door.a, door.b} == {rebuilt.here, beyond} and door.door is DoorState.OPEN:
                rebuilt.shut_in[beyond] = door
                rebuilt.links[door.link] = evolve(door, door=DoorState.UNLOCKED)
                return


def _come_to(area: int, rebuilt: RebuiltState) -> None:
    rebuilt.scene = area
    if door := rebuilt.shut_in.pop(area, None):
        rebuilt.links[door.link] = door


@_note.register
def _entered(event: ev.Entered, rebuilt: RebuiltState) -> None:
    walked = event.rule == "exploration"
    rebuilt.trail.append(Step(event.turn, event.area, event.link, event.group, walked))
    if event.area is not None:
        _come_to(event.area, rebuilt)


@_note.register
def _trap(event: ev.TrapContested, rebuilt: RebuiltState) -> None:
    # A party that fell back from a doorway never entered the last fight's area.
    rebuilt.scene = rebuilt.here or 0
    rebuilt.traps[rebuilt.scene] = event.result is TrapResult.UNHARMED


@_note.register
def _drank(event: ev.Drank, rebuilt: RebuiltState) -> None:
    if event.figure is None and rebuilt.here is not None:
        rebuilt.fountains[rebuilt.here] = False


@_note.register
def _pef_moved(event: ev.PefMoved, rebuilt: RebuiltState) -> None:
    rebuilt.pefs[event.pef] = event.square


@_note.register
def _pef_resolved(event: ev.PefResolved, rebuilt: RebuiltState) -> None:
    rebuilt.pefs.pop(event.pef, None)


@_note.register
def _fight_started(event: ev.FightStarted, rebuilt: RebuiltState) -> None:
    present = (p for p in rebuilt.pieces.values() if p.group in event.groups and not p.hero)
    enemies = [piece for piece in present if piece.status is Status.READY]
    rebuilt.fights.append(RebuiltFight(event.turn, event.area, enemies))
    _come_to(event.area, rebuilt)


@_note.register
def _placed(event: ev.Placed, rebuilt: RebuiltState) -> None:
    piece = rebuilt.pieces[event.figure]
    if rebuilt.fight and not piece.hero and piece.square is None and event.level != TRAY:
        rebuilt.fight.stood.setdefault(event.square, piece)
    if rebuilt.fight and piece.hero and piece not in rebuilt.fight.heroes:
        rebuilt.fight.heroes.append(piece)
    piece.square = None if event.level == TRAY else event.square


@_note.register
def _moved(event: ev.Moved, rebuilt: RebuiltState) -> None:
    if event.level != TRAY:
        rebuilt.pieces[event.figure].square = event.path[-1]


@_note.register
def _condition_changed(event: ev.ConditionChanged, rebuilt: RebuiltState) -> None:
    for figure in event.figures:
        held = rebuilt.conditions.setdefault(figure, {})
        if event.gained:
            held[event.condition] = event
        else:
            held.pop(event.condition, None)


@_note.register
def _rep_changed(event: ev.RepChanged, rebuilt: RebuiltState) -> None:
    rebuilt.pieces[event.figure].rep = event.rep


@_note.register
def _status_changed(event: ev.StatusChanged, rebuilt: RebuiltState) -> None:
    piece = rebuilt.pieces[event.figure]
    piece.status = event.status
    if event.status in (Status.DEAD, Status.FLED):
        piece.square = None
    if event.status is Status.DEAD and piece.hero:
        rebuilt.graves.setdefault(rebuilt.scene, []).append(piece)


@_note.register
def _fight_ended(event: ev.FightEnded, rebuilt: RebuiltState) -> None:
    if rebuilt.fight:
        rebuilt.fight.result = event.result
    for piece in rebuilt.pieces.values():
        piece.square = None
