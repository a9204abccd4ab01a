"""What each effect does. Most only hand on to a rule that the game has already."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from attrs import evolve

from skirmish.dice.expression import Dice
from skirmish.model.dangers import ALARM
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import (
    Counted,
    Found,
    Looted,
    ObjectiveChanged,
    Struck,
    TableRolled,
    Tested,
)
from skirmish.model.facts import Hit
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Choice, Effect, Filter, Outcome, filled
from skirmish.model.results import Status, Wound
from skirmish.model.state import ENEMY, Figure
from skirmish.rules.combat.movement import push_back, stands
from skirmish.rules.combat.shooting import roll_damage, take_hit
from skirmish.rules.effects import conditions, quests
from skirmish.rules.effects.filters import area_of, holds, of_the_party, span_of
from skirmish.rules.effects.finds import come_upon, send_on, waylay
from skirmish.rules.effects.selectors import SELECTORS, chosen, ready
from skirmish.rules.effects.summoning import reinforce, summon
from skirmish.rules.effects.triggers import EFFECTS, Do, perform, pick_words
from skirmish.rules.exploring.alarm import change_alarm, has_an_alarm
from skirmish.rules.exploring.challenges import challenge
from skirmish.rules.exploring.loot import hand_over, pick_item
from skirmish.rules.exploring.mapping import draw_every_secret_door, draw_outlines
from skirmish.rules.exploring.signs import overhear
from skirmish.rules.exploring.traps import spring_trap
from skirmish.rules.exploring.wandering import draw_pef
from skirmish.rules.figures.wounds import fall, set_rep, set_status
from skirmish.rules.table import Table

D = TypeVar("D", bound=Do)

dice_of = lru_cache(maxsize=1024)(Dice.parse)


def effect(key: str) -> Callable[[D], D]:
    """A mode may add effects so too, once their keys are in `model.powers.MODES_KEYS`."""

    def register(do: D) -> D:
        EFFECTS[key] = do
        return do

    return register


EFFECTS.update(summon=summon, muster=summon, reinforce=reinforce)
EFFECTS.update(find=come_upon, later=send_on, ambush=waylay)
EFFECTS.update(tell=quests.tell, join=quests.join, run_down=quests.run_down)


@effect("rep")
def _rep(table: Table, now: Occasion, effect: Effect) -> None:
    for figure in ready(chosen(table, now, effect)):
        set_rep(table, now.rule, figure, figure.rep + effect["rep"])


@effect("hit")
def _hit(table: Table, now: Occasion, effect: Effect) -> None:
    for figure in chosen(table, now, effect):
        if figure.status is Status.READY:
            hit = roll_hit(table, now, effect["hit"], figure)
            facts = (hit.impact, hit.ac, hit.damage_die, hit.result)
            table.emit(Struck, now.rule, now.doer, figure.id, now.source, *facts)
            take_hit(table, now.rule, figure, hit, _blame(now, figure), now.means)


def roll_hit(table: Table, now: Occasion, impact: int, figure: Figure) -> Hit:
    return roll_damage(table, now.rule, now.figure, impact, figure, now.means)


def _blame(now: Occasion, victim: Figure) -> Figure | None:
    return now.figure if now.figure is not victim else None


@effect("status")
def _status(table: Table, now: Occasion, effect: Effect) -> None:
    status, fight = Status(effect["status"]), table.state.fight
    for figure in chosen(table, now, effect):
        if status is Status.READY:
            in_play = figure.group in fight.groups if fight else figure.side != ENEMY
            if in_play and figure.status in (Status.OUT, Status.DEAD):
                if fight and figure is now.figure:
                    figure.square = figure.square or now.square
                figure.beyond_help = False
                set_status(table, now.rule, figure, status)
        elif figure.status is Status.READY and status is not Status.FLED:
            harm = Wound.KILLED if status is Status.DEAD else Wound.OUT
            fall(table, now.rule, figure, harm, _blame(now, figure), now.means)
        elif figure.status is Status.READY or (figure.status, status) == (Status.OUT, Status.DEAD):
            set_status(table, now.rule, figure, status, _blame(now, figure))


@effect("gain")
def _gain(table: Table, now: Occasion, effect: Effect) -> None:
    there = [f for f in chosen(table, now, effect) if f.status in (Status.READY, Status.OUT)]
    ends_on_a_fall = "falls" in table.rules.traits[effect["gain"]].ends_on
    figures = ready(there) if ends_on_a_fall else there
    conditions.gain(table, now.rule, figures, effect["gain"], effect.get("for"))


@effect("lose")
def _lose(table: Table, now: Occasion, effect: Effect) -> None:
    after = None if "gain" in effect else effect.get("for")
    conditions.lose(table, now.rule, chosen(table, now, effect), effect["lose"], after)


@effect("test")
def _test(table: Table, now: Occasion, effect: Effect) -> None:
    for figure in chosen(table, now, effect):
        if figure.status in (Status.DEAD, Status.FLED) and figure is not now.figure:
            continue
        target = figure.rep if effect["test"] == "rep" else int(effect["test"])
        dice = table.rules.dice.test_dice
        dice += "extra_die" in effect and holds(
            table, Occasion(figure), {"self": effect["extra_die"]}
        )
        roll = table.pass_test(now.rule, figure, target, dice)
        result, due = after_a_test(effect, roll.score)
        if table.events is not None:
            about = "" if "results" in effect else now.source
            table.emit(Tested, now.rule, figure.id, roll, result, about)
        if "tally" in effect:
            _count(table, now, {"count": effect["tally"], "add": roll.score})
        if due:
            alone = figure is now.figure and not now.targets
            perform(table, now if alone else evolve(now, targets=[figure]), due)


def after_a_test(effect: Effect, passes: int) -> tuple[str, list[Effect]]:
    """The name of its result, and what follows."""
    level = int(passes >= effect["needs"]) if "needs" in effect else passes
    results = effect.get("results") or ["pass0", "pass1", "pass2"]
    result = results[min(level, len(results) - 1)]
    result = effect.get("read_as", {}).get(result, result)
    by_passes = (effect.get("pass0"), effect.get("pass1"), effect.get("pass2"))
    return result, [*(by_passes[min(passes, 2)] or ()), *effect.get("then", {}).get(result, ())]


@effect("challenge")
def _challenge(table: Table, now: Occasion, effect: Effect) -> None:
    for figure in ready(chosen(table, now, effect)):
        result = challenge(table, figure, difficult=effect["challenge"] == "difficult")
        perform(table, evolve(now, targets=[figure]), effect.get("then", {}).get(result, ()))


@effect("each")
def _each(table: Table, now: Occasion, effect: Effect) -> None:
    who = effect["each"]
    for figure in SELECTORS[who](table, now) if isinstance(who, str) else of_the_party(table, who):
        perform(table, evolve(now, figure=figure, targets=()), effect.get("do", ()))


@effect("roll")
def _roll(table: Table, now: Occasion, effect: Effect) -> None:
    dice = dice_of(effect["roll"])
    total = dice.total(faces := tuple(table.faces(dice, now.rule)))
    row = row_for(effect, total)
    result = row.get("result", "")
    table.emit(TableRolled, now.rule, faces, total, result or total, dice.sides, dice.plus)
    _go_on(table, now, effect, [*row.get("do", ()), *effect.get("then", {}).get(result, ())])


def row_for(effect: Effect, total: int) -> Outcome:
    """A total past either end reads the row at that end."""
    spans = ((span_of(str(row["roll"])), row) for row in effect["rows"])
    return min(spans, key=lambda each: max(each[0].low - total, total - each[0].high))[1]


@effect("choose")
def _choose(table: Table, now: Occasion, effect: Effect) -> None:
    def words(text: str, doer: Figure | None) -> str:
        figures = {"self": [doer], "other": now.others, "target": now.targets or now.others}
        return filled(text, **{key: f[0].name for key, f in figures.items() if f and f[0]})

    figure, offers = now.figure, {}
    for number, choice in enumerate(effect["choose"], 1):
        doer, cost = _who_could(table, now, choice), choice.get("costs", 0)
        if cost <= table.state.gold and (doer or "who" not in choice):
            paying: list[Effect] = [{"gold": -cost}] if cost else []
            terms = "; ".join(filter(None, (f"{cost} gold" * bool(cost), choice.get("risk"))))
            label = words(choice["label"], doer)
            option = Option(
                Verb.CHOOSE,
                str(number),
                label=f"{label} ({words(terms, doer)})" if terms else label,
                do=[*paying, *choice.get("do", ())],
                doer=doer.id if doer else "",
            )
            offers[option.subject] = option, label, doer
    if offers:
        side = figure.side if figure else table.state.active
        about = words(pick_words(table, effect.get("say")), figure) or now.source
        options, asked = [each for each, _, _ in offers.values()], now.rule != "finds" and figure
        answer = table.choose(Question.CHOICE, side, options, asked or None, about)
        option, label, doer = offers[answer.subject]
        table.emit(Found, now.rule, area_of(table, now), now.source, label)
        _go_on(table, evolve(now, figure=doer), effect, option.do)


def _who_could(table: Table, now: Occasion, choice: Choice) -> Figure | None:
    if "who" not in choice:
        return now.figure
    wanted: Filter = {"self": choice["who"]}
    fit = [f for f in ready(SELECTORS["group"](table, now)) if holds(table, Occasion(f), wanted)]
    return max(fit, key=lambda figure: figure.rep, default=None)


def _go_on(table: Table, now: Occasion, effect: Effect, effects: Sequence[Effect]) -> None:
    if "to" not in effect:
        perform(table, now, effects)
    elif targets := chosen(table, now, effect):
        perform(table, evolve(now, targets=targets), effects)


@effect("push")
def _push(table: Table, now: Occasion, effect: Effect) -> None:
    origin = (now.figure and now.figure.square) or now.square
    for figure in chosen(table, now, effect) if origin and table.state.fight else ():
        for _ in range(effect["push"]):
            if stands(figure) and figure.square != origin:
                push_back(table, now.rule, figure, origin or 0)


@effect("trap")
def _trap(table: Table, now: Occasion, effect: Effect) -> None:
    """A scenario's is for whoever leads, unless it says."""
    named = "to" in effect or now.targets or now.figure
    figures = chosen(table, now, effect) if named else SELECTORS["front"](table, now)
    area = None if table.state.fight else table.state.party.area
    for figure in figures:
        if figure.status is Status.READY:
            level = effect["trap"]
            if level == "rolled":
                level = table.roll_on(table.rules.trap_level, "trap_level")
            spring_trap(table, area, figure, level)


