"""Random so_long maps of varied shapes, valid or with one fault in varied surroundings."""

from collections.abc import Callable
from functools import cache, partial

from mapkit.core.chance import Chance
from mapkit.core.parts import generator_of
from mapkit.formats.level_io import level_rows
from mapkit.games.so_long import GAME
from mapkit.tasks.generate import Recipe
from mapkit.tester.window_games.search import (
    VALID,
    Cell,
    Draft,
    Rows,
    Search,
    cells_of,
    index_near_ends,
    put,
    turned,
    with_blank_line,
)

_SIZES = ((6, 3), (7, 3), (9, 3), (5, 4), (8, 4), (5, 5), (7, 5), (9, 6), (11, 7), (13, 7), (17, 9))
_PIECES = "PCE"


def searches(seed: int) -> list[Search]:
    def draw(spoil: Callable[[Rows, Chance], Rows], chance: Chance) -> Draft:
        return Draft(spoil(_varied(seed, chance), chance))

    return [
        Search(rule, maps, partial(draw, spoil))
        for rule, maps, spoil in (
            (VALID, 6, _with_another_layout),
            ("open-border", 80, _with_open_border),
            ("unreachable", 30, _with_piece_cut_off),
            ("not-rectangular", 24, _with_uneven_rows),
            ("unknown-tile", 10, _with_unknown_tile),
            ("extra-piece", 12, _with_extra_piece),
            ("missing-piece", 6, _without_piece),
            ("blank-line", 6, with_blank_line),
        )
    ]


@cache
def _generated(size: tuple[int, int], style: str, collectibles: int, seed: int) -> Rows:
    options = GAME.configure({"collectibles": collectibles, "spawn-distance": 0})
    return level_rows(Recipe(GAME, options, size, style).generate(seed))


def _varied(seed: int, chance: Chance) -> Rows:
    """A generated map, turned, and perhaps with a double wall on one side or two."""
    style = chance.pick(generator_of(GAME).styles)
    rows = _generated(chance.pick(_SIZES), style, chance.between(1, 2), seed)
    for _ in range(chance.pick((0, 0, 1, 1, 2))):
        rows = turned(rows, chance)
        rows = [rows[0], *rows]
    return turned(rows, chance)


def _moved(rows: Rows, piece: str, cell: Cell) -> Rows:
    """The rows with one such piece swapped with what is at `cell`, or with floor for a wall."""
    there = rows[cell[0]][cell[1]]
    for old in cells_of(rows, piece)[:1]:
        rows = put(rows, old, there.replace("1", "0"))
    return put(rows, cell, piece)


def _inner_cell(rows: Rows, chance: Chance) -> Cell:
    return index_near_ends(chance, 1, len(rows) - 2), index_near_ends(chance, 1, len(rows[0]) - 2)


def _with_another_layout(rows: Rows, chance: Chance) -> Rows:
    """Move pieces to where a generator would not put them, such as corners and dead ends."""
    for piece in _PIECES:
        rows = _moved(rows, piece, _inner_cell(rows, chance))
    for _ in range(chance.below(4)):
        rows = put(rows, chance.pick(cells_of(rows, "0C")), "C")
    return rows


def _with_open_border(rows: Rows, chance: Chance) -> Rows:
    """Open the border beside a wall, floor or a piece. A flood fill may hide a missing check."""
    row, column = inside = _inner_cell(rows, chance)
    bottom, right = len(rows) - 1, len(rows[0]) - 1
    if chance.happens(0.1):
        hole = chance.pick((0, bottom)), chance.pick((0, right))
    else:
        hole, inside = chance.pick(
            (
                ((0, column), (1, column)),
                ((bottom, column), (bottom - 1, column)),
                ((row, 0), (row, 1)),
                ((row, right), (row, right - 1)),
            )
        )
    if (neighbour := chance.pick("0011PPCE")) in _PIECES:
        rows = _moved(rows, neighbour, inside)
    elif rows[inside[0]][inside[1]] not in _PIECES:
        rows = put(rows, inside, neighbour)
    symbol = chance.pick("000000PCE")
    return _moved(rows, symbol, hole) if symbol in "PE" else put(rows, hole, symbol)


def _with_piece_cut_off(rows: Rows, chance: Chance) -> Rows:
    """Wall a piece in, or put walls down at random, which cuts off whole parts of a map."""
    rows = _with_another_layout(rows, chance)
    floor = cells_of(rows, "0")
    if chance.happens(0.5):
        row, column = chance.pick(cells_of(rows, chance.pick(_PIECES)))
        walls = [(y, x) for y, x in floor if abs(y - row) + abs(x - column) == 1]
    else:
        walls = [cell for cell in floor if chance.happens(0.2)]
    for cell in walls:
        rows = put(rows, cell, "1")
    return rows


def _with_uneven_rows(rows: Rows, chance: Chance) -> Rows:
    """Change the length of one row, or of two so that the number of cells stays the same."""
    rows = list(rows)
    for longer in chance.pick(((True,), (False,), (True, False))):
        index = index_near_ends(chance, 0, len(rows) - 1)
        row = rows[index]
        at = chance.pick((len(row) - 1, chance.between(1, len(row) - 1)))
        rows[index] = row[:at] + "1" + row[at:] if longer else row[:at] + row[at + 1 :]
    return rows


def _with_unknown_tile(rows: Rows, chance: Chance) -> Rows:
    return put(rows, _inner_cell(rows, chance), chance.pick("27ZO#"))


def _with_extra_piece(rows: Rows, chance: Chance) -> Rows:
    piece = chance.pick("PE")
    for _ in range(chance.pick((1, 1, 2))):
        row, column = _inner_cell(rows, chance)
        # A program that counts with strchr sees only one piece in each row.
        own_rows = [y for y, _ in cells_of(rows, piece)]
        rows = put(rows, (chance.pick((row, own_rows[0])), column), piece)
    return rows


def _without_piece(rows: Rows, chance: Chance) -> Rows:
    piece, other = chance.pick(_PIECES), chance.pick("01C")
    return [row.replace(piece, other) for row in rows]
