"""Warbands and saved games for tests."""

import pytest

from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.results import Outcome
from skirmish.saves.games import start_game, warband_setup
from skirmish.store import open_store
from skirmish.warband import hiring, ledger, real_table

PIKES = {"weapons": {"pike": {"impact": 6, "price": 35}}}


def dragons(gold=0, house_rules=None):
    """The first page of the Brass Dragons' ledger."""
    roster = load_roster("brass-dragons", bundled_rules())
    return hiring.founding("Dragons", roster, house_rules or {}, gold)


def recorded(band, outcome=Outcome.SUCCESS, **facts):
    return real_table.record(band, real_table.Account(outcome=outcome, **facts), seed=1)


def member(band, name):
    return next(each for each in band.members if each.profile.name == name)


def set_out(store, game="g", seed=1):
    return start_game(store, game, warband_setup(store, "Dragons"), seed, warband="Dragons")


@pytest.fixture
def store(tmp_path):
    """An open store that holds the Dragons, with 100 gold."""
    with open_store(tmp_path / "home" / "skirmish.db") as opened:
        ledger.found(opened, dragons(gold=100))
        yield opened
