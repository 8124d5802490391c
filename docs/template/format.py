"""A `.dash` file is a line such as `moves 12`, and then the rows. The header is that line."""

import re

from mapkit.core.game import Game
from mapkit.core.level import Level, Source
from mapkit.core.options import Options
from mapkit.core.text import Text
from mapkit.formats.line_format import LineFormat
from mapkit.formats.lines import classify
from mapkit.formats.row import RowStyle

USUAL_HEADER = "moves 20"


def allowed_moves(header: str) -> int | None:
    match = re.fullmatch(r"moves ([0-9]{1,6})", header)
    return int(match[1]) if match else None


class DashFormat(LineFormat):
    def sniff(self, string: str, game: Game) -> float:
        return 1 if allowed_moves(string[:20].partition("\n")[0]) is not None else 0

    def read(self, text: Text, game: Game, options: Options, filename: str | None) -> Level:
        # The header is the first line, unless a title stands above it.
        at = next((n for n, line in enumerate(text.lines, 1) if allowed_moves(line)), 1)
        found = classify(text, RowStyle(game.tiles(options), enclosed=True), header=[at])
        return found.level(game, options, filename, header=text.line(at))

    def blank(self, game: Game, options: Options, size: tuple[int, int]) -> Level:
        return super().blank(game, options, size).with_header(USUAL_HEADER)

    def lines(self, level: Level) -> list[str]:
        return [level.header, *super().lines(level)]

    def edits(self, level: Level, source: Source) -> dict[int, list[str]]:
        edits = super().edits(level, source)
        if level.header != source.header:
            at = source.text.lines.index(source.header) + 1
            edits[at] = [level.header, *edits.get(at, [])[1:]]
        return edits


FORMAT = DashFormat()
