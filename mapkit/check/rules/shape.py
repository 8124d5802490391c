"""Rules about a map's outline: its size, and the wall around it."""

from collections.abc import Iterator
from itertools import chain, islice

from mapkit.check.rules.placing import floor_near
from mapkit.check.rules.row_lengths import lost_left_wall, odd_rows
from mapkit.core.grid import all_but, find_all, mask_of
from mapkit.core.level import Level
from mapkit.core.parts import format_of, rules_of
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule
from mapkit.core.words import counted, listed
from mapkit.formats.row_finder import common_width
from mapkit.search.bfs import by_distance
from mapkit.search.flood import REACHED

_MIN_SIDE = 3
_NEARBY_CELLS = 200


def _too_small(level: Level) -> Iterator[Fault]:
    width, height = level.grid.width, level.grid.height
    if min(width, height) < _MIN_SIDE:
        yield Fault(
            f"the map is {width}x{height}, with no room inside its walls",
            f"use at least {_MIN_SIDE} rows and {_MIN_SIDE} columns",
        )


def _wrong_size(level: Level) -> Iterator[Fault]:
    size, wanted = (common_width(level), level.grid.height), level.game.size
    if size != wanted:
        changes = [
            f"{'add' if have < want else 'remove'} {counted(abs(want - have), noun)}"
            for have, want, noun in zip(size, wanted, ("column", "row"), strict=True)
            if have != want
        ]
        message = "the map is {}x{}, but must be {}x{}".format(*size, *wanted)
        hint, excess = listed(changes), size[0] - wanted[0]
        if excess > 0 and all(level.grid.row(row)[:excess].isspace() for row in range(size[1])):
            hint = f"remove the indent of {counted(excess, 'character')} from each line"
        # Words with nothing between them are read as one unknown tile a row.
        run_together = not format_of(level.game).one_character_tiles and size == (1, wanted[1])
        yield Fault(message, hint, unless="unknown-tile" if run_together else None)


def _border_gaps(level: Level) -> list[int]:
    """Border cells that are not walls. A row of the wrong length has no certain ends."""
    grid, width, walls = level.grid, common_width(level), level.tiles.border
    bottom = len(grid.cells) - grid.width
    sides = (
        slice(0, width, 1),
        slice(bottom, bottom + width, 1),
        slice(0, None, grid.width),
        slice(width - 1, None, grid.width),
    )
    gaps: set[int] = set()
    for side in sides:
        cells = grid.cells[side]
        if cells.strip(walls):
            offsets = find_all(mask_of(cells, all_but(walls)), 1)
            gaps.update(side.start + offset * side.step for offset in offsets)
    for row in odd_rows(level) if gaps else ():
        gaps.discard(row * grid.width + width - 1)
        if row * grid.width in gaps and lost_left_wall(level, row):
            gaps.discard(row * grid.width)
    return sorted(gaps)


def _open_border(level: Level) -> Iterator[Fault]:
    gaps = _border_gaps(level)
    if not gaps:
        return
    known = [cell for cell in gaps if level.grid.cells[cell] in level.tiles.by_code]
    cells = known or gaps
    others = f" and {counted(len(cells) - 1, 'other cell')}" if len(cells) > 1 else ""
    yield Fault(
        f"the border is open in {counted(len(cells), 'cell')}",
        f"put a wall '{level.tiles.filler.symbol}' at {level.where(cells[0])}{others}",
        cells[:MAX_MARKS],
        total=len(cells),
        repair=_close_border,
        unless=None if known else "unknown-tile",
    )


def _close_border(level: Level) -> Iterator[Fix]:
    gaps, tiles, before = _border_gaps(level), level.tiles, level.grid.cells
    closed = level.edited(level.grid.edited(dict.fromkeys(gaps, tiles.filler.code)))
    description = f"closed the border in {counted(len(gaps), 'cell')}"
    displaced = [cell for cell in gaps if tiles.by_code.get(before[cell]) in tiles.pieces]
    if not displaced:
        yield Fix(closed, description)
        return
    for first in chain(floor_near(closed, displaced[0], lambda cell: True), [None]):
        sites = _sites_inside(closed, displaced[1:], first) if first is not None else []
        moves = f", moving {counted(len(sites), 'piece')} inside" if sites else ""
        if dropped := len(displaced) - len(sites):
            moves += f", dropping {counted(dropped, 'piece')} for lack of room"
        placed = {site: before[cell] for site, cell in zip(sites, displaced, strict=False)}
        if sites or tiles.floor.code not in closed.grid.cells:
            yield Fix(closed.edited(closed.grid.edited(placed)), description + moves)


def _sites_inside(closed: Level, displaced: list[int], first: int) -> list[int]:
    """Where pieces move to: `first`, then a free cell for each displaced one, near if possible."""
    grid, floor = closed.grid, closed.tiles.floor.code
    unreached = rules_of(closed.game).unreached(closed)
    sites, any_floor = {first: None}, grid.find(floor)
    for cell in displaced:
        around = islice(by_distance(grid, all_but(b""), cell), _NEARBY_CELLS)
        nearby = (
            near
            for near, _ in around
            if grid.cells[near] == floor and (unreached is None or unreached[near] == REACHED)
        )
        site = next((site for site in chain(nearby, any_floor) if site not in sites), None)
        if site is None:
            break
        sites[site] = None
    return list(sites)


TOO_SMALL = Rule(
    "too-small",
    "The map has fewer than 3 rows or columns. Nothing fits inside its walls.",
    _too_small,
    title="Too small",
    halts=True,
)
WRONG_SIZE = Rule(
    "wrong-size",
    "The map is not the game's fixed size.",
    _wrong_size,
    title="Wrong size",
    halts=True,
)
OPEN_BORDER = Rule(
    "open-border",
    "A cell of the border is not a wall. Corners count, though no player can reach them.",
    _open_border,
    title="Gap in the border",
)
