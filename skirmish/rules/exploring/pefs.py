"""Who is at home in a new chamber: sentries, and the lair's Possible Enemy Forces."""

from string import ascii_uppercase

from skirmish.model.events import PefResolved, PefSought, Tested
from skirmish.model.results import Force, PefResult, Sentries
from skirmish.model.state import Group, State
from skirmish.rules.figures.mustering import how_many, muster, new_band
from skirmish.rules.table import Table


def name_pef(state: State) -> str:
    """A, B, C and so on; after Z come A2, B2 ..."""
    lap, letter = divmod(state.pefs_named, len(ascii_uppercase))
    state.pefs_named += 1
    return ascii_uppercase[letter] + (str(lap + 1) if lap else "")


def chamber_number(table: Table) -> int:
    """The chambers found so far, and more for each door that was heard to break."""
    return table.state.chambers + table.rules.pefs.broken_door * table.state.broken_doors


def stock_chamber(table: Table, area: int, last_chance: bool = False) -> Group | None:
    """Roll for all that the newest chamber holds, which is one group.

    On its `last_chance` the main body is here, if it has not been met.
    """
    state = table.state
    band: Group | None = None

    def add(force: Force, budget: int) -> None:
        nonlocal band
        band = band or new_band(table)
        band.area, band.has_loot = area, True
        muster(table, band, force, budget)

    if not state.sentries_met and (budget := sentries(table)):
        state.sentries_met = True
        add(Force.SENTRIES, budget)
    for pef in pefs_here(table):
        result = resolve_pef(table, pef)
        if result is not PefResult.FALSE_ALARM:
            add(Force(result.value), how_many(table, Force(result.value)))
    if (last_chance and not state.main_body_met) or (not state.pefs and _main_body_is_due(table)):
        add(Force.MAIN_BODY, how_many(table, Force.MAIN_BODY))
    return band


def sentries(table: Table) -> int:
    """Test the lair's alertness, and return the CV of the sentries that are posted."""
    state, rules = table.state, table.rules.alertness
    target = rules.target + rules.broken_door * state.broken_doors
    if state.chambers == 1:
        target += rules.first_chamber
    roll = table.pass_test("alertness", None, target)
    result = rules[roll.score]
    table.emit(Tested, "alertness", None, roll, result)
    if result is Sentries.SENTRIES:
        return table.total(rules.sentries_cv, "alertness")
    # Any one figure meets a budget of 1.
    return 1 if result is Sentries.ONE_SENTRY else 0


def pefs_here(table: Table) -> list[str]:
    state, number = table.state, chamber_number(table)
    here = []
    for pef in state.pefs:
        die = table.d6("pefs", None)
        table.emit(PefSought, "pefs", pef, die, number, die <= number)
        if die <= number:
            here.append(pef)
    state.pefs = [pef for pef in state.pefs if pef not in here]
    return here


def resolve_pef(table: Table, pef: str, wandering: bool = False) -> PefResult:
    rule, chart = ("wandering", table.rules.wandering) if wandering else ("pefs", table.rules.pefs)
    roll = table.pass_test(rule, None, table.setup.scenario.encounter_rating)
    result: PefResult = chart[roll.score]
    if result is PefResult.MAIN_BODY and not _main_body_is_due(table):
        result = PefResult.STRAGGLERS
    table.emit(PefResolved, rule, pef, wandering, roll, result)
    return result


def _main_body_is_due(table: Table) -> bool:
    state = table.state
    return not state.main_body_met and state.chambers >= table.rules.pefs.main_body_from
