"""One order for a whole group."""

from skirmish.model.results import Status
from skirmish.rules.figures.wounds import set_status
from tests.scenes import figure, scene_from

ARCHER = figure(4, weapons=["bow"])
NOTHING = "6 6 6 6 v 6 6 6"


def ordered(drawing, dice, *answers, group="party", **cast):
    scene = scene_from(drawing, dice, answers, **cast)
    scene.activate(scene.state.groups[group])
    return scene


def test_attackers_go_as_far_as_their_move():
    assert ordered("#A" + "." * 9 + "s#", "", "attack", A=figure(move=6)).spot("A") == (7, 0)


def test_a_caster_who_is_drained_past_all_use_closes_in():
    scene = scene_from("#A" + "." * 9 + "s#", "", ["attack"], A=figure(4, "caster", move=6))
    scene["A"].casting_lost = 12
    scene.activate(scene.party)
    assert scene.spot("A") == (7, 0)


def test_a_doorway_lets_one_enemy_through():
    drawing = """
        #...#s..#
        #..A'.s.#
        #...#s..#
    """
    scene = ordered(drawing, NOTHING, "attack", group="band-1")
    assert len(scene.one("melee").opponents) == 1


def test_the_best_fighter_holds_the_doorway_and_nobody_goes_through():
    scene = ordered("#BA.'...s#", "", "hold", B=figure(5))
    assert (scene.spot("B"), scene.spot("A")) == ((4, 0), (3, 0))


def test_those_who_stand_shoot_and_nobody_moves():
    scene = ordered("#AB...s#", NOTHING, "stand", A=ARCHER)
    assert (scene.one("shot").figure, scene.all("moved")) == ("A", [])


def test_a_shooter_moves_only_as_far_as_a_line_of_sight():
    scene = ordered("#A..#\n###.#\n###.#\n###s#", NOTHING, "attack", A=ARCHER)
    assert (scene.spot("A"), scene.one("shot").target) == ((3, 0), "s")


def test_a_shooter_passes_over_armour_that_it_cannot_pierce():
    scene = ordered("#A..ks#", NOTHING, "stand", A=ARCHER, k=figure(3, ac=4))
    assert scene.one("shot").target == "s"


def test_a_shooter_in_contact_only_fights():
    scene = ordered("#As..t#", NOTHING, "stand", A=ARCHER)
    assert (scene.all("shot"), scene.one("melee").impact) == ([], 3)


def test_a_shot_out_of_range_is_not_taken():
    slinger = figure(weapons=["sling"])
    assert ordered("#A" + "." * 12 + "s#", "", "stand", A=slinger).all("shot") == []
    assert ordered("#A" + "." * 11 + "s#", NOTHING, "stand", A=slinger).one("shot")


def test_casters_act_before_shooters_and_fighters_last():
    dice = f"{NOTHING}; " * 3
    scene = ordered("#ABC..s#", dice, "attack", "damage:s", B=ARCHER, C=figure(4, "caster"))
    assert [event.event for event in scene.events] == ["ordered", "cast", "shot", "moved", "melee"]


def test_a_healer_is_asked_and_walks_to_the_patient():
    scene = scene_from("#H..AB...s#", "1 1", ["stand", "heal:A"], H=figure(4, "healer"))
    set_status(scene.table, "melee", scene["A"], Status.OUT)
    scene.activate(scene.party)
    assert (scene.spot("H"), scene["A"].status) == ((3, 0), "ready")
