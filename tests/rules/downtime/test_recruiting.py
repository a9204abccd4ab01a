import pytest

from skirmish.dice.expression import Dice, Span
from skirmish.dice.roller import Roller
from skirmish.dice.source import Script
from skirmish.dice.stream import Stream
from skirmish.dice.tables import RollTable, Row
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.profile import ArmyList, Profile
from skirmish.rules.downtime.recruiting import followers, new_star, seek_recruits

RULES = bundled_rules()
PAGE, KNIGHT = Profile("Page", rep=3, cv=2), Profile("Knight", rep=5, cv=5)
TOWN = ArmyList("Town", RollTable([Row(Span(1, 3), PAGE), Row(Span(4, 6), KNIGHT)], Dice(1)))


def roller(*faces):
    return Roller(Script(faces))


def test_a_new_star():
    star = new_star(roller(4), RULES, "Maud")
    assert (star.rep, star.hardiness, star.ss, star.star, star.cv) == (4, 1, 3, True, 2)


def test_whoever_would_pass_the_budget_is_turned_away():
    assert followers(roller(6, 6, 1), TOWN, 7) == [KNIGHT, PAGE]


def test_a_budget_that_nobody_fits_is_left_unspent():
    assert followers(Roller(Stream(1)), TOWN, 3) == [PAGE]


@pytest.mark.parametrize(("test", "offers"), [((5, 6), 0), ((4, 5), 2), ((1, 4), 3)])
def test_each_pass_offers_the_stars_own_cv(test, offers):
    star = Profile("Maud", rep=4, cv=3, star=True)
    roll, found = seek_recruits(roller(1, 1, 1), RULES, star, TOWN, Script(test))
    assert (roll.dice, found) == (test, [PAGE] * offers)
