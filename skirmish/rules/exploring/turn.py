"""An exploration turn: the party does one thing.

An order that takes several turns, such as walking to a far door, is an errand. The party keeps
at it unasked until it is done, or a trap or a fight gets in the way.
"""

from collections.abc import Callable

from skirmish.dungeon.geometry.routes import Routes, crossing_into, far_side, routes_from
from skirmish.model.decisions import Answer, Option, Question, Verb, options_to
from skirmish.model.dungeon import AreaKind, Heading, Link, LinkKind
from skirmish.model.events import Paused
from skirmish.model.state import Group, State
from skirmish.rules.combat.fights import fight_for
from skirmish.rules.effects.actions import between_fights, is_open, of_the_room, use, user_of
from skirmish.rules.effects.leads import LATER, leads
from skirmish.rules.effects.quests import set_to_work, tasks
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.exploring.alarm import change_alarm
from skirmish.rules.exploring.approach import approach
from skirmish.rules.exploring.challenges import search
from skirmish.rules.exploring.door import at_the_door
from skirmish.rules.exploring.going_on import (
    GO_ON,
    keep_going,
    may_go_on,
    nearest_way,
    set_off,
    ways_among,
)
from skirmish.rules.exploring.locks import try_door
from skirmish.rules.exploring.mapping import draw_beyond, draw_entrance, entry_of
from skirmish.rules.exploring.marching import held_areas, walk_into
from skirmish.rules.exploring.residents import see_who_is_home
from skirmish.rules.exploring.resting import drink_from_fountain, rest, weary
from skirmish.rules.exploring.traps import get_past_trap
from skirmish.rules.exploring.wandering import draw_pef, keep_watch, more_to_come
from skirmish.rules.figures.leaders import reorder, reorder_option
from skirmish.rules.table import Table

ENTRANCE = 0
"""The id of the first area, and of the link out of it."""
_SEARCH = Option(Verb.SEARCH)
_REST = Option(Verb.REST)
_LEAVE = Option(Verb.LEAVE)
_WAIT = Option(Verb.WAIT)
_WAYS = options_to(Verb.WAY)

Asker = Callable[[Table, Group, list[Option]], Answer | None]


def explore(table: Table, ask: Asker | None = None) -> None:
    state, party, ask = table.state, table.state.party, ask or _next_errand
    if not state.dungeon.areas:
        if ask(table, party, [Option(Verb.ENTER)]) and party.ready:
            _enter_lair(table)
        return
    if party.shaken:
        party.shaken = False
        table.emit(Paused, "traps", party.id)
        return
    errand = party.errand
    if errand is None or _trap_bars(table, party, errand):
        errand = ask(table, party, table.mode.options(table, _options(table, party)))
    party.errand = None
    if errand is None or not party.ready or table.mode.pursue(table, errand):
        return
    if not _pursue(table, party, errand) and not state.fight:
        party.errand = errand


def _enter_lair(table: Table) -> None:
    area = draw_entrance(table)
    see_who_is_home(table, area)
    _go_in(table, area.id, table.state.dungeon.links[ENTRANCE])


def known_routes(table: Table) -> Routes:
    """The party's routes, which stand until it moves, a link opens or an area changes hands."""
    here, held = table.state.party.area, held_areas(table.state)
    assert here is not None, "the party is outside the lair"
    facts = (table.grid.links_opened, here, *held)
    if not table.last_routes or facts != table.last_routes[0]:
        table.last_routes = facts, routes_from(table.grid, here, held)
    return table.last_routes[1]


def ways_on(state: State) -> list[Link]:
    """The links to places where the party has not yet been."""
    return [
        link
        for link in state.dungeon.links
        if (link.unexplored if link.b is None else not state.sites[link.b].visited)
    ]


def way_out(state: State, routes: Routes) -> Link:
    """The nearest entrance that the party knows of."""
    entrance = LinkKind.ENTRANCE
    entrances = [link for link in state.dungeon.links if link.kind is entrance]
    return min(entrances, key=lambda link: (link.a in routes.contested, routes.turns[link.a]))


def _next_errand(table: Table, party: Group, options: list[Option]) -> Answer | None:
    if not (table.rules.standing_orders.go_on and may_go_on(table, options)):
        party.going_on = ()
        return ask_the_party(table, party, options)
    routes = known_routes(table)
    answer = keep_going(table, party, options, routes)
    answer = answer or ask_the_party(table, party, [GO_ON, *options])
    if answer and answer.verb is Verb.ONWARD:
        return set_off(table, party, nearest_way(ways_among(table.state.dungeon, options), routes))
    return answer


def ask_the_party(table: Table, party: Group, options: list[Option]) -> Answer | None:
    """None if the party only changes its marching order, and so has its turn still to take."""
    answer = table.choose(Question.EXPLORE, party.side, options + reorder_option(party))
    if answer.verb is not Verb.ORDER:
        return answer
    reorder(table, party, answer.arguments)
    table.state.exploring = True
    return None


