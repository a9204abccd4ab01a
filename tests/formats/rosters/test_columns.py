import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from skirmish.model.profile import FigureClass, Profile

PAIR = (
    Profile("Ysolde", 5, hardiness=1, weapons=("sword",), ac=4, star=True, cv=3),
    Profile("Old Tám", 4, FigureClass.MISSILE, weapons=("bow",)),
)
LAYOUTS = {
    "commas": "Name,Rep,Hard,Weapon,AC\nYsolde*,5,1,sword,4\nOld Tám,4,,bow,2\n",
    "semicolons": "sep=;\nName;Rep;Hard;Weapon;AC;\nYsolde*;5,0;1;sword;4;\n;;\nOld Tám;4;-;bow;2;",
    "tabs": "Name\tRep\tHard\tWeapon\tAC\nYsolde*\t5\t1\tsword\t4\nOld Tám\t4\t\tbow\t2\n",
    "quoted": '"Name", "Rep", "Hard", "Weapon", "AC"\n"Ysolde*", 5, 1, sword, 4\nOld Tám, 4,, bow',
    "other words": "Body Armour,Weapons,Quality,Hrd,Character\nAC 4,Sword,REP5,1,Ysolde (Star)\n"
    "Ac2,Bows,4,n/a,Old Tám",
    "star by the rep": "Name,Rep,Hard,Weapon,AC\nYsolde,5*,1,sword,4\nOld Tám,4,0,bow,2",
    "star column": "Name,Star,Rep,Hard,Weapon,AC\nYsolde,Y,5,1,sword,4\nOld Tám,,4,0,bow,2",
    "markdown": "| Name | Rep | Hard | Weapon | AC |\n|:--|--:|---|---|---|\n"
    "| **Ysolde*** | 5 | 1 | sword | 4 |\n| [Old Tám](tam.html) | 4 | | _bow_ | 2 |\n\nThanks!",
    "bare pipes": "Name|Rep|Hard|Weapon|AC\nYsolde*|5|1|sword|4\nOld Tám|4||bow|2",
    "lined up": "Name      Rep  Hard  Weapon  AC\n-------   ---  ----  ------  --\n"
    "Ysolde*   5    1     sword   4\nOld Tám   4          bow     2",
    "fenced": "```csv\nName,Rep,Hard,Weapon,AC\nYsolde*,5,1,sword,4\nOld Tám,4,,bow,2\n```",
    "exported": "# Exported: 2020-01-01\n,Stats,,Kit,\nName,Rep,Hard,Weapon,AC\n"
    "Ysolde*,5,1,sword,4\nOld Tám,4,,bow,2\nTotal,9,1,,6",
}


def workbook(*rows):
    book = Workbook()
    book.active.append(["Nothing on this sheet"])
    sheet = book.create_sheet("Band")
    for row in rows:
        sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_reads_the_same_however_it_is_laid_out(desk, layout):
    roster = desk.roster(LAYOUTS[layout])
    assert (roster.name, roster.figures, desk.warnings) == ("band", PAIR, [])


def test_a_title_counts_and_a_total(desk):
    roster = desk.roster(
        "The Fen Watch;;;\n;;;\nName;Rep;Weapons;Move;CV\n"
        "Zoë;5;Axe & shield;6”;6\n3x Pikeman;3;Spear;6;1\nTotal;;;;9"
    )
    zoe, *pikemen = roster.figures
    assert (roster.name, roster.cv, desk.warnings) == ("The Fen Watch", 9, [])
    assert (zoe.weapons, zoe.traits, zoe.move) == (("axe",), ("shield",), 6)
    assert [figure.name for figure in pikemen] == ["Pikeman 1", "Pikeman 2", "Pikeman 3"]


def test_ss_is_a_heading_and_also_an_alignment(desk):
    ada = desk.figure("Name,Rep,SS,Align\nAda,4,3,SS")
    assert (ada.ss, ada.alignment) == (3, "SS")


