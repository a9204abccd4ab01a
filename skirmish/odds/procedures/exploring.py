"""Tests, tables and the procedures outside a fight, as `odds` and `roll` take them."""

from typing import Annotated

from attrs import evolve
from typer import Argument, Option

from skirmish.dice.expression import DICE, MAX_DICE, Dice
from skirmish.dice.tables import RollTable
from skirmish.errors import InputError, unknown
from skirmish.formats.files import bundled
from skirmish.formats.tables.roll_tables import PlainTable, load_table
from skirmish.model.decisions import Verb
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.results import Force, Outcome, Status
from skirmish.model.rulebook import tables_of
from skirmish.odds import exploring_trials
from skirmish.odds.procedures import fighting
from skirmish.odds.procedures.fighting import actor, called, scene_of
from skirmish.odds.procedures.figures import Nameable
from skirmish.odds.procedures.posing import Figure, Lost, Posed, Poser, name_of
from skirmish.odds.scene import Scene, StagedFigure
from skirmish.text.english import capital, counted, spaced
from skirmish.text.safety import folded, one_line

Chamber = Annotated[
    int, Option(metavar="N", min=1, max=1000, help="Chambers found so far, with this one.")
]
BrokenDoors = Annotated[int, Option(metavar="N", min=0, max=1000, help="Doors broken so far.")]
Healer = Annotated[bool, Option("--healer", help="A Healer is ready, if FIGURE is put out.")]
MainBody = Annotated[bool, Option("--main-body", help="It is the main body.")]


def _bare(cast: Nameable) -> Scene:
    return scene_of(cast, [], [])


def _tended(cast: Nameable, piece: StagedFigure, healer: bool) -> Scene:
    helpers = [StagedFigure(Profile("a Healer", 4, traits=("healer",)))] if healer else []
    return scene_of(cast, [piece, *helpers], [])


def test(
    cast: Nameable,
    target: Annotated[int, Option(metavar="N", min=0, max=100, help="Dice pass at or under it.")],
    count: Annotated[
        int | None, Option(metavar="N", min=1, max=MAX_DICE, help="How many dice.  [default: 2]")
    ] = None,
) -> Posed:
    """A pass test: how many dice are at or under a target.

    --target 4
    --target 3 --count 3
    """
    count = count or cast.setup.rules.dice.test_dice
    title = f"Passes on {count}d6 against {target}"
    return Posed(title, exploring_trials.pass_test(_bare(cast), target, count))


def pool(
    cast: Nameable,
    count: Annotated[int, Option(metavar="N", min=1, max=MAX_DICE, help="How many dice.")],
    faces: Annotated[
        int | None,
        Option(metavar="N", min=1, max=5, help="A die succeeds on 1 to N.  [default: 3]"),
    ] = None,
) -> Posed:
    """Successes on dice that succeed on 2, 3 or 4 faces of the 6.

    --count 5
    --count 4 --faces 2
    """
    faces = faces or cast.setup.rules.dice.success
    title = f"Successes on {count}d6, each on {counted(faces, 'face')} of six"
    return Posed(title, exploring_trials.pool(_bare(cast), faces, count))


