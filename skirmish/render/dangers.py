"""The alarm, the villain and the question at the door, in words for either front end."""

from skirmish.engine.view import View
from skirmish.model.decisions import Decision
from skirmish.rules.exploring.door import Attempt, worth_of
from skirmish.text.english import a, common, crowd


def alarm_words(view: View) -> str:
    if view.alarm is None:
        return ""
    return f"alarm {view.alarm} {view.rules.alarm.stage_at(view.alarm)[0]}".strip()


def alarm_cost(view: View, points: int, how_often: str = "") -> str:
    return f" (alarm +{points}{how_often})" if points and view.alarm is not None else ""


def villain_words(view: View) -> str:
    """Who it is, and as much of its weakness as the party knows."""
    if not (villain := view.villain):
        return ""
    kind = villain.profile.name
    words = villain.name + f", {a(common(kind))}" * (kind != villain.name)
    if not villain.weakness:
        return words
    return f"{words}; weakness: {villain.weakness if view.weakness_known else 'not yet known'}"


def door_prompt(view: View, decision: Decision) -> str:
    band = view.groups[decision.about]
    named = [each for each in band.ready if each.big_bad and view.villain]
    others = crowd((each.profile.name for each in band.ready if each not in named), most=4)
    who = ", with ".join(filter(None, [*(each.name for each in named), others]))
    odds = f"{worth_of(band)} CV against your {view.party_cv}"
    return f"Just ahead: {who} ({odds}). You have not been seen."


def door_label(attempt: Attempt) -> str:
    """With the chance of each upshot that differs from a plain fight, the best first."""
    if len(attempt.upshots) == 1:
        return ": ".join(filter(None, (attempt.way.label, attempt.upshots[0].text)))
    shares: dict[str, float] = {}
    for upshot, chance in zip(attempt.upshots, attempt.chances, strict=True):
        if upshot.text and chance:
            text = upshot.text + f" for {upshot.toll} gold" * bool(upshot.toll)
            shares[text] = shares.get(text, 0) + chance
    risks = "; ".join(
        f"{max(chance, 0.01):.0%} {text}" for text, chance in reversed(shares.items())
    )
    return f"{attempt.way.label} ({attempt.figure.name}): {risks or 'no chance'}"
