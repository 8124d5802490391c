"""Broken maps. Each is the control map with one fault, and the validator confirms it."""

from collections.abc import Callable, Iterator
from functools import partial

from mapkit.check.checker import check
from mapkit.core.chance import Chance
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.formats.level_io import level_rows, level_text, read_level
from mapkit.games.so_long.tiles import COLLECTIBLE, EXIT, FLOOR, PLAYER, WALL
from mapkit.tester.cases import Case, Dialect, join_lines

Maker = Callable[[], str]
"""A callback that makes a map's text. A random one is retried until its map has only one fault."""

_ATTEMPTS = 60
_PIECES = {"player": PLAYER, "exit": EXIT, "collectible": COLLECTIBLE}
_UNKNOWN = {"digit": "2", "letter": "Z", "letter-o": "O", "sign": "#", "space": " ", "tab": "\t"}


def broken_cases(control: Level, dialect: Dialect, seed: int) -> Iterator[Case]:
    for name, make in _Breaker(control, Chance(seed)).makers():
        for _ in range(_ATTEMPTS):
            data = dialect.encode(make())
            found = check(read_level(data, control.game, control.options), {"line-endings"})
            if [problem.rule.name for problem in found] == [name.partition("/")[0]]:
                case = Case(name, "reject", found[0].message, data, extension=".ber")
                yield case.validated(control.game, control.options)
                break


