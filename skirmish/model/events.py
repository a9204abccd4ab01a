"""All that happens in a game, with the dice behind it.

Narration, the log and the report are made from these records alone. The docstrings are the
log's documentation.
"""

from typing import ClassVar

from attrs import frozen

from skirmish.model import results
from skirmish.model.dungeon import AreaKind, DoorState, Heading, LinkKind, Square, Terrain
from skirmish.model.facts import Entrant, GroupTurn, Hit, Opponent, Roll, Summary
from skirmish.model.profile import Profile

LOG_FORMAT = 1


@frozen
class Event:
    event: ClassVar[str]
    turn: int
    rule: str


@frozen
class CrawlStarted(Event):
    """The party stands at the entrance, in marching order."""

    event = "crawl_started"
    seed: int
    scenario: str
    party: str
    party_cv: int
    figures: tuple[Entrant, ...]
    format: int = LOG_FORMAT


@frozen
class PartyFormed(Event):
    """In a game with several parties, these heroes are a side and a group of their own."""

    event = "party_formed"
    side: str
    figures: tuple[str, ...]


@frozen
class ArmyChosen(Event):
    """The army list that the enemy is mustered from."""

    event = "army_chosen"
    army: str


@frozen
class TableRolled(Event):
    """Dice are totalled, with any `modifier`, and read on the rule's table."""

    event = "table_rolled"
    dice: tuple[int, ...]
    total: int
    result: str | int
    sides: int = 6
    modifier: int = 0


@frozen
class Picked(Event):
    """One of several things is picked by a die with as many `sides`."""

    event = "picked"
    die: int
    sides: int
    result: str


@frozen
class Tested(Event):
    """A pass test with no event of its own."""

    event = "tested"
    figure: str | None
    roll: Roll
    result: str
    about: str = ""
    """`pick` or `break` for a lock, a Healer's patient, or what brought on a crisis."""


@frozen
class AreaFound(Event):
    """An area is drawn on the map."""

    event = "area_found"
    area: int
    kind: AreaKind
    number: int
    level: int
    squares: tuple[Square, ...]
    width: int
    fountain: bool


@frozen
class TerrainFound(Event):
    """The squares of a new area that have one kind of terrain."""

    event = "terrain_found"
    area: int
    terrain: Terrain
    level: int
    squares: tuple[Square, ...]


@frozen
class Outlined(Event):
    """The party learns the shape of areas that it has yet to find, each as its `squares`."""

    event = "outlined"
    level: int
    squares: tuple[tuple[Square, ...], ...]


@frozen
class Described(Event):
    """What the key says of an area that the party walks into, with any special `feature`."""

    event = "described"
    area: int
    title: str
    dressing: str
    notes: str
    feature: str | None


@frozen
class WayNoted(Event):
    """A way out of area `a` is drawn, or more is learnt of it. It leads to area `b`."""

    event = "way_noted"
    link: int
    kind: LinkKind
    door: DoorState
    a: int
    b: int | None
    heading: Heading
    level: int
    edges: tuple[tuple[Square, Square], ...]


@frozen
class Entered(Event):
    """A group walks into an area by a link; out of the lair, if `area` is null."""

    event = "entered"
    group: str
    area: int | None
    link: int


@frozen
class Reordered(Event):
    """A group changes its marching order."""

    event = "reordered"
    group: str
    figures: tuple[str, ...]


@frozen
class Paused(Event):
    """A group spends the turn resting (rule `rest`), waiting (`wandering`) or shaken (`traps`)."""

    event = "paused"
    group: str


@frozen
class Searched(Event):
    """A search for secret doors ends. `link` is any door found; `wall`, if only one was tried."""

    event = "searched"
    figure: str
    area: int
    link: int | None
    wall: Heading | None = None


@frozen
class Drank(Event):
    """`figure` gives `patient` a potion; or, with both null, the party drinks from a fountain."""

    event = "drank"
    figure: str | None
    patient: str | None


