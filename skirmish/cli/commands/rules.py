"""`skirmish rules`: the rules in force."""

from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli import options
from skirmish.cli.console import console, print_json, warn
from skirmish.dice.tables import Basis
from skirmish.errors import InputError, unknown
from skirmish.formats.files.writing import write_text
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rules.rulebook import (
    bundled_rules,
    is_whole_rulebook,
    load_rules,
)
from skirmish.formats.rules.template import rules_json, rules_template
from skirmish.model.rulebook import Rulebook
from skirmish.render.terminal.rulebook import BASES, is_changed, rule_sheet
from skirmish.rules.explanations import Explanation, explain
from skirmish.text.safety import folded

app = typer.Typer()


@app.command(
    epilog="""\b
Examples:
  skirmish rules melee
  skirmish rules --out house.toml        a commented template: edit it, and then
  skirmish crawl --rules house.toml
"""
)
def rules(
    rule: Annotated[
        str | None, typer.Argument(metavar="[RULE]", help="One rule, by the id in the log.")
    ] = None,
    house_rules: Annotated[
        str | None, typer.Option("--rules", metavar="FILE", help="Show them with these changes.")
    ] = None,
    pack: options.Packs = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write them as a commented template.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Show the rules in force, with each row's basis."""
    stated = house_rules_for(house_rules, warn)
    rulebook = load_rules(stated)
    explanations = explain(rulebook)
    if rule is not None:
        ids = {folded(words.title): id_ for id_, words in explanations.items()}
        ids |= {folded(id_): id_ for id_ in explanations}
        if folded(rule) not in ids:
            raise InputError(unknown("rule", rule, explanations))
        explanations = {ids[folded(rule)]: explanations[ids[folded(rule)]]}
    if out:
        write_text(out, rules_template(rulebook, {} if is_whole_rulebook(stated) else stated))
    screen = console()
    if json:
        print_json({id_: _rule_json(id_, words, rulebook) for id_, words in explanations.items()})
    elif out:
        screen.print(f"Wrote {out}. Uncomment what you change, and then play with it:")
        screen.print(f"  {options.command_line('crawl', rules=out)}", soft_wrap=True)
    else:
        for id_, words in explanations.items():
            screen.print(rule_sheet(id_, words, rulebook, bundled_rules()))
        screen.print(BASES, style="dim")


def _rule_json(rule: str, words: Explanation, rulebook: Rulebook) -> dict[str, object]:
    basis = Basis.HOUSE if is_changed(rule, rulebook, bundled_rules()) else words.basis
    values = rules_json(rulebook).get(rule, {})
    return {"title": words.title, "basis": basis, "text": words.text, "values": values}