class _Breaker:
    def __init__(self, control: Level, chance: Chance) -> None:
        self._level, self._chance = control, chance
        self._grid, self._rows = control.grid, level_rows(control)
        # Change only floor that no route needs. Elsewhere an odd tile would also fail a program's
        # path check.
        floor = list(self._grid.find(FLOOR.code))
        self._spare_floor = [cell for cell in floor if self._can_be_walled(cell)] or floor

    def _can_be_walled(self, cell: int) -> bool:
        return not check(self._level.edited(self._grid.edited({cell: WALL.code})))

    def makers(self) -> Iterator[tuple[str, Maker]]:
        yield from self._typing_slips()
        yield from self._shapes()
        yield from self._borders()
        yield from self._pieces()
        yield from self._paths()

    def _with_row(self, index: int, change: Callable[[str], str]) -> str:
        return join_lines(
            [change(row) if at == index else row for at, row in enumerate(self._rows)]
        )

    def _put(self, symbol: str, cells: list[int]) -> str:
        row, column = divmod(self._chance.pick(cells), self._grid.width)
        return self._with_row(row, lambda text: text[:column] + symbol + text[column + 1 :])

    def _swap(self, old: str, new: str, count: int = -1) -> str:
        return join_lines(self._rows).replace(old, new, count)

    def _drawn(self, grid: Grid) -> str:
        return level_text(self._level.edited(grid))

    def _three_rows(self) -> dict[str, int]:
        return {"first": 0, "middle": len(self._rows) // 2, "last": len(self._rows) - 1}

    def _typing_slips(self) -> Iterator[tuple[str, Maker]]:
        yield "empty-file/nothing", lambda: ""
        yield "empty-file/newlines", lambda: "\n\n\n"
        yield "empty-file/spaces", lambda: "     \n"
        for place, index in self._three_rows().items():
            yield f"blank-line/before-{place}-row", partial(self._with_row, index, "\n{}".format)
            yield f"whitespace/before-{place}-row", partial(self._with_row, index, " {}".format)
            yield f"whitespace/after-{place}-row", partial(self._with_row, index, "{} ".format)
        yield "blank-line/after-last-row", lambda: join_lines([*self._rows, ""])
        yield "whitespace/after-every-row", lambda: join_lines([row + " " for row in self._rows])
        for name, tile in _PIECES.items():
            yield f"letter-case/{name}", partial(self._swap, tile.symbol, tile.symbol.lower(), 1)
        floor = self._spare_floor
        for name, symbol in _UNKNOWN.items():
            yield f"unknown-tile/{name}", partial(self._put, symbol, floor)
        yield "unknown-tile/first-free-cell", partial(self._put, "7", floor[:1])
        yield "unknown-tile/last-free-cell", partial(self._put, "7", floor[-1:])

    def _shapes(self) -> Iterator[tuple[str, Maker]]:
        def shorter(row: str) -> str:
            dropped = FLOOR.symbol if FLOOR.symbol in row else WALL.symbol
            return row[:1] + row[1:].replace(dropped, "", 1)

        for place, index in self._three_rows().items():
            yield f"not-rectangular/short-{place}-row", partial(self._with_row, index, shorter)
            yield f"not-rectangular/long-{place}-row", partial(self._with_row, index, "{}1".format)
        yield "too-small/one-cell", lambda: "1\n"
        yield "too-small/one-row", lambda: "1PCE1\n"
        yield "too-small/two-rows", lambda: "11111\n1PCE1\n"
        yield "too-small/one-column", lambda: "1\nP\nC\nE\n1\n"

    def _borders(self) -> Iterator[tuple[str, Maker]]:
        width, size = self._grid.width, len(self._grid.cells)
        sides = {
            "top": range(1, width - 1),
            "bottom": range(size - width + 1, size - 1),
            "left": range(width, size - width, width),
            "right": range(2 * width - 1, size - width, width),
        }
        corners = {
            "top-left": 0,
            "top-right": width - 1,
            "bottom-left": size - width,
            "bottom-right": size - 1,
        }
        for name, side in sides.items():
            yield f"open-border/{name}", partial(self._put, FLOOR.symbol, list(side))
        for name, corner in corners.items():
            yield f"open-border/{name}-corner", partial(self._put, FLOOR.symbol, [corner])
        yield "open-border/beside-the-start", lambda: "1111111\n0P0CE11\n1111111\n"
        border = [cell for side in sides.values() for cell in side]
        for name, tile in _PIECES.items():
            yield f"open-border/{name}-in-the-wall", partial(self._moved, tile.code, border)

    def _moved(self, code: int, sites: list[int]) -> str:
        edits = {self._grid.cells.find(code): FLOOR.code, self._chance.pick(sites): code}
        return self._drawn(self._grid.edited(edits))

    def _pieces(self) -> Iterator[tuple[str, Maker]]:
        floor = self._spare_floor
        for name, tile in _PIECES.items():
            yield f"missing-piece/{name}", partial(self._swap, tile.symbol, FLOOR.symbol)
            if tile.maximum != 1:
                continue
            around = self._grid.neighbours(self._grid.cells.find(tile.code))
            adjacent = [cell for cell in around if cell in floor] or floor
            places = {"first": floor[:4], "last": floor[-4:], "adjacent": adjacent}
            for place, cells in places.items():
                yield f"extra-piece/{name}-{place}", partial(self._put, tile.symbol, cells)

    def _paths(self) -> Iterator[tuple[str, Maker]]:
        for name, tile in _PIECES.items():
            for how, diagonals in (("walled-in", True), ("diagonal-only", False)):
                yield f"unreachable/{name}-{how}", partial(self._enclosed, tile.code, diagonals)
        yield "unreachable/wall-across", partial(self._divided, False)
        yield "unreachable/diagonal-wall-across", partial(self._divided, True)

    def _hall(self) -> tuple[Grid, list[int]]:
        hall = Grid.filled(self._grid.width, self._grid.height, FLOOR.code, WALL.code)
        return hall, list(hall.find(FLOOR.code))

    def _enclosed(self, code: int, diagonals: bool) -> str:
        hall, free = self._hall()
        cell = self._chance.take(free)
        ring = hall.neighbours(cell)
        if diagonals:
            ring += [cell + row + column for row in (-hall.width, hall.width) for column in (-1, 1)]
        free = [other for other in free if other not in ring]
        # A second collectible stays free, so that finding just one is not enough.
        others = [
            tile.code for tile in _PIECES.values() if tile.code != code or tile == COLLECTIBLE
        ]
        edits = {self._chance.take(free): other for other in others}
        return self._drawn(hall.edited(dict.fromkeys(ring, WALL.code) | edits | {cell: code}))

    def _divided(self, slanted: bool) -> str:
        hall, free = self._hall()
        middle = hall.width // 2
        columns = [middle + row % 2 if slanted else middle for row in range(hall.height)]
        wall = [row * hall.width + column for row, column in enumerate(columns)]
        pieces = {free[0]: PLAYER.code, free[1]: COLLECTIBLE.code, free[-1]: EXIT.code}
        return self._drawn(hall.edited(dict.fromkeys(wall, WALL.code) | pieces))
