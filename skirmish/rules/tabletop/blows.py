"""The calls in which one figure does something to another."""

from itertools import groupby

from skirmish.errors import InputError, unknown
from skirmish.model.abilities import Granted
from skirmish.model.decisions import Answer, Option, Question, Verb
from skirmish.model.results import Cue, Status
from skirmish.model.state import ENEMY, Figure, Group
from skirmish.rules.combat.melee import fight_melee
from skirmish.rules.combat.shooting import shoot
from skirmish.rules.effects.actions import granted, may_aim, subject_of, usable, use
from skirmish.rules.effects.selectors import ask_who_is_near
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.figures.healing import heal
from skirmish.rules.table import Table
from skirmish.rules.tabletop.calls import Call, Play, as_seen, check_standing, procedure, the_fight

BLOWS = ("melee", "shoot", "cast", "use", "heal")


def lone_first(figures: list[Figure]) -> list[Figure]:
    """Of a pair, the hero counts as the lone figure."""
    heroes, foes = ([f for f in figures if f.hero is hero] for hero in (True, False))
    if not (heroes and foes) or min(len(heroes), len(foes)) > 1:
        raise InputError("a melee is one figure against one or more of the other side")
    return [*heroes, *foes] if len(heroes) == 1 else [*foes, *heroes]


@procedure("melee", "FIGURE OPPONENT... [friend|alone]")
def _melee(table: Table, call: Call) -> Play:
    """One round, and all that follows from it"""
    fight, most = the_fight(table), table.rules.melee.most_opponents
    lone, *many = lone_first(call.figures)
    if len(many) > most:
        raise InputError(f"that is {len(many)} opponents, and the most is {most}")
    cannot_win = table.state.active if fight.cue is Cue.WITHDRAWING else ""

    def play() -> None:
        fight.part(lone.id, *(each.id for each in many))
        fight.contacts += tuple((lone.id, f.id) if lone.hero else (f.id, lone.id) for f in many)
        with as_seen(table, [each for each in call.figures if _has_a_friend(table, each, call)]):
            fight_melee(table, lone, many, cannot_win)

    return play


def friends_of(figure: Figure, group: Group) -> list[Figure]:
    return [each for each in group.on_map if each.profile.name in figure.profile.friends]


def _has_a_friend(table: Table, figure: Figure, call: Call) -> bool:
    friends = friends_of(figure, table.state.groups[figure.group])
    if not friends or call.flags:
        return bool(friends) and call.flags == ["friend"]
    names = " or ".join(friend.name for friend in friends)
    about = f'Is {names} within {table.rules.friends.near}" of {figure.name}?'
    options = [Option(Verb.DECLARE, word, label=word.title()) for word in ("no", "yes")]
    return _measure(table, figure, about, options).subject == "yes"


def _measure(table: Table, figure: Figure, about: str, options: list[Option]) -> Answer:
    return table.choose(Question.MEASURE, table.state.active, options, figure, about)


@procedure("apart", "FIGURE...")
def _apart(table: Table, call: Call) -> Play:
    """It has backed out of its melee"""
    fight = the_fight(table)
    if not all(fight.in_contact(figure.id) for figure in call.figures):
        raise InputError("only a figure that is in a melee can back out of it")
    return lambda: fight.part(*(figure.id for figure in call.figures))


@procedure("jammed", "FIGURE...")
def _jammed(table: Table, call: Call) -> Play:
    """It has found no room in any melee. Some figures then try another way"""
    fight = the_fight(table)
    if any("jammed" not in f.abilities.triggers or fight.in_contact(f.id) for f in call.figures):
        raise InputError("it makes no difference to that figure")
    return lambda: happens_to(table, "jammed", call.figures)


def range_bands(figure: Figure) -> list[tuple[int, str]]:
    """Each stretch of its range over which a shot is the same: its last inch, and its words."""
    shots = figure.abilities.shots
    runs = [[*run] for _, run in groupby(range(1, figure.abilities.range + 1), shots.__getitem__)]
    return [(r[-1], f'{r[0]}" to {r[-1]}"' if r[0] > 1 else f'up to {r[-1]}"') for r in runs]


def _check_able(table: Table, figure: Figure) -> None:
    check_standing(table, figure)
    if not figure.abilities.able:
        held = ", ".join(name for name, _ in figure.conditions)
        raise InputError(f"{figure.name} cannot act" + f" ({held})" * bool(held))


