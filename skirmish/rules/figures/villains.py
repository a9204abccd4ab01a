"""Rolling up a villain, and making one stronger. Neither needs a game."""

from collections.abc import Mapping

from attrs import evolve

from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.model.dangers import ANY_ARMY, Folk, Motive, Quirk
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.plan import Plan
from skirmish.model.profile import MAX_REP, ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup, Villain
from skirmish.rules.figures.abilities import CREW, formula_cv

LEADS = "leads"
"""The trait of a kind that can be a villain."""
VILLAIN_CHANNEL = 13
_FEWEST_KINDS = 3
_HARDIEST = 3
"""With more Hardiness, a villain's fight is only long."""


def villain_for(setup: Setup, seed: int) -> Villain | None:
    """The one that this seed gives; or that a saved dungeon's key names."""
    if not (setup.rules.villains.rolled and setup.armies):
        return None
    plan, armies, party_cv = setup.plan, setup.armies, setup.party.cv
    if plan and plan.origin.seed is not None and plan.origin.army:
        seed, party_cv = plan.origin.seed, plan.origin.party_cv
    # The game's own first die picks the same list.
    (pick,) = Stream(seed).throw(1, len(armies)) if len(armies) > 1 else (1,)
    army = next((each for each in armies if plan and each.name == plan.origin.army), None)
    dice = Roller(Stream(seed, VILLAIN_CHANNEL))
    return roll_villain(dice, army or armies[pick - 1], setup.rules, party_cv)


def with_its_villain(plan: Plan, villain: Villain | None) -> Plan:
    """With a line for the key, if the villain has a story."""
    if not (villain and villain.motive and plan.stocked):
        return evolve(plan, villain="")
    it, weakness = villain.profile, villain.weakness
    stats = f"Rep {it.rep}, Hardiness {it.hardiness}, AC {it.ac}, Move {it.move}, CV {it.cv}"
    kit = ", ".join(name for name in (*it.weapons, *it.traits) if name != weakness)
    line = f"{villain.name} ({it.name}: {stats}; {kit}). {villain.spoken(villain.motive)}"
    return evolve(plan, villain=line + f" Weakness: {weakness}." * bool(weakness))


def roll_villain(dice: Roller, army: ArmyList, rules: Rulebook, party_cv: int = 0) -> Villain:
    """Given the party's CV, it is neither beneath their notice nor beyond them."""
    lore = rules.villains
    key, folk = lore.folk_of(army.name)
    usual = lore.folk.get(ANY_ARMY) or Folk()
    called = dice.pick(folk.names or usual.names or ["Nobody"])
    name = f"{called} {dice.pick(folk.epithets or usual.epithets or [''])}".strip()
    motives = [m for m in lore.motives.values() if key in m.armies or not (m.armies or folk.mute)]
    motive = dice.pick(motives or [Motive("")])
    kind = dice.pick(_kinds(army, party_cv * lore.most_percent // 100 if party_cv else None))
    power = _quirk(dice, lore.powers, key, kind.traits)
    weakness = _quirk(dice, lore.weaknesses, key, (*kind.traits, power))
    profile = changed(kind, rules, *lore.traits, power, weakness)
    while 100 * profile.cv < party_cv * lore.least_percent:
        if profile == (profile := _toughened(profile, rules)):
            break
    clue = lore.weaknesses[weakness].sign if weakness else ""
    signs = [motive.sign, *dice.shuffled([power and lore.powers[power].sign, clue])]
    return Villain(
        name,
        profile,
        text=motive.greeting,
        motive=motive.text,
        power=power,
        weakness=weakness,
        signs=tuple(filter(None, signs)),
        clue=clue,
        parting=motive.parting,
        last_words=motive.last_words,
        gloat=motive.gloat,
        called="" if folk.mute else called,
    )


def strengthened(villain: Villain, rules: Rulebook) -> Villain:
    """As it comes back: a point of Hardiness or Rep the better, until it can have no more."""
    return evolve(villain, profile=_toughened(villain.profile, rules))


def changed(kind: Profile, rules: Rulebook, *traits: str, into: Profile | None = None) -> Profile:
    """With more traits, or other stats. Its CV moves as the formula's does."""
    after = into or kind
    more = dict.fromkeys(trait for trait in traits if trait and trait not in after.traits)
    after = evolve(after, traits=(*after.traits, *more))
    cv = kind.cv + formula_cv(after, rules) - formula_cv(kind, rules)
    return evolve(after, cv=max(1, min(cv, MAX_MUSTER_CV)))


def _kinds(army: ArmyList, most: int | None) -> list[Profile]:
    """Those that lead; and where they are too few, or too dear, the best of the rest."""
    rows = dict.fromkeys(row.result.alone() for row in army.table.rows)
    listed = sorted(rows, key=lambda kind: (-kind.cv, -kind.rep))
    persons = [kind for kind in listed if not any(map(CREW.fullmatch, kind.traits))] or listed
    fitting = [kind for kind in persons if most is None or kind.cv <= max(most, persons[-1].cv)]
    return [kind for kind in fitting if LEADS in kind.traits] or fitting[:_FEWEST_KINDS]


def _quirk(dice: Roller, quirks: Mapping[str, Quirk], folk: str, traits: tuple[str, ...]) -> str:
    suited = [
        name
        for name, quirk in quirks.items()
        if folk in (quirk.armies or [folk]) and {name, *quirk.never_with}.isdisjoint(traits)
    ]
    return dice.pick(suited or [""])


def _toughened(profile: Profile, rules: Rulebook) -> Profile:
    if profile.hardiness < min(_HARDIEST, profile.rep - 2):
        return changed(profile, rules, into=evolve(profile, hardiness=profile.hardiness + 1))
    return changed(profile, rules, into=evolve(profile, rep=min(MAX_REP, profile.rep + 1)))
