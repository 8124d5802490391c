"""The search for a route that is survived, which Copa and Labirinto share."""

from mapkit.core.grid import Grid
from mapkit.games.labirinto.routes import route_to_explore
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


def test_the_step_onto_the_goal_must_be_survived_too():
    def tiring(cell, life, taken):
        return life - 1, taken

    grid = Grid(3, 1, b"S.G")
    assert survivable_steps(grid, 0, [2], tiring, 3) == "dd"
    assert survivable_steps(grid, 0, [2], tiring, 2) is None


def test_exploring_goes_round_a_visible_trap_and_knows_no_covered_one():
    board = Grid(3, 2, b".TT...")
    assert route_to_explore(board, 0, frozenset({0, 1, 3, 4, 5})) == "sddw"
    assert route_to_explore(board, 0, frozenset({0, 3})) == "d"
