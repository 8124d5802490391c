"""Find inequalities that every tour obeys and a fractional solution breaks."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mapkit.search.graphs import Edge, adjacency, components

Weights = Mapping[Edge, float]

_EPSILON = 1e-5


class Cut(NamedTuple):
    """A constraint: a tour uses at most `limit` of the edges inside `nodes` and the `teeth`."""

    nodes: frozenset[int]
    teeth: tuple[Edge, ...] = ()

    @property
    def limit(self) -> int:
        return len(self.nodes) + (len(self.teeth) - 1) // 2


def violated(count: int, weights: Weights) -> list[Cut]:
    cuts = [Cut(frozenset(nodes)) for nodes in _subtours(count, weights)]
    cuts += _blossoms(weights)
    # Both sides of a cut give the same constraint, and the smaller side gives a shorter row.
    everything = frozenset(range(count))
    smaller = (c if 2 * len(c.nodes) <= count else Cut(everything - c.nodes, c.teeth) for c in cuts)
    return list(dict.fromkeys(smaller))


def _subtours(count: int, weights: Weights) -> Iterator[list[int]]:
    """Yield node sets whose leaving edges weigh less than 2, by Stoer and Wagner's contraction."""
    groups = list(components(adjacency(weights), range(count)))
    if len(groups) > 1:
        yield from groups
        return
    graph: dict[int, dict[int, float]] = {node: {} for node in range(count)}
    for (first, second), weight in weights.items():
        graph[first][second] = graph[second][first] = weight
    members = {node: [node] for node in graph}
    changed = list(graph)
    while len(graph) > 2:
        # A node with half its weight on one neighbour can merge with it and hide no minimum cut.
        if not changed:
            kept, merged = _last_two(graph)
        elif (merged := changed.pop()) in graph:
            kept = max(graph[merged], key=graph[merged].__getitem__)
            if 2 * graph[merged][kept] < sum(graph[merged].values()) - _EPSILON:
                continue
        else:
            continue
        for near, weight in graph.pop(merged).items():
            del graph[near][merged]
            if near != kept:
                graph[kept][near] = graph[near][kept] = graph[kept].get(near, 0) + weight
                changed.append(near)
        members[kept] = members[kept] + members.pop(merged)
        changed.append(kept)
        if sum(graph[kept].values()) < 2 - _EPSILON:
            yield members[kept]


def _last_two(graph: Mapping[int, Mapping[int, float]]) -> Edge:
    """The last two nodes of a maximum-adjacency order.

    No cut that separates the two is lighter than the cut around the last one.
    """
    pull = dict.fromkeys(graph, 0.0)
    heap = [(0.0, next(iter(graph)))]
    order = []
    while heap:
        _, node = heapq.heappop(heap)
        if pull.pop(node, None) is not None:
            order.append(node)
            for near, weight in graph[node].items():
                if near in pull:
                    pull[near] += weight
                    heapq.heappush(heap, (-pull[near], near))
    return order[-2], order[-1]


def _blossoms(weights: Weights) -> Iterator[Cut]:
    """Yield blossoms: groups joined by fractional edges, left by an odd number of heavy ones."""
    around = defaultdict(list)
    for edge in weights:
        for node in edge:
            around[node].append(edge)
    for margin in (_EPSILON, 0.15, 0.3):
        middling = [edge for edge, weight in weights.items() if margin < weight < 1 - margin]
        for group in components(adjacency(middling)):
            handle = frozenset(group)
            leaving = [e for node in group for e in around[node] if not handle.issuperset(e)]
            teeth = tuple(sorted(edge for edge in leaving if weights[edge] > 0.5))
            slack = sum(min(weights[edge], 1 - weights[edge]) for edge in leaving)
            if len(teeth) % 2 and slack < 0.99:
                yield Cut(handle, teeth)
