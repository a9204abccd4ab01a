"""What a figure's weapons and traits add up to, and what that makes it worth."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from attrs import evolve

from skirmish.model.abilities import Abilities, Granted, Grip, Modifiers, Reasoned
from skirmish.model.powers import Purpose, Trigger
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook, Trait, Weapon
from skirmish.model.state import Figure
from skirmish.rules.figures.purposes import aim_of
from skirmish.rules.figures.short_keys import grants_of, modifiers_of

CREW = re.compile(r"crew ([1-9])")
"""The one trait that takes a number: how many wounds put the figure out."""
_BEST_OF = (
    *("initiative", "melee_minimum", "wills_successes", "bless_dice", "first_shot"),
    *("steals", "cowers", "fearless", "healer", "thief"),
)
"""The keys of a trait that do not add up: a figure has the highest."""
_PLAIN = Trait()
_STEADY = frozenset(
    (
        "self",
        "other",
        "any",
        "all",
        "not",
        "with",
        "first_round",
        "has",
        "lacks",
        "outnumbered",
        "able",
        "casts",
    )
)


def _traits(profile: Profile, rules: Rulebook, conditions: Sequence[str] = ()) -> dict[str, Trait]:
    """Each trait once: a second shield adds nothing, nor does a second item for one slot."""
    named: dict[str, Trait] = {}
    for name in (*profile.traits, *conditions, *(rules.friends.bond if profile.friends else ())):
        trait = None if CREW.fullmatch(name) else rules.traits[name]
        if trait and not (trait.slot and any(t.slot == trait.slot for t in named.values())):
            named[name] = trait
    return named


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


@lru_cache(maxsize=256)
def _shots(missiles: tuple[tuple[str, Weapon], ...], bonus: int) -> tuple[tuple[str, int], ...]:
    inches = range(max(weapon.range for _, weapon in missiles) + 1) if missiles else ()
    return tuple(_shot(missiles, bonus, far) for far in inches)


def _shot(missiles: Sequence[tuple[str, Weapon]], bonus: int, far: int) -> tuple[str, int]:
    impacts = {
        name: weapon.close_impact if far < weapon.close_range else weapon.impact
        for name, weapon in missiles
        if far <= weapon.range
    }
    best = max(impacts, key=impacts.__getitem__)
    return best, max(0, impacts[best] + bonus)


@lru_cache(maxsize=16)
def abilities_under(rules: Rulebook) -> Callable[[Profile, tuple[str, ...]], Abilities]:
    """`abilities_of` with a memory. Telling rulebooks apart is slow, so it is done once here."""
    of_its_kit = lru_cache(maxsize=4096)(lambda kit, held: abilities_of(kit, rules, held))
    return lru_cache(maxsize=4096)(lambda profile, held: of_its_kit(_kit_of(profile), held))


def _kit_of(it: Profile) -> Profile:
    """Figures that differ only in such things as name and Rep have the same abilities."""
    friends = ("",) * bool(it.friends)
    return Profile(
        "", 1, it.figure_class, 0, it.weapons, it.ac, it.move, it.traits, friends=friends
    )


def _granted(named: dict[str, Trait], rules: Rulebook, forbidden: set[str]) -> list[Granted]:
    barred = {"casting": "cast", "shooting": "shoot", None: "act"}
    actions: dict[str, Granted] = {}
    for source, trait in named.items():
        for name in grants_of(trait, rules):
            action = rules.actions[name]
            target = action["target"]
            reach = target.get("within", rules.spells.range if target["side"] == "enemy" else 0)
            if name not in actions and barred[action.get("roll")] not in forbidden:
                by_hand = target["side"] == "friend" and not reach and not target.get("group")
                limited = "uses" in action or bool(trait.charges_in_all)
                purpose = aim_of(action, rules.traits)
                actions[name] = Granted(name, action, source, reach, purpose, by_hand, limited)
    return list(actions.values())


def _spell_range(actions: Sequence[Granted]) -> int:
    spells = [
        can
        for can in actions
        if can.action.get("roll") == "casting" and can.action["target"]["side"] == "enemy"
    ]
    staple = any(can.purpose & Purpose.HARM and can.reach > 1 and not can.limited for can in spells)
    return max(can.reach for can in spells) if staple else 0


def _is_steady(occasion: Any) -> bool:
    """Whether a filter asks only who is fighting whom."""
    if isinstance(occasion, list):
        return all(map(_is_steady, occasion))
    return not isinstance(occasion, dict) or (
        occasion.keys() <= _STEADY and all(map(_is_steady, occasion.values()))
    )


def abilities_of(profile: Profile, rules: Rulebook, conditions: Sequence[str] = ()) -> Abilities:
    named = _traits(profile, rules, conditions)
    always: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    varying: defaultdict[str, list[Reasoned]] = defaultdict(list)
    imposed: defaultdict[str, list[Reasoned]] = defaultdict(list)
    triggers: defaultdict[str, list[tuple[str, str, Trigger]]] = defaultdict(list)
    for name, trait in named.items():
        for why, modifier in modifiers_of(name, rules):
            stat = modifier["stat"]
            if modifier.get("of") == "other":
                imposed[stat].append((why, modifier))
            elif stat == "test" or modifier.keys() & {"if", "set"}:
                varying[stat].append((why, modifier))
            else:
                always[stat].append((why, modifier.get("add", 0)))
        for number, trigger in enumerate(trait.triggers):
            triggers[trigger["on"]].append((f"{name}:{number}", name, trigger))
    forbidden: set[str] = {deed for trait in named.values() for deed in trait.forbids}
    actions = _granted(named, rules, forbidden)
    spell_range = _spell_range(actions)
    traits = named.values()
    weapons = [(name, rules.weapons[name]) for name in profile.weapons]
    missiles = [(name, weapon) for name, weapon in weapons if weapon.range]
    arms = [
        (name, weapon)
        for name, weapon in weapons
        if not weapon.range and (profile.figure_class.mounted or not weapon.mounted_only)
    ]
    shoots_first = bool(missiles) and (not arms or "Missile" in profile.figure_class)
    if not arms:
        makeshift = "dagger" if missiles or "Missile" in profile.figure_class else "unarmed"
        arms = [(makeshift, rules.weapons[makeshift])]
    one_handed = [(name, weapon) for name, weapon in arms if not weapon.two_handed]
    shield = bool(one_handed) and any(trait.shield for trait in traits)
    if shield:
        arms = one_handed
    if "shoot" in forbidden:
        missiles = []
    longest = max((weapon.range for _, weapon in missiles), default=0)
    ac, move, impact_bonus = (sum(n for _, n in always[stat]) for stat in ("ac", "move", "impact"))
    conditional = [*varying.get("melee", ()), *varying.get("ac", ()), *varying.get("impact", ())]
    conditional += [each for modifiers in imposed.values() for each in modifiers]
    best: Iterable[Any] = map(max, zip(*map(attrgetter(*_BEST_OF), [_PLAIN, *traits]), strict=True))

    return Abilities(
        ac=max(0, profile.ac + ac),
        move=0 if "move" in forbidden else max(1, profile.move + move),
        crew=_crew(profile),
        arms=tuple(arms),
        grips=tuple(
            tuple(_grip(arms, impact_bonus, rules, blooded, cramped) for cramped in (False, True))
            for blooded in (False, True)
        ),
        two_handed=any(weapon.two_handed for _, weapon in arms),
        shots=_shots(tuple(missiles), impact_bonus),
        range=longest,
        melee_dice=tuple(always["melee"]),
        shooting_dice=tuple(always["shooting"]),
        casting_dice=tuple(always["casting"]),
        wills_dice=tuple(always["wills"]),
        resist_dice=tuple(always["resist"]),
        varying=dict(varying),
        imposed=dict(imposed),
        steady=all(_is_steady(modifier.get("if")) for _, modifier in conditional),
        held=frozenset(named),
        immune=frozenset(name for trait in traits for name in trait.immune),
        triggers=dict(triggers),
        actions=tuple(actions),
        tactic=next(((n, t.tactic) for n, t in reversed(named.items()) if t.tactic), None),
        able="act" not in forbidden,
        spell_range=spell_range,
        spells=sum(trait.spells for trait in traits),
        lighter_wounds=next((name for name, trait in named.items() if trait.lighter_wounds), None),
        ignores_traps=next((name for name, trait in named.items() if trait.ignores_traps), None),
        shield=shield,
        caster=any(can.action.get("roll") == "casting" for can in actions),
        fighter=not spell_range and not shoots_first,
        **dict(zip(_BEST_OF, best, strict=True)),
    )


def as_it_stands(abilities: Abilities, figure: Figure) -> Abilities:
    """With a figure's edge in this fight; and no Caster, once its last spell is gone."""
    if figure.spells_cast >= abilities.spells > 0:
        rest = tuple(can for can in abilities.actions if can.action.get("roll") != "casting")
        fighter = not abilities.range
        abilities = evolve(abilities, caster=False, spell_range=0, actions=rest, fighter=fighter)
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
