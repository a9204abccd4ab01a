import pytest

from skirmish.model.profile import FigureClass
from skirmish.rules.combat.melee import fight_round
from tests.scenes import figure, scene_from

ONE_ON_ONE = """
    #....#
    #.As.#
    #....#
"""
TWO_ON_ONE = """
    #..s.#
    #.At.#
    #....#
"""
MOUNTED = FigureClass.MTD_MELEE


def fought(dice, drawing=ONE_ON_ONE, rounds=1, **cast):
    scene = scene_from(drawing, dice, **cast)
    for _ in range(rounds):
        fight_round(scene.table, scene.party)
    return scene


def results(scene):
    return [opponent.result for opponent in scene.one("melee").opponents]


def pools(melee):
    return [len(fighter.roll.dice) for fighter in (melee, *melee.opponents)]


@pytest.mark.parametrize(
    ("margin", "pierced", "otherwise"),
    [
        (0, "even", "even"),
        (1, "wins_pushed", "wins_pushed"),
        (2, "wins_out", "wins_pushed"),
        (3, "wins_out", "wins_out"),
        (4, "wins_killed", "wins_out"),
        (5, "wins_killed", "wins_out"),
    ],
)
def test_the_melee_table(margin, pierced, otherwise):
    own = [3] * margin + [4] * (5 - margin)
    assert results(fought(own + [4] * 3, A=figure(5), s=figure(3, ac=4))) == [pierced]
    assert results(fought(own + [4] * 4, A=figure(5), s=figure(3, ac=5))) == [otherwise]


@pytest.mark.parametrize(
    ("hero", "enemy", "dice"),
    [
        (figure(4, "warrior"), figure(3, "frenzy"), [5, 4]),
        (figure(4, ac=5), figure(3, ac=4), [5, 3]),
        (figure(4), figure(3, "terror"), [3, 3]),
        (figure(4, "terror"), figure(3, "terror"), [4, 3]),
        (figure(4, "large"), figure(3), [5, 3]),
        (figure(4, "large"), figure(3, "large"), [4, 3]),
        (figure(4, figure_class=MOUNTED), figure(3), [4, 3]),
        (figure(4, "magic weapon"), figure(3, "pack"), [5, 3]),
        (figure(1), figure(3, "terror"), [1, 3]),
    ],
)
def test_how_many_dice_each_rolls(hero, enemy, dice):
    assert pools(fought([5] * sum(dice), A=hero, s=enemy).one("melee")) == dice


def test_the_outnumbered_lose_a_die_and_armour_must_stop_every_opponent():
    cast = {"A": figure(ac=5), "s": figure(3, "pack"), "t": figure(3, weapons=["halberd"])}
    melee = fought([5] * 10, TWO_ON_ONE, **cast).one("melee")
    assert melee.roll.modifiers == (("outnumbered", -1),)
    assert sorted(pools(melee)) == [3, 3, 4]


def test_a_spear_adds_a_die_in_the_first_round_only():
    scene = fought([5] * 15, rounds=2, A=figure(weapons=["spear"]))
    assert list(map(pools, scene.all("melee"))) == [[5, 3], [4, 3]]


@pytest.mark.parametrize(("weapons", "impacts"), [(["lance"], [7, 4]), (["lance", "axe"], [7, 5])])
def test_a_lance_hits_hard_in_the_first_round_only(weapons, impacts):
    scene = fought([5] * 14, rounds=2, A=figure(weapons=weapons, figure_class=MOUNTED))
    assert [melee.impact for melee in scene.all("melee")] == impacts


@pytest.mark.parametrize(
    ("drawing", "star", "dice"),
    [("#.As.#\n#....#", False, 3), ("#.As.#\n#....#", True, 4), (ONE_ON_ONE, False, 4)],
)
def test_a_halberd_is_cramped_in_a_passage_unless_a_star_has_it(drawing, star, dice):
    scene = fought([5] * (dice + 3), drawing, A=figure(weapons=["halberd"], star=star))
    assert pools(scene.one("melee")) == [dice, 3]


def test_elite_training_counts_at_least_one_success():
    assert results(fought("5 5 5 5 v 1 5 5", A=figure(4, "elite trained"))) == ["even"]


@pytest.mark.parametrize(
    ("dice", "result"),
    [("6 5 5 5 v 1 1 5", "loses_pushed"), ("6 6 6 6 v 1 5 5", "even"), ("6 6 6 6 v 5 5 5", "even")],
)
def test_shield_dice_save_and_never_win(dice, result):
    assert results(fought(dice, A=figure(4, "shield"))) == [result]


def test_the_dazzled_roll_one_unmodified_die_and_inspire_no_terror():
    scene = scene_from(ONE_ON_ONE, "5 5 5 5 v 5", s=figure(3, "terror", "warrior", "elite trained"))
    scene.give("dazzled", "s")
    fight_round(scene.table, scene.party)
    assert (pools(scene.one("melee")), results(scene)) == ([4, 1], ["even"])


@pytest.mark.parametrize(
    ("drawing", "ends_at"), [(ONE_ON_ONE, (4, 1)), ("#As#", (2, 0)), ("#Ast#", (2, 0))]
)
def test_the_pushed_lose_a_rep_and_go_back_if_there_is_room(drawing, ends_at):
    scene = fought("1 5 5 5 v 5 5 5", drawing)
    assert (scene.spot("s"), scene["s"].rep) == (ends_at, 2)


def test_pushed_at_rep_1_is_out():
    assert fought("1 5 5 5 v 5", s=figure(1))["s"].status == "out"


def test_a_figure_that_loses_to_several_suffers_only_the_worst():
    both_push = fought("5 5 5 v 1 5 5, 1 5 5", TWO_ON_ONE)["A"]
    one_fells = fought("5 5 5 v 1 5 5, 1 1 5", TWO_ON_ONE)["A"]
    assert [(hero.status, hero.rep) for hero in (both_push, one_fells)] == [
        ("ready", 3),
        ("out", 4),
    ]


def test_blows_land_all_at_once():
    scene = fought("1 1 5 v 1 1 1 1, 5 5 5", TWO_ON_ONE, t=figure(4))
    assert [scene[who].status for who in "Ast"] == ["out", "out", "ready"]


def test_a_fourth_enemy_waits():
    scene = fought([5] * 12, "#.s.#\n#sAs#\n#.s.#")
    assert len(scene.one("melee").opponents) == 3


def test_there_is_no_contact_round_a_corner():
    assert fought("", "#A.#\n##s#").events == []