@frozen
class TrapContested(Event):
    """A figure is pitted against a trap. If it is struck, the trap's `shot` follows."""

    event = "trap"
    figure: str
    level: int
    roll: Roll
    trap_roll: Roll
    result: results.TrapResult


@frozen
class PefSought(Event):
    """A PEF is in a new chamber if `die` is at or under the chamber's `number`."""

    event = "pef_sought"
    pef: str
    die: int
    number: int
    here: bool


@frozen
class PefMoved(Event):
    """A wandering PEF appears on, or moves to, a square."""

    event = "pef_moved"
    pef: str
    level: int
    square: Square
    new: bool


@frozen
class PefResolved(Event):
    """What a PEF turns out to be. A main body that is early or met already is `stragglers`."""

    event = "pef_resolved"
    pef: str
    wandering: bool
    roll: Roll
    result: results.PefResult


@frozen
class Mustered(Event):
    """Figures join a group, in the order rolled. The Big Bad's stats include its advantage."""

    event = "mustered"
    group: str
    force: results.Force
    budget: int
    figures: tuple[Entrant, ...]


@frozen
class Joined(Event):
    """Figures who are met in the dungeon join a party, at the back of its marching order."""

    event = "joined"
    group: str
    figures: tuple[Entrant, ...]


@frozen
class FightStarted(Event):
    """A fight begins for an area. The figures are `placed` next."""

    event = "fight_started"
    area: int
    groups: tuple[str, ...]


@frozen
class Placed(Event):
    """A figure is put on the map."""

    event = "placed"
    figure: str
    level: int
    square: Square


@frozen
class Moved(Event):
    """A figure moves or is pushed. `path` has every square, the start first."""

    event = "moved"
    figure: str
    level: int
    path: tuple[Square, ...]


@frozen
class WillsTested(Event):
    """The leaders' Test of Wills."""

    event = "wills"
    leaders: dict[str, str]
    rolls: dict[str, Roll]
    winner: str | None


@frozen
class Charged(Event):
    """`side` charges, and both leaders take the charge test."""

    event = "charged"
    side: str
    leaders: dict[str, str]
    rolls: dict[str, Roll]
    result: results.ChargeResult


@frozen
class Activation(Event):
    """Each side's die, and the groups in the order of acting; none while exploring."""

    event = "activation"
    dice: dict[str, int]
    groups: tuple[GroupTurn, ...]


@frozen
class TieBroken(Event):
    """With more than two sides, those whose activation dice are equal roll for who goes first."""

    event = "tie_broken"
    dice: dict[str, int]


@frozen
class Ordered(Event):
    """A group is given its order: `attack`, `hold`, `stand`, `fire`, `withdraw` or `each`.

    It may also be `retreat`, `onward`, or `focus` or `guard` with a `target`. Under the rule
    `standing_orders` nobody was asked: an earlier order still stood.
    """

    event = "ordered"
    group: str
    order: str
    target: str | None = None


@frozen
class OrdersWanted(Event):
    """A group's order no longer stands. `cause` is the figure or the power, if one is to blame."""

    event = "orders_wanted"
    group: str
    why: results.Lapse
    cause: str


@frozen
class Shot(Event):
    """A figure shoots; or a trap does, if `figure` is null."""

    event = "shot"
    figure: str | None
    target: str
    weapon: str
    roll: Roll
    target_roll: Roll
    impact: int
    ac: int
    damage_die: int | None
    result: results.ShotResult


@frozen
class Cast(Event):
    """`spell` is an action's id. `target` is the figure that resists it, if one does."""

    event = "cast"
    figure: str
    spell: str
    target: str | None
    roll: Roll
    target_roll: Roll
    result: results.CastResult
    hit: Hit | None = None
    targets: tuple[str, ...] = ()
    say: str = ""


@frozen
class Used(Event):
    """A figure takes an action that is no spell. One that is aimed like a shot has rolls."""

    event = "used"
    figure: str
    action: str
    targets: tuple[str, ...]
    roll: Roll | None = None
    target_roll: Roll | None = None
    works: bool = True
    say: str = ""


