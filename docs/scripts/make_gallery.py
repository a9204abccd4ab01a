"""Rebuild the gallery and its pictures: `python docs/scripts/make_gallery.py`. It needs Pillow."""

import io
from pathlib import Path

from PIL import Image

from skirmish.formats.dungeons.comparing import compare, sheet_bytes
from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.dungeons.presets import PRESETS, load_preset
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.tables.markdown import pipe_table
from skirmish.render.maps.dungeon.comparison import share_rows, survey_rows
from skirmish.render.maps.dungeon.poster import poster
from skirmish.render.maps.dungeon.printing import png

DOCS = Path(__file__).parents[1]
PAGE = DOCS / "reference" / "gallery.md"
SEED, RUNS = 3, 100
ARMIES = ("undead", "orcs", "goblins", "ratmen", "bandits", "beasts")


def picture(name: str, data: bytes, alt: str) -> str:
    """Save it in few colours, to keep the repository small, and return its Markdown."""
    path = DOCS / "images" / "gallery" / f"{name}.png"
    path.parent.mkdir(exist_ok=True)
    image = Image.open(io.BytesIO(data)).convert("RGB")
    image.quantize(24, Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)
    return f"![{alt}](../{path.relative_to(DOCS).as_posix()})"


def main() -> None:
    found = compare(range(SEED, SEED + RUNS), bundled_rules())
    blocks = [
        "# Gallery",
        "One dungeon from each [generator](../writing/generators.md), as the keeper sees it. "
        "[Dungeons](../playing/dungeons.md) says how to print and export them. "
        "`python docs/scripts/make_gallery.py` writes this page.",
        picture("sheet", sheet_bytes(found, "sheet.png"), "The ten generators side by side"),
        "## Side by side",
        f"From `skirmish dungeon compare --seed {SEED} --runs {RUNS}`. "
        "The figures are means, and room size is in squares.",
        pipe_table(survey_rows(found.surveys)).strip(),
        "The exact share of rooms that each stocking table fills with each thing:",
        pipe_table(share_rows(found.shares)).strip(),
    ]
    for place, name in enumerate(PRESETS):
        preset, army = load_preset(name), ARMIES[place % len(ARMIES)]
        plan = make_dungeon(Request(seed=SEED, generator=name, army=army))
        flags = f"--generator {name} --army {army} --seed {SEED}"
        blocks += [
            f"## {name}",
            f"{preset.description} In the manner of {preset.manner}.",
            f"```\nskirmish dungeon {flags} --out map.png\n```",
            picture(name, png(poster(plan), 18), f"{plan.title}: a map and its key"),
        ]
    PAGE.write_text("\n\n".join(blocks) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
