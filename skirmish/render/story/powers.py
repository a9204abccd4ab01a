"""Spells, actions and triggers in the story: their authors' words, or else plain ones."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from skirmish.model import events as ev
from skirmish.model.powers import as_names, filled
from skirmish.model.results import CastResult, Status
from skirmish.render.power_words import POWER_RULES, changed, is_felt, sentence
from skirmish.render.rebuilt_state import RebuiltFight
from skirmish.render.story.narrator import Beat, Moment, Narrator, Need, agree
from skirmish.render.story.record import Record
from skirmish.text.english import a, capital, listed, number, ordinal, times

Deed = ev.Cast | ev.Used
_FATES = {Status.OUT: "is struck down", Status.DEAD: "is killed", Status.FLED: "runs off"}


def powers_in_a_fight(
    n: Narrator, record: Record, battle: RebuiltFight, we: str
) -> Iterator[Moment]:
    """Each side's use of each action is told once, and so is each thing that happens by itself."""
    tries: dict[tuple[bool, str], list[tuple[int, Deed]]] = {}
    told: set[str] = set()
    for at, event in enumerate(record.events):
        if isinstance(event, Deed):
            # One that belongs to a rule of the book is told by what comes of it.
            if event.rule in POWER_RULES:
                side = n.rebuilt.pieces[event.figure].hero
                tries.setdefault((side, _name_of(event)), []).append((at, event))
        elif _comes_too_late(record, at, event):
            continue
        elif not (topic := _topic(event)) or topic not in told:
            over = record.ended_at is not None and at > record.ended_at
            if beat := _by_itself(n, event) or (fate(n, event) if over else None):
                told.add(topic)
                yield at, *beat
            elif isinstance(event, ev.Triggered) and _is_felt(
                event, record.events[at + 1 : at + 2]
            ):
                told.add(topic)
                text = f"{n.name(event.figure)}'s {capital(event.source)} takes effect."
                yield at, _need(n, topic, Need.ASIDE, Need.EVENT), text
    for attempts in tries.values():
        yield from _attempts(n, record, battle, we, attempts)


def _comes_too_late(record: Record, at: int, event: ev.Event) -> bool:
    """Mere words on how it takes a blow are not for the blow that has felled it."""
    if not (isinstance(event, ev.Triggered) and event.on == "is_hit"):
        return False
    fell = any(fall.figure == event.figure and fall.at < at for fall in record.enemy_falls)
    return fell and not any(is_felt(event, each) for each in record.events[at + 1 : at + 2])


def _is_felt(trigger: ev.Triggered, following: Sequence[ev.Event]) -> bool:
    """A condition that is gained, and a summons, speak for themselves."""
    return any(
        is_felt(trigger, event) and not isinstance(event, ev.ConditionChanged | ev.Mustered)
        for event in following
    )


def power_on_the_way(n: Narrator, event: ev.Event) -> Beat | None:
    """Between fights."""
    match event:
        case ev.Used() if event.say or event.rule in POWER_RULES:
            target = n.names(event.targets[:1] or [event.figure])
            return Beat(_need(n, event.action, Need.EVENT), sentence(_deed(n, event, target, None)))
        case ev.Looted() if event.rule in POWER_RULES:
            return windfall(n, event)
    if (topic := _topic(event)) and n.said(topic) > 1:
        return None
    return _by_itself(n, event) or fate(n, event)


def an_item(name: str) -> str:
    uncounted = name.endswith(("armour", "armor", "water", "brandy", "s")) and name[-2:] != "ss"
    return name if uncounted else a(name)


def windfall(n: Narrator, loot: ev.Looted) -> Beat:
    if loot.item:
        return Beat(Need.TURNING_POINT, f"{n.name(loot.figure)} comes by {an_item(loot.item)}.")
    how = "poorer" if loot.gold < 0 else "richer"
    return Beat(Need.COLOUR, f"{n.we} is the {how} by {abs(loot.gold)} gold.")


def _topic(event: ev.Event) -> str:
    """What it shares with its repeats. Nothing, for what is always worth telling."""
    match event:
        case ev.Triggered(figure=str()):
            return f"trigger {event.source} {event.on} {bool(event.say)}"
        case ev.Triggered() | ev.Said() if event.rule in POWER_RULES:
            return f"words {event.say}"
        case ev.ConditionChanged() if event.rule == "powers":
            return f"condition {event.condition} {event.gained}"
    return ""


def _need(n: Narrator, topic: str, again: Need, first: Need = Need.TURNING_POINT) -> Need:
    n.vary(topic, "")
    return again if n.said(topic) > 1 else first


