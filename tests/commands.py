"""Running the `skirmish` command: in this process, which is quick, or in a new one."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from skirmish.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def skirmish(*words, typed=""):
    out, err = io.StringIO(), io.StringIO()
    keys = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", keys),
        patch.dict(os.environ, COLUMNS="80"),
        pytest.raises(SystemExit) as stop,
    ):
        main([str(word) for word in words])
    return Result(stop.value.code, out.getvalue(), err.getvalue())


def skirmish_process(*words, typed="", **environment):
    done = subprocess.run(
        [sys.executable, "-m", "skirmish", *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONDONTWRITEBYTECODE": ""} | environment,
        timeout=120,
    )
    return Result(done.returncode, done.stdout, done.stderr)
