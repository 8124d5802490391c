"""The search for a route that is survived, which Copa and Labirinto share."""

from mapkit.core.grid import Grid
from mapkit.search.bfs import survivable_steps


def steps(rows, life):
    """From `S` to `G`. A step onto `x` costs 1 life, and the first step onto each `+` gives 2."""
    grid = Grid(len(rows[0]), len(rows), "".join(rows).encode())

    def enter(cell, life, taken):
        if grid.cells[cell] == ord("+") and cell not in taken:
            return life + 2, taken | {cell}
        return life - 1 if grid.cells[cell] == ord("x") else life, taken

    return survivable_steps(grid, grid.cells.find(b"S"), [grid.cells.find(b"G")], enter, life)


def test_a_cell_is_entered_again_with_more_life():
    rows = ["Sx.xG", "...xx"]
    assert steps(rows, 3) == "dddd"
    assert steps(rows, 2) == "sddwdd"
    assert steps(rows, 1) is None


def test_a_piece_is_worth_one_detour():
    assert steps(["+SxxG"], 1) == "adddd"
    assert steps(["+SxxxG"], 1) is None


def test_a_single_column_is_walked_down():
    assert steps(["S", ".", "G"], 1) == "ss"
