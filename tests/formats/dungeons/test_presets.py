import re
from fractions import Fraction

import pytest
from attrs import fields_dict

from skirmish.dungeon.generators.generate import generate
from skirmish.dungeon.stocking.rooms import shares
from skirmish.errors import InputError
from skirmish.formats.dungeons.presets import (
    PRESETS,
    is_setting,
    load_preset,
    load_stocking,
    read_rooms,
)
from skirmish.formats.files.reading import parse_toml
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.dungeon import Terrain
from skirmish.model.plan import Contents
from skirmish.model.stocking import Stocking
from tests.manual import read_page

MANUAL = read_page("generators.md")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    return write


def test_settings_need_no_quotes():
    preset = load_preset("Quick", ["rooms=3D6 + 1", "joins = 10", 'scenery=["pool"]'])
    assert (str(preset.rooms), preset.joins, preset.scenery) == ("3d6+1", 10, ("pool",))
    assert load_preset("deck", ["cards.sunken temple.count=0"]).cards["sunken temple"].count == 0


def test_which_settings_are_a_presets():
    maze = load_preset("maze")
    assert is_setting(maze, "twistiness=9")
    assert not any(is_setting(maze, s) for s in ("lair.w=3", "encounter_rating=4", "name=Mine"))


def test_only_the_unchanged_lair_is_grown_in_play(write):
    assert [n for n in PRESETS if getattr(load_preset(n), "grown_in_play", False)] == ["lair"]
    assert not load_preset("lair", ["chambers=9"]).grown_in_play
    assert not load_preset(write('like = "lair"')).grown_in_play


@pytest.mark.parametrize(
    ("name", "setting", "message"),
    [
        ("mase", "locked=1", 'unknown generator "mase" (did you mean "maze"?)'),
        ("maze", "twistyness=9", 'setting: unknown maze setting "twistyness" (did you mean "twist'),
        ("maze", "twistiness", "is not KEY=VALUE"),
        ("maze", "twistiness=101", "setting: twistiness: 101 is not from 0 to 100"),
        ("maze", "width=4.5", "not a whole number"),
        ("maze", "width=501", "501 is not from 16 to 498"),
        ("quick", "rooms=d6-1", "rooms: d6-1 can come to 0"),
        ("quick", "rooms=lots", "is not dice"),
        ("tiles", "columns=80", "the map would be 640 × 24 squares"),
        ("halls", "beyond_door.rows=[{roll='1-6', result='passage'}]", "no door can lead on"),
        ("halls", "chamber.dice=d8", "no row for 7-8"),
        ("deck", "cards.new.count=2", "cards.new: a card needs a picture"),
        ("deck", "cards.new.picture=aaa aaa aaa", "sides must be 4, 8"),
        ("deck", "cards.new.picture=aaaa aaa", "rows of one length"),
        ("deck", "cards.new.picture=aaaa aaaa aaaa aaa?", '"?" means nothing'),
        ("deck", "cards.new.picture=aaaa XXXX aaaa aaaa", 'the floor of "a" is in pieces'),
        ("deck", "cards.new.picture=aaaa #### bbbb bbbb", "the floor is in pieces"),
        ("deck", "cards.new.picture=#### #aa# #aa# ####", "no floor reaches the card's edge"),
        ("deck", "cards.cell.threat=50", "put the rest on a card of its own"),
        ("boards", "pictures.new=aa aa", "every board must be 9 × 9"),
    ],
)
def test_bad_settings(name, setting, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_preset(name, [setting])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("twistiness = 9", "say which generator it changes"),
        ('like = "cave"', 'like: unknown generator "cave" (did you mean "caves"?)'),
        ('like = "maze"\nwidht = 20', 'unknown key "widht" (did you mean "width"?)'),
    ],
)
def test_bad_preset_files(write, text, message):
    with pytest.raises(InputError, match=f"mine.toml: {re.escape(message)}"):
        load_preset(write(text))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('{percent = 60, contents = "empty"}', "the percentages come to 60, not 100"),
        ('{percent = 100, contents = "monstr"}', 'did you mean "monster"'),
        ('{percent = 100, contents = "trap", treasure = "7 in 6"}', "is not a chance"),
        ('{percent = 100, contents = "trap"}, {contents = "empty"}', "row 2 needs a percent"),
    ],
)
def test_bad_stocking_files(write, rows, message):
    with pytest.raises(InputError, match=f"mine.toml: rooms.*{re.escape(message)}"):
        load_stocking(write(f"rooms.rows = [{rows}]"))


def test_a_room_cannot_be_stocked_twice():
    with pytest.raises(InputError, match="room 2 is stocked twice"):
        read_rooms([{"room": 2}, {"room": 2, "gold": 5}])


def test_the_manuals_presets(write):
    warren = load_preset(write(EXAMPLES["warren.toml"], "warren.toml"))
    assert (warren.name, warren.twistiness, warren.height) == ("warren", 90, 56)
    plan = generate(load_preset(write(EXAMPLES["my-deck.toml"])), 1, bundled_rules())
    assert "Mouldy pantry" in [entry.title for entry in plan.key]
    assert Terrain.MOULD in plan.terrain.values()
    assert sorted(card.threat for card in plan.dealt) == [0, 75, 75]


def test_the_manuals_stocking_tables(write):
    crowded = shares(load_stocking(write(EXAMPLES["crowded.toml"])))
    assert crowded.contents[Contents.MONSTER] == Fraction(26, 36)
    by_percent = shares(load_stocking(write(EXAMPLES["haunted.toml"])))
    assert list(by_percent.contents.values()) == [Fraction(n, 100) for n in (50, 20, 0, 30)]
    assert by_percent.treasure == Fraction(1, 4)
    assert len(read_rooms(parse_toml(EXAMPLES["tomb.toml"])["rooms"])) == 2


@pytest.mark.parametrize("kind", [*dict.fromkeys(PRESETS.values()), Stocking])
def test_the_manual_names_every_setting(kind):
    assert [key for key in fields_dict(kind) if f"`{key}`" not in MANUAL] == []
