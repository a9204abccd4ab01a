"""What procedures and tables can come to. The values are the words of the log."""

from enum import StrEnum, auto


class Status(StrEnum):
    READY = auto()
    OUT = auto()
    DEAD = auto()
    FLED = auto()


class VillainFate(StrEnum):
    UNMET = auto()
    STANDS = auto()
    SLAIN = auto()
    ESCAPED = auto()


class Outcome(StrEnum):
    SUCCESS = auto()
    WITHDREW = auto()
    WIPED_OUT = auto()
    TIMEOUT = auto()


class Entrance(StrEnum):
    PASSAGE = auto()
    CHAMBER = auto()
    STAIRS_DOWN = auto()


class PassageEnd(StrEnum):
    TURN = auto()
    T_JUNCTION = auto()
    ONE_DOOR = auto()
    THREE_DOORS = auto()
    CHAMBER = auto()


class Lock(StrEnum):
    UNLOCKED = auto()
    LOCKED = auto()


class Beyond(StrEnum):
    SPECIAL = auto()
    PASSAGE = auto()
    CHAMBER = auto()


class Special(StrEnum):
    STAIRS_DOWN = auto()
    STAIRS_UP = auto()
    FALSE_DOOR = auto()
    TRAPPED_FALSE_DOOR = auto()
    FOUNTAIN = auto()


class TrapPresence(StrEnum):
    NONE = auto()
    TRAP = auto()


class TrapVictim(StrEnum):
    SPECIALIST = auto()
    RANDOM_EXPLORER = auto()


class TrapResult(StrEnum):
    DISARMED = auto()
    UNHARMED = auto()
    STRUCK = auto()


class DoorResult(StrEnum):
    OPENS = auto()
    HOLDS = auto()


class ChallengeResult(StrEnum):
    SUCCESS = auto()
    UNDECIDED = auto()
    FAILURE = auto()


class Sentries(StrEnum):
    NONE = auto()
    ONE_SENTRY = auto()
    SENTRIES = auto()


class PefResult(StrEnum):
    FALSE_ALARM = auto()
    STRAGGLERS = auto()
    MAIN_BODY = auto()


class Force(StrEnum):
    """Why figures were mustered."""

    SENTRIES = auto()
    STRAGGLERS = auto()
    MAIN_BODY = auto()
    WANDERERS = auto()
    RESIDENTS = auto()
    """A stocked room's own monsters."""
    IN_THE_OPEN = auto()
    SUMMONED = auto()
    ADDED = auto()
    """Put on the table by the player."""


class Cue(StrEnum):
    """Where a refereed fight stands. The three after `VOLLEY` are a charge test's results."""

    WILLS = auto()
    WON_WILLS = auto()
    CHARGE = auto()
    VOLLEY = auto()
    UNOPPOSED = auto()
    UNDER_FIRE = auto()
    FALTERS = auto()
    ACTS = auto()
    LULL = auto()
    WITHDRAWING = auto()


class Advantage(StrEnum):
    NONE = auto()
    REP = auto()
    HARDINESS = auto()
    CASTER = auto()


class ChargeResult(StrEnum):
    UNOPPOSED = auto()
    UNDER_FIRE = auto()
    FALTERS = auto()


class ShotResult(StrEnum):
    MISS = auto()
    TURNED = auto()
    LOST_REP = auto()
    OUT = auto()
    KILLED = auto()


class Blow(StrEnum):
    """What the loser of a melee suffers, lightest first."""

    EVEN = auto()
    PUSHED = auto()
    OUT = auto()
    KILLED = auto()


class MeleeResult(StrEnum):
    EVEN = auto()
    WINS_PUSHED = auto()
    WINS_OUT = auto()
    WINS_KILLED = auto()
    LOSES_PUSHED = auto()
    LOSES_OUT = auto()
    LOSES_KILLED = auto()


class Wound(StrEnum):
    OUT = auto()
    KILLED = auto()


class HardinessResult(StrEnum):
    STARTLED = auto()
    LIGHTER = auto()
    STANDS = auto()


class CastResult(StrEnum):
    WORKS = auto()
    NOTHING = auto()
    DRAINED = auto()


class DazzleResult(StrEnum):
    RECOVERS = auto()
    ROLLS_AGAIN = auto()
    STAYS_DAZZLED = auto()


class HealingResult(StrEnum):
    READY = auto()
    WEAKENED = auto()
    BEYOND_HELP = auto()


class RecoveryResult(StrEnum):
    READY = auto()
    WEAKENED = auto()
    DEAD = auto()


class CrisisResult(StrEnum):
    FIGHT_ON = auto()
    SOME_FLEE = auto()
    ALL_FLEE = auto()


class Lapse(StrEnum):
    """Why an order no longer stands."""

    IMPOSSIBLE = auto()
    HERO_DOWN = auto()
    BAND_ARRIVED = auto()
    POWER_SHOWN = auto()
    WOUNDED = auto()
    NONE_COMING = auto()
    STALLED = auto()
    ASKED = auto()


class FightResult(StrEnum):
    WON = auto()
    WITHDREW = auto()
    ROUTED = auto()
    LOST = auto()


class Omen(StrEnum):
    CURSED = auto()
    UNHEARD = auto()
    BLESSED = auto()


class Rescue(StrEnum):
    CRIES_OUT = auto()
    REWARD = auto()


class Haul(StrEnum):
    NOTHING = auto()
    COINS = auto()
    ITEMS = auto()
    MAGIC = auto()
