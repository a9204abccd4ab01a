"""Whose turn it is, and what a hero may do with it."""

from skirmish.dungeon.geometry.routes import far_side
from skirmish.model.decisions import Answer, Option, Verb
from skirmish.model.dungeon import AreaKind, LinkKind
from skirmish.model.state import Group, State
from skirmish.modes.race.board import is_own_board
from skirmish.modes.race.chambers import restock
from skirmish.modes.race.clashes import fall_on, worth_ambushing
from skirmish.modes.race.events import RaceEntered, RaceWon, Restored
from skirmish.modes.race.levels import payment, still_to_learn, take_perk
from skirmish.modes.race.settings import RaceSettings, calling_of
from skirmish.modes.race.state import Purse, RaceState, hero_of, standings
from skirmish.rules.exploring.mapping import draw_beyond, draw_entrance
from skirmish.rules.exploring.marching import march, walk_into, where
from skirmish.rules.exploring.turn import ENTRANCE, known_routes, ways_on
from skirmish.rules.figures.wounds import set_rep
from skirmish.rules.table import Table

_AS_USUAL = (Verb.TRAP, Verb.REST, Verb.USE)


def sides(table: Table, tables: RaceSettings) -> None:
    """The board's corridors and stairs are laid on the table, and a die says who goes first."""
    state, sides = table.state, list(table.state.groups)
    race = state.mode = RaceState({})
    draw_entrance(table)
    if is_own_board(table.setup.plan):
        for link in state.dungeon.links:  # It grows as it is read.
            if link.kind is LinkKind.OPENING and link.unexplored:
                draw_beyond(table, link)
        race.corridors = [area.id for area in state.dungeon.areas if area.kind is AreaKind.PASSAGE]
    else:
        race.zones[ENTRANCE] = 1
    for site in state.sites:
        site.visited = True
    for side in sides:
        hero = hero_of(state.groups[side])
        race.purses[side] = Purse(goal := tables.class_of(hero.profile).goal)
        table.emit(RaceEntered, "race", hero.id, calling_of(hero.profile).value, goal)
        march(table, "exploration", state.groups[side], ENTRANCE, state.dungeon.links[ENTRANCE])
    state.active = table.pick(sides, "race")
    first = sides.index(state.active)
    race.purses = {side: race.purses[side] for side in sides[first:] + sides[:first]}


def pass_the_turn(table: Table, tables: RaceSettings) -> None:
    state, race = table.state, standings(table.state.mode)
    sides, purse = list(race.purses), race.purses[state.active]
    if purse.dropped:
        # Or the hero would climb back, unasked, to the chamber that it was making for.
        state.party.errand, purse.dropped = None, False
    if state.active == sides[-1]:
        race.round += 1
        restock(table, tables)
    state.active = sides[(sides.index(state.active) + 1) % len(sides)]
    errand = state.party.errand
    if (
        errand
        and errand.verb is Verb.WAY
        and state.dungeon.links[int(errand.subject)] not in ways_on(state)
    ):
        # A rival has got there first.
        state.party.errand = None


def the_fallen(state: State) -> list[Group]:
    """The parties whose heroes must start again."""
    parties = (state.groups[side] for side in standings(state.mode).purses)
    return [party for party in parties if not party.ready]


def come_out(table: Table) -> None:
    """With enough gold, that is the race won. Whoever only fled this way goes back in."""
    state, race = table.state, standings(table.state.mode)
    if not race.purses[state.active].enough:
        walk_into(table, ENTRANCE, state.dungeon.links[ENTRANCE])
        return
    state.winner, state.gold = hero_of(state.party).id, race.purses[state.active].gold
    gold = {hero_of(state.groups[side]).id: purse.gold for side, purse in race.purses.items()}
    table.emit(RaceWon, "race", state.winner, race.round, gold)


def choices(table: Table, tables: RaceSettings, usual: list[Option]) -> list[Option]:
    """There is no way out without the gold."""
    state, race = table.state, standings(table.state.mode)
    hero, purse = hero_of(state.party), race.purses[state.active]
    options = [option for option in usual if option.verb is Verb.LEAVE and purse.enough]
    hero_class = tables.class_of(hero.profile)
    if payment(hero_class.xp, purse.kills, purse.treasures):
        options += [Option(Verb.PERK, perk) for perk in still_to_learn(hero.profile, hero_class)]
    options += _ways(state, race, usual)
    options += [Option(Verb.AMBUSH, rival.id) for rival in worth_ambushing(state)]
    if hero.abilities.healer and hero.rep < hero.profile.rep:
        options.append(Option(Verb.HEAL, hero.id))
    options += [option for option in usual if option.verb in _AS_USUAL]
    return [*options, Option(Verb.WAIT)]


def _ways(state: State, race: RaceState, usual: list[Option]) -> list[Option]:
    """On the board, the doors of the hero's own level and its stairs. Elsewhere, any way."""
    here = state.dungeon.areas[where(state).area]
    ways = {o: state.dungeon.links[int(o.subject)] for o in usual if o.verb is Verb.WAY}
    # A thief who has slipped past a monster is beyond its door already.
    ways = {o: link for o, link in ways.items() if link.b != here.id or here.id in race.hoards}
    if not race.corridors:
        # Of two doors to one chamber, the nearer.
        nearest = {link.b or option: option for option, link in reversed(ways.items())}
        ways = {option: link for option, link in ways.items() if option in nearest.values()}
        return [*ways, *(option for option in usual if option.verb in (Verb.OPEN, Verb.GO))]
    doors = [option for option, link in ways.items() if link.a == race.corridors[here.level - 1]]
    floors = [n for n in (here.level + 1, here.level - 1) if 1 <= n <= len(race.corridors)]
    return [*doors, *(Option(Verb.STAIRS, str(floor)) for floor in floors)]


def carry_out(table: Table, tables: RaceSettings, errand: Answer) -> bool:
    """Returns False for an errand that any crawl has."""
    state, race = table.state, standings(table.state.mode)
    hero = hero_of(state.party)
    match errand.verb:
        case Verb.PERK:
            cost = tables.class_of(hero.profile).xp
            take_perk(table, hero, race.purses[state.active], cost, errand.subject)
            state.exploring = True
        case Verb.STAIRS:
            _take_the_stairs(table, race.corridors[int(errand.subject) - 1])
        case Verb.AMBUSH:
            fall_on(table, tables, table.figures[errand.subject])
        case Verb.HEAL:
            table.emit(Restored, "laying_on_hands", hero.id, "wounds")
            set_rep(table, "laying_on_hands", hero, hero.profile.rep)
        case _:
            return errand.verb is Verb.WAIT
    return True


def _take_the_stairs(table: Table, corridor: int) -> None:
    """An area a turn, as ever. The rest of the way is an ordinary errand."""
    party = table.state.party
    link = known_routes(table).first[corridor]
    assert link
    walk_into(table, far_side(link, party.area), link)
    if party.area != corridor:
        party.errand = Answer(Verb.GO, "", (str(corridor),))


def relearn_spells(table: Table) -> None:
    """Just inside the entrance, where there is daylight to read by."""
    hero = hero_of(table.state.party)
    if hero.spells_cast:
        hero.spells_cast = 0
        table.refresh(hero)
        table.emit(Restored, "six_spells", hero.id, "spells")
