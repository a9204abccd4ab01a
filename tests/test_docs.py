import re

import pytest

from tests.manual import PAGES, ROOT, page_made_by, read_page

README = ROOT / "README.md"


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readmes_python_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", README.read_text("utf-8"), re.DOTALL)
    exec(example, {})
    assert re.fullmatch(r"(success|withdrew|wiped_out) \d+\n", capsys.readouterr().out)


def test_the_rules_page_is_current():
    page = page_made_by("make_rules_page.py")
    assert read_page("rules.md") == page, "run python docs/scripts/make_rules_page.py"


@pytest.mark.parametrize("page", [README, ROOT / "CHANGELOG.md", *PAGES], ids=lambda p: p.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#\s"]*)#?([^)\s"]*)', page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = README.read_text("utf-8")
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES]
    assert [path for path in paths if f"({path})" not in readme] == []
