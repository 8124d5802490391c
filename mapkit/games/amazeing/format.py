"""Read and write a maze."""

from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.formats.cells import Strays
from mapkit.formats.line_format import LineFormat
from mapkit.games.amazeing import sniff
from mapkit.games.amazeing.footer import Footer, Point
from mapkit.games.amazeing.solution import footer_of
from mapkit.games.amazeing.source import MazeSource, read_maze
from mapkit.games.amazeing.walls import Walls


class MazeFormat(LineFormat):
    def sniff(self, string: str, game: Game) -> float:
        return sniff.likelihood(string)

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        strays = Strays()
        source = read_maze(text, strays)
        grid, spellings = source.grid, strays.spellings
        return Level(game, grid, options, filename, text.layout, spellings, source, source.header)

    def blank(self, game: Game, options: Options, size: tuple[int, int]) -> Level:
        """A new maze is one room, with the entry and the exit in opposite corners."""
        width, height = size
        walls = Walls(Grid.filled(width, height, ord("0")))
        path = "E" * (width - 1) + "S" * (height - 1)
        footer = Footer(Point(0, 0), Point(width - 1, height - 1), path or None)
        return Level(game, walls.with_closed(walls.border), options, header=footer)

    def lines(self, level: Level) -> list[str]:
        rows, footer = super().lines(level), footer_of(level).lines()
        return [*rows, "", *footer] if footer else rows

    def edits(self, level: Level, source: Source) -> dict[int, list[str]]:
        assert isinstance(source, MazeSource)
        if not source.lines and level.grid.cells:
            return {source.text.last_line: self.lines(level)}
        edits = super().edits(level, source)
        if level.header != source.header:
            _edit_footer(footer_of(level), source, edits)
        return edits

    def retyped_row(self, level: Level, source: Source, row: int, cells: bytes) -> str:
        """Rewrite a row, keeping the spaces and the note around it, and its lower case."""
        assert isinstance(source, MazeSource)
        typed, spelled = source.rows[row], self.spelled(level, cells)
        if len(typed) == len(spelled):
            pairs = zip(typed, spelled, strict=True)
            spelled = "".join(old if old.upper() == new else new for old, new in pairs)
        if typed.islower():
            spelled = spelled.translate(str.maketrans("ABCDEF", "abcdef"))
        return source.text.line(source.lines[row]).replace(typed, spelled, 1)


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
        edits[last] = [*kept, *added] if numbers else [*kept, "", *added]


FORMAT = MazeFormat()
