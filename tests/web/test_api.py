import json
import re
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from skirmish.formats.scenarios import load_setup
from skirmish.saves.games import resume_game
from skirmish.starting import play_crawl
from skirmish.web.app import create_app
from skirmish.web.guard import Access
from tests.manual import read_page
from tests.web.positions import at_orders, saved_at

ROSTER = "Name,Rep,Weapons,Star\nMaud,5,sword,yes\nOsric,4,crossbow,no\n"


def look(client, what="", **values):
    return client.get(f"/api/game{what}", params={"name": "g", **values}).json()


def send(client, what, state, **body):
    body |= {"revision": state["revision"]}
    return client.post(f"/api/game/{what}", params={"name": "g"}, json=body)


def begin(client, **choice):
    assert client.post("/api/games", json={"name": "g", "seed": 1, **choice}).status_code == 201
    return look(client)


def test_the_same_click_sent_many_times_at_once_is_applied_once(client):
    state = begin(client)
    with ThreadPoolExecutor(4) as tabs:
        replies = list(tabs.map(lambda _: send(client, "auto", state).status_code, range(4)))
    assert sorted(replies) == [200, 409, 409, 409]
    assert not send(client, "undo", look(client)).json()["can_undo"]


def test_a_game_passes_between_the_browser_and_the_terminal(client, store):
    state = send(client, "answer", begin(client), option="enter").json()
    terminal = resume_game(store, "g")
    assert len(terminal.game.events) == state["events"]
    terminal.game.auto()
    terminal.save()
    assert send(client, "auto", state).status_code == 409
    assert look(client)["events"] == len(terminal.game.events) > state["events"]


def test_directing_a_figure_is_previewed_without_a_trace_and_undone_at_once(client, store):
    saved_at(
        store, "g", load_setup("classic"), lambda g: at_orders(g) and not g.view().fight.roll_call
    )
    state = look(client)
    figure = state["question"]["directable"][-1]
    asked = look(client, "/preview", revision=state["revision"], figure=figure)
    assert (asked["figure"], look(client)) == (figure, state)
    assert send(client, "answer", state, option="enter", figure=figure).status_code == 400
    move = next(option for option in asked["options"] if option["verb"] == "move")
    square = move["choices"][0]["id"]
    after = send(client, "answer", state, option="move", arguments=[square], figure=figure).json()
    assert after["beats"][0]["figure"] == figure
    assert after["beats"][0]["path"][-1][:2] == [int(n) for n in square.split(",")]
    undone = send(client, "undo", after).json()
    assert (undone["scene"], undone["question"]) == (state["scene"], state["question"])


