"""Commentary on tables, the map, doors, traps and who is at home."""

from collections.abc import Sequence

from skirmish.model import events as ev
from skirmish.model.dungeon import AreaKind, DoorState, LinkKind, xy
from skirmish.model.results import Force, Outcome, PefResult, TrapResult
from skirmish.modes.variant import BOSS
from skirmish.render.commentary.lines import (
    Faces,
    Line,
    Names,
    Phrase,
    Weight,
    faces,
    joined,
    line,
    passes,
    remark,
    tally,
)
from skirmish.render.maps.lattice import box_of
from skirmish.render.power_words import POWER_RULES, sentence
from skirmish.text.english import a, capital, crowd, listed, spaced

# Each table's name, and its result with any unit.
_TABLES = {
    "referee": ("your roll", "{}"),
    "passage_length": ("passage length", '{}"'),
    "passage_width": ("passage width", "{}W"),
    "chamber": ("chamber size", "{}"),
    "beyond_door": ("beyond the door", "{}"),
    "trap": ("check for traps", "{}"),
    "trap_level": ("the trap", "level {}"),
    "mustering": ("on the army list", "{}"),
    "live_trap": ("who faces the trap", "{}"),
    "alertness": ("sentries", "{} CV"),
    "how_many": ("how many", "{}% of the party's CV"),
    "big_bad": ("the Big Bad's advantage", "{}"),
    "wandering": ("the PEF's distance", '{}"'),
    "curios": ("item of interest", "{}"),
    "magic_items": ("magic item", "{}"),
    "discovery": ("check for a find", "{}"),
    "gear": ("anything useful", "{}"),
    "prisoner": ("the prisoner", "{}"),
    **dict.fromkeys(POWER_RULES, ("a roll", "{}")),
}
_PICKS = {
    "mustering": "the opposition",
    "wills": "first to shoot",
    "gear": "the item",
    "places": "the place",
    "discovery": "the find",
    "finds": "who comes upon it",
    "live_trap": "the trap's victim",
    "wandering": "the PEF's square",
    "passage_end": "the way it turns",
}
_DOORS = {
    DoorState.UNTRIED: "is untried",
    DoorState.UNLOCKED: "is unlocked",
    DoorState.LOCKED: "is left locked",
    DoorState.JAMMED: "stays shut, and can only be broken",
    DoorState.OPEN: "is open",
    DoorState.BROKEN: "is broken down, and the whole lair hears it",
}
_ENDINGS = {
    Outcome.SUCCESS: "in success",
    Outcome.WITHDREW: "in withdrawal",
    Outcome.WIPED_OUT: "with the party wiped out",
    Outcome.TIMEOUT: "at the turn limit",
}


def reading(event: ev.TableRolled | ev.Picked, names: Names) -> Phrase:
    """Such as "lock (5 on d6): locked"."""
    if isinstance(event, ev.Picked):
        door = "door's place" if event.result.isdigit() else "door's wall"
        subject = door if event.rule == "lair" else _PICKS.get(event.rule, spaced(event.rule))
        named = dict.fromkeys(("live_trap", "finds"), names[event.result])
        named["wills"] = names.group(event.result)
        picked = named.get(event.rule, event.result)
        return f"{subject} (", Faces((event.die,), event.sides), f" on d{event.sides}): {picked}"
    subject, unit = _TABLES.get(event.rule, (spaced(event.rule), "{}"))
    if event.rule in ("loot", "prisoner") and isinstance(event.result, int):
        subject, unit = "worth", "{} gold"
    rolled = Faces(event.dice, event.sides), f" {event.modifier:+}" if event.modifier else ""
    die = f"{len(event.dice) if len(event.dice) > 1 else ''}d{event.sides}"
    die = f"d{'6' * len(event.dice)}" if _as_digits(event) else die
    result = spaced(event.result).replace("t junction", "T junction")
    # A bare die has no result but its face.
    said = f": {unit.format(result)}" * (unit != "{}" or (event.result,) != tuple(event.dice))
    return f"{subject} (", rolled, f" on {die}){said}"


