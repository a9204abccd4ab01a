"""The throws on which a crawl turned, and how likely they were."""

from collections.abc import Iterator, Sequence
from math import log2
from typing import NamedTuple

from skirmish.dice.expression import chances_of_passes
from skirmish.model import events as ev
from skirmish.model.facts import Roll
from skirmish.model.results import CastResult, HardinessResult, Status, Wound
from skirmish.render.story.narrator import Narrator
from skirmish.text.english import capital, number

_FATES = {Status.OUT: "goes down", Status.DEAD: "is killed", Status.FLED: "barely gets away"}
_MOST_DICE = 12
"""More than so many are counted and not listed."""


class Throw(NamedTuple):
    weight: float
    """What was at stake, times how surprising it was."""
    text: str


class Contest(NamedTuple):
    """An opposed roll, and who won it. A trap has no id."""

    kind: str
    winner: str | None
    roll: Roll
    loser: str
    against: Roll


def chances(roll: Roll) -> list[float]:
    """Of each score, from the same dice."""
    scores = [0.0] * (max(len(roll.dice), roll.minimum) + 1)
    for score, chance in enumerate(chances_of_passes(len(roll.dice), roll.target)):
        scores[max(score, roll.minimum)] += chance
    return scores


def chance_of_the_lead(roll: Roll, against: Roll) -> float:
    """That the one beats the other by as much as it did, or more."""
    lead, theirs = roll.score - against.score, chances(against)
    return sum(p * sum(theirs[: max(0, n - lead + 1)]) for n, p in enumerate(chances(roll)))


def contests(event: ev.Event) -> Iterator[Contest]:
    match event:
        case ev.MeleeFought():
            for foe in event.opponents:
                if event.roll.score > foe.roll.score:
                    yield Contest("In melee", event.figure, event.roll, foe.figure, foe.roll)
                elif event.roll.score < foe.roll.score:
                    yield Contest("In melee", foe.figure, foe.roll, event.figure, event.roll)
        case ev.Shot() if event.roll.score > event.target_roll.score:
            kind = "Shooting" if event.figure else "Sprung"
            yield Contest(kind, event.figure, event.roll, event.target, event.target_roll)
        case ev.Cast(result=CastResult.WORKS) if event.target:
            kind = f"Casting {capital(event.spell)}"
            yield Contest(kind, event.figure, event.roll, event.target, event.target_roll)


def throw_of(n: Narrator, event: ev.Event, last: Sequence[Contest]) -> Throw | None:
    """What this event owes to the dice. One of the `last` contests may have caused it."""
    match event:
        case ev.StatusChanged() if event.status in _FATES and event.rule != "crisis":
            causes = (c for c in last if (c.winner, c.loser) == (event.by, event.figure))
            if cause := next(causes, None):
                end = f"{n.name(event.figure, again=True)} {_FATES[event.status]}"
                return _won(n, cause, _stake(n, event.figure, event.status), end)
        case ev.Cast() if last and len(event.targets) > 2:
            end = f"the spell takes {number(len(event.targets))} of them"
            return _won(n, last[0], min(3, len(event.targets) / 3), end)
        case ev.HardinessTested(result=HardinessResult.STARTLED) if event.roll.dice:
            wound = "a killing blow" if event.wound is Wound.KILLED else "a felling blow"
            doing = f"{n.name(event.figure)} takes {wound} and tests Hardiness"
            stake = _stake(n, event.figure, Status.OUT) / 2
            return _tested(doing, event.roll, stake, "and stays up", well=True)
        case ev.Tested(rule="recovery", result="dead") if event.roll.dice:
            doing = f"{n.name(event.figure)} rolls to recover"
            return _tested(doing, event.roll, 6, "and does not", well=False)
        case ev.Tested(rule="crisis", result="all_flee") if event.figure and event.roll.dice:
            doing = f"{n.name(event.figure)} takes the crisis test"
            stake = 5 if n.rebuilt.pieces[event.figure].hero else 1.5
            return _tested(doing, event.roll, stake, "and the rout is on", well=False)
    return None


def _stake(n: Narrator, figure: str, status: Status) -> float:
    piece = n.rebuilt.pieces[figure]
    if piece.hero:
        return 4 if status is Status.OUT else 7
    return 8 if piece.big_bad else min(3, piece.profile.cv / 2)


def _won(n: Narrator, contest: Contest, stake: float, end: str) -> Throw | None:
    kind, winner, roll, loser, against = contest
    if not (roll.dice and against.dice):
        return None
    chance, lead = chance_of_the_lead(roll, against), roll.score - against.score
    theirs = number(against.score) if against.score else "none"
    text = (
        f"{kind}, {n.name(winner)} rolls {_faces(roll)} for {_successes(roll)}, against"
        f" {n.name(loser)}'s {_faces(against)} for {theirs};"
        f" and {end}. Those dice give a lead of {number(lead)} or more {_how_often(chance)}."
    )
    return Throw(-stake * log2(chance), text)


def _tested(doing: str, roll: Roll, stake: float, end: str, well: bool) -> Throw:
    scores = chances(roll)
    chance = sum(scores[roll.score :] if well else scores[: roll.score + 1])
    text = (
        f"{capital(doing)}, needing {roll.target} or under: {_faces(roll)}, {end}."
        f" The dice fall as {'well' if well else 'badly'} as that {_how_often(chance)}."
    )
    return Throw(-stake * log2(chance), text)


def _faces(roll: Roll) -> str:
    if len(roll.dice) > _MOST_DICE:
        return f"{len(roll.dice)} dice"
    return "-".join(map(str, sorted(roll.dice)))


def _successes(roll: Roll) -> str:
    return f"{number(roll.score)} success{'es' * (roll.score != 1)}"


def _how_often(chance: float) -> str:
    return f"one time in {1 / chance:,.0f}" if chance < 0.15 else f"{chance:.0%} of the time"
