"""The story between fights. Quiet turns are saved up, and told together when something happens."""

from itertools import groupby

from attrs import Factory, define

from skirmish.model import events as ev
from skirmish.model.dungeon import AreaKind, LinkKind
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.results import DoorResult, PefResult
from skirmish.render.story.finds import tell_find
from skirmish.render.story.key import at_the_door, has_something, tell_of_the_key
from skirmish.render.story.narrator import Beat, Narrator, Need, agree
from skirmish.render.story.powers import power_on_the_way
from skirmish.render.story.traps import TrapTale
from skirmish.rules.exploring.door import DoorTried
from skirmish.rules.exploring.signs import SignFound
from skirmish.rules.exploring.traps import TrapMet
from skirmish.text.english import a, capital, counted, listed, ordinal, times

_BACK, _PASSAGE = -2, -1
_PART_OF_A_FIND = ("gear", "hardiness", "crew", "conditions", "alarm")
_MOST_DEEDS = 3
"""Of a longer leg, only the end and the stairs are told."""


@define
class Leg:
    """What has happened since the last sentence about travel."""

    steps: list[int] = Factory(list)
    """In order: each is `_BACK`, `_PASSAGE`, or the level that stairs led to."""
    false_alarms: list[str] = Factory(list)

    @property
    def passages(self) -> int:
        return self.steps.count(_PASSAGE)

    @property
    def stairs_to(self) -> int | None:
        return next((step for step in reversed(self.steps) if step > _PASSAGE), None)


