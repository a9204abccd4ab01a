"""The perks that work in any game, and a warband that gains them."""

import tomllib

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from skirmish.formats.files import bundled
from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Status, Wound
from skirmish.modes.race.levels import XpSpent, payment
from skirmish.render.commentary import commentary
from skirmish.render.story import tell
from skirmish.rules.combat.melee import fight_melee
from skirmish.rules.combat.shooting import shoot
from skirmish.rules.exploring.traps import spring_trap
from skirmish.rules.figures.wounds import wound
from skirmish.starting import players_for, resolve
from skirmish.warband import perks
from skirmish.warband.aftermath import come_home
from skirmish.warband.members import rules_of
from tests.audit import audit
from tests.bands import dragons, member, recorded
from tests.commands import skirmish
from tests.invariants import play_checked
from tests.scenes import figure, scene_from

RULES = tomllib.loads(bundled.locate("scenarios", "race").read_text("utf-8"))["rules"]


def duel(hero, foe=None, dice=""):
    return scene_from("#####\n#Aa.#\n#####", dice, rules=RULES, A=hero, a=foe or figure(3))


@pytest.mark.parametrize(
    ("perk", "foe", "dice"),
    [
        ("attack", (), (5, 3)),
        ("defence", (), (4, 2)),
        ("dispel undead", ("undead",), (6, 3)),
        ("dispel undead", (), (4, 3)),
        ("resist magic", ("caster",), (4, 2)),
        ("resist magic", (), (4, 3)),
    ],
)
def test_a_perk_changes_the_dice_of_a_melee(perk, foe, dice):
    scene = duel(figure(4, perk), figure(3, *foe), "5 " * sum(dice))
    fight_melee(scene.table, scene["A"], [scene["a"]])
    melee = scene.one("melee")
    assert (len(melee.roll.dice), len(melee.opponents[0].roll.dice)) == dice


def test_attack_helps_a_shot_and_defence_helps_against_one():
    scene = duel(figure(4, "attack", weapons=["bow"]), figure(3, "defence"), "5 " * 9)
    shoot(scene.table, scene["A"], scene["a"])
    shot = scene.one("shot")
    assert (len(shot.roll.dice), len(shot.target_roll.dice)) == (5, 4)


def test_spell_bonus_meets_defence_and_resist_magic_together():
    scene = duel(
        figure(4, "caster", "spell bonus"), figure(3, "defence", "resist magic"), "5 " * 10
    )
    scene.use("A", "damage", "a")
    cast = scene.one("cast")
    assert (len(cast.roll.dice), len(cast.target_roll.dice)) == (5, 5)


@pytest.mark.parametrize(("extra", "spells"), [((), 6), (("extra spell",), 7)])
def test_a_wizard_runs_out_of_spells(extra, spells):
    scene = duel(figure(4, "caster", "six spells", *extra), dice="5 " * 7 * spells)
    while scene["A"].abilities.caster:
        scene.use("A", "damage", "a")
    assert len(scene.all("cast")) == spells
    assert scene["A"].abilities.fighter


@pytest.mark.parametrize(
    ("rep", "harm", "after"),
    [
        (4, Wound.KILLED, (Status.OUT, 4)),
        (4, Wound.OUT, (Status.READY, 3)),
        (1, Wound.OUT, (Status.OUT, 1)),
    ],
)
def test_extra_wounds_makes_a_wound_one_step_lighter(rep, harm, after):
    scene = duel(figure(rep, "extra wounds"))
    wound(scene.table, "melee", scene["A"], harm, scene["a"])
    assert (scene["A"].status, scene["A"].rep) == after


def test_with_extra_wounds_a_push_costs_no_rep():
    scene = duel(figure(4, "extra wounds"), dice="5 5 5 5 v 1 5 5")
    fight_melee(scene.table, scene["A"], [scene["a"]])
    assert scene.one("melee").opponents[0].result == "loses_pushed"
    assert scene["A"].rep == 4


def test_ignore_traps_needs_no_dice():
    scene = duel(figure(4, "ignore traps"))
    spring_trap(scene.table, 0, scene["A"], 5)
    assert [event.event for event in scene.events] == ["spared"]


@pytest.mark.parametrize(
    ("kills", "treasures", "paid"),
    [
        ([7, 5, 6], [500], XpSpent((5, 6), ())),
        ([15], [], XpSpent((15,), ())),
        ([5, 3], [9000, 250, 500], XpSpent((5, 3), (250, 500))),
        ([5, 3], [9000], None),
    ],
)
def test_a_level_is_paid_in_whole_kills_and_a_treasure_is_one_xp(kills, treasures, paid):
    assert payment(10, kills, treasures) == paid


