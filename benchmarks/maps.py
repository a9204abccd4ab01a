"""Time each kind of map file, for a default dungeon and for the largest.

python benchmarks/maps.py [EXTENSION]...
"""

import sys
import time

from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.maps.reading import read_map
from skirmish.formats.maps.writing import EXTENSIONS, files_of

DUNGEONS = {
    "lair": Request(seed=1),
    "maze": Request(seed=1, generator="maze"),
    "largest maze": Request(seed=1, generator="maze", settings=("width=498", "height=498")),
}

for name, request in DUNGEONS.items():
    plan = make_dungeon(request)
    for extension in sys.argv[1:] or EXTENSIONS:
        start = time.process_time()
        files = files_of(plan, f"map{extension}")
        report = f"{sum(map(len, files.values())) / 1000:,.0f} kB"
        report += f" written in {time.process_time() - start:.2f} s"
        if extension == ".json":
            start = time.process_time()
            read_map(files["map.json"], "map.json")
            report += f", read in {time.process_time() - start:.2f} s"
        print(f"{name:13}{extension:8}{report}", flush=True)
