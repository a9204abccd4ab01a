"""All that a key can say of a room, as the party meets it."""

import pytest
from attrs import evolve

from skirmish.model.dungeon import LinkKind, Terrain
from skirmish.model.plan import Feature, Role
from skirmish.model.results import Force, Status
from skirmish.render.commentary import commentary
from skirmish.render.story import tell
from skirmish.rules.exploring.residents import seat_of_the_main_body
from skirmish.rules.exploring.wandering import wander
from tests.dungeons import (
    EMPTY,
    GOBLIN,
    door,
    held_by,
    opening,
    plan_from,
    scene_in,
    secret,
    take_turn,
)
from tests.scenes import figure

ROOMS = "000111222\n" * 3
OGRE = figure(5, name="Ogre", cv=6)


def plan_with(entry, last_way=None, **rest):
    """The middle room has the entry, and the main body is beyond it."""
    key = {1: entry, 2: held_by(OGRE)}
    return plan_from(ROOMS, opening(0, 1), last_way or door(1, 2), key=key, **rest)


def entering(dice=(), *, plan=None, **entry):
    scene = scene_in(plan or plan_with(evolve(EMPTY, **entry)))
    take_turn(scene, "way:1", dice=dice)
    return scene


def story(scene):
    """The commentary must cope with it too."""
    assert commentary(scene.events)
    return " ".join(paragraph.text for paragraph in tell(scene.table.setup, scene.events))


def test_a_room_has_the_monsters_of_its_key_and_no_pefs():
    scene = entering(plan=plan_with(held_by(GOBLIN, GOBLIN)))
    mustered = scene.one("mustered")
    assert (mustered.force, [f.profile for f in mustered.figures]) == (
        Force.RESIDENTS,
        [GOBLIN] * 2,
    )
    assert scene.fight and not scene.all("pef_sought")
    assert "two goblins" in story(scene).lower()


def test_the_main_body_is_the_quest_rooms_band_or_else_the_dearest():
    assert seat_of_the_main_body(plan_with(held_by(GOBLIN))) == 2
    scene = entering(plan=plan_with(held_by(GOBLIN, role=Role.QUEST)))
    (chief,) = scene.one("mustered").figures
    assert scene.band.main_body and chief.big_bad and chief.profile == GOBLIN


def test_a_key_with_no_monsters_has_a_main_body_in_its_last_chamber():
    scene = scene_in(plan_from("000111\n" * 3, opening(0, 1), key={}))
    take_turn(scene, "way:1", dice="1, 1 1 1 1, 1")
    assert scene.band.main_body


def test_treasure_is_taken_once():
    scene = entering(treasure=True, gold=70)
    take_turn(scene, "go 0")
    take_turn(scene, "go 1")
    assert scene.state.gold == 70
    assert "70 gold" in story(scene)


def test_a_trap_has_its_keys_level_and_its_keys_words():
    scene = entering("1 1 1 1 v 6 6 6", trap_level=3, dressing="A net drops.")
    assert scene.one("trap").level == 3
    assert "A net drops. " in story(scene) and "the trap" in story(scene).lower()


def test_a_cleared_room_has_nothing_left():
    entry = held_by(GOBLIN, gold=70, trap_level=3, feature=Feature.SHRINE, cleared=True)
    scene = entering(plan=plan_with(entry))
    assert (scene.fight, scene.state.gold, scene.state.sites[1].feature) == (None, 0, None)


def test_a_cache_is_found_only_by_a_search_that_succeeds():
    scene = entering(cache=40)
    take_turn(scene, "search", "stop", dice="1 6")
    assert scene.state.gold == 0
    scene = entering(cache=40)
    take_turn(scene, "search", dice="1 1")
    assert scene.state.gold == 40
    assert "cache of 40 gold" in story(scene)


def test_the_keys_words_are_told():
    scene = entering(title="The larder", dressing="Onions hang here.", notes="Mind the step")
    assert '"The larder". Onions hang here. Mind the step.' in story(scene)


def test_a_fountain_restores_the_party():
    scene = entering(feature=Feature.FOUNTAIN)
    scene["a"].rep = 1
    take_turn(scene, "drink")
    assert scene["a"].rep == 4


