import pytest

from skirmish.rules.combat.opening import charge_test, match_wills, open_fight
from tests.scenes import figure, scene_from

ARCHER = figure(3, weapons=["bow"])
PARTY_WINS, ENEMY_WINS = "1 6 6 6 v 6 6 6", "6 6 6 6 v 1 6 6"
MISS, EVEN = "6 6 6 v 6 6 6 6", "6 6 6 6 v 6 6 6"


def opened(drawing, dice, answers=(), **cast):
    scene = scene_from(drawing, dice, answers, **cast)
    open_fight(scene.table, scene.fight)
    return scene


def deeds(scene):
    return [(e.event, e.figure) for e in scene.events if e.event in ("moved", "shot", "melee")]


@pytest.mark.parametrize(
    ("hero", "enemy", "dice", "winner"),
    [
        ((), (), PARTY_WINS, "party"),
        ((), (), "3 4 4 4 v 1 6 6", None),
        ((), ("terror",), "6 6 6 v 1 6 6", "enemy"),
        (("terror",), ("terror",), PARTY_WINS, "party"),
        ((), ("undead",), "1 1 1 6", None),
        ((), ("undead",), "1 1 1 1", "party"),
    ],
)
def test_the_test_of_wills(hero, enemy, dice, winner):
    scene = scene_from("#A..s#", dice, A=figure(4, *hero), s=figure(3, *enemy))
    match_wills(scene.table, scene.party, scene.band)
    assert scene.one("wills").winner == winner


@pytest.mark.parametrize(
    ("enemy", "dice", "result"),
    [
        ((), "4 4 v 3 4", "unopposed"),
        ((), "4 5 v 3 4", "under_fire"),
        ((), "5 5 v 3 4", "falters"),
        (("undead",), "1 1 v 6 6", "under_fire"),
        (("undead",), "6 6 v 1 6", "falters"),
    ],
)
def test_the_charge_test(enemy, dice, result):
    scene = scene_from("#A..s#", dice, s=figure(3, *enemy))
    assert charge_test(scene.table, scene.party, scene.band) == result


def test_a_star_chooses_its_charge_test_knowing_the_enemys():
    scene = scene_from("#A..s#", "1 6", ["pass:2"], A=figure(star=True))
    assert charge_test(scene.table, scene.party, scene.band) == "unopposed"
    assert scene.decisions[0].about == "charging 1"


@pytest.mark.parametrize(
    ("dice", "answers", "story"),
    [
        (f"1 1 v 6 6; {EVEN}", [], [("moved", "A"), ("melee", "A")]),
        (f"1 1 v 1 1; {MISS}; {EVEN}", ["fire"], [("shot", "s"), ("moved", "A"), ("melee", "A")]),
        (f"6 6 v 1 1; {MISS}", ["fire"], [("shot", "s")]),
    ],
    ids=["unopposed", "under fire", "falters"],
)
def test_a_charge(dice, answers, story):
    scene = opened("#A....s#", f"{PARTY_WINS}; {dice}", ["charge", *answers], s=ARCHER)
    assert deeds(scene) == story


def test_defenders_who_have_not_acted_may_move_to_contact():
    scene = opened("#A....s#", f"{PARTY_WINS}; 6 6 v 1 1; {EVEN}", ["charge", "attack"])
    assert deeds(scene) == [("moved", "s"), ("melee", "A")]


def test_dazzled_chargers_halt():
    dice = f"{ENEMY_WINS}; 1 1 v 1 1; dazzle 1 6 6 6 v 6 6 6"
    scene = opened("#A....s#", dice, ["charge", "fire", "dazzle:band-1"], A=figure(4, "caster"))
    assert deeds(scene) == []


def test_a_winner_who_stands_shoots_first():
    dice = f"{PARTY_WINS}; 1 6 6 6 v 6 6 6, damage 2"
    archer = figure(4, weapons=["sword", "bow"])
    scene = opened("#A....s#", dice, ["stand", "fire"], A=archer, s=ARCHER)
    assert deeds(scene) == [("shot", "A")]


@pytest.mark.parametrize(("die", "order"), [(1, "As"), (2, "sA")])
def test_on_a_tie_both_halt_and_a_die_says_who_shoots_first(die, order):
    dice = f"6 6 6 v 6 6 6; {die}; " + "6 6 6 v 6 6 6; " * 2
    scene = opened("#A....s#", dice, ["fire", "fire"], A=ARCHER, s=ARCHER)
    assert deeds(scene) == [("shot", shooter) for shooter in order]


def test_a_volley_is_no_time_for_healing():
    dice = f"{ENEMY_WINS}; 1 6 6 v 6 6 6 6, damage 2"
    healer = figure(4, "healer", weapons=["bow"])
    scene = opened("#BA...s#", dice, ["fire", "each", "wait"], B=healer, s=ARCHER)
    assert scene["A"].status == "out"
    assert scene.offered() == ["shoot:s", "wait", "fire"]


@pytest.mark.parametrize(
    ("drawing", "stops_at"),
    [("#A" + "." * 13 + "s#", (13, 0)), ("#A..#\n###.#\n###s#", (3, 0))],
    ids=["too far", "round a corner"],
)
def test_enemies_come_only_as_far_as_it_takes_to_see_the_party(drawing, stops_at):
    scene = opened(drawing, PARTY_WINS, ["stand"], s=figure(3, move=12))
    assert scene.spot("s") == stops_at
