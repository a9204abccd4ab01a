"""`dungeon` and `dungeon compare`: maps to print, to keep and to play in."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text
from typer import Option

from skirmish.cli import options
from skirmish.cli.console import ascii_only, console, print_json, warn
from skirmish.cli.options import Several
from skirmish.dice.stream import draw_seed
from skirmish.errors import InputError
from skirmish.formats.dungeons.making import Request, make_dungeon, room_labels
from skirmish.formats.dungeons.presets import PRESETS, STOCKINGS
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.writing import check_writable, set_aside, write_bytes
from skirmish.formats.maps.own_json import plan_text
from skirmish.formats.maps.writing import MapOptions, extension_of, files_of
from skirmish.formats.packs.laying import rules_for
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.plan import Plan
from skirmish.render.maps.dungeon.key import byline, find_area
from skirmish.render.maps.dungeon.pages import Paper
from skirmish.render.maps.dungeon.plain import is_large
from skirmish.render.maps.dungeon.text import text_key, text_map
from skirmish.render.maps.lattice import box_of
from skirmish.text.safety import one_line

_QUICKLY_DRAWN = 10_000
"""Squares."""

app = typer.Typer()
_dungeon = typer.Typer(
    invoke_without_command=True,
    subcommand_metavar="[compare]",
    epilog="""\b
Examples:
  skirmish dungeon                                  a stocked lair, here and now
  skirmish dungeon --generator halls --army orcs --out halls.pdf
  skirmish dungeon --generator maze --set twistiness=90 --out maze.json
  skirmish dungeon --map maze.json --player --out handout.png
  skirmish dungeon --map maze.json --battle 2,5 --out maze.pdf
  skirmish dungeon --map maze.json --cleared 1-4 --restock --out maze.json
  skirmish dungeon --map one-page.json --stocking adnd --out tomb.dd2vtt
  skirmish dungeon --map maze.json --bare --out maze.dd2vtt --out maze.png
""",
)
app.add_typer(_dungeon, name="dungeon")


@_dungeon.callback()
def dungeon(
    context: typer.Context,
    generator: Annotated[
        str | None,
        Option(metavar="NAME", help=f"{', '.join(PRESETS)} or a file.  [default: lair]"),
    ] = None,
    source: Annotated[
        str | None, Option("--map", metavar="FILE", help="Text, our JSON, Watabou's or donjon's.")
    ] = None,
    stocking: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help=f"{', '.join(STOCKINGS)}, a file or none.  [default: moldvay; a map as it is]",
        ),
    ] = None,
    army: options.Army = None,
    cv: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_MUSTER_CV, help="Stock it for a party of this CV."),
    ] = None,
    party: Annotated[
        str | None, Option(metavar="ROSTER", help="Or for this party.  [default: brass-dragons]")
    ] = None,
    settings: Annotated[
        Several,
        Option("--set", metavar="KEY=VALUE", help="A generator's setting, such as chambers=12."),
    ] = None,
    rules: options.Rules = None,
    pack: options.Packs = None,
    seed: options.Seed = None,
    cleared: Annotated[
        Several, Option(metavar="ROOMS", help="Mark rooms as cleared: 1,3,5-7 or all.")
    ] = None,
    restock: Annotated[bool, Option("--restock", help="Roll again for cleared rooms.")] = False,
    out: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Write .pdf .svg .png .txt .md .json or .dd2vtt. Repeatable."),
    ] = None,
    player: Annotated[
        bool, Option("--player", help="No secret doors, hidden rooms, traps or key.")
    ] = False,
    paper: Annotated[Paper, Option(case_sensitive=False, help="For a PDF.")] = Paper.A4,
    battle: Annotated[
        Several,
        Option(metavar="ROOMS", help='Add pages of these rooms to a PDF, at 1" to the square.'),
    ] = None,
    bare: Annotated[
        bool, Option("--bare", help="A PNG is the map alone, as in a .dd2vtt: for Roll20.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Roll or read a dungeon, stock it, and print its map and key."""
    if context.invoked_subcommand:
        if any(context.params[name] for name in context.params if name != "paper") or seed == 0:
            raise InputError("put the flags after the word compare")
        return
    wanted = MapOptions(player=player, paper=paper, battle=room_labels(battle or ()), bare=bare)
    _check_outs(out or [], wanted, source)
    request = Request(
        seed=draw_seed() if seed is None else seed,
        generator=generator,
        map=source,
        settings=tuple(settings or ()),
        rules=rules,
        stocking=stocking,
        army=army,
        party=party,
        cv=cv,
        cleared=room_labels(cleared or ()),
        restock=restock,
    )
    plan = make_dungeon(request, warn)
    written = _write(plan, out or [], wanted)
    if is_large(plan) and not (player or bare) and ".png" in map(extension_of, written):
        warn("a PNG of so large a dungeon has no room for its key: add --out key.md or a PDF")
    if json:
        sys.stdout.write(plan_text(wanted.shown(plan)))
    else:
        _show(wanted.shown(plan), not player, in_full=not out)
    screen = console(stderr=json)
    for name in written:
        screen.print(f"Wrote {one_line(name)}.", soft_wrap=True)
    if not (out or json):
        screen.print("\nAdd --out map.pdf to print it, or --out map.json to keep it.", style="dim")
    if seed is None and (source is None or request.stocks):
        screen.print(f"Add --seed {request.seed} to roll the same again.", style="dim")


