import re
from pathlib import Path

from attrs import fields_dict

import skirmish.rules
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.rulebook import Rulebook
from skirmish.rules.explanations import explain
from tests.scenes import KNOWN_RULES


def test_every_section_of_the_rulebook_is_explained():
    assert fields_dict(Rulebook).keys() <= KNOWN_RULES


def test_every_rule_that_an_event_or_a_die_names_is_explained():
    naming = re.compile(r'(?:emit\(\s*\w+,\s*|\.(?:throw|roll|pool|pass_test|roll_on)\()"(\w+)"')
    modules = Path(skirmish.rules.__file__).parent.rglob("*.py")
    named = {rule for module in modules for rule in naming.findall(module.read_text("utf-8"))}
    assert "melee" in named
    assert named <= KNOWN_RULES


def test_an_explanation_has_the_numbers_in_force():
    assert "takes 5 turns" in explain(rules_from({"rest": {"turns": 5}}))["rest"].text
