import pytest

from skirmish.formats.files.strict import plain
from skirmish.render.prompts import goal
from skirmish.saves.games import resume_game
from skirmish.web import jobs


def sent(client, action, state, **body):
    body |= {"revision": state["revision"]}
    return client.post(f"/api/game/{action}", params={"name": state["name"]}, json=body).json()


@pytest.mark.parametrize(
    ("scenario", "settings"),
    [
        ("quest", {"goal": "relic", "twist": "alarm"}),
        ("coop", {"level": 2, "complications": ["twins", "haste"]}),
        ("keeper", {"quest": 2}),
        ("race", {"heroes": 2}),
    ],
)
def test_a_mode_is_started_with_its_options_played_and_undone(client, store, scenario, settings):
    listed = next(
        s for s in client.get("/api/catalogue").json()["scenarios"] if s["id"] == scenario
    )
    assert listed["controls"][0]["key"] == next(iter(settings))
    choice = {"name": "g", "scenario": scenario, "settings": settings, "seed": 1}
    assert client.post("/api/games", json=choice).json() == {"name": "g"}
    game, first = resume_game(store, "g").game, client.get("/api/game?name=g").json()
    assert plain(game.setup.mode).items() >= settings.items()
    assert first["goal"] == goal(game.view())
    second = sent(client, "auto", first)
    assert second["events"] > first["events"]
    assert sent(client, "undo", second)["question"] == first["question"]


def test_only_the_chosen_rivals_are_asked(client):
    race = {"scenario": "race", "settings": {"heroes": 3}}
    sides = [s["id"] for s in client.post("/api/lineup", json=race).json()["sides"] if s["heroes"]]
    assert len(sides) == 3
    client.post("/api/games", json=race | {"name": "g", "humans": sides[1:], "seed": 1})
    state, asked = client.get("/api/game?name=g").json(), set()
    assert [side["id"] for side in state["sides"] if side["human"]] == sides[1:]
    for _ in range(12):
        asked.add(state["question"]["side"])
        state = sent(client, "auto", state)
    assert asked == set(sides[1:])
    assert state["scene"]["sides"] == [sides[0], "enemy", *sides[1:]]


def test_a_spirit_is_not_called_dead(client):
    client.post("/api/games", json={"name": "g", "scenario": "keeper", "seed": 3})
    state = client.get("/api/game?name=g").json()
    while not state["scene"]["fighting"]:
        state = sent(client, "auto", state)
    pieces = sent(client, "edit", state, figure="dagna", status="dead")["scene"]["pieces"]
    assert [(p["status"], p["called"]) for p in pieces if p["id"] == "dagna"] == [
        ("dead", "spirit")
    ]


def a_race(client):
    race = {"name": "g", "scenario": "race", "settings": {"heroes": 3}, "seed": 1}
    client.post("/api/games", json=race)
    return client.get("/api/game?name=g").json()


def test_the_map_is_turned_to_the_rival_who_is_asked(client):
    state, apart = a_race(client), 0
    for _ in range(12):
        state = sent(client, "auto", state)
        scene, side = state["scene"], state["question"]["side"]
        levels = {piece["side"]: piece["at"][2] for piece in scene["pieces"] if piece["at"]}
        if not scene["fighting"]:
            assert scene["level"] == levels[side]
            apart += list(levels.values()).count(levels[side]) == 1
    assert apart


def test_advice_in_a_race_counts_no_wins_and_does_not_list_every_tie(client, store, monkeypatch):
    monkeypatch.setattr("skirmish.modes.race.bots.EFFORT", 0)
    monkeypatch.setattr("skirmish.modes.race.bots.FORESIGHT", 1)
    a_race(client)
    advice = jobs.advice(store.path, "g", None)
    assert advice.tallied is False
    assert advice.verdict.endswith(" other options.")
