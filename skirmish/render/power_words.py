"""Traits, actions and conditions in plain English, made from their data alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from skirmish.model import events as ev
from skirmish.model.powers import Action, Modifier, Trigger, as_names, filled
from skirmish.model.rulebook import Rulebook, Trait
from skirmish.model.state import UNTIL, Figure
from skirmish.rules.effects.uses import charges_left, times_used
from skirmish.text.english import capital, counted, listed, spaced, times
from skirmish.text.safety import harmless

POWER_RULES = ("powers", "actions", "spells", "finds", "alarm", "door", "trap_kinds")
"""An effect's events have one of these, unless it belongs to a rule of the book."""

_MOMENTS = {
    "at_door": "at the door of a room that is held",
    "fight_begins": "when a fight begins",
    "jammed": "when the press keeps it from the enemy",
    "is_hit": "when it is hit",
    "after_melee": "after a round of melee",
    "would_fall": "when it would fall",
    "fells": "when it fells another",
    "turn_ends": "when a turn ends",
    "fight_ends": "when a fight ends",
    "enters": "when it enters an area",
    "works": "when the party works at a task",
}
_STATS = {
    "wills": "dice in a Test of Wills",
    "resist": "dice against shots and spells",
    "test": "target in pass tests",
    "ac": "AC",
    "impact": "Impact",
    "move": "Move",
}
_WHO = {
    "self": "it",
    "other": "the other",
    "target": "the target",
    "group": "each of its group",
    "followers": "each of its followers",
    "adjacent": "each figure next to it",
    "leader": "its leader",
    "front": "whoever is in front",
    "heroes": "each hero",
    "enemies": "each enemy",
    "specialist": "the best at locks and traps",
    "fastest": "the fastest of its group",
    "holiest": "the best Healer or Caster",
    "friends": "each of its friends",
    "chief": "the enemy's leader",
}
_LASTING = {
    "fight": "until the fight ends",
    "rest": "until it rests",
    "crawl": "until the crawl ends",
    "ever": "for good",
}
_FACTS = {
    "out": "out of the fight",
    "losing": "on a side that is half down",
    "able": "able to act",
    "engaged": "in contact",
    "casts": "a Caster",
    "thief": "a Thief",
    "healer": "a Healer",
    "hero": "a hero",
    "big_bad": "the Big Bad",
    "near_friend": "near a friend",
}
_OCCASIONS = {
    "first_round": "the first round",
    "first_time": "the first time",
    "fighting": "during a fight",
    "chamber": "in a chamber",
    "won": "a victory",
    "doorway": "a fight at a door",
}
_NOUNS = {"big_bad": "the Big Bad", "weakness": "the villain's weakness"}
_STATUSES = {"ready": "gets up", "out": "is put out", "dead": "dies", "fled": "flees"}
_EFFECTS = {
    "hit": "{who} takes a hit of Impact {value}",
    "gain": "{who} gains {value}",
    "lose": "{who} loses {value}",
    "summon": "summon {value}",
    "muster": "summon {value} CV from the army list",
    "push": '{who} is pushed {value}"',
    "trap": "{who} springs a level {value} trap",
    "gold": "the party gains {value} gold",
    "steal": "the party loses {value} gold",
    "give": "{who} is given the {value}",
    "find": "the party comes upon the {value}",
    "later": "the {value} waits in the next room",
    "ambush": "a band worth {value}% of the party attacks",
    "loot": "the party finds a {value} item",
    "reinforce": "a band worth {value}% of the party joins the enemy",
    "sentry": "help is sent for",
    "fail": "the objective is lost",
    "wanderers": "wanderers are drawn",
    "run_down": "a Big Bad who has fled is run down",
    "join": "the party is joined by {value[called]}",
    "lighten": "the wound is one step lighter",
}
_REVEALED = {
    True: "the map is revealed",
    "doors": "every secret door shows itself",
    "weakness": "the villain's weakness is learnt",
}
_DETAILS = {"to", "if", "say", "for", "add", "rows", "then", "needs", "results", "read_as"}
_DETAILS |= {"do", "tell", "news", "extra_die", "tally"}
_STATE_ENDINGS = ("ed", "ed out", "en", "orn", "rnt", "wsy", "zzy", "uck", "blind", "asleep")
_BOUNDS = ("at_least", "at_most")
_PASSES = ("pass2", "pass1", "pass0")
_SEEN = (ev.RepChanged, ev.StatusChanged, ev.ConditionChanged, ev.Moved, ev.Looted, ev.Mustered)


def is_felt(trigger: ev.Triggered, following: ev.Event | None) -> bool:
    """A figure's trigger has done something that can be seen, and that does not name it."""
    return bool(trigger.figure) and isinstance(following, _SEEN) and following.rule == trigger.rule


def is_a_state(condition: str) -> bool:
    """A figure *is* "stuck" or "poisoned", but *has* "the shakes" or "venom"."""
    name = condition.rpartition("/")[2]
    doing = name.endswith("ing") and not name.endswith(("ssing", " ring", "sting"))
    return doing or name.endswith(_STATE_ENDINGS) or name.startswith(("on ", "in "))


