"""Sorting figures in contact into melees of one against one, two or three."""

from typing import NamedTuple

from skirmish.model.state import Figure

Contacts = dict[Figure, list[Figure]]
"""For each figure of the active group, the enemies it touches, the one it would rather first."""


class Bout(NamedTuple):
    """One melee. At least one of its sides is a lone figure."""

    active: list[Figure]
    others: list[Figure]


def pair_off(contacts: Contacts, most: int) -> list[Bout]:
    """Make as many pairs as can be made. Those left over join a melee beside them, or wait."""
    partner: dict[Figure, Figure] = {}
    for figure in contacts:
        _find_partner(figure, contacts, partner, set())
    bouts = [Bout([figure], [foe]) for foe, figure in partner.items()]

    spare_foes: Contacts = {}
    for figure, foes in contacts.items():
        for foe in foes:
            if foe not in partner:
                spare_foes.setdefault(foe, []).append(figure)
    if not spare_foes and len(bouts) == len(contacts):
        return bouts
    bout_of = {figure: bout for bout in bouts for figure in (*bout.active, *bout.others)}
    spare = {figure: foes for figure, foes in contacts.items() if figure not in bout_of}

    # No pair gains a figure on both sides: those two would have made one more pair.
    for figure, foes in spare.items():
        _join(figure, [bout_of[foe].active for foe in foes], most)
    for foe, figures in spare_foes.items():
        _join(foe, [bout_of[figure].others for figure in figures], most)
    return bouts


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


def _join(figure: Figure, friends_beside: list[list[Figure]], most: int) -> None:
    for friends in friends_beside:
        if len(friends) < most:
            friends.append(figure)
            return
