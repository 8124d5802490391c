"""Prove a map's shortest route with CP-SAT and one worker; print the length and the seconds.

The clock starts once the distances are known. A search stopped at 60 s counts as 60 s.
"""

import json
import sys
import time

from ortools.sat.python import cp_model

from mapkit.search.bfs import by_distance
from mapkit.tasks.load import Loader

grid = Loader().load(sys.argv[1]).level.grid
stops = [grid.cells.find(b"P"), *grid.find(ord("C")), grid.cells.find(b"E")]
steps = [dict(by_distance(grid, b"0CEP", stop)) for stop in stops]
last = len(stops) - 1

started = time.perf_counter()
model = cp_model.CpModel()
arcs = [(a, b, model.new_bool_var("")) for a in range(last) for b in range(1, last + 1) if a != b]
model.add_circuit([*arcs, (last, 0, True)])
model.minimize(sum(steps[a][stops[b]] * used for a, b, used in arcs))
solver = cp_model.CpSolver()
solver.parameters.num_workers = 1
solver.parameters.linearization_level = 2  # turns on its subtour cuts
solver.parameters.max_time_in_seconds = 60
proven = solver.solve(model) == cp_model.OPTIMAL
print(json.dumps([solver.objective_value if proven else None, time.perf_counter() - started]))