class Walk:
    """Hears one stretch of exploring, event by event, each after the rebuilt has."""

    def __init__(self, narrator: Narrator) -> None:
        self._n = narrator
        self._atlas = narrator.rebuilt
        self._beats: list[Beat] = []
        self._leg = Leg()
        self._trap: TrapTale | None = None
        self._last_trap: Beat | None = None
        self._held_back: list[Beat] = []
        """What the player said while a trap was striking, which must be told to its end."""
        self._picked_by: str | None = None
        self._picked_in = 0
        self._failed_to_pick: str | None = None
        self._shoves = 0
        self._searches = 0
        self._rested = 0
        self._jumpy = self._let_by = False
        self._sprung_by = ""
        self._find: list[ev.Event] = []

    @property
    def latest(self) -> Beat | None:
        return self._beats[-1] if self._beats else None

    def hear(self, event: ev.Event) -> None:
        if event.rule == "finds" or (self._find and event.rule in _PART_OF_A_FIND):
            self._find.append(event)
            return
        self._close_find()
        if self._trap and self._trap.hears(event):
            return
        match event:
            case ev.Entered():
                self._entered(event)
            case ev.Tested(rule="locks"):
                self._lock(event)
            case ev.WayNoted(rule="lair", kind=LinkKind.FALSE_DOOR | LinkKind.CAVE_IN):
                self._dead_end(event)
            case TrapMet() | SignFound() | DoorTried(ends="passage" | "recruit"):
                self._danger(event)
            case ev.TrapContested():
                self._spring(event)
            case ev.Searched():
                self._searched(event)
            case ev.PefResolved(result=PefResult.FALSE_ALARM):
                self._false_alarm(event)
            case _:
                self._halted(event)

    def _danger(self, event: TrapMet | SignFound | DoorTried) -> None:
        if isinstance(event, TrapMet):
            self._n.trap_kind = a(event.kind)
            return
        need, text = self._n.interjection(event)
        if isinstance(event, DoorTried):
            self._let_by = True
        elif event.area is not None:
            # A sign makes no sense without its room.
            place = self._atlas.place(event.area)
            if self._beats and not self._trap and place in self._beats[-1].text.lower():
                text = f"{self._beats.pop().text} {text}"
            else:
                look = self._n.vary("sign", "looks round", "takes a torch round", "lingers in")
                text = f"{self._n.we} {look} {place}. {text}"
        self._break_in(need, text)

    def _halted(self, event: ev.Event) -> None:
        match event:
            case ev.Paused(rule="rest"):
                self._rest()
            case ev.Paused(rule="wandering") if not self._n.said("watch"):
                how = self._n.vary("watch", "stands to arms", "halts, and keeps watch")
                self._break_in(Need.EVENT, f"{self._n.we} {how} for whatever the noise may bring.")
            case ev.Drank():
                self._drank(event)
            case ev.Said(rule="trap_kinds"):
                self._what_the_trap_did(event)
            case ev.Noted() | ev.Edited() if self._trap and self._trap.is_striking(event.turn):
                self._held_back.append(self._n.interjection(event))
            case ev.Noted() | ev.Edited() | ModeEvent(notable=True):
                self._break_in(*self._n.interjection(event))
            case _:
                if beat := power_on_the_way(self._n, event) or tell_of_the_key(self._n, event):
                    self._break_in(*beat)

    def finish(self, fight_in: int | None = None) -> list[Beat]:
        """The stretch ends, perhaps at the door of an area that is held."""
        self._close_find()
        if fight_in is not None and self._atlas.here not in (None, fight_in):
            self._approach(fight_in)
        else:
            self._travel(Need.COLOUR)
        self._close_trap()
        return self._beats

    def _say(self, need: Need, text: str) -> None:
        self._close_trap()
        self._beats.append(Beat(need, capital(text)))

    def _close_find(self) -> None:
        events, self._find = self._find, []
        if events:
            self._break_in(*tell_find(self._n, events))

    def _close_trap(self) -> None:
        if self._trap:
            self._last_trap = self._trap.told()
            self._beats += [self._last_trap, *self._held_back]
            self._trap, self._held_back = None, []

    def _what_the_trap_did(self, said: ev.Said) -> None:
        """Its effects come at the step's end, but belong to its own sentence."""
        self._close_trap()
        trap, more = self._last_trap, power_on_the_way(self._n, said)
        if trap and more and trap in self._beats:
            self._last_trap = Beat(trap.need, f"{trap.text} {more.text}")
            self._beats[self._beats.index(trap)] = self._last_trap

    def _entered(self, event: ev.Entered) -> None:
        self._sprung_by = ""
        trail = self._atlas.trail
        if event.area is None or any(fight.area == event.area for fight in self._atlas.fights[-1:]):
            return
        area = self._atlas.areas[event.area]
        if any(step.area == event.area for step in trail[:-1]):
            self._leg.steps.append(_BACK)
        elif self._let_by:
            self._let_by = False
        elif area.kind is AreaKind.CHAMBER:
            self._empty_chamber(area)
        elif len(trail) == 1:
            self._say(Need.TURNING_POINT, self._way_in(area))
        elif area.kind is AreaKind.STAIRS:
            self._leg.steps.append(area.level)
        else:
            self._leg.steps.append(_PASSAGE)
        self._picked_by = None

    def _way_in(self, area: ev.AreaFound) -> str:
        if area.kind is AreaKind.STAIRS:
            return self._n.vary(
                "way in",
                f"Just inside, steps drop away to level {area.level}.",
                f"The way in is a stair, and it goes straight down to level {area.level}.",
            )
        size = "broad" if area.width > self._n.setup.rules.lair.w else "narrow"
        return self._n.vary(
            "way in",
            f"The daylight gives out a few steps down a {size} passage.",
            f"A {size} passage runs off into the dark.",
            f"It begins with a {size} passage and a cold draught.",
        )

    def _journey(self) -> list[str]:
        """The leg so far, as things that the party does. A new leg begins."""
        vary, deeds = self._n.vary, []
        runs = [(step, len(list(run))) for step, run in groupby(self._leg.steps)]
        for place, (step, count) in enumerate(runs):
            if step > _PASSAGE:
                deeds.append(vary("stairs", "takes stairs", "finds steps") + f" to level {step}")
            elif place < len(runs) - _MOST_DEEDS:
                continue
            elif step == _BACK:
                deeds.append(vary("back", "doubles back", "turns back", "backtracks"))
            elif count == 1:
                deeds.append(vary("passage", "follows a passage", "creeps on down a passage"))
            else:
                how = vary("passages", "threads", "follows", "winds through")
                deeds.append(f"{how} {counted(count, 'passage')}")
        self._leg.steps = []
        return deeds

    def _travel(self, need: Need) -> None:
        """Tell of the way so far, if it amounts to anything."""
        if self._leg.stairs_to or self._leg.passages > 1:
            need = Need.EVENT if self._leg.stairs_to else need
            self._say(need, f"{self._n.we} {listed(self._journey())}.")
        else:
            self._leg.steps = []

    def _break_in(self, need: Need, text: str) -> None:
        """Say something that ends the leg. What came before it is told first, or not at all."""
        self._travel(Need.ASIDE)
        self._picked_by = None
        self._say(need, text)

    def _door_to(self, area: int) -> str | None:
        """Who picked the lock of the door that an area is behind, if it was the last one tried."""
        picker, self._picked_by = self._picked_by, None
        ways_in = (link for link in self._atlas.links.values() if link.b == area)
        return picker if any(link.a == self._picked_in for link in ways_in) else None

    def _approach(self, area: int) -> None:
        need = Need.EVENT if self._leg.stairs_to else Need.COLOUR
        picker, we = self._door_to(area), self._n.we
        if not (picker or self._leg.stairs_to or self._leg.passages > 1):
            return
        deeds = self._journey()
        if picker == we:
            deeds.append("picks a lock")
        text = f"{we} {listed(deeds)}" if deeds else ""
        if picker and picker != we:
            picking = self._n.vary(
                "pick",
                f"{picker} has a locked door open in a moment",
                f"a lock gives way to {picker}",
                f"{picker} teases a lock open",
            )
            text = f"{text}{'; then' if len(deeds) > 1 else ', and'} {picking}" if text else picking
        self._say(need, f"{text}.")

    def _empty_chamber(self, area: ev.AreaFound) -> None:
        vary, we, name = self._n.vary, self._n.we, self._atlas.place(area.area)
        alarms, self._leg.false_alarms = self._leg.false_alarms, []
        need = Need.TURNING_POINT if alarms or area.fountain else Need.EVENT
        deeds, picker = self._journey(), self._door_to(area.area)
        if self._atlas.links[self._atlas.trail[-1].link].kind is LinkKind.GRATE:
            way = f"{we} {listed([*deeds, f'climbs through a grate into {name}'])}"
        elif len(self._atlas.trail) == 1:
            way = f"the entrance opens straight into {name}"
        elif picker and deeds and picker != we:
            way = f"{we} {listed(deeds)}, and {picker} picks the lock of {name}"
        elif picker:
            way = f"{picker} {listed([*deeds, f'picks the lock of {name}'])}"
        elif deeds:
            way = f"{we} {listed([*deeds, vary('reach', 'comes to', 'reaches') + f' {name}'])}"
        else:
            way = vary("next", f"next comes {name}", f"{we} goes on into {name}")
        if area.fountain:
            there = ", where a healing fountain is playing."
        elif alarms or has_something(self._n, area):
            there = "."
        else:
            there = vary(
                "empty",
                ": dust, and nobody home.",
                ", which is empty.",
                ", where nothing stirs.",
                ", long deserted.",
                ": four bare walls.",
            )
        if area.area in self._atlas.places and (room := at_the_door(self._n, area.area)):
            need, there = max(need, room.need), f"{there} {room.text}"
        self._say(need, f"{way}{there}{self._alarms(alarms)}")

    def _alarms(self, pefs: list[str]) -> str:
        if not pefs:
            return ""
        cause = self._n.vary("alarm", "dripping water", "an echo", "shadows", "the wind in a crack")
        who = f"{agree(len(pefs), 'PEF', 'PEFs')} {listed(pefs, most=5)}"
        return f" Something seems to move, but {who} {agree(len(pefs), 'is', 'are')} only {cause}."

    def _false_alarm(self, event: ev.PefResolved) -> None:
        if not event.wandering:
            self._leg.false_alarms.append(event.pef)
            return
        if self._jumpy or self._n.said("footsteps") > 1:
            return
        self._jumpy = True
        text = self._n.vary(
            "footsteps",
            f"Footsteps that seem to follow (PEF {event.pef}) turn out to be nobody's.",
            f"A noise in the dark, PEF {event.pef}, comes to nothing.",
            f"Something scuttles closer, but PEF {event.pef} is a false alarm.",
        )
        self._break_in(Need.ASIDE, text)

    def _lock(self, event: ev.Tested) -> None:
        name, opens = self._n.name(event.figure), event.result == DoorResult.OPENS
        self._picked_by = None
        if event.about == "pick":
            self._picked_in = self._atlas.here or 0
            self._picked_by, self._failed_to_pick = (name, None) if opens else (None, name)
            return
        self._shoves += 1
        if not opens:
            return
        self._travel(Need.ASIDE)
        effort = f" at the {ordinal(self._shoves)} attempt" if self._shoves > 2 else ""
        noise = self._n.vary(
            "noise",
            ", and the crash carries a long way",
            ", which tells the whole place that it has visitors",
            ", none too quietly",
        )
        if self._failed_to_pick == name:
            text = f"Having failed to pick a lock, {name} breaks a door down{effort}{noise}."
        elif self._failed_to_pick:
            text = (
                f"A lock defeats {self._failed_to_pick}; {name} breaks a door down{effort}{noise}."
            )
        else:
            how = self._n.vary("break", "breaks down", "kicks in", "puts a shoulder through")
            text = f"{name} {how} a locked door{effort}{noise}."
        self._say(Need.EVENT if self._failed_to_pick else Need.COLOUR, text)
        self._failed_to_pick, self._shoves = None, 0

    def _dead_end(self, event: ev.WayNoted) -> None:
        if event.kind is LinkKind.CAVE_IN and self._n.said("cave-in") > 1:
            return
        picker, self._picked_by = self._picked_by, None
        self._travel(Need.ASIDE)
        if event.kind is LinkKind.CAVE_IN:
            text = self._n.vary(
                "cave-in",
                "One way ends in a cave-in.",
                "Further on, the roof has come down.",
                "Fallen rock blocks the way ahead.",
            )
        elif picker:
            text = f"{picker} picks a lock, and opens the door on a blank wall."
        else:
            text = self._n.vary(
                "false door",
                "A promising door has solid rock behind it.",
                "One door proves to be false.",
            )
        self._say(Need.COLOUR, text)

    def _spring(self, event: ev.TrapContested) -> None:
        searching, self._sprung_by = self._sprung_by == event.figure, ""
        if searching or self._atlas.areas[self._atlas.scene].kind is AreaKind.CHAMBER:
            self._travel(Need.ASIDE)
        where = self._trap_site(event.turn, searching)
        self._close_trap()
        self._trap = TrapTale(self._n, event, where, searching)

    def _trap_site(self, turn: int, searching: bool) -> str:
        """Where a trap is, in words that also tell of the way there."""
        area, leg = self._atlas.areas[self._atlas.scene], self._leg
        if searching:
            return f"during a search {self._n.where(area.area)},"
        if area.kind is AreaKind.CHAMBER:
            # An empty chamber has just been named; one that was fought for was a paragraph ago.
            just_named = self._beats and self._atlas.trail[-1].turn == turn
            return "on the threshold," if just_named else self._n.where(area.area)
        if len(self._atlas.trail) == 1:
            return "a few yards in,"
        self._leg = Leg()
        if leg.stairs_to:
            stairs = f"the stairs to level {leg.stairs_to}"
            return f"{'on' if area.kind is AreaKind.STAIRS else 'beyond'} {stairs}"
        if leg.passages > 1:
            return f"{counted(leg.passages, 'passage')} on,"
        return "in the next passage" if leg.passages else self._n.where(area.area)

    def _searched(self, event: ev.Searched) -> None:
        self._searches += 1
        self._sprung_by = event.figure if event.link is None else ""
        if event.link is None:
            return
        self._travel(Need.ASIDE)
        host = self._atlas.links[event.link].a
        name, where = self._n.name(event.figure), self._n.where(host)
        others = (link for link in self._atlas.links.values() if link.link != event.link)
        unvisited = self._atlas.areas.keys() - {step.area for step in self._atlas.trail}
        ways_on = unvisited or any(map(self._atlas.unexplored, others))
        stuck = "" if ways_on else "with no way on left, "
        if host != event.area:
            text = (
                f"{stuck}{name} pores over the map, and sees where a secret door must be {where}."
            )
        elif self._searches > 2:
            text = f"{name} sounds the walls {times(self._searches)} before a secret door swings"
            text = f"{stuck}{text} open {where}."
        else:
            text = stuck + self._n.vary(
                "secret",
                f"{name} taps along the walls {where}, and one rings hollow: a secret door.",
                f"{name} feels a draught {where}, and traces it to a secret door.",
                f"{name} finds a secret door {where}.",
            )
        self._say(Need.TURNING_POINT if stuck else Need.EVENT, text)
        self._searches = 0

    def _rest(self) -> None:
        self._rested += 1
        if self._rested == self._n.setup.rules.rest.turns and self._n.said("rest") < 2:
            how = self._n.vary("rest", "stops to rest", "sits down to recover", "takes a breather")
            self._break_in(Need.COLOUR, f"{self._n.we} {how}.")

    def _drank(self, event: ev.Drank) -> None:
        if event.figure is None:
            text = f"{self._n.we} drinks from a healing fountain, and is made whole."
        elif event.figure == event.patient:
            text = f"{self._n.name(event.figure)} drains a potion, and is made whole."
        else:
            text = f"A potion restores {self._n.name(event.patient)}."
        self._break_in(Need.EVENT, text)
