"""A real server on this machine, and a real browser: for the tests, the benchmark and the docs."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SCREENS = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "sideways": PHONE | {"viewport": {"width": 844, "height": 390}},
    "1280x720": {"viewport": {"width": 1280, "height": 720}},
    "1440x800": {"viewport": {"width": 1440, "height": 800}},
}
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


class Server:
    """`skirmish serve` in a process of its own. Started again, it keeps its port."""

    def __init__(self, home, *flags):
        self.home, self.port, self._flags = home, 0, flags

    def __enter__(self):
        command = [sys.executable, "-m", "skirmish", "serve", "--port", str(self.port)]
        self._process = subprocess.Popen(
            [*command, *self._flags],
            env=os.environ | {"SKIRMISH_HOME": str(self.home), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.said = ""
        for line in self._process.stdout:
            self.said += line
            if "Ctrl-C" in line:
                break
        self.link, self.port = re.search(r"http://[\d.]+:(\d+)/\S*", self.said).group(0, 1)
        return self

    def kill(self):
        """Without warning, as a power cut would."""
        self._process.kill()

    def __exit__(self, *_):
        self._process.terminate()
        try:
            self._process.communicate(timeout=120)
        finally:
            self.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def answered(page):
    """Wait until what is done inside has changed the game, and the page shows it."""
    before = page.locator(".slip").get_attribute("data-revision")
    yield
    page.wait_for_selector(f'.slip:not([data-revision="{before}"]):not([aria-busy])')
