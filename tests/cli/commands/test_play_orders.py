import pytest

from skirmish import load_setup, new_game
from skirmish.model.decisions import Verb
from tests.commands import skirmish


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))


def played(verb, lines):
    """`lines` makes what is typed from the first question that offers the verb."""
    game, autos = new_game(load_setup("lair"), 1), ""
    while not game.pending.find(verb):
        game.auto()
        autos += "auto\n"
    out = skirmish("play", "--seed", 1, typed=autos + lines(game)).out
    return " ".join(out.rpartition("> auto")[2].split()), game


@pytest.mark.parametrize(
    "form", ["all on {}", "focus:{}", "attack {}", "{number} {}", "on {} once"]
)
def test_a_target_that_has_no_number_is_picked_by_name(form):
    def last_target(game):
        return [option for option in game.pending.options if option.verb is Verb.FOCUS][-1].subject

    def lines(game):
        number = [option.verb for option in game.pending.options].index(Verb.FOCUS) + 1
        return form.format(last_target(game), number=number) + "\nlog\n"

    out, game = played(Verb.FOCUS, lines)
    assert f"goes for {game.view().figures[last_target(game)].name}." in out


def test_going_on_and_stepping_in():
    typed = "step in\nstep up\nstep in always\ngo on\nstep out\n"
    out, _ = played(Verb.ONWARD, lambda _: typed)
    for words in ("No order has stood", "Type step in,", "asked every turn", "Orders stand."):
        assert words in out
    assert "not possible" not in out
