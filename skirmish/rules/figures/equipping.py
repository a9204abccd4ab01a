"""What an item would do for a figure, read from the abilities that it would have with it."""

from functools import lru_cache

from attrs import asdict, evolve

from skirmish.model.abilities import Abilities
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.rules.figures.abilities import abilities_under

_WEAPONRY = ("held", "arms", "grips", "two_handed", "shots", "range", "fighter")


def carrying(profile: Profile, item: str, rules: Rulebook) -> Profile:
    if item in rules.weapons:
        return evolve(profile, weapons=(*profile.weapons, item))
    return evolve(profile, traits=(*profile.traits, item))


@lru_cache(maxsize=4096)
def does_something(profile: Profile, item: str, rules: Rulebook) -> bool:
    """Kit that changes nobody's abilities, like a house rule's rope, is the player's to use."""
    before, after = (
        abilities_under(rules)(p, ()) for p in (profile, carrying(profile, item, rules))
    )
    if item in rules.weapons:
        return _outdoes(after, before, rules)
    trait = rules.traits[item]
    if trait.kind is TraitKind.SPELL:
        return before.caster and len(after.actions) > len(before.actions)
    if trait.charges_in_all or item in profile.traits:
        return bool(trait.charges_in_all)
    if item not in after.held:
        return False  # Its slot is taken.
    if _gifts(after) != _gifts(before):
        return True
    anybody = Profile("", 1)
    plain = (abilities_under(rules)(p, ()) for p in (anybody, carrying(anybody, item, rules)))
    return _all_of(next(plain)) == _all_of(next(plain))


def _all_of(abilities: Abilities) -> dict[str, object]:
    return asdict(abilities, recurse=False, filter=lambda field, _: field.name != "held")


def _gifts(abilities: Abilities) -> dict[str, object]:
    """All but its weapons, and but the dice for what it cannot do."""
    idle = [*_WEAPONRY, *["shooting_dice", "first_shot"] * (not abilities.range)]
    idle += ["casting_dice", "spells"] * (not abilities.caster)
    return asdict(abilities, recurse=False, filter=lambda field, _: field.name not in idle)


def _outdoes(one: Abilities, other: Abilities, rules: Rulebook) -> bool:
    """In any round of melee, at any range, or by leaving a hand for its shield."""
    scores = zip(_prowess(one, rules), _prowess(other, rules), strict=False)
    return one.range > other.range or any(ours > theirs for ours, theirs in scores)


def _prowess(abilities: Abilities, rules: Rulebook) -> list[int]:
    scores: list[int] = [
        abilities.shield,
        not rules.movement.diagonals and any(weapon.long for _, weapon in abilities.arms),
    ]
    for grips in abilities.grips:
        for impact, dice in grips:
            scores += [impact, sum(count for _, count in dice)]
    return scores + [impact for _, impact in abilities.shots]
