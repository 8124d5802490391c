"""The rule `open-map`: the player must not be able to get to the edge of the map."""

from collections.abc import Iterator

from mapkit.core.grid import all_but
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.games.roles.reachability import Reach, reach_of
from mapkit.search.bfs import cheapest_path
from mapkit.search.flood import REACHED

_MAX_GAPS = 8
_MAX_CELLS_FOR_GAPS = 40_000


def _last_gap(level: Level, flooded: bytes, start: int) -> int | None:
    """The last cell between two walls on a shortest way to the edge."""
    grid, solid = level.grid, level.tiles.with_role("solid")

    def is_wall(cell: int | None) -> bool:
        return cell is not None and grid.cells[cell] in solid

    def toll(cell: int) -> int | None:
        return 0 if flooded[cell] == REACHED else None

    for cell in reversed(cheapest_path(grid, [start], grid.on_border, toll) or []):
        if any(all(is_wall(grid.beside(cell, way)) for way in ways) for ways in ("ws", "ad")):
            return cell if grid.cells[cell] == level.tiles.floor.code else None
    return None


@per_level
def _leaks(level: Level) -> list[int]:
    """The cells to wall up: gaps that have no piece beyond them, and then the edge itself."""
    if (reach := reach_of(level)) is None:
        return []
    flooded, start = reach.unreached, reach.start
    gaps: list[int] = []
    ground = all_but(bytes(tile.code for tile in level.tiles.pieces)) + bytes([REACHED])
    while (edge := level.grid.with_cells(flooded).border_cells(REACHED)) and len(gaps) < _MAX_GAPS:
        gap = _last_gap(level, flooded, start) if len(flooded) <= _MAX_CELLS_FOR_GAPS else None
        if gap is None:
            break
        walled = level.grid.edited(dict.fromkeys([*gaps, gap], level.tiles.filler.code))
        after = Reach(reach.tiles, walled, start).unreached
        if after.translate(None, ground) != flooded.translate(None, ground):
            break
        flooded = after
        gaps.append(gap)
    return [*sorted(gaps), *edge]


def _open_map(level: Level) -> Iterator[Fault]:
    if not (leaks := _leaks(level)):
        return
    others = f" and {counted(len(leaks) - 1, 'other cell')}" if len(leaks) > 1 else ""
    is_known = any(level.grid.cells[cell] in level.tiles.by_code for cell in leaks)
    yield Fault(
        "the player can get to the edge of the map",
        f"put a wall '{level.tiles.filler.symbol}' at {level.where(leaks[0])}{others}",
        first_marks(leaks),
        total=len(leaks),
        repair=_wall_up,
        unless=None if is_known else "unknown-tile",
    )


def _wall_up(level: Level) -> Iterator[Fix]:
    leaks, tiles = _leaks(level), level.tiles
    description = f"put {counted(len(leaks), 'wall')} at {listed([*map(level.where, leaks)])}"
    if lost := sum(tiles.by_code.get(level.grid.cells[cell]) in tiles.pieces for cell in leaks):
        description += f", in place of {counted(lost, 'piece')}"
    yield Fix(level.edited(level.grid.edited(dict.fromkeys(leaks, tiles.filler.code))), description)


OPEN_MAP = Rule(
    "open-map",
    "The player can get to the edge of the map. Walls must close in all that can be walked on.",
    _open_map,
    title="The map is not closed",
)
