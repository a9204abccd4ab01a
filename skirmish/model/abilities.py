"""What a figure's weapons and traits add up to. `rules.abilities` does the adding."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import frozen

from skirmish.model.powers import Action, Modifier, Purpose, Tactic, Trigger
from skirmish.model.rulebook import Weapon

Modifiers = tuple[tuple[str, int], ...]
"""Dice added to a pool, each with its reason."""
Grip = tuple[int, Modifiers]
"""The Impact and the extra dice of the weapon that a figure takes up for a round of melee."""


Reasoned = tuple[str, Modifier]
"""A modifier, after the reason that is given for it."""


class Fixed(Modifiers):
    """One reason and a count of dice, which is the whole pool."""


class Granted(NamedTuple):
    name: str
    action: Action
    source: str
    """The trait that grants it."""
    reach: int
    """In inches. With 0 it is done to itself, or to a friend whom it walks up to."""
    purpose: Purpose
    by_hand: bool
    """It walks up to the friend."""
    limited: bool
    """By its uses, or by its trait's charges."""


@frozen(eq=False)
class Abilities:
    """A profile as the procedures need it."""

    ac: int
    move: int
    crew: int
    arms: tuple[tuple[str, Weapon], ...]
    """What it can fight with in melee: never nothing."""
    grips: tuple[tuple[Grip, ...], ...]
    """Its choice among them, by whether it is blooded and then by whether it is cramped."""
    two_handed: bool
    shots: tuple[tuple[str, int], ...]
    """At each inch of its range, the missile weapon that hits hardest, and its Impact."""
    range: int
    """Of its longest missile weapon; 0 without one."""
    melee_dice: Modifiers
    """These five, like the numbers above, have the modifiers that always apply."""
    shooting_dice: Modifiers
    casting_dice: Modifiers
    wills_dice: Modifiers
    resist_dice: Modifiers
    varying: Mapping[str, Sequence[Reasoned]]
    """By stat, its modifiers that depend on the occasion, or that set a value."""
    imposed: Mapping[str, Sequence[Reasoned]]
    """By stat, its modifiers of its opponents' values."""
    steady: bool
    """None of those depends on more than who is fighting whom."""
    held: frozenset[str]
    """Its traits and conditions."""
    immune: frozenset[str]
    triggers: Mapping[str, Sequence[tuple[str, str, Trigger]]]
    """By moment, each after its key and its trait."""
    actions: tuple[Granted, ...]
    tactic: tuple[str, Tactic] | None
    """After the trait that gives it: of several, the last."""
    able: bool
    """It may act."""
    spell_range: int
    """Of the harmful spells that it can cast again and again, and so hangs back for."""
    spells: int
    """0 for no limit."""
    lighter_wounds: str | None
    """The trait that does it, as with `ignores_traps`."""
    ignores_traps: str | None
    initiative: int
    melee_minimum: int
    wills_successes: int
    fearless: bool
    cowers: bool
    first_shot: bool
    steals: bool
    bless_dice: int
    shield: bool
    caster: bool
    healer: bool
    thief: bool
    fighter: bool
    """Its place is in melee, not behind it."""
