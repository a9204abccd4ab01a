"""`skirmish roll`: a referee for one procedure at a real table."""

import re
from collections.abc import Iterator
from typing import Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from skirmish.cli import options
from skirmish.cli.console import console, print_json
from skirmish.cli.procedures import ProcedureGroup, offer
from skirmish.dice.source import Script
from skirmish.dice.stream import Stream, draw_seed
from skirmish.errors import InputError
from skirmish.formats.log import log_lines
from skirmish.model.events import StatusChanged
from skirmish.model.results import Status
from skirmish.odds.exploring_trials import PLAIN
from skirmish.odds.procedures import exploring, fighting
from skirmish.odds.procedures.posing import Posed
from skirmish.odds.procedures.telling import result_words
from skirmish.odds.referee import Ruling, referee
from skirmish.odds.scene import Scene
from skirmish.render.commentary.lines import faces

app = typer.Typer()
group = typer.Typer(
    cls=ProcedureGroup,
    help="Referee one procedure or table, with the engine's dice or yours.",
    subcommand_metavar="PROCEDURE ...",
    epilog="""\b
Examples:
  skirmish roll melee johann skeleton skeleton
  skirmish roll pick gottfried --dice 1,3    your own dice
  skirmish roll beyond-door                  any table in 'skirmish rules'
  skirmish roll undead                       a figure from an army list
  skirmish roll events.md                    a table of your own, and the dice in its result
  skirmish roll 2d6+1
  skirmish roll melee --help                 each procedure has flags of its own
""",
)
app.add_typer(group, name="roll")


def _referee(
    procedure: str,
    posed: Posed,
    dice: Annotated[
        str | None,
        typer.Option(metavar="1,3", help="Your own dice, in the order of rolling: FIGURE's first."),
    ] = None,
    seed: options.Seed = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show the working, with each modifier.")
    ] = False,
    json: options.Json = False,
) -> None:
    trial = posed.in_full or posed.trial
    if dice is None:
        seed = draw_seed() if seed is None else seed
        ruling = referee(trial, Stream(seed))
    elif seed is None:
        ruling = referee(trial, Script(_typed(dice)))
    else:
        raise InputError("give --dice or --seed, not both")
    if json:
        facts = {"procedure": procedure, "title": posed.title, "seed": seed, "dice": ruling.dice}
        results = {"result": ruling.result, "final": ruling.final, **ruling.asides}
        print_json(facts | results | {"events": list(log_lines(ruling.events))})
        return
    screen = console()
    screen.print(posed.title, style="bold")
    for text in _account(ruling, trial.scene, verbose):
        screen.print(Padding(text, (0, 0, 0, 2), expand=False))
    screen.print(Text.assemble("Result: ", (result_words(procedure, posed, ruling), "bold")))
    if seed is not None and ruling.dice:
        screen.print(f"Seed {seed}.", style="dim")


def _typed(dice: str) -> list[int]:
    words = [word for word in re.split(r"[\s,;/]+|vs?", dice) if word]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise InputError(f'--dice: "{word[:20]}" is not a die. Write them like 1,3,6')
    return list(map(int, words))


def _account(ruling: Ruling, scene: Scene, verbose: bool) -> Iterator[Text]:
    for line in ruling.lines:
        if line.rule == PLAIN:
            yield Text(f"Rolled {faces(line.dice or ruling.dice)}.")
            continue
        yield Text(line.text)
        if verbose and line.detail:
            yield Text(line.detail, "dim")
    dead = any(isinstance(e, StatusChanged) and e.status is Status.DEAD for e in ruling.events)
    if dead and any(piece.profile.star for piece in scene.pieces):
        yield Text("A Star who dies may be able to cheat death: skirmish rules cheat_death", "dim")


for poser in (*fighting.POSERS, *exploring.POSERS):
    offer(group, "roll", poser, _referee)
