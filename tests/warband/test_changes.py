from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.errors import InputError
from skirmish.formats.files.strict import plain, structure
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.profile import Profile
from skirmish.model.results import Outcome
from skirmish.model.warband import Page, Standing
from skirmish.warband import hiring, kit, ledger
from skirmish.warband.editing import BAND_KEYS, FIGURE_KEYS, edit_band, edit_figure, set_standing
from skirmish.warband.house_rules import change_rules
from skirmish.warband.members import named
from tests.bands import PIKES, dragons, member, recorded

BAND = dragons(gold=500).band
RECRUITS = load_army(hiring.RECRUITS, bundled_rules())


@pytest.mark.parametrize("budget", [2, 3, 11, 40])
def test_a_band_is_built_to_its_budget(budget):
    roster = hiring.built_to(budget, "Maud", RECRUITS, {}, seed=budget)
    band = hiring.founding("W", roster, {}).band
    assert band.cv == budget
    assert [each.profile.name for each in band.members if each.profile.star] == ["Maud"]
    assert len({each.profile.name for each in band.members}) == len(band.members)


def test_offers_keep_their_numbers_and_lapse_with_the_month():
    band = hiring.seek(BAND, RECRUITS, seed=1, dice=(1, 1)).band
    first, second = band.offers[:2]
    band = hiring.hire(hiring.hire(band, (), [1]).band, (), [2]).band
    assert [each.profile.cv for each in band.members[7:]] == [first.profile.cv, second.profile.cv]
    assert band.gold == 500 - 20 * (first.profile.cv + second.profile.cv)
    assert recorded(hiring.seek(BAND, RECRUITS, seed=1, dice=(1, 1)).band).band.offers == ()


def test_a_recruit_never_takes_the_name_of_the_dead():
    page = recorded(BAND, dead=[("Johann", "")])
    joined = hiring.take_on(page.band, page.departed, [Profile("Johann", rep=3)])
    assert (joined.text, joined.band.members[-1].id) == ("Hired Johann 2 for 20 gold", 8)


def test_a_band_with_no_star_is_given_one():
    empty = recorded(BAND, Outcome.WIPED_OUT).band
    band = hiring.raise_star(empty, (), "Maud", seed=1).band
    assert (band.gold, hiring.raise_star(band, (), "Tom", seed=1).band.gold) == (500, 460)


def test_buying_and_handing_over():
    band = kit.buy(kit.buy(BAND, "Johann", "potion").band, "Johann", "Potions").band
    band = kit.hand_over(band, "Johann", "potion", "charles").band
    band = kit.hand_over(band, "Johann", "polearm", "Beatrice").band
    assert band.gold == 400
    assert member(band, "Johann").profile.traits.count("potion") == 1
    assert member(band, "Johann").profile.weapons == ()
    assert "potion" in member(band, "Sir Charles Atain").profile.traits
    assert "halberd" in member(band, "Beatrice").profile.weapons


def test_editing_the_band():
    page = edit_band(BAND, ["gold-=20", "gold+=1,000", "date=mar 990", "order=Beatrice, Johann"])
    assert (page.band.gold, page.band.month) == (1480, 990 * 12 + 2)
    assert page.band.party.marching_order == ("Beatrice", "Johann")
    assert "gold 500 -> 1480; date January 987 -> March 990" in page.text


def test_a_renamed_figure_keeps_its_place_in_the_march():
    place = BAND.party.marching_order.index("Johann")
    band = edit_figure(BAND, (), "Johann", ["name=Hans"]).band
    assert band.party.marching_order[place] == "Hans"


def test_cv_follows_an_edit_unless_it_is_given():
    def cv(*changes):
        return member(edit_figure(BAND, (), "Gottfried", changes).band, "Gottfried").profile.cv

    assert (cv("hardiness=6"), cv("hardiness=6", "cv=5"), cv("cv=20")) == (7, 5, 20)


def test_a_new_cv_formula_changes_nobodys_cv():
    band = change_rules(BAND, {"cv": {"divisor": 2}}).band
    assert edit_figure(band, (), "Johann", ["notes=x"]).band.cv == 27


def test_the_dead_come_back_as_they_were(store):
    before = ledger.muster(store, "Dragons").band
    ledger.write(
        store, "Dragons", lambda b, _: recorded(b, Outcome.WITHDREW, dead=[("Johann", "")])
    )
    ledger.write(store, "Dragons", lambda b, g: edit_figure(b, g, "Johann", ["end=fell in a well"]))
    assert [m.career.end for m in ledger.muster(store, "Dragons").gone] == ["fell in a well"]
    ledger.write(store, "Dragons", lambda b, g: edit_figure(b, g, "Johann", ["status=active"]))
    muster = ledger.muster(store, "Dragons")
    assert (muster.gone, muster.band.party) == ((), before.party)
    assert member(muster.band, "Johann").career.left is None