def _as_digits(event: ev.TableRolled) -> bool:
    digits = "".join(map(str, event.dice))
    return len(event.dice) > 1 and str(event.total - event.modifier) == digits


def readings(run: Sequence[ev.TableRolled | ev.Picked], names: Names) -> Line:
    """Tables that were read one after another."""
    text = joined("; ", (reading(event, names) for event in run))
    return line(run[0], (text, "."), Weight.ROUTINE)


def muster_rolls(run: Sequence[ev.TableRolled], names: Names) -> Line:
    rows = [event.total for event in run if isinstance(event.result, str)]
    text = f"on the army list the dice come to {faces(rows)}."
    note = "; ".join(
        f"{(', ' if _as_digits(event) else '+').join(map(str, event.dice))}: {event.result}"
        + ("" if isinstance(event.result, str) else " of them")
        for event in run
    )
    dice = [die for event in run for die in event.dice]
    return line(run[0], text, Weight.ROUTINE, unshown=dice, note=f"{note}.")


def pefs_sought(run: Sequence[ev.PefSought], names: Names) -> Line:
    here = [event.pef for event in run if event.here]
    found = f"{listed(here)} {'is' if len(here) == 1 else 'are'} here" if here else "none is here"
    rolled = joined(", ", ((f"{event.pef} rolls ", Faces((event.die,))) for event in run))
    text = "PEFs: ", rolled, f" vs the chamber's number, {run[0].number}: {found}."
    weight = Weight.ORDINARY if here else Weight.ROUTINE
    return line(run[0], text, weight)


def ways_out(run: Sequence[ev.WayNoted], names: Names) -> Line:
    """The ways out of a new area."""
    ways = listed(list(map(_way, run)))
    return line(run[0], f"{names.area(run[0].a)} has {ways}.", Weight.ROUTINE)


def _way(way: ev.WayNoted) -> str:
    kind = "the way out" if way.kind is LinkKind.ENTRANCE else a(spaced(way.kind))
    return kind if way.kind is LinkKind.GRATE else f"{kind} to the {way.heading!s}"


@remark.register
def _party_formed(event: ev.PartyFormed, names: Names) -> Line:
    return line(
        event, f'The side "{event.side}" is {names.several(event.figures)}.', Weight.ROUTINE
    )


@remark.register
def _table(event: ev.TableRolled | ev.Picked, names: Names) -> Line:
    return readings([event], names)


remark.register(ev.PefSought, lambda event, names: pefs_sought([event], names))


@remark.register
def _started(event: ev.CrawlStarted, names: Names) -> Line:
    order = names.several((figure.id for figure in event.figures), most=12)
    text = f"{event.party}, {event.party_cv} CV: {order}."
    return line(event, text, Weight.NOTABLE)


@remark.register
def _army(event: ev.ArmyChosen, names: Names) -> Line:
    return line(event, f"The opposition: {event.army}.")


@remark.register
def _area(event: ev.AreaFound, names: Names) -> Line:
    size = f'{event.width}" wide and {len(event.squares) // event.width}" long'
    left, top, right, bottom = box_of(event.squares)
    if 4 * len(event.squares) < (right - left) * (bottom - top):
        size = (
            f'{len(event.squares)} squares within {(right - left) // 2}" by {(bottom - top) // 2}"'
        )
    fountain = ", with a healing fountain" if event.fountain else ""
    level = "" if names.open_ground else f"on level {event.level}, "
    text = f"Found: {names.area(event.area)}, {level}{size}{fountain}."
    return line(event, text, Weight.NOTABLE if event.kind is AreaKind.CHAMBER else Weight.ORDINARY)