def changed(who: str, change: ev.ConditionChanged) -> str:
    """Such as "Ada is poisoned", and "Ada and Bo are rid of the shakes"."""
    be, s = ("is", "s") if len(change.figures) == 1 else ("are", "")
    if is_a_state(change.condition):
        verb = be if change.gained else f"{be} no longer"
    elif change.harmful:
        verb = f"suffer{s} from" if change.gained else f"{be} rid of"
    else:
        verb = f"gain{s}" if change.gained else f"lose{s}"
    return f"{who} {verb} {change.condition.rpartition('/')[2]}"


def sentence(words: str) -> str:
    words = words.strip()
    return capital(words) + "." * words[-1:].isalnum()


def _sentences(parts: Sequence[str]) -> str:
    """The first is its author's, who may end it as they like."""
    rest = [f"{capital(part)}." for part in parts[1:] if part]
    return harmless(" ".join([sentence(parts[0]), *rest]).strip())


def trait_words(trait: Trait) -> str:
    """Its author's text, and then what it does."""
    ends = [_moment(on) for on in trait.ends_on]
    return _sentences(
        [
            trait.text,
            *map(_modifier, trait.modifiers),
            *map(_trigger, trait.triggers),
            f"grants {listed(trait.grants)}" * bool(trait.grants),
            f"it cannot {' or '.join(trait.forbids)}" * bool(trait.forbids),
            f"immune to {listed(trait.immune)}" * bool(trait.immune),
            f"ends {', or '.join(ends)}" * bool(ends),
            f"fills the {trait.slot} slot" * bool(trait.slot),
        ]
    )


def action_words(action: Action) -> str:
    target = action["target"]
    aim = {"enemy": "an enemy", "friend": "a friend", "self": "itself"}[target["side"]]
    aim += "'s whole group" * (target.get("group", False) and aim != "itself")
    aim += {"out": " who is down", "any": ", up or down"}.get(target.get("status", ""), "")
    aim += f' within {target["within"]}"' if "within" in target else ""
    aim += f', and all within {target["burst"]}" of it' if "burst" in target else ""
    how = {"casting": "a spell, cast on", "shooting": "shot at", None: "used on"}
    how_used = f"{how[action.get('roll')]} {aim}{_if(target)}"
    how_used += f", against {counted(action['against'], 'die')}" if "against" in action else ""
    return _sentences(
        [
            action.get("text", ""),
            f"for the leader, at any {action['feature']}" if "feature" in action else how_used,
            _effects(action["do"], "it" if aim == "itself" else "the target"),
            f"{times(action['uses'])} in a crawl" if "uses" in action else "",
        ]
    )


def effects_words(effects: Sequence[Mapping[str, Any]]) -> str:
    """What they do to a figure."""
    return sentence(_effects(effects, "it"))


class Power(NamedTuple):
    heading: str
    text: str
    working: str
    """Exactly what it does, where that is not already its `text`."""


def powers_of(figure: Figure, rules: Rulebook, turn: int) -> list[Power]:
    """Each of its conditions, traits and actions."""
    notes = {name: _lasts(until, turn) for name, until in figure.conditions}
    for name in filter(rules.traits.__contains__, figure.profile.traits):
        notes.setdefault(name, "")
        if left := charges_left(figure.profile, name, rules):
            notes[name] = f"{counted(left, 'charge')} left"
    rows = [
        _power(
            name, note, rules.traits[name].text, trait_words(evolve(rules.traits[name], text=""))
        )
        for name, note in notes.items()
    ]
    for can in figure.abilities.actions:
        left = can.action.get("uses", 0) - times_used(figure, can.name)
        note = f"action, {counted(left, 'use')} left" if "uses" in can.action else "action"
        rows.append(_power(can.name, note, "", action_words(can.action)))
    return rows


def _power(name: str, note: str, text: str, working: str) -> Power:
    heading, text = harmless(capital(name) + f" ({note})" * bool(note)), _sentences([text])
    return Power(heading, text, working) if text else Power(heading, working, "")


def _lasts(until: int, turn: int) -> str:
    ends = {last: _LASTING[name] for name, last in UNTIL.items()}
    return ends.get(until) or f"until {'this turn' if until <= turn else f'turn {until}'} ends"


def _moment(on: str) -> str:
    return _MOMENTS.get(on, f"when it {spaced(on)}")


def _modifier(modifier: Modifier) -> str:
    stat = _STATS.get(modifier["stat"], f"{modifier['stat']} dice")
    whose = "its opponent's" if modifier.get("of") == "other" else "its"
    if "set" in modifier:
        return f"sets {whose} {stat} to {modifier['set']}{_if(modifier)}"
    return f"{modifier['add']:+} to {whose} {stat}{_if(modifier)}"


def _trigger(trigger: Trigger) -> str:
    once = "once in a crawl, " * trigger.get("once", False)
    done = _effects(trigger.get("do", ()), "it")
    return f"{once}{_moment(trigger['on'])}{_if(trigger)}: {done}" if done else ""


