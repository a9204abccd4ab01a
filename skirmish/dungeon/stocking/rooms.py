"""Filling a plan's chambers with monsters, traps and treasure."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from attrs import evolve

from skirmish.dice.roller import RESTOCKING_CHANNEL, STOCKING_CHANNEL, Roller
from skirmish.dice.stream import Stream
from skirmish.dungeon.stocking.dressing import Dresser
from skirmish.errors import InputError
from skirmish.model.dungeon import AreaKind
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.naming import so_many
from skirmish.model.plan import Contents, Feature, HandStocked, KeyEntry, Plan, Role
from skirmish.model.profile import ArmyList, Profile, to_a_budget
from skirmish.model.stocking import Find, Stocking, odds

_GUARDED = Find(Contents.MONSTER, "always")


class Shares(NamedTuple):
    """Of all the rooms that a table stocks."""

    contents: dict[Contents, Fraction]
    treasure: Fraction


def stock(
    plan: Plan,
    stocking: Stocking,
    army: ArmyList,
    party_cv: int,
    seed: int,
    by_hand: Iterable[HandStocked] = (),
    others: Sequence[Profile] = (),
    villain: Profile | None = None,
    affordable: bool = False,
) -> Plan:
    """Roll for every chamber, but those stocked by hand or by a card.

    Those may name the army's figures, the `others` and the `villain`.
    """
    by_hand = tuple(by_hand)
    known = [*filter(None, [villain]), *(row.result.alone() for row in army.table.rows), *others]
    keeper = _Keeper(stocking, army, party_cv, Roller(Stream(seed, STOCKING_CHANNEL)), affordable)
    chambers = {area.number: area for area in plan.areas if area.kind is AreaKind.CHAMBER}
    dealt = [card for card in plan.dealt if not plan.key[chambers[card.room].id].by_hand]
    placed = {room.room: room for room in (*dealt, *by_hand)}
    for number in placed:
        if number not in chambers:
            raise InputError(
                f"room {number} is stocked by hand, and the dungeon has {len(chambers)} rooms"
            )
    key = list(plan.key)
    for number, area in chambers.items():
        if number in placed:
            key[area.id] = keeper.place(key[area.id], placed[number], known)
        elif not key[area.id].by_hand:
            key[area.id] = keeper.roll(key[area.id], area.level)
    seats = [n for n, entry in enumerate(key) if villain in entry.monsters]
    if seats := seats or [chambers[room.room].id for room in by_hand if room.quest]:
        key = [_as_a_seat(entry, n in seats) for n, entry in enumerate(key)]
    return keeper.sign(plan, key)


def _as_a_seat(entry: KeyEntry, chosen: bool) -> KeyEntry:
    """The author's room for the main body takes the place of the generator's."""
    if chosen:
        return evolve(entry, role=Role.QUEST)
    return evolve(entry, role=Role.LAIR) if entry.role is Role.QUEST else entry


def restock(
    plan: Plan,
    stocking: Stocking,
    army: ArmyList,
    party_cv: int,
    seed: int,
    affordable: bool = False,
) -> Plan:
    """Roll again for the chambers that have been cleared, and no others."""
    keeper = _Keeper(stocking, army, party_cv, Roller(Stream(seed, RESTOCKING_CHANNEL)), affordable)
    key = [
        keeper.roll(entry, area.level) if entry.cleared and area.kind is AreaKind.CHAMBER else entry
        for area, entry in zip(plan.areas, plan.key, strict=True)
    ]
    return keeper.sign(evolve(plan, dealt=()), key)


def shares(stocking: Stocking) -> Shares:
    """Worked out from the table, with no dice thrown."""
    contents = dict.fromkeys(Contents, Fraction())
    treasure = Fraction()
    dice = stocking.rooms.dice
    for total, ways in dice.ways().items():
        find, chance = stocking.rooms[total], Fraction(ways, dice.sides**dice.count)
        contents[find.contents] += chance
        treasure += chance * Fraction(*odds(find.treasure))
    return Shares(contents, treasure)


class _Keeper:
    """Stocks one dungeon for one party."""

    def __init__(
        self, stocking: Stocking, army: ArmyList, party_cv: int, cup: Roller, affordable: bool
    ) -> None:
        self._stocking = stocking
        self._army, self._affordable = army, affordable
        self._party_cv = party_cv
        self._cup = cup
        self._dresser = Dresser(stocking.dressing, cup)

    def sign(self, plan: Plan, key: list[KeyEntry]) -> Plan:
        origin = evolve(
            plan.origin, stocking=self._stocking.name, army=self._army.name, party_cv=self._party_cv
        )
        return evolve(plan, key=tuple(key), origin=origin)

    def roll(self, before: KeyEntry, level: int) -> KeyEntry:
        stocking, cup, role = self._stocking, self._cup, before.role
        depth = 100 + stocking.each_level * (level - 1)
        threat = {Role.LAIR: stocking.lair_threat, Role.QUEST: stocking.quest_threat}.get(role)
        find = _GUARDED if threat else cup.roll_on(stocking.rooms)
        faces, sides = odds(find.treasure)
        entry = evolve(_bare(before), contents=find.contents)
        if cup.die(sides) <= faces:
            gold = cup.total(stocking.quest_gold if role is Role.QUEST else stocking.gold)
            entry = evolve(entry, treasure=True, gold=gold * depth // 100)
        if find.contents is Contents.MONSTER:
            budget = self._share((threat or cup.roll_on(stocking.threat)) * depth // 100)
            entry = evolve(entry, budget=budget, monsters=tuple(self._muster(budget)))
        elif find.contents is Contents.TRAP:
            entry = evolve(entry, trap_level=cup.roll_on(stocking.trap_level))
        elif find.contents is Contents.SPECIAL:
            entry = evolve(entry, feature=entry.feature or cup.roll_on(stocking.feature))
        return evolve(entry, dressing=self._dresser.dress(entry))

    def place(self, before: KeyEntry, room: HandStocked, known: Sequence[Profile]) -> KeyEntry:
        named = [
            figure for words in room.monsters for figure in self._named(words, room.room, known)
        ]
        budget = room.cv + (self._share(room.threat) if room.threat else 0)
        if room.quest and not named and not budget:
            budget = self._share(self._stocking.quest_threat)
        whole = budget + sum(figure.cv for figure in named)
        if whole > MAX_MUSTER_CV:
            raise InputError(f"room {room.room}: the limit for a muster is {MAX_MUSTER_CV:,} CV")
        holds = (
            (Contents.MONSTER, whole),
            (Contents.TRAP, room.trap_level),
            (Contents.SPECIAL, room.feature),
        )
        keeps_role = whole or before.role is Role.HAZARD
        return evolve(
            _bare(before),
            title=room.title or before.title,
            role=Role.QUEST if room.quest else before.role if keeps_role else Role.NORMAL,
            contents=next((contents for contents, there in holds if there), Contents.EMPTY),
            treasure=room.gold > 0,
            gold=room.gold,
            budget=whole,
            monsters=(*named, *self._muster(budget)),
            sentry=before.sentry and whole > 0,
            trap_level=room.trap_level,
            feature=room.feature,
            notes=room.notes or before.notes,
            by_hand=True,
        )

    def _share(self, percent: int) -> int:
        """Of the party's CV, rounded up."""
        return max(1, min(MAX_MUSTER_CV, -(-self._party_cv * percent // 100)))

    def _muster(self, budget: int) -> list[Profile]:
        roll = partial(self._cup.roll_on, self._army.table)
        return to_a_budget(budget, roll, self._cup.total, self._affordable)

    def _named(self, words: str, room: int, known: Sequence[Profile]) -> list[Profile]:
        """The figures that "3 Skeletons" or "d3 zombies" stands for."""
        try:
            many, figure = so_many(words, known, f"{self._army.name} figure")
        except InputError as error:
            raise InputError(f"room {room}: {error}") from None
        return [figure] * (self._cup.total(many) if many.count else many.plus)


def _bare(entry: KeyEntry) -> KeyEntry:
    """The room as it was built. A fountain outlasts its tenants, and a found cache is gone."""
    return KeyEntry(
        title=entry.title,
        role=entry.role,
        sentry=entry.sentry,
        feature=entry.feature if entry.feature is Feature.FOUNTAIN else None,
        cache=0 if entry.cleared else entry.cache,
        wandering=entry.wandering,
        notes="" if entry.by_hand else entry.notes,
    )