def test_a_watched_crawl_is_the_bots_own_and_can_be_taken_over_anywhere(client, store):
    state, crawl = begin(client, scenario="cellars"), play_crawl(load_setup("cellars"), 1)
    stops = look(client, "/watch")["stops"]
    assert stops[-1] == len(crawl.events)
    assert look(client) == state
    for at in (stops[len(stops) // 2], stops[1], stops[-1]):
        state = send(client, "watch/take-over", state, at=at).json()
        events = resume_game(store, "g").game.events
        assert at <= len(events) and tuple(events) == crawl.events[: len(events)]
        assert (state["question"] is None) == (at == stops[-1])


def test_own_dice_are_checked_and_used(client):
    state = send(client, "settings", begin(client), own_dice="all", tactics="bold").json()
    while state["question"]["kind"] != "throw":
        state = send(client, "auto", state).json()
    count = state["question"]["throw"]["count"]
    assert "this roll takes" in send(client, "roll", state, faces=[1] * 99).json()["error"]
    after = send(client, "roll", state, faces=[1] * count).json()
    assert after["revision"] != state["revision"] and after["tactics"] == "bold"


def test_a_figure_is_changed_and_a_note_is_made(client):
    state = begin(client)
    hero = state["scene"]["pieces"][0]["id"]
    assert send(client, "edit", state, figure=hero, profile={"rep": 99}).status_code == 400
    state = send(client, "edit", state, figure=hero, profile={"ac": 7}, rep=2).json()
    piece = state["scene"]["pieces"][0]
    assert (piece["rep"], piece["profile"]["ac"]) == (2, 7)
    assert "A cold draught" in str(send(client, "note", state, text="A cold draught").json())


def test_a_long_job_holds_up_no_click(client, monkeypatch):
    state, workers = begin(client), client.app.state.open_games.workers
    submit, sent, held = workers.submit, Future(), Future()
    monkeypatch.setattr(workers, "submit", lambda *job: sent.set_result(submit(*job)) or held)
    with ThreadPoolExecutor(1) as tab:
        slow = tab.submit(client.post, "/api/estimate", json={"scenario": "barrow", "runs": 10})
        try:
            job = sent.result(timeout=120)
            assert send(client, "auto", state).status_code == 200
            assert not slow.done()
            held.set_result(job.result())
        finally:
            held.cancel()
    estimate = slow.result().json()
    assert estimate["success_rate"] == estimate["outcomes"].get("success", 0) / estimate["runs"]


def test_only_numbers_that_were_rolled_are_drawn_as_dice(client):
    send(client, "note", begin(client), text="Bob rolls 1, 6, damage 4")
    send(client, "auto", look(client), how_much="all")
    lines = [line["parts"] for turn in look(client, "/journal") for line in turn["lines"]]
    assert ["Note: Bob rolls 1, 6, damage 4"] in lines
    drawn = {tuple(part) for parts in lines for part in parts if not isinstance(part, str)}
    assert drawn == {("dice", "sides"), ("dice", "sides", "target")}


def test_a_band_is_imported_changed_once_exported_and_restored(client):
    assert client.post("/api/warbands/import?name=A/B", content=ROSTER).json()["name"] == "A/B"
    name = {"name": "A/B"}
    revision = client.get("/api/warband", params=name).json()["revision"]
    change = {"revision": revision, "values": {"gold": "500"}}
    replies = [client.post("/api/warband/edit", params=name, json=change) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 409]
    export = client.get("/api/warband/export", params=name).content
    client.post("/api/warbands/restore?name=Copy", content=export)
    band = client.get("/api/warband?name=Copy").json()
    assert (band["gold"], [f["name"] for f in band["figures"]]) == (500, ["Maud", "Osric"])
    undone = client.post("/api/warband/undo?name=Copy", json={"revision": band["revision"]})
    assert undone.json()["gold"] == 0


def test_a_bad_upload_is_explained_without_a_path(client):
    error = client.post("/api/warbands/import", content=ROSTER.replace("5", "55")).json()["error"]
    assert error.startswith("Your roster") and "Maud" in error and "/" not in error
    assert client.post("/api/warbands/import", content=b"x" * 5_000_001).status_code == 413
    assert client.post("/api/warbands/import", content=iter([b"x"])).status_code == 411
    assert client.get("/api/warbands").json() == []


@pytest.mark.parametrize("key", ["scenario", "party", "army"])
def test_no_request_can_name_a_file(client, tmp_path, key):
    (file := tmp_path / "band.csv").write_text(ROSTER)
    reply = client.post("/api/games", json={"name": "g", key: str(file)})
    assert (reply.status_code, reply.json()["error"][:12]) == (400, "unknown name")


@pytest.mark.parametrize(
    "header",
    [
        {"host": "elsewhere.test"},
        {"host": "127.0.0.1.elsewhere.test:8987"},
        {"origin": "http://elsewhere.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, header):
    assert client.post("/api/games", json={"name": "g"}, headers=header).status_code == 403
    assert client.get("/api/games").json() == []


def test_a_token_is_needed_until_its_link_has_been_opened(store):
    with TestClient(create_app(store.path, Access(token="sesame")), "http://localhost") as client:
        for path in ("/", "/?token=sésame", "/api/games", "/js/main.js"):
            assert client.get(path).status_code == 401
        assert client.get("/api/games", headers={"authorization": "Bearer sesame"}).json() == []
        assert client.get("/?token=sesame").url == "http://localhost/"
        assert client.get("/api/games").status_code == 200


def test_the_log_and_the_report_are_of_this_game(client):
    state = send(client, "auto", begin(client, scenario="barrow"), how_much="all").json()
    last = json.loads(client.get("/api/game/log?name=g").text.splitlines()[-1])
    assert (last["event"], last["outcome"]) == ("crawl_ended", state["summary"]["outcome"])
    assert state["party"] in client.get("/api/game/report?name=g").text


def test_the_manual_has_every_route_and_no_other(client):
    manual = read_page("api.md")
    paths = client.get("/api/openapi.json").json()["paths"]
    served = {(method.upper(), path) for path in paths for method in paths[path]}
    assert set(re.findall(r"^\| `(GET|POST) (/api/[\w/-]+)", manual, re.MULTILINE)) == served


def test_every_reply_in_json_has_a_declared_model(client):
    schema = client.get("/api/openapi.json").json()
    models = schema["components"]["schemas"]
    for path, methods in schema["paths"].items():
        for method in methods.values():
            refusal, reply = method["responses"].pop("default"), method["responses"]
            assert refusal["content"]["application/json"]["schema"]["required"] == ["error"]
            (content,) = (each["content"] for each in reply.values())
            if "application/json" in content:
                names = re.findall(r"#/components/schemas/(\w+)", json.dumps(content))
                assert names, path
                assert all(models[name]["additionalProperties"] is False for name in names), path
