"""Commentary on fights, from the Test of Wills to the last blow."""

from collections.abc import Mapping, Sequence
from string import capwords

from skirmish.model import events as ev
from skirmish.model.dungeon import TRAY, Square, xy
from skirmish.model.facts import Hit, Roll
from skirmish.model.powers import filled
from skirmish.model.results import (
    ChargeResult,
    FightResult,
    HardinessResult,
    MeleeResult,
    ShotResult,
    Status,
)
from skirmish.render.commentary.lines import (
    Faces,
    Line,
    Names,
    Phrase,
    Weight,
    joined,
    line,
    passes,
    remark,
    successes,
)
from skirmish.render.order_words import TOLD, lapse_words
from skirmish.render.power_words import POWER_RULES
from skirmish.text.english import capital, listed, spaced

_CHARGES = {
    ChargeResult.UNOPPOSED: "The charge goes in unopposed",
    ChargeResult.UNDER_FIRE: "The defenders may cast and shoot, and then the charge goes in",
    ChargeResult.FALTERS: "The defenders may cast and shoot, and the charge falters",
}
_DAMAGE = {
    ShotResult.LOST_REP: "a Rep lost",
    ShotResult.OUT: "out of the fight",
    ShotResult.KILLED: "a killing hit",
}
_BLOWS = {"pushed": "is pushed back", "out": "is put out", "killed": "takes a killing blow"}
_HARDINESS = {
    HardinessResult.STARTLED: "merely startled",
    HardinessResult.LIGHTER: "the wound is a step lighter",
    HardinessResult.STANDS: "the wound stands",
}
_STATUSES = {
    Status.READY: "is up again",
    Status.OUT: "is out of the fight",
    Status.DEAD: "is dead",
    Status.FLED: "flees",
}
_STATUSES_BY_RULE = {
    ("cheat_death", Status.FLED): "cheats death, and is gone from this crawl",
    ("withdrawing", Status.FLED): "escapes",
    ("referee", Status.FLED): "is taken off the table",
    ("withdrawing", Status.DEAD): "is left behind, and dies",
}
_ENDS = {
    FightResult.WON: "The fight is won.",
    FightResult.WITHDREW: "The party breaks off the fight.",
    FightResult.ROUTED: "The party is routed.",
    FightResult.LOST: "The fight is lost.",
}


def _at(square: Square) -> str:
    return "{},{}".format(*xy(square))


def placings(run: Sequence[ev.Placed], names: Names) -> Line:
    if run[0].level == TRAY:
        return line(run[0], f"On the table: {names.several((e.figure for e in run), most=12)}.")
    places = "; ".join(f"{names[event.figure]} at {_at(event.square)}" for event in run)
    return line(run[0], f"Placed: {places}.", Weight.ROUTINE)


def flight(run: Sequence[ev.StatusChanged], names: Names) -> Line:
    return line(run[0], f"{names.several(event.figure for event in run)} flee.", Weight.NOTABLE)


remark.register(ev.Placed, lambda event, names: placings([event], names))


@remark.register
def _fight_started(event: ev.FightStarted, names: Names) -> Line:
    return line(event, f"A fight begins for {names.area(event.area)}.", Weight.NOTABLE)


@remark.register
def _moved(event: ev.Moved, names: Names) -> Line:
    if event.level == TRAY:
        return line(event, f'Move {names[event.figure]} back 1", if there is room.')
    how = "gives ground" if event.rule == "melee" else f'moves {len(event.path) - 1}"'
    how = "is pushed" if event.rule in POWER_RULES else how
    return line(event, f"{names[event.figure]} {how} to {_at(event.path[-1])}.", Weight.ROUTINE)


@remark.register
def _wills(event: ev.WillsTested, names: Names) -> Line:
    rolls = [(names[event.leaders[side]], roll) for side, roll in event.rolls.items()]
    result = f"{capital(names.group(event.winner))} wins" if event.winner else "Both sides halt"
    text = "Test of Wills: ", joined("; ", (successes(*roll) for roll in rolls)), f". {result}."
    return line(event, text, Weight.NOTABLE, rolls)


@remark.register
def _charged(event: ev.Charged, names: Names) -> Line:
    rolls = [(names[event.leaders[side]], roll) for side, roll in event.rolls.items()]
    tests = joined("; ", ((passes(name, roll, "Rep"), _fearless(roll)) for name, roll in rolls))
    text = f"{names.group(event.side)} charges. ", tests, f". {_CHARGES[event.result]}."
    return line(event, text, Weight.NOTABLE, rolls)


def _fearless(roll: Roll) -> str:
    raised = roll.dice and roll.score > sum(die <= roll.target for die in roll.dice)
    return ", being fearless" if raised else ""


def _by_side(dice: Mapping[str, int]) -> Phrase:
    return joined(", ", ((f"{side} ", Faces((die,))) for side, die in dice.items()))


@remark.register
def _activation(event: ev.Activation, names: Names) -> Line:
    text = "."
    acting = [names.group(turn.group) for turn in event.groups if turn.acts]
    doubles = not names.parties and len(set(event.dice.values())) < len(event.dice)
    if doubles:
        text += " Doubles: nobody acts." if event.groups else " Doubles!"
    elif len(acting) > 1:
        text += f" {capital(acting[0])} acts first, then {listed(acting[1:])}."
    elif event.groups:
        text += f" Only {acting[0]} acts." if acting else " Nobody acts."
    note = " ".join(
        f"{capital(names.group(turn.group))} needs {turn.leader_rep} or less, its leader's Rep."
        for turn in event.groups
    )
    weight = Weight.ORDINARY if event.groups or doubles else Weight.ROUTINE
    return line(event, ("Activation: ", _by_side(event.dice), text), weight, note=note)


