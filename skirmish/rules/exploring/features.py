"""Shrines, oracles and prisoners. The party may turn to each once."""

from skirmish.model.decisions import Verb
from skirmish.model.events import Tested
from skirmish.model.plan import Feature
from skirmish.model.results import Omen, Rescue
from skirmish.model.state import Figure
from skirmish.rules.exploring.entering import gain
from skirmish.rules.exploring.mapping import draw_every_secret_door, draw_outlines
from skirmish.rules.exploring.wandering import draw_pef
from skirmish.rules.figures.leaders import leader
from skirmish.rules.figures.wounds import lose_rep
from skirmish.rules.table import Table

VERBS = {Feature.SHRINE: Verb.PRAY, Feature.ORACLE: Verb.ASK, Feature.PRISONER: Verb.FREE}


def use_feature(table: Table, area: int) -> None:
    site, figure = table.state.sites[area], leader(table.state.party)
    feature, site.feature = site.feature, None
    match feature:
        case Feature.SHRINE:
            _pray(table, figure)
        case Feature.ORACLE:
            _ask_oracle(table, figure)
        case Feature.PRISONER:
            _free_prisoner(table, area)


def _pray(table: Table, figure: Figure) -> None:
    roll = table.pass_test("shrine", figure, figure.rep)
    omen = table.rules.shrine[roll.score]
    table.emit(Tested, "shrine", figure.id, roll, omen)
    if omen is Omen.BLESSED:
        # The end of a fight ends any Defend.
        table.defend(table.state.party, table.setup.scenario.turn_limit)
    elif omen is Omen.CURSED:
        lose_rep(table, "shrine", figure)


def _ask_oracle(table: Table, figure: Figure) -> None:
    roll = table.pass_test("oracle", figure, figure.rep)
    answers = roll.score >= table.rules.oracle.passes
    table.emit(Tested, "oracle", figure.id, roll, "answers" if answers else "silent")
    if answers:
        draw_outlines(table, "oracle")
        draw_every_secret_door(table, "oracle")


def _free_prisoner(table: Table, area: int) -> None:
    rules = table.rules.prisoner
    if table.roll_on(rules, "prisoner") is Rescue.REWARD:
        gain(table, "prisoner", area, table.total(rules.reward, "prisoner"))
    else:
        draw_pef(table, "prisoner")
