"""Questions and their options in plain words, for either front end."""

from collections.abc import Callable, Iterable, Iterator

from skirmish.dungeon.geometry.routes import far_side
from skirmish.engine.view import View
from skirmish.model.chapters import Throw
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.dungeon import AreaKind, DoorState, Link, LinkKind, distance, xy
from skirmish.model.powers import Action, Filter, Objective, every_effect, filled
from skirmish.model.results import CrisisResult, Lapse
from skirmish.model.state import ENEMY, Figure
from skirmish.modes.variant import variant_of
from skirmish.render.dangers import alarm_cost, door_label, door_prompt
from skirmish.render.order_words import GIVEN, lapse_words
from skirmish.rules.explanations import explain
from skirmish.rules.exploring.going_on import nearest_way, ways_among
from skirmish.text.english import capital

_PLAIN = {
    Verb.ENTER: "Go in",
    Verb.GO: "Walk back to a known area",
    Verb.TRAP: "Deal with the trap",
    Verb.DRINK: "Drink from the fountain",
    Verb.ORDER: "Change the marching order",
    Verb.RETRY: "Roll again (only pass 2 will do)",
    Verb.CHARGE: "Charge",
    Verb.FIRE: "All shoot and cast at will",
    Verb.EACH: "Direct each figure",
    Verb.ADVANCE: "Advance on the enemy",
    Verb.WAIT: "Do nothing more",
    Verb.LATER: "Let another go first",
    Verb.NEXT: "Name who goes next",
    Verb.FOLLOW: "Follow the order",
    Verb.DIE: "Die",
    Verb.NEAR: "Name them",
    Verb.DECLARE: "Any procedure: see help",
}
_CRISES = {
    CrisisResult.FIGHT_ON: "Fight on",
    CrisisResult.SOME_FLEE: "Let the weakest flee",
    CrisisResult.ALL_FLEE: "Everyone runs, leaving the fallen",
}
_CAUSES = {"leader_lost": "The leader is down", "half_down": "Half the side is down"}


def prompt(view: View, question: Decision | Throw) -> str:
    """It says whose decision it is, unless that is the one party's."""
    if isinstance(question, Throw):
        return _call_for_dice(view, question)
    words = _question(view, question)
    if question.side == ENEMY:
        return f"The enemy's decision. {words}"
    if view.many_sided:
        return f"{view.groups[question.side].figures[0].name}'s decision. {words}"
    return words


def _question(view: View, question: Decision) -> str:
    if words := variant_of(view.mode).prompt(view, question):
        return words
    name = view.figures[question.figure].name if question.figure else ""
    if words := _under_orders(view, question, name):
        return words
    match question.kind:
        case Question.EXPLORE:
            return _where(view)
        case Question.CHARGE_TEST:
            role, _, theirs = question.about.partition(" ")
            facts = f"The enemy passed {theirs}. " if theirs else ""
            charge = "the charge" if role == "charging" else "meeting the charge"
            return f"{facts}As a Star, {name} chooses the test for {charge}."
        case Question.CRISIS_TEST:
            return f"{_CAUSES[question.about]}. As a Star, {name} chooses what happens."
        case Question.CHOICE:
            asks = question.about.rstrip().endswith((".", "?", "!", '"'))
            words = capital(question.about) + "." * (not asks)
            asked = words if "?" in words else f"{words} What does {name or 'the party'} choose?"
            return f"{asked} {_what_they_mean(view, question)}".strip()
        case Question.MEASURE:
            return question.about
        case Question.DOOR:
            return door_prompt(view, question)
        case Question.GIVE:
            return f"Who takes the {question.about}?"
    return {
        Question.LOCKED_DOOR: "The door is locked.",
        Question.RETRY: f"{name} has found nothing yet.",
        Question.OPENING: "You have won the Test of Wills. How does the fight open?",
        Question.VOLLEY: "There is time for a volley.",
        Question.COUNTER: "The fighters who have not acted may move to meet the enemy.",
        Question.ORDERS: "Your side acts. What are its orders?",
        Question.ACTION: f"What does {name} do?",
        Question.DECLARE: "What happens on the table?",
        Question.CHEAT_DEATH: f"{name} is about to die.",
    }[question.kind]


