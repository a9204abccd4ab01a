import pytest

from skirmish.dice.stream import Script, Stream


def test_a_seed_gives_the_dice_that_it_always_has():
    # If these change, every shared seed and saved game changes with them.
    assert Stream(1).throw(12) == (2, 1, 2, 5, 6, 5, 1, 5, 1, 3, 2, 1)
    assert Stream(987, channel=1).throw(6, 100) == (80, 13, 72, 40, 87, 4)


def test_dice_do_not_depend_on_how_many_are_thrown_at_once():
    stream = Stream(5)
    handfuls = [face for _ in range(200) for face in stream.throw(7)]
    assert tuple(handfuls) == Stream(5).throw(1400)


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
