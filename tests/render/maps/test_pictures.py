from xml.etree import ElementTree

import pytest

from skirmish import InputError, load_setup
from skirmish.data import pictures
from skirmish.formats.rules.rulebook import bundled_rules, rules_from
from skirmish.model.profile import FigureClass
from skirmish.model.state import ENEMY, PARTY, Figure
from skirmish.render.maps.pictures import cut_of, picture_name, picture_of
from tests.scenes import figure


def piece(profile, side=ENEMY):
    return Figure("x", profile.name, profile, side, side, profile.rep)


@pytest.mark.parametrize(
    ("profile", "picture"),
    [
        (figure(name="Bog troll"), "troll"),
        (figure(name="Controller"), "person"),
        (figure(4, "spins webs", name="Lurker"), "spider"),
        (figure(4, "caster"), "wizard"),
        (figure(4, "large"), "brute"),
        (figure(figure_class=FigureClass.MTD_MELEE), "rider"),
        (figure(weapons=["fangs"]), "paw"),
        (figure(ac=6), "helm"),
    ],
)
def test_a_monster_that_nobody_drew_has_a_fair_picture(profile, picture):
    assert picture_name(piece(profile), bundled_rules().traits) == picture


def test_a_hero_is_not_taken_at_its_name():
    assert picture_name(piece(figure(name="Wolf"), PARTY), {}) == "person"


def test_a_trait_may_name_its_picture_but_not_one_that_is_not_drawn():
    rules = rules_from({"traits": {"coils": {"picture": "serpent"}}})
    assert picture_name(piece(figure(4, "coils", name="Bog troll")), rules.traits) == "serpent"
    with pytest.raises(InputError, match=r'traits\.coils\.picture.*"serpent"'):
        rules_from({"traits": {"coils": {"picture": "serpant"}}})


def test_every_rule_names_a_drawing_and_traits_that_exist():
    book, rules = pictures(), bundled_rules()
    assert {rule["picture"] for rule in book["choosing"]} == book["pictures"].keys()
    assert {rule["picture"] for rule in book["holding"]} == book["held"].keys()
    for rule in (*book["choosing"], *book["holding"], *book["cutting"]):
        assert set(rule.get("traits", ())) <= rules.traits.keys()
        assert set(rule.get("weapons", ())) <= rules.weapons.keys()


@pytest.mark.parametrize("army", ["undead", "goblins", "beasts", "bandits", "brood"])
def test_most_of_an_army_can_be_told_apart(army):
    setup = load_setup("lair", army=army)
    kinds = [piece(kind) for kind in {row.result for row in setup.armies[0].table.rows}]
    looks = {(picture_of(kind, setup.rules.traits), cut_of(kind)) for kind in kinds}
    assert len(looks) >= 0.6 * len(kinds)
    assert all(len(ElementTree.fromstring(f"<g>{svg}</g>")) for svg, _ in looks)
