"""Find inequalities that every tour obeys and a fractional solution breaks."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

Edge = tuple[int, int]
Weights = Mapping[Edge, float]

_EPSILON = 1e-5


class Cut(NamedTuple):
    """A tour uses at most `limit` of the edges inside `nodes` and of the `teeth`."""

    nodes: frozenset[int]
    teeth: tuple[Edge, ...] = ()

    @property
    def limit(self) -> int:
        return len(self.nodes) + (len(self.teeth) - 1) // 2


def components(nodes: Iterable[int], edges: Iterable[Edge]) -> list[list[int]]:
    neighbours = defaultdict(list)
    for first, second in edges:
        neighbours[first].append(second)
        neighbours[second].append(first)
    seen: set[int] = set()
    groups = []
    for node in nodes:
        if node not in seen:
            seen.add(node)
            groups.append(group := [node])
            for member in group:
                fresh = [near for near in neighbours[member] if near not in seen]
                seen.update(fresh)
                group += fresh
    return groups


def violated(count: int, weights: Weights) -> list[Cut]:
    cuts = [Cut(frozenset(nodes)) for nodes in _subtours(count, weights)]
    cuts += _blossoms(weights)
    # Either side of a cut says the same, and the smaller makes the shorter row.
    everything = frozenset(range(count))
    smaller = (c if 2 * len(c.nodes) <= count else Cut(everything - c.nodes, c.teeth) for c in cuts)
    return list(dict.fromkeys(smaller))


def _subtours(count: int, weights: Weights) -> Iterator[list[int]]:
    """Sets that less than two edges' worth leave, by Stoer and Wagner's contraction."""
    groups = components(range(count), weights)
    if len(groups) > 1:
        yield from groups
        return
    graph: dict[int, dict[int, float]] = {node: {} for node in range(count)}
    for (first, second), weight in weights.items():
        graph[first][second] = graph[second][first] = weight
    members = {node: [node] for node in graph}
    changed = list(graph)
    while len(graph) > 2:
        # A node with half its weight on one neighbour can join it without hiding the least cut.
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
    """The end of a maximum-adjacency order: no cut between these two is below the last's own."""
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
    """Groups joined by middling edges, from which an odd number of heavy edges lead out."""
    around = defaultdict(list)
    for edge in weights:
        for node in edge:
            around[node].append(edge)
    for margin in (_EPSILON, 0.15, 0.3):
        middling = [edge for edge, weight in weights.items() if margin < weight < 1 - margin]
        for group in components((node for edge in middling for node in edge), middling):
            handle = frozenset(group)
            leaving = [e for node in group for e in around[node] if not handle.issuperset(e)]
            teeth = tuple(sorted(edge for edge in leaving if weights[edge] > 0.5))
            slack = sum(min(weights[edge], 1 - weights[edge]) for edge in leaving)
            if len(teeth) % 2 and slack < 0.99:
                yield Cut(handle, teeth)
