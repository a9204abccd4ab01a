"""Directing the figures one by one."""

from skirmish.model.results import Status
from skirmish.rules.combat.actions import square_name
from skirmish.rules.combat.movement import place
from skirmish.rules.figures.mustering import enlist
from skirmish.rules.figures.wounds import set_status
from tests.scenes import at, figure, scene_from

NOTHING = "6 6 6 6 v 6 6 6"
CASTER = figure(4, "caster")
WEAKLING = figure(2)
"""Never the leader, so its fall brings no crisis test."""
WARD = {"A": WEAKLING, "H": figure(4, "healer")}


def directed(drawing, dice, *answers, fallen="", **cast):
    scene = scene_from(drawing, dice, ["each", *answers], **cast)
    for who in fallen:
        set_status(scene.table, "melee", scene[who], Status.OUT)
    scene.activate(scene.party)
    return scene


def move_to(x):
    return f"move {square_name(at(x, 0))}"


def squares_offered(scene):
    (move,) = (option for option in scene.decisions[1].options if option.id == "move")
    return set(move.choices)


def test_a_figure_may_move_and_then_shoot():
    scene = directed("#A....s#", NOTHING, move_to(3), "shoot:s", A=figure(weapons=["bow"]))
    assert scene.offered() == ["shoot:s", "wait"]
    assert scene.spot("A") == (3, 0)


def test_friends_are_passed_through_and_enemies_are_not():
    scene = directed("#AB.s.#", "", "stand")
    assert squares_offered(scene) == {square_name(at(3, 0))}


def test_the_fallen_block_nothing():
    scene = directed("#Astuv#", NOTHING, "fight:t", fallen="s", s=WEAKLING)
    assert scene.spot("A") == scene.spot("s")


def test_backing_out_is_a_figures_whole_action():
    scene = directed("#..As#", "", move_to(1), A=figure(4, "caster", weapons=["bow"]))
    assert scene.offered() == ["fight:s", "move", "attack", "stand"]
    assert scene.all("melee") == []


def test_a_figure_fights_the_enemy_that_it_picks():
    dice = f"{NOTHING}; {NOTHING}"
    scene = directed("#.A.#\n#s.t#\n#.B.#", dice, "fight:t", "stand")
    assert {m.figure: m.opponents[0].figure for m in scene.all("melee")} == {"A": "t", "B": "s"}


def test_a_figure_can_be_left_until_later():
    scene = directed("#AB" + "." * 12 + "s#", "", "later", "wait", "wait")
    assert [decision.figure for decision in scene.decisions[1:]] == ["A", "B", "A"]


def test_spells_reach_12_inches():
    near = directed("#A" + "." * 11 + "s#", "", "wait", A=CASTER)
    far = directed("#A" + "." * 12 + "s#", "", "wait", A=CASTER)
    assert near.offered()[:3] == ["dazzle:band-1", "damage:s", "defend"]
    assert far.offered()[0] == "defend"


def test_a_healer_cannot_work_in_contact():
    scene = directed("#BC.AHs#", NOTHING, "wait", "wait", "fight:s", fallen="A", **WARD)
    assert "heal:A" not in scene.offered()


def test_a_friend_beyond_help_is_not_tried_again():
    scene = directed("#AHBC...s#", "5 5", "stand", "heal:A", fallen="A", **WARD)
    scene.script(answers=["stand"])
    scene.activate(scene.party)
    assert (scene["A"].status, len(scene.all("tested"))) == ("out", 1)


def test_nobody_is_healed_who_has_no_room_to_get_up():
    scene = scene_from("#AHBs#", NOTHING, ["stand"], **WARD)
    set_status(scene.table, "melee", scene["A"], Status.OUT)
    place(scene.table, "placing", enlist(scene.table, scene.party, "C", figure()), at(1, 0))
    scene.activate(scene.party)
    assert scene["A"].status == "out"


def test_any_waiting_figure_can_be_named_to_go_next():
    scene = directed("#ABC" + "." * 12 + "s#", "", "next C", "wait", "wait", "wait")
    assert [decision.figure for decision in scene.decisions[1:]] == ["A", "C", "A", "B"]