def _options(table: Table, party: Group) -> list[Option]:
    state, routes, here = table.state, known_routes(table), party.area
    assert here is not None
    site = state.sites[here]
    ways = sorted([(routes.turns[link.a], link.id) for link in ways_on(state)])
    settled = state.objective_met or state.objective_lost
    helpful = () if settled else [moment for moment, area in leads(table) if area == here]
    options = [_WAYS[str(link)] for _, link in ways]
    known = [str(area) for area in routes.turns if area != here and state.sites[area].visited]
    if site.live_trap:
        options = [way for way in options if not _trap_bars(table, party, way.answer())]
        options.insert(0, Option(Verb.TRAP))
        known = [
            area for area in known if not _trap_bars(table, party, Answer(Verb.GO, "", (area,)))
        ]
    else:
        options += _in_the_area(table, here, again=not (ways or settled) or "searches" in helpful)
    if weary(party):
        options += [Option(Verb.DRINK)] if site.fountain and not site.live_trap else []
        options += [_REST] * table.setup.scenario.may_rest
    if (not settled and more_to_come(table)) or "turn_ends" in helpful or LATER in helpful:
        options.append(_WAIT)
    options += between_fights(table, party)
    if known:
        options.append(Option(Verb.GO, "", tuple(known)))
    if not _trap_bars(table, party, _LEAVE.answer()):
        options.insert(0 if settled else len(options), _LEAVE)
    at_work = "works" in table.heard and not (settled or site.live_trap)
    return tasks(table) + options if at_work else options


def _in_the_area(table: Table, here: int, again: bool) -> list[Option]:
    """Searches; and on a plan, the room's feature and any shut doors to known ground."""
    state, plan = table.state, table.setup.plan
    site = state.sites[here]
    options = [_SEARCH] if again or not site.searched else []
    if plan is None:
        return options
    if plan.traits.walls_searched_once:
        options = options if site.searched else []
        options += [Option(Verb.SEARCH, str(w)) for w in Heading if w not in site.walls_searched]
    if site.feature:
        options += of_the_room(table, site.feature)
    for link in state.dungeon.links:
        if here in (link.a, link.b) and link.shut and _leads_to_visited(state, link):
            options.append(Option(Verb.OPEN, str(link.id)))
    return options


def _leads_to_visited(state: State, link: Link) -> bool:
    return link.b is not None and state.sites[link.b].visited


def _next_link(table: Table, errand: Answer) -> Link | None:
    """The link that an errand goes through next, if it goes anywhere."""
    state, verb = table.state, errand.verb
    if verb is Verb.WAY:
        way = state.dungeon.links[int(errand.subject)]
        return way if way.a == state.party.area else known_routes(table).first[way.a]
    if verb is Verb.OPEN:
        return state.dungeon.links[int(errand.subject)]
    if verb is Verb.GO:
        return known_routes(table).first[int(errand.arguments[0])]
    if verb is _LEAVE.verb:
        routes = known_routes(table)
        way = way_out(state, routes)
        return routes.first[way.a] or way
    return None


def _trap_bars(table: Table, party: Group, errand: Answer) -> bool:
    """A live trap leaves open only the way that the party came."""
    if party.area is None or not table.state.sites[party.area].live_trap:
        return False
    link = _next_link(table, errand)
    return link is not None and link.id != party.came_by


def _pursue(table: Table, party: Group, errand: Answer) -> bool:
    """Give a turn to an errand. Returns True when it is done."""
    link, here = _next_link(table, errand), party.area
    assert here is not None
    if link is None:
        return _see_to(table, party, here, errand)
    if not _take(table, party, here, link):
        return True
    if errand.verb is Verb.WAY:
        return party.area == table.state.dungeon.links[int(errand.subject)].b
    arrived = errand.verb is Verb.GO and party.area == int(errand.arguments[0])
    return arrived or errand.verb is Verb.OPEN


def _see_to(table: Table, party: Group, here: int, errand: Answer) -> bool:
    """The same, for an errand that goes nowhere."""
    state = table.state
    match errand.verb:
        case Verb.REST:
            return rest(table, party)
        case Verb.WAIT:
            return keep_watch(table, party)
        case Verb.TRAP:
            get_past_trap(table, here, state.sites[here].live_trap or 0)
        case Verb.SEARCH:
            wall = Heading[errand.subject.upper()] if errand.subject else None
            search(table, party, here, wall, dead_end=not ways_on(state))
        case Verb.TASK:
            set_to_work(table, int(errand.subject))
        case Verb.DRINK:
            drink_from_fountain(table, party, here)
        case Verb.USE if figure := user_of(table, errand.action):
            if "feature" in table.rules.actions[errand.action]:
                state.sites[here].feature = None
            elif not is_open(table, figure, errand.action, errand.subject):
                return True
            use(table, figure, errand.action, errand.subject)
    return True


def _take(table: Table, party: Group, here: int, link: Link) -> bool:
    """Try a door, or walk through a link. Returns False if it is no way on."""
    at_a_door = link.shut
    if at_a_door:
        party.square = crossing_into(link, here).inside[0]
        try_door(table, party, link)
        if link.shut:
            return False
    if not party.ready:
        return False
    if link.unexplored:
        found = draw_beyond(table, link)
        if found is None:
            return False
        see_who_is_home(table, found)
    beyond = far_side(link, here)
    # Opening a door was the turn's work, unless somebody is behind it.
    if not at_a_door or beyond in held_areas(table.state):
        return _go_in(table, beyond, link)
    return True


def _go_in(table: Table, area: int | None, link: Link) -> bool:
    """Returns False if the party does not, after all."""
    held = held_areas(table.state)
    if area is not None and area in held and table.state.party.ready:
        if not at_the_door(table, held[area], link):
            return False
        held = held_areas(table.state)
    if not table.state.party.ready:
        return False
    if area is not None and area in held:
        fight_for(table, area, link, held[area])
        happens_to(table, "at_door", table.state.party.ready)
        if not table.mode.own_approach:
            approach(table)
        return True
    state = table.state
    new = None if area is None or state.sites[area].visited else state.dungeon.areas[area]
    marked = new and entry_of(table, new.id).wandering
    if new and new.kind is AreaKind.CHAMBER:
        change_alarm(table, -table.rules.alarm.moving_on, "moving on")
    walk_into(table, area, link)
    if marked and state.party.ready:
        draw_pef(table, "wandering_mark")
    return True
