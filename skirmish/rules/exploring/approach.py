"""What a party's gifts let it do at a door, before the monsters behind it have seen it."""

from collections.abc import Callable

from attrs import frozen

from skirmish.model.facts import Roll
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.state import Fight, Figure, square_of
from skirmish.rules.combat.fights import check_for_the_end
from skirmish.rules.combat.movement import stands
from skirmish.rules.combat.shooting import in_sight, shoot
from skirmish.rules.figures.leaders import leader
from skirmish.rules.table import Table


@frozen
class TheftTried(ModeEvent):
    """A thief creeps up on a monster, and needs as many successes as it rolls."""

    event = "theft_tried"
    figure: str
    monster: str
    roll: Roll
    target_roll: Roll
    unseen: bool

    def words(self, name: Callable[[str], str]) -> str:
        scores = f"{self.roll.score} to {self.target_roll.score}"
        end = "unseen" if self.unseen else "and is caught"
        return f"{name(self.figure)} creeps past {name(self.monster)} ({scores}), {end}."


@frozen
class PurseLifted(ModeEvent):
    """A thief who went unseen brings the party `gold`."""

    event = "purse_lifted"
    figure: str
    gold: int

    def words(self, name: Callable[[str], str]) -> str:
        return f"{name(self.figure)} comes back with {self.gold} gold."


@frozen
class ShotFirst(ModeEvent):
    """An archer has a free shot through a doorway. The `shot` follows."""

    event = "shot_first"
    figure: str

    def words(self, name: Callable[[str], str]) -> str:
        return f"{name(self.figure)} shoots through the doorway before being seen."


@frozen
class Blessed(ModeEvent):
    """These `figures` have so many `extra` dice in each attack of this fight."""

    event = "blessed"
    notable = False
    figure: str
    figures: tuple[str, ...]
    extra: int

    def words(self, name: Callable[[str], str]) -> str:
        return f"{name(self.figure)}'s blessing is on {', '.join(map(name, self.figures))}."


def approach(table: Table) -> None:
    """A theft and free shots, if the monsters are not yet wary; and blessings."""
    state, fight, heroes = table.state, table.state.fight, table.state.party.on_map
    assert fight
    for hero in heroes:
        if hero.abilities.bless_dice:
            _bless(table, hero, hero.abilities.bless_dice)
    thieves = [hero for hero in heroes if hero.abilities.steals]
    archers = [hero for hero in heroes if hero.abilities.first_shot]
    band = table.fighting()[1]
    if band.wary or not (thieves or archers):
        return
    band.wary = True
    if thieves and creeps_past(table, "approach", thief := max(thieves, key=lambda f: f.rep)):
        gold = table.total(table.rules.loot.coins, "approach")
        state.gold += gold
        table.emit(PurseLifted, "approach", thief.id, gold)
    for archer in archers:
        if state.fight:
            shoot_first(table, "approach", fight, archer)


def _bless(table: Table, giver: Figure, dice: int) -> None:
    """On the giver, and those next to it in the marching order. Blessings do not add up."""
    order = table.state.party.ready
    place = order.index(giver)
    blessed = order[max(0, place - 1) : place + 2]
    for hero in blessed:
        hero.edge = (("bless", dice),)
        table.refresh(hero)
    table.emit(Blessed, "approach", giver.id, tuple(hero.id for hero in blessed), dice)


def creeps_past(table: Table, rule: str, thief: Figure) -> bool:
    """Against the monsters' leader. A tie goes to the thief."""
    monster = leader(table.fighting()[1])
    roll, against = table.pool(rule, thief), table.pool(rule, monster)
    unseen = roll.score >= against.score
    table.emit(TheftTried, rule, thief.id, monster.id, roll, against, unseen)
    return unseen


def shoot_first(table: Table, rule: str, fight: Fight, archer: Figure) -> bool:
    """At the nearest monster, which may end the fight. Returns False if none is in sight."""
    if not stands(archer):
        return False
    if table.setup.refereed:
        table.emit(ShotFirst, rule, archer.id)  # Only the player knows at whom, and calls it.
        return True
    foes, reach = table.hostile[archer.side], archer.abilities.range
    if mark := next(in_sight(table, square_of(archer), foes, reach), None):
        table.emit(ShotFirst, rule, archer.id)
        shoot(table, archer, mark)
        check_for_the_end(table, fight, archer.side)
    return mark is not None
