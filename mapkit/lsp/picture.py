"""The answer to `mapkit/picture`: a level of the unsaved text as a PNG, with its faults marked."""

import base64
import io
import os
from dataclasses import replace

from mapkit.core.errors import MapkitError
from mapkit.core.map_file import MapFile
from mapkit.core.words import visible
from mapkit.lsp.checking import Checked
from mapkit.lsp.levels import file_at, name_of, verdict_of

MAX_SIDE = 1024
"""A picture's width and height are at most this many pixels."""


def picture(checked: Checked, line: int) -> dict[str, str] | None:
    """`line` counts from 0, as the protocol's lines do. A configuration shows its maze."""
    if checked.companion:
        checked = checked.cached("companion", checked.of_companion)
    file = file_at(checked, (line + 1, len(checked.buffer.line(line + 1)) + 1))
    if file is None or not file.level.grid.cells:
        return None
    name = visible(os.path.basename(file.path or ""))
    return {
        "png": checked.cached(("picture", file.index), lambda: _png(file)),
        "title": f"{name} · {name_of(file)}" if len(file.levels) > 1 else name,
        "verdict": verdict_of(checked, file),
    }


def _png(file: MapFile) -> str:
    from mapkit.render.painter import Painter
    from mapkit.render.picture import BoardPicture, tile_size_for
    from mapkit.tasks.export import Exporter

    exporter = Exporter(problems=True)
    try:
        card = exporter.card(file)
    except MapkitError:  # the user's sprites cannot be read, and the map can be seen without them
        settings = replace(file.settings, sprites=None, sprite_files={})
        card = exporter.card(replace(file, settings=settings))
    painter = Painter(card.skin, tile_size_for(card.grid, card.skin, None, MAX_SIDE), False)
    image = BoardPicture(card.grid, painter, card.marks).image()
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return base64.b64encode(stream.getvalue()).decode()