def _under_orders(view: View, question: Decision, name: str) -> str:
    """Where orders stand, a question says why it is being asked."""
    orders = view.fight.orders.get(question.side) if view.fight else None
    if question.kind is Question.VOLLEY and not question.find(Verb.FIRE):
        return "There is time for a volley. What are the orders for this fight?"
    if orders and question.kind is Question.ACTION:
        if orders.new_chance:
            return f"{name} sees a new chance. What does {name} do?"
        if spent := _deeds(orders.deeds.get(question.figure or "", []), " or "):
            return f"There is no call for {spent} just now. What does {name} do at such times?"
        return f"What does {name} do, until further orders?"
    if not (orders and orders.lapse and question.kind in (Question.ORDERS, Question.COUNTER)):
        return ""
    if orders.lapse is Lapse.POWER_SHOWN:
        text = view.rules.traits[orders.cause].text if orders.cause in view.rules.traits else ""
        return f"{lapse_words(orders.lapse, orders.cause)} {text} What now?".replace("  ", " ")
    if orders.lapse is Lapse.ASKED:
        return ""
    who = orders.cause and view.figures[orders.cause].name
    return f"{lapse_words(orders.lapse, who)} What now?"


def _deeds(answers: Iterable[Answer], between: str) -> str:
    return between.join(dict.fromkeys(capital(each.action or each.verb) for each in answers))


def _order(view: View, verb: Verb, target: str | None) -> str:
    return filled(GIVEN[verb], target=_titled(view, view.figures[target]) if target else "")


def _lasting(view: View, decision: Decision, option: Option) -> str:
    """The label of an order that may stand; nothing for any other option."""
    if option.verb is Verb.ONWARD:
        way = nearest_way(ways_among(view.dungeon, decision.options), view.routes())
        if way.door is DoorState.JAMMED:
            return f"Go on, and break down the {way.heading} door"
        if way.a != view.party.area:
            return f"Go on, back through {view.dungeon.areas[way.a].name}"
        return f"Go on {way.heading}, to a fork or a find"
    if option.verb in GIVEN and option.verb is not Verb.STAND:
        return _order(view, option.verb, option.subject)
    if not (option.verb is Verb.CARRY and view.fight):
        return ""
    orders = view.fight.orders[decision.side]
    order = _order(view, orders.verb, orders.target)
    deeds = _deeds((each for told in orders.deeds.values() for each in told), ", ")
    return f"Carry on: {order[0].lower()}{order[1:]}" + f" ({deeds})" * bool(deeds)


def _where(view: View) -> str:
    area = view.party.area
    if area is None:
        return "The party stands outside."
    site, place = view.sites[area], view.dungeon.areas[area]
    trap = f", where a level {site.live_trap} {site.trap_kind or 'trap'} is still live"
    name = place.name + f" ({site.title})" * bool(site.title) + trap * bool(site.live_trap)
    return f"The party is {'on' if place.kind is AreaKind.STAIRS else 'in'} {name}."


def _call_for_dice(view: View, throw: Throw) -> str:
    rule = explain(view.rules).get(throw.rule)
    what = rule.title if rule else throw.rule.capitalize()
    who = view.figures[throw.figure].name if throw.figure else f"the {throw.side or 'lair'}"
    target = "" if throw.target is None else f", counting {throw.target} or under"
    return f"{what}: roll {throw.count}d{throw.sides} for {who}{target}."


def label(view: View, decision: Decision, option: Option) -> str:
    """What choosing an option means."""
    if decision.kind is Question.DOOR:
        attempt = view.attempt(decision, option)
        return door_label(view, attempt) if attempt else view.rules.door.ways[option.subject].label
    return variant_of(view.mode).label(view, decision, option) or _label(view, decision, option)


def goal(view: View) -> str:
    """What the party is here for, and how that stands."""
    words = variant_of(view.mode).goal(view)
    if view.objectives and not view.objective_lost:
        out = "now walk out" * (view.objective_met and not view.outcome)
        aims = [_objective(view, *each) for each in view.objectives]
        return "; ".join(filter(None, [*aims, words or out]))
    if words:
        return words
    if view.objective_met:
        return "the main body is beaten"
    foe = view.villain.name if view.villain else "the main body"
    return "the objective is lost" if view.objective_lost else f"find and defeat {foe}"


