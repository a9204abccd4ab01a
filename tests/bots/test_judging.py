"""What the bots make of actions that they have never seen."""

import pytest
from attrs import evolve

from skirmish.bots.bold import Bold
from skirmish.bots.careful import Careful
from skirmish.bots.enemy import Denizens
from skirmish.bots.judging import STALEMATE
from skirmish.dice.stream import Stream
from skirmish.engine.autoplay import seat
from skirmish.engine.turns import play_step
from skirmish.engine.view import View
from skirmish.formats.rules.rulebook import rules_from
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Question
from skirmish.model.profile import Roster
from skirmish.model.state import State
from skirmish.rules.exploring.turn import explore
from skirmish.starting import laid_out, players_for
from tests.bots.test_careful import AskedError
from tests.scenes import army_of, figure, scene_from

FOE, FRIEND, SELF = ({"side": side, "within": 8} for side in ("enemy", "friend", "self"))
ACTIONS = {
    "mend": {"target": FRIEND, "do": [{"rep": 2}]},
    "salve": {"target": FRIEND, "uses": 2, "do": [{"rep": 3}]},
    "tithe": {"target": FRIEND, "do": [{"rep": 1}, {"gold": 1}]},
    "darn": {"target": FRIEND, "do": [{"rep": 1, "if": {"other": {"has": "undead"}}}]},
    "cure": {"target": {"side": "friend"}, "do": [{"lose": "sick"}]},
    "bless": {"target": FRIEND, "do": [{"gain": "keen", "for": "fight"}]},
    "howl": {"target": {"side": "self"}, "do": [{"gain": "keen", "for": 1}]},
    "call": {"target": {"side": "self"}, "do": [{"summon": "1 Imp"}]},
    "blast": {"target": FOE | {"burst": 1}, "do": [{"hit": 5}]},
    "whirl": {"target": {"side": "self"}, "do": [{"hit": 5, "to": "adjacent"}]},
    "hex": {"target": FOE, "roll": "casting", "do": [{"gain": "sick", "for": "fight"}]},
    "shove": {"target": FOE, "do": [{"push": 6}]},
    "bomb": {"target": FOE, "uses": 1, "do": [{"hit": 6}]},
    "frenzy": {"target": {"side": "self"}, "uses": 1, "do": [{"rep": -1}, {"gain": "keen"}]},
    "toll": {"target": {"side": "self"}, "uses": 1, "do": [{"count": "bells"}]},
    "sting": {"target": FOE, "do": [{"hit": 2}]},
    "leech": {"target": FOE, "do": [{"hit": 6}, {"rep": -1, "to": "self"}]},
}
POWERS = {
    "actions": ACTIONS,
    "traits": {
        "sick": {"kind": "condition", "harmful": True, "modifiers": [{"stat": "melee", "add": -1}]},
        "keen": {"kind": "condition", "modifiers": [{"stat": "melee", "add": 1}]},
        **{f"can {name}": {"grants": [name]} for name in ACTIONS},
    },
}
IMP = figure(2, name="Imp", cv=2)
APART = "AB....x.\n........\n.......y"
THRIFTY = {"careful": Careful(), "enemy": Denizens()}
ALL = THRIFTY | {"bold": Bold()}


def stage(bot, drawing, action, **cast):
    """The figure A has the action. For the enemy's bot, the sides change places."""
    turn = str.swapcase if bot == "enemy" else str
    cast = {turn(name): each for name, each in ({"A": figure(4, f"can {action}")} | cast).items()}
    return scene_from(turn(drawing), rules=POWERS, army=army_of(IMP), **cast), turn


def taken(bot, scene, procedure=None):
    """The action that the bot takes in one activation, in small letters."""

    def decide(decision):
        answer = ALL[bot].decide(View(scene.table, decision.side), decision)
        if answer.action or decision.kind in (Question.ACTION, Question.EXPLORE):
            raise AskedError(answer.action and f"{answer.action} {answer.subject}".strip().lower())
        return answer

    scene.table._decide, scene.table.source = decide, Stream(1)
    try:
        (procedure or (lambda: scene.activate(scene.band if bot == "enemy" else scene.party)))()
    except AskedError as asked:
        return asked.args[0]
    return ""


@pytest.mark.parametrize("bot", THRIFTY)
@pytest.mark.parametrize(
    ("action", "lost", "used"),
    [
        ("mend", 0, ""),
        ("mend", 1, "mend b"),
        ("salve", 1, ""),
        ("salve", 2, "salve b"),
        ("darn", 2, ""),
    ],
)
def test_a_heal_is_for_the_hurt_and_a_scarce_one_for_the_badly_hurt(bot, action, lost, used):
    scene, named = stage(bot, APART, action, B=figure(4))
    scene[named("B")].rep -= lost
    assert taken(bot, scene) == used


