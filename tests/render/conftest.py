import pytest

from skirmish.formats.scenarios import load_setup
from skirmish.starting import play_crawl

GAMES = [
    ("lair", "undead", "careful"),
    ("lair", "goblins", "bold"),
    ("lair", "ratmen", "random"),
    ("lair", "bandits", "careful"),
    ("cellars", "beasts", "careful"),
    ("cellars", "goblins", "random"),
    ("barrow", "undead", "careful"),
    ("barrow", "orcs", "bold"),
]


@pytest.fixture(scope="session")
def crawls():
    """Whole crawls of many sorts, for what must hold of any."""
    setups = [(load_setup(scenario, army=army), tactics) for scenario, army, tactics in GAMES]
    return [play_crawl(setup, seed, tactics) for setup, tactics in setups for seed in (1, 2)]