@effect("steal")
def _steal(table: Table, now: Occasion, effect: Effect) -> None:
    _gold(table, now, {"gold": effect["steal"]}, sign=-1)


@effect("gold")
def _gold(table: Table, now: Occasion, effect: Effect, sign: int = 1) -> None:
    amount = effect["gold"]
    gold = amount if isinstance(amount, int) else table.total(dice_of(amount), now.rule)
    gold = max(sign * gold, -table.state.gold)
    table.state.gold += gold
    table.emit(Looted, now.rule, area_of(table, now) or 0, gold, None, None, None)
    table.mode.gold_found(table, gold)


@effect("give")
def _give(table: Table, now: Occasion, effect: Effect) -> None:
    """Unless it says to whom, a hero's power gives to its targets, and any other to the party."""
    theirs = not now.figure or now.figure.side == ENEMY
    takers = [None] if theirs and "to" not in effect else chosen(table, now, effect)
    for taker in takers:
        figure = hand_over(table, effect["give"], taker)
        table.emit(Looted, now.rule, area_of(table, now) or 0, 0, None, effect["give"], figure.id)


@effect("loot")
def _loot(table: Table, now: Occasion, effect: Effect) -> None:
    if item := pick_item(table, effect["loot"]):
        _give(table, now if "to" in effect else evolve(now, figure=None), effect | {"give": item})


