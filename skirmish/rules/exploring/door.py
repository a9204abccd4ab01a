"""Before a fight: how the party goes in against a band that has not yet seen it."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from attrs import evolve, frozen

from skirmish.dice.expression import chances_of_passes
from skirmish.model.dangers import Upshot, WayIn
from skirmish.model.decisions import Question, Verb, options_to
from skirmish.model.dungeon import DoorState, Link, LinkKind
from skirmish.model.events import Looted, Tested
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.occasion import Occasion
from skirmish.model.powers import filled
from skirmish.model.results import Status
from skirmish.model.state import ENEMY, Figure, Group
from skirmish.rules.effects.filters import holds
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import perform
from skirmish.rules.exploring.alarm import stage_of
from skirmish.rules.figures.leaders import leader, specialist
from skirmish.rules.figures.mustering import recruit
from skirmish.rules.figures.wounds import set_status
from skirmish.rules.table import Table
from skirmish.text.english import capital, crowd

RULE = "door"
_WAYS = options_to(Verb.CHOOSE)
_HEAVY_ARMOUR = 4


@frozen
class DoorTried(ModeEvent):
    """`figure` tries a `way` in against the band `group`, and it `ends` so. Effects follow."""

    event = "door_tried"
    figure: str
    group: str
    way: str
    ends: str
    say: str

    @property
    def notable(self) -> bool:  # type: ignore[override]
        return bool(self.say)

    @property
    def essential(self) -> bool:  # type: ignore[override]
        return self.ends != "fight"

    def words(self, name: Callable[[str], str]) -> str:
        return self.say or f"{name(self.figure)} leads the way in."


class Attempt(NamedTuple):
    way: WayIn
    figure: Figure
    target: int
    upshots: list[Upshot]
    """By passes. Each toll is now the whole sum, and one that the party can pay."""
    chances: list[float]


def at_the_door(table: Table, holders: Sequence[Group], link: Link) -> bool:
    """Returns False if the party stays where it is."""
    state, rules, band = table.state, table.rules.door, holders[0]
    if not rules.asked or table.mode.own_approach or band.alert or band.side != ENEMY:
        return True
    slight = 100 * worth_of(band) < rules.least_percent * state.party_cv
    names = [name for name, way in rules.ways.items() if _is_open(table, way, band, link)]
    if slight or len(names) < 2:
        return True
    options = [_WAYS[name] for name in names]
    name = table.choose(Question.DOOR, state.active, options, about=band.id).subject
    band.alert = True
    if not (state.party.ready and band.ready):
        return True
    upshot = _try(table, band, name)
    if upshot.ends in ("passage", "recruit"):
        _stand_aside(table, band, upshot)
    settle(table)
    return upshot.ends != "shut" and not state.fight


def worth_of(band: Group) -> int:
    return sum([figure.profile.cv for figure in band.ready])


def _is_open(table: Table, way: WayIn, band: Group, link: Link) -> bool:
    setup, state, ends = table.setup, table.state, {each.ends for each in way.results}
    if ends != {"fight"} and not table.mode.has_a_garrison:
        return False
    # A scenario's objectives may hang on this very fight.
    if ends - {"fight", "shut"} and (band.main_body or setup.scenario.own_objectives):
        return False
    has_a_door = link.kind in (LinkKind.DOOR, LinkKind.SECRET_DOOR) and link.door is DoorState.OPEN
    if "shut" in ends and not has_a_door:
        return False
    if way.by == "talker" and table.rules.villains.folk_of(setup.armies[state.army].name)[1].mute:
        return False
    occasion = Occasion(leader(state.party), [leader(band)], "at_door", area=band.area)
    return holds(table, occasion, way.when)


def attempt(table: Table, band: Group, name: str) -> Attempt:
    """Who would try a way in, and the chance of each upshot."""
    state, way = table.state, table.rules.door.ways[name]
    figure, skill = _best_placed(table, way, band)
    target = skill + way.add - stage_of(table).wary
    upshots: list[Upshot] = []
    for each in way.results:
        toll = each.toll and each.toll * worth_of(band)
        upshots.append(
            upshots[-1] if toll > state.gold else evolve(each, toll=toll) if toll else each
        )
    chances = chances_of_passes(len(upshots) - 1, table.target_of(RULE, figure, target))
    return Attempt(way, figure, target, upshots, chances)


def _best_placed(table: Table, way: WayIn, band: Group) -> tuple[Figure, int]:
    party = table.state.party
    if way.by == "clumsiest":
        stealth = {hero: hero.rep - (hero.ac >= _HEAVY_ARMOUR) for hero in party.ready}
        return min(stealth.items(), key=itemgetter(1))
    if way.by == "talker":
        return max(
            ((hero, _standing(table, hero, band)) for hero in party.ready), key=itemgetter(1)
        )
    figure = specialist(party) if way.by == "specialist" else leader(party)
    return figure, figure.rep - (way.by == "specialist" and not figure.abilities.thief)


def _standing(table: Table, hero: Figure, band: Group) -> int:
    """Social Standing, alignment, and whether the band has the better of the odds."""
    _, folk = table.rules.villains.folk_of(table.setup.armies[table.state.army].name)
    creed, theirs = hero.profile.alignment.casefold(), leader(band).profile.alignment
    liked = creed in map(str.casefold, filter(None, (*folk.likes, theirs)))
    regard = 1 if liked else -(creed in map(str.casefold, folk.hates))
    return (hero.profile.ss + 1) // 3 + regard - (2 * worth_of(band) > table.state.party_cv)


def _try(table: Table, band: Group, name: str) -> Upshot:
    way, figure, target, upshots, _ = attempt(table, band, name)
    upshot = upshots[0]
    if len(upshots) > 1:
        roll = table.pass_test(RULE, figure, target, len(upshots) - 1)
        upshot = upshots[roll.score]
        table.emit(Tested, RULE, figure.id, roll, upshot.text or "nothing", way.label)
    if table.events is not None:
        them = crowd((each.profile.name for each in band.ready), most=3)
        say = capital(filled(upshot.say, self=figure.name, other=them))
        table.emit(DoorTried, RULE, figure.id, band.id, name, upshot.ends, say)
    if upshot.toll:
        table.state.gold -= upshot.toll
        table.emit(Looted, RULE, band.area or 0, -upshot.toll, None, None, None)
    perform(table, Occasion(figure, band.ready, source=name, rule=RULE, area=band.area), upshot.do)
    return upshot


def _stand_aside(table: Table, band: Group, upshot: Upshot) -> None:
    """They leave, and take their loot. A recruit is the least of them."""
    least = min((figure.profile for figure in band.ready), key=lambda p: p.cv, default=None)
    for figure in band.ready:
        set_status(table, RULE, figure, Status.FLED)
    band.area = None
    if least and upshot.ends == "recruit":
        recruit(table, RULE, table.state.party, evolve(least, name=f"{least.name} turncoat"))
