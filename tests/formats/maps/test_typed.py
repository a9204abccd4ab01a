import pytest

from skirmish.errors import InputError
from skirmish.formats.maps.reading import read_map
from skirmish.formats.maps.soundness import check_plan
from skirmish.formats.scenarios import load_setup
from skirmish.model.dungeon import AreaKind, DoorState, LinkKind
from skirmish.model.results import Outcome
from skirmish.starting import play_crawl
from tests.commands import skirmish

CRYPT = """\
###############
#...#....#....#
<.7.+.2..L.12.#
#...#....#....#
##S#########+##
##...........##
###############
"""


def read(text, warn=print):
    plan = read_map(text.encode(), "map.txt", warn)
    check_plan(plan)
    return plan


def rooms(plan):
    return {a.number: len(a.squares) for a in plan.areas if a.kind is AreaKind.CHAMBER}


def test_rooms_keep_their_numbers_and_a_character_is_a_square():
    plan = read(CRYPT)
    assert rooms(plan) == {7: 9, 2: 12, 12: 12}
    assert sum(len(area.squares) for area in plan.areas) == len(
        CRYPT.replace("\n", "").replace("#", "")
    )
    doors = [(link.kind, link.door) for link in plan.links if link.shut]
    assert sorted(doors) == [
        (LinkKind.DOOR, DoorState.LOCKED),
        *[(LinkKind.DOOR, DoorState.UNTRIED)] * 2,
        (LinkKind.SECRET_DOOR, DoorState.UNLOCKED),
    ]


@pytest.mark.parametrize(
    "text",
    [
        CRYPT.replace("\n", "  \r\n"),
        "\n\n" + "".join(f"    {line}\n" for line in CRYPT.splitlines()) + "  ",
        "".join(f"\t{line}\n" for line in CRYPT.splitlines()),
        "\n".join(line.rstrip("#") for line in CRYPT.splitlines()),
        CRYPT.replace("#", " "),
        CRYPT.lower(),
        f"\ufeff```\n{CRYPT}```\n",
    ],
    ids=["windows", "indented", "tabbed", "ragged", "blank rock", "lower case", "pasted"],
)
def test_it_is_the_same_map_however_it_is_typed(text):
    assert read(text) == read(CRYPT)


@pytest.mark.parametrize(
    ("text", "squares"),
    [
        ("#<#\n.1.\n...", 6),
        (".1.\n...\n#<#", 6),
        (".1.<\n...#", 6),
        ("<1.\n...", 6),
        ("1....\n..<..\n.....", 14),
        ("##.##\n..<.+1.\n##.##", 2),
        ("<+1.\n##..", 4),
    ],
    ids=["top", "foot", "right", "corner", "open floor", "crossroads", "behind a door"],
)
def test_the_way_in_may_be_anywhere(text, squares):
    plan = read(text)
    assert rooms(plan) == {1: squares}
    assert play_crawl(load_setup(map=plan), seed=1).summary.outcome is not Outcome.TIMEOUT


def test_doors_side_by_side_all_lead_through_the_wall():
    plan = read("<..+...\n.1.+.2.\n...+...")
    assert sum(link.kind is LinkKind.DOOR for link in plan.links) == 3


def test_floor_with_no_number_is_passage_however_wide():
    assert rooms(read("<....\n.....\n.....\n.....")) == {}


def test_stray_floor_is_left_out_with_a_warning():
    warnings = []
    assert rooms(read("<.1#..", warnings.append)) == {1: 2}
    assert warnings == ["map.txt: left out 2 unreachable cells"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CRYPT.replace("<", "#"), "no way in"),
        (CRYPT.replace("12", "7."), "line 3, column 12: there is already a 7, at line 3, column 3"),
        (CRYPT.replace("7.+", "7.."), "line 3, column 7: 7 and 2 are in the same room"),
        (CRYPT.replace("L", "D"), 'line 3, column 10: unknown character "D"'),
        ("<.1\n#\t.", "line 2, column 2: a tab"),
        ("<.1#.2.....", "line 1, column 6: room 2 cannot be reached"),
        ("<.1.+#", "line 1, column 5: this door leads nowhere"),
        ("<#.1.", "line 1, column 1: the way in has no floor"),
        ("<.0.", "line 1, column 3: rooms are numbered from 1"),
        ("<1" + "." * 199, "201 × 1 squares, and the limit"),
    ],
)
def test_a_fault_is_refused_with_its_place(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text)


def test_the_commands_read_it(desk):
    path = desk.save(CRYPT, name="crypt.txt")
    assert "3 rooms, typed as text" in skirmish("dungeon", "--map", path).out
    assert "chamber 7" in skirmish("crawl", "classic", "--map", path, "--seed", 1).out
