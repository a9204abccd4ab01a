import pytest
from numpy.random import PCG64

from skirmish.dice.source import Script
from skirmish.dice.stream import MAX_SEED, Stream


def test_a_seed_gives_the_dice_that_it_always_has():
    # If these change, every shared seed and saved game changes with them.
    assert Stream(1).throw(12) == (2, 1, 2, 5, 6, 5, 1, 5, 1, 3, 2, 1)
    assert Stream(987, channel=1).throw(6, 100) == (80, 13, 72, 40, 87, 4)


def test_dice_do_not_depend_on_how_many_are_thrown_at_once():
    stream = Stream(5)
    handfuls = [face for _ in range(200) for face in stream.throw(7)]
    assert tuple(handfuls) == Stream(5).throw(1400)


@pytest.mark.parametrize("seed", [0, 2**32 - 1, 2**32, MAX_SEED])
def test_every_die_is_its_own_word_of_the_stream_however_it_is_thrown(seed):
    stream, words = Stream(seed, 3), iter(PCG64([seed, 3]).random_raw(6000).tolist())
    for _ in range(500):
        assert list(stream.d6(5, "dice", None)) == [next(words) % 6 + 1 for _ in range(5)]
        for count, sides in ((1, 20), (0, 8), (2, 6), (4, 100)):
            assert stream.throw(count, sides) == tuple(
                next(words) % sides + 1 for _ in range(count)
            )
    assert stream.used == 6000


def test_channels_are_apart():
    assert Stream(5, channel=0).throw(20) != Stream(5, channel=1).throw(20)


@pytest.mark.parametrize("used", [0, 1, 511, 512, 513, 2000])
def test_the_count_of_dice_used_restores_the_place(used):
    stream = Stream(5)
    stream.throw(used, 20)
    restored = Stream(5, used=stream.used)
    assert restored.throw(600) == stream.throw(600)
    assert restored.used == used + 600


def test_a_script_hands_out_its_dice_and_no_more():
    script = Script([1, 3, 8])
    assert script.throw(2) == (1, 3)
    with pytest.raises(LookupError, match="cannot be rolled on a d6"):
        script.throw(1)
    with pytest.raises(LookupError, match="ran out"):
        script.throw(2, 8)