def table(
    cast: Nameable,
    name: Annotated[str, Argument(metavar="TABLE", help="A rule's table, a file, a list or dice.")],
    modifier: Annotated[int, Option(metavar="N", min=-100, max=100, help="Add to the dice.")] = 0,
) -> Posed:
    """Any table, a file with your own, an army list, or dice. The word "table" may be left out.

    beyond-door
    undead
    2d6+1
    """
    scene, rules, name = _bare(cast), cast.setup.rules, one_line(name)
    tables = tables_of(rules)
    rule = next((rule for rule in tables if folded(rule) == folded(name)), "")
    if rule:
        bundled.remark_on_namesake("table", name, cast.warn)
    if isinstance(chart := tables.get(rule), RollTable):
        title = f"{capital(spaced(rule))}, on {_modified(chart.dice, modifier)}"
        return Posed(title, exploring_trials.roll_table(scene, rule, chart, modifier))
    if rule or DICE.fullmatch(name):
        dice = _modified(tables[rule].dice if rule else Dice.parse(name), modifier)
        title = f"{capital(spaced(rule))}, on {dice}" if rule else str(dice)
        return Posed(title, exploring_trials.total(scene, dice))
    if folded(name) == "army":
        listed: ArmyList | PlainTable = cast.setup.armies[0]
    else:
        try:
            path = bundled.locate("armylists", name, warn=cast.warn)
        except InputError:
            procedures = map(name_of, (*POSERS, *fighting.POSERS))
            known = dict.fromkeys([*procedures, *tables, *bundled.names("armylists")])
            raise InputError(unknown("procedure or table", name, known)) from None
        listed = load_table(path, rules, cast.warn)
    rolled = scene, "mustering" if isinstance(listed, ArmyList) else exploring_trials.PLAIN
    return Posed(
        f"{listed.name}, on {_modified(listed.table.dice, modifier)}",
        exploring_trials.roll_table(*rolled, listed.table, modifier),
        exploring_trials.roll_in_full(*rolled, listed.table, modifier),
    )


def _modified(dice: Dice, modifier: int) -> Dice:
    return evolve(dice, plus=dice.plus + modifier)


def trap(
    cast: Nameable,
    figure: Figure,
    level: Annotated[int, Option(metavar="N", min=1, max=20, help="The trap's level.")],
    lost: Lost = 0,
    healer: Healer = False,
) -> Posed:
    """A figure against a trap, and the trap's shot.

    gottfried --level 5 --healer
    """
    piece = actor(cast, figure, lost)
    title = f"{called(piece)} against a trap of level {level}"
    return Posed(title, exploring_trials.trap(_tended(cast, piece, healer), level))


def challenge(
    cast: Nameable,
    figure: Figure,
    difficult: Annotated[bool, Option("--difficult", help="As a search for secret doors.")] = False,
    retry: Annotated[bool, Option("--retry", help="On pass 1, roll once more.")] = False,
    lost: Lost = 0,
) -> Posed:
    """A challenge, such as a search for secret doors.

    gottfried --difficult --retry
    """
    piece = actor(cast, figure, lost)
    scene = evolve(scene_of(cast, [piece], []), answers=(Verb.RETRY if retry else Verb.STOP,))
    plan = "rolling again" if retry else "stopping"
    title = f"A {'Difficult ' * difficult}challenge for {called(piece)}, {plan} if it is undecided"
    return Posed(title, exploring_trials.challenge(scene, difficult))


def pick(cast: Nameable, figure: Figure, lost: Lost = 0) -> Posed:
    """Picking a lock.

    gottfried
    """
    piece = actor(cast, figure, lost)
    trial = exploring_trials.door(scene_of(cast, [piece], []), by_force=False)
    return Posed(f"{called(piece)} picks at a lock", trial)


def break_(cast: Nameable, figure: Figure, lost: Lost = 0) -> Posed:
    """Breaking down a door.

    johann
    """
    piece = actor(cast, figure, lost)
    trial = exploring_trials.door(scene_of(cast, [piece], []), by_force=True)
    return Posed(f"{called(piece)} puts a shoulder to a door", trial)


def alertness(cast: Nameable, chamber: Chamber = 1, broken_doors: BrokenDoors = 0) -> Posed:
    """Whether a new chamber has sentries.

    --chamber 2 --broken-doors 1
    """
    title = f"Alertness {_where(chamber, broken_doors)}"
    return Posed(title, exploring_trials.alertness(_bare(cast), chamber, broken_doors))


