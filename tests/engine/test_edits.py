"""Any legal edit plays on, whatever is being asked."""

from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from skirmish import Auto, InputError, Outcome, OwnDice, Status, load_setup, new_game
from skirmish.formats.files import bundled
from skirmish.model.chapters import Edit
from skirmish.model.decisions import Decision, Question, Verb
from skirmish.model.world import Goal, Twist
from skirmish.odds.attacks import attack_odds
from skirmish.render.prompts import label, prompt
from skirmish.render.story import ParagraphKind, tell
from tests.engine.test_random_play import setup_of

GAMES = [
    *bundled.names("scenarios"),
    *(f"{goal} {twist}" for goal, twist in zip(Goal, Twist, strict=True)),
]


def setup_for(name):
    goal, _, twist = name.partition(" ")
    if twist:
        return load_setup("quest", settings=[f"goal={goal}", f"twist={twist}"])
    return setup_of(name, "random")


def any_edits(view, question, luck):
    """Most often of somebody whom the question is about; now and then, of a whole group."""
    asked = {question.figure, *(option.subject for option in getattr(question, "options", ()))}
    groups = view.fight.groups if view.fight else [view.party.id]
    figures = [figure for group in groups for figure in view.groups[group].figures]
    figure = luck.choice(figures + [each for each in figures if each.id in asked] * len(figures))
    status = luck.choice(list(Status))
    profile = evolve(
        figure.profile,
        rep=luck.randint(1, 7),
        star=luck.random() < 0.5,
        weapons=tuple(luck.sample(sorted(view.rules.weapons), luck.randint(0, 2))),
        traits=tuple(luck.sample(sorted(view.rules.traits), luck.randint(0, 3))),
    )
    floor = view.dungeon.areas[view.fight.area].squares if view.fight else [None]
    return luck.choice(
        [
            [Edit(each.id, status=status) for each in view.groups[figure.group].figures],
            [Edit(figure.id, status=status)],
            [Edit(figure.id, status=status)],
            [Edit(figure.id, rep=luck.randint(1, figure.profile.rep))],
            [Edit(figure.id, profile=profile)],
            [Edit(figure.id, square=luck.choice(floor))],
        ]
    )


def look_at(game):
    view, question = game.view(), game.pending
    assert prompt(view, question)
    for option in question.options[:4] if isinstance(question, Decision) else ():
        assert label(view, question, option)
        if view.fight and question.figure:
            odds = attack_odds(view, question.figure, option) or {}
            assert all(0 <= chance <= 1 for chance in odds.values())


RETURNS = ("figures", "starting_again", "spirits", "quest_slay", "powers", "actions", "spells")
"""The rules by which one who has died or fled may be raised, or run down."""


def check_the_end(game):
    assert game.summary.outcome not in (None, Outcome.TIMEOUT)
    assert tell(game.setup, game.events)[-1].kind is ParagraphKind.ENDING
    gone = set()
    for event in game.events:
        if event.event == "status_changed":
            assert event.figure not in gone or event.rule in RETURNS
            gone.discard(event.figure)
            gone.update([event.figure] * (event.status in (Status.DEAD, Status.FLED)))
        elif event.event == "moved":
            assert event.figure not in gone


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", GAMES)
def test_random_edits_at_random_questions_play_on_to_the_end(name, seed):
    luck, own_dice = Random(f"{name} {seed}"), (OwnDice.NONE, OwnDice.ALL)[seed % 2]
    game = new_game(setup_for(name), seed, ("bold", "random", "careful")[seed % 3], own_dice)
    for _ in range(60):
        if game.pending and luck.random() < (0.25 if game.view().fight else 0.08):
            for edit in any_edits(game.view(), game.pending, luck):
                with suppress(InputError):
                    game.edit(edit)
            if game.pending:
                look_at(game)
        if game.pending:
            game.auto()
    if game.pending:
        game.auto(Auto.ALL)
    assert not game.rewound
    check_the_end(game)


def test_an_ally_opens_the_fight_when_the_hero_who_called_is_ruled_out():
    game = new_game(
        load_setup("race", generator="boards", settings=["heroes=2"]), 404, own_dice=True
    )
    while getattr(game.pending, "kind", None) is not Question.ALLIES:
        game.auto()
    caller = game.pending.figure
    game.answer(game.pending.find(Verb.JOIN).answer())
    game.edit(Edit(caller, status=Status.OUT))
    game.auto(Auto.ALL)
    check_the_end(game)


def test_a_boss_who_is_ruled_dead_has_been_slain_and_is_not_chased():
    game = new_game(load_setup("quest", party="brass-dragons"), 1)
    while not (bosses := [foe for foe in game.view().foes() if foe.big_bad]):
        game.auto()
    game.edit(Edit(bosses[0].id, status=Status.DEAD))
    game.auto(Auto.ALL)
    assert game.view().objective_met
    assert not [e for e in game.events if (e.event, e.rule) == ("tested", "quest_slay")]