@pytest.mark.parametrize("bot", THRIFTY)
def test_a_cure_is_for_the_sick(bot):
    assert taken(bot, stage(bot, APART, "cure")[0]) == ""
    scene, named = stage(bot, APART, "cure")
    scene.give("sick", named("B"))
    assert taken(bot, scene) == "cure b"


@pytest.mark.parametrize(
    ("action", "lost", "used"),
    [
        ("mend", 1, "mend b"),
        ("salve", 1, ""),
        ("salve", 2, "salve b"),
        ("tithe", 0, ""),
        ("darn", 1, ""),
    ],
)
def test_between_fights_a_cure_is_given_only_while_it_helps(action, lost, used):
    scene, _ = stage("careful", "....\nAB.+\n....", action)
    scene["B"].rep -= lost
    assert taken("careful", scene, lambda: explore(scene.table)) == used


@pytest.mark.parametrize("bot", ALL)
@pytest.mark.parametrize(
    ("action", "drawing", "used"),
    [
        ("call", APART, "call"),
        ("call", "AB....x.\n........\n........", ""),
        ("blast", "A....x..\n......yz\n........", "blast y"),
        ("blast", "A...Bx..\n........\n........", ""),
        ("blast", "A...Bx..\n........\n.......y", "blast y"),
        ("whirl", "........\n.xAy....\n........", "whirl"),
        ("whirl", "........\n.BAy....\n........", ""),
        ("howl", APART, ""),
        ("howl", "........\n..Ay....\n........", "howl"),
        ("shove", APART, ""),
        ("sting", APART, ""),
        ("frenzy", APART, "frenzy"),
        ("toll", APART, "toll"),
        ("leech", APART, "leech x"),
        ("bomb", APART, "bomb x"),
    ],
)
def test_an_action_is_taken_where_it_helps_and_spares_friends(bot, action, drawing, used):
    assert taken(bot, stage(bot, drawing, action)[0]) == used


@pytest.mark.parametrize("bot", ALL)
@pytest.mark.parametrize(
    ("action", "gives", "marks"), [("bless", "keen", "AB"), ("hex", "sick", "xy")]
)
def test_a_condition_is_given_to_those_who_lack_it(bot, action, gives, marks):
    for count, used in enumerate([f"{action} {mark.lower()}" for mark in marks] + [""]):
        scene, named = stage(bot, APART, action)
        scene.give(gives, *named(marks[:count]))
        assert taken(bot, scene) == used


@pytest.mark.parametrize("bot", ALL)
def test_heroes_save_a_scarce_attack_for_a_hard_fight_and_monsters_do_not(bot):
    drawing = "ABC...x.\n........\n........"
    weak, tough = figure(2), figure(2, hardiness=2)
    assert taken(bot, stage(bot, drawing, "bomb", x=weak)[0]) == "bomb x" * (bot == "enemy")
    assert taken(bot, stage(bot, drawing, "bomb", x=tough)[0]) == "bomb x"


@pytest.mark.parametrize("bot", ALL)
def test_in_a_stalemate_only_harm_is_tried(bot):
    for action, used in (("call", ""), ("hex", ""), ("bomb", "bomb x")):
        scene, _ = stage(bot, APART, action)
        scene.state.turn = STALEMATE + 1
        assert taken(bot, scene) == used


@pytest.mark.parametrize(("bot", "seeds"), [("careful", 12), ("bold", 8)])
def test_with_every_action_on_both_sides_fights_end_and_each_kind_is_used(bot, seeds):
    kits = ("mend cure shove", "bless howl bomb", "call hex", "salve tithe", "blast bomb")
    folk = [
        figure(4, *(f"can {action}" for action in kit.split()), name=name, cv=3)
        for kit, name in zip(kits, ("Ann", "Bo", "Cy", "Di", "Ed"), strict=True)
    ]
    army = army_of(*(evolve(each, name=f"Wild {each.name}") for each in folk), IMP)
    party, used = Roster("Odd folk", tuple(folk)), set()
    setup = evolve(load_setup("classic"), party=party, armies=(army,), rules=rules_from(POWERS))
    for seed in range(seeds):
        game = laid_out(setup, seed)
        table = seat(game, State(seed), players_for(bot, seed, game))
        table.record_in([])
        while not table.state.outcome and (table.state.fight or table.state.fights < seeds):
            play_step(table)
            assert (
                not table.state.fight or table.state.turn < table.state.fight.began + 3 * STALEMATE
            )
        for event in table.events:
            if event.event in ("used", "cast"):
                deed = event.action if event.event == "used" else event.spell
                used.add((table.figures[event.figure].hero, deed))
    assert {deed for hero, deed in used if hero} >= {"bomb", "blast", "hex"}
    assert {deed for hero, deed in used if not hero} >= {
        "mend",
        "bless",
        "call",
        "hex",
        "blast",
        "bomb",
    }
