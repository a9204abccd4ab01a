"""A trap, told once it is known how it ended."""

from skirmish.model import events as ev
from skirmish.model.results import ShotResult, Status, TrapResult
from skirmish.render.story.narrator import Beat, Narrator, Need
from skirmish.text.english import capital

# The reported rules give a trap only a level, so the story is free to say what it was.
_KINDS = (
    "a scything blade",
    "a spring-loaded spear",
    "a falling slab",
    "a poisoned dart",
    "a spiked log",
    "a hidden crossbow",
)
_ITS_RULES = ("traps", "live_trap", "hardiness", "crew", "recovery", "cheat_death")


class TrapTale:
    """Follows one trap through every contest with it, and any harm that it does."""

    def __init__(
        self, narrator: Narrator, first: ev.TrapContested, where: str, searching: bool
    ) -> None:
        self._n = narrator
        self._area = narrator.rebuilt.scene
        self._where, self._searching = where, searching
        self._first = self._last = first
        self._kind = narrator.trap_kind
        self._shot: ev.Shot | None = None
        self._fell = self._weakened = False

    def hears(self, event: ev.Event) -> bool:
        """Whether the event is more about this trap."""
        if isinstance(event, ev.TrapContested):
            if self._last.result is not TrapResult.UNHARMED or self._area != self._n.rebuilt.scene:
                return False
            self._last = event
        elif isinstance(event, ev.Shot):
            self._shot = event
        elif event.rule in _ITS_RULES:
            self._fell |= isinstance(event, ev.StatusChanged)
            self._weakened |= isinstance(event, ev.RepChanged)
        return event.rule in _ITS_RULES

    def is_striking(self, turn: int) -> bool:
        return self._last.result is TrapResult.STRUCK and self._last.turn == turn

    def told(self) -> Beat:
        if words := self._n.keyed_traps.pop(self._area, None):
            need, text = self._telling("the trap", "")
            return Beat(need, f"{words} {capital(text.strip())}")
        return self._telling("", self._where)

    def _telling(self, trap: str, where: str) -> Beat:
        n = self._n
        first, last = n.name(self._first.figure), n.name(self._last.figure)
        known = n.live_traps.pop(self._area, None)
        trap = known or trap or self._kind or n.vary("trap", *_KINDS)
        if self._last.result is TrapResult.UNHARMED:
            n.live_traps[self._area] = trap
        if known:
            return self._sequel(known.replace("a ", "the ", 1), last)
        if self._last.result is TrapResult.STRUCK:
            need, harm = self._harm(last)
            if self._first is self._last:
                return Beat(need, capital(f"{where} {trap} {harm}."))
            return Beat(need, capital(f"{where} {trap} resists all tinkering, and {harm}."))
        if self._last.result is TrapResult.UNHARMED:
            text = f"{where} {first} jumps clear of {trap}, which stays armed."
        elif first != last:
            text = f"{where} {trap} all but catches {first}, before {last} makes it safe."
        else:
            text = n.vary(
                "disarmed",
                f"{where} {last} spots the trigger of {trap}, and jams it.",
                f"{where} {trap} lies in wait, but {last} disarms it.",
                f"{where} {last} finds {trap} in time, and makes it safe.",
            )
        return Beat(Need.ASIDE if self._searching else Need.COLOUR, capital(text))

    def _sequel(self, trap: str, name: str) -> Beat:
        """The party has come back to a trap that it left armed."""
        if self._last.result is TrapResult.STRUCK:
            need, harm = self._harm(name)
            return Beat(need, f"A trap that was left armed {harm}.")
        if self._last.result is TrapResult.UNHARMED:
            return Beat(Need.ASIDE, f"{name} tries again, but {trap} stays armed.")
        return Beat(Need.ASIDE, f"{name} has another look at {trap}, and makes it safe.")

    def _harm(self, name: str) -> tuple[Need, str]:
        status = self._n.rebuilt.pieces[self._last.figure].status
        if status is Status.DEAD:
            return Need.ESSENTIAL, f"kills {name}"
        if status is Status.FLED:
            return Need.ESSENTIAL, f"all but kills {name}, who cheats death but can go no further"
        if self._fell:
            after = "badly shaken" if self._weakened else "none the worse"
            return Need.TURNING_POINT, f"lays out {name}, who comes round {after}"
        if self._weakened:
            return Need.EVENT, self._n.vary(
                "hurt", f"wounds {name}", f"costs {name} a point of Rep"
            )
        if not self._shot:
            return Need.TURNING_POINT, f"catches {name}"
        if self._shot.result is ShotResult.TURNED:
            return Need.COLOUR, f"glances off {name}'s armour"
        if self._shot.result is not ShotResult.MISS:
            return Need.EVENT, f"strikes {name}, who is tough enough to shrug it off"
        return Need.COLOUR, self._n.vary(
            "missed", f"misses {name} by a hair", f"just misses {name}"
        )
