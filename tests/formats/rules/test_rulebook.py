import pytest

from skirmish import load_setup, play_crawl
from skirmish.dice.expression import Dice
from skirmish.errors import InputError
from skirmish.formats.files.strict import plain, structure
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.rules.rulebook import (
    bundled_rules,
    is_core,
    load_rules,
    read_house_rules,
    rules_from,
)
from skirmish.model.powers import every_effect
from skirmish.model.results import Lock
from skirmish.model.rulebook import Rulebook


def rows(*pairs):
    return [{"roll": roll, "result": result} for roll, result in pairs]


def test_the_bundled_rules_are_playable_and_survive_as_plain_data():
    rules = bundled_rules()
    assert (rules.lock[5], rules.how_many[12]) == (Lock.LOCKED, 200)
    assert rules_from(plain(rules)) == rules == structure(plain(rules), Rulebook)


def test_tables_merge_by_key_and_later_changes_win():
    rules = rules_from({"lair": {"w": 3, "page_width": 60}}, {"lair": {"w": 1}})
    assert (rules.lair.w, rules.lair.page_width, rules.lair.page_height) == (1, 60, 51)


def test_rows_are_replaced_whole():
    lock = rules_from({"lock": {"dice": "2D6", "rows": rows(("2–12", "Locked"))}}).lock
    assert (lock.dice, len(lock.rows), lock[2]) == (Dice(2), 1, Lock.LOCKED)


def test_weapons_are_changed_or_added_whatever_their_case():
    weapons = rules_from({"weapons": {"Crossbow": {"range": 30}, "Katana": {"impact": 6}}}).weapons
    assert (weapons["crossbow"].range, weapons["crossbow"].close_impact) == (30, 7)
    assert weapons["katana"].impact == 6


def test_a_house_rule_never_passes_for_the_original_game():
    lock = plain(bundled_rules().lock)
    special = plain(bundled_rules().special)
    lock["rows"][1]["result"] = "unlocked"
    special["rows"][1]["basis"] = "R"
    weapons = {
        "crossbow": {"impact": 6},
        "spear": {"aliases": []},
        "katana": {"impact": 6, "basis": "R"},
    }
    rules = rules_from({"lock": lock, "special": special, "weapons": weapons})
    assert [row.basis for row in rules.lock.rows] == ["H", "H", "H"]
    assert [row.basis for row in rules.special.rows[:2]] == ["R", "H"]
    assert [rules.weapons[name].basis for name in weapons] == ["H", "I", "H"]
    assert rules_from({"lock": {"dice": "d3+3"}}).lock.rows[1].basis == "H"


EVEN = {"pierced": "even", "otherwise": "even"}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"lair": {"w": 2.9}}, "lair.w: 2.9 is not a whole number"),
        ({"lair": {"w": True}}, "lair.w: true is not a whole number"),
        ({"lair": {"w": "2"}}, 'the text "2" is not a whole number'),
        ({"lair": {"page_width": 501}}, "501 is not from 16 to 500"),
        ({"movement": {"diagonals": "false"}}, 'the text "false" is not true or false'),
        ({"lair": {"page_widht": 40}}, 'did you mean "page_width"'),
        ({"lare": {}}, 'did you mean "lair"'),
        ({"diagonals": False}, 'did you mean "movement.diagonals"'),
        ({"lair": 3}, "lair: 3 is not a table"),
        ({"lock": {"rows": rows(("1-6", "lokced"))}}, 'lock.rows, row 1, result: .* "locked"'),
        ({"lock": {"rows": rows(("1-5", "locked"))}}, "lock: there is a gap: no row for 6"),
        ({"lock": {"dice": "101d6"}}, "a roll has 1 to 100"),
        ({"trap_level": {"rows": rows(("1-6", 0))}}, "0 is not from 1 to 20"),
        ({"weapons": {"katana": {}}}, 'weapons.katana: "impact" is missing'),
        ({"weapons": {"bow": {"close_range": 6}}}, "needs a close_impact"),
        ({"traits": {"crew 2": {}}}, "cannot be redefined"),
        ({"magic_items": {"rows": rows(("1-6", "poton"))}}, 'did you mean "potion"'),
        ({"passage_length": {"dice": "d6-1"}}, "can come to 0"),
        ({"passage_length": {"dice": "d6x1000"}}, "can come to 6,000"),
        ({"loot": {"coins": "d6-4"}}, "can come to -3"),
        ({"dice": {"test_dice": 1}}, "no door could ever be broken"),
        ({"challenge": {"rows": rows(("0+", "undecided"))}}, 'no test can come to "success"'),
        ({"dazzle": {"rows": rows(("0+", "rolls_again"))}}, 'no test can come to "recovers"'),
        ({"melee": {"rows": rows(("0+", EVEN))}}, "no melee would ever end"),
        ({"wandering": {"rows": rows(("0+", "main_body"))}}, "never wanders"),
        ({"cheat_death": {"cost": 3}}, "left with no Rep"),
        ({"lair": {"w": 4}, "passage_width": {"rows": rows(("1-6", 10))}}, "40 squares"),
        (
            {
                "beyond_door": {"rows": rows(("1-6", "passage"))},
                "passage_end": {"rows": rows(("1-6", "turn"))},
            },
            "the main body is never found",
        ),
    ],
)
def test_bad_rules_are_refused(changes, complaint):
    with pytest.raises(InputError, match=complaint):
        rules_from(changes)


