"""A figure's dice and numbers on one occasion: those of its own traits, and of its opponents'.

What always applies is in its abilities already, so most figures need no more than a look there.
"""

from collections.abc import Sequence

from skirmish.model.abilities import Fixed, Modifiers, Reasoned
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Stat
from skirmish.model.state import Figure
from skirmish.rules.effects.filters import Surroundings, holds


def dice_for(
    table: Surroundings,
    stat: Stat,
    figure: Figure,
    usual: Modifiers,
    others: Sequence[Figure] = (),
    means: str = "",
    outnumbered: Figure | None = None,
) -> Modifiers:
    """The `usual` modifiers of a pool, with those that the occasion brings."""
    if stat not in table.imposed and stat not in figure.abilities.varying:
        return usual
    found = _applying(table, stat, figure, others, means, outnumbered)
    fixed: tuple[str, int] | None = None
    for why, modifier in found:
        if "set" not in modifier:
            usual += ((why, modifier.get("add", 0)),)
        elif not fixed or modifier["set"] < fixed[1]:
            fixed = why, modifier["set"]
    return Fixed([fixed]) if fixed else usual


def number_for(
    table: Surroundings,
    stat: Stat,
    figure: Figure,
    usual: int,
    others: Sequence[Figure] = (),
    means: str = "",
    outnumbered: Figure | None = None,
) -> int:
    if stat not in table.imposed and stat not in figure.abilities.varying:
        return usual
    found = [each for _, each in _applying(table, stat, figure, others, means, outnumbered)]
    if not found:
        return usual
    fixed = [modifier["set"] for modifier in found if "set" in modifier]
    return min(fixed) if fixed else max(0, usual + sum(each.get("add", 0) for each in found))


def move_of(table: Surroundings, figure: Figure) -> int:
    can = figure.abilities
    return number_for(table, "move", figure, can.move) if can.move and can.varying else can.move


def _applying(
    table: Surroundings,
    stat: Stat,
    figure: Figure,
    others: Sequence[Figure],
    means: str,
    outnumbered: Figure | None,
) -> list[Reasoned]:
    own, found = figure.abilities.varying.get(stat), []
    if own:
        found = _holding(table, figure, own, others, means, outnumbered)
    if stat not in table.imposed:
        return found
    # A power that several opponents have counts once, at its strongest.
    strongest: dict[str, list[Reasoned]] = {}
    in_full = set()
    for other in others:
        can = other.abilities
        if stat in can.imposed and can not in in_full:
            theirs = _holding(table, other, can.imposed[stat], [figure], means, outnumbered)
            for why in dict(theirs):
                modifiers = [each for each in theirs if each[0] == why]
                strongest[why] = max(strongest.get(why, modifiers), modifiers, key=_weight)
            if len(theirs) == len(can.imposed[stat]):
                in_full.add(can)
    for modifiers in strongest.values():
        found += modifiers
    return found


def _holding(
    table: Surroundings,
    owner: Figure,
    modifiers: Sequence[Reasoned],
    against: Sequence[Figure],
    means: str,
    outnumbered: Figure | None,
) -> list[Reasoned]:
    found = []
    for each in modifiers:
        wanted = each[1].get("if")
        if not wanted or holds(
            table, Occasion(owner, against, "", means, not owner.blooded, outnumbered), wanted
        ):
            found.append(each)
    return found


def _weight(modifiers: Sequence[Reasoned]) -> int:
    return abs(sum(modifier.get("add", 0) for _, modifier in modifiers))
