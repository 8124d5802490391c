"""Read and write a maze, or a configuration."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mapkit.core.format import Companion
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.style import Style
from mapkit.core.text import Position, Text
from mapkit.formats.cells import Strays
from mapkit.formats.line_format import LineFormat
from mapkit.games.amazeing import sniff
from mapkit.games.amazeing.config import config_of, read_config
from mapkit.games.amazeing.footer import Footer, Point, Request, quoted
from mapkit.games.amazeing.paths import footer_of, shortest_path, with_shortest_path
from mapkit.games.amazeing.source import MazeSource, read_maze
from mapkit.games.amazeing.walls import Walls


class MazeFormat(LineFormat):
    def sniff(self, string: str, game: Game) -> float:
        return sniff.likelihood(string)

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        if not sniff.is_config(text.string):
            return _maze(text, game, options, filename)
        grid, config = Grid(0, 0, b""), read_config(text)
        source = Source(text=text, grid=grid, lines=(), header=config)
        return Level(game, grid, options, filename, text.layout, (), source, config)

    def blank(self, game: Game, options: Options, size: tuple[int, int]) -> Level:
        """One room, with the entry and the exit in opposite corners."""
        width, height = size
        walls = Walls(Grid.filled(width, height, ord("0")))
        path = "E" * (width - 1) + "S" * (height - 1)
        footer = Footer(Point(0, 0), Point(width - 1, height - 1), path or None)
        return Level(game, walls.with_closed(walls.border), options, header=footer)

    def from_grid(self, game: Game, options: Options, grid: Grid) -> Level:
        level = super().from_grid(game, options, grid)
        return with_shortest_path(level) if shortest_path(level) else level

    def companion(self, level: Level) -> Companion | None:
        config = config_of(level)
        if config is None or config.output_file is None:
            return None
        options = {} if config.perfect is None else {"perfect": config.perfect}
        return Companion(config.output_file, options, partial(_asked_for, config.request))

    def why_no_map(self, level: Level) -> str | None:
        if (config := config_of(level)) is None:
            return None
        why = "this is a configuration, not a maze"
        return f"{why}; it names {quoted(config.output_file)}" if config.output_file else why

    def draw_fault(self, level: Level, rule: str, at: Position, style: Style) -> list[str] | None:
        from mapkit.games.amazeing.diagram import fault_diagram

        return fault_diagram(level, rule, at, style)

    def draw_route(self, level: Level, cells: Sequence[int], style: Style) -> list[str]:
        from mapkit.games.amazeing.diagram import route_diagram

        return route_diagram(level, cells, style)

    def lines(self, level: Level) -> list[str]:
        if config := config_of(level):
            return list(config.lines)
        footer = footer_of(level).lines()
        return [*super().lines(level), *[""] * bool(footer), *footer]

    def edits(self, level: Level, source: Source) -> dict[int, list[str]]:
        if not isinstance(source, MazeSource):
            return {}
        if not source.lines and level.grid.cells:
            return {source.text.last_line: self.lines(level)}
        edits = super().edits(level, source)
        if level.header != source.header:
            _edit_footer(footer_of(level), source, edits)
        return edits

    def retyped_row(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        """The spaces and the note around the row stay, and so does its lower case."""
        assert isinstance(source, MazeSource)
        typed, spelled = source.rows[row], self.spelled(level, cells)
        if len(typed) == len(spelled):
            pairs = zip(typed, spelled, strict=True)
            spelled = "".join(old if old.upper() == new else new for old, new in pairs)
        if typed.islower():
            spelled = spelled.translate(str.maketrans("ABCDEF", "abcdef"))
        return source.text.line(source.lines[row]).replace(typed, spelled, 1)


def _maze(text: Text, game: Game, options: Options, filename: str | None) -> Level:
    strays = Strays()
    source = read_maze(text, strays)
    return Level(
        game, source.grid, options, filename, text.layout, strays.spellings, source, source.header
    )


def _asked_for(request: Request, level: Level) -> Level:
    if config_of(level) and level.source:  # whatever OUTPUT_FILE names must be a maze
        level = _maze(level.source.text, level.game, level.options, level.filename)
    return level.with_header(replace(footer_of(level), request=request))


def _edit_footer(footer: Footer, source: MazeSource, edits: dict[int, list[str]]) -> None:
    """Rewrite the parts that changed, and add those that the file lacks."""
    numbers, lines = source.footer.lines, footer.lines()
    parts = zip(numbers, source.footer.footer.parts, footer.parts, strict=False)
    for index, (number, old, new) in enumerate(parts):
        if old != new:
            edits[number] = lines[index : index + 1]
    if added := lines[len(numbers) :]:
        last = numbers[-1] if numbers else source.last_line
        kept = edits.get(last, [source.text.line(last)])
        edits[last] = [*kept, *[""] * (not numbers), *added]


FORMAT = MazeFormat()