def _objective(view: View, objective: Objective, met: bool) -> str:
    """With the counts that it hangs on."""
    notes = ["done"] if met else list(_counts(view, objective["met"], "of"))
    notes += _counts(view, objective.get("lost", {}), "of at most", -1)
    return objective["text"].rstrip(". ") + f" ({', '.join(notes)})" * bool(notes)


def _counts(view: View, wanted: Filter, of: str, margin: int = 0) -> Iterator[str]:
    for part in (*wanted.get("any", ()), *wanted.get("all", ())):
        yield from _counts(view, part, of, margin)
    if name := wanted.get("counter"):
        count, needed = view.counters.get(name, 0), wanted.get("at_least", 1)
        if wanted.get("at_most"):
            yield f"{name} {count}"
        elif needed > 1:
            yield f"{name} {count} {of} {needed + margin}"


def _label(view: View, decision: Decision, option: Option) -> str:
    verb = option.verb
    actor = view.figures.get(decision.figure or "")
    if decision.kind is Question.ACTION and verb in (Verb.ATTACK, Verb.STAND, Verb.FIRE):
        return f"All the rest {'shoot at will' if verb is Verb.FIRE else verb}"
    if decision.kind is Question.EXPLORE and verb is Verb.WAIT:
        cost = alarm_cost(view, view.rules.alarm.waiting, " every other turn")
        return f"Wait for wanderers{cost}"
    if words := option.label or _PLAIN.get(verb) or _lasting(view, decision, option):
        return words
    if verb is Verb.WAY:
        return _told_apart(view, decision, option, _way)
    if verb is Verb.OPEN:
        return _told_apart(view, decision, option, _short_cut)
    if verb is Verb.SEARCH and option.subject:
        return f"Search the {option.subject} wall"
    if verb is Verb.PASS:
        return _passes(view, decision, int(option.subject))
    if verb in (Verb.USE, Verb.CHOOSE):
        return _action(view, decision, option)
    if option.subject:
        return _aimed(view, verb, actor, view.figures[option.subject])
    return _unaimed(view, decision, verb)


def _what_they_mean(view: View, decision: Decision) -> str:
    """Conditions at stake that an option names. More than two would crowd out the options."""
    terms = {
        f"{capital(name)}: {text}": None
        for option in decision.options
        for effect in every_effect(option.do)
        if (name := effect.get("gain")) and name in option.label.lower()
        if (text := view.rules.traits[name].text)
    }
    return f"({' '.join([*terms][:2])})" if terms else ""


def _unaimed(view: View, decision: Decision, verb: Verb) -> str:
    over = view.objective_met or view.objective_lost
    searched = view.party.area is not None and view.sites[view.party.area].searched
    main_body = view.fight and any(view.groups[group].main_body for group in view.fight.groups)
    engaged = decision.options[0].verb is Verb.FIGHT and not decision.find(Verb.WAIT)
    return {
        Verb.SEARCH: "Search again (cannot fail)" if searched else "Search for secret doors",
        Verb.REST: f"Rest for {view.rules.rest.turns} turns"
        + alarm_cost(view, view.rules.alarm.rest),
        Verb.LEAVE: "Go home" if over else "Give up and go home",
        Verb.BREAK: "Break it down"
        + (alarm_cost(view, view.rules.alarm.broken_door) or " (it will be heard)"),
        Verb.PICK: "Pick the lock (one try)",
        Verb.STOP: "Leave it",
        Verb.STAND: "Stand fast" if decision.kind is Question.COUNTER else GIVEN[Verb.STAND],
        Verb.WITHDRAW: "Withdraw (loses the objective)" if main_body else "Withdraw",
        Verb.MOVE: "Back out to a square" if engaged else "Move to a square",
        Verb.CHEAT: f"Cheat death (flee; -{view.rules.cheat_death.cost} Rep for good)",
    }[verb]


def _action(view: View, decision: Decision, option: Option) -> str:
    """Its author's label, which names its target somewhere."""
    action = view.rules.actions[option.action]
    actor = view.figures.get(decision.figure or "") or view.user_of(option)
    if option.subject and action["target"].get("group"):
        band = view.groups[option.subject]
        several = sum(other.action == option.action for other in decision.options) > 1
        target = "the enemy" if view.is_enemy(band) else "the whole group"
        target = f"{(band.ready or band.figures)[0].name}'s band" if several else target
    elif option.subject and option.subject != decision.figure:
        target = _titled(view, view.figures[option.subject])
    else:
        target = "yourself"
    return deed(option.action, action, actor.name if actor else "", target, bool(option.subject))


