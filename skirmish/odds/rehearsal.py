"""Copies of a game's own figures, on its own map and under its own mode, to try an attack on."""

from collections.abc import Sequence
from copy import copy

from attrs import evolve

from skirmish.dice.source import DiceSource, Script
from skirmish.engine.fork import copied
from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Decision
from skirmish.model.state import Figure, square_of
from skirmish.rules.table import Table


class Rehearsal:
    """The game with only its `cast` on the table. Nothing that is done here reaches the game."""

    def __init__(self, view: View, cast: Sequence[Figure]) -> None:
        self._setup, self._state, self._grid = view.to_rehearse()
        self._cast = cast

    def lay(self, dice: DiceSource | None = None) -> Table:
        state, dice = self._state, dice or Script(())
        groups = {name: evolve(group, figures=[]) for name, group in state.groups.items()}
        for figure in self._cast:
            groups[figure.group].figures.append(copy(figure))
        state = evolve(state, groups=groups, fight=copied(state.fight), mode=copied(state.mode))
        return Table(self._setup, state, _any_answer, dice, dice, [], self._grid)

    def set_out(self, table: Table) -> None:
        """Put back all that an attack can change, which is far quicker than laying it again."""
        state = table.state
        groups = [state.groups[name] for name in {figure.group for figure in self._cast}]
        if not all(table.figures[figure.id].status is figure.status for figure in self._cast):
            # A mode has its say only when somebody falls.
            state.mode = copied(self._state.mode)
            state.objective_met = self._state.objective_met
        table.clear()
        table.record_in([])
        for group in groups:
            group.defended_until = self._state.groups[group.id].defended_until
            group.figures = [copy(figure) for figure in self._cast if figure.group == group.id]
            group.count_off()
            for figure in group.figures:
                table.add_figure(figure)
            for figure in group.on_map:
                table.occupy(square_of(figure), figure)


def _any_answer(decision: Decision) -> Answer:
    """Only a Star that is killed is asked anything, and it is out of the fight either way."""
    return decision.options[0].answer()
