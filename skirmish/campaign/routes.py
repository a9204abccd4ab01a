"""The quickest ways across the map."""

from functools import lru_cache
from itertools import pairwise

import networkx as nx

from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.tables import CampaignTables
from skirmish.model.world import World, hexes_of, neighbours

Roads = tuple[tuple[int, ...], ...]
Going = tuple[tuple[str, int], ...]
"""What a hex of each land costs to enter, in a form that can key a cache."""


def going_of(tables: CampaignTables) -> Going:
    return tuple((name, land.going) for name, land in tables.lands.items())


@lru_cache(maxsize=8)
def _country(land: tuple[str, ...], roads: Roads, going: Going) -> "nx.DiGraph[int]":
    hexes, costs = hexes_of(land), dict(going)
    graph: nx.DiGraph[int] = nx.DiGraph()
    for here in hexes:
        for there in neighbours(here):
            if there in hexes:
                graph.add_edge(here, there, weight=costs[hexes[there]])
    for road in roads:
        graph.add_edges_from([*pairwise(road), *pairwise(reversed(road))], weight=1)
    return graph


@lru_cache(maxsize=256)
def quickest(
    land: tuple[str, ...], roads: Roads, going: Going, start: int, end: int
) -> tuple[int, ...]:
    """Both ends included."""
    return tuple(nx.dijkstra_path(_country(land, roads, going), start, end))


def pace(world: World) -> int:
    tables = tables_of(world)
    delays = (tables.troubles[trouble.name].delay for trouble in world.troubles)
    return max(1, tables.pace - sum(delays))


def stages(world: World, end: int) -> list[int]:
    """The hex at which each day's march from here would end."""
    roads = tuple(road for road in world.roads if road not in world.closed_roads)
    country = world.land, roads, going_of(tables_of(world))
    graph, halts, left = _country(*country), [], pace(world)
    for here, there in pairwise(quickest(*country, world.at, end)):
        left -= graph[here][there]["weight"]
        if left <= 0 or there == end:
            halts.append(there)
            left = pace(world)
    return halts