def test_notes_give_up_their_traits_unless_traits_have_a_column(desk):
    ada = desk.figure("Name;Rep;Notes\nAda;4;Frenzy, owes 1,000 gold, Star")
    assert (ada.traits, ada.notes, ada.star) == (("frenzy",), "owes 1,000 gold", True)
    ada = desk.figure("Name;Rep;Traits;Notes\nAda;4;Thief;healer")
    assert (ada.traits, ada.notes) == (("thief",), "healer")


def test_kit_and_class_may_be_spread_over_columns(desk):
    ada = desk.figure("Name,Type,Rep,Weapon 1,Weapon 2,Shield\nAda,Mounted,4,lance,2 daggers,yes")
    assert (ada.weapons, ada.traits) == (("lance", "dagger", "dagger"), ("shield",))
    assert ada.figure_class is FigureClass.MTD_MELEE


def test_unknown_columns_are_kept(desk):
    ada = desk.figure("Name,Rep,Armour,AC,Painted\nAda,4,chain,4,not yet")
    assert (ada.ac, ada.columns) == (4, (("Armour", "chain"), ("Painted", "not yet")))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Rep\nAda,5(6)", 'row 2: rep "5(6)" is read as 6'),
        ("Name,Rep,Move\nAda,4,8/16", 'move "8/16" is read as 8'),
        ("Name,Rep,CV\nAda,4,2\nTotal,,3", "the Total is 3, but the figures come to 2"),
        ("Name,Rep,Hardines\nAda,4,2", 'column "Hardines" (did you mean "hardiness"?)'),
        ("Name,Rep,Notes\nAda,4,heeler", 'kept as a note (did you mean "healer"?)'),
        ("Name,Rep\nAda,4\n* is a Star", 'row 3: "* is a Star" is not a figure'),
        ("Name,Rep\nAda,4,sword", "more cells than headings"),
        ("Name,Rep\n2 Archers,4", "is read as 2 figures"),
        ("Heroes,Rep,AC,Move\nAda,4,2,8", "column 1 is used"),
    ],
)
def test_a_doubtful_reading_is_told(desk, text, warning):
    desk.roster(text)
    (told,) = desk.warnings
    assert warning in told


@pytest.mark.parametrize("cell", ["4.5", "4/5", "AC 4", "4 or 5", "NaN", "#REF!", "1,000", "1e99"])
def test_a_doubtful_number_is_refused(desk, cell):
    assert "row 2 (Ada), rep: " in desk.refusal(f"Name;Rep\nAda;{cell}")


def test_faults_count_rows_as_a_spreadsheet_does(desk):
    assert desk.refusal("Name,Rep,Weapon\n\nBo,four,axe\nCy,4,halbard", "a.csv").splitlines() == [
        'a.csv: row 3 (Bo), rep: "four" is not a whole number',
        'a.csv: row 4 (Cy): unknown weapon "halbard" (did you mean "halberd"?)',
    ]


def test_a_table_needs_a_rep_column(desk):
    assert "the header has no Rep column" in desk.refusal("Name,Weapon,AC\nAda,sword,2")


def test_a_workbook_is_read_from_the_sheet_that_has_figures(desk):
    data = workbook(
        [None, "Name", "Rep", "Hard", "Weapon", "AC"],
        [None, "Ysolde*", 5.0, 1, "sword", "4"],
        [None, "Old Tám", 4, None, "bow", 2],
    )
    assert desk.roster(data, "misnamed.csv").figures == PAIR


def test_a_formula_with_no_result_is_not_an_empty_cell(desk):
    assert '"=1+3" is not a whole' in desk.refusal(
        workbook(["Name", "Rep", "AC"], ["A", 4, "=1+3"])
    )


