"""Making a command of each procedure, for `odds` and `roll`."""

import inspect
from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

from skirmish.cli import options
from skirmish.cli.chosen_game import ChosenGame
from skirmish.cli.console import warn
from skirmish.odds.procedures import figures as naming
from skirmish.odds.procedures.figures import Nameable
from skirmish.odds.procedures.posing import Poser, name_of


class ProcedureGroup(TyperGroup):
    """A word that is no procedure is a table or dice, and flags may come first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, *ctx.help_option_names):
            flagged = args[0].startswith("-")
            named = [n for n, word in enumerate(args) if flagged and word in self.commands]
            args = [args.pop(named[0]) if named else "table", *args]
        return super().parse_args(ctx, args or ["--help"])


def _cast(
    party: options.Party = None,
    warband: options.Warband = None,
    army: options.Army = None,
    rules: options.Rules = None,
    pack: options.Packs = None,
    settings: options.Settings = None,
) -> Nameable:
    choice = ChosenGame(party=party, warband=warband, army=army, rules=rules, settings=settings)
    return Nameable(choice.setup(), any_army=army is None, warn=warn)


def offer(group: typer.Typer, verb: str, poser: Poser, finish: Callable[..., None]) -> None:
    """Add a command with the flags of `poser`, of the cast and of `finish`, which gets the trial.

    The poser's docstring is the help, and its second paragraph has the examples.
    """
    own, shared, final = (
        list(inspect.signature(f).parameters.values()) for f in (poser, _cast, finish)
    )
    own, final = own[1:], final[2:]
    name = name_of(poser)

    def command(**given: Any) -> None:
        def picked(parameters: list[inspect.Parameter]) -> dict[str, Any]:
            return {parameter.name: given[parameter.name] for parameter in parameters}

        finish(name, poser(_cast(**picked(shared)), **picked(own)), **picked(final))

    parameters = [*own, *final, *shared]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    summary, _, examples = (inspect.getdoc(poser) or "").partition("\n\n")
    lines = "".join(f"  skirmish {verb} {name} {example}\n" for example in examples.splitlines())
    figures = f"{naming.HELP}\n" if any(p.name.startswith("figure") for p in own) else ""
    group.command(name, help=summary, epilog=f"{figures}\b\nExamples:\n{lines}")(command)
