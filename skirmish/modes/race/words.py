"""The race's questions and options, in plain words."""

from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Option, Question, Verb
from skirmish.model.dungeon import AreaKind, Link, xy
from skirmish.model.state import ENEMY, Figure
from skirmish.modes.race.levels import payment
from skirmish.modes.race.settings import RaceSettings
from skirmish.modes.race.state import hero_of, standings

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ANSWERS = {
    (Question.STEAL, Verb.ATTACK): "Fight",
    (Question.CHUTE, Verb.STOP): "Step round it, and take the treasure",
    (Question.CHUTE, Verb.DROP): "Slide down a level",
    (Question.EXPLORE, Verb.WAIT): "Lie in wait for a turn",
    (Question.EXPLORE, Verb.HEAL): "Lay on hands (regain all Rep)",
    (Question.EXPLORE, Verb.LEAVE): "Run for the entrance, and win",
}


def goal(view: View) -> str:
    race, hero = standings(view.mode_state), hero_of(view.party)
    purse, spells = race.purses[hero.side], hero.abilities.spells
    left = f", {spells - hero.spells_cast} of {spells} spells" if spells else ""
    gold = f"{purse.gold:,} of {purse.goal:,} gold"
    return f"round {race.round}: {hero.name} has {gold}, {sum(purse.kills)} XP{left}"


def prompt(view: View, decision: Decision) -> str | None:
    match decision.kind:
        case Question.EXPLORE:
            return _where(view)
        case Question.STEAL:
            return f"{_prize(view)}, and has not seen you."
        case Question.ALLIES if decision.about:
            return f"{_prize(view)}, and {view.figures[decision.about].name} calls for help."
        case Question.ALLIES:
            return f"{_prize(view)}. There are rivals in earshot."
        case Question.CHUTE:
            return "You spot a chute in time."
    return None


def _where(view: View) -> str:
    race, area = standings(view.mode_state), view.dungeon.areas[view.party.area or 0]
    hidden = " The monster here has not seen you." * bool(_monsters(view, area.id))
    if not race.corridors:
        on = "on" if area.kind is AreaKind.STAIRS else "in"
        return f"You are {on} {area.name}, in zone {race.level_of(area)}.{hidden}"
    places = {AreaKind.PASSAGE: "in the corridor of", AreaKind.STAIRS: "on the stairs to"}
    return f"You are {places.get(area.kind, f'in {area.name}, on')} level {area.level}.{hidden}"


def _monsters(view: View, area: int | None) -> list[Figure]:
    bands = (g for g in view.groups.values() if g.side == ENEMY and g.area == area)
    return [monster for band in bands for monster in band.ready]


def _prize(view: View) -> str:
    assert view.fight
    return _held(view, view.fight.area)


def _held(view: View, area: int) -> str:
    """Such as "Ogre 2 (Rep 4) guards 1,500 gold"."""
    gold = sum(standings(view.mode_state).hoards.get(area, ()))
    treasure = f"{gold:,} gold" if gold else "nothing"
    if not (monsters := _monsters(view, area)):
        return f"{treasure}, unguarded"
    who = monsters[0].name if len(monsters) == 1 else f"A band of {len(monsters)}"
    return f"{who} (Rep {max(monster.rep for monster in monsters)}) guards {treasure}"


def label(view: View, tables: RaceSettings, decision: Decision, option: Option) -> str | None:
    purses, hero = standings(view.mode_state).purses, hero_of(view.party)
    match decision.kind, option.verb:
        case Question.ALLIES, Verb.JOIN:
            deed = "Join in" if decision.about else "Call for help"
            return f"{deed} (+{tables.helper_dice} die each, and the gold is shared)"
        case Question.ALLIES, _:
            return "Stay out of it" if decision.about else "Fight alone"
        case _, Verb.STEAL if view.fight and view.fight.area in standings(view.mode_state).hoards:
            return "Steal the best treasure (no XP)"
        case _, Verb.STEAL:
            return "Slip past it (no rival can ambush you there)"
        case _, Verb.STAIRS:
            down = int(option.subject) > view.dungeon.areas[view.party.area or 0].level
            return f"Go {'down' if down else 'up'} to level {option.subject}"
        case _, Verb.AMBUSH:
            rival = view.figures[option.subject]
            best = max(purses[rival.side].treasures)
            return f"Ambush {rival.name} (Rep {rival.rep}) for {best:,} gold"
        case _, Verb.PERK:
            purse = purses[hero.side]
            paid = payment(tables.class_of(hero.profile).xp, purse.kills, purse.treasures)
            assert paid
            gold = f" and {sum(paid.treasures):,} gold" if paid.treasures else ""
            text = view.rules.traits[option.subject].text.rstrip(".")
            return f"Pay {sum(paid.kills)} XP{gold} for {option.subject.title()}: {text}"
        case _, Verb.WAY:
            return _door(view, view.dungeon.links[int(option.subject)])
    return _ANSWERS.get((decision.kind, option.verb))


def _door(view: View, door: Link) -> str | None:
    """Off the board, a way into the unknown has its usual words."""
    race = standings(view.mode_state)
    if not race.corridors and door.b not in race.hoards and not _monsters(view, door.b):
        return None
    if door.b is not None:
        turns = 0 if race.corridors else view.routes().turns[door.a]
        far = f", {turns + 1} turns away" * bool(turns)
        return f"{view.dungeon.areas[door.b].name.capitalize()}{far}: {_held(view, door.b)}"
    row = [d for d in view.dungeon.links if d.a == door.a and d.heading is door.heading]
    place = sum(xy(other.edges[0][0]) < xy(door.edges[0][0]) for other in row)
    return f"Open the {_PLACES[place]} {door.heading} door"
