import json
import re
import tomllib

import pytest
from attrs import fields_dict

from skirmish.formats.rules.rulebook import bundled_rules, load_rules, read_house_rules, rules_from
from skirmish.formats.rules.template import EXAMPLES, rules_json, rules_template
from skirmish.model.rulebook import Trait, Weapon

HOUSE = {
    "lair": {"w": 3},
    "weapons": {"halberd": {"two_handed": False, "aliases": []}, 'bec "de" corbin': {"impact": 6}},
    "traits": {
        "lucky": {},
        "wand": {
            "kind": "item",
            "charges": 2,
            "grants": ["call imp"],
            "modifiers": [{"stat": "ac", "add": 1, "if": {"any": [{"with": "shot"}]}}],
            "triggers": [{"on": "falls", "do": [{"test": 3, "pass0": [{"rep": -1}]}]}],
        },
    },
    "actions": {
        "call imp": {"target": {"side": "self"}, "do": [{"summon": "Imp"}], "say": ["A", "B"]},
        "damage": {"target": {"within": 5}},
    },
    "figures": {"imp": {"name": "Imp", "rep": 2, "traits": ["lucky"]}},
    "curios": {"rows": [{"roll": "1+", "result": "a # and\na “quote”"}]},
}


def test_an_unedited_template_changes_nothing(desk):
    assert read_house_rules(desk.save(rules_template(bundled_rules()))) == {}


def test_a_template_reads_back_as_the_rules_in_force(desk):
    rules = rules_from(HOUSE)
    assert load_rules(desk.save(rules_template(rules))) == rules


def test_the_json_is_a_house_rules_file():
    rules = rules_from(HOUSE)
    data = json.loads(json.dumps(rules_json(rules)))
    assert data["lock"]["rows"][1] == {"roll": "5", "result": "locked", "basis": "R"}
    assert rules_from(data) == rules


def test_a_template_explains_itself():
    template = rules_template(bundled_rules())
    assert "# Results: unlocked, locked\n" in template
    assert re.search(r"^# divisor = 6  # \w+", template, re.MULTILINE)


@pytest.mark.parametrize(("rule", "kind"), [("weapons", Weapon), ("traits", Trait)])
def test_the_examples_list_every_field_and_work_when_uncommented(rule, kind):
    name, _ = EXAMPLES[rule]
    example = re.search(rf"# \[{rule}\.{name}\]\n(# .*\n)+", rules_template(bundled_rules()))[0]
    changes = tomllib.loads(re.sub("(?m)^# ", "", example))
    assert set(changes[rule][name]) == fields_dict(kind).keys() - {"basis", "pack"}
    assert name in getattr(rules_from(changes), rule)


def test_the_example_of_an_action_works_when_uncommented():
    example = re.search(r"# \[actions\.taunt\]\n(# .*\n)+", rules_template(bundled_rules()))[0]
    assert rules_from(tomllib.loads(re.sub("(?m)^# ", "", example))).actions["taunt"]["uses"] == 2


def test_a_template_has_live_lines_only_for_what_was_changed_or_stated():
    stated = {"wandering": {"most_bands": 2}, "weapons": {"bow": {"long": False}}}
    data = tomllib.loads(rules_template(rules_from({"lair": {"w": 3}}), stated))
    assert (data["lair"], data["wandering"]) == ({"w": 3}, {"most_bands": 2})
    assert data["weapons"]["bow"]["long"] is False
    assert {rule for rule in data if data[rule]} == {"lair", "wandering", "weapons"}


def test_a_template_with_every_value_live_is_played_with_a_warning(desk):
    whole = desk.save(re.sub("(?m)^# ", "", rules_template(bundled_rules())))
    assert load_rules(whole, desk.warnings.append).lock == bundled_rules().lock
    assert "sets nearly every rule" in desk.warnings[0]
