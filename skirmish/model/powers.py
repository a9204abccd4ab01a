"""The language of powers: modifiers, triggers, actions, effects and filters.

They stay the plain tables that a rules file gives, so that they are read, stored and printed alike.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, StrEnum, auto
from functools import lru_cache
from typing import Annotated, Any, Literal, Required, TypeAlias, TypedDict

from skirmish.dice.expression import Dice, Span
from skirmish.model.limits import MAX_MUSTER_CV, MAX_PAGE, Between
from skirmish.model.profile import MAX_REP

Moment = Literal[
    "sets_out",
    "at_door",
    "fight_begins",
    "activates",
    "jammed",
    "hits",
    "is_hit",
    "after_melee",
    "would_fall",
    "falls",
    "fells",
    "turn_ends",
    "fight_ends",
    "enters",
    "searches",
    "works",
    "rests",
    "comes_home",
]
Stat = Literal["melee", "shooting", "casting", "wills", "resist", "test", "ac", "impact", "move"]
Means = Literal["melee", "shot", "spell"]
Selector = Literal[
    "self",
    "other",
    "target",
    "group",
    "adjacent",
    "leader",
    "front",
    "heroes",
    "enemies",
    "specialist",
    "fastest",
    "holiest",
    "chief",
    "followers",
    "friends",
]
StatusName = Literal["ready", "out", "dead", "fled"]
Rarity = Literal["common", "rare"]
Deed = Literal["move", "shoot", "cast", "act"]
Lasting = Literal["fight", "rest", "crawl", "ever"]


class TraitKind(StrEnum):
    POWER = auto()
    CONDITION = auto()
    ITEM = auto()
    ATTRIBUTE = auto()
    INJURY = auto()
    KIN = auto()
    PROFESSION = auto()
    PERK = auto()
    TACTIC = auto()
    SPELL = auto()


class Purpose(Flag):
    """What effects are for, which is all that the bots and the orders need to know of them."""

    HARM = auto()
    HINDER = auto()
    MEND = auto()
    BOOST = auto()
    SUMMON = auto()
    PROFIT = auto()
    REVEAL = auto()
    ALARM = auto()

    # The bots weigh purposes hundreds of times in a crawl, and a `Flag` works each sum out afresh.
    __hash__ = object.__hash__
    __or__ = lru_cache(maxsize=None)(Flag.__or__)
    __and__ = lru_cache(maxsize=None)(Flag.__and__)


TraitName = Annotated[str, "trait"]
ActionName = Annotated[str, "action"]
FindName = Annotated[str, "find"]
RuleName = Annotated[str, "rule"]
DiceText = Annotated[str, Dice]
SpanText = Annotated[str, Span]
Amount = Annotated[int, Between(-20, 20)]
Small = Annotated[int, Between(1, 20)]
Distance = Annotated[int, Between(1, MAX_PAGE)]
Number = Annotated[int, Between(-1_000_000, 1_000_000)]
Words: TypeAlias = str | list[str]
"""With `{self}`, `{other}` and `{target}` for figures. From a list, one is picked."""

Who = TypedDict(
    "Who",
    {
        "has": TraitName | list[TraitName],
        "lacks": TraitName | list[TraitName],
        "hurt": bool,
        "outnumbered": bool,
        "losing": bool,
        "engaged": bool,
        "standing": bool,
        "leading": bool,
        "out": bool,
        "dead": bool,
        "able": bool,
        "casts": bool,
        "thief": bool,
        "healer": bool,
        "hero": bool,
        "big_bad": bool,
        "near_friend": bool,
        "named": str,
        "called": str | list[str],
        "any": list["Who"],
        "not": "Who",
    },
    total=False,
)


class Bounds(TypedDict, total=False):
    at_least: Number
    at_most: Number


Filter = TypedDict(
    "Filter",
    {
        "self": Who,
        "other": Who,
        "party": Who,
        "big_bad": StatusName | list[StatusName],
        "with": Means | list[Means],
        "testing": RuleName | list[RuleName],
        "first_round": bool,
        "first_time": bool,
        "fighting": bool,
        "won": bool,
        "round": Annotated[int, Between(0, 1000)],
        "doorway": bool,
        "weakness": Literal["hidden", "known"],
        "purse": Number,
        "objective": Literal["open", "met", "lost"],
        "room": str | Annotated[int, Between(1, 100_000)],
        "chamber": bool,
        "level": Number,
        "turn": Number | SpanText | Bounds | bool,
        "counter": str,
        "at_least": Number,
        "at_most": Number,
        "any": list["Filter"],
        "all": list["Filter"],
        "not": "Filter",
    },
    total=False,
)


class Outcome(TypedDict, total=False):
    """A row of a `roll`."""

    roll: Required[SpanText | int]
    result: str
    do: list["Effect"]


class Choice(TypedDict, total=False):
    label: Required[str]
    risk: str
    """What the player is told may come of it."""
    who: Who
    """It is offered only if one of the chooser's group fits, who is then its `self`."""
    costs: Annotated[int, Between(1, 1_000_000)]
    do: list["Effect"]


class Joiners(TypedDict, total=False):
    called: Required[str]
    """With a number, once `names` have run out."""
    rep: Required[Annotated[int, Between(1, MAX_REP)]]
    count: Annotated[int, Between(1, 100)]
    names: list[str]
    traits: list[TraitName]


