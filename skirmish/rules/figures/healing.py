"""Getting the fallen back on their feet: Healers, potions, and the test after a fight."""

from skirmish.model.events import Tested
from skirmish.model.results import HealingResult, RecoveryResult, Status
from skirmish.model.state import Figure, Group
from skirmish.rules.figures.wounds import die, lose_rep, set_status
from skirmish.rules.table import Table


def heal(table: Table, healer: Figure, patient: Figure) -> None:
    status = patient.status
    roll = table.pass_test("healing", healer, healer.rep)
    result = table.rules.healing[roll.score]
    table.emit(Tested, "healing", healer.id, roll, result, patient.id)
    if patient.status is not status:
        return
    if result is HealingResult.BEYOND_HELP:
        patient.beyond_help = True
        return
    set_status(table, "healing", patient, Status.READY)
    if result is HealingResult.WEAKENED:
        lose_rep(table, "healing", patient)


def tend_the_fallen(table: Table, group: Group) -> None:
    """Each figure that is out tests against its full Rep. Healers are seen to first."""
    fallen = [figure for figure in group.figures if figure.status is Status.OUT]
    for figure in sorted(fallen, key=lambda figure: not figure.abilities.healer):
        if figure.status is not Status.OUT:
            continue
        dice = table.rules.dice.test_dice
        if any(friend.abilities.healer for friend in group.ready):
            dice += table.rules.recovery.healer_dice
        roll = table.pass_test("recovery", figure, figure.profile.rep, dice)
        result = table.rules.recovery[roll.score]
        table.emit(Tested, "recovery", figure.id, roll, result)
        if figure.status is not Status.OUT:
            continue
        if result is RecoveryResult.DEAD:
            die(table, "recovery", figure)
            continue
        set_status(table, "recovery", figure, Status.READY)
        if result is RecoveryResult.WEAKENED:
            lose_rep(table, "recovery", figure)
