import pytest

from skirmish.dice.expression import Dice, Span
from skirmish.dice.tables import Chart, RollTable, Row
from skirmish.errors import InputError


def rows(*rolls):
    return [Row(Span.parse(roll), roll) for roll in rolls]


def test_a_total_picks_its_row_in_whatever_order_they_were_given():
    table = RollTable(rows("9-12", "2-4", "5-8"), Dice(2))
    assert [table[total] for total in (2, 4, 5, 8, 9)] == ["2-4", "2-4", "5-8", "5-8", "9-12"]


def test_a_total_past_either_end_reads_that_end():
    table = RollTable(rows("1-3", "4-6"), Dice(1))
    assert (table[-2], table[9]) == ("1-3", "4-6")


@pytest.mark.parametrize(
    ("rolls", "complaint"),
    [
        (("2-6",), "no row for 1$"),
        (("1-2", "5-6"), "no row for 3-4"),
        (("1-5",), "no row for 6"),
        (("1-4", "4-6"), "1-4 and 4-6 overlap"),
        (("1-3", "3-4"), "overlap; there is a gap: no row for 5-6"),
        ((), "no rows"),
    ],
)
def test_gaps_and_overlaps_are_refused(rolls, complaint):
    with pytest.raises(InputError, match=complaint):
        RollTable(rows(*rolls), Dice(1))


def test_a_chart_needs_a_row_for_no_passes():
    with pytest.raises(InputError, match="no row for 0"):
        Chart(rows("1", "2+"))
