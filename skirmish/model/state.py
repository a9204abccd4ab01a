"""The whole game between two steps, as one tree of plain data."""

from attrs import Factory, define, field, frozen

from skirmish.model.abilities import Abilities
from skirmish.model.decisions import Answer, Verb
from skirmish.model.dungeon import AreaKind, Dungeon, Heading, Square
from skirmish.model.facts import Nemesis
from skirmish.model.mode_settings import ModeState
from skirmish.model.plan import Feature
from skirmish.model.profile import Profile
from skirmish.model.results import Cue, Lapse, Outcome, Status
from skirmish.model.rulebook import Rulebook

PARTY = "party"
"""The id of the heroes' side, and of their group, unless a mode splits them into several."""
ENEMY = "enemy"
"""The dungeon's own side. Every other side is a party of heroes, with one group of the same id."""
UNTIL = {"fight": 1_000_001, "rest": 1_000_002, "crawl": 1_000_003}
"""What stands for the last turn of a condition that lasts until one of these ends."""
ALWAYS = -1
"""The turn from which a player asks for a say, if that is to be every time."""


@define(eq=False)
class Figure:
    id: str
    name: str
    """The profile's name, numbered if there can be many: "Skeleton 4"."""
    profile: Profile
    side: str
    group: str
    rep: int
    """As it now plays. The profile has its full Rep."""
    status: Status = Status.READY
    square: Square | None = None
    """None between fights, and for a reserve."""
    big_bad: bool = False
    casting_lost: int = 0
    crew_lost: int = 0
    conditions: tuple[tuple[str, int], ...] = ()
    """Each trait that it has gained for a while, with its last turn or one of `UNTIL`."""
    used: tuple[tuple[str, int], ...] = ()
    """How often it has used each action or trigger that has a limit."""
    blooded: bool = False
    """Has fought its first round of this fight."""
    beyond_help: bool = False
    foe: str | None = None
    """The enemy it would rather fight."""
    felled_by: str | None = None
    """Who last put it out or killed it; None for a trap."""
    times_felled: int = 0
    cheated_death: bool = False
    spells_cast: int = 0
    """Counted only if it has a limit."""
    edge: tuple[tuple[str, int], ...] = ()
    """Dice that it adds to every attack in this fight, each with its reason."""

    # Worked out by the table that it is put on, and never saved.
    abilities: Abilities = field(init=False, repr=False)
    ac: int = field(init=False, repr=False)

    @property
    def hero(self) -> bool:
        return self.side != ENEMY

    @property
    def needs_rest(self) -> bool:
        return bool(self.conditions) and UNTIL["rest"] in dict(self.conditions).values()


def square_of(figure: Figure) -> Square:
    assert figure.square is not None, f"{figure.id} is not on the map"
    return figure.square


