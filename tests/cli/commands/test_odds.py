import re
import shlex

import pytest

from skirmish.odds.procedures import exploring, fighting
from skirmish.odds.procedures.posing import name_of
from tests.commands import skirmish, skirmish_process
from tests.manual import read_page


def odds(line):
    return skirmish("odds", *shlex.split(line))


def chances(line, key="outcomes"):
    return odds(f"{line} --json").json[key]


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("test --target 4", "0 1 2"),
        ("trap gottfried --level 5", "disarmed unharmed struck"),
        ("shoot gervaise skeleton", "miss turned lost_rep out killed"),
        (
            "melee johann skeleton rider",
            "even wins_pushed wins_out wins_killed loses_pushed loses_out loses_killed",
        ),
    ],
)
def test_the_fixed_keys(line, keys):
    document = odds(f"{line} --json").json
    assert list(document["outcomes"]) == keys.split()
    assert sum(document["outcomes"].values()) == pytest.approx(1)
    assert sum(document["final"].values()) == pytest.approx(1)


@pytest.mark.parametrize("poser", [*fighting.POSERS, *exploring.POSERS], ids=name_of)
def test_each_procedures_examples_work_and_a_roll_is_one_of_its_results(poser):
    examples = re.findall(r"^ +skirmish odds (.+)", odds(f"{name_of(poser)} --help").out, re.M)
    assert examples
    for example in examples:
        found = chances(example)
        assert sum(found.values()) == pytest.approx(1)
        rolled = skirmish("roll", *shlex.split(example), "--seed", 3, "--json").json
        assert found[rolled["result"]] > 0
    assert max(map(len, odds(examples[0]).out.splitlines())) <= 80


def test_the_manuals_examples_work():
    page = read_page("odds.md")
    examples = re.findall(r"^\$ skirmish (.+)\n((?:(?!\$ |```).*\n)*)", page, re.M)
    assert len(examples) >= 3
    for line, shown in examples:
        result = skirmish(*shlex.split(line))
        assert (result.out + result.err).split() == shown.split()


def test_the_chart():
    assert [line.rstrip() for line in odds("test --target 3").out.splitlines()] == [
        "Passes on 2d6 against 3",
        "",
        "  0   25.0%  " + "█" * 12 + "▌",
        "  1   50.0%  " + "█" * 25,
        "  2   25.0%  " + "█" * 12 + "▌",
        "",
        "On average 1.00. At least 1: 75.0%, 2: 25.0%.",
    ]


def test_a_console_without_unicode_gets_plain_bars():
    result = skirmish_process("odds", "test", "--target", 3, PYTHONIOENCODING="ascii")
    assert "50.0%  " + "#" * 25 in result.out


def test_ways_to_name_a_figure():
    by_name = chances("melee 'Sir Charles Atain' Skeleton")
    assert chances("melee charl skel") == by_name
    assert chances("melee charles 'Bones, Rep 3, sword, terror'") == by_name
    assert chances("melee 4 3") == chances("melee 'Rep 4, sword' 'Rep 3, axe'") != by_name
    assert "Troll" in chances("melee 4 troll", "title")


def test_flags_and_marks_for_a_figures_state():
    assert chances("melee 5 3 --lost 2") == chances("melee 5:-2 3") == chances("melee 3 3")
    assert chances("melee 3 5 --dazzled") == chances("melee 3 5:dazzled") == chances("melee 3 1")
    assert chances("melee 'Rep 3, spear' 3 --later-round") == chances("melee 3 3")
    assert chances("melee 'Rep 4, halberd' 3 --passage") == chances("melee 'Rep 3, halberd' 3")
    assert chances("shoot 4 3:defended")["turned"] > chances("shoot 4 3")["turned"] == 0
    assert chances("cast defend 4:drained") == chances("cast defend 3")


def test_house_rules_and_warbands(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path))
    (tmp_path / "house.toml").write_text("[dice]\nhighest_pass = 3\n")
    result = skirmish("odds", "--json", "test", "--target", 5, "--rules", tmp_path / "house.toml")
    assert result.json["exact"] == {"0": "1/4", "1": "1/2", "2": "1/4"}
    assert skirmish("warband", "new", "Greys", "--from", "vesna-the-grey").code == 0
    assert "Vesna" in chances("pick vesna --warband Greys", "title")


