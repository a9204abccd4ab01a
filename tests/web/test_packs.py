from tests.packs import RULES, write_pack, zipped


def add(client, name, content):
    return client.post("/api/packs", params={"filename": name}, content=content)


def test_a_pack_is_added_chosen_from_and_removed(client, tmp_path):
    assert add(client, "hedge.zip", zipped(write_pack(tmp_path)).read_bytes()).status_code == 201
    assert client.get("/api/catalogue").json()["packs"][0]["scenarios"] == ["thicket"]
    for path, body in (
        ("games", {"name": "one", "scenario": "thicket"}),
        ("games", {"name": "two", "party": "pruners", "army": "briars"}),
        ("warbands", {"name": "Ours", "roster": "pruners"}),
        ("warbands", {"name": "Theirs", "army": "briars"}),
    ):
        assert client.post(f"/api/{path}", json=body).status_code == 201, body
    assert client.post("/api/packs/remove", json={"name": "hedge"}).status_code == 200
    assert client.get("/api/catalogue").json()["packs"] == []
    assert client.post("/api/games", json={"name": "x", "warband": "Ours"}).status_code == 201
    (kept,) = client.get("/api/store/kept").json()["replaced"]
    client.post("/api/store/put-back", json={"id": kept["id"]})
    assert len(client.get("/api/catalogue").json()["packs"]) == 1


def test_an_added_rules_file_is_a_bands_house_rules(client):
    assert add(client, "../thorny.toml", RULES).json()["name"] == "thorny"
    client.post("/api/warbands", json={"name": "Ours", "roster": "doorbreakers", "pack": "thorny"})
    assert "wand" in client.get("/api/warband?name=Ours").json()["house_rules"]["traits"]


def test_a_fault_names_the_upload_and_no_folder_of_the_server(client, tmp_path):
    folder = write_pack(tmp_path, changes={"rules/more.toml": "[traits.x]\ngrant = []"})
    error = add(client, "hedge.zip", zipped(folder).read_bytes()).json()["error"]
    assert error.replace("\\", "/").startswith("hedge.zip/rules/more.toml: traits.x")
