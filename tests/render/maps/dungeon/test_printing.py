from functools import cache

import numpy as np
import pypdfium2
import pytest
from attrs import evolve

from skirmish.formats.maps.writing import MapOptions, files_of
from skirmish.render.maps.dungeon.pages import Paper
from tests.maps import read, stocked_crypt, watabou

POINTS = 72 / 25.4
"""To the millimetre."""


def pages(plan, **options):
    return list(pypdfium2.PdfDocument(files_of(plan, "a.pdf", MapOptions(**options))["a.pdf"]))


def hall(across, down):
    return read(watabou([(0, 0, across, down)]), w=1)


@cache
def booklet(paper):
    """The map, the key, and two sheets of battle map."""
    plan = evolve(stocked_crypt(), title="W" * 150, notes="M" * 200)
    return pages(plan, paper=paper, battle=("2",))


def words(page):
    return page.get_textpage().get_text_bounded()


@cache
def picture(page):
    """Rendered at eight pixels to the millimetre."""
    return page.render(scale=8 / POINTS, rev_byteorder=True).to_numpy().astype(np.int16)


def pitch(page, axis):
    """The millimetres from each blue line to the next, measured over all that run one way."""
    blue = (picture(page)[..., 2] - picture(page)[..., 0] > 5).mean(axis) > 0.3
    edges = np.flatnonzero(np.diff(blue, prepend=False, append=False))
    lines = edges.reshape(-1, 2).mean(1) / 8
    gaps = np.diff(lines)
    # A wall may hide a line.
    gaps /= np.round(gaps / gaps.min())
    assert gaps.size >= 6
    assert np.ptp(gaps) < 0.3
    return gaps.mean()


def margins(page):
    """The millimetres of bare paper on each side."""
    ink = picture(page)[..., 0] < 250
    return [ink.any(axis)[::way].argmax() / 8 for axis in (0, 1) for way in (1, -1)]


@pytest.mark.parametrize(
    ("paper", "size"), [(Paper.A4, [210, 297]), (Paper.LETTER, [215.9, 279.4])]
)
def test_squares_measure_5_mm_and_battle_squares_an_inch(paper, size):
    sheet, *_, battle = booklet(paper)
    for page in booklet(paper):
        assert sorted(side / POINTS for side in page.get_size()) == pytest.approx(size, abs=0.01)
    for axis in (0, 1):
        assert pitch(sheet, axis) == pytest.approx(5, abs=0.01)
        assert pitch(battle, axis) == pytest.approx(25.4, abs=0.04)
    assert '6" on the table' in words(sheet)
    assert "Chamber 2" in words(battle)


@pytest.mark.parametrize("paper", Paper)
def test_nothing_is_in_the_margins(paper):
    for page in [*booklet(paper), *pages(hall(45, 60), paper=paper, player=True)]:
        # To within the one pixel that the margin's edge passes through.
        assert 9.87 <= min(margins(page)) < 13


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("size", [(38, 51), (48, 33)])
def test_the_lairs_whole_page_fits_one_sheet_and_a_wide_map_turns_it(paper, size):
    (sheet,) = pages(hall(*size), paper=paper, player=True)
    assert (sheet.get_width() > sheet.get_height()) == (size[0] > size[1])


def test_a_large_map_is_tiled_over_labelled_sheets_with_none_left_blank():
    plan = read(watabou([(0, 0, 76, 4), (0, 4, 4, 98)]), w=1)
    captions = [words(page).rpartition("Sheet ")[2] for page in pages(plan, player=True)]
    assert [caption.splitlines()[0] for caption in captions] == [
        "A1 · joins B1 east, A2 south",
        "B1 · joins A1 west",
        "A2 · joins A1 north",
    ]


def test_the_same_dungeon_gives_the_same_bytes():
    assert files_of(stocked_crypt(), "a.pdf") == files_of(stocked_crypt(), "a.pdf")
