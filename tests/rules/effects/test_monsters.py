"""The bundled armies, and that their powers and the answers to them work as their texts say."""

from collections import Counter
from functools import cache

import pytest

from skirmish.data import DATA
from skirmish.dice.roller import Roller
from skirmish.dice.source import Script
from skirmish.formats.files.reading import read_toml
from skirmish.formats.log import log_lines
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.scenarios import load_setup
from skirmish.model.powers import TraitKind, every_effect
from skirmish.model.results import Status, Wound
from skirmish.rules.combat.shooting import roll_damage
from skirmish.rules.downtime.recruiting import for_hire
from skirmish.rules.effects.actions import options_for
from skirmish.rules.effects.triggers import happens, happens_to, run_triggers
from skirmish.rules.figures.mustering import roll_up
from skirmish.rules.figures.wounds import wound
from skirmish.starting import laid_out, players_for
from tests.audit import audit
from tests.invariants import play_checked
from tests.scenes import army_of, figure, scene_from

ARMIES = ("undead", "goblins", "orcs", "ratmen", "bandits", "beasts", "minions", "cult", "brood")
RULES = bundled_rules()
POWERS = [
    name
    for name in read_toml(DATA / "rules" / "monsters.toml")["traits"]
    if RULES.traits[name].kind is TraitKind.POWER and name != "leads"
]
ROOM = """
    ##########
    #........#
    #.A...st.#
    #.B......#
    ##########
"""
CONTACT = ROOM.replace(".A...s", "....As")


@cache
def entries(army):
    return [row.result for row in load_army(army, RULES).table.rows]


def moment(scene, on, *figures):
    happens_to(scene.table, on, [scene[each] for each in figures])
    run_triggers(scene.table)


def fell(scene, figure_id):
    wound(scene.table, "melee", scene[figure_id], Wound.OUT, scene["A"], "melee")
    run_triggers(scene.table)


@pytest.mark.parametrize("army", ARMIES)
def test_an_army_has_fodder_powers_and_several_who_could_lead(army):
    listed = entries(army)
    assert len(listed) >= 8
    assert 2 * sum(not set(POWERS).isdisjoint(entry.traits) for entry in listed) >= len(listed)
    assert sum("leads" in entry.traits for entry in listed) >= 3
    assert min(entry.cv for entry in listed) <= 2 and max(entry.cv for entry in listed) >= 9


def test_every_power_is_in_some_army_and_has_words_of_its_own():
    held = {trait for army in ARMIES for entry in entries(army) for trait in entry.traits}
    assert len(POWERS) >= 30 and held.issuperset(POWERS)
    for name in POWERS:
        trait = RULES.traits[name]
        tellers = [*trait.triggers, *(RULES.actions[each] for each in trait.grants)]
        tellers += [effect for each in tellers for effect in every_effect(each.get("do", ()))]
        assert any("say" in each for each in (*tellers, trait.tactic or {})), name


def test_no_two_bundled_files_give_the_same_name():
    files = [read_toml(path) for path in (DATA / "rules").glob("*.toml")]
    kinds = ("traits", "actions", "figures")
    names = Counter((kind, name) for file in files for kind in kinds for name in file.get(kind, ()))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(("seed", "army"), list(enumerate(ARMIES)))
def test_a_crawl_against_each_army_keeps_the_rules(seed, army):
    setup = laid_out(load_setup("lair", army=army), seed)
    seen = audit(log_lines(play_checked(setup, seed, players_for("careful", seed))))
    assert seen["triggered"]


@pytest.mark.parametrize(("affordable", "names"), [(False, ["Troll"]), (True, ["Rat", "Rat"])])
def test_an_entry_dearer_than_the_whole_force_is_rolled_again(affordable, names):
    army = army_of(figure(name="Rat", cv=1), figure(name="Troll", cv=9)).table
    mustered = roll_up(Roller(Script([2, 1, 2, 1])), army, 2, affordable)
    assert [entry.name for entry in mustered] == names


