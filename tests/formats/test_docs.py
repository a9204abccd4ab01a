import re

from skirmish.formats.scenarios import load_setup
from tests.manual import read_page

PAGE = read_page("file-formats.md")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_toml_examples_make_a_game_together(desk):
    for example in examples("toml"):
        desk.save(example, name=example.split()[1])
    party, army, rules = (desk.folder / f"{name}.toml" for name in ("band", "vermin", "house"))
    setup = load_setup("classic", party=party, army=army, rules=rules)
    assert setup.party.marching_order == ("Wat", "Slinger 1", "Slinger 2")
    assert setup.armies[0].table[10].name == "Rat ogre"
    assert setup.rules.weapons["katana"].impact == 6


def test_the_table_and_the_lines_are_the_same_band(desk):
    table, lines = desk.roster(examples("csv")[0]), desk.roster(examples("text")[-1])
    assert (table.name, table.cv, table.figures[1:]) == (lines.name, 5, lines.figures[1:])
    assert table.figures[0].notes == lines.figures[0].notes == "hates rats"
    assert desk.warnings == []
