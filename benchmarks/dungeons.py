"""How fast each preset draws, how that grows with area, and whether every plan is sound.

    python benchmarks/dungeons.py                  the timings
    python benchmarks/dungeons.py --seeds 10000    the properties

Times are CPU time. Exits 1 if a plan has a flaw.
"""

import argparse
import sys
from statistics import fmean
from time import process_time

from skirmish.dungeon.generators.flaws import flaws
from skirmish.dungeon.generators.generate import generate
from skirmish.formats.dungeons.presets import PRESETS, load_preset
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.dungeon import AreaKind
from skirmish.model.presets import Preset

TEN_TIMES = {
    "lair": ["chambers=60", "width=120", "height=161"],
    "halls": ["chambers=100", "width=177", "height=202"],
    "bash": ["chambers=200", "width=139", "height=164"],
    "arenas": ["chambers=50", "width=190", "height=202"],
    "tiles": ["columns=9", "rows=10"],
    "deck": ["decks=10", "width=177", "height=177"],
    "boards": ["boards=40"],
    "quick": ["rooms=70"],
    "maze": ["width=158", "height=177"],
    "caves": ["width=177", "height=190"],
}
ROUNDS, SMALL_TO_A_ROUND = 10, 10


def measure(preset: Preset, seed: int) -> tuple[float, int]:
    """Milliseconds, and squares of floor."""
    rules = bundled_rules()
    start = process_time()
    plan = generate(preset, seed, rules)
    return 1000 * (process_time() - start), sum(len(area.squares) for area in plan.areas)


def time_presets(names: list[str]) -> None:
    print("preset   mean ms  worst ms  large ms  x time  x floor  x time for 10 x floor")
    for name in names:
        usual, large = load_preset(name), load_preset(name, TEN_TIMES[name])
        smalls, larges = [], []
        # Turn about, so that a busy spell slows both alike.
        for n in range(ROUNDS):
            smalls += [measure(usual, n + ROUNDS * k) for k in range(SMALL_TO_A_ROUND)]
            larges.append(measure(large, n))
        (ms, floor), (large_ms, large_floor) = (
            map(fmean, zip(*runs, strict=True)) for runs in (smalls, larges)
        )
        longer, larger = large_ms / ms, large_floor / floor
        print(
            f"{name:7} {ms:8.1f} {max(smalls)[0]:9.1f} {large_ms:9.1f} {longer:7.1f} {larger:8.1f}"
            f" {10 * longer / larger:8.1f}"
        )


def check_presets(names: list[str], seeds: int) -> bool:
    print("preset    seeds  flawed  fewest chambers  under 3 chambers")
    sound = True
    for name in names:
        preset, flawed, chambers = load_preset(name), 0, []
        for seed in range(seeds):
            plan = generate(preset, seed, bundled_rules())
            chambers.append(sum(area.kind is AreaKind.CHAMBER for area in plan.areas))
            if found := list(flaws(plan)):
                flawed, sound = flawed + 1, False
                print(f"{name}, seed {seed}: {'; '.join(found)}", file=sys.stderr)
        few = sum(count < 3 for count in chambers)
        print(f"{name:7} {seeds:7} {flawed:7} {min(chambers):16} {few:17}", flush=True)
    return sound


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    parser.add_argument("--seeds", type=int, help="check this many plans of each preset")
    arguments = parser.parse_args()
    if arguments.seeds:
        sys.exit(0 if check_presets(arguments.presets, arguments.seeds) else 1)
    time_presets(arguments.presets)
