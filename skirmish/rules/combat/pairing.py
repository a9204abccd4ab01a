"""Sorting figures in contact into melees of one against one, two or three."""

from skirmish.model.state import Figure

Contacts = dict[Figure, list[Figure]]
"""For each figure of the active group, the enemies it touches, the one it would rather first."""
Bout = tuple[list[Figure], list[Figure]]
"""One melee: the active group's figures, and their enemies. At least one side is a lone figure."""


def pair_off(contacts: Contacts, most: int) -> list[Bout]:
    """Make as many pairs as can be made. Those left over join a melee beside them, or wait."""
    partner: dict[Figure, Figure] = {}
    spare = []
    for figure in contacts:
        if (foe := contacts[figure][0]) not in partner:
            partner[foe] = figure
        elif not _find_partner(figure, contacts, partner, set()):
            spare.append(figure)
    bout_of: dict[Figure, Bout] = {}
    bouts = []
    for foe in partner:
        bout_of[partner[foe]] = bout_of[foe] = bout = ([partner[foe]], [foe])
        bouts.append(bout)
    _join_in(spare, contacts, bout_of, most)
    return bouts


def _join_in(
    spare: list[Figure], contacts: Contacts, bout_of: dict[Figure, Bout], most: int
) -> None:
    # No pair gains a figure on both sides: those two would have made one more pair.
    for figure in spare:
        for foe in contacts[figure]:
            if len(friends := bout_of[foe][0]) < most:
                friends.append(figure)
                break
    for figure in contacts:
        for foe in contacts[figure]:
            if foe not in bout_of and len(friends := bout_of[figure][1]) < most:
                friends.append(foe)
                bout_of[foe] = bout_of[figure]


def _find_partner(
    figure: Figure, contacts: Contacts, partner: dict[Figure, Figure], asked: set[Figure]
) -> bool:
    """Take a free enemy, or one whose partner can find another: Kuhn's matching."""
    foes = contacts[figure]
    for foe in foes:
        if foe not in partner:
            partner[foe] = figure
            return True
    for foe in foes:
        if foe not in asked:
            asked.add(foe)
            if _find_partner(partner[foe], contacts, partner, asked):
                partner[foe] = figure
                return True
    return False
