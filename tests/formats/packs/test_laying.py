import pytest

from skirmish import InputError, load_setup
from skirmish.formats.files import shelf
from skirmish.formats.packs import adding
from tests.packs import FILES, RULES, write_pack


def add(*how, **more):
    adding.add(shelf.pack_in(write_pack(*how, **more)))


def roster(tmp_path, kit):
    path = tmp_path / "mine.csv"
    path.write_text(f"Name,Rep,Weapons,Traits\nBo,4,{kit}\n")
    return path


def test_adding_a_pack_changes_no_game_that_uses_nothing_of_it(tmp_path):
    party = roster(tmp_path, "longsword,shield")
    games = [{}, {"army": "random"}, {"party": party}]
    before = [load_setup(**game) for game in games]
    changes = {
        "rules/more.toml": "[lair]\nw = 3\n[weapons.longsword]\nimpact = 9",
        "armylists/undead.toml": FILES["armylists/briars.toml"],
    }
    add(tmp_path, changes=changes)
    assert [load_setup(**game) for game in games] == before


@pytest.mark.parametrize(
    "game",
    [{"scenario": "thicket"}, {"army": "briars"}, {"party": "pruners"}, {"rules": "hedge"}],
)
def test_using_any_of_a_pack_lays_down_its_rules_and_figures(tmp_path, game):
    add(tmp_path)
    rules = load_setup(**game).rules
    assert rules.traits["barbed"].pack == rules.actions["zap"]["pack"] == "hedge"
    assert set(rules.figures) >= {"briar", "ada"}


def test_a_party_that_names_a_packs_trait_brings_its_rules(tmp_path):
    add(tmp_path)
    assert load_setup("classic", party=roster(tmp_path, "sword,Wand")).party.figures[0].traits == (
        "wand",
    )
    own = {"traits": {"wand": {"cv": 1}}}
    assert "zap" not in load_setup("classic", party=tmp_path / "mine.csv", rules=own).rules.actions


def test_a_name_that_clashes_is_written_with_its_pack(tmp_path):
    add(tmp_path)
    add(tmp_path, "copse")
    with pytest.raises(InputError, match="copse/briars or hedge/briars"):
        load_setup("classic", army="briars")
    assert load_setup("copse/thicket").scenario.pack == "copse"
    with pytest.raises(InputError, match='"copse/wand" or "hedge/wand"'):
        load_setup("classic", party=roster(tmp_path, "sword,wand"))
    assert (
        load_setup("classic", party=roster(tmp_path, "sword,copse/wand")).rules.traits["wand"].pack
        == "copse"
    )


def test_two_packs_in_one_game_each_keep_their_own_traits(tmp_path):
    add(tmp_path)
    add(tmp_path, "copse", {"rules/powers.toml": RULES.replace("cv = 1", "cv = 5")})
    setup = load_setup("classic", party="hedge/pruners", army="copse/briars")
    (theirs,) = setup.armies[0].table.rows[0].result.traits
    assert (setup.rules.traits["barbed"].cv, setup.rules.traits[theirs].cv) == (1, 5)
    assert setup.rules.traits[theirs].triggers[0]["do"][0]["gain"] == "copse/sore"


def test_a_pack_has_the_names_and_rules_of_those_that_it_needs(tmp_path):
    files = {"scenarios/deeper.toml": 'army = "briars"'}
    add(tmp_path, "sequel", manifest='needs = ["hedge"]', files=files)
    with pytest.raises(InputError, match='needs: unknown pack "hedge"'):
        load_setup("deeper")
    add(tmp_path)
    assert "barbed" in load_setup("deeper").rules.traits
    with pytest.raises(InputError, match="needed by sequel"):
        adding.remove("hedge")
    add(tmp_path, manifest='needs = ["sequel"]')
    with pytest.raises(InputError, match="needs this pack in its turn"):
        load_setup("deeper")


def test_a_pack_may_summon_a_bundled_figure_against_any_army(tmp_path):
    call = '[traits.barbed]\ntriggers = [{ on = "falls", do = [{ summon = "2 Skeletons" }] }]'
    add(tmp_path, changes={"rules/then.toml": call})
    assert "skeleton" in load_setup("thicket").rules.figures


def test_a_packs_tables_of_rooms_and_generators_have_names(tmp_path):
    changes = {
        "generators/tangle.toml": 'like = "maze"',
        "scenarios/lost.toml": 'generator = "tangle"',
    }
    add(tmp_path, changes=changes)
    assert (
        load_setup("lost").recipe.preset == load_setup("classic", generator="tangle").recipe.preset
    )