@frozen
class Triggered(Event):
    """A trigger of `source` fires `on` a moment. `figure` has it, unless it is a scenario's."""

    event = "triggered"
    figure: str | None
    source: str
    on: str
    other: str | None = None
    say: str = ""
    """Its author's words, with `{self}`, `{other}` and `{target}` for figures."""


@frozen
class Said(Event):
    """An effect's own words."""

    event = "said"
    figure: str | None
    other: str | None
    target: str | None
    say: str


@frozen
class Struck(Event):
    """An effect of `source` rolls damage, as for a shot that has hit."""

    event = "struck"
    figure: str | None
    target: str
    source: str
    impact: int
    ac: int
    damage_die: int | None
    result: results.ShotResult


@frozen
class ConditionChanged(Event):
    """Figures gain a condition or another trait, or lose it. `mark` is its sign on a counter."""

    event = "condition_changed"
    figures: tuple[str, ...]
    condition: str
    gained: bool
    mark: str = ""
    harmful: bool = False


@frozen
class Counted(Event):
    """One of the game's counters now stands at `count`."""

    event = "counted"
    counter: str
    count: int


@frozen
class Found(Event):
    """Something that `find` offered is decided."""

    event = "found"
    area: int | None
    find: str
    choice: str


@frozen
class MeleeFought(Event):
    """One figure fights one or more. Each `result` is from the lone figure's side."""

    event = "melee"
    figure: str
    roll: Roll
    impact: int
    ac: int
    opponents: tuple[Opponent, ...]
    cannot_win: str | None = None


@frozen
class HardinessTested(Event):
    """A figure tries to shrug off a wound."""

    event = "hardiness"
    figure: str
    roll: Roll
    wound: results.Wound
    result: results.HardinessResult


@frozen
class Spared(Event):
    """A trait saves a figure from a `trap`, or makes `lost_rep`, `out` or `killed` lighter."""

    event = "spared"
    figure: str
    trait: str
    harm: str


@frozen
class CrewLost(Event):
    """A figure with a crew takes a wound and fights on, with so many `left`."""

    event = "crew_lost"
    figure: str
    left: int


@frozen
class RepChanged(Event):
    """A figure now plays at `rep`."""

    event = "rep_changed"
    figure: str
    rep: int


@frozen
class StatusChanged(Event):
    """A figure falls, flees or gets up. `by` is the figure that did it, if any."""

    event = "status_changed"
    figure: str
    status: results.Status
    by: str | None = None


@frozen
class FightEnded(Event):
    """A fight is over for the party, and every figure leaves the map."""

    event = "fight_ended"
    result: results.FightResult


@frozen
class ObjectiveChanged(Event):
    """The main body is defeated (`met`); or its Big Bad escapes, and the objective is lost."""

    event = "objective_changed"
    met: bool
    text: str = ""
    """Of a scenario's own objective, which is met or lost in its place."""


@frozen
class Looted(Event):
    """A chamber is looted. `gold` includes the worth of `curio`; `figure` takes `item`."""

    event = "looted"
    area: int
    gold: int
    curio: str | None
    item: str | None
    figure: str | None


@frozen
class Edited(Event):
    """The player changes a figure by hand. Any change of Rep, status or place follows."""

    event = "edited"
    figure: str
    changes: str
    profile: Profile


@frozen
class Noted(Event):
    """The player adds to the story."""

    event = "noted"
    text: str


@frozen
class RulesChanged(Event):
    """The player corrects the house rules. `changed` has the ids of the rules that differ."""

    event = "rules_changed"
    changed: tuple[str, ...]


@frozen
class CrawlEnded(Event):
    """The crawl is over."""

    event = "crawl_ended"
    summary: Summary


@frozen
class Advanced(Event):
    """After an adventure, a warband's figure rolls for its `rep`, `hardiness` or `ss`."""

    event = "advanced"
    figure: str
    stat: str
    die: int
    before: int
    after: int


def kinds() -> list[type[Event]]:
    """Every kind of event, in the order of this file."""
    found = [kind for kind in globals().values() if isinstance(kind, type)]
    return [kind for kind in found if issubclass(kind, Event) and kind is not Event]