@define(eq=False)
class Group:
    """Figures who activate together."""

    id: str
    side: str
    figures: list[Figure] = Factory(list)
    """In marching order."""
    area: int | None = None
    """None outside the lair."""
    square: Square | None = None
    """Where its front rank stands between fights."""
    came_by: int | None = None
    """The link by which it entered its area."""
    places: tuple[Square, ...] = ()
    """Where it formed up for the fight. It has no more figures on the map than places."""
    errand: Answer | None = None
    """The exploration order that it is still carrying out."""
    rested: int = 0
    """Turns of its present rest."""
    shaken: bool = False
    """Misses its next exploration turn."""
    main_body: bool = False
    has_loot: bool = False
    wary: bool = False
    """It has been crept up on, and cannot be again."""
    alert: bool = False
    """It knows that the party is there, so there is nothing to decide at its door."""
    going_on: tuple[int, ...] = ()
    """While it is told to go on: the way that it last took, and how it was faring then."""
    ask_from: int = 0
    """The turn from which its player wants to be asked once, whatever order stands; or `ALWAYS`."""

    # Kept beside `figures` for speed, and never saved. Each list is replaced and never changed.
    ready: list[Figure] = field(init=False)
    on_map: list[Figure] = field(init=False)
    """The ready figures that are not in reserve."""
    led_by: Figure | None = field(init=False)
    """Its leader, if that has been asked since it might have changed."""

    def __attrs_post_init__(self) -> None:
        self.count_off()

    @property
    def spent(self) -> bool:
        """Enemies whose last fight is over. Nothing changes them again, so copies share them."""
        return self.area is None and not self.ready and self.side == ENEMY

    def wants_a_say(self, turn: int) -> bool:
        """Whether its player is to be asked now. A wish to be asked once is then spent."""
        if due := 0 < self.ask_from <= turn:
            self.ask_from = 0
        return due or self.ask_from == ALWAYS

    def count_off(self) -> None:
        """Bring the kept lists up to date."""
        self.ready = [figure for figure in self.figures if figure.status is Status.READY]
        self.count_on_map()
        self.led_by = None

    def count_on_map(self) -> None:
        """The same, when figures have only come on to the map or left it."""
        self.on_map = [figure for figure in self.ready if figure.square]

    def count_out(self, figure: Figure) -> None:
        """The same, when a ready figure is about to be so no longer."""
        no_reserves = len(self.on_map) == len(self.ready)
        self.ready = self.ready.copy()
        self.ready.remove(figure)
        if no_reserves:
            self.on_map = self.ready
        elif figure.square:
            self.on_map = self.on_map.copy()
            self.on_map.remove(figure)
        if figure is self.led_by:
            self.led_by = None


@define(eq=False)
class Site:
    """What play has changed in an area."""

    visited: bool = False
    searched: bool = False
    fountain: bool = False
    """Has a healing fountain that nobody has drunk from."""
    live_trap: int | None = None
    """Its level."""
    trap_kind: str = ""
    planned: int | None = None
    """Its id in the plan, if there is one."""
    walls_searched: tuple[Heading, ...] = ()
    cache_found: bool = False
    feature: Feature | None = None
    """A shrine, an oracle or a prisoner that the party has seen, and not yet turned to."""
    title: str = ""
    find_on: int = 0
    """The chance in six of a find, until the party walks in."""


@define(eq=False)
class Wanderer:
    """A PEF on the move."""

    pef: str
    square: Square
    summoned: bool = False
    """A sentry fetched it, so it is no false alarm."""


@define(eq=False)
class Morale:
    """What a side's crisis tests are measured against."""

    leader: str
    figures: list[str]
    halved: bool = False


@define(eq=False)
class RollCall:
    """A group whose figures are being directed one by one."""

    group: str
    waiting: list[str]
    put_off: int = 0
    """How many in a row have let another go first."""


@frozen
class Situation:
    """What a group's player would notice a change in."""

    heroes: tuple[str, ...]
    rep: int
    all_rep: int
    """With the enemy's."""
    bands: int
    powers: int
    pressed: bool
    """Some enemy is able to come to blows."""


@define(eq=False)
class Orders:
    """A group's standing order, and what each of its figures has been told besides."""

    verb: Verb
    target: str | None
    given: Situation
    deeds: dict[str, list[Answer]] = Factory(dict)
    """The first choice first."""
    declined: dict[str, int] = Factory(dict)
    """For each figure and kind of deed, the most promising chance that it has let go."""
    new_chance: bool = False
    """The figure that is being asked could still do as it was told."""
    all_rep: int = 0
    idle: int = 0
    """Activations for which `all_rep` has stayed the same."""
    lapse: Lapse | None = None
    cause: str = ""


