"""Which of a find's options, or any other choice, is best for this party as it now stands.

A point is about what a hundred gold is worth, or one Rep to a hero who has few to spare.
"""

from collections.abc import Iterator, Sequence

from skirmish.dice.expression import chances_of_passes
from skirmish.engine.view import View
from skirmish.model.dangers import ALARM
from skirmish.model.decisions import Answer, Decision, Option
from skirmish.model.powers import Effect, TraitKind, every_effect
from skirmish.model.results import Status
from skirmish.model.state import Figure
from skirmish.rules.effects.effects import after_a_test, dice_of, row_for
from skirmish.rules.figures.equipping import does_something

_GOLD = 100
_LOOT = {"common": 0.6, "rare": 1.8}
_LASTS = {"fight": 0.8, "rest": 0.5, "crawl": 1.2, "ever": 1.6}
_FLAT = {"wanderers": -1.0, "sentry": -1.5, "fail": -20.0, "lighten": 2.0, "push": -0.5}
_LATER = 0.7
"""The share that it expects to see of what is promised for a later room."""


def best_choice(view: View, decision: Decision, daring: float = 1) -> Answer:
    """What may go wrong is divided by `daring`, and by the share of its strength that is left."""
    full = sum(each.profile.rep for each in view.party.figures)
    nerve = daring * max(0.2, sum(each.rep for each in view.party.ready) / full)

    def worth(option: Option) -> float:
        return _worth(view, option.do, view.figures.get(option.doer), (), nerve)

    return max(decision.options, key=worth).answer()


def _worth(
    view: View,
    effects: Sequence[Effect],
    doer: Figure | None,
    usual: Sequence[Figure],
    nerve: float,
) -> float:
    total = 0.0
    for effect in effects:
        if "if" in effect and not view.holds(doer, effect["if"]):
            continue
        figures = view.chosen(doer, usual, effect)
        for chance, branch, whom in _branches(view, effect, figures):
            total += chance * _worth(view, branch, doer, whom, nerve)
        if "choose" in effect:
            total += max(
                _worth(view, c.get("do", ()), doer, usual, nerve) for c in effect["choose"]
            )
        # The seventh hero to be blessed or hurt matters less than the first.
        each = sum(_to(view, effect, f) * (1 if f.side == view.side else -1) for f in figures)
        for part in (each / max(1, len(figures)) ** 0.4, _to_all(view, effect, doer, nerve)):
            total += part if part > 0 else part / nerve
    return total


def _branches(
    view: View, effect: Effect, figures: Sequence[Figure]
) -> Iterator[tuple[float, Sequence[Effect], Sequence[Figure]]]:
    """What a test or a roll may lead to, how likely that is, and for whom."""
    then, rules = effect.get("then", {}), view.rules.dice
    if "roll" in effect:
        dice = dice_of(effect["roll"])
        ways = dice.ways()
        for total, count in ways.items():
            row = row_for(effect, total)
            do = [*row.get("do", ()), *then.get(row.get("result", ""), ())]
            yield count / sum(ways.values()), do, figures
    for figure in figures if "test" in effect else ():
        target = figure.rep if effect["test"] == "rep" else int(effect["test"])
        chances = chances_of_passes(rules.test_dice, min(target, rules.highest_pass))
        for passes, chance in enumerate(chances):
            yield chance / len(figures) ** 0.4, after_a_test(effect, passes)[1], [figure]


def _to(view: View, effect: Effect, figure: Figure) -> float:
    """What it does for one figure."""
    traits, can, worth = view.rules.traits, figure.abilities, 0.0
    frail = 3 / max(1, figure.rep + figure.profile.hardiness)
    if figure.status is not Status.READY:
        return 3.0 * (effect.get("status") == "ready")
    rep = min(effect.get("rep", 0), figure.profile.rep - figure.rep)
    worth += rep * (frail if rep < 0 else 0.7)
    worth -= frail * max(0, effect.get("hit", 0) - figure.ac)
    trap = effect.get("trap", 0)
    worth -= frail * (3 if trap == "rolled" else trap) * (0.3 if can.thief else 0.6)
    worth -= {"out": 4, "dead": 8, "fled": 4}.get(effect.get("status", ""), 0)
    if (name := effect.get("gain")) and name not in can.held | can.immune:
        trait, lasts = traits[name], effect.get("for")
        usual = "fight" if trait.kind is TraitKind.CONDITION else "crawl"
        size = _LASTS.get(str(lasts or usual), 0.4) * max(1, abs(trait.cv))
        worth += -size if trait.is_harmful else size
    if (name := effect.get("lose")) in can.held and name:
        worth += 1 if traits[name].is_harmful else -(traits[name].price / _GOLD or 1)
    return worth


def _to_all(view: View, effect: Effect, doer: Figure | None, nerve: float) -> float:
    """What it does for the party as a whole."""
    worth = sum(value for key, value in _FLAT.items() if effect.get(key))
    gold = effect.get("gold", 0)
    if isinstance(gold, str):
        gold = (dice_of(gold).lowest + dice_of(gold).highest) // 2
    worth += max(gold, -view.gold) / _GOLD + _LOOT.get(effect.get("loot", ""), 0)
    if item := effect.get("give"):
        useful = not doer or does_something(doer.profile, item, view.rules)
        worth += (0.3 + view.rules.traits[item].price / _GOLD / 2) * (1 if useful else 0.3)
    if (secret := effect.get("reveal")) and not view.objective_met:
        worth += 1.5 * view.holds(doer, {"weakness": "hidden"}) if secret == "weakness" else 0.5
    if "summon" in effect or "muster" in effect:
        worth += 1 + 4 / max(1, len(view.friends())) if doer else -3
    worth -= (effect.get("ambush", 0) + effect.get("reinforce", 0)) / 10
    if effect.get("count") == ALARM and view.rules.alarm.most and not view.objective_met:
        raised = view.counters.get(ALARM, 0)
        worth -= max(effect.get("add", 1), -raised) * (0.4 + 0.05 * raised)
    if find := view.rules.finds.get(effect.get("later", "")):
        # What that sends on in its turn is too far off to weigh, and might go round for ever.
        sure = (c.get("do", ()) for c in find["choose"] if c.keys().isdisjoint(("who", "costs")))
        near = ([each for each in do if not _sends(each)] for do in sure)
        worth += _LATER * max((_worth(view, do, doer, (), nerve) for do in near), default=0)
    return worth


def _sends(effect: Effect) -> bool:
    return any("later" in each for each in every_effect([effect]))