def _if(power: Mapping[str, Any]) -> str:
    return f", if {_filter(power['if'])}" if power.get("if") else ""


def _filter(wanted: Mapping[str, Any], who: str = "it") -> str:
    return " and ".join(_clause(key, wanted, who) for key in wanted if key not in _BOUNDS)


def _clause(key: str, wanted: Mapping[str, Any], who: str) -> str:
    value = wanted[key]
    match key:
        case "self" | "other" | "party":
            return _filter(value, _WHO.get(key) or f"{_bounds(wanted) or 'one'} of the party")
        case "any" | "all":
            return _joined(key, value, who)
        case "not":
            return f"it is not so that {_filter(value, who)}"
        case "has" | "lacks" | "called":
            kinds = f"is any kind of {' or '.join(as_names(value))}"
            return f"{who} {kinds if key == 'called' else f'{key} {listed(as_names(value))}'}"
        case "with" | "testing":
            return f"it is {'by' if key == 'with' else 'for'} {' or '.join(as_names(value))}"
        case "named" | "purse":
            return f"{who} is {value}" if key == "named" else f"the party has {value} gold or more"
        case "counter":
            return f"the count of {value} is {_bounds(wanted) or 'above 0'}"
        case "turn" | "room":
            bounds = wanted if value is True else value
            return f"the {key} is {_bounds(bounds) if isinstance(bounds, Mapping) else value}"
    if not isinstance(value, bool):
        values = value if isinstance(value, list) else [str(value)]
        return f"{_NOUNS.get(key, spaced(key))} is {' or '.join(values)}"
    subject = "it" if key in _OCCASIONS else who
    return f"{subject} is {'not ' * (not value)}{(_OCCASIONS | _FACTS).get(key, spaced(key))}"


def _joined(key: str, filters: Sequence[Mapping[str, Any]], who: str) -> str:
    had = [listed(as_names(each["has"])) for each in filters if each.keys() == {"has"}]
    if key == "any" and len(had) > 2:
        rest = [_filter(each, who) for each in filters if each.keys() != {"has"}]
        return " or ".join([*rest, f"{who} has one of {', '.join(had)}"])
    joint = " or " if key == "any" else " and "
    return "either " * (key == "any") + joint.join(_filter(each, who) for each in filters)


def _bounds(bounds: Mapping[str, Any]) -> str:
    return " and ".join(f"{spaced(k)} {bounds[k]}" for k in _BOUNDS if k in bounds)


def _effects(effects: Sequence[Mapping[str, Any]], usual: str) -> str:
    told = ((", and ".join(_deeds(effect, usual)), _if(effect)) for effect in effects)
    return ", then ".join(deeds + when for deeds, when in told if deeds)


def _deeds(effect: Mapping[str, Any], usual: str) -> Iterator[str]:
    who = _WHO.get(effect.get("to", ""), usual)
    for key, value in effect.items():
        if key in _DETAILS or key in _PASSES or value is False:
            continue
        if key == "rep":
            yield f"{who} {'loses' if value < 0 else 'regains up to'} {abs(value)} Rep"
        elif key == "status":
            yield f"{who} {_STATUSES[value]}"
        elif key == "reveal":
            yield _REVEALED[value]
        elif key == "count":
            yield f"{effect.get('add', 1):+} to the count of {value}"
        elif key == "each":
            whom = _WHO[value] if isinstance(value, str) else _filter(value, "each hero who")
            yield f"for {whom}: {_effects(effect.get('do', ()), 'it')}"
        elif (key, value) == ("trap", "rolled"):
            yield f"{who} springs a trap"
        elif key in ("test", "roll", "choose", "challenge"):
            yield _branching(key, effect, who)
        else:
            words = _EFFECTS.get(key, f"{spaced(key)} {{value}}").format(who=who, value=value)
            yield words + _lasting(key, effect.get("for"))


def _lasting(key: str, lasting: int | str | None) -> str:
    if isinstance(lasting, int) and key in ("gain", "lose"):
        return f" {'for' if key == 'gain' else 'after'} {counted(lasting, 'turn')}"
    return f" {_LASTING[lasting]}" if isinstance(lasting, str) and key == "gain" else ""


def _branching(key: str, effect: Mapping[str, Any], who: str) -> str:
    names = {"self": "it", "other": "the other", "target": "the target"}
    branches = [
        *((f"pass {name[-1]}", effect.get(name, ())) for name in _PASSES),
        *((row["roll"], row.get("do", ())) for row in effect.get("rows", ())),
        *((spaced(result), do) for result, do in effect.get("then", {}).items()),
        *((filled(c["label"], **names), c.get("do", ())) for c in effect.get("choose", ())),
    ]
    told = [(name, _effects(do, who)) for name, do in branches]
    results = [f"{name}: {done or 'nothing'}" for name, done in told if done or key == "choose"]
    against = "Rep" if effect[key] == "rep" else effect[key]
    lead = {"test": f"{who} tests against {against}", "roll": f"roll {against}"}
    lead["challenge"] = f"{who} tries a challenge that is {against}"
    return lead.get(key, "choose") + f" ({'; '.join(results)})" * bool(results)