@pytest.mark.parametrize(("burnt", "dice", "rep"), [(False, "3", 3), (True, "", 3)])
def test_a_troll_heals_and_stays_up_unless_it_is_burnt(burnt, dice, rep):
    scene = scene_from(ROOM, dice, s=figure(4, "troll flesh"))
    scene["s"].rep = 3
    scene.give("burnt", *["s"] * burnt)
    moment(scene, "activates", "s")
    assert scene["s"].rep == 4 - burnt
    fell(scene, "s")
    assert (scene["s"].status, scene["s"].rep) == (Status.OUT if burnt else Status.READY, rep)


@pytest.mark.parametrize("burnt", [False, True])
def test_a_necromancer_raises_all_but_the_burnt(burnt):
    scene = scene_from(ROOM, t=figure(4, "raises the fallen"))
    scene.give("burnt", *["s"] * burnt)
    scene.mark(Status.OUT, "s")
    offered = options_for(scene.table, scene["t"], scene["t"].abilities.actions[0])
    assert [option.subject for option in offered] == ["s"] * (not burnt)


@pytest.mark.parametrize(
    ("means", "traits", "ac"), [("shot", (), 6), ("spell", (), 2), ("shot", ["magic weapon"], 2)]
)
def test_only_magic_bites_a_wraith_as_usual(means, traits, ac):
    scene = scene_from(ROOM, A=figure(4, *traits), s=figure(4, "half there"))
    assert roll_damage(scene.table, "shooting", scene["A"], 0, scene["s"], means).ac == ac


@pytest.mark.parametrize(("drawing", "runs"), [(ROOM, True), (CONTACT, False)])
def test_one_runs_for_help_unless_it_has_been_caught(drawing, runs):
    scene = scene_from(drawing, s=figure(3, "runs for help"))
    scene.state.turn = 3
    moment(scene, "activates", "s")
    assert (scene["s"].status is Status.FLED, bool(scene.state.help_due)) == (runs, runs)


@pytest.mark.parametrize("hit", [False, True])
def test_a_chant_brings_a_horror_unless_the_chanter_is_hit(hit):
    scene = scene_from(ROOM, s=figure(4, "opens the way"))
    moment(scene, "activates", "s")
    if hit:
        happens(scene.table, ("is_hit", scene["s"], scene["A"]), means="shot")
        run_triggers(scene.table)
    moment(scene, "activates", "s")
    assert [each.name for each in scene.band.ready[2:]] == ["Called horror 1"] * (not hit)


def test_a_stolen_purse_comes_back_if_the_thief_is_felled():
    scene = scene_from(CONTACT, s=figure(3, "light fingers"))
    scene.state.gold = 50
    happens(scene.table, ("hits", scene["s"], scene["A"]), means="melee")
    run_triggers(scene.table)
    assert scene.state.gold == 20
    fell(scene, "s")
    assert scene.state.gold == 50


def test_a_leader_is_screened_until_a_sworn_shield_falls():
    scene = scene_from(ROOM, s=figure(3, "sworn shield"), t=figure(5))
    moment(scene, "fight_begins", "s")
    assert scene.holders("screened") == ["t"]
    fell(scene, "s")
    assert scene.holders("screened") == []


@pytest.mark.parametrize("big_bad", [False, True])
def test_the_dead_come_apart_when_the_big_bad_falls(big_bad):
    scene = scene_from(ROOM, "1 4" * big_bad, s=figure(4, "binds the dead"))
    scene["s"].big_bad = big_bad
    fell(scene, "s")
    assert scene["t"].status is (Status.OUT if big_bad else Status.READY)


def test_a_recruit_leaves_its_tactic_behind_and_is_not_paid_for_it():
    lookout = figure(4, "runs for help", "gives ground", "marksman", cv=5)
    rows = for_hire(army_of(lookout, figure(4, cv=5)), RULES).table.rows
    assert [(row.result.traits, row.result.cv) for row in rows] == [(("marksman",), 1), ((), 5)]
