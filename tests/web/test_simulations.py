import pytest

from skirmish.warband import ledger
from tests.commands import skirmish
from tests.web.positions import found

BARROW = {"scenario": "barrow"}


def to_the_end(client, *contenders, within=20):
    asked = {"contenders": contenders, "within": within, "seed": 4}
    reply = client.post("/api/simulations", json=asked).json()
    while not reply["done"]:
        reply = client.post("/api/simulation/more", params={"id": reply["id"]}, json={}).json()
    return reply


def test_a_simulation_ends_where_the_terminals_does(client):
    reply = to_the_end(client, BARROW)
    typed = skirmish("simulate", "barrow", "--within", 20, "--seed", 4, "--jobs", 1, "--json").json
    (rate,) = reply["found"]["rates"]
    assert (reply["runs"], rate["interval"]) == (typed["runs"], typed["interval"])
    assert reply["found"]["margin"] <= 20
    assert "Who comes home" in client.get(f"/api/simulation/report?id={reply['id']}").text


def test_a_bands_kit_is_compared_and_the_band_is_not_changed(client, store):
    found(store, "Lone", "vesna-the-grey")
    before = ledger.history(store, "Lone")
    band, name = BARROW | {"warband": "Lone"}, ledger.find(store, "Lone").band.party.figures[0].name
    feeble = band | {"label": "<b>Feeble</b>", "kit": {name: {"rep": 2, "ac": 0, "hardiness": 0}}}
    result = to_the_end(client, band, feeble)["found"]
    assert result["rates"][0]["success_rate"] > result["rates"][1]["success_rate"]
    assert "The difference is real" in result["plots"] and "<b>Feeble" not in result["plots"]
    assert ledger.history(store, "Lone") == before


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"contenders": [BARROW], "within": 0.1}, '"within" must be 0.5 or more'),
        ({"contenders": [BARROW] * 5}, '"contenders" is over the limit of 4'),
        ({"contenders": []}, '"contenders" is empty'),
        ({"contenders": [{"tactics": "rash"}]}, "rash"),
        ({"contenders": [{"kit": {"Johan": {}}}]}, 'did you mean "Johann"'),
        ({"contenders": [{"kit": {"Johann": {"weapons": "swrod"}}}]}, "Johann: unknown weapon"),
    ],
)
def test_a_bad_simulation_is_refused_at_once(client, asked, cause):
    reply = client.post("/api/simulations", json=asked)
    assert reply.status_code == 400 and cause in reply.json()["error"]


def test_one_that_is_not_kept_says_so(client):
    assert "run it again" in client.post("/api/simulation/more?id=0", json={}).json()["error"]
