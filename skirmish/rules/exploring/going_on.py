"""Go on: the party takes the nearest way, and the next, until there is something to decide."""

from collections.abc import Sequence

from skirmish.dungeon.geometry.routes import Routes
from skirmish.model.decisions import Answer, Option, Verb
from skirmish.model.dungeon import DoorState, Dungeon, Link
from skirmish.model.events import Ordered, OrdersWanted
from skirmish.model.results import Lapse
from skirmish.model.state import Group
from skirmish.rules.effects.leads import leads
from skirmish.rules.table import Table

GO_ON = Option(Verb.ONWARD)
JAMMED_DOOR_DETOUR = 6
"""Turns that are worth walking to save breaking down a door."""
_ROUTINE = (Verb.WAY, Verb.GO, Verb.SEARCH, Verb.REST, Verb.WAIT, Verb.LEAVE, Verb.PLAY)


def nearest_way(ways: list[Link], routes: Routes) -> Link:
    """It shuns known enemies, and doors that would have to be broken."""

    def effort(link: Link) -> tuple[bool, int]:
        area = link.a if link.b is None else link.b
        detour = JAMMED_DOOR_DETOUR * (link.door is DoorState.JAMMED)
        return area in routes.contested, routes.turns[area] + detour

    return min(ways, key=effort)


def ways_among(dungeon: Dungeon, options: Sequence[Option]) -> list[Link]:
    return [dungeon.links[int(o.subject)] for o in options if o.verb is Verb.WAY]


def may_go_on(table: Table, options: list[Option]) -> bool:
    state = table.state
    settled = state.objective_met or state.objective_lost or state.many_sided
    verbs = {option.verb for option in options}
    return not settled and Verb.WAY in verbs and Verb.TRAP not in verbs


def set_off(table: Table, party: Group, way: Link) -> Answer:
    party.going_on = (way.id, *_fortunes(table, party))
    return Answer(Verb.WAY, str(way.id))


def keep_going(table: Table, party: Group, options: list[Option], routes: Routes) -> Answer | None:
    """The next way, for a party that was told to go on and has no reason to stop."""
    going, party.going_on = party.going_on, ()
    steps_in = party.wants_a_say(table.state.turn)
    if going[1:] != _fortunes(table, party):
        return None
    ways = ways_among(table.state.dungeon, options)
    way = nearest_way(ways, routes)
    balked = way.id == going[0] or way.door in (DoorState.LOCKED, DoorState.JAMMED)
    fork = any(other.a == way.a for other in ways if other is not way)
    if balked or fork or way.b in routes.contested or way.a in routes.contested:
        return None
    if any(_is_a_find(table, o) for o in options) or any(a == party.area for _, a in leads(table)):
        return None
    if steps_in:
        table.emit(OrdersWanted, "standing_orders", party.id, Lapse.ASKED, "")
        return None
    table.emit(Ordered, "standing_orders", party.id, Verb.ONWARD)
    return set_off(table, party, way)


def _fortunes(table: Table, party: Group) -> tuple[int, ...]:
    hurts = sum([hero.profile.rep - hero.rep + len(hero.conditions) for hero in party.ready])
    return table.state.fights, len(table.state.finds_drawn), len(party.ready), hurts


def _is_a_find(table: Table, option: Option) -> bool:
    if option.action:
        return "feature" in table.rules.actions[option.action]
    return option.verb not in _ROUTINE
