from skirmish.formats.scenarios import load_setup
from skirmish.saves import campaigns
from skirmish.warband import ledger
from skirmish.warband.editing import edit_band
from tests.web.positions import at_orders, found, saved_at


def captives_in(view):
    return {figure.id for figure in view.party.ready if "captive" in figure.profile.traits}


def test_captives_are_on_the_table_but_cannot_be_directed(client, store):
    def guarded(game):
        view = game.view()
        captives, there = captives_in(view), {f.id for f in view.party.on_map}
        return at_orders(game) and captives & there and there - captives

    saved = saved_at(store, "g", load_setup("quest", settings=["goal=rescue"]), guarded)
    state, captives = client.get("/api/game?name=g").json(), captives_in(saved.game.view())
    assert {state["asides"][captive] for captive in captives} == {"captive"}
    assert state["question"]["directable"]
    assert set(state["question"]["directable"]).isdisjoint(captives)


def test_a_campaign_begins_with_the_players_own_tables(client):
    client.post("/api/warbands", json={"name": "Us", "roster": "brass-dragons"})
    seen = {"revision": client.get("/api/campaign?name=Us").json()["revision"]}
    refused = client.post("/api/campaign/begin?name=Us", json=seen | {"tables": "kep = 1"})
    assert refused.json()["error"] == 'tables: unknown key "kep" (did you mean "keep"?)'
    own = {"tables": 'gods = { Mawn = "fog" }'}
    assert "Mawn" in client.post("/api/campaign/begin?name=Us", json=seen | own).json()["place"]


def test_a_campaign_is_begun_lived_undone_and_told(client, store):
    def send(path, seen, **body):
        return client.post(f"/api/{path}?name=Us", json=body | {"revision": seen["revision"]})

    def look():
        return client.get("/api/campaign?name=Us").json()

    client.post("/api/warbands", json={"name": "Us", "roster": "brass-dragons"})
    blank = look()
    assert blank["map"] is None
    first = send("campaign/begin", blank, seed=3).json()
    assert [o["id"] for o in first["options"]] == [
        o.id for o in campaigns.situation(store, "Us").options
    ]
    second = send("campaign/choose", first, option="wait").json()
    assert second["date"] != first["date"]
    assert send("campaign/choose", first, option="wait").status_code == 409
    assert send("campaign/choose", second, option="fly").status_code == 400
    assert look()["date"] == second["date"]
    send("warband/undo", second)
    undone = look()
    assert (undone["date"], undone["options"]) == (first["date"], first["options"])

    later = send("campaign/auto", undone).json()
    assert send("campaign/auto", undone).status_code == 409
    assert campaigns.situation(store, "Us").band.adventures == 1
    month = later["chronicle"][0]["month"]
    assert month in client.get("/api/campaign/chronicle?name=Us").text
    assert f"## {month}" in client.get("/api/campaign/chronicle?name=Us&format=md").text


def test_a_long_ledger_is_sent_from_its_end_unless_it_is_asked_for_whole(client, store):
    found(store, "Old")
    for _ in range(30):
        ledger.write(store, "Old", lambda band, _: edit_band(band, ["gold+=1"]))
    latest, whole = (client.get(f"/api/warband?name=Old{more}").json() for more in ("", "&whole=1"))
    assert latest["ledger"] == whole["ledger"][-20:] and len(whole["ledger"]) > 20
