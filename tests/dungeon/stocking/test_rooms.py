from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest
from attrs import evolve

from skirmish.dungeon.stocking.rooms import restock, shares, stock
from skirmish.engine.json_codec import dump, load
from skirmish.errors import InputError
from skirmish.formats.dungeons.presets import STOCKINGS, load_stocking, read_rooms, stocking_from
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.dungeon import AreaKind
from skirmish.model.plan import Contents, Feature, HandStocked, Plan, Role
from skirmish.model.stocking import Stocking
from tests.plans import chambers, plan_of, plans_of

UNDEAD = load_army("skeletons", bundled_rules())
MOLDVAY = load_stocking("moldvay")


def stocked(plan, seed=1, by_hand=(), stocking=MOLDVAY):
    return stock(plan, stocking, UNDEAD, 40, seed, by_hand)


def room(plan, number):
    return plan.key[chambers(plan)[number - 1].id]


@pytest.mark.parametrize(
    ("name", "empty", "monster", "trap", "special", "treasure"),
    [
        ("odnd", "2/3", "1/3", "0", "0", "5/18"),
        ("adnd", "0.65", "0.25", "0.05", "0.05", "0.2"),
        ("moldvay", "1/3", "1/3", "1/6", "1/6", "5/18"),
        ("labyrinth-lord", "0.3", "0.3", "0.15", "0.25", "0.365"),
    ],
)
def test_exact_shares(name, empty, monster, trap, special, treasure):
    contents = dict(zip(Contents, map(Fraction, (empty, monster, trap, special)), strict=True))
    assert shares(load_stocking(name)) == (contents, Fraction(treasure))


@pytest.mark.parametrize("name", STOCKINGS)
def test_frequencies_agree_with_the_exact_shares(name):
    stocking, plan = load_stocking(name), plan_of("boards", "boards=100")
    entries = [entry for seed in range(15) for entry in stocked(plan, seed, (), stocking).key]
    counts, exact = Counter(entry.contents for entry in entries), shares(stocking)
    pairs = [(counts[contents], share) for contents, share in exact.contents.items()]
    for count, share in [*pairs, (sum(entry.treasure for entry in entries), exact.treasure)]:
        assert abs(count - len(entries) * share) <= 4 * sqrt(len(entries) * share * (1 - share))


def test_each_entry_holds_what_its_contents_say():
    for seed, bare in enumerate(plans_of("maze")):
        plan = stocked(bare, seed)
        assert (plan.areas, plan.terrain) == (bare.areas, bare.terrain)
        for area, entry in zip(plan.areas, plan.key, strict=True):
            assert (entry.contents is not None) == (area.kind is AreaKind.CHAMBER)
            assert bool(entry.monsters) == (entry.contents is Contents.MONSTER)
            assert bool(entry.trap_level) == (entry.contents is Contents.TRAP)
            assert bool(entry.feature) == (entry.contents is Contents.SPECIAL)
            assert bool(entry.dressing) == (entry.contents not in (None, Contents.MONSTER))
            assert bool(entry.gold) == entry.treasure
            if entry.monsters:
                cv = sum(figure.cv for figure in entry.monsters)
                assert cv - entry.monsters[-1].cv < entry.budget <= cv


def test_no_dressing_comes_twice():
    words = [entry.dressing for entry in stocked(plan_of("bash")).key if entry.dressing]
    assert len(set(words)) == len(words) > 5


def test_lairs_and_quests_are_guarded_and_more_so_deeper_down():
    budgets = {Role.LAIR: 20, Role.QUEST: 40}
    plan = plan_of("halls")
    deeper = evolve(plan, areas=tuple(evolve(area, level=6) for area in plan.areas))
    for factor, key in ((1, stocked(plan).key), (2, stocked(deeper).key)):
        guarded = [entry for entry in key if entry.role in budgets]
        assert guarded
        assert all(e.budget == factor * budgets[e.role] and e.treasure for e in guarded)


def test_a_stocked_plan_and_its_table_survive_a_save():
    plan = stocked(plan_of("halls"))
    assert load(dump(plan), Plan) == plan
    assert load(dump(MOLDVAY), Stocking) == MOLDVAY
    assert (plan.origin.stocking, plan.origin.army) == ("moldvay", "Skeletons")


def test_rooms_stocked_by_hand_are_left_alone():
    rooms = read_rooms(
        [
            {"room": 1},
            {"room": 2, "monsters": ["3 skeletons", "Skeleton chariot"], "gold": 500},
            {"room": 3, "trap_level": 6, "notes": "A pit."},
            {"room": 4, "feature": "fountain"},
            {"room": 5, "quest": True, "title": "Throne room"},
        ]
    )
    plan = stocked(plan_of("maze"), by_hand=rooms)
    first, second, third, fourth, fifth = entries = [room(plan, n) for n in range(1, 6)]
    assert first.contents is Contents.EMPTY
    assert [figure.name for figure in second.monsters] == [*["Skeleton"] * 3, "Skeleton chariot"]
    assert (second.budget, second.gold, second.treasure) == (8, 500, True)
    assert (third.contents, third.trap_level, third.notes) == (Contents.TRAP, 6, "A pit.")
    assert (fourth.contents, fourth.feature) == (Contents.SPECIAL, Feature.FOUNTAIN)
    assert (fifth.role, fifth.budget, fifth.title) == (Role.QUEST, 40, "Throne room")
    assert [room(stocked(plan, seed=2), n) for n in range(1, 6)] == entries


@pytest.mark.parametrize(
    ("placed", "message"),
    [
        (HandStocked(room=99), "room 99 is stocked by hand, and the dungeon has"),
        (HandStocked(room=1, monsters=("2 Skelton",)), 'did you mean "Skeleton"'),
        (HandStocked(room=1, monsters=("Skeleton",), cv=5000), "limit for a muster"),
    ],
)
def test_a_room_that_cannot_be_placed(placed, message):
    with pytest.raises(InputError, match=message):
        stocked(plan_of("maze"), by_hand=[placed])


def test_restocking_rolls_again_for_cleared_rooms_only():
    plan = stocked(plan_of("bash"))
    cleared = {area.id for area in chambers(plan)[::2]}
    key = tuple(evolve(entry, cleared=n in cleared) for n, entry in enumerate(plan.key))
    again = restock(evolve(plan, key=key), MOLDVAY, UNDEAD, 40, seed=1)
    changed = {n for n, entry in enumerate(again.key) if entry != plan.key[n]}
    assert changed <= cleared
    assert len(changed) > len(cleared) // 2
    assert not any(entry.cleared for entry in again.key)


def test_encounter_and_treasure_cards_go_to_rooms():
    cards = ("cards.ambush={threat=50, count=2}", 'cards.hoard={gold="700", notes="A hoard."}')
    key = stocked(plan_of("deck", *cards)).key
    dealt = sorted((e.notes, e.contents, e.budget, e.gold) for e in key if e.by_hand)
    assert dealt == [("A hoard.", "empty", 0, 700), *[("ambush", "monster", 20, 0)] * 2]


def test_rooms_may_be_stocked_on_a_d66():
    rows = [
        {"roll": "11-26", "result": {"contents": "empty"}},
        {"roll": "31-66", "result": {"contents": "monster"}},
    ]
    stocking = stocking_from({"name": "deep", "rooms": {"dice": "d66", "rows": rows}})
    assert shares(stocking).contents[Contents.EMPTY] * 3 == 1
