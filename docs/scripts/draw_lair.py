"""Draw docs/images/lair.svg: `python docs/scripts/draw_lair.py [SEED]`.

Without a seed it takes the early one whose map has most to show in a shape that suits a page.
"""

import sys
from pathlib import Path

from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Outcome
from skirmish.render.maps.crawl_svg import svg_map
from skirmish.render.maps.lattice import plan_of
from skirmish.render.rebuilt_state import rebuild
from skirmish.starting import Crawl, play_crawl

PICTURE = Path(__file__).parents[1] / "images" / "lair.svg"


def appeal(crawl: Crawl) -> tuple[bool, int]:
    rebuilt = rebuild(crawl.events)
    plans = [plan_of(rebuilt, level) for level in rebuilt.levels]
    wide = sum(plan.box.right - plan.box.left for plan in plans) // 2
    tall = max(plan.box.bottom - plan.box.top for plan in plans) // 2
    fits = wide <= 36 and tall <= 34 and len(plans) <= 2 and len(rebuilt.fights) <= 4
    signs = {gate.way for plan in plans for gate in plan.gates}
    variety = (
        len(rebuilt.areas) + 2 * len(signs) + 3 * bool(rebuilt.fountains) + bool(rebuilt.traps)
    )
    return fits and crawl.summary.outcome is Outcome.SUCCESS, variety


if __name__ == "__main__":
    setup = load_setup("lair")
    seeds = [int(sys.argv[1])] if sys.argv[1:] else range(1, 201)
    best = max((play_crawl(setup, seed) for seed in seeds), key=appeal)
    subtitle = f"{setup.party.name}, seed {best.summary.seed}"
    PICTURE.write_bytes(svg_map(rebuild(best.events), setup.scenario.title, subtitle).encode())
    print(f"Drew seed {best.summary.seed} in {PICTURE}")
