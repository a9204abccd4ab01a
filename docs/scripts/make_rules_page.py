"""Rewrite the generated part of the rules page: `python docs/scripts/make_rules_page.py`."""

from pathlib import Path
from textwrap import fill

from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.render.terminal.rulebook import table_rows
from skirmish.rules.explanations import explain

PAGE = Path(__file__).parents[1] / "reference" / "rules.md"
MARK = "<!-- The rest is made by make_rules_page.py. -->\n"


def page() -> str:
    rules = bundled_rules()
    parts = [PAGE.read_text("utf-8").split(MARK)[0] + MARK]
    for rule, words in explain(rules).items():
        parts.append(f"### {words.title} ({words.basis}): `{rule}`\n\n{fill(words.text, 100)}\n")
        if rows := table_rows(rule, rules):
            lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
            parts.append("".join(f"| {' | '.join(line)} |\n" for line in lines))
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
