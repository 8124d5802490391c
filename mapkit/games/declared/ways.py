"""Rules about where the player can get to: not to the edge, and to all that is needed."""

from collections.abc import Iterator
from heapq import merge

from mapkit.check.rules import paths
from mapkit.core.grid import Grid, all_but, find_all
from mapkit.core.level import Level, per_level
from mapkit.core.rule import Fault, Fix, Rule, first_marks
from mapkit.core.words import counted, listed
from mapkit.games.declared.reach import cells_with, count_with, explore, start_of, unreached
from mapkit.games.declared.tiles import tiles_of
from mapkit.search.bfs import cheapest_path
from mapkit.search.flood import REACHED

_MAX_GAPS = 8
_MAX_CELLS_FOR_GAPS = 40_000


def _on_edge(grid: Grid, left: bytes) -> list[int]:
    width, size = grid.width, len(left)
    sides = (
        range(width),
        range(size - width, size),
        range(0, size, width),
        range(width - 1, size, width),
    )
    return sorted(
        {
            side[index]
            for side in sides
            for index in find_all(left[side.start : side.stop : side.step], REACHED)
        }
    )


def _last_gap(level: Level, left: bytes, start: int) -> int | None:
    """The last cell between two walls on a shortest way to the edge."""
    grid, solid = level.grid, level.tiles.with_role("solid")

    def is_wall(cell: int | None) -> bool:
        return cell is not None and grid.cells[cell] in solid

    def toll(cell: int) -> int | None:
        return 0 if left[cell] == REACHED else None

    for cell in reversed(cheapest_path(grid, [start], grid.on_border, toll) or []):
        if any(all(is_wall(grid.beside(cell, way)) for way in ways) for ways in ("ws", "ad")):
            return cell if grid.cells[cell] == level.tiles.floor.code else None
    return None


@per_level
def _leaks(level: Level) -> list[int]:
    """The cells to wall up: gaps that have no piece beyond them, and then the edge itself."""
    left, start = unreached(level), start_of(level)
    gaps: list[int] = []
    if left is None or start is None:
        return []
    ground = all_but(bytes(tile.code for tile in level.tiles.pieces)) + bytes([REACHED])
    while (edge := _on_edge(level.grid, left)) and len(gaps) < _MAX_GAPS:
        gap = _last_gap(level, left, start) if len(left) <= _MAX_CELLS_FOR_GAPS else None
        if gap is None:
            break
        walled = level.grid.edited(dict.fromkeys([*gaps, gap], level.tiles.filler.code))
        after = explore(level, walled, start)
        if after.translate(None, ground) != left.translate(None, ground):
            break
        left = after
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


def _cut_off(level: Level, left: bytes) -> tuple[list[str], list[int], int]:
    """What is needed and was not reached: in words, cells and number."""
    tiles = tiles_of(level)
    wanted = tiles.with_role("collect") if "collect-all" in tiles.win else b""
    counts = {code: left.count(code) for code in wanted}
    names = [counted(n, tiles.entry(tiles.by_code[code]).name) for code, n in counts.items() if n]
    exits = count_with(level, "exit")
    if "reach-exit" not in tiles.win or count_with(level, "exit", left) < exits:
        exits = 0
    names += ["the exit" if exits == 1 else f"all {exits:,} exits"] * bool(exits)
    lists = [find_all(left, code) for code in wanted] + [cells_with(level, "exit")] * bool(exits)
    return (
        names,
        first_marks(dict.fromkeys(first_marks(merge(*lists)))),
        sum(counts.values()) + exits,
    )


def _unreachable(level: Level) -> Iterator[Fault]:
    if (left := unreached(level)) is None:
        return
    names, cells, total = _cut_off(level, left)
    if names:
        is_bordered = tiles_of(level).declaration.enclosed == "border"
        yield Fault(
            f"{listed(names)} cannot be reached from the player",
            _locked_door(level, left) or _opening_hint(level, left, cells[0]),
            cells,
            total=total,
            repair=_open_ways,
            unless=paths.border_cause(level, cells, start_of(level)) if is_bordered else None,
        )


def _locked_door(level: Level, left: bytes) -> str | None:
    """The hint, if all would be well with every key in hand."""
    tiles, grid, start = tiles_of(level), level.grid, start_of(level)
    doors = cells_with(level, "door", left)
    door = next((c for c in doors if any(left[n] == REACHED for n in grid.neighbours(c))), None)
    if door is None or start is None:
        return None
    if _cut_off(level, explore(level, grid, start, tiles.with_role("key")))[0]:
        return None
    entry = tiles.entry(tiles.by_code[grid.cells[door]])
    return f"the {entry.name} at {level.where(door)} stays locked: put its {entry.key} within reach"


def _one_kind_of_wall(level: Level, left: bytes, *more: int) -> bytes:
    walls = level.tiles.with_role("solid") + bytes(more)
    return left.translate(bytes.maketrans(walls, bytes([level.tiles.filler.code]) * len(walls)))


def _opening_hint(level: Level, left: bytes, piece: int) -> str:
    if level.tiles.wall is None:
        return f"make a way to {level.where(piece)}, or move that piece"
    barriers = level.tiles.with_role("deadly", "door")
    return paths.opening_hint(level, _one_kind_of_wall(level, left), piece, barriers)


def _open_ways(level: Level) -> Iterator[Fix]:
    """Through the fewest walls; or else through what is deadly or locked too."""
    left, tiles = unreached(level), level.tiles
    if left is None or tiles.wall is None:
        return
    cells, barriers = _cut_off(level, left)[1], tiles.with_role("deadly", "door")
    exits = [cell for cell in cells if "exit" in tiles.by_code[left[cell]].roles]
    pieces = sorted(set(cells) - set(exits[1:]))
    yield from paths.open_ways(level, _one_kind_of_wall(level, left), pieces, barriers)
    if barriers:
        yield from paths.open_ways(level, _one_kind_of_wall(level, left, *barriers), pieces)


OPEN_MAP = Rule(
    "open-map",
    "The player can get to the edge of the map. Walls must close in all that can be walked on.",
    _open_map,
)
UNREACHABLE = Rule(
    "unreachable",
    "Something that must be collected, or every exit, is cut off from the player. Keys open "
    "their doors, deadly cells are avoided, and boxes and patrols are taken as absent.",
    _unreachable,
)
