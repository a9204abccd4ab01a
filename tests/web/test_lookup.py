from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.home import packs_folder, store_path
from skirmish.rules.explanations import explain
from tests.packs import write_pack


def test_everything_is_there_with_its_basis_and_every_link_leads_somewhere(client):
    entries, rules = client.get("/api/lookup").json(), bundled_rules()
    names = {entry["name"] for entry in entries}
    titles = (words.title for words in explain(rules).values())
    assert {*titles, *rules.traits, *rules.actions, *rules.weapons, "Undead"} <= names
    assert {name for entry in entries for name in entry["see"]} <= names
    spells = {e["name"]: e["basis"] for e in entries if e["section"] == "spell"}
    assert (spells["dazzle"], spells["damage"]) == ("R", "H")
    assert next(e for e in entries if e["name"] == "warrior")["facts"] == ["Melee dice +1"]


def test_what_a_pack_adds_is_there_for_as_long_as_the_pack(client):
    before = client.get("/api/lookup").json()
    write_pack(packs_folder(store_path()))
    added = {e["name"]: e for e in client.get("/api/lookup").json() if e not in before}
    assert added["Briars"]["section"] == "army"
    assert "with the pack hedge" in added["wand"]["facts"]
    client.post("/api/packs/remove", json={"name": "hedge"})
    assert client.get("/api/lookup").json() == before
