"""Who leads, who goes first, and who is sent for."""

from collections.abc import Iterable, Sequence

from skirmish.model.decisions import Option, Verb
from skirmish.model.events import Reordered
from skirmish.model.results import Status
from skirmish.model.state import Figure, Group
from skirmish.rules.table import Table

_STAR = 2000
_BIG_BAD = 1000
"""What each counts for in choosing a leader: more than any Rep."""


def ready(figures: Iterable[Figure]) -> list[Figure]:
    return [figure for figure in figures if figure.status is Status.READY]


def leader_among(figures: Iterable[Figure]) -> Figure:
    """Of ready figures, the Star with the highest Rep, else the Big Bad, else the highest Rep."""
    best, best_rank = None, -1
    for figure in figures:
        rank = figure.rep
        if figure.profile.star:
            rank += _STAR
        elif figure.big_bad:
            rank += _BIG_BAD
        if rank > best_rank:
            best, best_rank = figure, rank
    assert best is not None, "nobody is left to lead"
    return best


def leader(group: Group) -> Figure:
    if group.led_by is None:
        group.led_by = leader_among(group.ready)
    return group.led_by


def first_standing(groups: Sequence[Group]) -> Group:
    """The first that has anybody on their feet; failing all, the very first."""
    for group in groups:
        if group.ready:
            return group
    return groups[0]


def in_the_lead(group: Group) -> Figure:
    return group.ready[0]


def specialist(group: Group) -> Figure:
    """The best Thief, else the best figure."""
    return max(group.ready, key=lambda f: (f.abilities.thief, f.rep))


def fall_in(group: Group, named: Sequence[str]) -> None:
    """Form a marching order: the `named` figures, then fighters, with casters behind."""

    def place(figure: Figure) -> tuple[int, bool, bool]:
        abilities = figure.abilities
        rank = named.index(figure.name) if figure.name in named else len(named)
        return rank, abilities.caster, not abilities.fighter

    group.figures.sort(key=place)
    group.count_off()


def reorder_option(group: Group) -> list[Option]:
    ids = tuple([figure.id for figure in group.ready])
    return [Option(Verb.ORDER, choices=ids, many=True)] if len(ids) > 1 else []


def reorder(table: Table, group: Group, front: Sequence[str]) -> None:
    """Bring these figures to the front, in this order. It takes no time."""
    group.figures.sort(key=lambda f: front.index(f.id) if f.id in front else len(front))
    group.count_off()
    table.emit(Reordered, "marching_order", group.id, tuple(f.id for f in group.figures))


def takes_orders(figure: Figure, group: Group) -> bool:
    """One who cowers does only when there is nobody on the field to fight for it."""
    return not figure.abilities.cowers or all(each.abilities.cowers for each in group.on_map)
