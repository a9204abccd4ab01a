import json
import re
import shlex
import tomllib
from typing import get_args

import pytest

from skirmish import load_setup
from skirmish.formats.packs.schema import SCHEMAS, schema_text
from skirmish.model import powers
from skirmish.rules.effects import summoning, triggers
from tests.commands import skirmish
from tests.manual import read_page


def test_the_first_monster_is_met_by_following_the_guide(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = {}
    for kind, text in re.findall(r"```(\w+)\n(.*?)```", read_page("first-monster.md"), re.DOTALL):
        if kind == "toml":
            with (tmp_path / text.split()[1]).open("a", encoding="utf-8") as file:
                file.write(text)
            continue
        for line in text.splitlines():
            result = skirmish(*shlex.split(line)[1:], *["--runs", 2] * ("check" in line))
            assert (result.code, result.err) == (0, ""), line
            said[line] = " ".join(result.out.split())
    (story,) = [words for line, words in said.items() if "--seed" in line]
    assert re.search(r"troll( 1)?'s wounds close", story, re.IGNORECASE)


def test_the_examples_of_powers_load():
    examples = re.findall(r"```toml\n(.*?)```", read_page("powers.md"), re.DOTALL)
    traits = load_setup("classic", rules=tomllib.loads("\n".join(examples))).rules.traits
    assert traits["venomous"].grants == ("spit",)
    assert traits["bides its time"].tactic["moves"] == "hold"


def test_the_reference_has_every_key_and_limit():
    page = read_page("powers.md")
    tables = (powers.Effect, powers.Filter, powers.Who, powers.Action, powers.Target)
    parts = (powers.Trigger, powers.Modifier, powers.Tactic, powers.Choice, powers.Joiners)
    words = {key for table in (*tables, *parts) for key in table.__annotations__}
    words.update(*map(get_args, (powers.Moment, powers.Selector, powers.Stat)))
    words.update(*map(get_args, (powers.Moves, powers.Prey, powers.Lasting)), powers.TraitKind)
    assert {word for word in words if f"`{word}`" not in page} == {"pack"}
    for limit in (triggers.LONGEST_CHAIN, triggers.MOST_EFFECTS, summoning.MOST_SUMMONED):
        assert f"{limit:,} |" in page


def unknown_keys(data, schema, definitions):
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    if isinstance(data, list) and "items" in schema:
        return [key for item in data for key in unknown_keys(item, schema["items"], definitions)]
    found = []
    for key, value in data.items() if isinstance(data, dict) else ():
        inner = schema.get("properties", {}).get(key) or schema["additionalProperties"]
        found += unknown_keys(value, inner, definitions) if inner else [key]
    return found


def test_each_file_of_a_new_pack_points_to_a_schema_that_has_its_keys(tmp_path):
    skirmish("pack", "new", tmp_path / "mine")
    files = list((tmp_path / "mine").rglob("*.toml"))
    assert len(files) == len(SCHEMAS)
    for file in files:
        text = file.read_text("utf-8")
        schema = json.loads((file.parent / text.split()[1]).read_text("utf-8"))
        data = tomllib.loads(text) | {"nonsense": 1}
        assert unknown_keys(data, schema, schema["definitions"]) == ["nonsense"]


@pytest.mark.parametrize("kind", SCHEMAS)
def test_a_schema_is_printed(kind):
    assert skirmish("pack", "schema", kind).json == json.loads(schema_text(kind))
