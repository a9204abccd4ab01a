"""`skirmish referee`, from a pipe."""

import json
import re
import subprocess
import sys

import pytest

from skirmish.model.warband import Page
from skirmish.saves import campaigns
from skirmish.saves.games import resume_game
from skirmish.warband import ledger
from tests.bands import store
from tests.campaign.test_campaigns import at_the_door
from tests.commands import skirmish
from tests.manual import read_page

__all__ = ["store"]

# The figures are set as they were during the report. Its dice are typed in the order rolled.
THE_REPORTS_FIGHT = """\
set gottfried full-rep 5
set gervaise full-rep 4
set johann hardiness 3
set charles weapons sword
add 39 skeleton
wills
1 1 6 6
cast ispitan dazzle skeleton-1
2 2 5 5 5
2 4 5
shoot gervaise skeleton-38 5
1 2 2 4
1
2
shoot jean-paul skeleton-39 5
1 2 3 4
6
4
melee charles skeleton-1 skeleton-2 skeleton-3
1 4 6 6
1
1
3
melee johann skeleton-4 skeleton-5 skeleton-6
4 4 4 6
1
5
5
melee gottfried skeleton-7 skeleton-8 skeleton-9
3 4 4 6
5
6
5
melee beatrice skeleton-10 skeleton-11 skeleton-12
2 3 5 5
4
3
4
turn
6
3
hardiness johann
2 3 5
turn
5
5
"""


def test_the_fight_of_the_play_report(tmp_path):
    log = tmp_path / "log.jsonl"
    flags = ("--own-dice", "--seed", 1, "--log", log, "--json")
    done = skirmish("referee", "classic", *flags, typed=THE_REPORTS_FIGHT)
    lines = [json.loads(line) for line in log.read_text("utf-8").splitlines()]

    def every(event):
        return [line for line in lines if line["event"] == event]

    (wills,), (dazzle,), (hardiness,) = map(every, ("wills", "cast", "hardiness"))
    assert [wills["rolls"][side]["score"] for side in ("party", "enemy")] == [2, 3]
    assert "The enemy charges" in done.err
    assert (dazzle["roll"]["score"], dazzle["target_roll"]["score"]) == (2, 1)
    assert [(shot["impact"], shot["result"]) for shot in every("shot")] == [(7, "out")] * 2
    assert [[foe["result"] for foe in melee["opponents"]] for melee in every("melee")] == [
        ["even", "even", "even"],
        ["loses_pushed", "even", "even"],
        ["wins_pushed"] * 3,
        ["wins_out", "wins_pushed", "wins_out"],
    ]
    acting = [[g["side"] for g in turn["groups"] if g["acts"]] for turn in every("activation")]
    assert acting == [["enemy"], []]
    assert (hardiness["roll"]["dice"], hardiness["result"]) == ([2, 3, 5], "startled")
    assert [(pef["pef"], pef["new"]) for pef in every("pef_moved")] == [("D", True)]
    summary = done.json
    assert (summary["outcome"], summary["kills"], len(summary["enemies"])) == (None, 4, 39)
    assert summary["enemies"][0].keys() == summary["figures"][0].keys()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("meele johann skeleton-1", 'Did you mean "melee"? Type a number, or melee, shoot'),
        ("melee johan skelton-1", 'did you mean "Skeleton 1"'),
        ("melee johann skeleton", "could be Skeleton 1 or Skeleton 2"),
        ("cast ispitan dazle skeleton-1", 'did you mean "dazzle"'),
        ("add 2 skelton", 'did you mean "Skeleton"'),
        ("add 999 skeleton", "At most 200"),
        ("table beyond-dor", 'did you mean "beyond_door"'),
        ("table nowhere.txt", "no such file"),
        ("muster lots", "muster CV"),
        ("end", "end success|withdrew|wiped_out"),
        ("place johann 3,4", "your own table"),
        ("auto all", "No bot can play"),
        ("advise", "no advice"),
        ("7", "choose from 1 to 1"),
    ],
)
def test_a_mistyped_line_changes_nothing_and_says_what_is_possible(store, line, said):
    skirmish("referee", "classic", "--game", "g", "--seed", 1, typed="add 2 skeleton\n")
    before = resume_game(store, "g").header
    done = skirmish("referee", "--game", "g", typed=f"{line}\n")
    assert done.code == 0 and said in " ".join(done.out.split())
    assert resume_game(store, "g").header == before


