"""The alarm, the villain and the question at the door, in words for either front end."""

from skirmish.engine.view import View
from skirmish.model.dangers import ALARM
from skirmish.model.decisions import Decision
from skirmish.rules.exploring.door import Attempt, worth_of
from skirmish.text.english import a, capital, common, crowd


def alarm_words(view: View) -> str:
    if view.alarm is None:
        return ""
    return f"alarm {view.alarm} {view.rules.alarm.stage_at(view.alarm)[0]}".strip()


def alarm_cost(view: View, points: int, how_often: str = "") -> str:
    return f" (alarm {points:+}{how_often})" if points and view.alarm is not None else ""


def what_is_known(view: View) -> dict[str, str]:
    """Of the villain and the alarm, under headings."""
    known = {}
    if villain := view.villain:
        kind = villain.profile.name
        who = f"{capital(a(common(kind)))}. " * (kind != villain.name)
        known[villain.name] = (who + villain.spoken(villain.motive)).strip()
        if weakness := view.rules.traits.get(villain.weakness):
            told = f"{capital(villain.weakness)}. {weakness.text}"
            known["Weakness"] = told if view.weakness_known else "Not yet known."
    if view.alarm is not None:
        stages = sorted(view.rules.alarm.stages.items(), key=lambda each: each[1].at)
        known |= {f"From alarm {stage.at}, {name}": stage.text for name, stage in stages}
    return known


def door_prompt(view: View, decision: Decision) -> str:
    band = view.groups[decision.about]
    named = [each for each in band.ready if each.big_bad and view.villain]
    others = crowd((each.profile.name for each in band.ready if each not in named), most=4)
    who = ", with ".join(filter(None, [*(each.name for each in named), others]))
    odds = f"{worth_of(band)} CV against your {view.party_cv}"
    return f"Just ahead: {who} ({odds}). You have not been seen."


def door_label(view: View, attempt: Attempt) -> str:
    """With the chance of each upshot that differs from a plain fight, the best first."""
    noise = [
        sum(effect.get("add", 1) for effect in upshot.do if effect.get("count") == ALARM)
        for upshot in attempt.upshots
    ]
    certain = max(0, min(noise))
    label = attempt.way.label + alarm_cost(view, certain)
    if len(attempt.upshots) == 1:
        return ": ".join(filter(None, (label, attempt.upshots[0].text)))
    shares: dict[str, float] = {}
    for upshot, chance, points in zip(attempt.upshots, attempt.chances, noise, strict=True):
        toll = f" for {upshot.toll} gold" * bool(upshot.toll)
        if chance and (text := upshot.text + toll + alarm_cost(view, points - certain)):
            shares[text] = shares.get(text, 0) + chance
    risks = "; ".join(f"{max(share, 0.01):.0%} {text}" for text, share in reversed(shares.items()))
    return f"{label}, by {attempt.figure.name}: {risks or 'no chance'}"
