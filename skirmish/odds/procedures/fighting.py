"""A fight's procedures, as `odds` and `roll` take them."""

from typing import Annotated

from attrs import evolve
from typer import Argument, Option

from skirmish.errors import InputError, unknown
from skirmish.formats.rosters.listing import TOO_MANY
from skirmish.model.abilities import Abilities
from skirmish.model.limits import MAX_PAGE, MAX_PARTY
from skirmish.model.powers import Action, every_effect
from skirmish.model.profile import Profile
from skirmish.model.results import Status, Wound
from skirmish.odds import fight_trials
from skirmish.odds.procedures.figures import Nameable, distinct
from skirmish.odds.procedures.posing import Figure, Lost, Posed, Poser
from skirmish.odds.scene import Scene, StagedFigure
from skirmish.rules.figures.abilities import abilities_of
from skirmish.rules.figures.purposes import ILL
from skirmish.rules.figures.short_keys import grants_of
from skirmish.text.english import listed

USUAL_RANGE = 6
MOST_TARGETS = 6
"""So many can stand within an inch of the first."""

Enemy = Annotated[str, Argument(metavar="OPPONENT", help="The other side's leader.")]
Dazzled = Annotated[bool, Option("--dazzled", help="The enemy is dazzled.")]
Range = Annotated[
    int | None,
    Option("--range", metavar="N", min=1, max=MAX_PAGE, help="In inches.  [default: 6]"),
]


def scene_of(
    cast: Nameable, ours: list[StagedFigure], theirs: list[StagedFigure], inches: int = 1
) -> Scene:
    pieces = distinct(_sharing_a_ward(cast, ours) + _sharing_a_ward(cast, theirs))
    sides, setup = (pieces[: len(ours)], pieces[len(ours) :]), cast.setup
    return Scene(setup.rules, *sides, inches, scenario=setup.scenario, armies=setup.armies)


def _sharing_a_ward(cast: Nameable, side: list[StagedFigure]) -> list[StagedFigure]:
    """`:defended` on one figure stands for a spell on its whole group."""
    warded = any("defended" in piece.conditions for piece in side)
    return [_holding(cast, piece, "defended") if warded else piece for piece in side]


def _holding(cast: Nameable, piece: StagedFigure, condition: str) -> StagedFigure:
    if condition in (*piece.conditions, *_abilities(cast, piece).immune):
        return piece
    return evolve(piece, conditions=(*piece.conditions, condition))


def _abilities(cast: Nameable, piece: StagedFigure) -> Abilities:
    return abilities_of(piece.profile, cast.setup.rules, piece.conditions)


def actor(cast: Nameable, words: str, lost: int, plain: str = "") -> StagedFigure:
    piece = cast.piece(words, plain=plain)
    return evolve(piece, rep_lost=piece.rep_lost + lost)


def _foe(cast: Nameable, words: str, dazzled: bool) -> StagedFigure:
    piece = cast.piece(words, enemy=True)
    return _holding(cast, piece, "dazzled") if dazzled else piece


def called(*pieces: StagedFigure) -> str:
    """Such as "Johann (Rep 4) and Skeleton (Rep 3, dazzled)"."""

    def one(piece: StagedFigure) -> str:
        facts = [f"Rep {piece.rep}", *piece.conditions, *["drained"] * bool(piece.casting_lost)]
        return f"{piece.profile.name} ({', '.join(facts)})"

    return listed([one(piece) for piece in pieces])


def melee(
    cast: Nameable,
    figure: Figure,
    opponents: Annotated[list[str], Argument(metavar="OPPONENT", help="One, two or three.")],
    lost: Lost = 0,
    dazzled: Dazzled = False,
    later_round: Annotated[
        bool, Option("--later-round", help="Spears and lances have had their first round.")
    ] = False,
    passage: Annotated[
        bool, Option("--passage", help="In a narrow passage, which cramps two-handed weapons.")
    ] = False,
) -> Posed:
    """One round of melee, against up to three.

    johann skeleton
    charles skeleton skeleton rider --later-round
    """
    rules = cast.setup.rules
    most = min(rules.melee.most_opponents, fight_trials.MOST_OPPONENTS)
    if len(opponents) > most:
        raise InputError(f"that is {len(opponents)} opponents, and the most is {most}")
    lone, *many = (
        evolve(piece, blooded=later_round)
        for piece in (actor(cast, figure, lost), *(_foe(cast, o, dazzled) for o in opponents))
    )
    scene = evolve(scene_of(cast, [lone], many), passage=rules.lair.w if passage else 0)
    when = f"{'a later' if later_round else 'first'} round{' in a passage' * passage}"
    title = f"Melee, {when}: {called(*scene.ours)} against {called(*scene.theirs)}"
    return Posed(title, fight_trials.melee(scene))


