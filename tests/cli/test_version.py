import re
from inspect import isbuiltin

from skirmish.engine.turns import play_step
from tests.commands import skirmish_process


def test_the_version_says_whether_the_engine_is_compiled():
    form = "compiled" if isbuiltin(play_step) else "interpreted"
    assert re.fullmatch(rf"skirmish [\d.]+ \({form}\)\n", skirmish_process("--version").out)
