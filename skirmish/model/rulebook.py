"""The shape of the rulebook: every number and table that the procedures read.

The values are in `data/rules/rulebook.toml`. Each field of `Rulebook` is named by its rule's id.
"""

from typing import Annotated, Any, Literal

from attrs import asdict, field, frozen

from skirmish.dice.expression import Dice, Span
from skirmish.dice.tables import Basis, Chart, RollTable
from skirmish.model import careers, dangers, powers, results
from skirmish.model.limits import MAX_PAGE, Between
from skirmish.model.places import Discovery, Find, Place
from skirmish.model.powers import TraitKind
from skirmish.model.profile import MAX_AC, MAX_HARDINESS, MAX_REP, Profile

Modifier = Annotated[int, Between(-10, 10)]
Count = Annotated[int, Between(0, 20)]
Handful = Annotated[int, Between(1, 20)]
Face = Annotated[int, Between(1, 6)]
Impact = Annotated[int, Between(0, 20)]
Inches = Annotated[int, Between(0, MAX_PAGE)]
Widths = Annotated[int, Between(1, 10)]
Percent = Annotated[int, Between(1, 1000)]
Gold = Annotated[int, Between(0, 1_000_000)]
Rep = Annotated[int, Between(1, MAX_REP)]


@frozen
class Weapon:
    impact: Impact
    range: Inches = 0
    """0 for a melee weapon."""
    close_range: Inches = 0
    close_impact: Impact = 0
    """The Impact at less than `close_range`."""
    first_round_impact: Impact = 0
    """The Impact in the bearer's first round of a fight, if it differs."""
    first_round_dice: Modifier = 0
    two_handed: bool = False
    long: bool = False
    """It attacks diagonally even where nobody may step so."""
    mounted_only: bool = False
    price: Gold = 0
    """0 if it cannot be bought."""
    aliases: tuple[str, ...] = ()
    """Other names that rosters use for it."""
    basis: Basis = Basis.HOUSE


@frozen
class Trait:
    """All that a figure has: a power, a condition, a piece of kit. Its traits add up.

    The keys from `melee_dice` to `move` are short ways to write modifiers, or flags that a core
    procedure reads: see `rules.figures.short_keys`.
    """

    text: str = ""
    kind: TraitKind = TraitKind.POWER
    modifiers: tuple[powers.Modifier, ...] = ()
    triggers: tuple[powers.Trigger, ...] = ()
    grants: tuple[powers.ActionName, ...] = ()
    forbids: tuple[powers.Deed, ...] = ()
    immune: tuple[powers.TraitName, ...] = ()
    tactic: powers.Tactic | None = None
    ends_on: tuple[Literal["falls", "fight_ends", "rests"], ...] = ()
    """However long it was gained for."""
    wild: bool = False
    """Left behind by one who is recruited, as a tactic is."""
    harmful: bool = False
    mark: str = ""
    """The sign on its counter."""
    picture: str = ""
    """The one of `data/pictures.toml` that its bearer's counter has."""
    slot: str = ""
    """Only the first of a figure's items for a slot counts."""
    charges: Annotated[int, Between(0, 100)] = 0
    rarity: Literal["never", "common", "rare"] = "never"
    """How it turns up in loot."""
    melee_dice: Modifier = 0
    shooting_dice: Modifier = 0
    casting_dice: Modifier = 0
    wills_dice: Modifier = 0
    pack_dice: Modifier = 0
    """Melee dice when it is one of several against a lone figure."""
    large_dice: Count = 0
    """Melee dice against figures that have none."""
    terror_dice: Count = 0
    """Dice that enemies who have none lose in Wills and melee."""
    guard_dice: Count = 0
    """Dice that its enemies lose in melee, and that it gains against shots and spells."""
    ward_dice: Count = 0
    """The same, against Casters only."""
    undead_dice: Count = 0
    """Melee dice against the Undead."""
    spells: Count = 0
    """With any, a Caster has only so many."""
    lighter_wounds: bool = False
    ignores_traps: bool = False
    first_shot: bool = False
    steals: bool = False
    bless_dice: Count = 0
    """These three work at a door: see `rules.approach`."""
    initiative: Count = 0
    """Added to its group's activation die, only to settle who goes first."""
    melee_minimum: Count = 0
    wills_successes: Count = 0
    """Successes that it counts in a Test of Wills without rolling."""
    impact: Modifier = 0
    ac: Modifier = 0
    move: Modifier = 0
    fearless: bool = False
    """Passes at least as many charge dice as the enemy, and takes no crisis test."""
    cowers: bool = False
    """Takes no orders while one who does not is on the field, and does not go on alone."""
    shield: bool = False
    caster: bool = False
    healer: bool = False
    thief: bool = False
    potion: bool = False
    """Used up to restore a figure."""
    cv: Modifier = 0
    """Its extra in the CV formula."""
    price: Gold = 0
    """Above 0 for kit, which can be bought and handed over."""
    aliases: tuple[str, ...] = ()
    basis: Basis = Basis.HOUSE
    pack: str = ""
    """The one that it came from."""

    @property
    def charges_in_all(self) -> int:
        """0 if it is never used up."""
        return self.charges or int(self.potion)

    @property
    def is_harmful(self) -> bool:
        return self.harmful or self.kind is TraitKind.INJURY or bool(self.forbids)


