"""Undirected graphs whose nodes are numbers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

Edge = tuple[int, int]
Graph = dict[int, list[int]]
"""The neighbours of each node."""


def adjacency(edges: Iterable[Edge]) -> Graph:
    graph: Graph = defaultdict(list)
    for first, second in edges:
        graph[first].append(second)
        graph[second].append(first)
    return graph


def components(graph: Graph, nodes: Iterable[int] | None = None) -> Iterator[list[int]]:
    """Yield the connected components. Pass all `nodes` if some of them may have no edge."""
    seen = set()
    for first in graph if nodes is None else nodes:
        if first not in seen:
            seen.add(first)
            component = [first]
            for node in component:
                fresh = [near for near in graph.get(node, ()) if near not in seen]
                seen.update(fresh)
                component += fresh
            yield component
