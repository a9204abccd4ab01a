import re

import pytest

from skirmish import load_setup
from skirmish.formats.files.replaced import replaced_files
from skirmish.formats.rules.rulebook import rules_from
from skirmish.store import open_store
from skirmish.warband import ledger
from skirmish.warband.pack_rules import knowing_the_kit
from tests.commands import skirmish
from tests.packs import FILES, RULES, write_pack, zipped


def done(*words, **more):
    result = skirmish(*words, **more)
    assert result.code == 0, result.err
    return result.out


def band(name):
    with open_store() as store:
        return ledger.muster(store, name).band


@pytest.mark.parametrize(
    "command",
    [
        "crawl thicket",
        "play thicket --dry-run",
        "simulate thicket --runs 2 --jobs 1",
        "roster pruners",
        "army briars",
        "rules traits",
        "roll briars",
        "odds melee 4 briar --army briars",
        "list",
        "dungeon --army briars",
        "odds melee ada briar --party pruners --army briars",
        "warband new Ours --from pruners",
        "campaign Ours --from pruners --auto 0",
    ],
)
def test_a_pack_is_given_for_one_command(tmp_path, command):
    done(*command.split(), "--pack", zipped(write_pack(tmp_path)))
    assert skirmish("crawl", "thicket").code == 2


def test_every_fault_is_told_by_file_and_key_with_the_nearest_spelling(tmp_path):
    changes = {
        "rules/powers.toml": RULES.replace('"hits"', '"hitz"').replace('["zap"]', '["zapp"]'),
        "rosters/more.toml": 'figures = [{ name = "Bo", rep = 4, traits = ["sheild"] }]',
        "scenarios/thicket.toml": 'army = "briers"',
    }
    result = skirmish("pack", "check", write_pack(tmp_path, changes=changes))
    assert result.code == 2
    for fault in (
        r'powers.toml: traits.barbed.triggers, row 1, on: .*"hits"',
        r'powers.toml: traits.wand.grants: .*"zap"',
        r'more.toml: row 1 .*"sheild" .*"shield"',
        r'thicket.toml: .*"briars"',
    ):
        assert len(re.findall(fault, result.err)) == 1, fault


def test_a_check_tells_what_never_happened_and_what_is_mispriced(tmp_path):
    more = "[traits.mighty]\nmelee_dice = 10\nac = 6\nfearless = true"
    folder = write_pack(tmp_path, changes={"rules/more.toml": more})
    report = skirmish("pack", "check", folder, "--runs", 20, "--seconds", 600, "--json").json
    assert report["never"] == ['traits."mighty": no figure has it, and none gained it']
    assert any(line.startswith('traits."mighty" costs nothing') for line in report["mispriced"])


@pytest.mark.parametrize(
    "trigger",
    [
        '{ on = "falls", do = [{ status = "ready" }, { status = "out" }] }',
        '{ on = "activates", do = [{ summon = "20 Briars" }] }',
    ],
)
@pytest.mark.parametrize("command", ["check", "add"])
def test_a_power_that_runs_away_is_refused_by_name(tmp_path, trigger, command):
    changes = {"rules/then.toml": f"[traits.barbed]\ntriggers = [{trigger}]"}
    result = skirmish("pack", command, write_pack(tmp_path, changes=changes))
    assert result.code == 2
    assert '"barbed", of the pack "hedge"' in result.err
    assert len(skirmish("pack", "list", "--json").json) == 1


@pytest.mark.parametrize(
    ("file", "flag"),
    [
        ("rules/powers.toml", "--rules"),
        ("rosters/pruners.toml", "--party"),
        ("armylists/briars.toml", "--army"),
    ],
)
def test_a_single_file_is_added_under_its_name(tmp_path, file, flag):
    done("pack", "add", write_pack(tmp_path))
    (path := tmp_path / "Single One.toml").write_text(FILES[file])
    done("pack", "add", path)
    path.unlink()
    done("crawl", flag, "single-one", "--set", "turn_limit=5")


def test_a_replaced_or_removed_pack_can_be_had_back(tmp_path):
    done("pack", "add", write_pack(tmp_path))
    first = load_setup("thicket")
    done("pack", "add", write_pack(tmp_path, changes={"scenarios/thicket.toml": 'title = "New"'}))
    (old,) = replaced_files()
    done("pack", "remove", "hedge")
    assert "thicket" not in done("list")
    done("backup", "restore", old.path)
    assert load_setup("thicket") == first


def test_games_bands_and_campaigns_outlive_their_pack(tmp_path):
    (tables := tmp_path / "tables.toml").write_text('armies = ["briars"]')
    done("pack", "add", write_pack(tmp_path))
    done("play", "thicket", "--game", "saved")
    done("warband", "new", "Ours", "--from", "pruners")
    done("campaign", "Theirs", "--from", "doorbreakers", "--tables", tables, "--auto", 0)
    done("pack", "remove", "hedge")
    assert skirmish("play", "--game", "saved", "--json", typed="auto all\n").json["outcome"]
    done("crawl", "cellars", "--warband", "Ours", "--seed", 1)
    done("campaign", "Theirs", "--auto", 1)
    assert {delve.army for delve in band("Theirs").world.delves} == {"briars"}
    done("warband", "export", "Theirs", tmp_path / "theirs.json")
    done("warband", "import", tmp_path / "theirs.json", "--as", "Copy")


def test_a_band_follows_a_renaming_and_keeps_its_own_changes(tmp_path):
    (house := tmp_path / "house.toml").write_text("[traits.wand]\nprice = 7")
    done("pack", "add", write_pack(tmp_path))
    done("warband", "new", "Ours", "--from", "pruners", "--rules", house)
    files = {name: t.replace("wand", "rod").replace("= 8", "= 9") for name, t in FILES.items()}
    done("pack", "add", write_pack(tmp_path, manifest='renamed = { wand = "rod" }', files=files))
    rules = rules_from(band("Ours").house_rules)
    assert band("Ours").members[0].profile.traits == ("rod",)
    assert "wand" not in rules.traits
    assert (rules.traits["rod"].price, rules.actions["zap"]["target"]["within"]) == (7, 9)


def test_a_band_that_wins_an_item_keeps_all_that_the_item_needs(tmp_path):
    done("warband", "new", "Ours", "--from", "doorbreakers")
    setup = load_setup("thicket", packs=[write_pack(tmp_path)])
    kept = knowing_the_kit(band("Ours"), setup.party.figures, setup.rules).house_rules
    assert (set(kept["traits"]), set(kept["actions"])) == ({"wand", "sore"}, {"zap"})
    assert rules_from(kept).actions["zap"] == setup.rules.actions["zap"]


def test_a_packs_text_stays_text(tmp_path):
    folder = write_pack(tmp_path, manifest=r'text = "[red]{self}\u001b[2J[/red]"')
    assert "[red]{self}[/red]" in done("pack", "add", folder)


def test_a_new_pack_never_writes_over_a_folder(tmp_path):
    folder = write_pack(tmp_path)
    assert skirmish("pack", "new", folder).code == 2
    assert (folder / "rules" / "powers.toml").read_text() == RULES
