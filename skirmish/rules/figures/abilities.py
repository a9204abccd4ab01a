"""What a figure's weapons and traits add up to, and what that makes it worth."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from attrs import evolve

from skirmish.model.abilities import Abilities, Grip, Modifiers
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.model.state import Figure

CREW = re.compile(r"crew ([1-9])")
"""The one trait that takes a number: how many wounds put the figure out."""


def _traits(profile: Profile, rules: Rulebook) -> dict[str, Trait]:
    """Each trait once: a second shield or magic weapon adds nothing."""
    return {name: rules.traits[name] for name in profile.traits if not CREW.fullmatch(name)}


def _crew(profile: Profile) -> int:
    return max((int(crew[1]) for crew in map(CREW.fullmatch, profile.traits) if crew), default=1)


def _grip(
    arms: Sequence[tuple[str, Weapon]], bonus: int, rules: Rulebook, blooded: bool, cramped: bool
) -> Grip:
    """The weapon that hits hardest this round, or failing that rolls the most dice."""
    best: tuple[int, int, Modifiers] = (-1, 0, ())
    for name, weapon in arms:
        impact, dice = weapon.impact, 0
        modifiers: Modifiers = ()
        if not blooded:
            impact = weapon.first_round_impact or impact
            if dice := weapon.first_round_dice:
                modifiers = ((name, dice),)
        if weapon.two_handed and cramped:
            dice += rules.melee.cramped_dice
            modifiers += (("cramped", rules.melee.cramped_dice),)
        if (impact, dice) > best[:2]:
            best = (impact, dice, modifiers)
    return max(0, best[0] + bonus), best[2]


def _shot(missiles: Sequence[tuple[str, Weapon]], bonus: int, far: int) -> tuple[str, int]:
    impacts = {
        name: weapon.close_impact if far < weapon.close_range else weapon.impact
        for name, weapon in missiles
        if far <= weapon.range
    }
    best = max(impacts, key=impacts.__getitem__)
    return best, max(0, impacts[best] + bonus)


@lru_cache(maxsize=16)
def abilities_under(rules: Rulebook) -> Callable[[Profile], Abilities]:
    """`abilities_of` with a memory. Telling rulebooks apart is slow, so it is done once here."""
    return lru_cache(maxsize=1024)(partial(abilities_of, rules=rules))


def abilities_of(profile: Profile, rules: Rulebook) -> Abilities:
    named = _traits(profile, rules)
    traits = named.values()
    weapons = [(name, rules.weapons[name]) for name in profile.weapons]
    missiles = [(name, weapon) for name, weapon in weapons if weapon.range]
    arms = [
        (name, weapon)
        for name, weapon in weapons
        if not weapon.range and (profile.figure_class.mounted or not weapon.mounted_only)
    ]
    caster = any(trait.caster for trait in traits)
    shoots_first = bool(missiles) and (not arms or "Missile" in profile.figure_class)
    if not arms:
        makeshift = "dagger" if missiles or "Missile" in profile.figure_class else "unarmed"
        arms = [(makeshift, rules.weapons[makeshift])]
    one_handed = [(name, weapon) for name, weapon in arms if not weapon.two_handed]
    shield = bool(one_handed) and any(trait.shield for trait in traits)
    if shield:
        arms = one_handed
    impact_bonus = sum(trait.impact for trait in traits)
    longest = max((weapon.range for _, weapon in missiles), default=0)

    def modifiers(effect: str) -> Modifiers:
        dice = ((name, getattr(trait, effect)) for name, trait in named.items())
        return tuple((name, count) for name, count in dice if count)

    return Abilities(
        ac=max(0, profile.ac + sum(trait.ac for trait in traits)),
        move=max(1, profile.move + sum(trait.move for trait in traits)),
        crew=_crew(profile),
        impact_bonus=impact_bonus,
        arms=tuple(arms),
        grips=tuple(
            tuple(_grip(arms, impact_bonus, rules, blooded, cramped) for cramped in (False, True))
            for blooded in (False, True)
        ),
        two_handed=any(weapon.two_handed for _, weapon in arms),
        shots=tuple(_shot(missiles, impact_bonus, far) for far in range(longest + 1) if missiles),
        range=longest,
        melee_dice=modifiers("melee_dice"),
        shooting_dice=modifiers("shooting_dice"),
        casting_dice=modifiers("casting_dice"),
        wills_dice=modifiers("wills_dice"),
        pack_dice=modifiers("pack_dice"),
        large_dice=sum(trait.large_dice for trait in traits),
        terror_dice=sum(trait.terror_dice for trait in traits),
        guard_dice=modifiers("guard_dice"),
        ward_dice=modifiers("ward_dice"),
        undead_dice=modifiers("undead_dice"),
        undead="undead" in named,
        spells=sum(trait.spells for trait in traits),
        lighter_wounds=next((name for name, trait in named.items() if trait.lighter_wounds), None),
        ignores_traps=next((name for name, trait in named.items() if trait.ignores_traps), None),
        melee_minimum=max((trait.melee_minimum for trait in traits), default=0),
        wills_successes=max((trait.wills_successes for trait in traits), default=0),
        fearless=any(trait.fearless for trait in traits),
        shield=shield,
        caster=caster,
        healer=any(trait.healer for trait in traits),
        thief=any(trait.thief for trait in traits),
        potion=next((name for name, trait in named.items() if trait.potion), None),
        fighter=not caster and not shoots_first,
    )


def as_it_stands(abilities: Abilities, figure: Figure) -> Abilities:
    """With a figure's edge in this fight; and no Caster, once its last spell is gone."""
    if figure.spells_cast >= abilities.spells > 0:
        abilities = evolve(abilities, caster=False, fighter=not abilities.range)
    return evolve(
        abilities,
        melee_dice=abilities.melee_dice + figure.edge,
        shooting_dice=abilities.shooting_dice + figure.edge,
        casting_dice=abilities.casting_dice + figure.edge,
    )


def unknown_kit(profile: Profile, rules: Rulebook) -> list[str]:
    """The weapons and traits of a figure that was made under other rules."""
    weapons = [weapon for weapon in profile.weapons if weapon not in rules.weapons]
    return weapons + [t for t in profile.traits if t not in rules.traits and not CREW.fullmatch(t)]


def formula_cv(profile: Profile, rules: Rulebook) -> int:
    """The Combat Value of a figure whose file gives none."""
    traits = _traits(profile, rules).values()
    extras = sum(trait.cv for trait in traits)
    if profile.figure_class.mounted and not any(trait.large_dice for trait in traits):
        extras += rules.cv.mounted
    if any(rules.weapons[name].range for name in profile.weapons):
        extras += rules.cv.missile
    worth = (profile.rep + profile.ac + extras) * (1 + profile.hardiness) // rules.cv.divisor
    return max(1, worth) * _crew(profile)
