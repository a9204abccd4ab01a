import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.dice.expression import OPEN_END, Dice, Span
from skirmish.errors import InputError

quick = settings(max_examples=60)


@pytest.mark.parametrize(
    ("text", "dice", "lowest", "highest"),
    [
        ("2D6", Dice(2), 2, 12),
        ("d6 + 1", Dice(1, 6, 1), 2, 7),
        ("d6 − 1", Dice(1, 6, -1), 0, 5),
        ("2d6 × 10", Dice(2, times=10), 20, 120),
        ("d%", Dice(1, 100), 1, 100),
        ("3", Dice(0, plus=3), 3, 3),
    ],
)
def test_dice_read_as_books_print_them(text, dice, lowest, highest):
    assert Dice.parse(text) == dice
    assert (dice.lowest, dice.highest) == (lowest, highest)


@pytest.mark.parametrize("text", ["", "d", "0d6", "101d6", "d1", "d1001", "2d6x0", "two d6", "-1"])
def test_nonsense_dice_are_refused(text):
    with pytest.raises(InputError):
        Dice.parse(text)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("7", 7, 7),
        ("5–8", 5, 8),
        ("5 to 8", 5, 8),
        ("76–00", 76, 100),
        ("8+", 8, OPEN_END),
        ("2 or less", -OPEN_END, 2),
    ],
)
def test_ranges_read_as_books_print_them(text, low, high):
    assert Span.parse(text) == Span(low, high)


def test_a_backwards_range_is_refused():
    with pytest.raises(InputError, match="runs backwards"):
        Span.parse("8-5")


@quick
@given(st.integers(1, 100), st.integers(2, 1000), st.integers(-99, 99), st.integers(1, 99))
def test_dice_read_back_as_written(count, sides, plus, times):
    dice = Dice(count, sides, plus, times)
    assert Dice.parse(str(dice)) == dice


@quick
@given(st.sampled_from([Dice, Span]), st.text("0123456789dDx+-–% uptormels٣", max_size=12))
def test_any_text_is_refused_or_reads_back(kind, text):
    try:
        value = kind.parse(text)
    except InputError:
        return
    assert kind.parse(str(value)) == value


@pytest.mark.parametrize("text", ["d66", "D66", "1d66"])
def test_a_d66_is_tens_and_units(text):
    dice = Dice.parse(text)
    assert (dice.total([3, 5]), dice.total([5, 3]), str(dice)) == (35, 53, "d66")
    assert (len(dice.ways()), sum(dice.ways()) / 36) == (36, 38.5)


def test_a_d666_has_hundreds_too():
    assert Dice.parse("d666+1").total([1, 2, 3]) == 124


def test_a_die_with_66_sides_takes_a_leading_zero():
    assert (Dice.parse("2d066"), str(Dice(1, 66))) == (Dice(2, 66), "d066")
    with pytest.raises(InputError, match="written 2d066"):
        Dice.parse("2d66")
