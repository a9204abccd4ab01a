"""`skirmish simulate`: many crawls, or many fights, and what they came to."""

import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from attrs import asdict
from rich import progress
from typer import Option

from skirmish.analysis.batch import Record, play_batch
from skirmish.analysis.runs import FINEST, MAX_RUNS, ROUGHEST, Batch, Results
from skirmish.analysis.workers import MAX_JOBS, Workers, cluster_workers, cores, local_workers
from skirmish.cli import options
from skirmish.cli.chosen_game import ChosenGame
from skirmish.cli.comparing import ChosenFight, Compared, study_with_replays, variants_of
from skirmish.cli.console import console, print_json, warn
from skirmish.cli.options import Several
from skirmish.dice.stream import draw_seed
from skirmish.errors import InputError, SkirmishError
from skirmish.formats.files.writing import check_extension, check_outputs, write_text
from skirmish.formats.log import summary_json
from skirmish.formats.runs_csv import runs_csv
from skirmish.model.events import Event
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.render.commentary import commentary, commentary_text
from skirmish.render.findings import Finding, Study
from skirmish.render.terminal.chances import percent
from skirmish.render.terminal.simulation import show_study

RUNS_WORTH_A_PROCESS = 10
"""Starting one takes about as long as playing these."""

app = typer.Typer()


def _points(within: float | None) -> float | None:
    if within is not None and not FINEST <= within <= ROUGHEST:
        raise typer.BadParameter(f"give from {FINEST} to {ROUGHEST} percentage points, such as 2")
    return within


