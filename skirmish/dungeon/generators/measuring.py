"""Measuring a plan, so that generators can be compared."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from skirmish.model.dungeon import AreaKind, LinkKind
from skirmish.model.plan import Plan


class Measures(NamedTuple):
    """One plan's figures, or the means of several."""

    rooms: float
    room_size: float
    """In squares."""
    corridor_share: float
    """Of the floor, from 0 to 1. Stairs count as corridor."""
    loops: float
    """How many ways could be walled up with every area still in reach."""
    dead_ends: float
    """Passages and stairs with only one way in or out."""
    levels: float


def survey(plan: Plan) -> Measures:
    graph: nx.MultiGraph[int] = nx.MultiGraph()
    graph.add_nodes_from(area.id for area in plan.areas)
    graph.add_edges_from(
        (link.a, link.b)
        for link in plan.links
        if link.b is not None and link.kind is not LinkKind.CAVE_IN
    )
    entrances = {link.a for link in plan.links if link.kind is LinkKind.ENTRANCE}
    rooms = [len(area.squares) for area in plan.areas if area.kind is AreaKind.CHAMBER]
    corridors = [area.id for area in plan.areas if area.kind is not AreaKind.CHAMBER]
    return Measures(
        rooms=len(rooms),
        room_size=fmean(rooms or [0]),
        corridor_share=1 - sum(rooms) / sum(len(area.squares) for area in plan.areas),
        loops=graph.number_of_edges() - len(graph) + nx.number_connected_components(graph),
        dead_ends=sum(graph.degree(area) + (area in entrances) == 1 for area in corridors),
        levels=len(plan.levels),
    )


def mean_survey(plans: Sequence[Plan]) -> Measures:
    return Measures(*map(fmean, zip(*map(survey, plans), strict=True)))
