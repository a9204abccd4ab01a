from skirmish.bots.bold import Bold
from skirmish.bots.careful import Careful
from skirmish.bots.enemy import Denizens
from skirmish.engine.view import View
from skirmish.model.dungeon import DoorState
from skirmish.model.results import Status
from skirmish.rules.combat.opening import open_fight
from skirmish.rules.exploring.turn import explore
from skirmish.rules.figures.wounds import set_status
from tests.scenes import figure, scene_from

DOORWAY = """
    #######
    ###sss#
    #BA'..#
    ###sss#
    #######
"""


class AskedError(Exception):
    """Stops a procedure at the question that a test is about."""


def answer_to(scene, procedure, bot=None, skip=0):
    """What a bot says to the first question that a procedure asks, or a later one."""
    said = []

    def decide(decision):
        said.append((bot or Careful()).decide(View(scene.table, decision.side), decision))
        if len(said) > skip:
            raise AskedError
        return said[-1]

    scene.table._decide = decide
    try:
        procedure()
    except AskedError:
        return f"{said[-1].action or said[-1].verb} {said[-1].subject}".strip()
    raise AssertionError("nothing was asked")


def orders(scene, bot=None, skip=0):
    return answer_to(scene, lambda: scene.activate(scene.party), bot, skip)


def errand(scene, bot=None, skip=0):
    return answer_to(scene, lambda: explore(scene.table), bot, skip)


def test_careful_holds_a_doorway_against_numbers_until_they_are_dazzled():
    scene = scene_from(DOORWAY)
    assert (orders(scene), orders(scene, Bold())) == ("hold", "attack")
    for enemy in scene.band.figures:
        scene.give("dazzled", enemy.id)
    assert orders(scene) == "attack"


def test_careful_dazzles_a_crowd_where_bold_blasts():
    scene = scene_from("#A...sss#", A=figure(4, "caster"))
    assert orders(scene, skip=1) == "dazzle band-1"
    assert orders(scene, Bold(), skip=1) == "damage s1"


def test_careful_heals():
    scene = scene_from("#AH.....s#", H=figure(4, "healer"))
    set_status(scene.table, "melee", scene["A"], Status.OUT)
    assert orders(scene, skip=1) == "heal A"


def test_careful_withdraws_when_beaten():
    scene = scene_from(DOORWAY)
    scene["A"].rep = scene["B"].rep = 1
    assert (orders(scene), orders(scene, Bold())) == ("withdraw", "attack")


def test_careful_picks_a_lock_that_bold_breaks():
    scene = scene_from("<A+")
    scene.state.dungeon.links[1].door = DoorState.LOCKED
    assert (errand(scene, skip=1), errand(scene, Bold(), skip=1)) == ("pick", "break")


def test_careful_rests_when_hurt_and_leaves_when_spent_or_done():
    scene = scene_from("<ABC+")
    assert errand(scene) == "way 1"
    scene["A"].rep = 2
    assert (errand(scene), errand(scene, Bold())) == ("rest", "way 1")
    scene.mark(Status.DEAD, "A", "B")
    assert (errand(scene), errand(scene, Bold())) == ("leave", "way 1")
    scene.state.objective_met = True
    assert errand(scene, Bold()) == "leave"


def test_the_enemy_charges_unless_most_carry_missiles():
    def opening(drawing):
        scene = scene_from(drawing, "6 6 6 6 v 1 1 1", b=figure(3, weapons=["bow"]))
        return answer_to(scene, lambda: open_fight(scene.table, scene.fight), Denizens())

    assert (opening("#A...sb#"), opening("#A...sbb#")) == ("charge", "stand")
