import pytest

from tests.audit import audit


def rolled(total):
    dice = {"dice": [3, 5], "sides": 6, "modifier": 1, "total": total}
    return [{"seq": 0, "turn": 0, "event": "table_rolled", **dice}]


@pytest.mark.parametrize("total", [9, 36])
def test_two_dice_are_added_or_read_as_a_d66(total):
    assert audit(rolled(total)) == {"table_rolled": 1}


@pytest.mark.parametrize("total", [8, 35, 54])
def test_any_other_total_is_wrong(total):
    with pytest.raises(AssertionError):
        audit(rolled(total))
