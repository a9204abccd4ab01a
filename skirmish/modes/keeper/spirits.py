"""Heroes who are killed by anything but the boss walk to a shrine, and return."""

from collections.abc import Sequence

from skirmish.dungeon.geometry.routes import far_side, routes_from
from skirmish.model.decisions import Answer, Option, Verb
from skirmish.model.results import Status
from skirmish.model.state import Figure
from skirmish.modes.keeper.boss import feed
from skirmish.modes.keeper.events import Drifted, Returned, Rose
from skirmish.modes.keeper.settings import Cause
from skirmish.modes.keeper.state import Spirit, quest_on, restless
from skirmish.rules.exploring.marching import held_areas, walk_into, where
from skirmish.rules.figures.wounds import set_rep, set_status
from skirmish.rules.table import Table


def restless_dead(table: Table) -> list[Figure]:
    return restless(*quest_on(table), table.state.party, table.figures)


def raise_spirits(table: Table) -> bool:
    """Returns whether any rose. Outside, there is no shrine to make for."""
    if table.state.party.area is None:
        return False
    _, progress = quest_on(table)
    dead = restless_dead(table)
    # The player's last word may have brought a hero back.
    progress.spirits = {h.id: progress.spirits[h.id] for h in dead if h.id in progress.spirits}
    if rising := [hero.id for hero in dead if hero.id not in progress.spirits]:
        shrine, turns = _nearest_shrine(table)
        progress.spirits |= {hero: Spirit(where(table.state).area, shrine) for hero in rising}
        table.emit(Rose, "spirits", rising[0], shrine, turns, tuple(rising[1:]))
    return bool(rising)


def _nearest_shrine(table: Table) -> tuple[int, int]:
    routes = routes_from(table.grid, where(table.state).area)
    turns, shrine = min((routes.turns[area], area) for area in quest_on(table)[1].shrines)
    return shrine, turns


def drift(table: Table) -> None:
    """Each walks an area a turn, past any monsters. It returns once the party is at its shrine."""
    _, progress = quest_on(table)
    state = table.state
    for hero, spirit in progress.spirits.items():
        if spirit.area != spirit.shrine:
            link = routes_from(table.grid, spirit.area).first[spirit.shrine]
            assert link, "it is not there yet"
            spirit.area = far_side(link, spirit.area) or 0
            table.emit(Drifted, "spirits", hero, spirit.area, state.dungeon.areas[spirit.area].name)
    if not state.fight:
        met = [h for h, s in progress.spirits.items() if s.area == s.shrine == state.party.area]
        bring_back(table, [table.figures[hero] for hero in met])


def bring_back(
    table: Table, heroes: Sequence[Figure], at_a_shrine: bool = True, feeding: bool = True
) -> None:
    if not heroes:
        return
    _, progress = quest_on(table)
    table.emit(Returned, "spirits", tuple(hero.id for hero in heroes), at_a_shrine)
    for hero in heroes:
        progress.spirits.pop(hero.id, None)
        progress.returns += 1
        hero.casting_lost = hero.crew_lost = 0
        set_status(table, "spirits", hero, Status.READY)
        set_rep(table, "spirits", hero, hero.profile.rep)
    feed(table, Cause.RETURN, len(heroes) * feeding)


def regather(table: Table) -> bool:
    """With nobody left standing, the spirits meet at the nearest shrine and drive off any there."""
    state = table.state
    if state.party.ready:
        return False
    shrine, turns = _nearest_shrine(table)
    state.turn += max(1, turns)
    for band in held_areas(state).get(shrine, ()):
        band.area = None
        for monster in band.ready:
            set_status(table, "spirits", monster, Status.FLED)
    state.party.errand, state.party.rested, state.exploring = None, 0, False
    if shrine != state.party.area:
        walk_into(table, shrine, state.dungeon.links[quest_on(table)[1].shrines[shrine]])
    bring_back(table, restless_dead(table))
    return True


def fetch_options(table: Table, usual: Sequence[Option]) -> list[Option]:
    """One for each shrine that a spirit is bound for, if the party can go there."""
    open_to = {area for option in usual if option.verb is Verb.GO for area in option.choices}
    open_to.add(str(table.state.party.area))
    shrines = dict.fromkeys(str(spirit.shrine) for spirit in quest_on(table)[1].spirits.values())
    return [Option(Verb.FETCH, shrine) for shrine in shrines if shrine in open_to]


def fetch(table: Table, shrine: int) -> None:
    """Set off for the shrine at once; or, being there, wait a turn."""
    state = table.state
    if state.party.area != shrine:
        state.party.errand = Answer(Verb.GO, arguments=(str(shrine),))
        state.exploring = True
