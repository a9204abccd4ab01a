"""To whom an effect is done."""

from collections.abc import Callable, Iterable, Sequence

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import INCHES
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Effect
from skirmish.model.results import Status
from skirmish.model.state import Figure, Group
from skirmish.rules.figures.leaders import leader_among, specialist
from skirmish.rules.table import Table


def chosen(table: Table, occasion: Occasion, effect: Effect) -> Sequence[Figure]:
    """Left out, it is the targets, or else `self`; and for a scenario, the heroes."""
    if "to" in effect:
        if table.setup.refereed and effect["to"] == "adjacent" and table.state.fight:
            centre = occasion.figure or next(iter(occasion.others), None)
            if occasion.beside is None:
                occasion.beside = ask_who_is_near(table, centre, 1) if centre else []
            return occasion.beside
        return SELECTORS[effect["to"]](table, occasion)
    return occasion.targets or ([occasion.figure] if occasion.figure else _heroes(table, occasion))


def ready(figures: Iterable[Figure]) -> list[Figure]:
    return [figure for figure in figures if figure.status is Status.READY]


def _present(groups: Iterable[Group]) -> list[Figure]:
    """In marching order. The fallen are still there, unlike the dead and the fled."""
    there = (Status.READY, Status.OUT)
    return [figure for group in groups for figure in group.figures if figure.status in there]


def _group(table: Table, occasion: Occasion) -> Group:
    return table.state.groups[occasion.figure.group] if occasion.figure else table.state.party


def _heroes(table: Table, occasion: Occasion) -> list[Figure]:
    return _present([table.state.party])


def _enemies(table: Table, occasion: Occasion) -> list[Figure]:
    state, side = table.state, _group(table, occasion).side
    if not state.fight:
        return _heroes(table, occasion) if state.active in state.enemies[side] else []
    return [figure for group in table.sides.against[side] for figure in group.on_map]


def _adjacent(table: Table, occasion: Occasion) -> list[Figure]:
    """Of either side; between fights, those next to it in the marching order."""
    figure, here = occasion.figure, occasion.square
    if not table.state.fight:
        order = _group(table, occasion).ready
        place = order.index(figure) if figure in order else None
        return [each for n, each in enumerate(order) if place is not None and abs(n - place) == 1]
    if here := (figure and figure.square) or here:
        return [each for each in around(table, here, 1) if each is not figure]
    return []


def around(table: Table, square: int, inches: int) -> list[Figure]:
    """All who stand within so many inches of a square, with no wall between."""
    if table.setup.refereed:
        there = (figure for group in table.fighting() for figure in group.on_map)
        return [figure for figure in there if figure.square == square or figure.id in table.nearby]
    sees = table.grid.board.sees
    return [
        figure
        for group in table.fighting()
        for figure in group.on_map
        if figure.square
        and INCHES[figure.square - square] <= inches
        and (figure.square == square or sees(square, figure.square))
    ]


def ask_who_is_near(table: Table, centre: Figure, inches: int) -> list[Figure]:
    """On a real table only the player can tell."""
    others = [each for group in table.fighting() for each in group.on_map if each is not centre]
    options = [Option(Verb.CHOOSE, "1", label="Nobody")]
    options += [Option(Verb.NEAR, "", tuple(f.id for f in others), many=True)] * bool(others)
    about = f'Who is within {inches}" of {centre.name}, with no wall between?'
    named = table.choose(Question.MEASURE, table.state.active, options, centre, about).arguments
    return [figure for figure in others if figure.id in named]


def _leader(figures: Sequence[Figure]) -> list[Figure]:
    return [leader_among(figures)] if figures else []


def _best(table: Table, occasion: Occasion, at: Callable[[Figure], int]) -> list[Figure]:
    """Of the group. Rep settles a tie."""
    return sorted(_group(table, occasion).ready, key=lambda f: (-at(f), -f.rep))[:1]


def _friends(table: Table, occasion: Occasion) -> list[Figure]:
    names = occasion.figure.profile.friends if occasion.figure else ()
    return [each for each in _present([_group(table, occasion)]) if each.profile.name in names]


SELECTORS: dict[str, Callable[[Table, Occasion], Sequence[Figure]]] = {
    "self": lambda table, now: [now.figure] if now.figure else [],
    "other": lambda table, now: now.others,
    "target": lambda table, now: now.targets or now.others,
    "group": lambda table, now: _present([_group(table, now)]),
    "followers": lambda table, now: [f for f in _group(table, now).ready if f is not now.figure],
    "adjacent": _adjacent,
    "leader": lambda table, now: _leader(_group(table, now).ready),
    "front": lambda table, now: _group(table, now).ready[:1],
    "heroes": _heroes,
    "friends": _friends,
    "enemies": _enemies,
    "specialist": lambda table, now: [specialist(g) for g in [_group(table, now)] if g.ready],
    "fastest": lambda table, now: _best(table, now, lambda f: f.abilities.move),
    "holiest": lambda t, now: _best(t, now, lambda f: f.abilities.healer or f.abilities.caster),
    "chief": lambda table, now: _leader(ready(_enemies(table, now))),
}
