"""What a cleared chamber holds."""

from functools import lru_cache

from attrs import evolve

from skirmish.dice.expression import Dice
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import Looted
from skirmish.model.powers import Rarity
from skirmish.model.results import Haul
from skirmish.model.rulebook import Rulebook
from skirmish.model.state import Figure
from skirmish.rules.figures.equipping import does_something
from skirmish.rules.table import Table


def loot(table: Table, area: int, main_body: bool) -> None:
    rules = table.rules.loot
    depth = table.state.dungeon.areas[area].level - 1
    bonus = depth * rules.each_level + rules.main_body * main_body
    haul = table.roll_on(rules, "loot", bonus)
    gold, curio, item, taker = 0, None, None, None
    if haul is not Haul.NOTHING:
        gold = table.total(rules.coins, "loot")
    if haul is Haul.ITEMS:
        curio = table.roll_on(table.rules.curios, "curios")
        gold += table.total(rules.items_worth, "loot")
    elif haul is Haul.MAGIC:
        item = table.roll_on(table.rules.magic_items, "magic_items")
    if haul is Haul.COINS and (rules.common_on or rules.rare_on):
        score = table.total(Dice(1, plus=bonus), "gear")
        if 0 < rules.rare_on <= score:
            item = pick_item(table, "rare")
        elif 0 < rules.common_on <= score:
            item = pick_item(table, "common")
    if item:
        taker = hand_over(table, item).id
    table.state.gold += gold
    table.emit(Looted, "loot", area, gold, curio, item, taker)


def pick_item(table: Table, rarity: Rarity) -> str | None:
    items = _items_of(rarity, table.rules)
    return table.pick(items, "gear") if items else None


@lru_cache(maxsize=16)
def _items_of(rarity: Rarity, rules: Rulebook) -> list[str]:
    return sorted(name for name, trait in rules.traits.items() if trait.rarity == rarity)


def hand_over(table: Table, item: str, to: Figure | None = None) -> Figure:
    party = table.state.party
    figures = party.ready or party.figures  # An edit may have felled them all as they searched.
    able = [figure for figure in figures if does_something(figure.profile, item, table.rules)]
    in_need = [figure for figure in able if item not in figure.profile.traits]
    options = [Option(Verb.GIVE, figure.id) for figure in in_need or able or figures]
    figure = (
        to or table.figures[table.choose(Question.GIVE, party.side, options, about=item).subject]
    )
    figure.profile = evolve(figure.profile, traits=(*figure.profile.traits, item))
    table.refresh(figure)
    return figure
