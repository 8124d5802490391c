"""Labirinto's rules, in the order in which they are checked and repaired."""

from collections.abc import Iterator
from functools import partial

from mapkit.check.rules import pieces, row_lengths, shape, typing_slips
from mapkit.check.rules.placing import moved, sites_for
from mapkit.check.rules.row_lengths import typed_row
from mapkit.check.rules.unknown_tiles import unknown_tile
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Rule, Rulebook
from mapkit.core.tiles import Count, Tile
from mapkit.core.words import listed
from mapkit.formats.row_finder import common_width
from mapkit.games.labirinto.routes import survivable_route
from mapkit.games.labirinto.tiles import (
    FULL_HP,
    STARTS,
    TREASURE,
    start_cells,
    treasure_rows,
)


def _allows(level: Level, tile: Tile, cell: int) -> bool:
    row, column = divmod(cell, level.grid.width)
    if tile in STARTS:
        return row in (0, level.grid.height - 1) and column in (0, common_width(level) - 1)
    return tile != TREASURE or row in treasure_rows(level.grid)


def _needed(level: Level, count: Count) -> int:
    # Players are numbered without gaps, so player 4 needs a player 3.
    return 1 if STARTS[2] in count.tiles and STARTS[3].code in level.grid.cells else count.minimum


def _misplaced(level: Level) -> Iterator[tuple[Tile, int]]:
    for tile in (*STARTS, TREASURE):
        cell = level.grid.only(tile.code)
        if cell is None or _allows(level, tile, cell):
            continue
        row, column = divmod(cell, level.grid.width)
        ends_row = row in (0, level.grid.height - 1) and len(typed_row(level, row)) == column + 1
        if tile == TREASURE or not ends_row:
            yield tile, cell


def _misplaced_piece(level: Level) -> Iterator[Fault]:
    for tile, cell in _misplaced(level):
        message = f"{tile.name} is not in a corner"
        if tile == TREASURE:
            row = "first row" if cell < level.grid.width else "last row, where a player starts"
            message = f"the treasure is in the {row}"
        site = next(sites_for(level, tile, _allows, cell), None)
        hint = "free a corner for it" if site is None else f"move it to {level.where(site)}"
        yield Fault(
            message, hint, [cell], repair=None if site is None else partial(_move, tile, cell)
        )


def _move(tile: Tile, cell: int, level: Level) -> Iterator[Fix]:
    return (moved(level, tile, cell, site) for site in sites_for(level, tile, _allows, cell))


@per_level
def _routes(level: Level) -> dict[int, str | None]:
    grid = level.grid
    return {start: survivable_route(grid, start, FULL_HP) for start in start_cells(grid)}


def _unwinnable(level: Level) -> Iterator[Fault]:
    doomed = [start for start, route in _routes(level).items() if route is None]
    if doomed:
        names = listed([f"player {chr(level.grid.cells[start])}" for start in doomed])
        message = f"{names} must cross {FULL_HP} traps or more to reach the treasure"
        yield Fault(message, "remove traps on the way", doomed)


def _unfair_start(level: Level) -> Iterator[Fault]:
    steps = {start: len(route) for start, route in _routes(level).items() if route is not None}
    limit = level.options.whole("fairness")
    if steps and max(steps.values()) - min(steps.values()) > limit:
        near, far = min(steps, key=steps.__getitem__), max(steps, key=steps.__getitem__)
        lucky, unlucky = (f"player {chr(level.grid.cells[start])}" for start in (near, far))
        yield Fault(
            f"{lucky} needs {steps[near]} steps to the treasure, but {unlucky} needs {steps[far]}",
            f"move the treasure toward {unlucky}, until they differ by {limit} at most",
            [far, near],
        )


RULES = Rulebook(
    [
        typing_slips.EMPTY_FILE,
        row_lengths.NOT_RECTANGULAR,
        unknown_tile(),
        shape.WRONG_SIZE,
        pieces.missing_piece(_allows, _needed),
        pieces.EXTRA_PIECE,
        Rule(
            "misplaced-piece",
            "A start is not in a corner, or the treasure is in a row where it may not be. "
            "That is the first row, and the last one when a player starts there.",
            _misplaced_piece,
            title="Misplaced piece",
        ),
        Rule(
            "unwinnable",
            "Some player must cross 5 traps or more, and cannot survive that.",
            _unwinnable,
            "warning",
            title="Cannot be won",
            needs_valid=True,
        ),
        Rule(
            "unfair-start",
            "The players' shortest survivable routes differ by more than the option `fairness`.",
            _unfair_start,
            "warning",
            title="Unfair start",
            needs_valid=True,
        ),
    ]
)
