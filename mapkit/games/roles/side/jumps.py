"""The flood for jumps: the cells that running, climbing, jumping and falling can get to.

A row is one integer with a bit for each column. A jump from all the new footing in a row is
followed at once: up row by row and then down, spreading sideways in each row as far as the walls
and `arcs` allow. A wide level is cut into strips, so that those integers stay short.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import Literal, NamedTuple

from mapkit.core.grid import Grid
from mapkit.games.roles.side.arcs import LONGEST_FALL, Arcs, Span
from mapkit.search.bitwise_flood import fill_runs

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


class JumpFlood:
    """Rows are counted from the top of the sky, which lies above the map."""

    def __init__(self, grid: Grid, ground: Ground, arcs: Arcs) -> None:
        self.grid, self.ground, self.arcs = grid, ground, arcs
        self.sky = arcs.up + 2
        self._strips: dict[int, _Strip] = {}
        self._waiting: dict[tuple[_Way, int, int], int] = {}
        """The columns from which to go on, by the way, the strip and the row."""

    def explore(self, start: int) -> None:
        """Follow all that the player can do from a cell."""
        strip, row, bit = self._place(start)
        self.send("stand" if strip.footing[row] & bit else "fall", strip, row, bit)
        while self._waiting:
            # The oldest first, so that those who wait for one row go on together.
            waiting = self._waiting
            for way, number, row in list(waiting):
                strip, bits = self._strip(number), waiting.pop((way, number, row))
                (strip.stand if way == "stand" else strip.resume_fall)(row, bits)

    def jump_once(self, start: int) -> None:
        """Follow one jump from a cell, if the player can stand there."""
        strip, row, bit = self._place(start)
        if strip.footing[row] & bit:
            strip.jump(row, bit)

    def send(self, way: _Way, strip: "_Strip", row: int, bits: int) -> None:
        """Queue some columns of a strip. Those in its margins go to the strips beside it."""
        parts = {strip.number: bits & strip.own}
        if bits & ~strip.own:
            parts[strip.number - 1] = bits << _STRIP & strip.own
            parts[strip.number + 1] = bits >> _STRIP & strip.own
        for number, part in parts.items():
            if part:
                self._waiting[way, number, row] = self._waiting.get((way, number, row), 0) | part

    def unreached(self) -> bytes:
        """The grid's cells, with zero in each that the player's body gets to."""
        cells, width = bytearray(self.grid.cells), self.grid.width
        for strip in self._strips.values():
            rows, (left, right) = strip.touched[self.sky : -1], strip.columns
            for bits in strip.touched[: self.sky]:  # in the sky, the player's cell is the top one
                rows[0] |= bits
            for row, bits in enumerate(rows):
                if bits:
                    place = slice(row * width + left, row * width + right)
                    digits = f"{bits >> strip.overhang:0{right - left}b}".encode()
                    kept = int.from_bytes(digits.translate(_KEEP_ZEROS), "big")
                    kept &= int.from_bytes(cells[place], "little")
                    cells[place] = kept.to_bytes(right - left, "little")
        return bytes(cells)

    def _place(self, cell: int) -> tuple["_Strip", int, int]:
        row, column = divmod(cell, self.grid.width)
        number, column = divmod(column, _STRIP)
        return self._strip(number), row + self.sky, 1 << column + self.arcs.widest

    def _strip(self, number: int) -> "_Strip":
        if number not in self._strips:
            self._strips[number] = _Strip(self, number)
        return self._strips[number]


class _Strip:
    """Some columns of the level, with margins that no arc from those columns gets beyond.

    The lowest bit is the left column. The last row is empty, and lies below the map.
    """

    def __init__(self, flood: JumpFlood, number: int) -> None:
        self._flood, self._arcs, self.number = flood, flood.arcs, number
        grid, ground, margin = flood.grid, flood.ground, flood.arcs.widest
        left, right = number * _STRIP - margin, (number + 1) * _STRIP + margin
        self.columns = max(left, 0), min(right, grid.width)
        self.overhang = self.columns[0] - left
        """How many bits lie beyond the map's left side."""
        self.own = (1 << _STRIP) - 1 << margin
        starts = range(0, len(grid.cells), grid.width)
        rows = [grid.cells[at + self.columns[0] : at + self.columns[1]][::-1] for at in starts]

        def packed(codes: bytes, fills_sky: bool = False) -> list[int]:
            digits = _digits(codes)
            bits = [int(row.translate(digits), 2) << self.overhang if codes else 0 for row in rows]
            return [*repeat(bits[0] if fills_sky else 0, flood.sky), *bits, 0]

        walls, deadly = packed(ground.walls, True), packed(ground.deadly, True)
        platforms, self._ladders = packed(ground.platforms), packed(ground.ladders)
        doors, inside = packed(ground.doors), (1 << len(rows[0])) - 1 << self.overhang
        self._free = [inside & ~(walls[row] | deadly[row]) for row in range(len(walls) - 1)] + [0]
        self._over_air = [~below for below in walls[1:]]
        self.footing = [
            free & (self._ladders[row] | walls[under] | platforms[under] | doors[under])
            | free & self._ladders[under]
            for row, free in enumerate(self._free[:-1])
            for under in [row + 1]
        ]
        # Close to a deadly cell, the body can be over it while its feet slip into a platform.
        self._lets_fall = [
            ~platform | _widened(near, self._arcs.in_a_row) if platform else _EVERYWHERE
            for platform, near in zip(platforms[1:], deadly[1:], strict=True)
        ]
        self.touched = [0] * len(walls)
        self._unvisited = list(self.footing)
        self._fallen = [0] * len(walls)

    def stand(self, row: int, bits: int) -> None:
        """Run along the ground from these cells, and climb and jump from wherever that leads."""
        if not (bits := bits & self._unvisited[row]):
            return
        bits = fill_runs(bits, self._unvisited[row])
        self._unvisited[row] ^= bits
        if beyond := bits & ~self.own:
            self._flood.send("stand", self, row, beyond)
            bits ^= beyond
        if up := bits & self._ladders[row]:
            self._land(row - 1, up)
        if down := bits & self._ladders[row + 1]:
            self._land(row + 1, down)
        self.jump(row, bits)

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
            bits = self._pass(above, bits | rising.pop(), *next(fan))
        self._fall(row + 1, bits, fan)

    def resume_fall(self, row: int, bits: int) -> None:
        bits &= ~self._fallen[row]
        self._fallen[row] |= bits
        self._fall(row, bits, repeat((_EVERYWHERE, _EVERYWHERE)))

    def _fall(self, first: int, bits: int, fan: _Fan) -> None:
        """Fall from these cells, and no further sideways than the jump that led to them allows."""
        last = -(-first // _FALL_STAGE) * _FALL_STAGE + _FALL_STAGE
        own_fan = _fan(bits, self._arcs.fall)
        for row, (landing, passing), (own_landing, own_passing) in zip(
            range(first, last), fan, own_fan, strict=False
        ):
            if not (bits := bits & self._free[row]):
                return
            bits = self._pass(row, bits, landing & own_landing, passing & own_passing)
        self._flood.send("fall", self, last, bits)

    def _pass(self, row: int, bits: int, landing: int, passing: int) -> int:
        """Come down through a row. Returns the columns from which the fall goes on."""
        allowed = self._free[row] & (landing | passing & self._over_air[row])
        bits = _spread(bits & allowed, allowed, self._arcs.in_a_row)
        self.touched[row] |= bits
        if landed := bits & landing & self._unvisited[row]:
            self._flood.send("stand", self, row, landed)
        return bits & self._lets_fall[row]

    def _land(self, row: int, bits: int) -> None:
        self._flood.send("stand", self, row, bits & self._unvisited[row])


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