@remark.register
def _terrain(event: ev.TerrainFound, names: Names) -> Line:
    text = f"Terrain in {names.area(event.area)}: {event.terrain}"
    return line(event, f"{text}, on {tally(len(event.squares), 'square')}.")


@remark.register
def _outlined(event: ev.Outlined, names: Names) -> Line:
    areas = tally(len(event.squares), "area")
    who = "The heroes have" if names.parties else "The party has"
    return line(event, f"{who} the outline of {areas} on level {event.level}.")


@remark.register
def _described(event: ev.Described, names: Names) -> Line:
    title = f" ({event.title})" if event.title else ""
    feature = f"There is {a(event.feature)} here." if event.feature and not event.dressing else ""
    words = " ".join(f"{event.dressing} {event.notes} {feature}".split())
    return line(event, f"{names.area(event.area)}{title}{f': {words}' if words else '.'}")


@remark.register
def _way_noted(event: ev.WayNoted, names: Names) -> Line:
    way = f"the {'way' if event.kind is LinkKind.OPENING else 'door'} {event.heading!s}"
    if event.kind is LinkKind.GRATE:
        way = "the grate"
    if event.rule == "locks":
        weight = Weight.NOTABLE if event.door is DoorState.BROKEN else Weight.ORDINARY
        return line(event, f"{way} {_DOORS[event.door]}.", weight)
    if event.b is not None:
        text = f"{way} from {names.area(event.a)} leads to {names.area(event.b)}."
        return line(event, text, Weight.ROUTINE)
    if event.kind is LinkKind.FALSE_DOOR:
        return line(event, f"{way} is a false one.", Weight.NOTABLE)
    if event.kind is LinkKind.CAVE_IN:
        text = f"A cave-in blocks the way {event.heading!s} from {names.area(event.a)}."
        return line(event, text, Weight.NOTABLE)
    return ways_out([event], names)


@remark.register
def _entered(event: ev.Entered, names: Names) -> Line:
    lair = "the field" if names.open_ground else "the lair"
    where = f"leaves {lair}" if event.area is None else f"moves to {names.area(event.area)}"
    return line(event, f"{names.group(event.group)} {where}.")


@remark.register
def _reordered(event: ev.Reordered, names: Names) -> Line:
    return line(event, f"The marching order is now {names.several(event.figures, most=12)}.")


@remark.register
def _paused(event: ev.Paused, names: Names) -> Line:
    pauses = {"rest": "rests", "wandering": "keeps watch"}
    doing = pauses.get(event.rule, "misses a turn, shaken by the trap")
    return line(event, f"{names.group(event.group)} {doing}.")


@remark.register
def _searched(event: ev.Searched, names: Names) -> Line:
    found = "no secret door" if event.link is None else "a secret door"
    place = f"the {event.wall!s} wall of " * bool(event.wall) + names.area(event.area)
    text = f"{names[event.figure]} searches {place}, and finds {found}."
    return line(event, text, Weight.ORDINARY if event.link is None else Weight.NOTABLE)


@remark.register
def _drank(event: ev.Drank, names: Names) -> Line:
    if event.figure is None:
        text = "The party drinks from the fountain, and is restored."
    elif event.figure == event.patient:
        text = f"{names[event.figure]} drinks a potion."
    else:
        text = f"{names[event.figure]} gives {names[event.patient]} a potion."
    return line(event, text, Weight.NOTABLE)


@remark.register
def _trap(event: ev.TrapContested, names: Names) -> Line:
    name = names[event.figure]
    result = {
        TrapResult.DISARMED: "The trap is disarmed",
        TrapResult.UNHARMED: f"{name} is unharmed, but the trap is still live",
        TrapResult.STRUCK: "The trap goes off",
    }[event.result]
    contest = passes(name, event.roll, "Rep"), "; ", passes("the trap", event.trap_roll)
    rolls = [(name, event.roll), ("the trap", event.trap_roll)]
    text = f"A level {event.level} trap! ", contest, f". {result}."
    return line(event, text, Weight.NOTABLE, rolls)