def pefs(
    cast: Nameable,
    chamber: Chamber = 1,
    broken_doors: BrokenDoors = 0,
    left: Annotated[
        int | None, Option(metavar="N", min=1, max=5, help="PEFs not yet placed.  [default: 3]")
    ] = None,
) -> Posed:
    """How many of the lair's PEFs are in a new chamber.

    --chamber 3 --left 2
    """
    left = left or cast.setup.rules.pefs.count
    title = f"PEFs {_where(chamber, broken_doors)}, of the {left} still to find"
    return Posed(title, exploring_trials.pefs_here(_bare(cast), chamber, broken_doors, left))


def _where(chamber: int, broken_doors: int) -> str:
    return f"in chamber {chamber}, with {counted(broken_doors, 'door')} broken"


def pef(
    cast: Nameable,
    chamber: Chamber = 1,
    wandering: Annotated[bool, Option("--wandering", help="It is a wandering PEF.")] = False,
    met: Annotated[bool, Option("--met", help="The main body has been met already.")] = False,
) -> Posed:
    """What a PEF turns out to be.

    --chamber 4 --set encounter_rating=4
    """
    title = "A wandering PEF" if wandering else f"A PEF in chamber {chamber}"
    title += f", at Encounter Rating {cast.setup.scenario.encounter_rating}"
    return Posed(title, exploring_trials.pef(_bare(cast), chamber, wandering, met))


def how_many(
    cast: Nameable,
    main_body: MainBody = False,
    cv: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_MUSTER_CV, help="The party's CV, if not its roster's."),
    ] = None,
) -> Posed:
    """The CV of stragglers, or of the main body.

    --main-body --cv 27
    """
    force, cv = Force.MAIN_BODY if main_body else Force.STRAGGLERS, cv or cast.setup.party.cv
    title = f"How many: {spaced(force)}, against a party of {cv} CV"
    return Posed(title, exploring_trials.numbers(_bare(cast), force, cv))


def loot(
    cast: Nameable,
    main_body: MainBody = False,
    level: Annotated[int, Option(metavar="N", min=1, max=100, help="1 is the top.")] = 1,
) -> Posed:
    """What a cleared chamber holds.

    --main-body --level 2
    """
    scene = scene_of(cast, [StagedFigure(Profile("the party", 1))], [])
    title = f"Loot{' from the main body' * main_body}, on level {level}"
    return Posed(title, exploring_trials.haul(scene, level, main_body))


def recover(cast: Nameable, figure: Figure, healer: Healer = False) -> Posed:
    """The test after a fight, for a figure that was put out.

    jean-paul --healer
    """
    piece = evolve(cast.piece(figure), status=Status.OUT)
    title = f"{called(piece)} is out when the fight ends"
    return Posed(title, exploring_trials.recovery(_tended(cast, piece, healer)))


def rest(cast: Nameable, figure: Figure, lost: Lost = 0) -> Posed:
    """The Rep that a figure regains by resting.

    johann --lost 2
    """
    piece = actor(cast, figure, lost)
    if piece.rep == piece.profile.rep:
        raise InputError(
            f"{piece.profile.name} has no Rep to regain", to_type="Say how much with --lost."
        )
    return Posed(f"{called(piece)} rests", exploring_trials.rest(scene_of(cast, [piece], [])))


def advance(
    cast: Nameable,
    figure: Figure,
    withdrew: Annotated[
        bool, Option("--withdrew", help="It was put out, and the party withdrew.")
    ] = False,
) -> Posed:
    """Rep, Hardiness and Social Standing after an adventure.

    johann
    """
    profile = cast.piece(figure).profile
    stats = f"Rep {profile.rep}, Hardiness {profile.hardiness}, SS {profile.ss}"
    title = f"{profile.name} ({stats}) after a {'withdrawal' if withdrew else 'success'}"
    outcome = Outcome.WITHDREW if withdrew else Outcome.SUCCESS
    return Posed(
        title, exploring_trials.advance(scene_of(cast, [StagedFigure(profile)], []), outcome)
    )


POSERS: tuple[Poser, ...] = (
    *(test, pool, table, trap, challenge, pick, break_),
    *(alertness, pefs, pef, how_many, loot, recover, rest, advance),
)
