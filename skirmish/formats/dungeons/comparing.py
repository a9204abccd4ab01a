"""What `dungeon compare` finds, as JSON and as a contact sheet."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, NamedTuple

from skirmish.dungeon.generators.generate import generate
from skirmish.dungeon.generators.measuring import Measures, mean_survey
from skirmish.dungeon.stocking.rooms import Shares, shares
from skirmish.errors import InputError, unknown
from skirmish.formats.dungeons.presets import PRESETS, STOCKINGS, load_preset, load_stocking
from skirmish.model.plan import Plan
from skirmish.model.rulebook import Rulebook
from skirmish.render.maps.dungeon.poster import contact_sheet
from skirmish.render.maps.dungeon.printing import png

SHEETS = (".png", ".svg")


class Comparison(NamedTuple):
    seeds: range
    surveys: dict[str, Measures]
    """The means over the seeds."""
    samples: dict[str, Plan]
    """From the first seed."""
    shares: dict[str, Shares]


def compare(
    seeds: range, rules: Rulebook, generators: Iterable[str] = (), stockings: Iterable[str] = ()
) -> Comparison:
    """Where no generators or no stocking tables are named, all the bundled ones."""
    presets = [load_preset(name) for name in generators or PRESETS]
    tables = [load_stocking(name) for name in stockings or STOCKINGS]
    found = Comparison(seeds, {}, {}, {table.name: shares(table) for table in tables})
    for preset in presets:
        plans = [generate(preset, seed, rules) for seed in seeds]
        found.surveys[preset.name], found.samples[preset.name] = mean_survey(plans), plans[0]
    return found


def comparison_json(found: Comparison) -> dict[str, Any]:
    stockings = []
    for name, share in found.shares.items():
        exact = {str(kind): part for kind, part in share.contents.items()}
        exact["treasure"] = share.treasure
        fractions = {kind: str(part) for kind, part in exact.items()}
        stockings.append(
            {"name": name, **{k: float(v) for k, v in exact.items()}, "exact": fractions}
        )
    return {
        "seed": found.seeds[0],
        "runs": len(found.seeds),
        "generators": [{"name": name, **s._asdict()} for name, s in found.surveys.items()],
        "stockings": stockings,
    }


def sheet_extension(name: str) -> str:
    extension = PurePath(name).suffix.lower()
    if extension not in SHEETS:
        raise InputError(f"{name}: {unknown('kind of contact sheet', extension, SHEETS)}")
    return extension


def sheet_bytes(found: Comparison, name: str) -> bytes:
    svg = contact_sheet(found.samples)
    return png(svg, 20) if sheet_extension(name) == ".png" else svg.encode()