def test_a_name_is_only_text():
    assert "[bold]Ogre out" in odds("melee 4 '\"[bold]Ogre\", Rep 3, axe'").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("melee johan skeletn", 'did you mean "Skeleton"'),
        ("melee j skeleton", "could be Johann or Jean-Paul"),
        ("melee '' skeleton", "unknown figure"),
        ("melee 4 troll --army undead", 'unknown figure "troll"'),
        ("melee 9 3", "1 to 7"),
        ("melee 'Ogre, Rep 12' 3", "Ogre"),
        ("melee 4 3:dazled", 'did you mean "dazzled"'),
        ("melee 4 3 3 3 3", "the most is 3"),
        ("shoot johann skeleton", "Johann has no missile weapon"),
        ("shoot gervaise skeleton --range 25", "out of range"),
        ("cast dazzle johann skeleton", "not a Caster"),
        ("cast dazzle ispitan", "needs a TARGET"),
        ("cast fireball ispitan", "unknown spell"),
        ("heal johann", "not a Healer"),
        ("hardiness jean", "Hardiness 0"),
        ("rest johann", "--lost"),
        ("test --target 3 --count 101", "100"),
        ("mele", 'did you mean "melee"'),
        ("101d6", "1 to 100"),
    ],
)
def test_bad_input(line, message):
    result = odds(line)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


POWERS = """
[traits.sick]
kind = "condition"
harmful = true
modifiers = [{ stat = "melee", add = -1 }]
triggers = [{ on = "activates", do = [{ test = 3, pass2 = [{ lose = "sick" }] }] }]
[traits."foul bite"]
immune = ["sick"]
triggers = [{ on = "hits", do = [{ gain = "sick", to = "other" }] }]
[traits.wand]
grants = ["green fire"]
[actions."green fire"]
target = { side = "enemy", within = 8, burst = 1 }
do = [{ hit = 5 }, { gain = "sick" }]
"""


@pytest.fixture
def powers(tmp_path):
    (tmp_path / "powers.toml").write_text(POWERS)
    return f"--rules {tmp_path / 'powers.toml'}"


def test_a_figure_may_be_given_any_condition_or_trait(powers):
    assert chances(f"melee 4:sick 3 {powers}") == chances("melee 3 3")
    assert chances(f"melee 1 '1:foul bite' {powers}", "figures")[0]["gains"] == {"sick": 0.25}
    assert chances(f"shake-off 4:sick {powers}") == {"recovers": 0.25, "stays_sick": 0.75}
    assert re.search(r"When all is rolled .* sick", odds(f"melee 1 '1:foul bite' {powers}").out)


def test_any_action_is_weighed_and_rolled_by_its_name(powers):
    line = f"cast 'green fire' johann:wand 3 3 {powers}"
    hero, first, second = chances(line, "figures")
    assert (hero["harm"]["unharmed"], first["harm"]["out"]) == (1, 0.5)
    assert (second["harm"], second["gains"]) == (first["harm"], {"sick": pytest.approx(5 / 6)})
    assert chances(f"cast 'green fire' 4 3 --range 1 {powers}", "figures")[0]["harm"]["out"] == 0.5
    rolled = skirmish("roll", *shlex.split(line), "--dice", "1,6").out
    assert "Result: Johann unharmed, Enemy 1 killed, Enemy 2 lost Rep" in rolled


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cast 'green fire' johann 3", 'comes with "wand"'),
        ("cast 'green fir' 4 3", 'did you mean "green fire"'),
        ("cast 'green fire' 4 3 --range 9", "out of range"),
        ("cast 'green fire' 4 3 3 3 3 3 3 3", "the most is 6"),
        ("melee 4 '3:foul bit'", 'did you mean "foul bite"'),
        ("melee 4 '3:foul bite:sick'", "immune to sick"),
    ],
)
def test_bad_input_about_powers(powers, line, message):
    result = odds(f"{line} {powers}")
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_dice_that_fall_in_too_many_ways_are_refused(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[loot]\ncoins = "100d20"\nitems_worth = "100d20"')
    result = skirmish("odds", "loot", "--rules", str(house))
    assert result.code == 2
    assert "over 10,000 ways, which is the limit" in result.err
