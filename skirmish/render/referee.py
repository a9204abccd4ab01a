"""What a refereed game tells its player to do on the table, for either front end."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from skirmish.bots.enemy import Denizens
from skirmish.engine.view import View
from skirmish.model import events as ev
from skirmish.model.decisions import Decision, Option, Question, Verb
from skirmish.model.dungeon import AreaKind
from skirmish.model.results import Cue, Status
from skirmish.model.state import ENEMY, Fight, Figure, Group
from skirmish.render.commentary import Line, commentary
from skirmish.rules.effects.actions import usable
from skirmish.rules.figures.intents import HANGING_BACK, Intent
from skirmish.text.english import capital, listed, plural
from skirmish.text.safety import harmless

_UNTOLD = {
    *("lair", "entrance", "beyond_door", "special", "chamber", "other_doors", "lock", "trap"),
    *("passage_length", "passage_width", "passage_end", "trap_level", "mustering", "wandering"),
}
"""Tables whose result is told by what follows from it."""
_MELEE = "Then fight a round wherever figures are in contact."
_MOVES = {
    "advance": 'move {move}" toward {prey}, into contact if there is room',
    "rush": 'run {move}" toward the nearest hero, and do nothing else',
    "fly": 'fly {move}" over everybody, into contact with {prey}',
    "round": "come out beside {prey}, however far that is",
    "hold": 'stand still, unless a hero is within {within}": then move into contact',
    "guard": 'move {move}" to stay within {within}" of the leader, between it and the heroes',
    "skirmish": 'back away, up to {move}", to keep {within}" from the heroes',
}


def news(events: Sequence[ev.Event], start: int, view: View, asked: bool = False) -> list[Line]:
    """The commentary, less the squares and the dice that drew the map, unless they were `asked`."""
    told: list[ev.Event] = []
    far = 0
    for event in events[start:]:
        if isinstance(event, ev.TableRolled) and event.rule == "wandering":
            far = event.total
        if isinstance(event, ev.PefMoved):
            told.append(ev.Said(event.turn, event.rule, None, None, None, _pef(view, event, far)))
        elif asked or not _is_untold(view, event):
            told.append(event)
    return commentary([*events[:start], *told], start)


def _is_untold(view: View, event: ev.Event) -> bool:
    match event:
        case ev.TableRolled() | ev.Picked():
            return event.rule in _UNTOLD
        case ev.Activation():
            return not event.groups and len(set(event.dice.values())) > 1
        case ev.Placed():
            return view.figures[event.figure].hero
        case ev.WayNoted():
            return event.rule == "lair" and event.b is not None
        case ev.PefSought():
            return not event.here
    return False


def _pef(view: View, event: ev.PefMoved, far: int) -> str:
    if not event.new:
        return f'Move PEF {event.pef} {view.rules.wandering.move}" toward the party.'
    known = () if view.fight and view.fight.by_hand else view.dungeon.areas
    where = "".join(f", in {area.name}" for area in known if event.square in area.squares)
    return f'Put down a marker for PEF {event.pef}, up to {far}" from the party{where}.'


def heading(view: View) -> str:
    """Where the game stands, in a few words."""
    fight = view.fight
    if not fight:
        area = view.party.area
        return "Outside" if area is None else capital(view.dungeon.areas[area].name)
    who = "The party" if fight.acting == view.party.id else "The enemy"
    return {
        Cue.WILLS: "A fight begins",
        Cue.WON_WILLS: "The party has won the Test of Wills",
        Cue.CHARGE: "The enemy charges",
        Cue.VOLLEY: f"{who} shoots first",
        Cue.UNOPPOSED: f"{who} charges home",
        Cue.UNDER_FIRE: f"{who} charges under fire",
        Cue.FALTERS: f"{who}'s charge falters",
        Cue.ACTS: f"{who} acts",
        Cue.LULL: "Nobody acts",
        Cue.WITHDRAWING: "The party withdraws",
    }.get(fight.cue or Cue.LULL, "")


def guide(view: View) -> list[str]:
    """What to do with the figures now, a step to a line."""
    return [harmless(capital(step)) for step in _steps(view, view.fight)] if view.fight else []


def _steps(view: View, fight: Fight) -> Iterator[str]:
    first = view.groups.get(fight.acting, view.party)
    second = view.party
    if first is view.party:
        second = next(
            (g for g in map(view.groups.__getitem__, fight.groups) if g.side == ENEMY and g.ready),
            second,
        )
    match fight.cue:
        case Cue.WILLS if not fight.by_hand:
            yield _set_up(view, fight)
        case Cue.WON_WILLS:
            yield "Charge; or stand, and cast and shoot before they do."
        case Cue.VOLLEY:
            yield from (*_volley(view, first), *_volley(view, second), "Nobody moves.")
        case Cue.UNOPPOSED | Cue.UNDER_FIRE | Cue.FALTERS:
            yield from () if fight.cue is Cue.UNOPPOSED else _volley(view, second)
            yield from () if fight.cue is Cue.FALTERS else _closing(view, first)
            yield from (*_closing(view, second), _MELEE)
        case Cue.ACTS if first is view.party:
            yield "Each hero may move, and then shoot, cast, heal or use an item. One in contact can only fight or back out."
            yield _MELEE
        case Cue.ACTS:
            yield from (*_for_each_kind(view, first, moving=True, attacking=True), _MELEE)
        case Cue.WITHDRAWING:
            yield "Each hero in contact first fights a round that it cannot win."


def _set_up(view: View, fight: Fight) -> str:
    area = view.dungeon.areas[fight.area]
    if fight.doorway is None:
        return f"Set the party out in {area.name}, two abreast, and the enemy where they came into sight."
    way = "door" if area.kind is AreaKind.CHAMBER else "way in"
    return (
        f"Set the enemy out in the far half of {area.name}, and the party two abreast at the {way}."
    )


def _volley(view: View, group: Group) -> list[str]:
    if group.side == ENEMY:
        return _for_each_kind(view, group, moving=False, attacking=True)
    able = [
        f.name
        for f in group.on_map
        if f.abilities.able and (f.abilities.range or f.abilities.spell_range)
    ]
    return [f"{listed(able)} may shoot or cast, without moving."] * bool(able)


def _closing(view: View, group: Group) -> list[str]:
    if group.side == ENEMY:
        return _for_each_kind(view, group, moving=True, attacking=False)
    return ["Fighters of the party who have not acted may move into contact."]


def _for_each_kind(view: View, group: Group, moving: bool, attacking: bool) -> list[str]:
    """Those who would do the same are told together."""
    alike: dict[tuple[str, str], list[Figure]] = {}
    for figure in group.on_map:
        if words := _orders(view, figure, moving, attacking):
            alike.setdefault((figure.profile.name, words), []).append(figure)
    return [f"{_called(figures, group)}: {words}." for (_, words), figures in alike.items()]


def _called(figures: list[Figure], group: Group) -> str:
    kind = figures[0].profile.name
    if len(figures) == 1:
        return figures[0].name
    if len(figures) == sum(each.profile.name == kind for each in group.on_map):
        return f"the {len(figures)} {plural(kind).lower()}"
    return f"{plural(kind)} {listed([each.name.removeprefix(f'{kind} ') for each in figures])}"


def _orders(view: View, figure: Figure, moving: bool, attacking: bool) -> str:
    """From the tactic that moves it on the grid, and the bot that picks its actions there."""
    can, intent, whole_turn = figure.abilities, view.intent_of(figure), moving and attacking
    assert view.fight
    if not can.able:
        return f"do nothing ({', '.join(name for name, _ in figure.conditions)})" * moving
    if view.fight.in_contact(figure.id):
        return "stay in the melee" * whole_turn
    deeds = list(_powers(view, figure, whole_turn)) if attacking else []
    move = view.move_of(figure)
    walk = _MOVES[intent.moves].format(move=move, within=intent.within, prey=_prey(intent))
    if can.fighter and moving and (attacking or intent.moves not in HANGING_BACK):
        jammed = ' (with no room, say so: "jammed")' * ("jammed" in can.triggers and whole_turn)
        deeds.append(walk + jammed if move else "stay put")
    elif attacking and can.range and not can.spell_range:
        deeds.append(
            f'shoot {_prey(intent)} in sight within {can.range}"' + ", if it can hurt them"
        )
    if whole_turn and not can.fighter and move:
        deeds.append(f'move {move}" to get a shot')
    first = (
        f"{walk}; then " if whole_turn and not can.fighter and intent.moves == "skirmish" else ""
    )
    return first + "; failing that, ".join(deeds) if deeds else ""


def _prey(intent: Intent) -> str:
    names = [figure.name for figure in intent.quarry[:2]]
    return ", or else ".join([*names, "the nearest hero"])


def _powers(view: View, figure: Figure, whole_turn: bool) -> Iterator[str]:
    """Its first two choices, since only the player knows what is in reach."""
    options = {
        option: mark
        for can in usable(figure)
        if whole_turn or can.action["target"]["side"] == "enemy"
        for option, mark in view.aims(figure, can)
    }
    heals = [
        f for f in view.groups[figure.group].figures if f.status is Status.OUT and not f.beyond_help
    ]
    if figure.abilities.healer and heals and whole_turn:
        yield f"move beside {heals[0].name} and heal it"
    follow = Option(Verb.FOLLOW)
    asked = Decision(Question.ACTION, ENEMY, 0, (*options, follow), figure.id)
    for _ in range(2):
        answer = Denizens().decide(view.of(ENEMY), asked)
        if not (can := next((c for c in usable(figure) if c.name == answer.action), None)):
            return
        marks = [mark for option, mark in options.items() if option.action == can.name]
        aim, deed = can.action["target"], "cast" if can.action.get("roll") == "casting" else "use"
        deed += f" {can.name.title()}"
        if aim["side"] == "self":
            yield deed + f' if a hero is within {aim.get("burst")}"' * ("burst" in aim)
            if "burst" not in aim:
                return
        else:
            few = aim["side"] == "friend" or (
                len(marks) < len(view.party.on_map) and not aim.get("group")
            )
            whom = (
                f"the nearest of {listed([mark.name for mark in marks], 4)}"
                if few
                else "the nearest hero"
            )
            whom = marks[0].name if few and len(marks) == 1 else whom
            yield f"{deed} on {whom}" + (
                f' in sight within {can.reach}"' if can.reach else ", moving beside it"
            )
        asked = evolve(asked, options=tuple(o for o in asked.options if o.action != can.name))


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
