"""The flood for jumps: the cells that running, climbing, jumping and falling can get to.

A row is one integer with a bit for each column. The flood sweeps down and up the rows, and follows
a jump from all the new footing in a row at once: up row by row and then down, spreading sideways
as far as the walls and `arcs` allow. A wide level is cut into strips, to keep the integers short.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import Literal, NamedTuple

from mapkit.core.grid import Grid
from mapkit.games.roles.side.arcs import LONGEST_FALL, Arcs, Span
from mapkit.search.bitwise_flood import fill_runs, sweeps

_STRIP = 1024
_FALL_STAGE = LONGEST_FALL // 2
"""A long fall starts afresh at rows this far apart, where it joins the falls that came before."""
_KEEP_ZEROS = bytes.maketrans(b"01", b"\xff\x00")
_EVERYWHERE = -1

_Way = Literal["stand", "fall"]
_Fan = Iterator[tuple[int, int]]
"""For each row of an arc, the columns in which it can land and those that it can pass."""


class Ground(NamedTuple):
    """What the tiles do to the body, as their codes."""

    walls: bytes
    deadly: bytes
    platforms: bytes
    ladders: bytes
    doors: bytes
    """What can be stood on at one time and passed at another."""

    @property
    def carrying(self) -> bytes:
        return self.walls + self.platforms + self.ladders + self.doors


def flood_by_jumps(grid: Grid, ground: Ground, arcs: Arcs, start: int) -> bytes:
    """The grid's cells, with zero in each that the player can get to from `start`."""
    first = _Strip(grid, ground, arcs, start % grid.width // _STRIP)
    row, bit = first.place(start)
    first.wait("stand" if first.unvisited[row] & bit else "fall", row, bit)
    strips, busy = {first.number: first}, {first.number}
    while busy:
        strip = strips[busy.pop()]
        for way, row, bits in strip.explore():
            for number, part in (
                (strip.number - 1, bits << _STRIP),
                (strip.number + 1, bits >> _STRIP),
            ):
                if part := part & strip.own:
                    if number not in strips:
                        strips[number] = _Strip(grid, ground, arcs, number)
                    strips[number].wait(way, row, part)
                    busy.add(number)
    cells = bytearray(grid.cells)
    for strip in strips.values():
        strip.clear_touched(cells)
    return bytes(cells)


def flood_one_jump(grid: Grid, ground: Ground, arcs: Arcs, start: int) -> bytes:
    """The grid's cells, with zero in each that one jump touches, if `start` has footing."""
    strip = _Strip(grid, ground, arcs, start % grid.width // _STRIP)
    row, bit = strip.place(start)
    if strip.unvisited[row] & bit:
        strip.jump(row, bit)
    cells = bytearray(grid.cells)
    strip.clear_touched(cells)
    return bytes(cells)


class _Strip:
    """Some columns of the level, with margins that no arc from those columns gets beyond.

    The lowest bit is the left column. The first rows are sky, and the last lies below the map.
    """

    def __init__(self, grid: Grid, ground: Ground, arcs: Arcs, number: int) -> None:
        self._width, self._arcs, self._sky, self.number = grid.width, arcs, arcs.up + 2, number
        self.own = (1 << _STRIP) - 1 << arcs.widest
        """The columns that are no margin."""
        self._origin = number * _STRIP - arcs.widest
        self._left = left = max(0, self._origin)
        self._right = right = min(grid.width, (number + 1) * _STRIP + arcs.widest)
        starts = range(0, len(grid.cells), grid.width)
        rows = [grid.cells[start + left : start + right][::-1] for start in starts]

        def packed(codes: bytes, fills_sky: bool = False) -> list[int]:
            digits, shift = _digits(codes), left - self._origin
            bits = [int(row.translate(digits), 2) << shift if codes else 0 for row in rows]
            return [*repeat(bits[0] if fills_sky else 0, self._sky), *bits, 0]

        self._ladders = packed(ground.ladders)
        self._free = packed(bytes(range(256)).translate(None, ground.walls + ground.deadly), True)
        self._over_air = [~walls for walls in packed(ground.walls, True)[1:]]
        # Close to a deadly cell, the body can pass over it while its feet slip into a platform.
        self._lets_fall = [
            ~platforms | _widened(deadly, arcs.in_a_row) if platforms else _EVERYWHERE
            for platforms, deadly in zip(
                packed(ground.platforms), packed(ground.deadly), strict=True
            )
        ][1:]
        carried = packed(ground.carrying)[1:]
        self.unvisited = [
            free & (ladders | under)
            for free, ladders, under in zip(self._free, self._ladders, carried, strict=False)
        ]
        """The footing from which no jump has been followed yet."""
        height = len(self._free)
        self._touched, self._fallen = [0] * height, [0] * height
        self._waiting: dict[_Way, dict[int, int]] = {"stand": {}, "fall": {}}
        self._is_waiting = bytearray(height)

    def place(self, cell: int) -> tuple[int, int]:
        """The row and the bit of a cell."""
        row, column = divmod(cell, self._width)
        return row + self._sky, 1 << column - self._origin

    def wait(self, way: _Way, row: int, bits: int) -> None:
        """Note that the player can stand in these columns of a row, or fall into them."""
        if bits:
            self._waiting[way][row] = self._waiting[way].get(row, 0) | bits
            self._is_waiting[row] = True

    def explore(self) -> Iterator[tuple[_Way, int, int]]:
        """Go on from all that waits. Yields what gets into the margins, for the strips beside."""
        for row in sweeps(self._is_waiting):
            if bits := self._waiting["fall"].pop(row, 0) & ~self._fallen[row]:
                self._fallen[row] |= bits
                if bits & ~self.own:
                    yield "fall", row, bits
                self._fall(row, bits & self.own, repeat((_EVERYWHERE, _EVERYWHERE)))
            if bits := self._waiting["stand"].pop(row, 0) & self.unvisited[row]:
                bits = fill_runs(bits, self.unvisited[row])
                self.unvisited[row] ^= bits
                if bits & ~self.own:
                    yield "stand", row, bits
                self.wait("stand", row - 1, bits & self._ladders[row])
                self.jump(row, bits & self.own)

    def jump(self, row: int, start: int) -> None:
        arcs, free = self._arcs, self._free
        within, bits, rising = _widened(start, arcs.rising), start, []
        for above in range(row, row - arcs.up - 1, -1):
            if not (bits := bits & free[above]):
                break
            bits = _spread(bits, free[above] & within, arcs.in_a_row)
            rising.append(bits)
        fan, bits = _fan(start, arcs.jumps[len(rising) - 1]), 0
        for above in range(row - len(rising) + 1, row + 1):
            bits = self._pass(above, bits | rising.pop(), arcs.in_a_row, *next(fan))
        self._fall(row + 1, bits, fan)

    def _fall(self, first: int, bits: int, fan: _Fan) -> None:
        """Fall from these cells, and no further sideways than the jump that led to them allows."""
        last = -(-first // _FALL_STAGE) * _FALL_STAGE + _FALL_STAGE
        own_fan = _fan(bits & self._free[first], self._arcs.fall)
        drift = self._arcs.fall[0].passing
        for row, (landing, passing), (own_landing, own_passing) in zip(
            range(first, last), fan, own_fan, strict=False
        ):
            if not (bits := bits & self._free[row]):
                return
            bits = self._pass(row, bits, drift, landing & own_landing, passing & own_passing)
        self.wait("fall", last, bits)

    def _pass(self, row: int, bits: int, drift: int, landing: int, passing: int) -> int:
        """Come down through a row, at most `drift` columns sideways. Returns where it goes on."""
        allowed = self._free[row] & (landing | passing & self._over_air[row])
        bits = _spread(bits & allowed, allowed, drift)
        self._touched[row] |= bits
        if landed := bits & landing & self.unvisited[row]:
            self.wait("stand", row, landed)
        return bits & self._lets_fall[row]

    def clear_touched(self, cells: bytearray) -> None:
        """Put zero in the cells that the body has touched. For the sky, those are the top row's."""
        rows, length = self._touched[self._sky : -1], self._right - self._left
        for bits in self._touched[: self._sky]:
            rows[0] |= bits
        for row, bits in enumerate(rows):
            if bits:
                place = slice(row * self._width + self._left, row * self._width + self._right)
                digits = f"{bits >> self._left - self._origin:0{length}b}".encode()
                kept = int.from_bytes(digits.translate(_KEEP_ZEROS), "big")
                kept &= int.from_bytes(cells[place], "little")
                cells[place] = kept.to_bytes(length, "little")


@cache
def _digits(codes: bytes) -> bytes:
    """A table that turns these codes into the digit 1, and all others into 0."""
    return bytes(ord("1" if code in codes else "0") for code in range(256))


def _widened(bits: int, columns: int) -> int:
    for _ in range(columns):
        bits |= bits << 1 | bits >> 1
    return bits


def _spread(bits: int, allowed: int, columns: int) -> int:
    """The bits, widened by up to `columns` without leaving those that are allowed."""
    while columns and bits != allowed:
        bits, columns = (bits | bits << 1 | bits >> 1) & allowed, columns - 1
    return bits


def _fan(start: int, spans: Sequence[Span]) -> _Fan:
    width = 0
    for landing, passing in spans:
        if landing > width:
            start, width = _widened(start, landing - width), landing
        yield start, _widened(start, passing - width) if passing > width else start