@pytest.mark.parametrize(
    ("flags", "before", "line", "taken", "then"),
    [
        ("", "explore", "end success", "Use it now", "The crawl is over"),
        ("", "explore", "add 2 skeleton", "Use it now", "A fight begins"),
        ("", "explore; 1; explore; explore", "explore", "Go straight in", "A fight begins"),
        ("", "add skeleton; charge skeleton-1", "turn", "Pass 2", "Activation"),
        ("", "add skeleton; shoot gervaise skeleton-1", "end withdrew", "the longest", "is over"),
        ("--own-dice", "add ogre; melee johann ogre-1", "end success", "the engine", "Melee:"),
    ],
)
def test_a_line_that_is_no_answer_takes_the_default_and_goes_on(
    store, flags, before, line, taken, then
):
    def typing(lines, *flags):
        said = skirmish("referee", "--game", "g", *flags, typed=lines.replace("; ", "\n")).out
        return " ".join(said.split()), resume_game(store, "g")

    _, asked = typing(before, "--seed", 4, *flags.split())
    said, saved = typing("meele; melee nobody; add 2 skelton; end")
    assert (said.count("Still to answer"), saved.header) == (3, asked.header)
    said, _ = typing(line)
    assert f"taken as: {taken}" in said and then in said
    _, saved = typing("undo")
    assert (saved.events, saved.game.pending) == (asked.events, asked.game.pending)


def test_a_table_of_the_players_own_is_rolled_and_outlives_its_file(store, tmp_path):
    (file := tmp_path / "night, noises.txt").write_text("1-4 Silence\n5+ 2d6 rats\n")
    typed = f"table {file}\n5\n3 4\ntable undead\n"
    said = skirmish("referee", "--game", "g", "--dice-for", "all", typed=typed).out
    assert "That makes: 7 rats" in said
    file.unlink()
    assert "That makes: 7 rats" in skirmish("referee", "--game", "g", typed="undo 2\nredo\n").out


def test_every_procedure_of_roll_can_be_called_for():
    listed = re.findall(
        r"^  ([a-z-]+)  ", skirmish("roll", "--help").out.split("Commands:")[1], re.M
    )
    helped = skirmish("referee", typed="help all\n").out
    assert len(listed) > 20
    assert [word for word in listed if not re.search(f"^{word}\\b", helped, re.M)] == []

    lines = """test --target 4 --count 3; pool johann; 2d6+1; beyond-door; challenge gottfried
    --difficult; 2; pick gottfried; break johann; alertness; pefs; pef; how-many --main-body;
    rest johann; add 2 skeleton; trap gottfried --level 1; activation; loot"""
    typed = "\n".join(" ".join(line.split()) for line in lines.split(";"))
    told = skirmish("referee", "classic", "--seed", 2, typed=typed).out
    for words in ("vs 4: passes", "on 2d6", "Beyond the door", "challenge", "the lock", "the door"):
        assert words in told
    for words in ("Alertness", "PEF", "How many", "rests", "level 1 trap", "Activation", "yields"):
        assert words in told


def test_it_survives_a_kill_undoes_and_applies_its_aftermath_once(store):
    command = [sys.executable, "-u", "-m", "skirmish", "referee", "classic", "--game", "g"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--warband", "Dragons", "--seed", "1"], **pipes) as process:
        process.stdin.write("add 2 skeleton\nmelee gottfried skeleton-1\n")
        process.stdin.flush()
        assert any(line.startswith("Melee:") for line in process.stdout)
        process.kill()

    def melees():
        return [event for event in resume_game(store, "g").events if event.event == "melee"]

    (fought,) = melees()
    skirmish("play", "--game", "g", typed="undo\n")
    assert melees() == []
    done = skirmish("referee", "--warband", "Dragons", "--json", typed="redo\nend success\n")
    assert (melees(), done.json["outcome"]) == ([fought], "success")
    assert "undo ends here" in skirmish("referee", "--game", "g", typed="undo\nend success\n").out
    assert ledger.find(store, "Dragons").band.adventures == 1


@pytest.mark.parametrize("begun", [False, True])
def test_a_campaigns_adventure_is_refereed_and_moves_the_world_on(store, begun):
    band = at_the_door(campaigns.begin(store, "Dragons", 2).band)
    ledger.write(store, "Dragons", lambda *_: Page("At the door", band))
    if begun:
        campaigns.choose(store, "Dragons", "play")
    done = skirmish("referee", "--warband", "Dragons", "--json", typed="end success\n")
    after = campaigns.situation(store, "Dragons").world
    assert (done.json["outcome"], after.battle) == ("success", None)
    assert after.delves[band.world.job.delve].visits == 1


def test_the_manuals_examples_run_as_shown():
    examples = re.findall(r"```console\n\$ skirmish (.*?)\n(.*?)```", read_page("referee.md"), re.S)
    assert len(examples) == 2
    for command, shown in examples:
        typed = "".join(f"{line[2:]}\n" for line in shown.splitlines() if line.startswith("> "))
        said = " ".join(skirmish(*command.split(), typed=typed).out.split())
        for passage in filter(None, shown.split("...\n")):
            _, found, said = said.partition(" ".join(passage.split()))
            assert found, passage
