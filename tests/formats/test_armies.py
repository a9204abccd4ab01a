import pytest

from skirmish.errors import InputError
from skirmish.formats import bundled
from skirmish.formats.armies import load_army
from skirmish.formats.rulebook import bundled_rules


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
