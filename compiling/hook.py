"""Put the compiled engine in a wheel beside its source, or leave it out if it cannot be built."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEngine(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        built = Path(self._scratch.name, "built")
        # Python prefers a compiled module to its source, and would never see an edit.
        if version != "editable" and self._compile_into(built):
            build_data["force_include"][str(built)] = "/"
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _compile_into(self, folder: Path) -> bool:
        command = [sys.executable, "compiling/engine.py", str(folder)]
        run = subprocess.run(command, cwd=self.root, capture_output=True, errors="replace")
        # mypyc warns where its code would not do quite what Python does.
        if not run.returncode and ": warning:" not in run.stdout:
            return True
        self.app.display_warning(f"{run.stdout}{run.stderr}The engine will be interpreted.")
        return False
