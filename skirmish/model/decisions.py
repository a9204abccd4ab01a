"""The questions that the rules put to a side's player, and the answers."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import partial

from attrs import define, field

from skirmish.memo import Memo
from skirmish.model.powers import Effect


class Question(StrEnum):
    """A decision's kind."""

    EXPLORE = auto()
    LOCKED_DOOR = auto()
    RETRY = auto()
    OPENING = auto()
    CHARGE_TEST = auto()
    VOLLEY = auto()
    COUNTER = auto()
    ORDERS = auto()
    ACTION = auto()
    CRISIS_TEST = auto()
    CHEAT_DEATH = auto()
    CARD = auto()
    GROWTH = auto()
    ALLIES = auto()
    STEAL = auto()
    CHUTE = auto()
    KIT = auto()
    GIVE = auto()
    CHOICE = auto()
    DOOR = auto()
    DECLARE = auto()
    """What happens next in a fight on a real table."""
    MEASURE = auto()
    """What only the player of a real table can see. `about` has the words."""


class Verb(StrEnum):
    # Exploring. A way is a link's id.
    ENTER = auto()
    WAY = auto()
    ONWARD = auto()
    """The nearest way, and the next, until there is something to decide."""
    OPEN = auto()
    """A shut door between two areas that are known already."""
    GO = auto()
    SEARCH = auto()
    TRAP = auto()
    REST = auto()
    DRINK = auto()
    TASK = auto()
    """Work that the objective calls for, in an area that is known. Bots put it first."""
    ORDER = auto()
    LEAVE = auto()
    PICK = auto()
    BREAK = auto()
    RETRY = auto()
    STOP = auto()
    # Orders for a whole group.
    CHARGE = auto()
    ATTACK = auto()
    HOLD = auto()
    STAND = auto()
    FIRE = auto()
    WITHDRAW = auto()
    EACH = auto()
    FOCUS = auto()
    GUARD = auto()
    RETREAT = auto()
    CARRY = auto()
    """On with the order that stood, spells and all."""
    # One figure's actions.
    FIGHT = auto()
    ADVANCE = auto()
    MOVE = auto()
    SHOOT = auto()
    HEAL = auto()
    USE = auto()
    """One of the rulebook's actions, whose own name the option goes by."""
    CHOOSE = auto()
    WAIT = auto()
    LATER = auto()
    NEXT = auto()
    FOLLOW = auto()
    # At a real table.
    DECLARE = auto()
    """The subject is a procedure, and the arguments are its figures, numbers and flags."""
    NEAR = auto()
    # Cards, furniture and spirits.
    PLAY = auto()
    DROP = auto()
    RANSACK = auto()
    FETCH = auto()
    # Among rivals.
    STAIRS = auto()
    AMBUSH = auto()
    JOIN = auto()
    STEAL = auto()
    PERK = auto()
    # A Star's choices, and sharing out loot.
    PASS = auto()
    CHEAT = auto()
    DIE = auto()
    GIVE = auto()


# These three are never changed, but a frozen class takes three times as long to make.
@define(unsafe_hash=True)
class Answer:
    verb: Verb
    subject: str = ""
    arguments: tuple[str, ...] = ()
    action: str = ""


@define(unsafe_hash=True)
class Option:
    verb: Verb
    subject: str = ""
    """The id of the figure, group or link that it is aimed at; a wall, or a number of passes."""
    choices: tuple[str, ...] = ()
    """If it takes an argument, such as a square, the legal ones."""
    many: bool = False
    """It takes several of `choices`, in order."""
    action: str = ""
    """Which, if the verb is `use`."""
    label: str = ""
    """For a `choose`, its author's words and what follows from it."""
    do: Sequence[Effect] = field(default=(), eq=False, repr=False)
    doer: str = field(default="", eq=False, repr=False)
    """The id of the figure that is `self` to those effects."""
    _plain_answer: Answer | None = field(default=None, init=False, eq=False, repr=False)

    @property
    def word(self) -> str:
        return self.action or self.verb.value

    @property
    def id(self) -> str:
        return f"{self.word}:{self.subject}" if self.subject else self.word

    def answer(self, *arguments: str) -> Answer:
        if arguments:
            return Answer(self.verb, self.subject, arguments)
        if self._plain_answer is None:
            self._plain_answer = Answer(self.verb, self.subject, (), self.action)
        return self._plain_answer

    def allows(self, answer: Answer) -> bool:
        if (answer.verb, answer.subject, answer.action) != (self.verb, self.subject, self.action):
            return False
        given = answer.arguments
        if not self.choices:
            return not given
        most = len(self.choices) if self.many else 1
        return 1 <= len(given) == len(set(given).intersection(self.choices)) <= most


def options_to(verb: Verb) -> Memo[str, Option]:
    """By their subjects. The same few are offered over and over."""
    return Memo(partial(Option, verb), most=1024)


option_to_use: Memo[tuple[str, str], Option] = Memo(
    lambda deed: Option(Verb.USE, deed[1], action=deed[0]), most=4096
)
"""By an action and its subject."""


@define(unsafe_hash=True)
class Decision:
    """`render.prompts` has the words for its prompt and options."""

    kind: Question
    side: str
    number: int
    """How many decisions came before it."""
    options: tuple[Option, ...]
    """Targets are listed nearest first."""
    figure: str | None = None
    about: str = ""
    """What else the prompt needs: the door, the item, or the passes to beat."""

    def allows(self, answer: Answer) -> bool:
        return any(option.allows(answer) for option in self.options)

    def find(self, verb: Verb) -> Option | None:
        """The first option with this verb."""
        for option in self.options:
            if option.verb is verb:
                return option
        return None
