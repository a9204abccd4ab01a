"""What the story's teller knows and how it chooses its words."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, TypeAlias
from zlib import crc32

from skirmish.model import events as ev
from skirmish.model.dungeon import AreaKind
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.results import Status
from skirmish.model.setup import Setup
from skirmish.model.state import Figure
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.text.english import a, common, crowd, listed, number, plural

_NAMELESS_WEAPONS = ("unarmed", "hand weapon", "two-handed weapon")


class Need(IntEnum):
    """How much the story needs a sentence. One that runs long loses the least needed."""

    ASIDE = 0
    COLOUR = 1
    EVENT = 2
    TURNING_POINT = 3
    ESSENTIAL = 4


class Beat(NamedTuple):
    """A sentence or two that can be left out without spoiling those around it."""

    need: Need
    text: str


Moment: TypeAlias = tuple[int, Need, str]
"""A sentence, with the place among a fight's events of the one that it tells of."""


class Narrator:
    def __init__(self, setup: Setup, seed: int, explains: bool = True) -> None:
        self.setup = setup
        self.explains = explains
        """It says what a term means where it first comes, having no glossary."""
        self.rebuilt = RebuiltState()
        """As it stands at the event being told."""
        self.live_traps: dict[int, str] = {}
        """What the story has called the trap that is still armed in each area."""
        self.trap_kind = ""
        """That of the last trap met, if the rules give them kinds."""
        self.keyed_traps: dict[int, str] = {}
        """The key's own words for an area's trap, until it is told."""
        self.introduced: set[int] = set()
        """The areas whose names and notes were told at the door, before a fight for them."""
        self._seed = seed
        self._said: Counter[str] = Counter()

    def vary(self, topic: str, *phrasings: str) -> str:
        """Each phrasing in rotation, from a start that the seed sets."""
        self._said[topic] += 1
        start = crc32(f"{self._seed} {topic}".encode())
        return phrasings[(start + self._said[topic]) % len(phrasings)]

    def said(self, topic: str) -> int:
        """How often a topic has come up, so that a small one need not come up again."""
        return self._said[topic]

    @property
    def standing(self) -> list[Figure]:
        return [hero for hero in self.rebuilt.heroes if hero.status is Status.READY]

    @property
    def we(self) -> str:
        """The subject of the party's sentences, which is always singular."""
        standing = self.standing or self.rebuilt.heroes
        return standing[0].name if len(standing) == 1 else "the party"

    @property
    def chief(self) -> str:
        villain = self.setup.villain
        return (villain.called or villain.name) if villain else f"the {self.rebuilt.chief}"

    def name(self, figure: str | None, again: bool = False) -> str:
        """A hero by name, and an enemy by its kind; `again`, if it has just been mentioned."""
        if figure is None:
            return "a trap"
        piece = self.rebuilt.pieces[figure]
        if piece.hero:
            return piece.name
        if piece.big_bad:
            return self.chief
        kind = common(piece.profile.name)
        met = [enemy for fight in self.rebuilt.fights[-1:] for enemy in fight.enemies]
        alike = [enemy for enemy in met if enemy.profile.name == piece.profile.name]
        return f"the {kind}" if again or len(alike) == 1 else a(kind)

    def names(self, figures: Sequence[str], most: int = 4) -> str:
        pieces = [self.rebuilt.pieces[figure] for figure in figures]
        nameless = [piece.profile.name for piece in pieces if not (piece.hero or piece.big_bad)]
        if len(nameless) > 1:
            named = [self.name(piece.id) for piece in pieces if piece.hero or piece.big_bad]
            rest = f"{number(len(nameless))} others" if named else crowd(nameless, most - 1)
            return listed([*named, rest])
        return listed([self.name(figure) for figure in figures], most)

    def them(self, enemies: Sequence[Figure]) -> str:
        """Such as "the goblins", if most are goblins of some sort. Plural, unless there is one."""
        kinds = [common(enemy.profile.name) for enemy in enemies]
        if len(kinds) == 1:
            return f"the {kinds[0]}"
        rows = (row for army in self.setup.armies for row in army.table.rows)
        families = sorted({*kinds, *(common(row.result.name) for row in rows)})
        for family in [kinds[0]] if len(set(kinds)) == 1 else families:
            members = sum(f" {family} " in f" {kind} " for kind in kinds)
            if members == len(kinds) or (2 * members > len(kinds) and " " not in family):
                return f"the {plural(family)}"
        return "the enemy"

    def interjection(self, event: ev.Noted | ev.Edited | ModeEvent) -> Beat:
        """The player's own words or last word on a figure; or a mode's words."""
        if isinstance(event, ModeEvent):
            need = Need.ESSENTIAL if event.essential else Need.TURNING_POINT
            return Beat(need, event.words(lambda id_: self.rebuilt.pieces[id_].name))
        if isinstance(event, ev.Edited):
            name = self.rebuilt.pieces[event.figure].name
            return Beat(Need.EVENT, f"(A ruling for {name}: {event.changes}.)")
        text = event.text.strip()
        return Beat(Need.ESSENTIAL, text + "." * text[-1:].isalnum())

    def sidearm(self, figure: str) -> str | None:
        """The weapon that a figure fights hand to hand with, if there is no doubt of it."""
        weapons = self.setup.rules.weapons
        carried = self.rebuilt.pieces[figure].profile.weapons
        arms = [arm for arm in carried if arm in weapons and not weapons[arm].range]
        return arms[0] if len(arms) == 1 and arms[0] not in _NAMELESS_WEAPONS else None

    def where(self, area: int) -> str:
        """Only chambers are numbered on the map, so only they are numbered here."""
        kind = self.rebuilt.areas[area].kind
        if kind is AreaKind.CHAMBER:
            return f"in {self.rebuilt.place(area)}"
        return "on the stairs" if kind is AreaKind.STAIRS else "in a passage"


def agree(count: int, one: str, many: str) -> str:
    return one if count == 1 else many