def _by_itself(n: Narrator, event: ev.Event) -> Beat | None:
    match event:
        case ev.Said(rule="big_bad"):
            return None  # The meeting has told it.
        case ev.Triggered() | ev.Said() if event.say:
            target = event.target if isinstance(event, ev.Said) else None
            figures = {"self": event.figure, "other": event.other or target}
            figures["target"] = target or event.other or event.figure
            text = filled(event.say, **{key: n.name(id_) for key, id_ in figures.items() if id_})
            first = Need.TURNING_POINT if event.figure else Need.ESSENTIAL
            topic = _topic(event)
            return Beat(_need(n, topic, Need.ASIDE, first) if topic else first, sentence(text))
        case ev.ConditionChanged(rule="powers", gained=True):
            need = _need(n, _topic(event), Need.ASIDE, Need.EVENT)
            return Beat(need, f"{changed(n.names(event.figures), event)}.")
        case ev.Found():
            return Beat(Need.TURNING_POINT, sentence(f"The choice is made: {event.choice}"))
        case ev.Joined() if event.rule in POWER_RULES:
            who = listed([figure.name for figure in event.figures], 4)
            return Beat(Need.EVENT, f"{n.we} is joined by {who}.")
        case ev.ObjectiveChanged() if event.text:
            if len(n.setup.scenario.objectives) == len(n.setup.scenario.own_objectives) == 1:
                how = f"is done, if {n.we} can get out" if event.met else "is now past doing"
                return Beat(Need.ESSENTIAL, f"The task {how}.")
            how = "That is one thing done" if event.met else "Now it cannot be done"
            return Beat(Need.ESSENTIAL, f'{how}: "{sentence(event.text)}"')
    return None


def fate(n: Narrator, event: ev.Event) -> Beat | None:
    """A hero who is felled with no fight to tell of it."""
    if not isinstance(event, ev.StatusChanged) or event.rule not in POWER_RULES:
        return None
    end = n.rebuilt.pieces[event.figure].hero and _FATES.get(event.status)
    return Beat(Need.ESSENTIAL, f"{n.name(event.figure)} {end}.") if end else None


def _name_of(deed: Deed) -> str:
    return deed.spell if isinstance(deed, ev.Cast) else deed.action


def _works(deed: Deed) -> bool:
    return deed.result is CastResult.WORKS if isinstance(deed, ev.Cast) else deed.works


def _attempts(
    n: Narrator, record: Record, battle: RebuiltFight, we: str, tries: Sequence[tuple[int, Deed]]
) -> Iterator[Moment]:
    name, ours = _name_of(tries[0][1]), n.rebuilt.pieces[tries[0][1].figure].hero
    action = n.setup.rules.actions.get(name)
    if (
        action
        and "say" not in action
        and "roll" in action
        and [*map(list, action["do"])] == [["hit"]]
    ):
        return  # Like an arrow, a plain bolt is told only if it fells somebody.
    if not (worked := [(at, deed) for at, deed in tries if _works(deed)]):
        if ours and len(tries) > 1:
            users = list(dict.fromkeys(deed.figure for _, deed in tries))
            who = f"{n.names(users)} {agree(len(users), 'tries', 'try')} {capital(name)}"
            yield tries[0][0], Need.EVENT, f"{who} {times(len(tries))}, and it never takes."
        return
    at, deed = worked[0]
    effects = takewhile(lambda e: not isinstance(e, Deed | ev.Activation), record.events[at + 1 :])
    changes = (e for e in effects if isinstance(e, ev.ConditionChanged) and e.rule == deed.rule)
    change = next(changes, None)
    targets = deed.targets or (change.figures if change else (deed.figure,))
    whole_group = action and action["target"].get("group") and len(targets) > 1
    whom = _band(n, battle, we, targets) if whole_group else n.name(targets[0])
    text = _deed(n, deed, whom, change)
    failures = sum(before < at and other.figure == deed.figure for before, other in tries)
    if ours and failures:
        text = f"at the {ordinal(failures + 1)} attempt, {text}"
    if ours and len(worked) > 1 and battle.against_main_body and text[-1:].isalnum():
        again = times(len(worked) - 1)
        trick = n.vary("again", f"; it works {again} more", f", a trick that works {again} more")
        text += trick if isinstance(deed, ev.Cast) else f", and does so {again} more"
    usual = Need.EVENT if len(targets) > 2 or not ours else Need.ASIDE
    yield at, _need(n, name, usual), sentence(text)


def _band(n: Narrator, battle: RebuiltFight, we: str, targets: Sequence[str]) -> str:
    count = len(targets)
    if n.rebuilt.pieces[targets[0]].hero:
        return we
    if count < len(battle.enemies):
        return f"{number(count)} of {n.them(battle.enemies)}"
    return "both" if count == 2 else n.vary("all", "the lot", f"all {number(count)}")


def _deed(n: Narrator, deed: Deed, whom: str, change: ev.ConditionChanged | None) -> str:
    """With no full stop. Its author's phrasings go in rotation, so that none grows stale."""
    name, user = _name_of(deed), n.name(deed.figure)
    action = n.setup.rules.actions.get(name)
    if phrasings := as_names((action and action.get("say")) or deed.say or []):
        words = n.vary(f"words {name}", *phrasings)
        return filled(words, self=user, target=whom, other=whom).strip().removesuffix(".")
    text = f"{user} {'casts' if isinstance(deed, ev.Cast) else 'uses'} {capital(name)}"
    if change:
        return f"{text}, and {changed(n.names(change.figures), change)}"
    return text if deed.targets in ((), (deed.figure,)) else f"{text} on {whom}"
