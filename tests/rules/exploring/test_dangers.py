"""The door, the alarm, kinds of trap, and the villain in play."""

from itertools import count

import pytest
from attrs import evolve

from skirmish.bots.bold import Bold
from skirmish.bots.careful import Careful
from skirmish.cli.play.answers import read_answer
from skirmish.engine.view import View
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Answer, Verb
from skirmish.model.dungeon import DoorState
from skirmish.model.results import Status
from skirmish.model.setup import Villain
from skirmish.render.dangers import what_is_known
from skirmish.render.prompts import label, prompt
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import tell
from skirmish.rules.combat.fights import check_for_the_end, fight_for
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.exploring.alarm import change_alarm
from skirmish.rules.exploring.door import at_the_door
from skirmish.rules.exploring.resting import rest
from skirmish.rules.exploring.signs import look_for_a_sign, overhear
from skirmish.rules.exploring.traps import spring_trap
from skirmish.rules.exploring.wandering import keep_watch
from skirmish.starting import new_game, play_crawl
from tests.scenes import figure, scene_from

ON = {"alarm": {"most": 12}, "door": {"asked": True}, "trap_kinds": {"rolled": True}}
ROOMS = """
    #########
    #AB.#...#
    #...'.st#
    #...#...#
    #########
"""
ALONE = """
    #####
    #AB.#
    #...#
    #...#
    #####
"""
VILLAIN = Villain(
    "Odo the Dry",
    figure(4, "true name", name="Wight"),
    weakness="true name",
    signs=("First, {self}.", "The clue.", "Last."),
    clue="The clue.",
    parting="{self} runs.",
    last_words="{self} dies.",
    called="Odo",
)


def with_a_villain(scene):
    scene.table.setup = evolve(scene.table.setup, villain=VILLAIN)
    return scene


def door(way, dice="", gold=0, alarm=0, villain=False, prepare=None, **cast):
    cast = {"A": figure(4, ss=5, cv=5), "B": figure(4, cv=5)} | cast
    scene = scene_from(ROOMS, dice, [f"choose:{way}"], rules=ON, fighting=False, **cast)
    scene.state.gold, scene.state.counters["alarm"] = gold, alarm
    if villain:
        with_a_villain(scene)
    if prepare:
        prepare(scene)
    scene.goes_in = at_the_door(scene.table, [scene.band], scene.state.dungeon.links[-1])
    return scene


def alarm_of(scene):
    return scene.state.counters.get("alarm", 0)


def labels(scene):
    view, (decision,) = View(scene.table, "party"), scene.decisions
    return {option.subject: label(view, decision, option) for option in decision.options}


def test_a_sneak_surprises_the_band_or_warns_it():
    assert door("sneak", "1 5").holders("surprised") == ["s", "t"]
    heard = door("sneak", "6 6")
    assert (heard.holders("poised"), alarm_of(heard), heard.goes_in) == (["s", "t"], 1, True)


def test_the_clumsiest_sneaks_and_the_alarm_makes_it_harder():
    test = door("sneak", "1 6", alarm=3, B=figure(4, ac=6, cv=5)).one("tested")
    assert (test.figure, test.roll.target) == ("B", 3)


def test_scouting_takes_time_and_gives_an_edge():
    scene = door("scout", "1 1")
    assert (scene.holders("poised"), alarm_of(scene)) == (["A", "B"], 1)


def test_listening_is_offered_until_the_weakness_is_known():
    assert "listen" not in labels(door("attack"))
    scene = door("listen", "1 1", villain=True)
    assert scene.state.weakness_known
    assert "born with another name" in scene.one("sign_found").text
    assert "listen" not in labels(door("attack", villain=True, prepare=lambda s: overhear(s.table)))


def test_a_toll_is_paid_only_by_a_party_that_has_it():
    paid, poor = door("talk", "1 1 6 6", gold=25), door("talk", "1 1 6 6", gold=9)
    assert (paid.state.gold, paid.band.ready, paid.band.area) == (15, [], None)
    assert (poor.state.gold, len(poor.band.ready)) == (9, 2)


def test_the_best_talk_wins_a_recruit():
    scene = door("talk", "1 1 1 1")
    assert [each.name for each in scene.party.ready] == ["A", "B", "Figure turncoat"]
    assert scene.statuses(scene.band) == [Status.FLED] * 2


