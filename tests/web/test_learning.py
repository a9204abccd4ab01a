import re


def test_the_lessons_follow_the_game_back_and_forth_and_never_speak_of_typing(client):
    name = client.post("/api/learn", json={}).json()

    def send(action, state):
        return client.post(
            f"/api/game/{action}", params=name, json={"revision": state["revision"]}
        ).json()

    states = [client.get("/api/game", params=name).json()]
    while states[-1]["question"]:
        states.append(send("auto", states[-1]))
    lessons = [state["lesson"] for state in states if state["lesson"]]
    assert lessons[0].startswith("Welcome") and "whole game in small" in " ".join(lessons)
    assert len(set(lessons)) == len(lessons) >= 8
    assert not re.search(r"\b[Tt]ype\b|Enter|@", " ".join(lessons))
    assert states[-1]["summary"]["outcome"] == "success"
    assert send("undo", states[-1])["lesson"] == states[-2]["lesson"]
    assert client.post("/api/learn", json={}).json() != name


def test_no_other_game_has_a_tutor(client):
    client.post("/api/games", json={"name": "g", "scenario": "barrow"})
    assert client.get("/api/game?name=g").json()["lesson"] is None
