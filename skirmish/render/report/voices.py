"""Why the band chose as it did, and what was said. Each line hangs on an event."""

import tomllib
from functools import cache
from typing import Any

from skirmish.data import DATA
from skirmish.model import events as ev
from skirmish.model.powers import filled
from skirmish.model.results import FightResult, Force, Status
from skirmish.model.state import PARTY, Figure
from skirmish.render.story.narrator import Narrator
from skirmish.text.english import capital, counted, number

_PLATE = 6
"""The AC of one who speaks as a knight."""


@cache
def _lines() -> dict[str, Any]:
    return tomllib.loads((DATA / "speech.toml").read_text("utf-8"))


def reason_for(n: Narrator, event: ev.Event) -> tuple[str, str] | None:
    """A choice of the party's, and how things stood when it was made."""
    fight, friends = n.rebuilt.fight, n.standing
    foes = [foe for foe in fight.enemies if foe.status is Status.READY] if fight else []
    odds = f"{number(len(foes))} against {number(len(friends))}"
    match event:
        case ev.Ordered(order="hold") if event.group == PARTY:
            return "hold", (
                f"It is {odds}, so {n.we} holds the doorway, where few can come at once. The price"
                " is time, and time brings wanderers."
            )
        case ev.Ordered(order="withdraw") if event.group == PARTY:
            return "withdraw", (
                f"It is {odds}, and {_rep(foes)} Rep against {_rep(friends)}. Breaking off costs"
                " a round of blows that cannot be answered; staying looks dearer."
            )
        case ev.Ordered(order="attack") if event.group == PARTY and len(foes) > 3:
            archers = sum(_voice(n, foe) == "archer" for foe in foes)
            if archers > 1:
                shooting = f"{capital(number(archers))} of the enemy can shoot"
                return "close", f"{shooting}, so there is no sense in waiting: {n.we} goes in."
            if len(foes) <= len(friends):
                return "attack", f"It is {odds}, so {n.we} goes in to end it quickly."
        case ev.Cast() if len(event.targets) > 3 and n.rebuilt.pieces[event.figure].hero:
            return event.spell, (
                f"{n.name(event.figure)} could spend the turn on one of them, but"
                f" {capital(event.spell)} can take {number(len(event.targets))} at a stroke."
            )
        case ev.Paused(rule="rest") if lost := sum(f.profile.rep - f.rep for f in friends):
            return "rest", (
                f"{capital(n.we)} is {counted(lost, 'point')} of Rep down, and each is a die fewer"
                " in the next fight. A rest seems worth the risk of being found."
            )
    return None


def _rep(figures: list[Figure]) -> int:
    return sum(figure.rep for figure in figures)


def speech_at(n: Narrator, event: ev.Event) -> tuple[str, str] | None:
    """The occasion, and a line from somebody who is there to say it."""
    occasion, speaker, about = _occasion(n, event)
    listeners = [hero for hero in n.standing if hero.id != about]
    if not (occasion and listeners) or (len(n.rebuilt.heroes) == 1 and occasion != "slays"):
        return None
    able = {hero.id: hero for hero in listeners}
    if speaker and speaker not in able:
        return None
    hero = able[speaker or n.vary("speaker", *able)]
    line = n.vary(f"speech {occasion}", *_lines()[occasion][_voice(n, hero)])
    line = filled(line, other=n.name(about)) if about else line
    return occasion, f"“{line}” — {hero.name}"


def _occasion(n: Narrator, event: ev.Event) -> tuple[str, str | None, str | None]:
    """Its name, who speaks if not just anybody, and of whom."""
    match event:
        case ev.WillsTested() if (fight := n.rebuilt.fight) and fight.against_main_body:
            return "faces", None, None
        case ev.Mustered(force=Force.WANDERERS) if n.rebuilt.fight:
            return "more", None, None
        case ev.StatusChanged():
            return _at_a_fall(n.rebuilt.pieces[event.figure], event)
        case ev.FightEnded(result=FightResult.WITHDREW):
            return "retreats", None, None
        case ev.Looted(rule="loot") if event.item:
            return "finds", event.figure, None
        case ev.Entered(area=None):
            return "leaves", None, None
    return "", None, None


def _at_a_fall(piece: Figure, event: ev.StatusChanged) -> tuple[str, str | None, str | None]:
    if piece.hero and event.status is Status.DEAD:
        return "mourns", None, piece.id
    if piece.hero and event.status is Status.READY:
        return "wakes", piece.id, None
    slain = piece.big_bad and event.by and event.status in (Status.OUT, Status.DEAD)
    return "slays" if slain else "", event.by, None


def _voice(n: Narrator, figure: Figure) -> str:
    rules, profile = n.setup.rules, figure.profile
    traits = [rules.traits[name] for name in profile.traits if name in rules.traits]
    for flag in ("caster", "healer", "thief"):
        if any(getattr(trait, flag) for trait in traits):
            return flag
    if any(rules.weapons[name].range for name in profile.weapons if name in rules.weapons):
        return "archer"
    return "knight" if profile.ac >= _PLATE else "soldier"