@effect("reveal")
def _reveal(table: Table, now: Occasion, effect: Effect) -> None:
    if effect["reveal"] == "weakness":
        overhear(table)
    if table.fixed_map or effect["reveal"] == "weakness":
        return
    if effect["reveal"] is True:
        draw_outlines(table, now.rule)
    if effect["reveal"]:
        draw_every_secret_door(table, now.rule)


@effect("wanderers")
def _wanderers(table: Table, now: Occasion, effect: Effect) -> None:
    party = table.state.party
    if effect["wanderers"] and party.ready and party.area is not None and now.on != "comes_home":
        draw_pef(table, now.rule)


@effect("sentry")
def _sentry(table: Table, now: Occasion, effect: Effect) -> None:
    if effect["sentry"]:
        table.state.help_due.insert(0, table.state.turn)


@effect("fail")
def _fail(table: Table, now: Occasion, effect: Effect) -> None:
    state = table.state
    if not state.objective_lost:
        state.objective_met, state.objective_lost = False, True
        table.emit(ObjectiveChanged, now.rule, False, effect["fail"])


@effect("lighten")
def _lighten(table: Table, now: Occasion, effect: Effect) -> None:
    table.lightened += effect["lighten"]


@effect("count")
def _count(table: Table, now: Occasion, effect: Effect) -> None:
    counters, name = table.state.counters, effect["count"]
    if name == ALARM and has_an_alarm(table):
        change_alarm(table, effect.get("add", 1), now.source)
        return
    counters[name] = counters.get(name, 0) + effect.get("add", 1)
    table.emit(Counted, now.rule, name, counters[name])
