"""A fight's procedures, as `odds` and `roll` take them."""

from typing import Annotated

from attrs import evolve
from typer import Argument, Option

from skirmish.cli.procedures.arguments import Figure, Lost, Posed, Poser
from skirmish.cli.procedures.figures import Nameable, distinct
from skirmish.errors import InputError, unknown
from skirmish.formats.rosters.listing import TOO_MANY
from skirmish.model.limits import MAX_PAGE, MAX_PARTY
from skirmish.model.profile import Profile
from skirmish.model.results import Spell, Status, Wound
from skirmish.odds import fight_trials
from skirmish.odds.scene import Scene, StagedFigure
from skirmish.rules.figures.abilities import abilities_of
from skirmish.text.english import listed

USUAL_RANGE = 6

Enemy = Annotated[str, Argument(metavar="OPPONENT", help="The other side's leader.")]
Dazzled = Annotated[bool, Option("--dazzled", help="The enemy is dazzled.")]


def scene_of(
    cast: Nameable, ours: list[StagedFigure], theirs: list[StagedFigure], inches: int = 1
) -> Scene:
    pieces = distinct(ours + theirs)
    sides = pieces[: len(ours)], pieces[len(ours) :]
    return Scene(cast.setup.rules, *sides, inches, scenario=cast.setup.scenario)


def actor(cast: Nameable, words: str, lost: int, plain: str = "") -> StagedFigure:
    piece = cast.piece(words, plain=plain)
    return evolve(piece, rep_lost=piece.rep_lost + lost)


def _foe(cast: Nameable, words: str, dazzled: bool) -> StagedFigure:
    piece = cast.piece(words, enemy=True)
    return evolve(piece, dazzled=piece.dazzled or dazzled)


def called(*pieces: StagedFigure) -> str:
    """Such as "Johann (Rep 4) and Skeleton (Rep 3, dazzled)"."""

    def one(piece: StagedFigure) -> str:
        states = {"dazzled": piece.dazzled, "defended": piece.defended}
        states["drained"] = bool(piece.casting_lost)
        facts = [f"Rep {piece.rep}", *(state for state, holds in states.items() if holds)]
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
        evolve(piece, blooded=later_round, passage=rules.lair.w if passage else 0)
        for piece in (actor(cast, figure, lost), *(_foe(cast, o, dazzled) for o in opponents))
    )
    scene = scene_of(cast, [lone], many)
    when = f"{'a later' if later_round else 'first'} round{' in a passage' * passage}"
    title = f"Melee, {when}: {called(*scene.ours)} against {called(*scene.theirs)}"
    return Posed(title, fight_trials.melee(scene))


def shoot(
    cast: Nameable,
    figure: Figure,
    target: Annotated[str, Argument(metavar="TARGET")],
    inches: Annotated[
        int | None,
        Option("--range", metavar="N", min=1, max=MAX_PAGE, help="In inches.  [default: 6]"),
    ] = None,
    lost: Lost = 0,
    dazzled: Dazzled = False,
) -> Posed:
    """One shot. A plain figure has a bow.

    gervaise skeleton --range 5
    archer ispitan:defended
    """
    shooter = actor(cast, figure, lost, plain="bow")
    name, reach = shooter.profile.name, abilities_of(shooter.profile, cast.setup.rules).range
    if not reach:
        raise InputError(f"{name} has no missile weapon")
    inches = inches or min(USUAL_RANGE, reach)
    if inches > reach:
        raise InputError(f'{inches}" is out of range: {name} can shoot {reach}"')
    scene = scene_of(cast, [shooter], [_foe(cast, target, dazzled)], inches=inches)
    title = f'{called(*scene.ours)} shoots at {called(*scene.theirs)} from {inches}"'
    return Posed(title, fight_trials.shot(scene))


def cast_(
    cast: Nameable,
    spell: Annotated[str, Argument(metavar="SPELL", help="dazzle, damage or defend.")],
    figure: Figure,
    target: Annotated[
        str | None, Argument(metavar="[TARGET]", help="For Dazzle, the group's leader.")
    ] = None,
    lost: Lost = 0,
    dazzled: Dazzled = False,
) -> Posed:
    """A spell: Dazzle, Damage or Defend.

    dazzle ispitan skeleton
    defend ispitan:drained
    """
    if spell.lower() not in tuple(Spell):
        raise InputError(unknown("spell", spell, Spell))
    which, caster = Spell(spell.lower()), actor(cast, figure, lost, plain="caster")
    if not abilities_of(caster.profile, cast.setup.rules).caster:
        raise InputError(f"{caster.profile.name} is not a Caster")
    if (target is None) != (which is Spell.DEFEND):
        raise InputError(f"{which.title()} {'needs a' if target is None else 'takes no'} TARGET")
    scene = scene_of(cast, [caster], [] if target is None else [_foe(cast, target, dazzled)])
    at = f" at {called(*scene.theirs)}" if scene.theirs else ""
    return Posed(
        f"{called(*scene.ours)} casts {which.title()}{at}", fight_trials.spell(scene, which)
    )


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
    """A dazzled figure's test to recover.

    skeleton
    """
    piece = evolve(actor(cast, figure, lost), dazzled=True)
    title = f"{called(piece)} tries to recover"
    return Posed(title, fight_trials.dazzle_recovery(scene_of(cast, [piece], [])))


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
    if not abilities_of(healer.profile, cast.setup.rules).healer:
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