def deed(name: str, action: Action, doer: str, target: str, aimed: bool) -> str:
    plain = f"{'Cast' if action.get('roll') == 'casting' else 'Use'} {capital(name)}"
    words = action.get("label", plain + " on {target}" * aimed)
    if aimed and "{target}" not in words and "{other}" not in words:
        words += ": {target}"
    return filled(words, self=doer, target=target, other=target)


def _titled(view: View, figure: Figure) -> str:
    return f"{figure.name} ({variant_of(view.mode).chief})" if figure.big_bad else figure.name


def _aimed(view: View, verb: Verb, actor: Figure | None, target: Figure) -> str:
    name = _titled(view, target)
    if verb is Verb.SHOOT and actor and actor.square and target.square:
        return f'Shoot {name} at {distance(actor.square, target.square)}"'
    return {
        Verb.FIGHT: f"Attack {name}",
        Verb.HEAL: f"Heal {name}",
    }.get(verb, name)


def _passes(view: View, decision: Decision, passes: int) -> str:
    if decision.kind is Question.CRISIS_TEST:
        return _CRISES[view.rules.crisis[passes]]
    role, _, theirs = decision.about.partition(" ")
    if not theirs:
        return f"Pass {passes}"
    lead = passes - int(theirs)
    foes_match = all(foe.abilities.fearless for foe in view.foes())
    if role == "charging":
        behind, level, ahead = "the charge falters", "charge under fire", "charge home unopposed"
    else:
        behind, level, ahead = "they come unopposed", "shoot, then meet them", "shoot; they falter"
    return f"Pass {passes}: {behind if lead < 0 else level if foes_match or not lead else ahead}"


def _told_apart(
    view: View, decision: Decision, option: Option, words: Callable[[View, Link], str]
) -> str:
    """Ways that would read alike also say where each lies."""
    link = view.dungeon.links[int(option.subject)]
    text, ends = words(view, link), {link.a, link.b} - {None}
    ways = (view.dungeon.links[int(o.subject)] for o in decision.options if o.verb is option.verb)
    alike = [way for way in ways if ends & {way.a, way.b} and words(view, way) == text]
    if len(alike) < 2:
        return text
    spots = {way.id: xy(way.edges[0][0]) for way in alike}
    across, down = (max(axis) - min(axis) for axis in zip(*spots.values(), strict=True))
    axis, first, last = (0, "west", "east") if across > down else (1, "north", "south")
    place = sorted(spots, key=lambda way: spots[way][axis]).index(link.id) + 1
    outermost = {1: f"furthest {first}", len(alike): f"furthest {last}"}
    return f"{text} ({outermost.get(place, f'number {place} from the {first}')})"


def _short_cut(view: View, link: Link) -> str:
    beyond = view.dungeon.areas[far_side(link, view.party.area) or 0].name
    if link.kind is LinkKind.GRATE:
        return f"Lift the grate to {beyond}"
    return f"{'Break down' if link.door is DoorState.JAMMED else 'Try'} the door to {beyond}"


def _way(view: View, link: Link) -> str:
    door = f"{link.heading} {'secret door' if link.kind is LinkKind.SECRET_DOOR else 'door'}"
    if link.b is not None:
        held = any(g.area == link.b and view.is_enemy(g) for g in view.groups.values())
        deed = f"{'Attack' if held else 'Enter'} {view.dungeon.areas[link.b].name}"
    elif link.kind is LinkKind.GRATE:
        deed = "Lift the grate" if link.shut else "Climb through the grate"
    elif link.door is DoorState.JAMMED:
        deed = f"Break down the {door}"
    elif link.shut:
        deed = f"Try the {'locked ' * (link.door is DoorState.LOCKED)}{door}"
    else:
        deed = f"Go {link.heading}" + (" into a chamber" * (link.leads_to is AreaKind.CHAMBER))
    turns = view.routes().turns[link.a]
    if not turns:
        return deed
    return f"{deed}: {view.dungeon.areas[link.a].name}, {turns} back"