@pytest.mark.parametrize(("alignment", "target"), [("", 3), ("rm", 4), ("SS", 2)])
def test_talk_goes_by_social_standing_and_alignment(alignment, target):
    scene = door("talk", "1 6 6 6", A=figure(4, ss=5, cv=5, alignment=alignment))
    assert scene.one("tested").roll.target == target


def test_neither_the_mindless_nor_the_main_body_will_talk():
    dead = figure(3, "undead")
    assert "talk" not in labels(door("attack", s=dead, t=dead))
    assert "talk" not in labels(
        door("attack", prepare=lambda s: setattr(s.band, "main_body", True))
    )


def test_a_band_that_is_shut_in_stays_and_is_not_asked_about_again():
    scene = door("shut")
    assert (scene.goes_in, len(scene.band.ready), alarm_of(scene)) == (False, 2, 2)
    assert at_the_door(scene.table, [scene.band], scene.state.dungeon.links[-1])
    assert len(scene.decisions) == 1


def test_the_question_shows_the_band_and_each_risk():
    scene = door("attack", gold=10)
    assert "two figures (2 CV against your 10)" in prompt(
        View(scene.table, "party"), *scene.decisions
    )
    assert (
        labels(scene)["sneak"]
        == "Sneak up, by A: 69% the first blow; 3% they gain a die (alarm +1)"
    )
    assert "38% passage for 10 gold" in labels(scene)["talk"]


CLUMSY, SURLY = figure(2, cv=5), figure(3, "undead", cv=6)


@pytest.mark.parametrize(
    ("way", "plight"),
    [
        ("sneak", {"s": SURLY}),
        ("talk", {"A": figure(2, ss=9, cv=5), "gold": 50}),
        ("listen", {"villain": True, "A": figure(5, "thief", cv=5)}),
        ("scout", {"A": figure(5, "thief", cv=5), "B": CLUMSY, "s": figure(cv=20), "alarm": 3}),
        ("attack", {"A": CLUMSY, "B": CLUMSY, "alarm": 9}),
    ],
)
def test_each_way_is_the_careful_bots_in_some_plight_and_the_bold_barges_in(way, plight):
    scene = door("attack", **plight)
    view, (decision,) = View(scene.table, "party"), scene.decisions
    assert Careful().decide(view, decision) == Answer(Verb.CHOOSE, way)
    assert Bold().decide(view, decision) == Answer(Verb.CHOOSE, "attack")


def test_a_rest_and_waiting_raise_the_alarm():
    scene = scene_from(ALONE, rules=ON)
    while not rest(scene.table, scene.party):
        pass
    scene.state.fights = 1
    for _ in range(4):
        keep_watch(scene.table, scene.party)
    assert [(e.cause, e.level) for e in scene.all("alarm_changed")] == [
        ("a rest", 1),
        ("waiting", 2),
        ("waiting", 3),
    ]


def test_the_alarm_keeps_to_its_range_and_each_stage_acts_once():
    scene = scene_from(ALONE, rules=ON)
    for change in (20, -20, 20):
        change_alarm(scene.table, change, "a test")
        settle(scene.table)
    assert [event.level for event in scene.all("alarm_changed")] == [12, 0, 12]
    assert len(scene.state.help_due) == 1


@pytest.mark.parametrize(("alarm", "guards"), [(5, 0), (6, 2), (9, 5)])
def test_the_alarm_brings_a_guard_to_the_main_bodys_fight(alarm, guards):
    scene = scene_from(ROOMS, "1 " * guards, rules=ON, fighting=False, A=figure(cv=7))
    scene.state.counters["alarm"], scene.band.main_body = alarm, True
    fight_for(scene.table, scene.band.area, scene.state.dungeon.links[-1], [scene.band])
    settle(scene.table)
    assert sum(len(event.figures) for event in scene.all("mustered")) == guards
    assert len(scene.fight.groups) == 2 + bool(guards)


def only(kind):
    others = {name: {"weight": 0} for name in bundled_rules().trap_kinds.kinds if name != kind}
    return ON | {"trap_kinds": {"rolled": True, "kinds": others}}


def test_a_bell_rings_in_place_of_the_shot():
    scene = scene_from(ALONE, "6 6 6 6 v 1 1", rules=only("bell on a tripwire"))
    spring_trap(scene.table, 0, scene["A"], 2)
    settle(scene.table)
    assert (alarm_of(scene), scene.all("shot")) == (3, [])


