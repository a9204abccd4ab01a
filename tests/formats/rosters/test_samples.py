"""Rosters in players' own styles, from a collection that is kept beside the project."""

from pathlib import Path

import pytest

from skirmish.errors import InputError
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules

SAMPLES = Path(__file__).parents[4] / "shared" / "samples" / "rosters"

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample rosters are not here")


@pytest.mark.parametrize(
    ("file", "name", "size", "cv", "stars", "warnings"),
    [
        ("pasted_from_a_blog.txt", "pasted_from_a_blog", 7, 27, ["Ispitan", "Johann"], 0),
        ("spreadsheet.csv", "The Ash Company", 5, 10, ["Zoë"], 0),
        ("forum_post.md", "Marsh Wardens", 2, 4, ["Ketta"], 2),
        ("one_a_line.txt", "Dunmow Irregulars", 4, 6, ["Hale"], 0),
    ],
)
def test_a_sample_gets_its_right_reading(file, name, size, cv, stars, warnings):
    told = []
    roster = load_roster(SAMPLES / file, bundled_rules(), told.append)
    assert (roster.name, len(roster.figures), roster.cv, len(told)) == (name, size, cv, warnings)
    assert [figure.name for figure in roster.figures if figure.star] == stars


def test_both_mistakes_are_told_at_once():
    with pytest.raises(InputError, match=r'row 3.*fourteen.*\n.*row 4.*"crossbow"'):
        load_roster(SAMPLES / "mistakes.csv", bundled_rules())
