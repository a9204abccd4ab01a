"""How a quest stands, and what changes that."""

from attrs import Factory, define

from skirmish.engine.view import View
from skirmish.model.mode_settings import ModeState
from skirmish.modes.quest.events import QuestNews, QuestTold
from skirmish.rules.effects.objectives import all_met
from skirmish.rules.table import Table


@define(eq=False)
class QuestState(ModeState):
    tag = "quest"
    sites: list[int] = Factory(list)
    """The plan's areas where there is work still to do. No player is shown them."""
    done: int = 0
    """Chambers cleared, areas mapped, captives in tow, or passes of the rite."""
    needed: int = 0
    captives: list[str] = Factory(list)
    """The freed who are still alive."""
    bearer: str | None = None
    """Who has the relic."""
    last_turn: int | None = None
    """Of a deadline."""
    achieved: bool = False
    """The goal is, whatever else the scenario's objectives ask."""
    cells: tuple[int, ...] = ()
    """The plan's areas among which the captives were shared out."""


def progress_of(game: Table | View) -> QuestState:
    progress = game.state.mode if isinstance(game, Table) else game.mode_state
    assert isinstance(progress, QuestState)
    return progress


def tell(table: Table, rule: str, text: str, figure: str | None = None) -> None:
    table.emit(QuestTold, rule, QuestNews.PROGRESS, text, figure)


def settled(game: Table | View) -> bool:
    facts = game.state if isinstance(game, Table) else game
    return facts.objective_met or facts.objective_lost or progress_of(game).achieved


def succeed(table: Table, rule: str, text: str, figure: str | None = None) -> None:
    progress_of(table).achieved = True
    table.state.objective_met = all_met(table)
    table.emit(QuestTold, rule, QuestNews.MET, text, figure)


def fail(table: Table, rule: str, text: str, figure: str | None = None) -> None:
    table.state.objective_met, table.state.objective_lost = False, True
    table.emit(QuestTold, rule, QuestNews.LOST, text, figure)
