import io
import json
import sys

import pytest

from skirmish.errors import InputError
from skirmish.formats.rosters.figures import figure_json, roster_json
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules, rules_from


def toml(*figures, heading=""):
    return heading + "".join(f"\n[[figures]]\n{keys.replace('; ', chr(10))}" for keys in figures)


def test_a_name_and_a_rep_are_enough(desk):
    assert figure_json(desk.figure(toml('name = "Ada"; rep = 4'))) == {
        "name": "Ada",
        "class": "Melee",
        "rep": 4,
        "hardiness": 0,
        "weapons": [],
        "ac": 2,
        "move": 8,
        "traits": [],
        "star": False,
        "ss": 0,
        "alignment": "",
        "cv": 1,
    }


def test_kit_takes_the_rulebooks_names(desk):
    ada = desk.figure(
        toml('name = "Ada"; rep = 5; weapons = ["XBow", "Shield"]; traits = ["STAR", "Crew2"]')
    )
    assert (ada.weapons, ada.traits, ada.star) == (("crossbow",), ("shield", "crew 2"), True)
    assert (ada.figure_class, ada.cv) == ("Missile", 2)


def test_a_house_weapon_beats_an_alias(desk):
    rules = rules_from({"weapons": {"longsword": {"impact": 6}}})
    roster = load_roster(desk.save("Ada, Rep 4, Longsword"), rules)
    assert roster.figures[0].weapons == ("longsword",)


def test_namesakes_are_numbered_and_march_together(desk):
    roster = desk.roster(
        toml(
            'name = "Guard"; rep = 3; count = 2',
            'name = "Guard 1"; rep = 4',
            'name = "Ada"; rep = 5',
            heading='marching_order = ["ada", "Guard"]',
        )
    )
    assert [figure.name for figure in roster.figures] == ["Guard 2", "Guard 3", "Guard 1", "Ada"]
    assert roster.marching_order == ("Ada", "Guard 2", "Guard 3")


def test_every_fault_is_told_with_its_row(desk):
    text = toml(
        'name = "Ada"; rep = 4.9; weapons = ["sord"]',
        'name = "Bo"; rep = 4; clas = "Melee"; star = "false"',
        'name = "Cy"; rep = 4; weapons = ["lance"]',
        "rep = 9",
        heading='nmae = "Ash"',
    )
    assert desk.refusal(text, "a.toml").splitlines() == [
        'a.toml: unknown key "nmae" (did you mean "name"?)',
        "a.toml: row 1 (Ada), rep: 4.9 is not a whole number",
        'a.toml: row 1 (Ada): unknown weapon "sord" (did you mean "sword"?)',
        'a.toml: row 2 (Bo): unknown key "clas" (did you mean "class"?)',
        'a.toml: row 2 (Bo), star: the text "false" is not true or false',
        'a.toml: row 3 (Cy): a lance cannot be used on foot: make the class "Mtd Melee"',
        'a.toml: row 4: "name" is missing',
        "a.toml: row 4, rep: 9 is not from 1 to 7",
    ]


def test_the_marching_order_must_name_figures(desk):
    text = toml('name = "Hale"; rep = 4', heading='marching_order = ["Hael"]')
    assert 'unknown figure "Hael" (did you mean "Hale"?)' in desk.refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "99999999 x Spearman, Rep 3",
        "150 x Spearman, Rep 3\n51 x Archer, Rep 3",
        "Name,Rep\n" + "Ada,4\n" * 201,
        "Name,Rep\n" + "Ada,4\n" * 800_000,
        toml('name = "Ada"; rep = 4') * 100_000,
    ],
    ids=["count", "sum", "rows", "long csv", "long toml"],
)
def test_a_party_has_at_most_200_figures(desk, text):
    assert "200 figures" in desk.refusal(text)


def test_two_hundred_figures_are_allowed(desk):
    assert desk.roster("200 x Spearman, Rep 3").figures[-1].name == "Spearman 200"


def test_terminal_escapes_reach_neither_a_name_nor_a_message(desk):
    ada = desk.figure(toml(r'name = "\u001b[31mA\u0007da\u202e"; rep = 4; notes = "a\nb\u009b2J"'))
    assert (ada.name, ada.notes) == ("Ada", "a b")
    assert "\x1b" not in desk.refusal(toml(r'name = "A"; rep = "\u001b[2J"; "\u001b" = 1'))


def test_a_roster_can_come_from_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Name;Rep\nAda;4")))
    roster = load_roster("-", bundled_rules())
    assert (roster.name, roster.figures[0].rep) == ("The party", 4)


def test_the_json_of_a_roster_is_a_roster(desk):
    dragons = load_roster("Brass Dragons", bundled_rules())
    assert (dragons.cv, len(dragons.figures)) == (27, 7)
    assert desk.roster(json.dumps(roster_json(dragons))).figures == dragons.figures


def test_a_mistyped_bundled_name_gets_the_nearest():
    with pytest.raises(InputError, match='did you mean "brass-dragons"'):
        load_roster("bras-dragon", bundled_rules())
