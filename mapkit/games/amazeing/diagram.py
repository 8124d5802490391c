"""A maze in ASCII, with real walls: around a fault, or with a route."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mapkit.core.grid import Rect
from mapkit.core.level import Level
from mapkit.core.style import Style
from mapkit.core.text import Position
from mapkit.games.amazeing.maze_fault import MazeFault
from mapkit.games.amazeing.paths import footer_of
from mapkit.games.amazeing.rules import RULES
from mapkit.games.amazeing.tiles import EAST, ENTRY, EXIT, NORTH, OPPOSITE, SOUTH, WEST
from mapkit.games.amazeing.walls import Wall, offsets, walls_of

_ARROWS = {NORTH: "^", EAST: ">", SOUTH: "v", WEST: "<"}
_COLUMNS = 17
_ROWS, _WHOLE_MAZE_ROWS = 7, 10


def fault_diagram(level: Level, rule_name: str, at: Position, style: Style) -> list[str] | None:
    """None for a fault of the text, which the text itself shows best."""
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
    """That of the marked `walls` and `cells`."""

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
        """With x above the columns, y beside the rows, and a legend."""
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
        entries += ["X the wall at fault"] * bool(self.walls)
        entries += ["! a cell at fault"] * bool(self.cells)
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