@pytest.mark.parametrize(
    ("dice", "poisoned"), [("1 1 1 v 6 6 6 6, 6", ["A"]), ("6 6 6 v 1 1 1 1", [])]
)
def test_a_dart_poisons_only_if_it_hits(dice, poisoned):
    scene = scene_from(ALONE, f"6 6 6 6 v 1 1 1, {dice}", rules=only("poisoned dart"))
    spring_trap(scene.table, 0, scene["A"], 3)
    settle(scene.table)
    assert scene.holders("poisoned") == poisoned


def test_a_live_trap_keeps_its_kind():
    scene = scene_from(ALONE, "3, 6 6 6 6 v 6 6, 1 1 1 1 v 6 6", rules=ON)
    for _ in range(2):
        spring_trap(scene.table, 0, scene["A"], 2)
    first, second = scene.all("trap_met")
    assert (first.kind, scene.state.sites[0].trap_kind) == (second.kind, "")


def test_signs_come_in_order_and_one_gives_the_weakness_away():
    scene = with_a_villain(scene_from(ALONE, "5, 4, 1"))
    known = []
    for _ in range(5):
        look_for_a_sign(scene.table, 0)
        known.append(what_is_known(View(scene.table, "party"))["Weakness"][:9])
    assert [sign.text for sign in scene.all("sign_found")] == ["First, Odo.", "The clue.", "Last."]
    assert known == ["Not yet k"] * 2 + ["True name"] * 3


@pytest.mark.parametrize("weakness", bundled_rules().villains.weaknesses)
def test_every_weakness_is_worse_for_being_known(weakness):
    trait = bundled_rules().traits[weakness]
    assert "'weakness': 'known'" in str([trait.modifiers, trait.triggers])


@pytest.mark.parametrize("known", [False, True])
def test_a_true_name_stuns_only_if_it_is_known(known):
    scene = scene_from("#A..s#", s=VILLAIN.profile)
    scene.state.weakness_known = known
    happens_to(scene.table, "fight_begins", [scene["s"]])
    settle(scene.table)
    assert scene.holders("stunned") == ["s"] * known


def test_a_losing_villain_may_slip_away_with_a_parting_word():
    scene = with_a_villain(scene_from("#A..s.t#", "1 1", s=figure(4, "bolt-hole", "undead")))
    scene["s"].big_bad = True
    happens_to(scene.table, "activates", [scene["s"]])
    settle(scene.table)
    assert scene["s"].status is Status.READY
    scene.mark(Status.DEAD, "t")
    check_for_the_end(scene.table, scene.fight, "party")
    happens_to(scene.table, "activates", [scene["s"]])
    settle(scene.table)
    assert (scene.one("villain_parted").fate, scene.one("villain_parted").say) == (
        "escaped",
        "Odo runs.",
    )


def test_the_story_names_the_villain_and_gives_it_the_last_word():
    setup, parted = load_setup(army="goblins"), 0
    for seed in range(4):
        crawl = play_crawl(setup, seed)
        story = " ".join(paragraph.text for paragraph in tell(crawl.setup, crawl.events))
        assert f"Behind it all is {crawl.summary.villain.name}" in story
        for event in (event for event in crawl.events if event.event == "villain_parted"):
            assert (event.say in story, event.fate) == (True, crawl.summary.villain.fate)
            parted += 1
    assert parted


def test_a_door_that_the_party_shuts_is_drawn_shut_until_it_goes_in():
    def at_a_door(seed):
        game = new_game(load_setup("lair"), seed)
        while game.pending and "choose:shut" not in [each.id for each in game.pending.options]:
            game.auto()
        return game

    game = next(game for game in map(at_a_door, count()) if game.pending)
    game.answer(Answer(Verb.CHOOSE, "shut"))
    (door,) = (rebuilt := rebuild(game.events)).shut_in.values()
    assert rebuilt.links[door.link].door is DoorState.UNLOCKED
    game.answer(Answer(Verb.WAY, str(door.link)))
    assert rebuild(game.events).links[door.link].door is DoorState.OPEN


@pytest.mark.parametrize(("line", "way"), [("sneak", "sneak"), ("Shut the", "shut"), ("s", None)])
def test_a_way_in_may_be_typed_by_its_first_words(line, way):
    scene = door("attack")
    answer = read_answer(line, View(scene.table, "party"), *scene.decisions, [], {})
    assert (answer and answer.subject) == way