def shoot(
    cast: Nameable,
    figure: Figure,
    target: Annotated[str, Argument(metavar="TARGET")],
    inches: Range = None,
    lost: Lost = 0,
    dazzled: Dazzled = False,
) -> Posed:
    """One shot. A plain figure has a bow.

    gervaise skeleton --range 5
    archer ispitan:defended
    gervaise skeleton:covered
    """
    shooter = actor(cast, figure, lost, plain="bow")
    name, reach = shooter.profile.name, _abilities(cast, shooter).range
    if not reach:
        armed = abilities_of(shooter.profile, cast.setup.rules).range
        raise InputError(
            f"{called(shooter)} may not shoot" if armed else f"{name} has no missile weapon"
        )
    inches = inches or min(USUAL_RANGE, reach)
    if inches > reach:
        raise InputError(f'{inches}" is out of range: {name} can shoot {reach}"')
    scene = scene_of(cast, [shooter], [_foe(cast, target, dazzled)], inches=inches)
    title = f'{called(*scene.ours)} shoots at {called(*scene.theirs)} from {inches}"'
    return Posed(title, fight_trials.shot(scene))


def cast_(
    cast: Nameable,
    spell: Annotated[
        str, Argument(metavar="SPELL", help="dazzle, damage, defend, or any other action's name.")
    ],
    figure: Figure,
    targets: Annotated[
        list[str] | None,
        Argument(metavar="[TARGET]...", help="Whom it is aimed at, and then any who stand beside."),
    ] = None,
    inches: Range = None,
    lost: Lost = 0,
    dazzled: Dazzled = False,
) -> Posed:
    """A spell, or any other action that a trait grants.

    dazzle ispitan skeleton
    defend ispitan:drained
    """
    rules, targets = cast.setup.rules, targets or []
    sources = {a: n for n, trait in reversed(rules.traits.items()) for a in grants_of(trait, rules)}
    name = next((name for name in sources if name.casefold() == spell.casefold()), None)
    if name is None:
        raise InputError(unknown("spell", spell, sorted(sources)))
    action, title = rules.actions[name], name.title()
    doer = actor(cast, figure, lost, plain=sources[name])
    can = next((can for can in _abilities(cast, doer).actions if can.name == name), None)
    if can is None:
        if action.get("roll") == "casting" and not abilities_of(doer.profile, rules).caster:
            raise InputError(f"{doer.profile.name} is not a Caster")
        raise InputError(f'{called(doer)} cannot use {title}, which comes with "{sources[name]}"')
    _check_targets(title, action, len(targets))
    aim, friends, foes = action["target"], [], []
    if aim["side"] == "friend" or (aim["side"] == "self" and not can.purpose & ILL):
        status = Status.OUT if aim.get("status") == "out" else Status.READY
        friends = [evolve(cast.piece(each), status=status) for each in targets]
    else:
        foes = [_foe(cast, each, dazzled) for each in targets]
    reach = can.reach if aim["side"] == "enemy" else aim.get("burst", 1)
    if (inches := inches or min(USUAL_RANGE, reach)) > reach:
        raise InputError(f'{inches}" is out of range: {title} reaches {reach}"')
    scene = scene_of(cast, [doer, *friends], foes, inches)
    at = f" {'at' if foes else 'on'} {called(*scene.pieces[1:])}" if targets else ""
    verb = "casts" if action.get("roll") == "casting" else "uses"
    return Posed(f"{called(scene.ours[0])} {verb} {title}{at}", fight_trials.action(scene, name))


def _check_targets(title: str, action: Action, count: int) -> None:
    aim = action["target"]
    spreads = "burst" in aim or any(
        effect.get("to") in ("enemies", "adjacent", "chief")
        for effect in every_effect(action["do"])
    )
    if aim["side"] != "self" and not count:
        raise InputError(f"{title} needs a TARGET")
    if aim["side"] == "self" and count and not spreads:
        raise InputError(f"{title} takes no TARGET")
    if count > MOST_TARGETS:
        raise InputError(f"that is {count} targets, and the most is {MOST_TARGETS}")


