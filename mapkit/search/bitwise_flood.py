"""Flood fill for roomy grids: each row is one integer with a bit for each cell.

The flood sweeps down and up the rows until nothing changes. On open or noisy ground that takes a
few visits a row, and needs no numpy. In a maze a visit gains only a few cells, so it gives up.
"""

import io
from collections.abc import Iterator, Sequence

from mapkit.core.grid import Grid, find_all

# A visit that gains fewer cells than this is slower than labelling runs with numpy.
_CELLS_A_VISIT = 100
# A flood starts slowly, so it gets a head start of this share of the grid's cells.
_PATIENCE = 0.004
_LEAST_VISITS = 200
_SPARSE = 100  # a row with fewer than 1 unreached cell in this many is unpacked cell by cell
_ZERO, _ONE = b"01"
_KEEP_ZEROS = bytes.maketrans(b"01", b"\xff\x00")


class _Unreached(dict[int, int]):
    """The passable cells of each row that are not reached yet. A row is packed when first met."""

    def __init__(self, grid: Grid, passable: bytes) -> None:
        super().__init__({-1: 0, grid.height: 0})
        self._grid = grid
        self.passable: dict[int, int] = {}
        self._digits = bytes(_ONE if code in passable else _ZERO for code in range(256))

    def __missing__(self, row: int) -> int:
        bits = int(self._grid.row(row).translate(self._digits), 2)
        self[row] = self.passable[row] = bits
        return bits


def flood_by_bits(grid: Grid, passable: bytes, seeds: Sequence[int]) -> bytes | None:
    """The same result as `flood_by_walking`, or None if the ground is too winding."""
    unreached = _Unreached(grid, passable)
    arrivals: dict[int, int] = {}
    is_waiting = bytearray(grid.height)
    for seed in seeds:
        row, column = divmod(seed, grid.width)
        bit = 1 << (grid.width - 1 - column)
        unreached[row] |= bit
        arrivals[row] = arrivals.get(row, 0) | bit
        is_waiting[row] = True

    credit = _LEAST_VISITS * _CELLS_A_VISIT + _PATIENCE * len(grid.cells)
    for row in sweeps(is_waiting):
        gained = fill_runs(arrivals.pop(row), unreached[row])
        unreached[row] ^= gained
        credit += gained.bit_count() - _CELLS_A_VISIT
        if credit < 0:
            return None
        for near in (row - 1, row + 1):
            if entered := gained & unreached[near]:
                arrivals[near] = arrivals.get(near, 0) | entered
                is_waiting[near] = True
    return _unpacked(grid, passable, seeds, unreached)


def sweeps(is_waiting: bytearray) -> Iterator[int]:
    """Yield the waiting rows, sweeping down and up in turn, until none is waiting."""
    row = is_waiting.find(True)
    downward = True
    while row >= 0:
        is_waiting[row] = False
        yield row
        for _ in range(2):
            ahead = is_waiting.find(True, row) if downward else is_waiting.rfind(True, 0, row)
            if ahead >= 0:
                break
            downward = not downward
        row = ahead


def fill_runs(arrivals: int, free: int) -> int:
    """The runs of set bits in `free` that contain a bit of `arrivals`."""
    rest = free ^ arrivals
    rest &= rest + (arrivals << 1)  # the carry clears each run above an arrival
    gained = free ^ rest
    # Addition carries only upward. Downward, the fill shifts by a stride that doubles.
    stride = 1
    while further := (gained >> stride) & rest:
        gained |= further
        rest &= rest >> stride
        stride *= 2
    return gained


def _unpacked(grid: Grid, passable: bytes, seeds: Sequence[int], unreached: _Unreached) -> bytes:
    width = grid.width
    clear_passable = bytes.maketrans(passable, bytes(len(passable)))
    left = io.BytesIO()  # unlike a bytearray, it returns `bytes` without a copy
    for row in range(grid.height):
        cells, bits = grid.row(row), unreached.get(row)
        if bits is None:
            left.write(cells)
        elif bits.bit_count() * _SPARSE < width:
            cleared = bytearray(cells).translate(clear_passable)
            for column in find_all(f"{bits:0{width}b}".encode(), _ONE) if bits else ():
                cleared[column] = cells[column]
            left.write(cleared)
        else:
            reached = f"{unreached.passable[row] & ~bits:0{width}b}".encode()
            kept = _number(cells) & _number(reached.translate(_KEEP_ZEROS))
            left.write(kept.to_bytes(width, "big"))
    for seed in seeds:
        left.seek(seed)
        left.write(b"\0")
    return left.getvalue()


def _number(cells: bytes) -> int:
    return int.from_bytes(cells, "big")
