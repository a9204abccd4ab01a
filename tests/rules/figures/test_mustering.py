import pytest

from skirmish.model.results import Force
from skirmish.rules.figures.mustering import enlist, how_many, muster, new_band
from tests.scenes import army_of, figure, scene_from

ARMY = army_of(figure(3, name="Goblin"), figure(4, name="Troll", hardiness=1, cv=5))


def mustered(force, budget, dice):
    scene = scene_from("#A#", dice, army=ARMY)
    muster(scene.table, new_band(scene.table), force, budget)
    return scene.band.figures


@pytest.mark.parametrize(
    ("force", "budgets"),
    [(Force.STRAGGLERS, [7, 14, 14, 21, 21, 27]), (Force.MAIN_BODY, [27, 34, 34, 41, 48, 54])],
)
def test_how_many_face_27_cv_rounded_up(force, budgets):
    scene = scene_from("#A#", "1 2 3 4 5 6")
    scene.state.party_cv = 27
    assert [how_many(scene.table, force) for _ in budgets] == budgets


@pytest.mark.parametrize(
    ("dice", "names"), [("1 1", ["Goblin 1", "Goblin 2"]), ("1 2", ["Goblin 1", "Troll 1"])]
)
def test_figures_are_rolled_until_the_budget_is_met_or_passed(dice, names):
    band = mustered(Force.STRAGGLERS, 2, dice)
    assert [enemy.name for enemy in band] == names
    assert not any(enemy.big_bad for enemy in band)


@pytest.mark.parametrize(
    ("die", "stats"), [(3, (4, 1, ())), (4, (5, 1, ())), (5, (4, 3, ())), (6, (4, 1, ("caster",)))]
)
def test_the_dearest_of_the_main_body_is_its_big_bad(die, stats):
    band = mustered(Force.MAIN_BODY, 11, f"1 2 2; {die}")
    assert [enemy.big_bad for enemy in band] == [False, True, False]
    assert (band[1].rep, band[1].profile.hardiness, band[1].profile.traits) == stats
    assert band[2].profile == ARMY.table[2]


def test_ids_are_unique_and_never_a_groups():
    scene = scene_from("#A#")
    names = ["Jean-Paul", "jean paul", "Party", "Band 1", "???"]
    ids = [enlist(scene.table, scene.party, name, figure()).id for name in names]
    assert ids == ["jean-paul", "jean-paul-2", "party-figure", "band-1-figure", "figure"]
