import pytest

from skirmish.analysis.one_fight import Opposition, resolve_fight
from skirmish.formats.scenarios import load_setup
from skirmish.model.results import FightResult, Outcome
from tests.scenes import figure


def fought(setup, enemy, seed, tactics="careful"):
    events = []
    summary = resolve_fight(setup, enemy, seed, tactics, events)
    assert summary == resolve_fight(setup, enemy, seed, tactics)
    return summary, lambda name: [event for event in events if event.event == name]


@pytest.mark.parametrize("tactics", ["careful", "bold", "random"])
def test_it_is_one_fight_and_nothing_else(tactics):
    setup = load_setup("cellars")
    for seed in range(6):
        summary, told = fought(setup, Opposition(cv=6), seed, tactics)
        (ending,), (mustered,) = told("fight_ended"), told("mustered")
        assert mustered.budget == 6
        assert (summary.outcome is Outcome.SUCCESS) == (ending.result is FightResult.WON)
        assert (summary.fights, summary.gold, told("trap"), told("pef_moved")) == (1, 0, [], [])


def test_the_enemy_can_be_named():
    rat, ogre = figure(1, name="Rat"), figure(2, name="Ogre")
    _, told = fought(load_setup("classic"), Opposition((rat, ogre, rat)), 1)
    assert [each.name for each in told("mustered")[0].figures] == ["Rat 1", "Ogre 1", "Rat 2"]


@pytest.mark.parametrize("w", [1, 3, 4])
def test_the_enemy_matches_the_party_at_any_scale(w):
    setup = load_setup("cellars", settings=[f"lair.w={w}"])
    summary, told = fought(setup, Opposition(), 2)
    assert told("mustered")[0].budget == setup.party.cv
    assert told("area_found")[0].width == w
    assert summary.outcome is not Outcome.TIMEOUT