def _check_outs(outs: list[Path], wanted: MapOptions, source: str | None) -> None:
    extensions = [extension_of(str(path)) for path in outs]
    if wanted.battle and ".pdf" not in extensions:
        raise InputError("--battle adds pages to a PDF: name one with --out")
    if wanted.bare and ".png" not in extensions:
        raise InputError("--bare is for a PNG: name one with --out")
    for path in outs:
        check_writable(path)
        if wanted.player and source and path.resolve() == Path(source).resolve():
            raise InputError(f"{path}: the players' map would replace the whole dungeon")


def _write(plan: Plan, outs: list[Path], wanted: MapOptions) -> list[str]:
    """Every file is made before any is written, so that a refusal changes nothing."""
    with in_file("--battle"):
        for label in wanted.battle:
            find_area(plan, label)
    files: dict[str, bytes] = {}
    for number, path in enumerate(outs, 1):
        if _takes_a_while(plan):
            progress = f"Making {one_line(str(path))} ({number} of {len(outs)})..."
            console(stderr=True).print(progress, style="dim", soft_wrap=True)
        files |= files_of(plan, str(path), wanted)
    for name in files:
        check_writable(name)
    for name, data in files.items():
        write_bytes(name, data)
    written = {Path(name).resolve() for name in files}
    for path in outs:
        if wanted.by_level(extension_of(str(path))):
            for level in _levels_beside(path):
                if level.resolve() not in written:
                    set_aside(level)
    return list(files)


def _levels_beside(path: Path) -> list[Path]:
    name = re.compile(rf"{re.escape(path.stem)}-level--?\d+{re.escape(path.suffix)}")
    return [each for each in path.parent.iterdir() if name.fullmatch(each.name) and each.is_file()]


def _takes_a_while(plan: Plan) -> bool:
    """By the squares that its levels span, since a picture has pixels for the rock too."""
    spans = (box_of(s for a in plan.areas if a.level == n for s in a.squares) for n in plan.levels)
    return sum(box.right * box.bottom // 4 for box in spans) > _QUICKLY_DRAWN


def _show(plan: Plan, keyed: bool, in_full: bool) -> None:
    screen = console()
    screen.print(one_line(plan.title), style="bold")
    screen.print(one_line(byline(plan)), style="dim")
    if in_full:
        screen.print()
        screen.print(text_map(plan, keyed, screen.width, ascii_only(screen)))
        if keyed and (lines := list(text_key(plan, screen.width))):
            screen.print(Text("\n").join(lines), soft_wrap=True)


@_dungeon.command(
    epilog="""\b
Examples:
  skirmish dungeon compare
  skirmish dungeon compare --runs 200 --out sheet.png
  skirmish dungeon compare --generator maze --generator my-maze.toml
"""
)
def compare(
    generator: Annotated[
        Several, Option(metavar="NAME", help="Only these generators, or your own.")
    ] = None,
    stocking: Annotated[
        Several, Option(metavar="NAME", help="Only these stocking tables, or your own.")
    ] = None,
    runs: Annotated[
        int, Option(metavar="N", min=1, max=10_000, help="Dungeons from each generator.")
    ] = 25,
    seed: options.Seed = None,
    rules: options.Rules = None,
    pack: options.Packs = None,
    out: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A contact sheet, as .png or .svg.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Set the generators side by side, and the stocking tables."""
    from skirmish.formats.dungeons import comparing
    from skirmish.render.maps.dungeon.comparison import rows_table, share_rows, survey_rows

    for path in out or ():
        comparing.sheet_extension(str(path))
        check_writable(path)
    first = draw_seed() if seed is None else seed
    seeds = range(first, first + runs)
    found = comparing.compare(seeds, rules_for(rules, warn), generator or (), stocking or ())
    screen = console(stderr=json)
    if json:
        print_json(comparing.comparison_json(found))
    else:
        screen.print(f"Means of {runs:,} from seed {first}. Room size is in squares.\n")
        screen.print(rows_table(survey_rows(found.surveys)))
        screen.print("\nThe exact share of rooms with each thing in them.\n")
        screen.print(rows_table(share_rows(found.shares)))
        screen.print("" if out else "\nAdd --out sheet.png to see one of each.", style="dim")
    for path in out or ():
        write_bytes(path, comparing.sheet_bytes(found, str(path)))
        screen.print(f"Wrote {one_line(str(path))}.", soft_wrap=True)
