from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skirmish.cli.play.answers import read_answer
from skirmish.errors import InputError
from skirmish.render.commentary import commentary
from skirmish.render.maps.fight_text import labels
from skirmish.render.power_words import powers_of
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import tell
from skirmish.render.terminal.rulebook import table_rows
from skirmish.render.terminal.screen import Size, screen
from skirmish.starting import new_game
from skirmish.web.views.game import moment_of
from skirmish.web.views.questions import answer_to, question_of
from tests.rules.effects.test_any_powers import RULES, TRIGGER, setup_with


def show(game):
    asked, view, rebuilt = game.pending, game.view(), rebuild(game.events)
    assert screen(view, asked, rebuilt, commentary(game.events)[-9:], Size(), {})
    assert (
        moment_of(game.events, 0, game.setup.rules)
        and question_of(game)
        and tell(game.setup, game.events)
    )
    for figure in view.figures.values():
        explained = powers_of(figure, view.rules, view.turn)
        assert len(explained) >= len(figure.conditions)
    for option in (option for option in asked.options if not option.choices):
        typed = read_answer(option.id, view, asked, [], labels(rebuilt))
        assert typed == answer_to(asked, option.id, ()) == option.answer()


@settings(max_examples=10, deadline=None, suppress_health_check=list(HealthCheck))
@given(RULES, st.lists(TRIGGER, max_size=2), st.integers(0, 99))
def test_any_powers_are_shown_and_can_be_chosen_at_every_question(rules, triggers, seed):
    try:
        setup = setup_with(rules, triggers)
        assert table_rows("traits", setup.rules) and table_rows("actions", setup.rules)
        game = new_game(setup, seed)
        for _ in range(25):
            if game.pending:
                show(game)
                game.auto()
    except InputError as refusal:
        assert "which is the limit" in str(refusal)