@pytest.mark.parametrize(("dice", "rep", "ac"), [("1 1", 4, 4), ("1 6", 4, 2), ("6 6", 3, 2)])
def test_a_shrine_blesses_or_curses_once(dice, rep, ac):
    scene = entering(feature=Feature.SHRINE)
    scene["a"].profile = evolve(scene["a"].profile, ac=2)
    scene.table.refresh(scene["a"])
    take_turn(scene, "pray", dice=dice)
    take_turn(scene, "search", dice="1 1")
    assert (scene["a"].rep, scene["a"].ac) == (rep, ac)
    assert "pray" not in scene.offered() and "prays at a shrine" in story(scene)


@pytest.mark.parametrize(("dice", "answers"), [("1 1", True), ("1 6", False)])
def test_an_oracle_shows_the_outline_and_the_secret_doors(dice, answers):
    scene = entering(plan=plan_with(evolve(EMPTY, feature=Feature.ORACLE), secret(1, 2)))
    take_turn(scene, "ask", dice=dice)
    assert len(scene.all("outlined")) == answers
    assert (scene.state.dungeon.links[-1].kind is LinkKind.SECRET_DOOR) == answers


def test_after_an_oracle_new_areas_hide_no_doors():
    key = {0: evolve(EMPTY, feature=Feature.ORACLE), 2: held_by(OGRE)}
    scene = scene_in(plan_from(ROOMS, opening(0, 1), secret(1, 2), key=key))
    take_turn(scene, "ask", dice="1 1")
    take_turn(scene, "way:1")
    assert scene.state.dungeon.links[-1].kind is LinkKind.SECRET_DOOR


OUT_OF_SIGHT = "6 6, 1"
"""A PEF appears as far off as it can, in the corner of the first room."""


def test_a_prisoner_pays_a_reward_or_cries_out():
    scene = entering(feature=Feature.PRISONER)
    take_turn(scene, "free", dice="6, 3 4")
    assert scene.state.gold == 70
    scene = entering(feature=Feature.PRISONER)
    take_turn(scene, "free", dice=f"1, {OUT_OF_SIGHT}")
    assert (scene.state.gold, len(scene.state.wanderers)) == (0, 1)
    assert "shouting" in story(scene)


def test_a_wandering_mark_brings_a_pef_that_closes_in_before_any_fight():
    scene = entering(OUT_OF_SIGHT, wandering=True)
    assert scene.one("pef_moved").rule == "wandering_mark"
    take_turn(scene, "go 0", dice="false alarm 6 6")
    assert scene.one("pef_resolved").wandering


@pytest.mark.parametrize("danger", [Terrain.MOULD, Terrain.CHASM])
@pytest.mark.parametrize(("dice", "rep"), [("1 6", 4), ("6 6", 3)])
def test_a_hazard_room_tests_all_who_first_cross_it(danger, dice, rep):
    plan = plan_with(evolve(EMPTY, role=Role.HAZARD), terrain={(4, 2): danger})
    scene = entering(dice, plan=plan)
    assert scene["a"].rep == rep
    assert (danger in story(scene)) == (rep == 3)


def test_a_sentry_who_gets_away_brings_real_help_later():
    scene = entering("1 1", plan=plan_with(held_by(GOBLIN, GOBLIN, sentry=True)))
    assert scene.statuses(scene.band) == [Status.FLED, Status.READY]
    assert "running for help" in story(scene)
    scene.state.turn += 2
    wander(scene.table, doubles=False)
    assert len(scene.all("mustered")) == 1
    scene.state.turn += 1
    scene.script("distance 1 1, square 1, two goblins 1 1")
    wander(scene.table, doubles=False)
    assert (scene.all("mustered")[-1].budget, len(scene.fight.groups)) == (2, 3)
    assert "the help that the sentry ran for" in " ".join(x.text for x in commentary(scene.events))


def test_a_sentry_who_is_too_slow_stays_to_fight():
    scene = entering("1 6", plan=plan_with(held_by(GOBLIN, GOBLIN, sentry=True)))
    assert (scene.statuses(scene.band), scene.state.help_due) == ([Status.READY] * 2, [])
