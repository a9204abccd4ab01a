import pytest

from skirmish.dice.roller import Roller
from skirmish.dice.source import Script
from skirmish.errors import InputError
from skirmish.formats.files import bundled
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.profile import Profile
from skirmish.rules.figures.mustering import roll_up


def table(*rolls, heading="Roll"):
    return f"{heading};Name;Rep\n" + "\n".join(f"{roll};Rat;2" for roll in rolls)


@pytest.mark.parametrize("name", bundled.names("armylists"))
def test_bundled_lists_load_without_a_warning(name):
    assert load_army(name, bundled_rules(), pytest.fail).table.rows


@pytest.mark.parametrize(
    "text",
    [
        'name = "Vermin"\n[[figures]]\nroll = "2-8"\nname = "Rat"\nrep = 2\n'
        '[[figures]]\nroll = "9–12"\nname = "Ogre"\nrep = 5\ntraits = ["large"]',
        "Vermin\n2D6,Monster,Rep,Notes\n2-8,Rat,2\n9-12,Ogre,5,Large",
        "## Vermin\n|Roll (2d6)|Name|Rep|Traits|\n|-|-|-|-|\n"
        "|2–8|Rat|2||\n|9,10,11,12|Ogre|5|large|",
        "Vermin\n2-8 Rat, Rep 2\n9 - 12: Ogre, Rep 5, large",
    ],
    ids=["toml", "csv", "markdown", "lines"],
)
def test_an_army_list_reads_from_any_format(desk, text):
    army = desk.army(text)
    assert (army.name, str(army.table.dice), desk.warnings) == ("Vermin", "2d6", [])
    assert (army.table[8].name, army.table[9].traits) == ("Rat", ("large",))


@pytest.mark.parametrize(
    ("rolls", "dice"),
    [
        (["1-3", "4-6"], "d6"),
        (["2-8", "9+"], "2d6"),
        (["3-18"], "3d6"),
        (["1-10"], "d10"),
        (["01-75", "76-00"], "d100"),
    ],
)
def test_the_dice_are_inferred_from_the_rows(desk, rolls, dice):
    assert str(desk.army(table(*rolls)).table.dice) == dice


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (table("2-6", "7-11"), "rolling 2d6: there is a gap: no row for 12"),
        (table("1-4", "4-6"), "overlap"),
        (table("1-6", "7", heading="d6"), "7 cannot be rolled on d6"),
        (table("1-6", ""), r'row 3 \(Rat\): "roll" is missing'),
        (table("1-500"), "no usual dice"),
        ("Name,Rep\nRat,2", "no Roll column"),
    ],
)
def test_every_roll_needs_exactly_one_row(desk, text, complaint):
    with pytest.raises(InputError, match=complaint):
        desk.army(text)


@pytest.mark.parametrize("mark", [":", ": ", ". ", ") ", " - ", " = ", "\t", ",", " "])
def test_a_roll_may_be_followed_by_any_mark(desk, mark):
    army = desk.army(f"1-3{mark}Rat, Rep 2\n4-5{mark}Ghoul, Rep 4\n6{mark}King, Rep 6")
    assert [(str(row.roll), row.result.name) for row in army.table.rows] == [
        ("1-3", "Rat"),
        ("4-5", "Ghoul"),
        ("6", "King"),
    ]


@pytest.mark.parametrize("heading", ["d66", "Roll", "Roll (D66)"])
def test_a_d66_list_needs_no_rows_for_what_cannot_be_rolled(desk, heading):
    assert str(desk.army(table("11-26", "31-65", "66", heading=heading)).table.dice) == "d66"


@pytest.mark.parametrize(
    ("rolls", "complaint"),
    [(("11-26", "32-66"), "no row for 27-31"), (("11-16", "17", "21-66"), "17 cannot be rolled")],
)
def test_a_d66_list_is_checked_against_its_36_results(desk, rolls, complaint):
    with pytest.raises(InputError, match=complaint):
        desk.army(table(*rolls, heading="d66"))


@pytest.mark.parametrize(
    "text",
    [
        "d6,Monster,Rep\n1-6,2d4 Rats,2",
        "d6,Monster,Rep\n1-6,Rats (2D4),2",
        "d6,Monster,No. Appearing,Rep\n1-6,Rats,2d4,2",
        "1-6: 2d4 Rats, Rep 2",
        "1-6 - 2d4 Rep 2 Rats",
        "1-6 Rats x2d4, Rep 2",
        '[[figures]]\nroll = "1-6"\nname = "Rats"\nrep = 2\ncount = "2d4"',
    ],
)
def test_a_row_musters_its_number_appearing(desk, text):
    dice = Script([1, 1, 1, 5, 4, 4])
    rats = roll_up(Roller(dice), desk.army(text).table, 3)
    assert (rats, dice.used, desk.warnings) == ([Profile("Rats", 2)] * 10, 6, [])


@pytest.mark.parametrize("number", ["d6-1", "100d6"])
def test_a_row_brings_at_least_one_figure_and_no_horde(desk, number):
    with pytest.raises(InputError, match=r"count: .* keep it from 1 to 200"):
        desk.army(f"1-6 {number} Rats, Rep 2")
