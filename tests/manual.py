"""Where the docs are, for the tests that hold them to the product."""

import runpy
from pathlib import Path

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.rglob("*.md"))


def read_page(name):
    """A page's text, by its file's name, whichever folder it is in."""
    (page,) = [page for page in PAGES if page.name == name]
    return page.read_text("utf-8")


def page_made_by(script):
    return runpy.run_path(str(DOCS / "scripts" / script))["page"]()