@app.command(
    epilog="""\b
Give --party, --warband, --army, --rules, --tactics, --generator, --map or
--stocking more than once to compare.

\b
Examples:
  skirmish simulate --runs 1000                        can they take that lair?
  skirmish simulate --within 2                         as many as that takes
  skirmish simulate --rules standard --rules my.toml   is my house rule fair?
  skirmish simulate --tactics careful --tactics bold --report which.html
  skirmish simulate --generator halls --stocking odnd --stocking adnd
  skirmish simulate --fight --enemy "6 skeleton" --enemy chariot
"""
)
def simulate(
    scenario: options.Scenario = None,
    party: Annotated[Several, Option(metavar="ROSTER", help="A bundled roster or a file.")] = None,
    warband: Annotated[
        Several, Option(metavar="NAME", help="One of your warbands. It is never changed.")
    ] = None,
    army: Annotated[
        Several, Option(metavar="LIST", help="A bundled army list, a file, or 'random'.")
    ] = None,
    rules: Annotated[
        Several, Option(metavar="FILE", help="House rules, or 'standard' for none.")
    ] = None,
    pack: options.Packs = None,
    tactics: Annotated[
        Several, Option(metavar="NAME", help="The party's bot.  [default: careful]")
    ] = None,
    generator: Annotated[
        Several, Option(metavar="NAME", help="A generator: each run has a new dungeon from it.")
    ] = None,
    map: Annotated[Several, Option(metavar="FILE", help="Or a map, the same in each run.")] = None,
    stocking: Annotated[
        Several, Option(metavar="NAME", help="A stocking table, rolled anew for each run.")
    ] = None,
    settings: options.Settings = None,
    runs: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_RUNS, help="Games to play, at most.  [default: 1000]"),
    ] = None,
    within: Annotated[
        float | None,
        Option(
            metavar="N",
            callback=_points,
            help="Play until the 95% interval is N points either way.",
        ),
    ] = None,
    seed: options.Seed = None,
    fight: Annotated[bool, Option("--fight", help="Play one fight, not a whole crawl.")] = False,
    enemy: Annotated[
        Several, Option(metavar="FIGURE", help='Who is in that fight, such as "6 skeleton".')
    ] = None,
    cv: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_MUSTER_CV, help="Or muster so much for that fight."),
    ] = None,
    replay: Annotated[
        int | None,
        Option(metavar="SEED", callback=options.a_seed, help="Show one game, with every die."),
    ] = None,
    jobs: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_JOBS, help="Processes.  [default: one a core]"),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster there.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each game.")] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page with plots.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Play many crawls, to see how often a party succeeds.

    Ctrl-C gives the results so far.
    """
    if jobs and scheduler is not None:
        raise InputError("give --jobs or --scheduler, not both")
    if enemy and cv:
        raise InputError("give --enemy or --cv, not both")
    if (fight or enemy or cv) and (generator or map or stocking):
        raise InputError(
            "one fight has a chamber of its own: it takes no generator, map or stocking"
        )
    variants = variants_of(
        ChosenGame(scenario=scenario, pack=pack, settings=settings),
        {"party": party, "warband": warband, "army": army, "rules": rules, "tactics": tactics}
        | {"generator": generator, "map": map, "stocking": stocking},
        ChosenFight(enemy or [], cv) if fight or enemy or cv else None,
    )
    if replay is not None:
        if len(variants) > 1 or csv or report:
            raise InputError("--replay shows one game: it takes no comparison, --csv or --report")
        _replay(variants[0], replay, json)
        return
    check_outputs({"--csv": csv, "--report": report})
    check_extension(csv, "a row for each game", ".csv")
    check_extension(report, "the report", ".html", ".htm")
    contenders = tuple(variant.contender for variant in variants)
    runs = runs or (MAX_RUNS if within else 1000)
    batch = Batch(contenders, runs, draw_seed() if seed is None else seed, within)
    began = perf_counter()
    labels, parties = [v.label for v in variants], [each.setup.party for each in contenders]
    with _workers(batch, jobs, scheduler) as workers, ExitStack() as rows:
        record = rows.enter_context(runs_csv(csv, labels, parties)) if csv else None
        results, failure = _play(batch, workers, record)
        study = study_with_replays(variants, batch, results)
        # Each of the three is done whatever becomes of the others, and the telling comes first.
        with ExitStack() as afterwards:
            afterwards.callback(rows.pop_all().close)
            if report:
                afterwards.callback(_write_report, study, report)
            _tell(study, perf_counter() - began, json)
    for what, path in (("each game", csv), ("the report", report)):
        if path and not json:
            console().print(f"Wrote {what} to {path}", soft_wrap=True)
    if failure:
        raise failure


def _workers(
    batch: Batch, jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return cluster_workers(scheduler)
    worthwhile = -(-batch.runs * len(batch.contenders) // RUNS_WORTH_A_PROCESS)
    return local_workers(min(jobs or min(cores(), worthwhile), batch.runs))


def _play(
    batch: Batch, workers: Workers, record: Record | None
) -> tuple[Results, SkirmishError | None]:
    """Whatever stops the batch, the games that were played are worth telling."""
    results, failure = Results.none(batch), None
    screen = console(stderr=True)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}"),
        console=screen,
        transient=True,
        disable=not screen.is_terminal,
    )
    with _ctrl_c() as interrupted, bar:
        task = bar.add_task("", total=None)
        try:
            for results in play_batch(batch, workers, record):
                total, words = batch.likely_runs(results), _so_far(results)
                bar.update(task, completed=results.runs, total=total, description=words)
                if interrupted.is_set():
                    break
        except SkirmishError as error:
            failure = error
        except KeyboardInterrupt:
            pass
    if not results.runs:
        raise failure or SkirmishError("stopped before any game was finished")
    if batch.within and results.margin > batch.within:
        warn(f"stopped after {results.runs:,} runs, at {results.margin:.2f} points either way")
    elif not batch.within and results.runs < batch.runs:
        warn(f"stopped after {results.runs:,} of {batch.runs:,} runs")
    return results, failure


def _so_far(results: Results) -> str:
    rates = (percent(tally.successes / tally.runs) for tally in results.tallies)
    return f"success {' v '.join(rates)}, within {results.margin:.1f}" if results.runs else ""


@contextmanager
def _ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C is only noted, so that no game is half counted. A second breaks in."""
    pressed = threading.Event()

    def note(_signal: int, _frame: object) -> None:
        if pressed.is_set():
            raise KeyboardInterrupt
        pressed.set()

    before = signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def _tell(study: Study, seconds: float, json: bool) -> None:
    if json:
        print_json(_document(study, seconds))
    else:
        show_study(console(), study, seconds)


def _write_report(study: Study, path: Path) -> None:
    from skirmish.render.html.simulation import simulation_html  # Jinja2 is slow to import.

    write_text(path, simulation_html(study))


def _document(study: Study, seconds: float) -> dict[str, object]:
    """The top level is the first contender's, whether or not it has rivals."""
    found = study.findings
    whole = {"seed": study.seed, "seconds": seconds, "complete": study.complete}
    whole |= {"within": study.within, "margin": study.margin} if study.within else {}
    rivals = {"comparison": [_finding_json(each) for each in found]} if len(found) > 1 else {}
    return _finding_json(found[0]) | whole | rivals


def _finding_json(finding: Finding) -> dict[str, object]:
    facts = asdict(finding, filter=lambda field, v: field.name != "counts" and v is not None)
    return {"success_rate": finding.success_rate, **facts.pop("totals"), **facts}


def _replay(variant: Compared, seed: int, json: bool) -> None:
    events: list[Event] = []
    summary = variant.contender.play(seed, events)
    if json:
        print_json(summary_json(summary))
        return
    screen = console()
    screen.print(commentary_text(commentary(events), screen.width))
