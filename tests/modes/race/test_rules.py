"""The race's own rules, with scripted dice."""

from functools import cache

import pytest
from attrs import evolve

from skirmish.engine.turns import play_step
from skirmish.engine.view import View
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Option, Verb
from skirmish.model.results import Outcome, Status, Wound
from skirmish.model.state import State
from skirmish.modes.race.chambers import restock
from skirmish.odds.attacks import attack_odds
from skirmish.render.maps.crawl_text import explored_map
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import tell
from skirmish.rules.combat.activation import roll_activation
from skirmish.rules.combat.fights import check_for_the_end
from skirmish.rules.exploring.marching import march
from skirmish.rules.figures.wounds import wound
from skirmish.starting import laid_out
from tests.scenes import Scene, staged

GOBLIN = "2 1 2"
"""A treasure of 500 gold, a monster, and the second of level 1's: Rep 3 and AC 2."""


@cache
def _setup(only, *settings):
    plain = {"discovery": {"named": False, "most": 0}, "trap_kinds": {"rolled": False}}
    return laid_out(load_setup("race", rules=plain, settings=[f"only={only}", *settings]), 1)


class Race(Scene):
    """The roster's order is fighter, thief, wizard, paladin, elf, dwarf."""

    def __init__(self, only, *settings, first=1):
        super().__init__(_setup(only, *settings), State(1), first, [])
        staged.append(self)
        play_step(self.table)

    def purse(self, side):
        return self.state.mode.purses[side]

    def turn(self, answers, dice=""):
        """The next hero's turn, as far as any Test of Wills."""
        self.script(dice, answers)
        self.play_turn()
        if self.fight and self.fight.doorway is not None:
            play_step(self.table)

    def door(self, side, number=0):
        here = self.state.groups[side].area
        doors = [
            link for link in self.state.dungeon.links if link.a == here and link.kind == "door"
        ]
        return f"way:{doors[number].id}"

    def give(self, hero, perk):
        self[hero].profile = evolve(self[hero].profile, traits=(*self[hero].profile.traits, perk))
        self.table.refresh(self[hero])

    def fell(self, figure, by, harm=Wound.KILLED, dice=""):
        self.script(dice)
        self[figure].profile = evolve(self[figure].profile, hardiness=0)
        wound(self.table, "melee", self[figure], harm, self[by])
        check_for_the_end(self.table, self.fight, self[by].side)

    def level(self, side):
        return self.state.dungeon.areas[self.state.groups[side].area].level


def test_heroes_take_turns_from_the_one_that_the_die_picks():
    race = Race("fighter,elf,dwarf", first=2)
    for _ in range(4):
        race.turn(["wait"])
    assert [decision.side for decision in race.decisions] == ["elf", "dwarf", "fighter", "elf"]
    assert race.state.mode.round == 2


def test_the_stairs_take_two_turns_and_deeper_is_harder_and_richer():
    race = Race("fighter,elf")
    for answers in (["stairs:2"], ["wait"], [], ["wait"]):
        race.turn(answers)
    assert (race.level("fighter"), race.level("elf")) == (2, 1)
    race.turn([race.door("fighter")], "4 4, 1, 1")
    assert race.one("mustered").figures[0].profile.name == "Hobgoblin"
    assert list(race.state.mode.hoards.values()) == [[2000]]


def test_a_kill_brings_its_xp_and_the_treasure():
    race = Race("fighter,elf")
    race.turn([race.door("fighter"), "stop"], GOBLIN)
    race.fell("goblin-1", by="brand")
    assert (race.purse("fighter").kills, race.purse("fighter").treasures) == ([5], [500])
    assert race.state.mode.hoards == {}


def test_a_list_may_say_what_a_monster_is_worth():
    listed = {row.result.name: row.result for row in _setup("fighter,elf").armies[0].table.rows}
    assert (listed["Dragon"].experience, listed["Troll"].experience) == (15, 5 + 4)


