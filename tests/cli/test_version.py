import re

from tests.commands import skirmish


def test_the_version_is_shown():
    assert re.fullmatch(r"skirmish [\d.]+\n", skirmish("--version").out)
