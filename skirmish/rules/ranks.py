"""Who leads, who goes first, and who is sent for."""

from collections.abc import Iterable, Sequence

from skirmish.model.decisions import Option, Verb
from skirmish.model.events import Reordered
from skirmish.model.results import Status
from skirmish.model.state import Figure, Group
from skirmish.rules.table import Table

_READY = Status.READY
"""Looking a member up on its enum is most of the cost of these, the busiest loops in the game."""
_STAR, _BIG_BAD = 2000, 1000
"""What each counts for in choosing a leader: more than any Rep."""


def ready(figures: Iterable[Figure]) -> list[Figure]:
    return [figure for figure in figures if figure.status is _READY]


def on_map(figures: Iterable[Figure]) -> list[Figure]:
    """The ready figures that are not in reserve."""
    return [figure for figure in figures if figure.status is _READY and figure.square is not None]


def any_ready(figures: Iterable[Figure]) -> bool:
    for figure in figures:  # noqa: SIM110 - a generator costs five times as much
        if figure.status is _READY:
            return True
    return False


def any_on_map(figures: Iterable[Figure]) -> bool:
    for figure in figures:  # noqa: SIM110
        if figure.status is _READY and figure.square is not None:
            return True
    return False


def leader(figures: Iterable[Figure]) -> Figure:
    """The ready Star with the highest Rep, else the Big Bad, else the highest Rep."""
    best, best_rank = None, -1
    for figure in figures:
        if figure.status is _READY:
            rank = figure.rep
            if figure.profile.star:
                rank += _STAR
            elif figure.big_bad:
                rank += _BIG_BAD
            if rank > best_rank:
                best, best_rank = figure, rank
    assert best is not None, "nobody is left to lead"
    return best


def in_the_lead(group: Group) -> Figure:
    return ready(group.figures)[0]


def specialist(table: Table, group: Group) -> Figure:
    """The best Thief, else the best figure."""
    return max(ready(group.figures), key=lambda f: (table.abilities[f.id].thief, f.rep))


def fall_in(table: Table, group: Group, named: Sequence[str]) -> None:
    """Form a marching order: the `named` figures, then fighters, with casters behind."""

    def place(figure: Figure) -> tuple[int, bool, bool]:
        abilities = table.abilities[figure.id]
        rank = named.index(figure.name) if figure.name in named else len(named)
        return rank, abilities.caster, not abilities.fighter

    group.figures.sort(key=place)


def reorder_option(group: Group) -> list[Option]:
    ids = tuple([figure.id for figure in group.figures if figure.status is _READY])
    return [Option(Verb.ORDER, choices=ids, many=True)] if len(ids) > 1 else []


def reorder(table: Table, group: Group, front: Sequence[str]) -> None:
    """Bring these figures to the front, in this order. It takes no time."""
    group.figures.sort(key=lambda f: front.index(f.id) if f.id in front else len(front))
    table.emit(Reordered, "marching_order", group.id, tuple(f.id for f in group.figures))
