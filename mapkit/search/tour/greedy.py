"""A quick walk for any number of stops: always to the nearest one that is left."""

from collections.abc import Collection


def nearest_first(
    is_open: bytes, width: int, start: int, goal: int, stops: Collection[int]
) -> list[int]:
    """The goal is entered whether it is open or not. The grid must have a closed border."""
    offsets = (-width, -1, width, 1)
    walk = [start]
    for wanted in (set(stops) - {start}, {goal}):
        while wanted:
            came_from = {walk[-1]: -1}
            queue = [walk[-1]]
            for cell in queue:
                if cell in wanted:
                    break
                for offset in offsets:
                    near = cell + offset
                    if near not in came_from and (is_open[near] or near in wanted):
                        came_from[near] = cell
                        queue.append(near)
            wanted.remove(cell)
            leg = []
            while cell != walk[-1]:
                leg.append(cell)
                cell = came_from[cell]
            walk += reversed(leg)
    return walk