@procedure("shoot", "FIGURE TARGET [INCHES] [cover]")
def _shoot(table: Table, call: Call) -> Play:
    """One shot"""
    figure, target = call.figures
    the_fight(table)
    _check_able(table, figure)
    if not (reach := figure.abilities.range):
        raise InputError(f"{figure.name} cannot shoot")
    if figure.side == target.side:
        raise InputError(f"{figure.name} and {target.name} are on the same side")
    if call.numbers and call.numbers[0] > reach:
        raise InputError(f'{call.numbers[0]}" is out of range: {figure.name} can shoot {reach}"')

    def play() -> None:
        inches = call.numbers[0] if call.numbers else reach
        if not call.numbers and len(range_bands(figure)) > 1:
            choices = tuple(map(str, range(reach, 0, -1)))
            about = f"How many inches is {target.name} from {figure.name}?"
            option = Option(Verb.DECLARE, "inches", choices, label="Give the range")
            inches = int(_measure(table, figure, about, [option]).arguments[0])
        if figure.square and target.square and inches <= figure.abilities.range:
            with as_seen(table, covered=bool(call.flags)):
                shoot(table, figure, target, inches)

    return play


def aimed(
    table: Table, figure: Figure, can: Granted, named: list[Figure]
) -> tuple[str, list[Figure]]:
    """An action's subject, and the others who were named as caught in it."""
    target, title = can.action["target"], can.name.title()
    if "roll" in can.action or target["side"] == "enemy":
        the_fight(table)
    if target["side"] == "self":
        mark, rest = figure, [each for each in named if each is not figure]
    else:
        foes = [foe for band in table.sides.against[figure.side] for foe in band.on_map]
        usual = [figure] if target["side"] == "friend" else foes
        if not named and len({f.group if target.get("group") else f for f in usual}) != 1:
            raise InputError(f"say whom {title} is aimed at")
        mark, *rest = named or usual[:1]
        if (mark.side == figure.side) is (target["side"] == "enemy"):
            raise InputError(
                f"{title} is for {'a friend' if mark.side != figure.side else 'an enemy'}"
            )
    if target.get("group"):
        # Any of its figures names a group, even one that has just fallen.
        band = (mark, *table.state.groups[mark.group].on_map)
        mark = next((f for f in band if f.square and may_aim(table, figure, can.action, f)), mark)
    if "status" not in target:
        check_standing(table, mark)
    if not may_aim(table, figure, can.action, mark) or (table.state.fight and not mark.square):
        raise InputError(f"{title} cannot be used on {mark.name} now")
    if target.get("group"):
        return subject_of(can.action, mark), []
    if rest and "burst" not in target:
        raise InputError(f"{title} takes {'no' if mark is figure else 'one'} target")
    check_standing(table, *rest)
    return subject_of(can.action, mark), rest


@procedure("use", "FIGURE ACTION [TARGET...] [alone] [cover]", standing=False)
@procedure("cast", "FIGURE ACTION [TARGET...] [alone] [cover]", standing=False)
def _use(table: Table, call: Call) -> Play:
    """A spell, or any other action. After a burst's target, name all who are caught in it"""
    figure, *named = call.figures
    _check_able(table, figure)
    if not (can := granted(figure, call.name)):
        known = [each.name for each in usable(figure)]
        raise InputError(
            f"{figure.name} has "
            + (f"an {unknown('action', call.name, known)}" if known else "no action to take")
        )
    subject, caught = aimed(table, figure, can, named)
    burst = can.action["target"].get("burst")

    def play() -> None:
        asks = burst and table.state.fight and not (caught or "alone" in call.flags)
        centre = table.figures.get(subject, figure)
        nearby = ask_who_is_near(table, centre, burst or 0) if asks else caught
        with as_seen(table, nearby, "cover" in call.flags):
            use(table, figure, can.name, subject)

    return play


@procedure("heal", "FIGURE PATIENT", standing=False)
def _heal(table: Table, call: Call) -> Play:
    """A Healer tends a friend who is out of the fight"""
    healer, patient = call.figures
    _check_able(table, healer)
    if not healer.abilities.healer:
        raise InputError(f"{healer.name} is not a Healer")
    if patient.status is not Status.OUT or (patient.side == ENEMY) is healer.hero:
        raise InputError(f"{patient.name} is no friend who is out of the fight")
    if patient.beyond_help:
        raise InputError(f"{patient.name} is beyond help in this fight")
    return lambda: heal(table, healer, patient)
