import pytest

from skirmish.errors import InputError
from skirmish.model.results import Outcome
from skirmish.model.warband import FIRST_MONTH, Career, Standing
from tests.bands import dragons, member, recorded

BAND = dragons(gold=10).band


def test_a_success_with_the_players_own_dice():
    page = recorded(
        BAND,
        gold=90,
        kills=[("Johann", 3)],
        out=["Johann"],
        found=[("Johann", "Healing Potion")],
        dice=[("Johann", (5, 1, 2))],
    )
    johann = member(page.band, "Johann")
    assert (johann.profile.rep, johann.profile.hardiness, johann.profile.ss) == (5, 3, 4)
    assert johann.profile.traits[-1] == "potion"
    assert johann.career == Career(FIRST_MONTH, adventures=1, kills=3, wounds=1, advances=1)
    assert (page.band.gold, page.band.month, page.band.adventures) == (100, FIRST_MONTH + 1, 1)
    assert [event.rule for event in page.aftermath.events][:22] == [
        *["advancement"] * 21,
        "injuries",
    ]


def test_the_dead_leave_the_band_and_its_cv():
    page = recorded(BAND, Outcome.WITHDREW, place="the Mine", dead=[("Johann", "Ogre")])
    (johann,) = page.departed
    assert (johann.standing, johann.career.end) == (Standing.DEAD, "slain by an ogre in the Mine")
    assert page.band.cv == page.aftermath.cv_after == 27 - member(BAND, "Johann").profile.cv
    assert page.aftermath.events == ()


def test_a_star_who_cheats_death_outlives_a_band_that_is_wiped_out():
    page = recorded(BAND, Outcome.WIPED_OUT, cheated=["Ispitan"])
    (ispitan,) = page.band.members
    assert (ispitan.profile.rep, ispitan.career.deaths_cheated, len(page.departed)) == (4, 1, 6)


def test_cheating_death_at_a_real_table_costs_what_the_house_rules_say():
    dear = dragons(house_rules={"cheat_death": {"cost": 2}}).band
    page = recorded(dear, Outcome.WIPED_OUT, cheated=["Ispitan"])
    assert page.band.members[0].profile.rep == 3


def test_cv_is_measured_from_creation_so_that_it_never_drifts():
    up, down = [("Gottfried", (2, 6, 2))], [("Gottfried", (2, 1, 2))]
    band, cvs = BAND, []
    for dice in (up, up, down, down):
        band = recorded(band, dice=dice).band
        cvs.append(member(band, "Gottfried").profile.cv)
    # Rep 6 and AC 2 make the formula 5, 6 and 8 at Hardiness 3, 4 and 5.
    assert cvs == [5, 6, 5, 5]


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"dice": [("Johann", (1, 2))]}, r"rolls three dice \(rep, hardiness, ss\)"),
        ({"dice": [("Johann", (1, 2, 7))]}, "a d6 shows 1 to 6"),
        ({"dice": [("Johann", (1, 2, 3))] * 2}, "given twice"),
        ({"dead": [("Johann", "")], "dice": [("Johann", (1, 2, 3))]}, "rolls no dice"),
        ({"dead": [("Johan", "")]}, 'did you mean "Johann"'),
        ({"dead": [("Johann", "")], "cheated": ["Johann"]}, "cannot both"),
        ({"cheated": ["Beatrice"]}, "only a Star of Rep 3"),
        ({"used": [("Johann", "potion")]}, "has no potion"),
        ({"outcome": Outcome.WIPED_OUT, "gold": 5}, "no gold"),
        ({"dead": [(m.profile.name, "") for m in BAND.members]}, "nobody came back"),
    ],
)
def test_an_account_that_cannot_be(facts, message):
    with pytest.raises(InputError, match=message):
        recorded(BAND, **facts)
