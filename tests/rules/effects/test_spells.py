import pytest

from skirmish.engine.turns import play_step
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.combat.movement import leave_map
from skirmish.rules.effects.conditions import wear_off
from skirmish.rules.effects.triggers import happens_to, run_triggers
from tests.scenes import figure, scene_from

CASTER = figure(4, "caster")
WORKS = "1 6 6 6 v 6 6 6"


@pytest.mark.parametrize(
    ("dice", "result", "lost"),
    [(WORKS, "works", 0), ("1 6 6 6 v 1 6 6", "nothing", 0), ("6 6 6 6 v 1 6 6", "drained", 1)],
)
def test_casting(dice, result, lost):
    scene = scene_from("#A..s#", dice, A=CASTER)
    scene.use("A", "dazzle", "band-1")
    assert (scene.one("cast").result, scene["A"].casting_lost) == (result, lost)
    assert ("dazzled" in scene["s"].abilities.held) is (result == "works")


def test_a_drained_caster_has_fewer_dice_for_spells_alone():
    scene = scene_from("#As#", "6 6 v 6 6 6; 6 6 6 6 v 6 6 6", A=CASTER)
    scene["A"].casting_lost = 2
    scene.use("A", "dazzle", "band-1")
    fight_round(scene.table, scene.party)
    assert [len(scene.one(event).roll.dice) for event in ("cast", "melee")] == [2, 4]


def test_dazzle_is_resisted_by_the_leader_and_spares_reserves():
    scene = scene_from("#A..stu#", WORKS, A=CASTER, s=figure(2), u=figure(2))
    leave_map(scene.table, scene["u"])
    scene.use("A", "dazzle", "band-1")
    assert scene.one("cast").target == "t"
    assert [("dazzled" in enemy.abilities.held) for enemy in scene.band.figures] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("dice", "dazzled"),
    [("3 3", False), ("4 4", True), ("3 4; 3 3", False), ("3 4; 3 4", True), ("3 4; 4 4", True)],
)
def test_shaking_off_a_dazzle_at_rep_3(dice, dazzled):
    scene = scene_from("#A..s#", dice)
    scene.give("dazzled", "s")
    happens_to(scene.table, "activates", [scene["s"]])
    run_triggers(scene.table)
    assert ("dazzled" in scene["s"].abilities.held) is dazzled


def test_surviving_a_round_of_melee_ends_a_dazzle_next_turn():
    scene = scene_from("#As.t#", "6 6 6 6 v 6; activation 6 5")
    scene.give("dazzled", "s", "t")
    fight_round(scene.table, scene.party)
    assert "dazzled" in scene["s"].abilities.held
    play_step(scene.table)
    assert (("dazzled" in scene["s"].abilities.held), ("dazzled" in scene["t"].abilities.held)) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    ("ac", "die", "result"),
    [(2, 1, "killed"), (2, 6, "out"), (6, 3, "lost_rep"), (7, "", "turned")],
)
def test_damage_is_a_hit_at_impact_7(ac, die, result):
    scene = scene_from("#A..s#", f"{WORKS}; {die}", A=CASTER, s=figure(3, ac=ac))
    scene.use("A", "damage", "s")
    assert scene.one("cast").hit.result == result


def test_defend_adds_2_ac_to_the_group_until_the_end_of_the_next_turn():
    scene = scene_from("#AB..s#", WORKS, A=CASTER)
    scene.use("A", "defend")
    armour = []
    for _ in range(3):
        armour.append((scene["B"].ac, scene["s"].ac))
        scene.state.turn += 1
        wear_off(scene.table)
    assert armour == [(4, 2), (4, 2), (2, 2)]
