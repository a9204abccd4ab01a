"""Monsters that follow a habit in place of their orders."""

from skirmish.model.decisions import Answer, Verb
from skirmish.model.powers import Purpose
from skirmish.model.results import Status
from skirmish.model.state import Figure, square_of
from skirmish.modes.coop.drawing import roll_among
from skirmish.modes.coop.events import Indulged, Robbed
from skirmish.modes.coop.settings import CoopSettings, Habit
from skirmish.rules.combat.actions import carry_out, deeds
from skirmish.rules.combat.movement import foes_beside, on_the_spot, stands, within_a_move
from skirmish.rules.figures.leaders import leader
from skirmish.rules.figures.wounds import set_status
from skirmish.rules.table import Table

_HABITS = {habit.value: habit for habit in Habit}


def habit_of(figure: Figure) -> Habit | None:
    return next((_HABITS[trait] for trait in figure.profile.traits if trait in _HABITS), None)


def indulges(table: Table, options: CoopSettings, figure: Figure) -> bool:
    """Returns True if its habit has taken the figure's move and action."""
    habit = habit_of(figure)
    if habit is None or not stands(figure) or not table.hostile[figure.side]:
        return False
    engaged = foes_beside(table, figure.side, square_of(figure))
    match habit:
        case Habit.BLOODTHIRSTY | Habit.HATEFUL:
            return _pick_on(table, figure, habit, engaged)
        case Habit.DISTRACTED if not engaged:
            faces = ["wanders"] * options.distracted_on + ["holds"] * (6 - options.distracted_on)
            if roll_among(table, "habits", "attention", faces) < options.distracted_on:
                table.emit(Indulged, "habits", figure.id, habit)
                return True
        case Habit.GREEDY if engaged and table.state.gold:
            gold = max(0, min(table.state.gold, table.total(options.snatch, "habits")))
            table.state.gold -= gold
            table.emit(Robbed, "habits", figure.id, gold)
            set_status(table, "habits", figure, Status.FLED)
            return True
        case Habit.MINDLESS if not engaged:
            table.emit(Indulged, "habits", figure.id, habit)
            carry_out(table, figure, Answer(Verb.ADVANCE), on_the_spot(table, figure))
            return True
    return False


def _pick_on(table: Table, figure: Figure, habit: Habit, engaged: list[Figure]) -> bool:
    """The bloodthirsty go for the weakest that they can get at, and the hateful for the leader."""
    reach = on_the_spot(table, figure) if engaged else within_a_move(table, figure)
    wanted = (Verb.FIGHT,) if engaged else (Verb.USE, Verb.SHOOT, Verb.FIGHT)
    harms = ["", *(can.name for can in figure.abilities.actions if can.purpose & Purpose.HARM)]
    attacks = [
        deed
        for deed in deeds(table, figure, reach, may_aid=False)
        if deed.verb in wanted and deed.action in harms and deed.subject in table.figures
    ]
    if habit is Habit.HATEFUL:
        hated = leader(table.state.party).id
        attacks = [attack for attack in attacks if attack.subject == hated]
    if not attacks:
        return False
    attack = min(attacks, key=lambda attack: table.figures[attack.subject].rep)
    table.emit(Indulged, "habits", figure.id, habit, attack.subject)
    carry_out(table, figure, attack.answer(), reach)
    return True