def test_a_perk_gives_no_change_costs_no_turn_and_is_had_once():
    race = Race("elf,dwarf")
    purse = race.purse("elf")
    purse.kills, purse.treasures = [15, 9], [4000, 250]
    race.turn(["perk:attack", "perk:defence", "wait"])
    assert "perk:attack" not in race.offered(1)
    assert (purse.kills, purse.treasures) == ([], [4000])
    assert race["faelan"].profile.traits[-2:] == ("attack", "defence")
    assert race.state.turn == 1


@pytest.mark.parametrize(("perk", "dice"), [("attack", 2), ("bless", 3)])
def test_each_helper_is_a_die_and_bless_is_one_more(perk, dice):
    race = Race("fighter,paladin,elf,dwarf")
    race.give("isaude", perk)
    race.turn([race.door("fighter"), "join", "join", "stop", "join"], GOBLIN)
    assert race.fight.groups == ["fighter", "band-4", "paladin", "dwarf"]
    assert sum(extra for _, extra in race["brand"].abilities.melee_dice) == dice
    race.fell("goblin-1", by="hrolf")
    gold = [race.purse(side).gold for side in ("fighter", "paladin", "elf", "dwarf")]
    assert gold == [166, 166, 0, 166]
    assert race.purse("dwarf").kills == [5]
    assert race["brand"].abilities.melee_dice == ()


def test_the_odds_on_offer_count_a_helpers_die():
    def to_drop(*answers):
        race = Race("elf,dwarf")
        race.turn([race.door("elf"), *answers], GOBLIN)
        shot = Option(Verb.SHOOT, "goblin-1")
        return attack_odds(View(race.table, "elf"), "faelan", shot)["drops"]

    assert to_drop("join", "join") > to_drop("stop") > 0


def test_an_ally_fights_on_when_the_caller_falls():
    race = Race("fighter,dwarf")
    race.turn([race.door("fighter"), "join", "join"], GOBLIN)
    race.purse("fighter").treasures = [1000]
    race.fell("brand", by="goblin-1")
    assert race.fight
    race.fell("goblin-1", by="hrolf")
    assert race.purse("dwarf").gold == 500
    assert list(race.state.mode.hoards.values()) == [[1000]]


def test_three_sides_roll_ties_again_and_no_pef_comes():
    race = Race("fighter,elf,dwarf")
    race.turn([race.door("fighter"), "join", "stop", "join"], GOBLIN)
    race.script("3 3 3, 2 6 2, 1 5")
    assert roll_activation(race.table) is False
    assert race.one("activation").dice == {"fighter": 3, "enemy": 3, "dwarf": 3}
    assert race.fight.to_act == ["band-3", "dwarf", "fighter"]


@pytest.mark.parametrize(
    ("harm", "dice", "taken", "left"),
    [(Wound.OUT, "1 1", 3000, [500]), (Wound.KILLED, "", 3500, [])],
)
def test_an_ambush_takes_the_best_treasure_or_all_from_the_dead(harm, dice, taken, left):
    race = Race("fighter,elf")
    race.purse("elf").treasures = [500, 3000]
    race.turn(["ambush:faelan"])
    assert race.table.hostile["fighter"] == race.table.grid.board.bits[race["faelan"].square]
    assert ("ambush", 1) in race["brand"].abilities.melee_dice
    race.fell("faelan", "brand", harm, dice)
    assert (race.purse("fighter").gold, race.purse("elf").treasures) == (taken, left)
    assert race.state.enemies["fighter"] == ["enemy"]


def test_only_a_rival_with_treasure_who_is_near_can_be_ambushed():
    race = Race("fighter,thief,elf,dwarf")
    race.purse("elf").treasures = race.purse("dwarf").treasures = [500]
    links = race.state.dungeon.links
    march(race.table, "peril", race.state.groups["dwarf"], race.state.mode.corridors[1], links[0])
    race.turn(["wait"])
    assert [option for option in race.offered() if "ambush" in option] == ["ambush:faelan"]


