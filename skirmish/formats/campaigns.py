"""A campaign as `--json` prints it, and the checks on one that is imported."""

from typing import Any

from skirmish.formats.files import bundled
from skirmish.formats.files.strict import plain
from skirmish.model.warband import Warband
from skirmish.model.world import LANDS, World
from skirmish.render.terminal.town import date


def campaign_json(band: Warband, world: World) -> dict[str, Any]:
    return {
        "name": band.name,
        "seed": world.seed,
        "region": world.region,
        "date": date(band.month, world.day),
        "home": world.town.name,
        "cv": band.cv,
        "gold": band.gold,
        "figures": len(band.members),
        "adventures": band.adventures,
        "titles": list(world.titles),
        "deeds": plain(world.town.deeds),
        "events": [trouble.name for trouble in world.troubles],
        "quest": None if world.job and world.job.failed else plain(world.job),
        "news": [item.text for item in world.news],
        "people": [
            {"name": p.name, "role": p.role, "met": p.met, "regard": p.regard, "fate": p.lot}
            for p in world.people
        ],
        "threats": [
            {
                "name": t.name,
                "level": t.level,
                "army": t.army,
                "days": t.days_left,
                "clues": t.clues,
            }
            for t in world.threats
        ],
        "fallen": [town.name for town in world.settlements if town.fallen_to],
        "ended": world.ended,
    }


def holds_together(world: World) -> bool:
    """Whether the map is whole, and all that it refers to is there."""
    rows = [row.split() for row in world.land]
    if len({len(row) for row in rows}) != 1 or not all(c in LANDS for row in rows for c in row):
        return False
    jobs = [*world.board, *([world.job] if world.job else [])]
    hexes = {world.at, *(place.hex for place in world.settlements), *(d.hex for d in world.delves)}
    hexes.update(*world.roads, [] if world.bound_for is None else [world.bound_for])
    armies = {*(job.army for job in jobs), *(delve.army for delve in world.delves)}
    armies.update([world.battle.army] if world.battle else [])
    armies.update(threat.army for threat in world.threats)
    towns = [world.home, *(t.town for t in world.threats), *(p.town or 0 for p in world.people)]
    against = [*(job.threat for job in jobs), *(person.threat for person in world.people)]
    return (
        max(towns) < len(world.settlements)
        and all(threat.source < len(world.delves) for threat in world.threats)
        and all(number is None or number < len(world.threats) for number in against)
        and bool(world.delves)
        and all(len(set(road)) > 1 for road in world.roads)
        and all(job.delve < len(world.delves) for job in jobs)
        and hexes <= world.hexes.keys()
        and armies <= {*bundled.names("armylists"), *world.house_tables.get("lists", ())}
    )
