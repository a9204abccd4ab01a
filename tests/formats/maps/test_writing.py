import io
import json
from xml.etree import ElementTree

import pypdfium2
import pytest
from attrs import evolve
from PIL import Image

from skirmish.formats.dungeons.presets import PRESETS
from skirmish.formats.maps.reading import read_map
from skirmish.formats.maps.soundness import check_plan
from skirmish.formats.maps.writing import MapOptions, files_of
from skirmish.model.dungeon import AreaKind
from skirmish.render.maps.dungeon.players import for_players
from tests.maps import crypt, rolled, stocked_crypt


def file_of(plan, extension, **options):
    return files_of(plan, f"map{extension}", MapOptions(**options))[f"map{extension}"]


def words_in(plan, extension, **options):
    data = file_of(plan, extension, **options)
    if extension == ".pdf":
        pages = pypdfium2.PdfDocument(data)
        text = " ".join(page.get_textpage().get_text_bounded() for page in pages)
    elif extension == ".svg":
        text = " ".join(ElementTree.fromstring(data).itertext())
    else:
        text = data.decode()
    return " ".join(text.split())


@pytest.mark.parametrize("extension", [".svg", ".pdf", ".txt", ".md"])
def test_the_keeper_has_the_key_and_the_players_do_not(extension):
    secrets = ["2 Ghouls", "Rep 4, Hardiness 1, AC 2", "level 4", "1,200 gold", "tripwire", "damp"]
    keepers = words_in(stocked_crypt(), extension)
    players = words_in(stocked_crypt(), extension, player=True)
    assert [secret for secret in secrets if secret not in keepers] == []
    assert [secret for secret in [*secrets, "secret", "locked", "trap"] if secret in players] == []
    assert "The Crypt 2 rooms" in players


def test_the_text_map_is_to_scale():
    lines = file_of(stocked_crypt(), ".txt").decode().splitlines()
    assert lines[4:18] == [
        "┌───────────┐   ┌───────────────┐   ┌───────────┐",
        "│···········│   │···············│   │···········│",
        "│···········├───┘··O············├───┘···········│",
        "│···· 1 ····■·········· 2 ······S········ 3 ····│",
        "│···········├───┐···············├───┐···········│",
        "│···········│   │···············│   │···········│",
        "└───┬─□─┬───┘   └───────┐···┌───┘   └───────────┘",
        "    │···│               │···│",
        "    │···└───────────────┘···└───────┐",
        "    │···························≡≡≡≡│",
        "    │···┌───────────────────────────┘",
        "    │≡≡≡│",
        "    ╵≡in╵",
        "□ door  ■ locked  S secret  O pillar",
    ]


def test_the_players_files_are_the_same_whatever_is_hidden():
    plan = stocked_crypt()
    links = tuple(link for link in plan.links if max(link.a, link.b or 0) < len(plan.areas) - 2)
    without = evolve(crypt(), areas=plan.areas[:-2], links=links, terrain=plan.terrain)
    assert "chamber 3" not in [area.name for area in without.areas]
    for extension in (".svg", ".txt", ".json"):
        assert file_of(plan, extension, player=True) == file_of(without, extension, player=True)


@pytest.mark.parametrize("generator", PRESETS)
def test_the_players_dungeon_tells_no_secret_and_can_be_read_back(generator):
    plan = rolled(generator)
    data = file_of(plan, ".json", player=True)
    document = json.loads(data)
    for link in document["links"] + document["loose_ends"]:
        assert link["kind"] not in ("secret_door", "false_door")
        assert (link.get("door") != "locked", link.get("trap_level")) == (True, None)
    assert not any("contents" in area or "cache" in area for area in document["areas"])
    check_plan(read_map(data, "players.json"))
    numbers = [area.number for area in for_players(plan).areas if area.kind is AreaKind.CHAMBER]
    assert numbers == list(range(1, len(numbers) + 1))


@pytest.mark.parametrize("generator", PRESETS)
def test_every_room_is_numbered_on_the_map_and_in_the_key(generator):
    plan = rolled(generator)
    svg = ElementTree.fromstring(file_of(plan, ".svg"))
    texts = [(text.text, text.get("font-size")) for text in svg.findall(".//{*}text")]
    for area in plan.areas:
        if area.kind is AreaKind.CHAMBER:
            assert {(str(area.number), "19"), (str(area.number), "14")} <= set(texts)


def test_names_stay_text():
    name = '</text><script>#panic("x") $ *b* [a](b) &'
    plan = evolve(stocked_crypt(), title=name, notes=name)
    assert name in words_in(plan, ".svg")
    assert name in words_in(plan, ".pdf")
    assert r"\</text\>\<script\>\#panic" in words_in(plan, ".md")


def test_the_png_is_the_svg_at_eight_pixels_to_the_millimetre():
    svg = ElementTree.fromstring(file_of(stocked_crypt(), ".svg"))
    image = Image.open(io.BytesIO(file_of(stocked_crypt(), ".png")))
    assert image.size == tuple(8 * float(svg.get(side)[:-2]) for side in ("width", "height"))
    assert image.convert("L").getextrema()[0] < 60
