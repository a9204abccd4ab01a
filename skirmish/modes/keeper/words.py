"""A quest's questions and options, and how it stands, in plain words."""

from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Option, Question, Verb
from skirmish.model.results import Outcome, Status
from skirmish.model.state import ENEMY
from skirmish.modes.keeper.boss import as_grown
from skirmish.modes.keeper.events import spoken
from skirmish.modes.keeper.settings import Cause, KeeperSettings
from skirmish.modes.keeper.state import quest_in
from skirmish.rules.figures.abilities import abilities_of


def opening(box: KeeperSettings, usual: list[str]) -> list[str]:
    """Less the last sentence, which is about PEFs."""
    warning = f"Each rest, return from death and treasure makes the {_boss(box)} stronger."
    return [*usual[:-1], warning]


def ending(box: KeeperSettings, outcome: Outcome | None, usual: list[str]) -> list[str]:
    way_out = usual[0]
    if outcome is not Outcome.SUCCESS:
        return [way_out, f"Quest {box.number} is lost."]
    verdict = f"The {_boss(box)} is slain, and quest {box.number} is won."
    if box.number == len(box.quests):
        return [way_out, verdict, "It was the last."]
    return [way_out, verdict, f"The trail leads on to {box.quests[box.number].title}."]


def goal(view: View) -> str:
    box, progress = quest_in(view)
    if view.objective_met:
        return f"the {_boss(box)} is slain"
    if view.objective_lost:
        fled = any(f.big_bad and f.status is Status.FLED for f in view.figures.values())
        return f"the {_boss(box)} has escaped" if fled else "the quest is lost"
    facts = [f"slay the {_boss(box)} (might {progress.might})"]
    if wards := box.sheet.wards - progress.wards_broken:
        facts.append(f"wards: {wards}")
    if (candles := box.sheet.candles - progress.returns) < len(view.party.figures):
        facts.append(f"candles: {candles}")
    if progress.hand:
        facts.append(f"cards: {', '.join(map(spoken, progress.hand))}")
    return "; ".join(facts)


def prompt(view: View, decision: Decision) -> str | None:
    box, progress = quest_in(view)
    match decision.kind:
        case Question.KIT:
            might = int(decision.about) * box.helping(Cause.KIT)
            return f"The kit that the party has kept would give the {_boss(box)} {might} might."
        case Question.CARD if decision.side == ENEMY:
            return "Keeper, which event do you play?"
        case Question.CARD:
            return "There is time for a potion or a spell before the fight opens."
        case Question.GROWTH:
            boss = as_grown(box, progress, view.rules)
            can = abilities_of(boss, view.rules)
            stats = f"Rep {boss.rep}, AC {can.ac}, wounds {can.crew}"
            return f"Keeper, how does the {_boss(box)} ({stats}) grow?"
    return None


def label(view: View, decision: Decision, option: Option) -> str | None:
    box, progress = quest_in(view)
    match decision.kind, option.verb:
        case _, Verb.PLAY:
            return f"{spoken(option.subject)}: {box.cards[option.subject].text}"
        case Question.GROWTH, _:
            return f"{spoken(option.subject)}: {box.gifts[option.subject].text}"
        case Question.CARD | Question.KIT, Verb.STOP:
            return "Keep it all" if decision.kind is Question.KIT else "Keep the cards"
        case _, Verb.DROP:
            hero, _, item = option.subject.rpartition(".")
            return f"Give up {view.figures[hero].name}'s {box.kit[int(item) - 1]} for good"
        case _, Verb.FETCH:
            shrine = int(option.subject)
            dead = [view.figures[h].name for h, s in progress.spirits.items() if s.shrine == shrine]
            turns = view.routes().turns[shrine]
            far = f"{turns} turn{'s' * (turns > 1)} away"
            way = f"at the shrine in {view.dungeon.areas[shrine].name}, {far}"
            deed = f"Meet {' and '.join(dead)} {way}" if turns else f"Wait for {' and '.join(dead)}"
            return f"{deed} ({_cost(box, Cause.RETURN)} a return)"
    if decision.kind is not Question.EXPLORE:
        return None
    return {
        Verb.RANSACK: f"Search the furniture ({_cost(box, Cause.TREASURE)} for a treasure)",
        Verb.REST: f"Rest for {view.rules.rest.turns} turns ({_cost(box, Cause.REST)})",
        Verb.BREAK: "Break the ward (the boss loses a wound; the keeper plays an event)",
    }.get(option.verb)


def _boss(box: KeeperSettings) -> str:
    return box.bosses[box.sheet.boss].name.lower()


def _cost(box: KeeperSettings, cause: Cause) -> str:
    return f"+{box.helping(cause)} might"