@frozen
class DiceRules:
    test_dice: Handful
    highest_pass: Annotated[int, Between(1, 5)]
    success: Annotated[int, Between(1, 5)]


@frozen
class CombatValue:
    divisor: Handful
    mounted: Count
    missile: Count


@frozen
class Movement:
    diagonals: bool


@frozen
class LairPage:
    w: Annotated[int, Between(1, 4)]
    page_width: Annotated[int, Between(16, MAX_PAGE)]
    page_height: Annotated[int, Between(16, MAX_PAGE)]


@frozen
class PassageLength:
    dice: Dice


@frozen
class ChamberSize:
    """In Ws."""

    width: Widths
    length: Widths

    def __str__(self) -> str:
        return f"{self.width}W x {self.length}W"


@frozen
class Locks:
    passes_to_pick: Count
    passes_to_break: Annotated[int, Between(0, 2)]


@frozen
class Challenge(Chart[results.ChallengeResult]):
    difficult: Modifier


@frozen
class Rest:
    turns: Handful


@frozen
class Alertness(Chart[results.Sentries]):
    target: Count
    first_chamber: Modifier
    broken_door: Modifier
    sentries_cv: Dice


@frozen
class Pefs(Chart[results.PefResult]):
    count: Count
    broken_door: Count
    main_body_from: Handful


@frozen
class HowMany(Chart[Percent]):
    main_body: Dice
    stragglers: Dice
    affordable: bool = False
    """An entry that is dearer than the whole force is rolled again."""

    def must_cover(self) -> Span:
        both = (self.main_body, self.stragglers)
        return Span(min(dice.lowest for dice in both), max(dice.highest for dice in both))


@frozen
class BigBad(RollTable[results.Advantage]):
    rep: Count
    hardiness: Count


@frozen
class Wandering(Chart[results.PefResult]):
    distance: Dice
    move: Annotated[int, Between(1, MAX_PAGE)]
    most_bands: Count


@frozen
class Ground:
    hindering_inches: Annotated[int, Between(1, 20)]
    mould_passes: Count


@frozen
class Passes:
    passes: Count


@frozen
class Sentry:
    passes: Count
    turns: Handful
    help_percent: Annotated[int, Between(1, 200)]


@frozen
class Prisoner(RollTable[results.Rescue]):
    reward: Dice


@frozen
class Wills:
    range: Annotated[int, Between(1, MAX_PAGE)]


@frozen
class StandingOrders:
    stand: bool = False
    go_on: bool = False
    patience: Handful = 3
    wounded_percent: Annotated[int, Between(1, 100)] = 25


@frozen
class Shooting:
    killed_on: Annotated[int, Between(0, 6)]
    out_bonus: Modifier
    cover_dice: Count = 0


@frozen
class Blows:
    """One row of the melee table: with Impact over the loser's AC, and without."""

    pierced: results.Blow
    otherwise: results.Blow

    def __str__(self) -> str:
        if self.pierced is self.otherwise:
            return self.pierced
        return f"{self.pierced} if Impact is over AC, else {self.otherwise}"


@frozen
class Melee(Chart[Blows]):
    armour_dice: Modifier
    outnumbered_dice: Modifier
    cramped_dice: Modifier
    most_opponents: Annotated[int, Between(1, 8)]


@frozen
class Hardiness(Chart[results.HardinessResult]):
    dice: Handful
    star_dice: Handful


