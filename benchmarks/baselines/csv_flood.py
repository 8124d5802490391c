"""Read a CSV level with `csv`, flood it from the hero (11), and check that the exit (8) is met."""

import csv
import sys
from collections import deque

with open(sys.argv[1], newline="", encoding="utf-8") as stream:
    rows = list(csv.reader(stream))
start = next((row, cells.index("11")) for row, cells in enumerate(rows) if "11" in cells)
queue, rows[start[0]][start[1]] = deque([start]), "7"
while queue:
    row, column = queue.popleft()
    for near in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if rows[near[0]][near[1]] != "7":
            rows[near[0]][near[1]] = "7"
            queue.append(near)
sys.exit(any("8" in cells or "120" in cells for cells in rows))
