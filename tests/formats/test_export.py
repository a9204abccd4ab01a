import csv

import pytest
from openpyxl import load_workbook

from skirmish.errors import InputError
from skirmish.formats.export import WRITERS, write_roster
from skirmish.formats.files import bundled
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.profile import Profile, Roster

AWKWARD = (
    *("=SUM(A1:A9)", "@Bo", "-", "'=1", "'Ard Boy", "3x Spearman", "2 Archers", "Total", "Name"),
    *("Ketta*", "Zoë (Star)", "**A|B**", 'a, "b"; c', "<b>&amp;", "C:\\orcs", "Rep 4", "007,"),
    "Roster: B",
)
ODDITIES = Roster(
    "=Total, of all; Reps",
    tuple(
        Profile(text, 4, alignment=text, notes=text, columns=((text, text),)) for text in AWKWARD
    ),
    marching_order=AWKWARD[::-2],
    description="# Not | a, heading",
)


def round_trip(roster, path):
    write_roster(roster, path)
    return load_roster(path, bundled_rules(), pytest.fail)


@pytest.mark.parametrize("suffix", WRITERS)
def test_bundled_rosters_read_back_equal(tmp_path, suffix):
    for name in bundled.names("rosters"):
        roster = load_roster(name, bundled_rules())
        assert round_trip(roster, tmp_path / f"out{suffix}") == roster


@pytest.mark.parametrize("suffix", WRITERS)
def test_text_that_looks_like_something_else_reads_back_equal(tmp_path, suffix):
    assert round_trip(ODDITIES, tmp_path / f"out{suffix}") == ODDITIES


def test_no_cell_is_a_formula(tmp_path):
    write_roster(ODDITIES, tmp_path / "out.csv")
    write_roster(ODDITIES, tmp_path / "out.xlsx")
    rows = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    cells = [cell for row in load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=SUM(A1:A9)"} == {"s"}


def test_a_players_own_columns_come_back(desk):
    roster = desk.roster("Name,Base,Rep,Painted\nAda,,4,yes\nBo,25 mm,3,no")
    assert round_trip(roster, desk.folder / "out.csv") == roster
    assert (desk.folder / "out.csv").read_text("utf-8").splitlines()[1].endswith("Base,Painted")


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(InputError, match=r'did you mean "\.xlsx"'):
        write_roster(ODDITIES, tmp_path / "out.xls")


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_title_like_a_stat_and_a_last_cell_like_a_separator_read_back(tmp_path, suffix):
    roster = Roster("AC4", (Profile("Ada", 4, columns=(("Mark", ";"),)),))
    assert round_trip(roster, tmp_path / f"out{suffix}") == roster
