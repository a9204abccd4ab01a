"""`roster`, `army`, `rules` and `list`: looking things up."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from skirmish.bots import TACTICS
from skirmish.cli import options
from skirmish.cli.console import console, print_json, warn
from skirmish.dice.stream import Stream
from skirmish.dice.tables import Basis
from skirmish.errors import InputError, unknown
from skirmish.formats.export import write_roster
from skirmish.formats.files import bundled
from skirmish.formats.files.writing import write_text
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.figures import figure_json, roster_json
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import (
    bundled_rules,
    is_whole_rulebook,
    load_rules,
    read_house_rules,
)
from skirmish.formats.rules.template import rules_json, rules_template
from skirmish.formats.scenarios import load_setup
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.profile import ALONE, ArmyList
from skirmish.model.rulebook import Rulebook
from skirmish.render.terminal.rulebook import BASES, is_changed, rule_sheet
from skirmish.render.terminal.statlines import KEY, stat_table
from skirmish.rules.explanations import Explanation, explain
from skirmish.rules.figures.mustering import roll_up
from skirmish.rules.table import Roller
from skirmish.starting import new_state
from skirmish.text.safety import folded

app = typer.Typer()


@app.command(
    epilog="""\b
Examples:
  skirmish roster brass-dragons
  skirmish roster brass-dragons --out my-band.toml    a file to start your own from
  skirmish roster my-band.xlsx --json
"""
)
def roster(
    source: Annotated[
        str, typer.Argument(metavar="ROSTER", help="A bundled roster, a file, or - for input.")
    ],
    rules: options.Rules = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save it as .toml, .csv, .tsv, .md, .xlsx or .txt."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Read, check and show a roster."""
    party = load_roster(source, load_rules(rules, warn), warn)
    if out:
        write_roster(party, out)
    if json:
        print_json(roster_json(party))
        return
    screen = console()
    count = len(party.figures)
    size = f"{count} figure{'s' * (count != 1)}, {party.cv} CV"
    _heading(party.name, size, party.description)
    screen.print(stat_table(party.figures))
    screen.print(f"\n{KEY}", style="dim")
    if out:
        screen.print(f"Wrote {out}.")


@app.command(
    epilog="""\b
Examples:
  skirmish army undead
  skirmish army orcs --cv 20 --seed 3    roll up 20 CV of them
"""
)
def army(
    source: Annotated[str, typer.Argument(metavar="LIST", help="A bundled army list or a file.")],
    cv: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_MUSTER_CV, help="Muster this much Combat Value."),
    ] = None,
    seed: options.Seed = None,
    rules: options.Rules = None,
    json: options.Json = False,
) -> None:
    """Show an army list, or muster from it."""
    listed = load_army(source, load_rules(rules, warn), warn)
    if cv is not None:
        _muster(listed, cv, seed, json)
        return
    rows = listed.table.rows
    if json:
        figures = [
            {"roll": str(row.roll), **figure_json(row.result), "basis": row.basis}
            | ({} if row.result.appearing == ALONE else {"count": str(row.result.appearing)})
            for row in rows
        ]
        print_json({"name": listed.name, "dice": str(listed.table.dice), "figures": figures})
        return
    _heading(listed.name, "", listed.description)
    rolls = [str(row.roll) for row in rows]
    kinds = [row.result for row in rows]
    names = [p.name if p.appearing == ALONE else f"{p.name} ({p.appearing})" for p in kinds]
    console().print(stat_table(kinds, str(listed.table.dice), rolls, names=names))


def _muster(listed: ArmyList, budget: int, seed: int | None, json: bool) -> None:
    state = new_state(seed)
    profiles = roll_up(Roller(state, Stream(state.seed), None), listed.table, budget)
    cv = sum(profile.cv for profile in profiles)
    if json:
        figures = [figure_json(profile) for profile in profiles]
        print_json({"seed": state.seed, "budget": budget, "cv": cv, "figures": figures})
        return
    _heading(listed.name, f"{cv} CV on a budget of {budget}, seed {state.seed}", "")
    kinds, counts = zip(*Counter(profiles).most_common(), strict=True)
    console().print(stat_table(kinds, "", [f"{count} x" for count in counts]))


def _heading(name: str, facts: str, description: str) -> None:
    line = Text.assemble((name, "bold"), f": {facts}" if facts else "")
    console().print(line, *filter(None, [description]), sep="\n", end="\n\n")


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
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write them as a commented template.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Show the rules in force, with each row's basis."""
    stated = read_house_rules(house_rules, warn) if house_rules else {}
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


@app.command("list")
def list_bundled(json: options.Json = False) -> None:
    """List the bundled scenarios, rosters, army lists and bots."""
    rulebook = bundled_rules()
    rosters = {name: load_roster(name, rulebook) for name in bundled.names("rosters")}
    shelves = {
        "scenarios": {n: load_setup(n).scenario.description for n in bundled.names("scenarios")},
        "rosters": {name: f"{r.description} {r.cv} CV." for name, r in rosters.items()},
        "armies": {n: load_army(n, rulebook).description for n in bundled.names("armylists")},
        "tactics": TACTICS,
    }
    if json:
        print_json(shelves)
        return
    used_as = {
        "scenarios": "skirmish crawl NAME",
        "rosters": "--party NAME",
        "armies": "--army NAME, or --army random",
        "tactics": "--tactics NAME",
    }
    screen = console()
    widest = max(len(name) for shelf in shelves.values() for name in shelf)
    for kind, shelf in shelves.items():
        screen.print(Text.assemble((kind.capitalize(), "bold"), (f"  {used_as[kind]}", "dim")))
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", width=widest + 2)
        for name, description in shelf.items():
            table.add_row(f"  {name}", description)
        screen.print(table, "")
