from pathlib import Path

from skirmish.dice.expression import Dice
from skirmish.model.chapters import FORMAT
from skirmish.store.schema import MIGRATIONS
from skirmish.store.upgrades import STEPS, upgraded
from tests.fixtures import stored


def test_nothing_that_is_stored_changes_without_a_new_format():
    """If this fails, follow "Changing a format" in docs/developing/store.md."""
    written = Path(stored.__file__).with_name(f"format-{FORMAT}") / "fields.txt"
    assert stored.listing().splitlines() == written.read_text("utf-8").splitlines()


def test_each_format_has_its_migration_and_its_upgrade():
    assert FORMAT == len(MIGRATIONS) == len(STEPS) + 1


def test_an_old_bands_66_sided_die_is_still_one():
    band = {"name": "d66", "house_rules": {"loot": {"coins": "2d66x10", "items_worth": "d6"}}}
    assert upgraded("page", {"band": band}, 1)["band"] == band | {
        "house_rules": {"loot": {"coins": "2d066x10", "items_worth": "d6"}},
        "world": None,
    }
    assert Dice.parse("2d066x10") == Dice(2, 66, times=10)


def test_an_event_that_was_stored_under_its_modes_name_loses_it():
    chapter = {"events": [{"event": "race.shot_first"}], "entries": []}
    assert upgraded("chapter", chapter, 1)["events"] == [{"event": "shot_first"}]
