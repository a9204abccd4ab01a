"""Nobody is sold, or given, what does nothing for them."""

import pytest
from attrs import evolve

from skirmish.errors import InputError
from skirmish.render.portraits import outline
from skirmish.rules.figures.abilities import abilities_of
from skirmish.warband import editing, kit, spending, stash
from tests.bands import dragons, member

WARES = {
    "traits": {
        "sights": {"shooting_dice": 1, "price": 5},
        "wand": {"casting_dice": 1, "price": 5},
        "buckler": {"shield": True, "price": 5},
        "rope": {"text": "Fifty feet of it.", "price": 5},
    }
}
BAND = dragons(gold=2000, house_rules=WARES).band


@pytest.mark.parametrize(
    ("figure", "item"),
    [
        ("Johann", "shield"),
        ("Johann", "two-handed weapon"),
        ("Johann", "sights"),
        ("Johann", "wand"),
        ("Charles", "halberd"),
        ("Charles", "buckler"),
        ("Beatrice", "axe"),
        ("Beatrice", "dagger"),
        ("Gervaise", "bow"),
        ("Gervaise", "dagger"),
    ],
)
def test_what_would_do_nothing_for_a_figure_is_not_sold_to_it(figure, item):
    with pytest.raises(InputError, match=f"the {item} would do nothing for"):
        kit.buy(BAND, figure, item)


@pytest.mark.parametrize(
    ("figure", "item"),
    [
        ("Beatrice", "shield"),
        ("Beatrice", "spear"),
        ("Beatrice", "sling"),
        ("Charles", "lance"),
        ("Gervaise", "sights"),
        ("Ispitan", "wand"),
        ("Johann", "rope"),
    ],
)
def test_what_has_any_use_is_sold(figure, item):
    assert kit.buy(BAND, figure, item).band.gold < BAND.gold


def test_a_shield_is_not_given_to_one_who_has_one_or_has_no_hand_for_it():
    band = kit.buy(BAND, "Beatrice", "shield").band
    with pytest.raises(InputError, match="has the shield already"):
        kit.hand_over(band, "Beatrice", "shield", "Charles")
    with pytest.raises(InputError, match="no hand free"):
        kit.hand_over(band, "Beatrice", "shield", "Johann")


def test_a_halberdier_may_take_up_sword_and_shield_but_the_market_never_suggests_it():
    band = kit.buy(BAND, "Johann", "sword").band
    assert spending.bearer_for(band, "shield").profile.name != "Johann"
    band = kit.buy(band, "Johann", "shield").band
    assert abilities_of(member(band, "Johann").profile, kit.rules_of(band)).shield


def test_the_bot_buys_shields_until_all_who_can_carry_one_do():
    band = dragons(200, {"market": {"most_trained": 0, "highest_drill": 0}}).band
    while page := spending.spend_well(band, wares={"shield": 20}):
        band = page.band
    assert [m.profile.name for m in band.members if "shield" not in m.profile.traits] == ["Johann"]


def test_spent_charges_go_with_an_item_and_outlast_an_edit():
    lamp = {"traits": {"lamp": {"charges": 3, "price": 5}}}
    band = kit.buy(dragons(gold=9, house_rules=lamp).band, "Johann", "lamp").band
    used = [
        evolve(m, profile=evolve(m.profile, spent=("lamp",) * ("lamp" in m.profile.traits)))
        for m in band.members
    ]
    band = kit.hand_over(evolve(band, members=tuple(used)), "Johann", "lamp", "Beatrice").band
    band = editing.edit_figure(band, (), "Beatrice", ["rep=5"]).band
    assert [member(band, name).profile.spent for name in ("Johann", "Beatrice")] == [(), ("lamp",)]


def test_kit_counts_whole_in_a_figures_cv_and_advancement_by_half():
    band = editing.edit_figure(BAND, (), "Johann", ["hardiness=5", "cv=10"]).band
    armoured = kit.buy(band, "Johann", "plate harness").band
    assert armoured.cv == band.cv + 4
    assert stash.put_away(armoured, "Johann", "plate harness").band.cv == band.cv
    assert editing.edit_figure(band, (), "Johann", ["ac+=4"]).band.cv == band.cv + 2


def test_a_roster_shows_armour_as_worn_and_traits_by_their_kind():
    band = editing.edit_figure(BAND, (), "Johann", ["traits=limp,antidote,elf,plate harness"]).band
    profile = member(band, "Johann").profile
    ac, move, lines = outline(profile, kit.rules_of(band))
    assert (ac - profile.ac, move - profile.move) == (4, -4)
    assert lines == [f"{profile.weapons[0]}, antidote (3), plate harness", "elf", "Scars: limp"]
