"""The bot that races. It leaves the fighting itself to an ordinary one."""

from functools import partial

from attrs import frozen

from skirmish.bots.adviser import EFFORT, Counsel
from skirmish.bots.careful import Careful
from skirmish.bots.enemy import Denizens
from skirmish.bots.habits import first_of
from skirmish.engine.view import Player, View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.dungeon import Link
from skirmish.model.results import Status
from skirmish.model.state import ENEMY, Figure
from skirmish.modes.race.levels import payment, still_to_learn
from skirmish.modes.race.settings import RaceSettings
from skirmish.modes.race.state import hero_of, standings
from skirmish.rules.exploring.turn import ENTRANCE
from skirmish.rules.figures.leaders import ready

SMALL_CHANGE = 20
"""It will part with one in so many of its goal to gain a level sooner."""
A_ZONE = 6
"""The turns that it will walk to be one zone nearer the depth that suits it."""
FORESIGHT = 70
"""The turns that advice looks ahead: some seven rounds. Whole races would take too long."""


@frozen
class Racer:
    tables: RaceSettings
    fighter: Player
    bold: bool = False
    """It goes a level deeper, and neither rests nor asks for help."""

    def decide(self, view: View, decision: Decision) -> Answer:
        if view.side == ENEMY:
            return Denizens().decide(view, decision)
        match decision.kind:
            case Question.EXPLORE:
                return self._explore(view, decision)
            case Question.ALLIES:
                wants = self._helps(view, decision) if decision.about else self._outmatched(view)
                return first_of(decision, Verb.JOIN if wants else Verb.STOP)
            case Question.ORDERS if decision.find(Verb.WITHDRAW) and self._beaten(view):
                return first_of(decision, Verb.WITHDRAW)
            case Question.STEAL:
                return first_of(decision, Verb.STEAL)
            case Question.CHUTE:
                return first_of(decision, Verb.STOP)
        return self.fighter.decide(view, decision)

    def _outmatched(self, view: View) -> bool:
        return not self.bold and _might(view.foes()) >= _might(view.party.figures) - 1

    def _beaten(self, view: View) -> bool:
        hero = hero_of(view.party)
        alone = view.fight is not None and len(view.fight.groups) == 2
        return alone and hero.rep < hero.profile.rep - 1 and self._outmatched(view)

    def _helps(self, view: View, decision: Decision) -> bool:
        """If it is fit and has gold to find, and the share would not win the caller the race."""
        race, hero = standings(view.mode_state), hero_of(view.party)
        theirs = race.purses[view.figures[decision.about].side]
        share = sum(race.hoards.get(view.fight.area, ())) // 2 if view.fight else 0
        fit = hero.rep == hero.profile.rep and not race.purses[view.side].enough
        return fit and 0 < share < theirs.goal - theirs.gold

    def _explore(self, view: View, decision: Decision) -> Answer:
        hero, purse = hero_of(view.party), standings(view.mode_state).purses[view.side]
        hero_class = self.tables.class_of(hero.profile)
        if perk := decision.find(Verb.PERK):
            paid = payment(hero_class.xp, purse.kills, purse.treasures)
            spare = 0 if purse.enough else purse.goal // SMALL_CHANGE
            if paid and sum(paid.treasures) <= spare:
                return perk.answer()
        hurt = hero.rep < hero.profile.rep or hero.casting_lost > 1
        if purse.enough and not (hurt and ENTRANCE in view.routes().contested):
            return first_of(decision, Verb.LEAVE, Verb.TRAP)
        if mending := decision.find(Verb.HEAL):
            return mending.answer()
        if victim := _victim(view, decision):
            return victim.answer()
        if hurt and not self.bold and (rest := decision.find(Verb.USE) or decision.find(Verb.REST)):
            return rest.answer()
        if purse.enough:
            return first_of(decision, Verb.LEAVE, Verb.TRAP)
        perks = len(hero_class.perks) - len(still_to_learn(hero.profile, hero_class))
        daring = self.bold + hero.abilities.steals
        depth = hero_class.depth + perks // 2 + daring
        on_the_board = standings(view.mode_state).corridors
        answer = _hunt(view, depth) if on_the_board else _roam(view, decision, depth)
        return answer if decision.allows(answer) else first_of(decision, Verb.TRAP, Verb.WAIT)


