"""A few powers with awkward names and words, and games that stand where they matter."""

from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Question
from skirmish.model.profile import Profile

FOE = {"side": "enemy", "within": 24}
RULES = {
    "traits": {
        "soot": {"kind": "condition", "text": "<b>Black</b>.", "mark": "S", "harmful": True},
        "lamp": {"kind": "item", "charges": 3, "grants": ["place fire", "smoke"]},
        "pious": {
            "triggers": [
                {
                    "on": "fight_begins",
                    "once": True,
                    "do": [
                        {"gain": "soot", "for": "rest"},
                        {
                            "say": "An altar calls to {self}",
                            "choose": [{"label": word} for word in ("Kneel", "Spit", "Walk on")],
                        },
                    ],
                }
            ]
        },
    },
    "actions": {
        "place fire": {
            "target": FOE,
            "do": [{"gain": "soot", "for": 3}],
            "say": "{self} sets [red]{0}[/] fire to {target}.",
        },
        "smoke": {"target": FOE | {"group": True}, "do": [{"gain": "soot"}]},
    },
}


def lamplit(**scenario):
    setup = load_setup("classic", rules=RULES)
    ada = Profile("Ada", 6, weapons=("sword",), traits=("lamp", "pious"), star=True, cv=8)
    party = evolve(setup.party, figures=(ada,))
    return evolve(setup, party=party, scenario=evolve(setup.scenario, **scenario))


def at_the_altar(game):
    return game.pending.kind is Question.CHOICE


def lamp_in_hand(game):
    fires = [option for option in game.pending.options if option.action == "place fire"]
    return len(fires) > 1
