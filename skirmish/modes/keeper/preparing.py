"""Fitting a setup to its quest: the title, the boards and the monsters."""

from typing import Any

from attrs import evolve

from skirmish.dice.expression import Dice, Span
from skirmish.dice.tables import RollTable, Row
from skirmish.errors import InputError, unknown
from skirmish.model.presets import Boards
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.setup import Setup
from skirmish.modes.dungeons import was_set
from skirmish.modes.keeper.settings import Gift, KeeperQuest, KeeperSettings
from skirmish.rules.figures.abilities import CREW


def for_the_quest(box: KeeperSettings, setup: Setup) -> Setup:
    _check(box, setup)
    quest, recipe = box.sheet, setup.recipe
    intro = f"Quest {box.number} of {len(box.quests)}. {quest.intro}".strip()
    if recipe:
        if isinstance(recipe.preset, Boards) and not was_set(setup, "boards"):
            recipe = evolve(recipe, preset=evolve(recipe.preset, boards=Dice(0, plus=quest.boards)))
        recipe = evolve(recipe, names_the_place=False)
    return evolve(
        setup,
        scenario=evolve(setup.scenario, title=quest.title, intro=intro),
        recipe=recipe,
        armies=tuple(_monsters(quest, army) for army in setup.armies),
    )


def _monsters(quest: KeeperQuest, army: ArmyList) -> ArmyList:
    """A list that lacks any of the quest's monsters was the player's choice, and is used whole."""
    table = army.table
    rows: list[Any]
    known = {row.result.name.casefold(): row.result for row in table.rows}
    if quest.monsters and all(name.casefold() in known for name in quest.monsters):
        rows = [Row(Span(n, n), known[name.casefold()]) for n, name in enumerate(quest.monsters, 1)]
        table = RollTable(rows, Dice(1, len(rows)) if len(rows) > 1 else Dice(0, plus=1))
        army = evolve(army, description="")
    rows = [
        evolve(row, result=evolve(row.result, traits=row.result.traits + quest.traits))
        for row in table.rows
    ]
    return evolve(army, table=RollTable(rows, table.dice))


def _check(box: KeeperSettings, setup: Setup) -> None:
    party, rules = setup.party, setup.rules
    if len(party.figures) > box.most_heroes:
        raise InputError(
            f"{party.name} has {len(party.figures)} figures, and a quest takes {box.most_heroes}: "
            "leave some at home, or allow more heroes",
            to_type=f"Add --set most_heroes={len(party.figures)}.",
        )
    traits = list(box.kit)
    holders: list[Profile | Gift | KeeperQuest] = [
        *box.bosses.values(),
        *box.gifts.values(),
        *box.quests,
    ]
    for holder in holders:
        traits += holder.traits
    for trait in traits:
        if trait not in rules.traits and not CREW.fullmatch(trait):
            raise InputError(f"{setup.scenario.name}: {unknown('trait', trait, rules.traits)}")
    for boss in box.bosses.values():
        for weapon in boss.weapons:
            if weapon not in rules.weapons:
                raise InputError(f"{boss.name}: {unknown('weapon', weapon, rules.weapons)}")
