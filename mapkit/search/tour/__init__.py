"""The shortest walk on a grid from a start, past every stop, to any of the goals.

`walks` splits the floor into blocks that can be solved alone (`blocks`), measures each block
(`distances`), and orders its stops (`ordering`). Few stops are ordered exactly; many by a
heuristic, with a linear program (`relaxation`, `cuts`) to prove how good the order is.
"""
