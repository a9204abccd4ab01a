"""What a refereed game tells its player to do on the table, for either front end."""

from collections.abc import Iterator

from skirmish.bots.enemy import Denizens
from skirmish.engine.game import Game
from skirmish.engine.view import View
from skirmish.model import events as ev
from skirmish.model.abilities import Granted
from skirmish.model.decisions import Decision, Option, Question, Verb
from skirmish.model.dungeon import Link, LinkKind, xy
from skirmish.model.results import Cue, Status
from skirmish.model.state import ENEMY, Fight, Figure, Group
from skirmish.render.commentary import Line, commentary
from skirmish.render.prompts import deed
from skirmish.rules.combat.actions import works_in_contact
from skirmish.rules.effects.actions import usable
from skirmish.rules.figures.intents import HANGING_BACK, Intent
from skirmish.text.english import a, capital, listed, plural, spaced
from skirmish.text.safety import harmless

_FOR_THE_DICE = ("table", "how-many", "alertness", "pefs")
"""Calls that may have no result but their dice. Other dice are told by what follows from them."""
_DEAD_ENDS = (LinkKind.CAVE_IN, LinkKind.FALSE_DOOR)
_OR_ELSE = "; if it cannot, "
_MOVES = {
    "advance": 'move {move}" toward {prey}',
    "rush": 'run {move}" toward the nearest hero, and do nothing else',
    "fly": 'fly {move}" over everybody, into contact with {prey}',
    "round": "come out beside {prey}, however far that is",
    "hold": 'stand still, unless a hero is within {within}": then move into contact',
    "guard": 'move {move}" to stay within {within}" of the leader, between it and the heroes',
    "skirmish": 'back away, up to {move}", to keep {within}" from the heroes',
}


def last_call(game: Game) -> tuple[int, str]:
    """The first event of the last step in which the player said what happens, and its word."""
    start = sum(len(chapter.events) for chapter in game.chapters)
    for chapter in reversed(game.chapters):
        start -= len(chapter.events)
        for entry in chapter.entries:
            if entry.edit or entry.kind in (Question.DECLARE, Question.EXPLORE):
                return start, entry.answer.subject if entry.answer else ""
    return 0, ""


def news(game: Game, start: int) -> list[Line]:
    """The commentary from that event on, less its squares and most of its tables."""
    events, view, (_, call) = game.events, game.view(), last_call(game)
    known, far = events[:start], 0
    told: list[ev.Event] = []
    for event in events[start:]:
        if isinstance(event, ev.TableRolled) and event.rule == "wandering":
            far = event.total
        if isinstance(event, ev.PefMoved):
            told.append(ev.Said(event.turn, event.rule, None, None, None, _pef(view, event, far)))
        elif call in _FOR_THE_DICE or not _is_untold(view, event, call):
            told.append(event)
        elif isinstance(event, ev.AreaFound):
            known.append(event)  # Later lines need its name.
    return commentary([*known, *told], len(known))


def _is_untold(view: View, event: ev.Event, call: str) -> bool:
    match event:
        case ev.TableRolled() | ev.Picked() | ev.Tested(rule="alertness") | ev.FightStarted():
            return True
        case ev.AreaFound() | ev.Entered():
            return bool(view.fight and view.fight.by_hand)
        case ev.Activation() if call not in ("turn", "activation"):
            return not event.groups
        case ev.Placed():
            setting_up = bool(view.fight and view.fight.cue is Cue.WILLS)
            return setting_up or view.figures[event.figure].hero
        case ev.WayNoted():
            return event.rule == "lair" and event.kind not in _DEAD_ENDS
        case ev.PefSought():
            return not event.here
    return False


def _pef(view: View, event: ev.PefMoved, far: int) -> str:
    known = () if view.fight and view.fight.by_hand else view.dungeon.areas
    where = next((area.name for area in known if event.square in area.squares), "")
    if not event.new:
        how = f'up to {view.rules.wandering.move}" toward the party'
        return f"Move PEF {event.pef} {how}{f', into {where}' * bool(where)}."
    how = f'up to {far}" from the party'
    return f"Put down a marker for PEF {event.pef}, {how}{f', in {where}' * bool(where)}."


def heading(view: View) -> str:
    """Where the game stands, in a few words."""
    fight = view.fight
    if not fight:
        area = view.party.area
        return "Outside" if area is None else capital(view.dungeon.areas[area].name)
    who = capital(fight.side_name(fight.acting))
    return {
        Cue.WILLS: "A fight begins",
        Cue.WON_WILLS: "The party has won the Test of Wills",
        Cue.CHARGE: "The enemy charges",
        Cue.VOLLEY: f"{who} shoots first",
        Cue.UNOPPOSED: f"{who} charges home",
        Cue.UNDER_FIRE: f"{who} charges under fire",
        Cue.FALTERS: f"{who}'s charge falters",
        Cue.ACTS: f"{who} acts",
        Cue.LULL: "The fight goes on" if fight.acted else "Nobody acts",
        Cue.WITHDRAWING: "The party withdraws",
    }.get(fight.cue or Cue.LULL, "")