def test_the_killed_start_again_with_their_perks_and_leave_their_gold():
    race = Race("fighter,elf")
    race.give("brand", "attack")
    race.purse("fighter").treasures, race.purse("fighter").kills = [3000], [7]
    race.turn([race.door("fighter"), "stop"], GOBLIN)
    race["brand"].rep = 2
    race.fell("brand", by="goblin-1")
    play_step(race.table)
    assert (race["brand"].status, race["brand"].rep) == (Status.READY, 5)
    assert (race.purse("fighter").treasures, race.purse("fighter").kills) == ([], [])
    assert "attack" in race["brand"].profile.traits
    assert list(race.state.mode.hoards.values()) == [[500, 3000]]
    story = " ".join(paragraph.text for paragraph in tell(race.table.setup, race.events))
    assert "Is killed by a goblin while carrying 3,000 gold, and starts again." in story


def _walk_in_unguarded(race, side, peril, answers=()):
    race.turn([race.door(side)], "2 6")
    race.turn(["wait"])
    race.turn(answers, peril)


def test_a_chute_drops_a_hero_a_level_and_the_treasure_stays():
    race = Race("fighter,elf")
    _walk_in_unguarded(race, "fighter", "1")
    assert (race.level("fighter"), race.purse("fighter").gold) == (2, 0)
    assert list(race.state.mode.hoards.values()) == [[500]]
    rebuilt = rebuild(race.events)
    assert not rebuilt.last_steps["fighter"].walked
    below, above = (explored_map(rebuilt, 60, party=side).plain for side in ("fighter", "elf"))
    assert below.startswith("Level 2") and above.startswith("Level 1")
    assert "Fa" in explored_map(rebuild(race.events[:-1]), 60, party="fighter").plain


def test_a_hero_does_not_climb_back_from_a_chute_unasked():
    race = Race("fighter,elf")
    _walk_in_unguarded(race, "fighter", "1")
    race.turn(["wait"])
    race.turn(["wait"])
    assert (race.decisions[-1].side, race.level("fighter")) == ("fighter", 2)


def test_a_hero_is_asked_again_if_a_rival_gets_to_the_treasure_first():
    race = Race("fighter,elf")
    door = race.door("fighter")
    race.turn([door], "2 6")
    race.turn([door], "6")
    race.turn(["wait"])
    assert (race.purse("elf").gold, race.party.area) == (500, 0)
    assert race.decisions[-1].side == "fighter"


@pytest.mark.parametrize(("answer", "level", "gold"), [("stop", 1, 500), ("drop", 2, 0)])
def test_ignore_traps_makes_a_chute_a_choice(answer, level, gold):
    race = Race("fighter,elf")
    race.give("brand", "ignore traps")
    _walk_in_unguarded(race, "fighter", "1", [answer])
    assert (race.level("fighter"), race.purse("fighter").gold) == (level, gold)


def test_unguarded_treasure_may_be_trapped():
    race = Race("fighter,elf")
    _walk_in_unguarded(race, "fighter", "4, 1 1 1 1 1 v 5 5")
    assert (race.one("trap").level, race.purse("fighter").gold) == (2, 500)


def test_a_thief_steals_on_a_tie_and_gains_no_xp():
    race = Race("thief,elf")
    race.give("nim", "steal treasure")
    race.turn([race.door("thief"), "steal"], f"{GOBLIN}, 1 5 5 5 5 v 1 5 5")
    assert (race.fight, race["goblin-1"].status) == (None, Status.READY)
    assert (race.purse("thief").treasures, race.purse("thief").kills) == ([500], [])


def test_a_thief_who_is_caught_must_fight():
    race = Race("thief,elf")
    race.give("nim", "steal treasure")
    race.turn([race.door("thief"), "steal", "stop"], f"{GOBLIN}, 5 5 5 5 5 v 1 5 5")
    assert race.fight and race.purse("thief").gold == 0