Effect = TypedDict(
    "Effect",
    {
        "rep": Amount,
        "hit": Annotated[int, Between(0, 20)],
        "status": StatusName,
        "gain": TraitName,
        "lose": TraitName,
        "for": Annotated[int, Between(1, 1000)] | Lasting,
        "test": Literal["rep"] | Annotated[int, Between(0, 20)],
        "pass2": list["Effect"],
        "pass1": list["Effect"],
        "pass0": list["Effect"],
        "needs": Annotated[int, Between(0, 20)],
        "extra_die": Who,
        "tally": str,
        "challenge": Literal["easy", "difficult"],
        "results": list[str],
        "read_as": dict[str, str],
        "then": dict[str, list["Effect"]],
        "roll": DiceText,
        "rows": list[Outcome],
        "choose": list[Choice],
        "each": Who | Selector,
        "do": list["Effect"],
        "join": Joiners,
        "run_down": bool,
        "tell": str,
        "news": Literal["briefed", "progress", "met", "lost"],
        "summon": str,
        "muster": Annotated[int, Between(1, MAX_MUSTER_CV)],
        "push": Small,
        "trap": Small | Literal["rolled"],
        "gold": Number | DiceText,
        "steal": DiceText,
        "give": TraitName,
        "loot": Rarity,
        "reveal": bool | Literal["doors", "weakness"],
        "find": FindName,
        "later": FindName,
        "ambush": Annotated[int, Between(1, 200)],
        "wanderers": bool,
        "sentry": bool,
        "reinforce": Annotated[int, Between(1, 100)],
        "fail": str,
        "lighten": bool,
        "count": str,
        "add": Number,
        "to": Selector,
        "if": Filter,
        "say": Words,
    },
    total=False,
)

Modifier = TypedDict(
    "Modifier",
    {
        "stat": Required[Stat],
        "add": Amount,
        "set": Annotated[int, Between(0, 48)],
        "if": Filter,
        "of": Literal["self", "other"],
    },
    total=False,
)

Trigger = TypedDict(
    "Trigger",
    {
        "on": Required[Moment],
        "do": list[Effect],
        "if": Filter,
        "once": bool,
        "label": str,
        "say": Words,
        "rule": RuleName,
    },
    total=False,
)

Target = TypedDict(
    "Target",
    {
        "side": Required[Literal["enemy", "friend", "self"]],
        "within": Distance,
        "burst": Small,
        "group": bool,
        "status": Literal["ready", "out", "any"],
        "if": Filter,
    },
    total=False,
)


class Action(TypedDict, total=False):
    label: str
    text: str
    target: Required[Target]
    do: Required[list[Effect]]
    roll: Literal["casting", "shooting"]
    against: Small
    uses: Annotated[int, Between(1, 100)]
    use_when: Filter
    say: Words
    feature: Literal["shrine", "oracle", "prisoner"]
    """The party's leader takes it, once, in a room that has this."""
    rule: RuleName
    pack: str


Moves = Literal["advance", "rush", "hold", "skirmish", "guard", "fly", "round"]
Prey = Literal["weakest", "caster", "shooter", "leader", "hindmost"]


class Tactic(TypedDict, total=False):
    """How a figure carries out an order to attack."""

    moves: Moves
    hunts: Prey
    within: Small
    """The inches at which it leaves its line, gives ground, or stays by its leader."""
    turns: Small
    """For so many turns of a fight. After that it advances, so that no fight is a stand-off."""
    idles_on: Annotated[int, Between(0, 5)]
    """Out of contact, it does nothing on this or under, on a d6."""
    say: Words


class Objective(TypedDict, total=False):
    text: Required[str]
    met: Required[Filter]
    lost: Filter
    when_met: list[Effect]
    when_lost: list[Effect]
    rule: RuleName
    """One that belongs to a rule of the book is told only by those effects."""


MODES_KEYS: dict[str, dict[str, Any]] = {"Effect": {}, "Filter": {}}
"""The keys that modes have added, each with its type."""

_BRANCHING = frozenset(("pass2", "pass1", "pass0", "do", "then", "rows", "choose"))
_PLACEHOLDER = re.compile(r"\{(self|other|target)\}")


def filled(words: str, **names: str) -> str:
    """Users' words, with figures' names where they ask for them."""
    return _PLACEHOLDER.sub(lambda place: names.get(place[1]) or "somebody", words)


def branches_of(effect: Effect) -> Iterator[list[Effect]]:
    """Each list of effects that it may lead to."""
    if _BRANCHING.isdisjoint(effect):
        return
    yield from (effect.get("pass2", []), effect.get("pass1", []), effect.get("pass0", []))
    yield from (effect.get("do", []), *effect.get("then", {}).values())
    yield from (row.get("do", []) for row in effect.get("rows", ()))
    yield from (choice.get("do", []) for choice in effect.get("choose", ()))


def every_effect(effects: Sequence[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        for branch in branches_of(effect):
            yield from every_effect(branch) if branch else ()


def as_names(names: str | Sequence[str]) -> Sequence[str]:
    return (names,) if isinstance(names, str) else names
