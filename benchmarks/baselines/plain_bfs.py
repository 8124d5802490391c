"""Read each map in a folder, and search it breadth-first from the start."""

import sys
from collections import deque
from pathlib import Path

for path in sorted(Path(sys.argv[1]).iterdir()):
    rows = path.read_text().split()
    width, cells = len(rows[0]), "".join(rows)
    start = cells.index("P")
    seen, queue, found = bytearray(len(cells)), deque([start]), 0
    seen[start] = 1
    while queue:
        cell = queue.popleft()
        found += cells[cell] in "CE"
        for near in (cell - width, cell - 1, cell + 1, cell + width):
            if not seen[near] and cells[near] != "1":
                seen[near] = 1
                queue.append(near)
    assert found == cells.count("C") + 1