def _robbed_once():
    """The thief has had the goblin's treasure, and it is the thief's turn again."""
    race = Race("thief,elf")
    race.give("nim", "steal treasure")
    door = race.door("thief")
    race.turn([door, "steal"], f"{GOBLIN}, 1 5 5 5 5 v 1 5 5")
    race.turn(["wait"])
    assert "ambush:nim" in race.offered()
    return race, door


def test_a_thief_slips_past_a_monster_with_no_treasure_and_cannot_be_ambushed_there():
    race, door = _robbed_once()
    race.turn([door, "steal"], "1 5 5 5 5 v 1 5 5")
    assert (race.fight, race.party.area) == (None, race.state.groups[race["goblin-1"].group].area)
    assert race.one("slipped_past").figure == "nim"
    race.turn(["wait"])
    assert "ambush:nim" not in race.offered() and door in race.offered()
    race.turn(["stairs:2"])
    assert door not in race.offered()
    assert (race.fight, race.party.area, race["goblin-1"].status) == (None, 0, Status.READY)


def test_a_thief_who_fails_to_slip_past_must_fight():
    race, door = _robbed_once()
    race.turn([door, "steal", "stop"], "5 5 5 5 5 v 1 5 5")
    assert race.fight and race.party.area == 0


def test_range_attack_is_one_free_shot_until_the_elf_has_moved():
    race = Race("elf,dwarf")
    race.give("faelan", "range attack")
    door = race.door("elf")
    race.turn([door, "stop"], f"{GOBLIN}, 5 5 5 5 5 v 5 5 5")
    assert race.results("shot") == ["miss"]
    race.fight.opened, race.fight.to_act = True, ["elf"]
    race.script(answers=["withdraw"])
    play_step(race.table)
    race.turn(["wait"])
    race.turn([door, "stop"])
    assert len(race.all("shot")) == 1


def test_a_paladin_heals_in_one_turn():
    race = Race("paladin,elf")
    race["isaude"].rep = race["faelan"].rep = 1
    race.turn(["heal:isaude"])
    race.turn(["wait"])
    assert race["isaude"].rep == 5
    assert not any(option.startswith("heal") for option in race.offered())


def test_a_wizard_learns_spells_again_on_level_one():
    race = Race("wizard,elf")
    race["orrery"].spells_cast = 6
    race.table.refresh(race["orrery"])
    race.turn(["stairs:2"])
    assert not race["orrery"].abilities.caster
    race.party.errand = None
    race.turn(["wait"])
    race.turn(["stairs:1"])
    assert race["orrery"].abilities.caster


def test_a_level_that_is_picked_clean_is_stocked_again():
    race = Race("fighter,elf", "chambers=2")
    race.turn([race.door("fighter", 0)], "2 6")
    race.turn([race.door("elf", 1)], "2 6")
    restock(race.table, race.table.mode)
    assert not race.all("restocked")
    race.state.mode.hoards.clear()
    race.script(f"1, {GOBLIN}")
    restock(race.table, race.table.mode)
    assert race.state.mode.hoards == {race.one("restocked").area: [500]}
    assert race["goblin-1"].status is Status.READY


def test_only_a_hero_with_the_goal_may_leave_and_that_wins():
    race = Race("fighter,elf")
    race.purse("fighter").treasures = race.purse("elf").treasures = [10_000]
    race.turn(["wait"])
    assert "leave" not in race.offered()
    race.turn(["leave"])
    play_step(race.table)
    summary = race.one("crawl_ended").summary
    assert (summary.outcome, summary.winner, summary.gold) == (Outcome.SUCCESS, "Faelan", 10_000)


def test_fleeing_through_the_entrance_is_no_win():
    race = Race("fighter,elf")
    race.purse("elf").treasures = [500]
    race.turn(["ambush:faelan"])
    race.fight.opened, race.fight.to_act = True, ["fighter"]
    race.script(answers=["withdraw"])
    play_step(race.table)
    assert race.party.area is None
    play_step(race.table)
    assert (race.party.area, race.state.outcome) == (0, None)