def guide(view: View) -> list[str]:
    """What to do with the figures now, a step to a line."""
    steps = _steps(view, view.fight) if view.fight else _lay_out(view, view.party.area)
    return [harmless(capital(step)) for step in steps]


def _lay_out(view: View, area: int | None) -> Iterator[str]:
    if area is None:
        return
    floor, ways = view.dungeon.areas[area], []
    across, down = (max(axis) - min(axis) + 1 for axis in zip(*map(xy, floor.squares), strict=True))
    for link in view.dungeon.links:
        if area in (link.a, link.b):
            kind = "the way out" if link.kind is LinkKind.ENTRANCE else a(spaced(link.kind))
            ways.append(f"{kind} {_wall(link, area)}")
    rough = "within " * (across * down > len(floor.squares))
    yield f'{floor.name}: {rough}{across}" west to east by {down}", with {listed(ways, 8)}.'
    if level := view.sites[area].live_trap:
        yield f"A level {level} trap is still live here."


def _steps(view: View, fight: Fight) -> Iterator[str]:
    first = view.groups.get(fight.acting, view.party)
    foes = (view.groups[foe.group] for foe in view.foes())
    second = next(foes, first) if first is view.party else view.party
    most = view.rules.melee.most_opponents
    melee = f"Fight a round in every melee: in pairs where you can, and at most {most} to one."
    match fight.cue:
        case Cue.WILLS if not fight.by_hand:
            yield from (*_lay_out(view, fight.area), _set_up(view, fight))
        case Cue.WON_WILLS:
            yield "Charge; or stand, and cast and shoot before they do."
        case Cue.VOLLEY:
            yield from (*_volley(view, first), *_volley(view, second), "Nobody moves.")
        case Cue.UNOPPOSED | Cue.UNDER_FIRE | Cue.FALTERS:
            yield from () if fight.cue is Cue.UNOPPOSED else _volley(view, second)
            yield from () if fight.cue is Cue.FALTERS else _closing(view, first)
            yield from (*_closing(view, second), melee)
        case Cue.ACTS if first is view.party:
            yield "Each hero may move, then shoot, cast, heal or use an item; or back out of melee."
            if held := [hero.name for hero in first.on_map if not hero.abilities.able]:
                yield f"{listed(held)} cannot act, but will fight back if attacked."
            yield melee
        case Cue.ACTS:
            yield from (*_for_each_kind(view, first, moving=True, attacking=True), melee)
        case Cue.WITHDRAWING:
            yield "Each hero in contact first fights a round that it cannot win."


def _set_up(view: View, fight: Fight) -> str:
    if fight.doorway is None:
        return "Set the party out two abreast, and the enemy at its marker, or else out in front."
    side = _wall(view.dungeon.links[fight.doorway], fight.area)
    return f"Set the party out two abreast outside, to the {side}, and the enemy in the far half."


def _wall(link: Link, area: int) -> str:
    return str(link.heading if link.a == area else link.heading.back)


def _volley(view: View, group: Group) -> list[str]:
    if group.side == ENEMY:
        return _for_each_kind(view, group, moving=False, attacking=True)
    armed = [f for f in group.on_map if f.abilities.range or f.abilities.spell_range]
    able = [f.name for f in armed if f.abilities.able]
    return [f"{listed(able)} may shoot or cast, without moving."] * bool(able)


def _closing(view: View, group: Group) -> list[str]:
    if group.side == ENEMY:
        return _for_each_kind(view, group, moving=True, attacking=False)
    return ["Fighters of the party who have not acted may move into contact."]


def _for_each_kind(view: View, group: Group, moving: bool, attacking: bool) -> list[str]:
    """Those who would do the same are told together."""
    alike: dict[str, dict[str, list[Figure]]] = {}
    for figure in group.on_map:
        done = view.fight and figure.id in view.fight.acted
        if not done and (words := _orders(view, figure, moving, attacking)):
            alike.setdefault(words, {}).setdefault(figure.profile.name, []).append(figure)
    return [
        f"{listed([_called(view, figures) for figures in kinds.values()])}: {words}."
        for words, kinds in alike.items()
    ]


def _called(view: View, figures: list[Figure]) -> str:
    kind = figures[0].profile.name
    if len(figures) == 1:
        return figures[0].name
    if len(figures) == sum(foe.profile.name == kind for foe in view.foes() if foe.square):
        return f"the {len(figures)} {plural(kind).lower()}"
    return f"{plural(kind)} {listed([each.name.removeprefix(f'{kind} ') for each in figures])}"


