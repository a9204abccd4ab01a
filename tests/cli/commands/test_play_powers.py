import pytest

from skirmish.model import events as ev
from skirmish.saves.games import resume_game
from skirmish.store import open_store
from tests.commands import skirmish
from tests.powers_on_show import at_the_altar, lamp_in_hand, lamplit
from tests.web.positions import saved_at


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path))
    with open_store(tmp_path / "skirmish.db") as opened:
        yield opened


def latest(store, kind):
    return [event for event in resume_game(store, "lamp").game.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    "typed", ["place fire:{id}", "Place Fire {name}", "use place fire on {name}", "smoke {name}"]
)
def test_an_action_is_chosen_by_its_own_words(store, typed):
    game = saved_at(store, "lamp", lamplit(), lamp_in_hand).game
    before = len(latest(store, ev.Used))
    foe = game.view().figures[
        [o for o in game.pending.options if o.action == "place fire"][1].subject
    ]
    skirmish("play", "--game", "lamp", typed=typed.format(id=foe.id, name=foe.name) + "\n")
    used = latest(store, ev.Used)[before]
    assert used.action in typed.lower() and foe.id in used.targets


def test_a_choice_is_asked_with_all_its_options_and_a_figure_is_explained(store):
    saved_at(store, "lamp", lamplit(), at_the_altar)
    out = skirmish("play", "--game", "lamp", typed="look ada\n3\n").out
    assert "An altar calls to Ada. What does Ada choose?" in out and "3 Walk on" in out
    assert "Soot (until it rests)" in out and "Lamp (three charges" in out
    assert latest(store, ev.Found)[0].choice == "Walk on"


def test_the_rules_give_actions_as_a_file_would():
    damage = skirmish("rules", "--json").json["actions"]["values"]["damage"]
    assert damage["do"] == [{"hit": 7}]
    assert "takes a hit of Impact 7" in " ".join(skirmish("rules", "actions").out.split())
