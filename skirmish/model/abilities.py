"""What a figure's weapons and traits add up to. `rules.abilities` does the adding."""

from attrs import frozen

from skirmish.model.rulebook import Weapon

Modifiers = tuple[tuple[str, int], ...]
"""Dice added to a pool, each with its reason."""
Grip = tuple[int, Modifiers]
"""The Impact and the extra dice of the weapon that a figure takes up for a round of melee."""


@frozen(eq=False)
class Abilities:
    """A profile as the procedures need it."""

    ac: int
    move: int
    crew: int
    impact_bonus: int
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
    shooting_dice: Modifiers
    casting_dice: Modifiers
    wills_dice: Modifiers
    pack_dice: Modifiers
    large_dice: int
    terror_dice: int
    guard_dice: Modifiers
    ward_dice: Modifiers
    undead_dice: Modifiers
    undead: bool
    spells: int
    """0 for no limit."""
    lighter_wounds: str | None
    """The trait that does it, as with `ignores_traps`."""
    ignores_traps: str | None
    melee_minimum: int
    wills_successes: int
    fearless: bool
    shield: bool
    caster: bool
    healer: bool
    thief: bool
    potion: str | None
    """The trait that is used up when it gives a potion."""
    fighter: bool
    """Its place is in melee, not behind it."""