def _orders(view: View, figure: Figure, moving: bool, attacking: bool) -> str:
    """From the tactic that moves it on the grid, and the bot that picks its actions there."""
    can, intent, whole_turn = figure.abilities, view.intent_of(figure), moving and attacking
    engaged = bool(view.fight and view.fight.in_contact(figure.id))
    if not can.able:
        return f"do nothing ({', '.join(name for name, _ in figure.conditions)})" * moving
    deeds, first = [], ""
    for words, certain in _powers(view, figure, whole_turn, engaged) if attacking else ():
        deeds.append(words)
        if certain:
            return _OR_ELSE.join(deeds)
    if engaged:
        return _OR_ELSE.join(deeds)
    move = view.move_of(figure)
    walk = _MOVES[intent.moves].format(move=move, within=intent.within, prey=_prey(figure, intent))
    if can.fighter and moving and (attacking or intent.moves not in HANGING_BACK):
        jammed = "jammed" in can.triggers and whole_turn and intent.moves != "round"
        walk += "; with no room in any melee, it is jammed: say so" * jammed
        deeds.append(walk if move else "stay put")
    elif attacking and can.range and not can.spell_range:
        proof = [hero.name for hero in view.party.on_map if hero.ac >= can.shots[1][1]]
        but = f", passing over {listed(proof)}, whom it cannot hurt" * bool(proof)
        deeds.append(f'shoot {_prey(figure, intent)} in sight within {can.range}"{but}')
    if whole_turn and not can.fighter and move:
        deeds.append(f'first move {move}" to where it can')
        first = f"{walk}; then " * (intent.moves == "skirmish")
    if whole_turn and intent.idles_on:
        first = f"roll a d6, and on {intent.idles_on} or less do nothing; otherwise {first}"
    return first + _OR_ELSE.join(deeds)


def _prey(figure: Figure, intent: Intent) -> str:
    hunts = figure.abilities.tactic[1].get("hunts") if figure.abilities.tactic else None
    if not intent.quarry:
        return "the nearest hero"
    if hunts == "weakest":
        return "the hero of lowest Rep that it can get at"
    names = sorted(each.name for each in intent.quarry[: 1 if hunts == "hindmost" else None])
    return f"{'the nearest of ' * (len(names) > 1)}{listed(names)}, or else the nearest hero"


def _powers(
    view: View, figure: Figure, whole_turn: bool, engaged: bool
) -> Iterator[tuple[str, bool]]:
    """Its first two choices, each with whether it is sure to be in reach."""
    cans = {
        can.name: can
        for can in usable(figure)
        if (whole_turn or can.action["target"]["side"] == "enemy")
        and (works_in_contact(can) or not engaged)
    }
    aims = [aim for can in cans.values() for aim in view.aims(figure, can)]
    band = view.groups[figure.group].figures
    fallen = [each.name for each in band if each.status is Status.OUT and not each.beyond_help]
    if figure.abilities.healer and fallen and whole_turn and not engaged:
        yield f'heal {" or ".join(fallen[:3])}, within a move of {view.move_of(figure)}"', False
    for _ in range(2):
        options = (*dict(aims), Option(Verb.FOLLOW))
        asked = Decision(Question.ACTION, ENEMY, 0, options, figure.id)
        if not (can := cans.get(Denizens().decide(view.of(ENEMY), asked).action)):
            return
        marks = [m for o, m in aims if o.action == can.name and view.is_timely(figure, o)]
        yield _aimed(view, can, marks)
        aims = [aim for aim in aims if aim[0].action != can.name]


def _aimed(view: View, can: Granted, marks: list[Figure]) -> tuple[str, bool]:
    aim, whom = can.action["target"], "the nearest hero"
    spared = [hero.name for hero in view.party.on_map if hero not in marks]
    if aim["side"] == "friend" or (len(marks) <= len(spared) and not aim.get("group")):
        whom = "the nearest of " * (len(marks) > 1) + listed([mark.name for mark in marks], 6)
    elif spared and not aim.get("group"):
        whom += f" but {listed(spared)}"
    whom += f' in sight within {can.reach}"' if can.reach else ", within a move"
    words = deed(can.name, can.action, "it", whom, aim["side"] != "self")
    words = words[0].lower() + words[1:]
    if aim["side"] == "self" and "burst" in aim:
        return f'{words}, if a hero is within {aim["burst"]}"', False
    return words, aim["side"] == "self"


def standing(view: View, figure: Figure) -> list[str]:
    """Whatever is the matter with it, a word or two for each."""
    if figure.status is not Status.READY:
        return [str(figure.status)]
    fight, crew = view.fight, figure.abilities.crew
    foes = [view.figures[foe].name for foe in fight.in_contact(figure.id)] if fight else []
    notes = {
        "reserve": fight and not figure.square,
        **dict(figure.conditions),
        f"{figure.casting_lost} casting lost": figure.casting_lost,
        f"crew {crew - figure.crew_lost} of {crew}": crew > 1,
        f"fighting {listed(foes)}": foes,
    }
    return [harmless(note) for note, holds in notes.items() if holds]