@given(st.integers(1, 30), st.lists(st.integers(1, 15), max_size=8))
def test_a_payment_wastes_the_least_that_it_can(cost, kills):
    sums = {0}
    for kill in kills:
        sums |= {total + kill for total in sums}
    least = min((total for total in sums if total >= cost), default=None)
    paid = payment(cost, kills)
    assert (paid and sum(paid.kills)) == least


@pytest.fixture
def band():
    return perks.choose_scheme(dragons().band, True).band


def test_a_band_spends_kills_on_a_perk_and_rolls_no_dice(band):
    page = recorded(band, kills=[("Gottfried", 5), ("Ispitan", 5)])
    thief, wizard = member(page.band, "Gottfried"), member(page.band, "Ispitan")
    assert (thief.profile.traits[-1], thief.xp) == ("steal treasure", (5,))
    assert (wizard.profile, wizard.xp) == (member(band, "Ispitan").profile, (5,) * 5)
    assert page.aftermath.events == ()
    assert rules_of(page.band).traits["attack"].melee_dice == 1

    later = recorded(page.band, kills=[("Ispitan", 1)])
    assert member(later.band, "Ispitan").profile.traits[-1] == "spell bonus"


def test_a_figure_learns_the_perk_chosen_for_it_and_each_only_once(band):
    band = perks.choose_perk(band, "Charles", "Defence").band
    for _ in range(4):
        band = recorded(band, kills=[("Charles", 20)]).band
    learnt = member(band, "Sir Charles Atain").profile.traits[-3:]
    assert learnt == ("defence", "attack", "extra wounds")


@pytest.mark.parametrize(
    ("name", "perk", "event"),
    [
        ("Gervaise", "range attack", "shot_first"),
        ("Gottfried", "steal treasure", "purse_lifted"),
        ("Beatrice", "bless", "blessed"),
    ],
)
def test_a_perk_of_the_races_own_is_learnt_and_works_in_the_lair(band, name, perk, event):
    band = recorded(perks.choose_perk(band, name, perk).band, kills=[(name, 6)]).band
    assert perk in member(band, name).profile.traits
    setup = load_setup("classic", party=band.party, rules=band.house_rules)
    games = (play_checked(setup, seed, players_for("careful", seed)) for seed in range(4))
    events = next(game for game in games if any(each.event == event for each in game))
    audit(log_lines(events))
    assert tell(setup, events) and commentary(events)


def test_a_crawls_kills_bring_their_own_xp(band):
    setup = load_setup("classic", party=band.party, rules=band.house_rules)
    summary = resolve(setup, 1)
    assert {xp for fate in summary.figures for xp in fate.xp} <= {5, 6}
    assert [len(fate.xp) for fate in summary.figures] == [fate.kills for fate in summary.figures]
    fates = [evolve(fate, status=Status.READY, xp=(9, 2)) for fate in summary.figures]
    page = come_home(band, evolve(summary, figures=tuple(fates)), "the Lair", setup.rules)
    assert member(page.band, "Ispitan").xp == (9, 2)
    assert member(page.band, "Gervaise").xp == ()


def test_the_perks_command(tmp_path):
    skirmish("warband", "new", "D", "--from", "brass-dragons")
    assert "--on" in skirmish("warband", "perks", "D", "Johann", "defence").err
    assert skirmish("warband", "perks", "D", "--on").code == 0
    assert 'unknown perk "bless"' in skirmish("warband", "perks", "D", "Johann", "bless").err
    assert "never runs out" in skirmish("warband", "perks", "D", "Ispitan", "extra spell").err
    skirmish("warband", "perks", "D", "Johann", "defence")
    skirmish("warband", "record", "D", "--outcome", "success", "--kills", "Johann=3")
    skirmish("warband", "export", "D", tmp_path / "d.json")
    skirmish("warband", "import", tmp_path / "d.json", "--as", "E")
    (row,) = (r for r in skirmish("warband", "perks", "E").out.splitlines() if "Johann" in r)
    assert row.split()[:4] == ["Johann", "dwarf", "5/10", "defence"]


def test_a_race_only_borrows_a_warband():
    skirmish("warband", "new", "D", "--from", "brass-dragons")
    before = skirmish("warband", "history", "D", "--json").json
    race = ("race", "--warband", "D", "--set", "heroes=2", "--seed", 1, "--json")
    crawled = skirmish("crawl", *race)
    assert crawled.json["winner"] in ("Ispitan", "Johann") and "only borrows" in crawled.err
    assert skirmish("play", *race, "--game", "g").json["winner"] is None
    assert skirmish("play", *race, "--game", "g", typed="auto all\n").json == crawled.json
    assert skirmish("warband", "history", "D", "--json").json == before
