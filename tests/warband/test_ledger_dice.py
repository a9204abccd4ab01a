from skirmish import load_setup
from skirmish.store import open_store
from skirmish.warband import hiring, ledger


def test_a_search_that_finds_no_recruits_is_still_in_the_ledger(tmp_path):
    setup = load_setup("cellars")
    with open_store(tmp_path / "skirmish.db") as store:
        ledger.found(store, hiring.founding("Wolves", setup.party, {}))
        ledger.write(
            store, "Wolves", lambda band, _: hiring.seek(band, setup.armies[0], 1, dice=(6, 6))
        )
        _, pages = ledger.history(store, "Wolves")
    assert "looked for recruits: 6 6 against 4, pass 0" in pages[-1].text
