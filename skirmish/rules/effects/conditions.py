"""Traits that are gained in play, and how long they last."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from attrs import evolve

from skirmish.model.events import ConditionChanged
from skirmish.model.powers import Lasting, TraitKind
from skirmish.model.state import UNTIL, Figure
from skirmish.rules.table import Table

_USUALLY: dict[TraitKind, Lasting] = {TraitKind.CONDITION: "fight", TraitKind.POWER: "crawl"}


def gain(
    table: Table, rule: str, figures: Iterable[Figure], name: str, lasting: int | Lasting | None
) -> None:
    """Gained again, it lasts until the later of the two ends."""
    lasting = lasting or _USUALLY.get(table.rules.traits[name].kind, "ever")
    gainers, end = [], _end(table, lasting)
    for figure in figures:
        if name in figure.abilities.immune or name in figure.profile.traits:
            continue
        held = dict(figure.conditions)
        if lasting == "ever":
            held.pop(name, None)
            figure.profile = evolve(figure.profile, traits=(*figure.profile.traits, name))
        else:
            held[name] = max(held.get(name, 0), end)
        _hold(table, figure, held)
        gainers.append(figure)
    _tell(table, rule, gainers, name, True)


def lose(
    table: Table,
    rule: str,
    figures: Iterable[Figure],
    name: str,
    after: int | Lasting | None = None,
) -> None:
    losers = []
    for figure in figures:
        held = dict(figure.conditions)
        if after and name in held:
            figure.conditions = tuple((held | {name: min(held[name], _end(table, after))}).items())
            table.wearing_off.add(figure)
        elif not after and name in figure.abilities.held:
            if held.pop(name, None) is None:
                figure.profile = figure.profile.without(name)
            _hold(table, figure, held)
            losers.append(figure)
    _tell(table, rule, losers, name, False)


def wear_off(table: Table) -> None:
    """At the start of a turn, those that were for so many turns."""
    turn, figures = table.state.turn, sorted(table.wearing_off, key=attrgetter("id"))
    _end_all(table, figures, lambda name, until: until < turn)
    table.wearing_off = {figure for figure in figures if figure.conditions}


def end_with(table: Table, figures: Iterable[Figure], moment: str) -> None:
    """Those that last until a fight or a rest is over, or that their trait `ends_on` the moment."""
    traits, now = table.rules.traits, _ENDS.get(moment)
    _end_all(table, figures, lambda name, until: until == now or moment in traits[name].ends_on)


_ENDS = {"fight_ends": UNTIL["fight"], "rests": UNTIL["rest"]}


def _end_all(table: Table, figures: Iterable[Figure], over: Callable[[str, int], bool]) -> None:
    ended: dict[str, list[Figure]] = {}
    for figure in figures:
        for name, until in figure.conditions:
            if over(name, until):
                ended.setdefault(name, []).append(figure)
    for name, holders in ended.items():
        lose(table, "conditions", holders, name)


def _end(table: Table, lasting: int | Lasting) -> int:
    return (
        table.state.turn + lasting - 1
        if isinstance(lasting, int)
        else UNTIL.get(lasting, UNTIL["crawl"])
    )


def _hold(table: Table, figure: Figure, held: dict[str, int]) -> None:
    figure.conditions = tuple(held.items())
    table.add_figure(figure)


def _tell(table: Table, rule: str, figures: list[Figure], name: str, gained: bool) -> None:
    if figures and table.events is not None:
        trait, ids = table.rules.traits[name], tuple(figure.id for figure in figures)
        table.emit(ConditionChanged, rule, ids, name, gained, trait.mark, trait.harmful)
