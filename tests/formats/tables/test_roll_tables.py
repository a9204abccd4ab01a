import pytest

from skirmish.errors import InputError
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.tables.roll_tables import load_table
from tests.formats.rosters.test_columns import workbook

ROWS = [("1-3", "Wind, and rain"), ("4-5", "2 rats"), ("6", "3d6 gold")]
LAYOUTS = {
    "markdown": "# Events\n|d6|Event|\n|-|-|\n|1-3|Wind, and rain|\n|4–5|2 *rats*|\n|6|3d6 gold|",
    "other heading": "|#|Event|\n|-|-|\n|1-3|Wind, and rain|\n|4-5|2 rats|\n|6|3d6 gold|",
    "roll last": "Events;\n;\nEVENT;ROLL\nWind, and rain;1-3\n2 rats;4,5\n3d6 gold;6",
    "no header": '"1-3","Wind, and rain"\n"4-5","2 rats"\n"6","3d6 gold"',
    "tabs": "1-3\tWind, and rain\n4-5\t2 rats\n6\t3d6 gold",
    "lined up": "d6    Event\n1-3   Wind, and rain\n4-5   2 rats\n6     3d6 gold",
    "lines": "Events (roll 1d6)\n\n- 1-3: Wind, and rain\n- 4, 5: 2 rats\n- 6 - 3d6 gold",
    "bare": "d6 Event\n1-3 Wind, and rain\n4-5 2 rats\n6. 3d6 gold",
    "workbook": workbook(["d6", "Event"], *ROWS),
    "toml": 'dice = "d6"\n'
    + "".join(f'[[rows]]\nroll = "{roll}"\nresult = "{text}"\n' for roll, text in ROWS),
}


def read(desk, content):
    return load_table(desk.save(content), bundled_rules(), desk.warnings.append).table


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_plain_table_reads_the_same_however_it_is_laid_out(desk, layout):
    table = read(desk, LAYOUTS[layout])
    assert [(str(row.roll), row.result) for row in table.rows] == ROWS
    assert (str(table.dice), desk.warnings) == ("d6", [])


def test_a_numbered_list_takes_a_die_of_its_length(desk):
    assert str(read(desk, "".join(f"{n}. Omen\n" for n in range(1, 8))).dice) == "d7"


def test_rows_with_a_rep_are_an_army_list(desk):
    assert read(desk, "1-3 Rat, Rep 2\n4-6 Ogre, Rep 5")[4].rep == 5


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("d8,Event\n1-6,Wind", "no row for 7-8"),
        ("1-3 Wind\n5-6 Rain", "no row for 4"),
        ("1-6 60d6 gold and 60d6 silver", "limit of 100 dice"),
        ("Dear diary", "there are no rows"),
    ],
)
def test_a_faulty_table_is_refused(desk, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(desk, text)
