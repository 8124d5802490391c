"""What follows from walls that stand between cells: ASCII diagrams, and resizing."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from mapkit.core.art import Above
from mapkit.core.grid import Grid, Rect
from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS
from mapkit.core.style import Style
from mapkit.core.text import Position
from mapkit.core.thin_walls import ThinWalls
from mapkit.games.amazeing.bfs import BfsTree
from mapkit.games.amazeing.footer import Point
from mapkit.games.amazeing.rules import RULES
from mapkit.games.amazeing.solution import bfs_tree, footer_of, free_cell, trail
from mapkit.games.amazeing.tiles import EAST, ENTRY, EXIT, NORTH, OPPOSITE, SOLID, SOUTH, WEST
from mapkit.games.amazeing.wall_rules import MazeFault
from mapkit.games.amazeing.walls import Draft, Wall, Walls, cells_in, offsets, walls_in, walls_of

_ARROWS = {NORTH: "^", EAST: ">", SOUTH: "v", WEST: "<"}
_COLUMNS = 17
_ROWS, _WHOLE_MAZE_ROWS = 7, 10


def fault_diagram(level: Level, rule_name: str, at: Position, style: Style) -> list[str] | None:
    """Draw the maze around a fault. Returns None for a fault of the text, which is quoted."""
    rule = next(rule for rule in RULES.rules if rule.name == rule_name)
    for fault in rule.check(level):
        if isinstance(fault, MazeFault) and fault.cells and level.position(fault.cells[0]) == at:
            cells = () if fault.walls or fault.trail else set(fault.cells)
            colour = "red" if rule.severity == "error" else "yellow"
            diagram = Diagram(level, style, fault.trail, fault.walls, cells, colour)
            return [f"  {line}" for line in diagram.lines(_window(level, fault.cells[0]))]
    return None


def route_diagram(level: Level, cells: Sequence[int], style: Style) -> list[str]:
    return Diagram(level, style, cells).lines(level.grid.bounds)


def _window(level: Level, cell: int) -> Rect:
    grid = level.grid
    row, column = divmod(cell, grid.width)
    height = grid.height if grid.height <= _WHOLE_MAZE_ROWS else _ROWS
    width = min(grid.width, _COLUMNS)
    top = max(0, min(row - height // 2, grid.height - height))
    return Rect(top, max(0, min(column - width // 2, grid.width - width)), height, width)


@dataclass
class Diagram:
    level: Level
    style: Style
    trail: Sequence[int] = ()
    walls: Collection[Wall] = ()
    cells: Collection[int] = ()
    colour: str = "red"
    """The colour of the marked `walls` and `cells`."""

    def __post_init__(self) -> None:
        grid, footer = self.level.grid, footer_of(self.level)
        self._walls, self._offsets = walls_of(self.level), offsets(grid.width)
        sides = {offset: side for side, offset in self._offsets.items()}
        if grid.width == 1:  # the next cell is then also the one below
            sides = {-1: NORTH, 1: SOUTH}
        self._leaves_by = {here: sides[there - here] for here, there in pairwise(self.trail)}
        self._marked = set(self.walls)
        if self.walls and self.trail:  # the step that fails
            self._leaves_by |= dict(self.walls)
        ends = (footer.exit, EXIT), (footer.entry, ENTRY)
        self._ends = {point.cell(grid): look.symbol for point, look in ends if point}

    def lines(self, window: Rect) -> list[str]:
        """Draw a window on the maze, with x above the columns, y beside the rows, and a legend."""
        margin = len(str(window.rows[-1])) + 2
        ruler = "".join(f"{x:^4}" if x < 1000 or x % 2 else "    " for x in window.columns)
        drawn = [self.style("cyan", f"{'x':>{margin}} {ruler}".rstrip())]
        for y in window.rows:
            cells = [y * self.level.grid.width + x for x in window.columns]
            label = f"{'y' if y == window.top else ''} {y:>{margin - 2}} ".rjust(margin + 1)
            drawn.append(" " * (margin + 1) + self._across(cells, NORTH))
            drawn.append(self.style("cyan", label) + "".join(self._row(cells)).rstrip())
        drawn.append(" " * (margin + 1) + self._across(cells, SOUTH))
        drawn[0] = " " + drawn[0]
        return [*drawn, " " * (margin + 1) + self.style("dim", self._legend())]

    def _legend(self) -> str:
        entries = [f"{ENTRY.symbol} entry", f"{EXIT.symbol} exit"]
        if self.walls:
            entries.append("X the wall at fault")
        if self.cells:
            entries.append("! a cell at fault")
        return "   ".join(entries)

    def _across(self, cells: Sequence[int], side: int) -> str:
        return "".join(f"+{self._side(cell, side, '---')}" for cell in cells) + "+"

    def _row(self, cells: Sequence[int]) -> Iterator[str]:
        for cell in cells:
            yield self._side(cell, WEST, "|") + self._inside(cell)
        yield self._side(cells[-1], EAST, "|")

    def _side(self, cell: int, side: int, wall: str) -> str:
        faces = [(cell, side)]
        if not self._walls.border[cell] & side:
            faces.append((cell + self._offsets[side], OPPOSITE[side]))
        if not self._marked.isdisjoint(faces):
            return self.style(self.colour, "X" * len(wall))
        if any(self._walls.written[near] & facing for near, facing in faces):
            return wall
        for near, facing in faces:
            if self._leaves_by.get(near) == facing and near in self._ends:
                return self.style("cyan", _ARROWS[facing].center(len(wall)))
        return " " * len(wall)

    def _inside(self, cell: int) -> str:
        end = self._ends.get(cell)
        if cell in self.cells:
            return self.style(self.colour, f"!{end}!" if end else " ! ")
        if end:
            return self.style("green", f" {end} ")
        if cell in self._leaves_by:
            return self.style("cyan", f" {_ARROWS[self._leaves_by[cell]]} ")
        if self.trail and cell == self.trail[-1]:
            return self.style(self.colour, " * ")
        return self.style("dim", "###") if self._walls.solid[cell] else "   "


def _written_route(level: Level) -> Above:
    from mapkit.games.amazeing.art import written_path  # a text report needs no art

    return written_path(level)


def _steps_to(level: Level, cell: int) -> int | None:
    tree = bfs_tree(level)
    path = tree.path_to(cell) if tree else None
    return None if path is None else len(path)


def _resized(level: Level, frame: Rect) -> Level:
    """New cells are open and the new border is closed. A cut-off entry or exit moves inside."""
    old = level.grid
    kept = frame.clipped(old.bounds)
    cells = bytearray(b"0" * (frame.width * frame.height))
    for row in kept.rows:
        start = (row - frame.top) * frame.width + kept.left - frame.left
        cells[start : start + kept.width] = old.row(row)[kept.left : kept.columns.stop]
    grid = Grid(frame.width, frame.height, bytes(cells))
    draft = Draft(grid)
    for cell, side in walls_in(Walls(grid).border):
        draft.close(cell, side)
    for cell, side in walls_in(walls_of(level).border):
        row, column = divmod(cell, old.width)
        moved = (row - frame.top) * frame.width + column - frame.left
        if frame.holds(row, column) and draft.behind(moved, side) is not None:
            is_solid = walls_of(level).written[cell] == SOLID
            (draft.close if is_solid else draft.open)(moved, side)

    def inside(point: Point | None) -> Point | None:
        return point and Point(
            max(0, min(point.x - frame.left, frame.width - 1)),
            max(0, min(point.y - frame.top, frame.height - 1)),
        )

    footer = footer_of(level)
    footer = replace(footer, entry=inside(footer.entry), exit=inside(footer.exit))
    return level.edited(draft.grid()).with_header(footer)


def _seals(level: Level, earlier: Grid | None) -> list[tuple[int, int]]:
    """Blame a wall that was closed lately, or else one that the written path crosses, or any."""
    grid, walls, footer = level.grid, walls_of(level), footer_of(level)
    entry, known = free_cell(level, footer.entry), bfs_tree(level)
    if known is None:
        return []
    draft, suspects = Draft(grid), []
    if earlier and earlier.bounds == grid.bounds:
        closed = walls_in(walls.closed_since(Walls(earlier)))
        suspects += [(cell, cell + offsets(grid.width)[side]) for cell, side in closed]
    if entry is not None and footer.path:
        suspects += [(there, here) for here, there in pairwise(trail(level, entry, footer.path))]
    cut_off = islice(cells_in(known.cut_off), MAX_MARKS)
    suspects += [(cell, near) for cell in cut_off for near, _ in draft.around(cell)]
    search = BfsTree(walls, known.start)
    return [pair for pair in suspects if search.join(*pair)]


THIN_WALLS = ThinWalls(
    draw_fault=fault_diagram,
    draw_route=route_diagram,
    written_route=_written_route,
    ways=lambda level: walls_of(level).ways(),
    entry=lambda level: free_cell(level, footer_of(level).entry),
    steps_to=_steps_to,
    resized=_resized,
    seals=_seals,
)
