"""Rules about the entry, the exit and the path, and about what a configuration asked for."""

from collections.abc import Iterator

from mapkit.core.level import Level
from mapkit.core.rule import Fault, Fix
from mapkit.core.text import Position
from mapkit.core.words import counted
from mapkit.games.amazeing.footer import Point
from mapkit.games.amazeing.solution import (
    endpoints,
    follow,
    footer_of,
    free_cell,
    is_sound,
    shortest_path,
    swapped,
    trail,
)
from mapkit.games.amazeing.source import typed_maze
from mapkit.games.amazeing.text_rules import is_readable, write_path
from mapkit.games.amazeing.tiles import SIDE_OF_STEP
from mapkit.games.amazeing.wall_rules import MazeFault
from mapkit.games.amazeing.walls import walls_of

_ENTRY, _EXIT, _PATH = range(3)
_SWAP = "swapping x and y would mend it"
_COLUMN_FIRST = "write the column first, and then the row"


def _line_of(level: Level, part: int) -> list[Position]:
    source = typed_maze(level)
    return [(line, 1) for line in source.footer.lines[part : part + 1]] if source else []


def bad_endpoint(level: Level) -> Iterator[Fault]:
    footer, grid = footer_of(level), level.grid
    other = swapped(footer)
    swap_mends = all(free_cell(level, p) is not None for p in (other.entry, other.exit) if p)
    for part, name, point in ((_ENTRY, "entry", footer.entry), (_EXIT, "exit", footer.exit)):
        if point is None or free_cell(level, point) is not None:
            continue
        if (cell := point.cell(grid)) is None:
            message = f"the {name} {point} is outside the {grid.width}x{grid.height} maze"
            hint = f"x goes from 0 to {grid.width - 1}, and y from 0 to {grid.height - 1}"
        else:
            message, hint = f"the {name} {point} is a solid cell", "move it to an open cell"
        yield MazeFault(
            f"{message}; {_SWAP}" if swap_mends else message,
            _COLUMN_FIRST if swap_mends else hint,
            [] if cell is None else [cell],
            _line_of(level, part) if cell is None else (),
            # Only a path that then fits shows that the swap is more than a guess.
            repair=_swap if is_sound(level, other) else None,
        )
    if footer.entry == footer.exit and (cell := free_cell(level, footer.entry)) is not None:
        message = f"the entry and the exit are both {footer.entry}"
        yield MazeFault(message, "make them different cells", [cell])


def _swap(level: Level) -> Iterator[Fix]:
    yield Fix(level.with_header(swapped(footer_of(level))), "swapped x and y in the entry and exit")


def _written_path(level: Level) -> tuple[int, str, int] | None:
    """The entry, the path and the exit, unless another rule objects to one of them."""
    ends, path, source = endpoints(level), footer_of(level).path, typed_maze(level)
    if ends is None or not path or (source and source.footer.slips):
        return None
    return ends[0], path, ends[1]


def wrong_path(level: Level) -> Iterator[Fault]:
    if (written := _written_path(level)) is None:
        return
    entry, path, exit = written
    steps, cell = follow(level, entry, path)
    if (steps, cell) == (len(path), exit):
        return
    footer, here, walls = footer_of(level), Point.of(cell, level.grid), []
    if steps < len(path):
        side = SIDE_OF_STEP[path[steps]]
        fate = "leaves the grid" if walls_of(level).border[cell] & side else "crosses a wall"
        message = f"step {steps + 1:,} of the path, {path[steps]} from {here}, {fate}"
        walls = [(cell, side)]
    else:
        message = f"the path ends at {here} after step {steps:,}, not at the exit {footer.exit}"
    hint = "write the steps from the entry to the exit: N is up, E right, S down and W left"
    if is_sound(level, swapped(footer)):
        message, hint = f"{message}; {_SWAP}", f"in the entry and the exit, {_COLUMN_FIRST}"
    elif follow(level, exit, path) == (len(path), entry):
        hint = "this path leads from the exit to the entry; write it the other way"
    elif follow(level, entry, path[::-1]) == (len(path), exit):
        hint = "the steps are in reverse order; write the first one first"
    walked = trail(level, entry, path[:steps])
    yield MazeFault(message, hint, [cell], repair=write_path, walls=walls, trail=walked)


def long_path(level: Level) -> Iterator[Fault]:
    written, shortest = _written_path(level), shortest_path(level)
    if written is None or shortest is None or len(written[1]) <= len(shortest):
        return
    entry, path, _ = written
    if is_sound(level, footer_of(level)):
        best = trail(level, entry, shortest)
        same = (step == other for step, other in zip(path, shortest, strict=False))
        fork = best[[*same, False].index(False)]
        yield MazeFault(
            f"the path has {counted(len(path), 'step')}, but the shortest has {len(shortest):,}",
            f"a breadth-first search finds the one drawn here, which parts from yours at "
            f"{Point.of(fork, level.grid)}",
            [fork],
            repair=write_path,
            trail=best,
        )


def config_mismatch(level: Level) -> Iterator[Fault]:
    footer, grid = footer_of(level), level.grid
    if (request := footer.request) is None:
        return
    stale = "run the program again, in case the maze is older than the configuration"
    size = request.width or grid.width, request.height or grid.height
    if is_readable(level) and size != (grid.width, grid.height):
        yield Fault(
            f"the maze is {grid.width}x{grid.height}, "
            f"but the configuration asks for {size[0]}x{size[1]}",
            "WIDTH is the length of a row" if size == (grid.height, grid.width) else stale,
        )
    for part, name, written, asked in (
        (_ENTRY, "entry", footer.entry, request.entry),
        (_EXIT, "exit", footer.exit, request.exit),
    ):
        if written and asked and written != asked:
            yield Fault(
                f"the {name} is {written}, but the configuration asks for {asked}",
                _COLUMN_FIRST if written == asked.swapped() else stale,
                positions=_line_of(level, part),
            )
