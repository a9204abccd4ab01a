import shlex

import pytest

from tests.commands import skirmish


def roll(line):
    return skirmish("roll", *shlex.split(line))


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("pick 5 --dice 1,3", "opens"),
        ("break 5 --dice 4,6", "holds"),
        ("lock --dice 5", "locked"),
        ("table trap --dice 6", "trap"),
        ("table loot --modifier 2 --dice 6", "magic"),
        ("passage-length --dice 3,4", "7"),
        ("skeletons --dice 6,6", "Skeleton chariot"),
        ("army --army skeletons --dice 1,1", "Skeleton archer"),
        ("2D6+1 --dice 3,4", "8"),
        ("test --target 6 --dice 5,6", "passes 1"),
        ("pool --count 4 --faces 2 --dice 1,2,3,4", "successes 2"),
        ("trap 4 --level 4 --dice '1 2 3 5 v 1 2 2 5'", "unharmed"),
        ("trap 4 --level 5 --dice '1 3 5 6 v 2 2 3 3 4 / 3 4 4 6 6 v 1 2 3 6'", "struck: unharmed"),
        ("challenge 5 --difficult --dice 3,6", "undecided"),
        ("challenge 5 --difficult --retry --dice 3,6,1,4", "failure"),
        ("alertness --dice 3,6", "none"),
        ("pefs --chamber 3 --broken-doors 1 --dice 5,6,1", "2 here"),
        ("pef --chamber 4 --dice 1,2", "main body"),
        ("pef --chamber 4 --met --dice 1,2", "stragglers"),
        ("how-many --main-body --dice 6", "54 CV"),
        ("wills ispitan skeleton --dice 1,1,6,6", "loses"),
        ("cast dazzle ispitan skeleton --dice 2,2,5,5,5,2,4,5", "works"),
        ("shoot 'Rep 4, crossbow' skeleton --dazzled --range 5 --dice 1,2,2,4,1,2", "out"),
        ("melee 4 3 --dice 1,2,3,4,1,5,6", "Enemy out"),
        ("melee 3 1 2 --dice 1,6,6,1,2", "Hero lost Rep, Enemy 1 out, Enemy 2 unharmed"),
        ("activation 5 3 --dice 6,3", "enemy acts alone"),
        ("hardiness johann --dice 2,3,5", "unharmed"),
        ("crisis 3 3 3 --dice 1,6", "some flee"),
        ("crisis skeleton", "fight on"),
        ("recover 3 --healer --dice 6,6,1", "weakened"),
        ("rest 4 --lost 3 --dice 1,2", "Rep 3"),
        ("advance 'Rep 4, Hardiness 2, SS 3' --dice 5,1,3", "Rep rises, Hardiness falls, SS stays"),
    ],
)
def test_own_dice(line, result):
    ruling = roll(line)
    assert (ruling.err, ruling.out.splitlines()[-1]) == ("", f"Result: {result}")


def test_the_account_has_the_dice_and_on_request_the_working():
    line = "melee johann skeleton --dice 1,2,4,6,1,5,6"
    assert "Johann rolls 1, 2, 4, 6: 2 successes" in roll(line).out
    assert "terror" not in roll(line).out
    assert "-1 terror" in " ".join(roll(f"{line} -v").out.split())


def test_a_drawn_seed_repeats_and_so_do_its_dice_if_typed():
    first = roll("melee charles skeleton rider --json").json
    assert roll(f"melee charles skeleton rider --json --seed {first['seed']}").json == first
    typed = roll(f"melee charles skeleton rider --json --dice {','.join(map(str, first['dice']))}")
    assert typed.json == first | {"seed": None}
    assert first["events"][0]["event"] == "melee"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("melee 4 3 --dice 1,2,3,4,5", "Next comes 3d6 for Enemy (melee), with only one die left"),
        ("shoot 1 1 --dice 1,6", "Next comes 1d6 for Hero (shooting), with none left"),
        ("pick 4 --dice 1,2,3,4", "too many dice. For Hero (locks): 1, 2. That leaves 3, 4 over"),
        ("pick 4 --dice 1,7", "7 cannot be rolled on a d6"),
        ("pick 4 --dice 0,1", "0 cannot be rolled on a d6"),
        ("pick 4 --dice 1,x", '"x" is not a die'),
        ("pick 4 --dice 1,2 --seed 1", "not both"),
    ],
)
def test_the_wrong_dice(line, message):
    result = roll(line)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_d66_is_rolled_and_weighed_as_tens_and_units():
    assert roll("d66 --dice 3,5 --json").json["result"] == "35"
    exact = skirmish("odds", "d66", "--json").json["exact"]
    assert exact == {f"{tens}{units}": "1/36" for tens in range(1, 7) for units in range(1, 7)}


def test_a_house_table_may_be_on_a_d66(tmp_path):
    (house := tmp_path / "house.toml").write_text(
        '[lock]\ndice = "d66"\n'
        'rows = [{roll = "11-26", result = "locked"}, {roll = "31-66", result = "unlocked"}]'
    )
    assert skirmish("odds", "lock", "--rules", house, "--json").json["exact"]["locked"] == "1/3"
    assert (
        "(2, 6 on d66): locked" in skirmish("roll", "lock", "--rules", house, "--dice", "2,6").out
    )


def test_any_table_rolls_and_so_do_the_dice_in_its_result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "d6-finds.md").write_text("1-4 Dust\n5-6 2d6 x 1,000gp and d3+1 gems")
    assert "Result: 7000gp and 3 gems" in roll("d6-finds.md --dice 5,3,4,2").out
    assert skirmish("odds", "d6-finds.md", "--json").json["exact"]["Dust"] == "2/3"


def test_an_army_lists_row_rolls_its_number_appearing(tmp_path):
    (army := tmp_path / "rats.txt").write_text("1-6 2d4 Rats, Rep 2")
    assert "Result: 7 x Rats" in skirmish("roll", army, "--dice", "1,3,4").out


def test_odds_of_too_many_totals_are_refused_though_the_dice_can_be_rolled():
    refusal = skirmish("odds", "100d1000")
    assert (refusal.code, "limit for exact odds is 2,000" in refusal.err) == (2, True)
    assert len(roll("100d1000 --json").json["dice"]) == 100
