"""A figure's dice and numbers on one occasion: those of its own traits, and of its opponents'.

What always applies is in its abilities already, so most figures need no more than a look there.
"""

from collections import defaultdict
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
    found = _applying(table, stat, figure, others, means, outnumbered)
    if not found:
        return usual
    if fixed := [(modifier["set"], why) for why, modifier in found if "set" in modifier]:
        dice, why = min(fixed)
        return Fixed([(why, dice)])
    return (*usual, *((why, modifier.get("add", 0)) for why, modifier in found))


def number_for(
    table: Surroundings,
    stat: Stat,
    figure: Figure,
    usual: int,
    others: Sequence[Figure] = (),
    means: str = "",
    outnumbered: Figure | None = None,
) -> int:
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
    def of(
        owner: Figure, modifiers: Sequence[Reasoned], against: Sequence[Figure]
    ) -> list[Reasoned]:
        occasion = Occasion(owner, against, "", means, not owner.blooded, outnumbered)
        return [(why, each) for why, each in modifiers if holds(table, occasion, each.get("if"))]

    own = figure.abilities.varying.get(stat)
    found = of(figure, own, others) if own else []
    imposing = [other for other in others if stat in other.abilities.imposed]
    if not imposing:
        return found
    # A power that several opponents have counts once, at its strongest.
    strongest: dict[str, list[Reasoned]] = {}
    for other in imposing:
        by_reason = defaultdict(list)
        for why, modifier in of(other, other.abilities.imposed[stat], [figure]):
            by_reason[why].append((why, modifier))
        for why, modifiers in by_reason.items():
            strongest[why] = max(strongest.get(why, modifiers), modifiers, key=_weight)
    return found + [each for modifiers in strongest.values() for each in modifiers]


def _weight(modifiers: Sequence[Reasoned]) -> int:
    return abs(sum(modifier.get("add", 0) for _, modifier in modifiers))
