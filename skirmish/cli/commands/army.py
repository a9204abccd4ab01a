"""`skirmish army`: an army list, and mustering from it."""

from collections import Counter
from typing import Annotated

import typer

from skirmish.cli import options
from skirmish.cli.console import console, print_heading, print_json, warn
from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.formats.packs.laying import rules_for
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.figures import figure_json
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.profile import ALONE, ArmyList
from skirmish.model.rulebook import Rulebook
from skirmish.render.terminal.statlines import stat_table, trait_key
from skirmish.rules.figures.mustering import roll_up
from skirmish.starting import new_state

app = typer.Typer()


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
    pack: options.Packs = None,
    json: options.Json = False,
) -> None:
    """Show an army list, or muster from it."""
    rulebook = rules_for(rules, warn, army=source)
    listed = load_army(source, rulebook, warn)
    if cv is not None:
        _muster(listed, rulebook, cv, seed, json)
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
    print_heading(listed.name, "", listed.description)
    rolls = [str(row.roll) for row in rows]
    kinds = [row.result for row in rows]
    names = [p.name if p.appearing == ALONE else f"{p.name} ({p.appearing})" for p in kinds]
    console().print(stat_table(kinds, str(listed.table.dice), rolls, names=names))
    console().print(trait_key(kinds, rulebook))


def _muster(listed: ArmyList, rules: Rulebook, budget: int, seed: int | None, json: bool) -> None:
    state = new_state(seed)
    profiles = roll_up(Roller(Stream(state.seed)), listed.table, budget, rules.how_many.affordable)
    cv = sum(profile.cv for profile in profiles)
    if json:
        figures = [figure_json(profile) for profile in profiles]
        print_json({"seed": state.seed, "budget": budget, "cv": cv, "figures": figures})
        return
    print_heading(listed.name, f"{cv} CV on a budget of {budget}, seed {state.seed}", "")
    kinds, counts = zip(*Counter(profiles).most_common(), strict=True)
    console().print(stat_table(kinds, "", [f"{count} x" for count in counts]))
    console().print(trait_key(kinds, rules))
