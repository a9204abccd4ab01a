import pytest

from skirmish.model.profile import Profile

WAT = Profile(
    "Wat", 5, hardiness=1, weapons=("axe",), ac=4, move=6, traits=("shield",), star=True, cv=3
)


@pytest.mark.parametrize(
    "line",
    [
        "Wat (Star), Rep 5, Hardiness 1, AC4, Move 6, axe, shield",
        '- Wat* - REP 5, hard 1, ac 4, Move 6", axe & shield',
        "1. **Wat**: Star; Rep: 5; Hard: 1; AC: 4; Move: 6”; Weapons: axe; Traits: shield",
        "Wat Rep 5 Hard 1 AC 4 Move 6 axe and shield, Star.",
        "• Wat (Rep 5*, Hard 1, AC 4, Move 6in) – axe, shield",
        "Name: Wat, Star, Quality 5, Hard 1, Body Armour 4, Move 6, axe w/ shield",
        "Wat (Star, shield) | Rep 5 | Hard 1 | AC 4 | Move 6 | axe",
        "Wat\xa0(Star),\xa0Rep\xa05,\xa0Hardiness\xa01,\xa0AC\xa04,\xa0Move\xa06,\xa0axe,\xa0shield",
        "Wat*\tRep 5\tHard 1\tAC 4\tMove 6\taxe\tshield",
    ],
)
def test_a_line_reads_the_same_however_it_is_punctuated(desk, line):
    assert (desk.figure(line), desk.warnings) == (WAT, [])


def test_a_list_with_a_title_an_order_and_a_total(desk):
    roster = desk.roster(
        "# Ferry Guard\n\nMarching order: Mog, Slinger\n2 x Slinger - Rep 4, sling\n"
        "Mog (the Elder): Rep4, 2HW, Align RM, hates rats, Painted: no\nMog, Rep 3\nTotal: 4 CV"
    )
    elder = roster.figures[2]
    assert (roster.name, desk.warnings) == ("Ferry Guard", [])
    assert roster.marching_order == ("Mog", "Slinger 1", "Slinger 2")
    assert (elder.name, elder.weapons) == ("Mog (the Elder)", ("two-handed weapon",))
    assert (elder.alignment, elder.notes) == ("RM", "hates rats")
    assert elder.columns == (("Painted", "no"),)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Bo, Rep five, axe", 'rep: "five" is not a whole number'),
        ("Bo, AC 2, axe", '"rep" is missing'),
        ("Bo, axe", '"rep" is missing'),
        ("Bo, Rep 4, Rep 5", '"4 and 5" is not a whole number'),
    ],
)
def test_a_figure_without_one_clear_rep_is_refused(desk, line, complaint):
    assert complaint in desk.refusal(f"Ada, Rep 4\n{line}")


def test_a_weapon_that_is_not_understood_is_not_lost_in_silence(desk):
    assert desk.figure("Ada, Rep 4, katana").notes == "katana"
    assert "the figure has no weapon" in desk.warnings[0]


def test_prose_is_not_a_roster(desk):
    assert "there are no figures" in desk.refusal("Dear diary,\ntoday we fought.")
