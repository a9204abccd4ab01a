"""Co-op and the keeper have an alarm that only the party's own noise raises."""

import pytest

from skirmish.formats.scenarios import load_setup
from skirmish.starting import play_crawl

BELLS = {
    "trap_kinds": {"kinds": {"bell on a tripwire": {"weight": 20}}},
    "trap_level": {"rows": [{"roll": "1-6", "result": 7}]},
}
"""Most traps are bells, and too good to be got past."""


def events_of(name, tactics="careful", **flags):
    setup = load_setup(name, **flags)
    return [event for seed in range(8) for event in play_crawl(setup, seed, tactics).events]


@pytest.mark.parametrize(("name", "cost"), [("keeper", "boss_fed"), ("coop", "mustered")])
def test_scouting_and_bells_are_paid_for_and_fights_and_rests_are_not(name, cost):
    events = events_of(name, "random", rules=BELLS)
    causes = {event.cause for event in events if event.event == "alarm_changed"}
    assert {"scout", "a bell on a tripwire"} <= causes
    assert causes.isdisjoint({"a fight", "runaways", "a rest", "moving on"})
    warnings = [
        n for n, event in enumerate(events) if (event.event, event.rule) == ("said", "alarm")
    ]
    assert any(cost in [event.event for event in events[n : n + 8]] for n in warnings)
