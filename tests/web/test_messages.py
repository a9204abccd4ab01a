"""What the server tells the pages: true, and in plain words."""

import mimetypes
from collections import Counter
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import skirmish.web
from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.maps.own_json import plan_text
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Question, Verb
from skirmish.starting import new_game
from skirmish.web.app import create_app
from skirmish.web.guard import Access
from skirmish.web.views.questions import directed, question_of

JSON = {"content-type": "application/json"}
ORCS = make_dungeon(Request(generator="quick", seed=5, army="orcs"))


def test_every_failure_is_an_error_in_plain_words(client):
    broken, unreadable = "the request holds a broken character", "not JSON that can be read"
    for path, body, cause in [
        ("lineup", rb'{"army": "\ud800"}', broken),
        ("lineup", rb'{"\ud800": 1}', broken),
        ("games", rb'{"name": "a\udfff"}', broken),
        ("lineup", b'{"army": "\xff"}', unreadable),
        ("lineup", b"{", unreadable),
        ("lineup", b"[" * 100_000, unreadable),
        ("lineup", b"[]", "the request must be a JSON object"),
        ("games", b"{}", '"name" is missing'),
        ("games", b'{"name": "g", "seed": 1.5}', '"seed" must be a whole number'),
        ("estimate", b'{"runs": 5000}', '"runs" must be 1,000 or less'),
        ("lineup", b'{"settings": {"heroes": 2.5}}', "Heroes: it cannot be set to that"),
        ("lineup", b'{"scenario": "coop", "settings": {"snatch": "lots"}}', "Gold snatched: "),
        ("dungeon", b'{"generator": "maze", "settings": {"room_share": 101}}', "Space for rooms: "),
        ("estimate", b'{"scenario": "keeper", "party": "brass-dragons"}', "7 figures"),
    ]:
        reply = client.post(f"/api/{path}", content=body, headers=JSON)
        error = reply.json()["error"]
        assert (reply.status_code, cause in error, "--" in error) == (400, True, False), error
    for reply in (client.get("/api/nothing"), client.post("/api/catalogue"), client.get("/no.js")):
        assert (reply.status_code in (404, 405), list(reply.json())) == (True, ["error"])


def test_every_setting_has_a_label_and_help(client):
    catalogue = client.get("/api/catalogue").json()
    for owner in catalogue["scenarios"] + catalogue["generators"]:
        assert [control["key"] for control in owner["controls"] if not control["help"]] == []
        assert len({control["label"] for control in owner["controls"]}) == len(owner["controls"])


def test_no_file_takes_its_type_from_the_system(store, monkeypatch):
    static = Path(skirmish.web.__file__).with_name("static")
    files = {file.suffix: file.relative_to(static).as_posix() for file in static.rglob("*.*")}
    mimetypes.init()
    for suffix in files:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-wrong")
    client = TestClient(create_app(store.path, Access()), "http://localhost")
    types = {
        suffix: client.get(f"/{file}").headers["content-type"] for suffix, file in files.items()
    }
    assert types[".css"].startswith("text/css") and "wrong" not in str(types)


def test_a_stocked_map_holds_its_own_enemy_unless_it_is_filled_again(client):
    def met(**choice):
        choice |= {"map": plan_text(ORCS), "army": "undead"}
        return client.post("/api/lineup", json=choice).json()["army"]

    assert met() == met(scenario="quest") == ORCS.origin.army
    assert met(stocking="moldvay") == met(scenario="coop") == load_setup().armies[0].name


def test_a_restocked_map_shows_the_seed_that_stocked_it(client):
    asked = {"map": plan_text(ORCS), "army": "undead"}
    shown = client.post("/api/dungeon", json=asked).json()
    assert f"from a file, seed {shown['seed']}," in shown["byline"]
    assert client.post("/api/dungeon", json=asked | {"seed": shown["seed"]}).json() == shown


def test_untitled_rosters_get_names_of_their_own(client):
    def founded(query=""):
        return client.post(f"/api/warbands/import{query}", content="Name,Rep\nMaud,5").json()

    names = [founded(query)["name"] for query in ("", "", "?untitled=club", "?untitled=club")]
    assert names == ["Maud's band", "Maud's band 2", "club", "club 2"]


@pytest.mark.parametrize("seed", range(3))
def test_only_those_who_can_act_in_a_volley_are_offered(seed):
    game, volleys = new_game(load_setup("classic"), seed), 0
    while game.pending and volleys < 2:
        if game.pending.kind is Question.VOLLEY:
            volleys += 1
            singly = game.branch()
            singly.answer(game.pending.find(Verb.EACH).answer())
            offered = question_of(game).directable
            assert [directed(game, figure).pending.figure for figure in offered] == offered
            assert [singly.pending.figure, *question_of(singly).directable] == offered
        game.auto()
    assert volleys


def test_no_two_ways_read_alike():
    game, told_apart = new_game(load_setup("keeper"), 8), set()
    while game.pending:
        labels = Counter(o.label for o in question_of(game).options if o.at)
        assert max(labels.values(), default=1) == 1
        told_apart |= set(labels)
        game.auto()
    assert {f"Try the west door (furthest {end})" for end in ("north", "south")} <= told_apart
