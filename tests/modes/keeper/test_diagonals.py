"""With no diagonal moves, as in the keeper's game, only a long weapon strikes diagonally."""

from skirmish.model.results import Status
from skirmish.rules.combat.melee import fight_round
from tests.scenes import figure, scene_from

NO_DIAGONALS = {"movement": {"diagonals": False}}
CORNER = """
    #####
    #A..#
    #.s.#
    #...#
    #####
"""


def test_only_a_long_weapon_attacks_diagonally():
    swords = scene_from(CORNER, rules=NO_DIAGONALS)
    fight_round(swords.table, swords.party)
    assert not swords.all("melee")
    scene = scene_from(CORNER, "1 1 1 6 v 1 6 6", rules=NO_DIAGONALS, A=figure(weapons=["halberd"]))
    fight_round(scene.table, scene.band)
    assert not scene.all("melee")
    fight_round(scene.table, scene.party)
    assert scene["s"].status is Status.OUT


def test_a_long_weapon_does_not_reach_round_a_wall():
    drawing = """
        #####
        #A#.#
        #.s.#
        #####
    """
    scene = scene_from(drawing, rules=NO_DIAGONALS, A=figure(weapons=["spear"]))
    fight_round(scene.table, scene.party)
    assert not scene.all("melee")


def test_a_directed_figure_strikes_diagonally_from_where_it_stands():
    halberdier = figure(weapons=["halberd"])
    scene = scene_from(
        CORNER, "1 6 6 6 v 1 6 6", ["each", "fight:s"], rules=NO_DIAGONALS, A=halberdier
    )
    scene.activate(scene.party)
    assert scene.spot("A") == (1, 1) and len(scene.all("melee")) == 1
