"""What mattered in one fight, noted as it goes and told when it is over."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from attrs import Factory, define

from skirmish.model import events as ev
from skirmish.model.results import (
    FightResult,
    HardinessResult,
    PefResult,
    Status,
)
from skirmish.model.state import PARTY
from skirmish.render.power_words import POWER_RULES, is_a_state
from skirmish.render.story.narrator import Narrator

_MISSILES = {"bow": "arrow", "crossbow": "bolt", "sling": "stone"}


class Felling(NamedTuple):
    at: int
    """Its place among the fight's events, which puts the sentences in order."""
    figure: str
    status: Status
    by: str | None
    means: str | None
    """A weapon, a power or "spell", where the events leave no doubt."""
    by_a_power: bool = False
    by_a_hero: bool = True

    def blow(self, narrator: Narrator) -> str:
        """Such as "Johann's halberd"; or only who struck it."""
        if self.by_a_power and not self.by:
            return "being " * is_a_state(self.means or "") + (self.means or "an unseen hand")
        return narrator.name(self.by) + (f"'s {self.means}" if self.means else "")


class Flight(NamedTuple):
    at: int
    test: ev.Tested
    figures: list[str]


@define
class Record:
    """Where an event is kept with a number, that is its place among the fight's events."""

    events: list[ev.Event] = Factory(list)
    pefs: list[ev.PefResolved] = Factory(list)
    arrivals: list[tuple[int, ev.Mustered]] = Factory(list)
    """Bands that joined after the fight began."""
    begun: bool = False
    hero_falls: list[Felling] = Factory(list)
    enemy_falls: list[Felling] = Factory(list)
    healed: dict[str, tuple[str, str]] = Factory(dict)
    """Each hero who was got up during the fight, with who did it and by what action."""
    flights: list[Flight] = Factory(list)
    shrugs: list[tuple[int, ev.HardinessTested]] = Factory(list)
    result: FightResult | None = None
    ended_at: int | None = None
    aftermath: dict[int, ev.StatusChanged] = Factory(dict)
    _blow: ev.Shot | ev.MeleeFought | None = None
    _carer: tuple[str, str] = ("", "")
    _power: str = ""
    """The trait or action that last took effect."""

    def hear(self, event: ev.Event, narrator: Narrator) -> None:
        at = len(self.events)
        self.events.append(event)
        if isinstance(event, ev.Shot | ev.MeleeFought):
            self._blow = event
        match event:
            case ev.PefResolved() if not self.begun and event.result is not PefResult.FALSE_ALARM:
                self.pefs.append(event)
            case ev.Mustered() if self.begun:
                self.arrivals.append((at, event))
            case ev.HardinessTested(result=HardinessResult.STARTLED):
                self.shrugs.append((at, event))
            case ev.StatusChanged():
                self._status_changed(at, event, narrator)
            case _:
                self._set_the_scene(at, event)

    def _set_the_scene(self, at: int, event: ev.Event) -> None:
        match event:
            case ev.FightStarted():
                self.begun = True
            case ev.FightEnded():
                self.result, self.ended_at = event.result, at
            case ev.Tested(rule="crisis"):
                self.flights.append(Flight(at, event, []))
            case ev.Tested(rule="healing"):
                self._carer = event.figure or "", ""
            case ev.Drank():
                self._carer = event.figure or "", "potion"
            case ev.Cast():
                self._carer, self._power = (event.figure, "spell"), "spell"
            case ev.Used():
                self._carer, self._power = (event.figure, event.action), event.action
            case ev.Triggered() if event.on != "would_fall":
                self._carer, self._power = ("", ""), event.source if event.figure else ""

    def _status_changed(self, at: int, event: ev.StatusChanged, narrator: Narrator) -> None:
        hero = narrator.rebuilt.pieces[event.figure].hero
        if self.result:
            self.aftermath[at] = event
        elif event.rule == "sentry":
            return
        elif event.rule == "crisis":
            self.flights[-1].figures.append(event.figure)
        elif event.rule == "figures" or (event.status is Status.FLED and not hero):
            # A ruling by hand, or an escape that a mode tells of: nobody has the credit.
            self.enemy_falls = [fall for fall in self.enemy_falls if fall.figure != event.figure]
        elif event.status is not Status.READY:
            by_a_power = event.rule in POWER_RULES
            means = self._power if by_a_power else self._means(event.by, narrator)
            ours = bool(event.by and narrator.rebuilt.pieces[event.by].hero)
            fall = Felling(at, event.figure, event.status, event.by, means, by_a_power, ours)
            (self.hero_falls if hero else self.enemy_falls).append(fall)
        elif hero:
            self.healed[event.figure] = self._carer
        else:
            # An enemy who is healed was not felled after all.
            self.enemy_falls = [fall for fall in self.enemy_falls if fall.figure != event.figure]

    def _means(self, by: str | None, narrator: Narrator) -> str | None:
        if isinstance(self._blow, ev.Shot):
            return _MISSILES.get(self._blow.weapon, self._blow.weapon)
        return narrator.sidearm(by) if by else None

    @property
    def prelude(self) -> list[ev.Event]:
        """What was rolled before the figures were placed."""
        return list(takewhile(lambda event: not isinstance(event, ev.FightStarted), self.events))

    @property
    def kills(self) -> Counter[str]:
        """The heroes', since the enemy's powers may fell their own."""
        return Counter(fall.by for fall in self.enemy_falls if fall.by and fall.by_a_hero)

    @property
    def turns(self) -> int:
        """Counted from the Test of Wills, which is taken in the turn after the door opens."""
        return max(1, self.events[-1].turn - self.events[0].turn)

    def held_the_door(self) -> int | None:
        """When blows were first struck while the party was holding the doorway."""
        holding = False
        for at, event in enumerate(self.events):
            if isinstance(event, ev.Ordered) and event.group == PARTY:
                holding = event.order == "hold"
            elif holding and isinstance(event, ev.MeleeFought):
                return at
        return None
