"""A maze checker that goes cell by cell and shares nothing with mapkit.

The tests hold mapkit's verdicts against it, and the benchmark its speed. It takes only files whose
rows and footer are well formed.
"""

import sys
from collections import deque

SIDES = {"N": (1, 0, -1, 4), "E": (2, 1, 0, 8), "S": (4, 0, 1, 1), "W": (8, -1, 0, 2)}
"""The wall's bit, the step in x and y, and the neighbour's bit for the same wall."""


def check(text, perfect=None):
    """The names of the rules that the maze breaks."""
    grid, footer = text.strip().split("\n\n")
    rows = [[int(digit, 16) for digit in line] for line in grid.split()]
    *ends, path = footer.split("\n")
    entry, goal = (tuple(map(int, line.split(","))) for line in ends)
    width, height = len(rows[0]), len(rows)
    broken, free, passages, dead_ends = set(), 0, 0, 0

    def inside(x, y):
        return 0 <= x < width and 0 <= y < height

    def is_open(x, y, side):
        bit, right, down, back = SIDES[side]
        if rows[y][x] & bit or not inside(x + right, y + down):
            return False
        return not rows[y + down][x + right] & back

    for y in range(height):
        for x in range(width):
            ways = openable = 0
            for bit, right, down, back in SIDES.values():
                if inside(x + right, y + down):
                    here, there = rows[y][x] & bit, rows[y + down][x + right] & back
                    if bool(here) != bool(there):
                        broken.add("one-sided-wall")
                    if not here and not there:
                        ways += 1
                    elif rows[y + down][x + right] != 15:
                        openable += 1
                elif not rows[y][x] & bit:
                    broken.add("open-border")
            free += rows[y][x] != 15
            passages += ways
            dead_ends += ways == 1 and openable > 0
            if ways == 4 and all(
                is_open(x + a, y + b, "E") and is_open(x + b, y + a, "S")
                for a in (-1, 0)
                for b in (-1, 0, 1)
            ):
                broken.add("open-area")
    if width >= 9 and height >= 7 and free == width * height:
        broken.add("no-42")
    if entry == goal or not all(inside(x, y) and rows[y][x] != 15 for x, y in (entry, goal)):
        return broken | {"bad-endpoint"}

    distances = {}

    def search(start):
        distances[start], queue = 0, deque([start])
        while queue:
            x, y = queue.popleft()
            for side, (_, right, down, _) in SIDES.items():
                if is_open(x, y, side) and (x + right, y + down) not in distances:
                    distances[x + right, y + down] = distances[x, y] + 1
                    queue.append((x + right, y + down))

    search(entry)
    shortest, parts = distances.get(goal), 1
    if len(distances) < free:
        broken.add("unreachable")
        for y in range(height):
            for x in range(width):
                if rows[y][x] != 15 and (x, y) not in distances:
                    search((x, y))
                    parts += 1

    x, y = entry
    for side in path:
        if not is_open(x, y, side):
            broken.add("wrong-path")
            break
        x, y = x + SIDES[side][1], y + SIDES[side][2]
    else:
        if (x, y) != goal:
            broken.add("wrong-path")
        elif len(path) > shortest:
            broken.add("long-path")

    loops = passages // 2 - free + parts
    if perfect and loops:
        broken.add("not-perfect")
    if perfect is False:
        corners = [rows[y][x] for y in (0, -1) for x in (0, -1)]
        middle = {
            rows[y][x]
            for y in ((height - 1) // 2, height // 2)
            for x in ((width - 1) // 2, width // 2)
        }
        if loops < 2 or dead_ends > 2 or 15 in corners or middle == {15}:
            broken.add("not-a-board")
    return broken


if __name__ == "__main__":
    with open(sys.argv[1], encoding="ascii") as stream:
        sys.exit(bool(check(stream.read())))