def test_a_roll_that_a_spreadsheet_made_a_date_is_recovered(desk):
    rows = [datetime(2025, 4, 1), "Rat", 2], ["6-May", "Ogre", 5]
    army = desk.army(workbook(["d6", "Name", "Rep"], *rows))
    assert [str(row.roll) for row in army.table.rows] == ["1-4", "5-6"]
    assert "turned into a date" in desk.warnings[0]


def test_damaged_and_swollen_workbooks_are_refused(desk):
    assert "damaged" in desk.refusal(workbook(["Name", "Rep"])[:900])
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 11_000_000)
    assert "unzips to more than the limit" in desk.refusal(buffer.getvalue())


@pytest.mark.parametrize("separator", ":~^ !")
def test_the_header_shows_what_parts_the_columns(desk, separator):
    text = 'Name,Rep,Hard,Weapon,AC\nYsolde*,5,1,sword,4\n"Old Tám",4,0,bow,2'
    assert desk.roster(text.replace(",", separator)).figures == PAIR


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Rep\nOrc warrior,4", '"warrior" is taken as part of the name'),
        ("Name,Rep,Notes\nAda,4,AC 4", 'no rule reads "AC"'),
        ("Name,Rep,Traits,Notes\nAda,4,thief,healer", 'no rule reads "healer"'),
        ("Name,Rep,Def\nAda,4,6\nBo,3,2", 'column "Def", though it has "6"'),
        ("|Name|Rep|\n|-|-|\n|Ada|4|\nBo, Rep 3", "is not a figure, and is left out"),
    ],
)
def test_what_looks_like_rules_is_not_kept_as_text_in_silence(desk, text, warning):
    desk.roster(text)
    (told,) = desk.warnings
    assert warning in told


def edited(data, part, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            copy.writestr(name, content.replace(old, new) if name == part else content)
    return buffer.getvalue()


SHEET = "xl/worksheets/sheet2.xml"


def test_a_formula_whose_result_is_empty_is_an_empty_cell(desk):
    data = workbook(["Name", "Rep", "Weapon"], ["Ada", 4, '=IF(B2>5,"axe","")'])
    assert desk.figure(edited(data, SHEET, b'<c r="C2"', b'<c r="C2" t="str"')).weapons == ()


def test_a_sheet_with_a_text_filter_is_read(desk):
    text_filter = (
        b'</sheetData><autoFilter ref="A1:B2"><filterColumn colId="0"><customFilters>'
        b'<customFilter operator="notEqual" val="Zed"/></customFilters></filterColumn></autoFilter>'
    )
    data = edited(workbook(["Name", "Rep"], ["Ada", 4]), SHEET, b"</sheetData>", text_filter)
    assert desk.figure(data).name == "Ada"


@pytest.mark.parametrize("row", [5_001, 5_003, 90_000])
def test_a_figure_below_the_last_row_is_not_dropped(desk, row):
    data = workbook(["Name", "Rep"], ["Ada", 4], *[[]] * (row - 3), ["Bo", 3])
    assert "over 5,000 rows" in desk.refusal(data)


@pytest.mark.parametrize(
    ("part", "end", "filler", "limit"),
    [
        ("xl/workbook.xml", b"</sheets>", b'<sheet name="x"/>' * 100, "100 sheets"),
        (SHEET, b"</row>", b"<c/>" * 60_000, "60,000 cells"),
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 10_000, "10,000 formats"),
    ],
    ids=["sheets", "cells", "formats"],
)
def test_a_workbook_that_would_be_slow_to_open_is_refused(desk, part, end, filler, limit):
    assert limit in desk.refusal(edited(workbook(["Name", "Rep"]), part, end, filler + end))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ('{"figures": [' + "[]," * 90_000 + "[]]}", "250,000 characters"),
        ("Name,Rep" + ",x" * 100 + "\nAda,4", "100 columns"),
        ("Ada, Rep 4" + ", x" * 4_000, "10,000 characters"),
    ],
    ids=["json", "columns", "line"],
)
def test_text_that_would_be_slow_to_read_is_refused(desk, text, limit):
    assert limit in desk.refusal(text)