def counsel_for(tables: RaceSettings) -> Counsel:
    racer = Racer(tables, Careful())
    return Counsel(
        own=racer,
        others=racer,
        score=partial(_progress, tables),
        key="A score of 100 is the race won, and most of the rest is gold",
        turns=FORESIGHT,
        effort=EFFORT // 6,
    )


def _progress(tables: RaceSettings, end: View) -> float:
    if end.outcome:
        return float(not end.beaten)
    hero = hero_of(end.party)
    purse, hero_class = standings(end.mode_state).purses[hero.side], tables.class_of(hero.profile)
    if hero.status is not Status.READY:
        return 0
    learnt = len(hero_class.perks) - len(still_to_learn(hero.profile, hero_class))
    levels = min(1, (learnt + sum(purse.kills) / hero_class.xp) / (len(hero_class.perks) or 1))
    return (
        0.7 * min(1, purse.gold / purse.goal) + 0.15 * levels + 0.05 * hero.rep / hero.profile.rep
    )


def _might(figures: list[Figure]) -> int:
    return sum(figure.rep + figure.profile.hardiness for figure in ready(figures))


def _victim(view: View, decision: Decision) -> Option | None:
    """A rival who is about to win, or whose best treasure would win it the race."""
    purses, hero = standings(view.mode_state).purses, hero_of(view.party)
    own = purses[view.side]
    for option in decision.options:
        if option.verb is Verb.AMBUSH:
            rival = view.figures[option.subject]
            theirs = purses[rival.side]
            prize = own.gold + max(theirs.treasures) >= own.goal
            lead = _might([hero]) - _might([rival])
            if (theirs.enough and lead >= -1) or (prize and lead > 0):
                return option
    return None


def _hunt(view: View, depth: int) -> Answer:
    """Make for the level nearest `depth` that has a door worth trying, and try the best."""
    areas = view.dungeon.areas
    here = areas[view.party.area or 0].level
    hoards, daunting = standings(view.mode_state).hoards, _daunting(view)

    def drawbacks(door: Link) -> tuple[bool, int, int, int]:
        level = areas[door.a].level
        gold = sum(hoards[door.b]) if door.b is not None else 0
        return door.b in daunting, abs(level - depth), abs(level - here), -gold

    door = min(_doors(view), key=drawbacks, default=None)
    level = areas[door.a].level if door else here
    if _out_of_spells(view) and 1 < here <= 3:
        level = 1
    if level != here:
        return Answer(Verb.STAIRS, str(here + (1 if level > here else -1)))
    return Answer(Verb.WAY, str(door.id)) if door else Answer(Verb.WAIT)


def _roam(view: View, decision: Decision, depth: int) -> Answer:
    """Off the board, try a door that is near, and near `depth`. With none, wait at the entrance."""
    race, routes, daunting = standings(view.mode_state), view.routes(), _daunting(view)

    def drawbacks(door: Link) -> tuple[bool, int]:
        zone = race.level_of(view.dungeon.areas[door.a if door.b is None else door.b])
        barred = door.b in daunting or (door.a in routes.contested and bool(daunting))
        return barred, routes.turns[door.a] + A_ZONE * abs(zone - depth)

    if decision.find(Verb.TRAP):
        return Answer(Verb.TRAP)
    offered = (door for door in _doors(view) if decision.allows(Answer(Verb.WAY, str(door.id))))
    door = min(offered, key=drawbacks, default=None)
    if door is None or (_out_of_spells(view) and 0 < routes.turns[ENTRANCE] <= A_ZONE):
        return Answer(Verb.GO, arguments=(str(ENTRANCE),))
    return Answer(Verb.WAY, str(door.id))


def _doors(view: View) -> list[Link]:
    """Those that have treasure behind them, or may have."""
    hoards = standings(view.mode_state).hoards
    return [link for link in view.dungeon.links if link.unexplored or link.b in hoards]


def _daunting(view: View) -> set[int | None]:
    """The areas whose monsters are too much for the hero."""
    most = _might(view.party.figures) + 2
    bands = (group for group in view.groups.values() if group.side == ENEMY)
    return {band.area for band in bands if band.area is not None and _might(band.figures) > most}


def _out_of_spells(view: View) -> bool:
    abilities = hero_of(view.party).abilities
    return bool(abilities.spells) and not abilities.caster