def test_all_the_faults_of_a_file_come_together(desk):
    path = desk.save("[lair]\nw = 9\n[rest]\nturn = 2\n[loot]\ncoins = 'd6-9'", "house.toml")
    with pytest.raises(InputError) as caught:
        read_house_rules(path)
    assert str(caught.value).splitlines() == [
        f"{path}: lair.w: 9 is not from 1 to 4",
        f'{path}: rest: unknown key "turn" (did you mean "turns"?)',
        f"{path}: loot.coins: d6-9 can come to -8: keep it from 0 to 1,000,000",
    ]


def test_house_rules_keep_all_that_the_file_says(desk):
    path = desk.save('[lair]\nw = 3\npage_width = 38\n[passage_length]\ndice = "2D6"')
    assert read_house_rules(path) == {
        "lair": {"w": 3, "page_width": 38},
        "passage_length": {"dice": "2D6"},
    }
    assert load_rules(path).lair.w == 3
    assert load_rules("standard") == load_rules() == bundled_rules()


def test_a_misspelt_trait_is_added_with_a_warning(desk):
    read_house_rules(desk.save("[traits.warior]\nmelee_dice = 2"), desk.warnings.append)
    assert '"warior" is added as new, and "warrior" is unchanged' in desk.warnings[0]


def test_a_rulebook_has_at_most_500_traits_of_the_players_own():
    with pytest.raises(InputError, match="traits: there are more than 500"):
        rules_from({"traits": {f"knack {number}": {} for number in range(501)}})
    assert "knack 499" in rules_from({"traits": {f"knack {n}": {} for n in range(500)}}).traits


def test_a_figure_of_the_rules_has_the_formulas_cv_unless_it_gives_its_own():
    ogre = {"name": "Ogre", "rep": 4, "hardiness": 2, "traits": ["huge"]}
    changes = {"figures": {"ogre": ogre, "chief": ogre | {"cv": 9}}, "traits": {"huge": {"cv": 2}}}
    assert [rules_from(changes).figures[name].cv for name in ("ogre", "chief")] == [4, 9]


def test_a_players_own_trait_owes_nothing_to_bundled_content_of_its_name():
    own = rules_from({"traits": {"snared": {"melee_dice": 1}}}).traits["snared"]
    assert (own.melee_dice, own.forbids, own.triggers) == (1, (), ())


def test_a_new_price_only_adjusts_bundled_content():
    dearer = rules_from({"traits": {"snared": {"price": 5}}}).traits["snared"]
    assert (dearer.price, dearer.forbids) == (5, ("move",))


def gains(rules, trait):
    triggers = rules.traits[trait].triggers
    return {each.get("gain") for trigger in triggers for each in every_effect(trigger["do"])}


def test_bundled_content_keeps_a_trait_whose_name_is_taken_for_another_kind():
    rules = rules_from({"traits": {"poisoned": {"melee_dice": 1}}})
    assert gains(rules, "dirty darts") == {"standard/poisoned"}
    assert rules.traits["standard/poisoned"] == bundled_rules().traits["poisoned"]


def test_a_trait_of_the_same_kind_takes_the_bundled_ones_place():
    rules = rules_from({"traits": {"poisoned": {"kind": "condition", "forbids": ["move"]}}})
    assert gains(rules, "dirty darts") == {"poisoned"} and "standard/poisoned" not in rules.traits


def test_what_a_pack_makes_for_its_own_powers_leaves_the_bundled_alone():
    poisoned = {"kind": "condition", "harmful": True, "pack": "bog"}
    sting = {"triggers": [{"on": "hits", "do": [{"gain": "poisoned"}]}], "grants": ["bandages"]}
    bandages = {"target": {"side": "self"}, "do": [{"rep": 1}], "pack": "bog"}
    rules = rules_from(
        {"traits": {"poisoned": poisoned, "sting": sting}, "actions": {"bandages": bandages}}
    )
    assert gains(rules, "sting") == {"poisoned"} != gains(rules, "dirty darts")
    assert rules.traits["bandages"].grants == ("standard/bandages",)


def test_a_players_alias_beats_a_bundled_name():
    rules = rules_from({"traits": {"stout": {"ac": 1, "aliases": ["Dwarf"]}}})
    assert Vocabulary(rules).trait("dwarf") == "stout"


def test_a_crawl_plays_the_same_when_every_bundled_name_is_taken():
    names = [n for n in bundled_rules().traits if not is_core("traits", n) and n != "leads"]
    own = {"traits": {name: {"kind": "perk"} for name in names}}
    for army in ("goblins", "undead"):
        plain, beside = (play_crawl(load_setup(army=army, rules=r), 5).events for r in (None, own))
        assert [each.event for each in beside] == [each.event for each in plain]


def test_a_mark_is_one_conditions_alone_unless_it_is_a_plain_boon_or_bane():
    marks = [each.mark for each in bundled_rules().traits.values() if each.mark.strip("+-")]
    assert len({mark[0] for mark in marks}) == len(marks)