@define(eq=False)
class Fight:
    area: int
    groups: list[str]
    doorway: int | None
    """The link that the party stands outside, if it does."""
    morale: dict[str, Morale] = Factory(dict)
    opened: bool = False
    """The Test of Wills has been taken."""
    to_act: list[str] = Factory(list)
    """The groups that have yet to activate this turn."""
    roll_call: RollCall | None = None
    began: int = 0
    """In which turn."""
    orders: dict[str, Orders] = Factory(dict)
    """By group."""
    cue: Cue | None = None
    """In a refereed game, what the player is carrying out. With none, the engine plays on."""
    acting: str = ""
    """The group that the cue is for."""
    by_hand: bool = False
    """The player set it up, on terrain that the lair's map knows nothing of."""
    contacts: tuple[tuple[str, str], ...] = ()
    """On a real table, the pairs that have fought and not been parted, each hero first."""
    acted: tuple[str, ...] = ()
    """And those who have fought, shot or taken an action since the cue was given."""

    def side_name(self, group: str) -> str:
        return (
            ("the party", "the enemy", "the new band")[min(self.groups.index(group), 2)]
            if group
            else ""
        )

    def in_contact(self, figure: str) -> list[str]:
        return [pair[pair[0] == figure] for pair in self.contacts if figure in pair]

    def part(self, *figures: str) -> None:
        self.contacts = tuple(pair for pair in self.contacts if set(pair).isdisjoint(figures))


@define(eq=False)
class State:
    seed: int
    groups: dict[str, Group] = Factory(dict)
    enemies: dict[str, list[str]] = Factory(lambda: {PARTY: [ENEMY], ENEMY: [PARTY]})
    """For each side, the sides that it fights."""
    dungeon: Dungeon = Factory(Dungeon)
    sites: list[Site] = Factory(list)
    """One for each area."""
    fight: Fight | None = None
    exploring: bool = False
    """The party has yet to take this exploration turn."""
    turn: int = 0
    steps: int = 0
    decisions: int = 0
    dice_used: int = 0
    layout_dice_used: int = 0
    army: int = 0
    """Which of the setup's lists lives here."""
    roster: list[str] = Factory(list)
    """The heroes' ids, in the order of their roster."""
    party_cv: int = 0
    pefs: list[str] = Factory(list)
    """The lair's own PEFs that are still to be found."""
    wanderers: list[Wanderer] = Factory(list)
    help_due: list[int] = Factory(list)
    """The turn in which each sentry who got away comes back."""
    keen_eyed: bool = False
    """An oracle has told the party where the secret doors are."""
    pefs_named: int = 0
    wandering_bands: int = 0
    numbers: dict[str, int] = Factory(dict)
    """How many have been mustered of each kind of figure."""
    broken_doors: int = 0
    sentries_met: bool = False
    main_body_met: bool = False
    objective_met: bool = False
    objective_lost: bool = False
    fights: int = 0
    gold: int = 0
    mode: ModeState | None = None
    outcome: Outcome | None = None
    amended_rules: Rulebook | None = None
    """The rules in force, if the player has changed them since the start."""
    active: str = PARTY
    """The party whose turn it is to explore."""
    winner: str | None = None
    """The hero who has beaten the other parties."""
    counters: dict[str, int] = Factory(dict)
    fired: list[str] = Factory(list)
    """The scenario's triggers that fire once, and have."""
    objectives_met: list[int] = Factory(list)
    finds_drawn: list[str] = Factory(list)
    finds_due: list[str] = Factory(list)
    """Those that have been sent on to the next rooms."""
    summoned: int = 0
    """How many have been, since the last fight began."""
    villain: Nemesis | None = None
    """As it began. Once met, it is the Big Bad."""
    signs_found: int = 0
    weakness_known: bool = False
    loose_ranks: bool = False
    """Ranks that a wall breaks are not put in order. Format 1's answers were given on such maps."""
    powers_shown: list[str] = Factory(list)
    """The enemy's own traits that have acted, where orders stand."""
    seeking: int = 0
    """In a refereed game, the turns that the party will still give, unasked, to finding an area."""

    @property
    def party(self) -> Group:
        return self.groups[self.active]

    @property
    def fight_in_hand(self) -> int:
        """The number of this fight, or of the next."""
        return self.fights + (not self.fight)

    @property
    def many_sided(self) -> bool:
        return len(self.enemies) > 2

    @property
    def chambers(self) -> int:
        return [area.kind for area in self.dungeon.areas].count(AreaKind.CHAMBER)