@remark.register
def _tie_broken(event: ev.TieBroken, names: Names) -> Line:
    return line(event, ("A tie is rolled again: ", _by_side(event.dice), "."), Weight.ROUTINE)


@remark.register
def _spared(event: ev.Spared, names: Names) -> Line:
    saves = {
        "trap": "steps round a trap",
        "lost_rep": "loses no Rep",
        "out": "stays up",
        "killed": "is not killed outright",
    }
    return line(event, f"With {capwords(event.trait)}, {names[event.figure]} {saves[event.harm]}.")


@remark.register
def _ordered(event: ev.Ordered, names: Names) -> Line:
    order = TOLD.get(event.order, f"is ordered to {spaced(event.order)}")
    order = filled(order, target=names[event.target]) + ", as ordered" * (event.rule != "orders")
    return line(event, f"{names.group(event.group)} {order}.", Weight.ROUTINE)


@remark.register
def _orders_wanted(event: ev.OrdersWanted, names: Names) -> Line:
    name = names[event.cause] if event.cause in names.figures else event.cause
    return line(event, f"{lapse_words(event.why, name)} Orders are wanted.", Weight.ROUTINE)


def hit_words(hit: ev.Shot | ev.Struck | Hit) -> Phrase:
    if hit.result is ShotResult.MISS:
        return "A miss."
    against = f"A hit, Impact {hit.impact} vs AC {hit.ac}"
    if hit.result is ShotResult.TURNED:
        return f"{against}: the armour turns it."
    assert hit.damage_die
    return f"{against}, damage ", Faces((hit.damage_die,)), f": {_DAMAGE[hit.result]}."


@remark.register
def _shot(event: ev.Shot, names: Names) -> Line:
    name, target = names[event.figure] if event.figure else "the trap", names[event.target]
    if event.figure:
        shot = successes(f"{name} shoots ({event.weapon}) and", event.roll)
    else:
        shot = passes("the trap shoots and", event.roll)
    text = shot, "; ", successes(target, event.target_roll), ". ", hit_words(event)
    rolls = [(name, event.roll), (target, event.target_roll)]
    return line(event, text, rolls=rolls)


@remark.register
def _melee(event: ev.MeleeFought, names: Names) -> Line:
    name = names[event.figure]
    rolls, bouts, arms = [(name, event.roll)], [], []
    for opponent in event.opponents:
        other = names[opponent.figure]
        rolls.append((other, opponent.roll))
        bouts.append((successes(other, opponent.roll), f", {_blow(name, opponent.result)}."))
        arms.append(f"{other} has Impact {opponent.impact} and AC {opponent.ac}")
    text = "Melee: ", successes(name, event.roll), ". ", joined(" ", bouts)
    note = f"{name} has Impact {event.impact} and AC {event.ac}; {'; '.join(arms)}."
    if event.cannot_win:
        note += f" {capital(names.group(event.cannot_win))} is withdrawing, and cannot win."
    even = all(opponent.result is MeleeResult.EVEN for opponent in event.opponents)
    return line(event, text, Weight.ROUTINE if even else Weight.ORDINARY, rolls, note=note)


def _blow(lone: str, result: MeleeResult) -> str:
    """The result, as the end of the opponent's sentence."""
    if result is MeleeResult.EVEN:
        return "and neither gives way"
    side, _, blow = result.partition("_")
    return f"and {_BLOWS[blow]}" if side == "wins" else f"and {lone} {_BLOWS[blow]}"


@remark.register
def _hardiness(event: ev.HardinessTested, names: Names) -> Line:
    name = names[event.figure]
    text = passes(name, event.roll, "Hardiness"), f", {_HARDINESS[event.result]}."
    return line(event, text, rolls=[(name, event.roll)])


@remark.register
def _crew_lost(event: ev.CrewLost, names: Names) -> Line:
    return line(event, f"{names[event.figure]} fights on, with {event.left} of its crew left.")


@remark.register
def _rep_changed(event: ev.RepChanged, names: Names) -> Line:
    weight = Weight.ORDINARY if names.matters(event.figure) else Weight.ROUTINE
    return line(event, f"{names[event.figure]} is now at Rep {event.rep}.", weight)


@remark.register
def _status_changed(event: ev.StatusChanged, names: Names) -> Line:
    status = _STATUSES_BY_RULE.get((event.rule, event.status), _STATUSES[event.status])
    title = f", the {names.chief}," if names.figures[event.figure].big_bad else ""
    weight = Weight.NOTABLE if names.matters(event.figure) else Weight.ORDINARY
    return line(event, f"{names[event.figure]}{title} {status}.", weight)


@remark.register
def _fight_ended(event: ev.FightEnded, names: Names) -> Line:
    broken_off = names.parties and event.result is FightResult.WITHDREW
    text = "The fight is broken off." if broken_off else _ENDS[event.result]
    return line(event, text, Weight.NOTABLE)