def wills(
    cast: Nameable, figure: Figure, opponent: Enemy, lost: Lost = 0, dazzled: Dazzled = False
) -> Posed:
    """The Test of Wills between two leaders.

    ispitan skeleton
    """
    scene = scene_of(cast, [actor(cast, figure, lost)], [_foe(cast, opponent, dazzled)])
    title = f"Test of Wills: {called(*scene.ours)} against {called(*scene.theirs)}"
    return Posed(title, fight_trials.wills(scene))


def charge(cast: Nameable, figure: Figure, opponent: Enemy, lost: Lost = 0) -> Posed:
    """The charge test. FIGURE leads the charge, and a Star chooses its best.

    skeleton gottfried
    """
    scene = scene_of(cast, [actor(cast, figure, lost)], [_foe(cast, opponent, False)])
    return Posed(
        f"{called(*scene.ours)} charges {called(*scene.theirs)}", fight_trials.charge(scene)
    )


def activation(cast: Nameable, figure: Figure, opponent: Enemy, lost: Lost = 0) -> Posed:
    """Who acts this turn, given the two leaders.

    5 3
    """
    scene = scene_of(cast, [actor(cast, figure, lost)], [_foe(cast, opponent, False)])
    title = f"Activation: {called(*scene.ours)} against {called(*scene.theirs)}"
    return Posed(title, fight_trials.activation(scene))


def hardiness(
    cast: Nameable,
    figure: Figure,
    killed: Annotated[bool, Option("--killed", help="The wound kills, if it stands.")] = False,
) -> Posed:
    """A wounded figure's Hardiness test.

    johann --killed
    """
    piece = cast.piece(figure)
    if not piece.profile.hardiness:
        raise InputError(f"{piece.profile.name} has Hardiness 0, and takes no test")
    harm = Wound.KILLED if killed else Wound.OUT
    title = f"{piece.profile.name} (Hardiness {piece.profile.hardiness}) takes a wound: {harm}"
    return Posed(title, fight_trials.hardiness(scene_of(cast, [piece], []), harm))


def shake_off(cast: Nameable, figure: Figure, lost: Lost = 0) -> Posed:
    """A test to shake off a Dazzle, or another condition.

    skeleton
    """
    piece, traits = actor(cast, figure, lost), cast.setup.rules.traits
    condition = next((name for name in piece.conditions if traits[name].is_harmful), "dazzled")
    piece = _holding(cast, piece, condition)
    title = f"{called(piece)} tries to recover"
    return Posed(title, fight_trials.shaking_off(scene_of(cast, [piece], []), condition))


def heal(
    cast: Nameable,
    figure: Figure,
    patient: Annotated[str | None, Argument(metavar="[PATIENT]")] = None,
    lost: Lost = 0,
) -> Posed:
    """A Healer tends a friend who is out of the fight.

    beatrice johann
    """
    healer = actor(cast, figure, lost, plain="healer")
    if not _abilities(cast, healer).healer:
        raise InputError(f"{healer.profile.name} is not a Healer")
    friend = StagedFigure(Profile("the patient", 1)) if patient is None else cast.piece(patient)
    scene = scene_of(cast, [healer, evolve(friend, status=Status.OUT)], [])
    title = f"{called(scene.ours[0])} tends {scene.ours[1].profile.name}"
    return Posed(title, fight_trials.healing(scene))


def crisis(
    cast: Nameable,
    figures: Annotated[list[str], Argument(metavar="FIGURE", help="All who still stand.")],
    leader_lost: Annotated[
        bool, Option("--leader-lost", help="The side has lost its leader, not half its figures.")
    ] = False,
) -> Posed:
    """Whether a side that is losing fights on.

    goblin goblin goblin --leader-lost
    """
    if len(figures) > MAX_PARTY:
        raise InputError(TOO_MANY)
    fallen = StagedFigure(Profile("the fallen", 1), status=Status.DEAD)
    scene = scene_of(cast, [fallen, *(cast.piece(each, enemy=True) for each in figures)], [])
    return Posed(f"A crisis for {called(*scene.ours[1:])}", fight_trials.crisis(scene, leader_lost))


POSERS: tuple[Poser, ...] = (
    *(melee, shoot, cast_, wills, charge, activation),
    *(hardiness, shake_off, heal, crisis),
)
