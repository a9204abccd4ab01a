from skirmish.model.results import Status
from skirmish.rules.figures.leaders import fall_in, leader, specialist
from skirmish.rules.figures.wounds import set_rep
from tests.scenes import figure, scene_from


def test_the_leader_is_a_star_else_the_big_bad_else_the_highest_rep():
    cast = {"A": figure(6), "B": figure(2), "C": figure(3, star=True), "D": figure(4, star=True)}
    scene = scene_from("#EABCD#", **cast)
    scene["B"].big_bad = True
    succession = ""
    for _ in range(5):
        chief = leader(scene.party)
        succession += chief.id
        scene.mark(Status.OUT, chief.id)
    assert succession == "DCBAE"


def test_the_lead_passes_when_rep_is_lost_or_regained():
    scene = scene_from("#AB#", A=figure(4), B=figure(5))
    leaders = [leader(scene.party).id]
    for rep in (3, 5):
        set_rep(scene.table, "figures", scene["B"], rep)
        leaders.append(leader(scene.party).id)
    assert leaders == ["B", "A", "B"]


def test_the_specialist_is_the_best_thief_else_the_best_figure():
    scene = scene_from("#ABCD#", B=figure(6), C=figure(2, "thief"), D=figure(3, "thief"))
    assert specialist(scene.party).id == "D"
    scene.mark(Status.DEAD, "C", "D")
    assert specialist(scene.party).id == "B"


def test_fighters_march_first_and_casters_last_unless_the_roster_says():
    scene = scene_from("#ABCD#", A=figure(4, "caster"), B=figure(weapons=["bow"]))
    fall_in(scene.party, ())
    assert [hero.id for hero in scene.party.figures] == list("CDBA")
    fall_in(scene.party, ("A", "D"))
    assert [hero.id for hero in scene.party.figures] == list("ADCB")
