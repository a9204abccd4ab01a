"""Compile the modules in which a crawl spends its time, from the same source that Python runs.

python compiling/engine.py FOLDER        its parent takes the C, and mypy's cache
"""

import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Distribution

BUSY = {
    "dice": "stream",
    "dungeon": "board grid layout paths routes generators/lair",
    "engine": "autoplay summary turns view",
    "players": "careful denizens habits",
    "rules": """
        activation crisis deployment drill exploration fights line_up magic mapping marching melee
        movement mustering opening orders pairing pefs ranks shooting stances table wandering
        wounds
    """,
}


def compile_into(folder: Path) -> None:
    sources = [f"skirmish/{layer}/{name}.py" for layer in BUSY for name in BUSY[layer].split()]
    scratch = folder.parent
    # The libraries that Skirmish runs on are not installed yet, and are only called as Python.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    extensions = mypycify(
        [*flags, f"--cache-dir={scratch / 'cache'}", *sources],
        opt_level="1",
        debug_level="0",
        group_name="skirmish._engine",
        target_dir=str(scratch / "c"),
    )
    build = Distribution({"ext_modules": extensions})
    build.command_options["build_ext"] = {
        "build_lib": (__file__, str(folder)),
        "build_temp": (__file__, str(scratch / "objects")),
    }
    build.run_command("build_ext")


if __name__ == "__main__":
    compile_into(Path(sys.argv[1]))