def test_undo_reverses_every_change_in_turn(store):
    changes = [
        lambda b, g: recorded(b, gold=500, dead=[("Gervaise", "")]),
        lambda b, g: change_rules(b, PIKES),
        lambda b, g: kit.buy(b, "Johann", "pike"),
        lambda b, g: hiring.seek(b, RECRUITS, seed=1, dice=(1, 1)),
        lambda b, g: hiring.hire(b, g, None, free=True),
        lambda b, g: set_standing(b, ["Beatrice"], Standing.RETIRED),
        lambda b, g: edit_figure(b, g, "Gervaise", ["status=home"]),
        lambda b, g: edit_band(b, ["name=Wyrms"]),
    ]
    past = []
    for change in changes:
        past.append(ledger.history(store, "Dragons"))
        ledger.write(store, "Dragons", change)
    for name in ["Wyrms", *["Dragons"] * 7]:
        ledger.undo(store, name)
        assert ledger.history(store, "Dragons") == past.pop()
    with pytest.raises(InputError, match="nothing to undo"):
        ledger.undo(store, "Dragons")


def test_a_change_that_changes_nothing_is_not_in_the_ledger(store):
    ledger.write(store, "Dragons", lambda b, g: edit_figure(b, g, "Johann", ["rep=4"]))
    assert len(ledger.history(store, "Dragons")[1]) == 1


PIKEMAN = kit.buy(change_rules(BAND, PIKES).band, "Johann", "pike").band
TWO_SIRS = edit_figure(BAND, (), "Johann", ["name=Sir Johann"]).band


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: named("sir", TWO_SIRS.members), "could be Sir Johann or Sir Charles Atain"),
        (lambda: kit.buy(dragons().band, "Johann", "sword"), "costs 20 gold, and Dragons has 0"),
        (lambda: kit.buy(BAND, "Johann", "halberd"), "already"),
        (lambda: kit.buy(BAND, "Johann", "lance"), "on foot"),
        (lambda: kit.buy(BAND, "Johann", "crosbow"), 'did you mean "crossbow"'),
        (lambda: kit.hand_over(BAND, "Ispitan", "caster", "Johann"), "no price"),
        (lambda: kit.hand_over(BAND, "Ispitan", "sword", "Johann"), "has no sword"),
        (lambda: hiring.hire(BAND, (), [1]), "look for recruits first"),
        (lambda: hiring.seek(BAND, RECRUITS, 1, star="Beatrice"), "not a Star"),
        (lambda: hiring.seek(BAND, RECRUITS, 1, dice=(1,)), "two dice"),
        (lambda: hiring.built_to(1, "Maud", RECRUITS, {}, 1), "alone is worth 2"),
        (lambda: hiring.take_on(BAND, (), [Profile("X", 3)] * 194, True), "limit is 200"),
        (lambda: edit_band(BAND, ["gold-=501"]), "comes to -1"),
        (lambda: edit_band(BAND, ["gold="]), "not a whole number"),
        (lambda: edit_band(BAND, ["gold=+5"]), r"write gold\+=5"),
        (lambda: edit_band(BAND, ["rep=5"]), "belongs to a figure"),
        (lambda: edit_band(BAND, ["date=soon"]), "March 988"),
        (lambda: edit_figure(BAND, (), "Johann", ["rep=8"]), "from 1 to 7"),
        (lambda: edit_figure(BAND, (), "Johann", ["hardines=1"]), 'mean "hardiness"'),
        (lambda: edit_figure(BAND, (), "Johann", ["name=ispitan"]), "another figure"),
        (lambda: edit_figure(BAND, (), "Johann", ["traits+=heeler"]), 'mean "healer"'),
        (lambda: change_rules(PIKEMAN, {}), 'Johann has "pike"'),
    ],
)
def test_what_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        change()


@settings(max_examples=80)
@given(
    st.sampled_from(FIGURE_KEYS + BAND_KEYS),
    st.sampled_from(["=", "+=", "-="]),
    st.text(max_size=8) | st.sampled_from(["0", "3", "999999999", "dead", "bow", "yes", "May 1"]),
)
def test_any_edit_is_refused_or_leaves_a_band_that_can_be_exported(key, sign, text):
    setting = [key + sign + text]
    for edit in (
        lambda: edit_band(BAND, setting),
        lambda: edit_figure(BAND, (), "Johann", setting),
    ):
        page = None
        with suppress(InputError):
            page = edit()
        assert page is None or structure(plain(page), Page) == page
