"""Commentary on the pass tests that have no event of their own."""

import re

from skirmish.model import events as ev
from skirmish.render.commentary.lines import Line, Names, Weight, line, passes, remark, successes
from skirmish.text.english import spaced

# By rule: what leads into the roll, and what it is against.
_OCCASIONS = {
    "alertness": ("Alertness: ", ""),
    "challenge": ("A challenge: ", ""),
    "healing": ("Tending {about}, ", "Rep"),
    "recovery": ("Coming round, ", "full Rep"),
    "rest": ("Rested, ", "full Rep"),
    "terrain": ("Standing in mould, ", "Rep"),
    "hazards": ("Getting past the {danger}, ", "Rep"),
    "sentry": ("Running for help, ", "Rep"),
    "shrine": ("At the shrine, ", "Rep"),
    "oracle": ("Asking the oracle, ", "Rep"),
}
_CRISES = {"leader_lost": "With the leader lost, ", "half_down": "With half the side down, "}

# By rule, or by what a lock test is about; then by result.
_RESULTS = {
    "pick": {"opens": "the lock opens", "holds": "the lock holds"},
    "break": {"opens": "the door breaks", "holds": "the door holds"},
    "alertness": {"none": "no sentries"},
    "challenge": {"undecided": "not there yet", "success": "a success", "failure": "a failure"},
    "healing": {
        "ready": "a full recovery",
        "weakened": "a recovery that costs a Rep",
        "beyond_help": "beyond help in this fight",
    },
    "recovery": {
        "ready": "and is none the worse",
        "weakened": "and lives, the weaker for it",
        "dead": "and the wound is mortal",
    },
    "rest": {"recovers": "and feels better", "no_better": "and is no better"},
    "sentry": {"gets_away": "and gets away", "too_slow": "and is too slow"},
    "shrine": {"blessed": "a blessing", "unheard": "and goes unheard", "cursed": "a curse"},
    "oracle": {"answers": "and it answers", "silent": "and it is silent"},
    "crisis": {"fight_on": "all fight on", "some_flee": "some flee", "all_flee": "all flee"},
}
_WEIGHTS = {
    "alertness": Weight.ROUTINE,
    "healing": Weight.NOTABLE,
    "recovery": Weight.NOTABLE,
    "crisis": Weight.NOTABLE,
}


@remark.register
def _tested(event: ev.Tested, names: Names) -> Line:
    name = names[event.figure]
    if event.rule == "referee":
        roll = successes if event.about == "pool" else passes
        name = name if event.figure else "the player"
        return line(event, (roll(name, event.roll), "."), rolls=[(name, event.roll)])
    if event.figure and event.rule not in (*_OCCASIONS, *_RESULTS, "locks"):
        return _of_a_power(event, names)
    occasion, against = _OCCASIONS.get(event.rule, (_CRISES.get(event.about, ""), "Rep"))
    results = _RESULTS.get(event.about if event.rule == "locks" else event.rule, {})
    result = results.get(event.result, spaced(event.result))
    occasion = occasion.format(about=names[event.about], danger=event.about)
    text = occasion, passes(name, event.roll, against), f", {result}."
    weight = _WEIGHTS.get(event.rule, Weight.ORDINARY)
    return line(event, text, weight, [(name, event.roll)])


def _of_a_power(event: ev.Tested, names: Names) -> Line:
    name = names[event.figure]
    plain = re.fullmatch(r"pass\d|nothing", event.result)
    result = "" if plain else f"{',' if event.rule == 'door' else ', and'} {spaced(event.result)}"
    text = f"{event.about or spaced(event.rule)}: ", passes(name, event.roll), f"{result}."
    weight = Weight.ORDINARY if event.figure in names.heroes else Weight.ROUTINE
    return line(event, text, weight, [(name, event.roll)])
