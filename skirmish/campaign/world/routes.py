"""The quickest ways across the map."""

from functools import lru_cache
from itertools import pairwise

import networkx as nx

from skirmish.campaign.world.tables import tables
from skirmish.model.world import World, hexes_of, neighbours

Roads = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=8)
def _country(land: tuple[str, ...], roads: Roads) -> "nx.DiGraph[int]":
    hexes = hexes_of(land)
    graph: nx.DiGraph[int] = nx.DiGraph()
    for here in hexes:
        for there in neighbours(here):
            if there in hexes:
                graph.add_edge(here, there, weight=tables().lands[hexes[there]].going)
    for road in roads:
        graph.add_edges_from([*pairwise(road), *pairwise(reversed(road))], weight=1)
    return graph


@lru_cache(maxsize=256)
def quickest(land: tuple[str, ...], roads: Roads, start: int, end: int) -> tuple[int, ...]:
    """Both ends included."""
    return tuple(nx.dijkstra_path(_country(land, roads), start, end))


def pace(world: World) -> int:
    delays = (tables().troubles[trouble.name].delay for trouble in world.troubles)
    return max(1, tables().pace - sum(delays))


def stages(world: World, end: int) -> list[int]:
    """The hex at which each day's march from here would end."""
    graph, halts, left = _country(world.land, world.roads), [], pace(world)
    for here, there in pairwise(quickest(world.land, world.roads, world.at, end)):
        left -= graph[here][there]["weight"]
        if left <= 0 or there == end:
            halts.append(there)
            left = pace(world)
    return halts