@frozen
class Spells:
    known: tuple[powers.ActionName, ...]
    """Those that `caster = true` grants."""
    range: Inches
    damage_impact: Impact
    defend_dice: Handful
    defend_ac: Annotated[int, Between(0, MAX_AC)]


@frozen
class Dazzle(Chart[results.DazzleResult]):
    dice: Handful


@frozen
class Crisis(Chart[results.CrisisResult]):
    down_percent: Annotated[int, Between(1, 100)]
    one_flees_in: Handful


@frozen
class Recovery(Chart[results.RecoveryResult]):
    healer_dice: Count


@frozen
class CheatDeath:
    lowest_rep: Annotated[int, Between(1, MAX_REP + 1)]
    cost: Count


@frozen
class Loot(RollTable[results.Haul]):
    main_body: Modifier
    each_level: Modifier
    coins: Dice
    items_worth: Dice
    common_on: Count = 0
    rare_on: Count = 0
    """The least scores at which a haul holds an item of that rarity; 0 for never."""


@frozen
class Advancement:
    lowers_on: Annotated[int, Between(0, 6)]
    raises_on: Face
    lowest_rep: Rep
    highest_rep: Rep
    highest_hardiness: Annotated[int, Between(0, MAX_HARDINESS)]
    highest_ss: Count


@frozen
class Recruiting:
    star_rep: Rep
    star_hardiness: Annotated[int, Between(0, MAX_HARDINESS)]
    star_ss: Dice
    gold_per_cv: Gold


@frozen(cache_hash=True)
class Rulebook:
    dice: DiceRules
    weapons: dict[str, Weapon] = field(hash=False)
    traits: dict[str, Trait] = field(hash=False)
    actions: dict[str, powers.Action] = field(hash=False)
    figures: dict[str, Profile] = field(hash=False)
    """Those that may be summoned, or named in a room, besides the army list's."""
    cv: CombatValue
    movement: Movement
    lair: LairPage
    entrance: RollTable[results.Entrance]
    passage_length: PassageLength
    passage_width: RollTable[Widths]
    passage_end: RollTable[results.PassageEnd]
    lock: RollTable[results.Lock]
    beyond_door: RollTable[results.Beyond]
    special: RollTable[results.Special]
    chamber: RollTable[ChamberSize]
    other_doors: RollTable[Count]
    trap: RollTable[results.TrapPresence]
    trap_level: RollTable[Handful]
    live_trap: RollTable[results.TrapVictim]
    locks: Locks
    challenge: Challenge
    rest: Rest
    alertness: Alertness
    pefs: Pefs
    how_many: HowMany
    big_bad: BigBad
    wandering: Wandering
    terrain: Ground
    hazards: Passes
    sentry: Sentry
    shrine: Chart[results.Omen]
    oracle: Passes
    prisoner: Prisoner
    wills: Wills
    shooting: Shooting
    melee: Melee
    hardiness: Hardiness
    spells: Spells
    dazzle: Dazzle
    healing: Chart[results.HealingResult]
    crisis: Crisis
    recovery: Recovery
    cheat_death: CheatDeath
    loot: Loot
    curios: RollTable[str]
    magic_items: RollTable[str]
    """Each result is a trait."""
    advancement: Advancement
    recruiting: Recruiting
    discovery: Discovery = field(factory=Discovery)
    places: dict[str, Place] = field(factory=dict, hash=False)
    finds: dict[str, Find] = field(factory=dict, hash=False)
    standing_orders: StandingOrders = field(factory=StandingOrders)
    villains: dangers.Villains = field(factory=dangers.Villains, hash=False)
    alarm: dangers.Alarm = field(factory=dangers.Alarm, hash=False)
    door: dangers.Door = field(factory=dangers.Door, hash=False)
    trap_kinds: dangers.TrapKinds = field(factory=dangers.TrapKinds, hash=False)
    heroes: careers.Heroes = field(factory=careers.Heroes)
    injuries: careers.Injuries = field(factory=careers.Injuries)
    friends: careers.Friends = field(factory=careers.Friends)
    deeds: careers.Deeds = field(factory=careers.Deeds)
    market: careers.Market = field(factory=careers.Market)


def tables_of(rules: Rulebook) -> dict[str, Any]:
    """The rules that have dice of their own."""
    sections = asdict(rules, recurse=False).items()
    return {rule: each for rule, each in sections if isinstance(getattr(each, "dice", 0), Dice)}