@remark.register
def _pef_moved(event: ev.PefMoved, names: Names) -> Line:
    x, y = xy(event.square)
    text = f"PEF {event.pef} {'appears at' if event.new else 'moves to'} {x},{y}"
    if event.rule == "wandering_mark":
        text = f"A wandering-monster mark: {text}"
    weight = Weight.NOTABLE if event.new else Weight.ORDINARY
    return line(event, f"{text} on level {event.level}.", weight)


@remark.register
def _pef_resolved(event: ev.PefResolved, names: Names) -> Line:
    name = f"PEF {event.pef}"
    if event.rule == "sentry":
        return line(event, f"{name} is the help that the sentry ran for.")
    result = {
        PefResult.FALSE_ALARM: "a false alarm",
        PefResult.STRAGGLERS: "stragglers",
        PefResult.MAIN_BODY: "the main body",
    }[event.result]
    text = passes(name, event.roll, "Encounter Rating"), f", {result}."
    return line(event, text, rolls=[(name, event.roll)])


@remark.register
def _mustered(event: ev.Mustered, names: Names) -> Line:
    kinds = crowd(figure.profile.name for figure in event.figures)
    if event.force in (Force.SUMMONED, Force.ADDED):
        return line(event, f"{event.force}: {kinds}.", Weight.NOTABLE)
    a_boss = event.force is Force.MAIN_BODY and names.chief == BOSS
    force = "the boss and his guard" if a_boss else spaced(event.force)
    text = f"{force}, mustered to {event.budget} CV: {kinds}."
    text += "".join(f" The {names.chief} is {f.name}." for f in event.figures if f.big_bad)
    return line(event, text, Weight.NOTABLE)


@remark.register
def _joined(event: ev.Joined, names: Names) -> Line:
    who = names.several(figure.id for figure in event.figures)
    return line(event, f"{names.group(event.group)} is joined by {who}.")


@remark.register
def _objective(event: ev.ObjectiveChanged, names: Names) -> Line:
    if event.text:
        text = f"Objective {'met' if event.met else 'lost'}: {sentence(event.text)}"
        return line(event, text, Weight.NOTABLE)
    met = "The main body is defeated: all that is left is to walk out."
    met = "The boss and his guard are beaten." if names.chief == BOSS else met
    lost = f"The {names.chief} escapes, and the objective is lost."
    return line(event, met if event.met else lost, Weight.NOTABLE)


@remark.register
def _looted(event: ev.Looted, names: Names) -> Line:
    if event.rule in POWER_RULES:
        who = "The hero" if names.parties else "The party"
        gold = f"{who} {'loses' if event.gold < 0 else 'gains'} {abs(event.gold)} gold."
        text = f"{names[event.figure]} takes the {event.item}." if event.item else gold
        return line(event, text, Weight.NOTABLE)
    source = {"caches": "a hidden cache", "prisoner": "the rescue"}.get(event.rule)
    source = source or names.area(event.area)
    text = f"{source} yields {f'{event.gold} gold' if event.gold else 'nothing'}"
    text += f", counting {event.curio}." if event.curio else "."
    text += f" {capital(names[event.figure])} takes the {event.item}." if event.item else ""
    return line(event, text, Weight.NOTABLE if event.gold or event.item else Weight.ORDINARY)


@remark.register
def _ended(event: ev.CrawlEnded, names: Names) -> Line:
    summary = event.summary
    how = _ENDINGS[summary.outcome] if summary.outcome else "here"
    how = f"in victory for {summary.winner}" if summary.winner else how
    facts = [] if names.open_ground else [tally(summary.chambers, "chamber")]
    facts += [tally(summary.fights, "fight")]
    facts += [f"{tally(summary.kills, 'enemy')} felled", f"{summary.gold} gold"]
    return line(event, f"The crawl ends {how}: {listed(facts)}.", Weight.NOTABLE)
