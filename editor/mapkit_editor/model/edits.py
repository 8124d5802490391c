"""The actions of the Edit and Level menus."""

import numpy as np

from mapkit.core.editing import Action
from mapkit.core.errors import MapkitError
from mapkit.core.tiles import Tile
from mapkit.core.words import counted
from mapkit.formats.cells import refuse_too_many_cells
from mapkit_editor.model import clipboard
from mapkit_editor.model.resize import reshape, reshaped
from mapkit_editor.model.selection import Transform
from mapkit_editor.model.shapes import with_row
from mapkit_editor.model.short_rows import short_rows_of
from mapkit_editor.model.workspace import Workspace


def undo(space: Workspace) -> None:
    space.paint_state.selection.select(None)  # the selected cells may be about to move
    space.document.undo()


def redo(space: Workspace) -> None:
    space.paint_state.selection.select(None)
    space.document.redo()


def copy(space: Workspace) -> str:
    selection = space.paint_state.selection
    space.message = f"Copied the {'selection' if selection.rect else 'map'} as text."
    return clipboard.text_of(selection.block(), space.document.level())


def paste(space: Workspace, text: str) -> None:
    """Float the text under the cursor until it is placed. If it is too large, the map grows."""
    paint_state, document = space.paint_state, space.document
    block = clipboard.block_in(text, document.level())
    space.gesture.use("select")
    if paint_state.selection.fits(block):
        paint_state.selection.select(None)
        paint_state.floating = block
        if paint_state.cell is None:
            view = space.viewport
            paint_state.cursor = view.point_at(view.width // 2, view.height // 2)
        space.message = "Click or press Enter to place it. Esc cancels."
    elif document.game.fixed_size:
        raise MapkitError("the map in the clipboard is larger than this one")
    else:
        paint_state.paste(block, (0, 0))
        space.message = "The map has grown to hold what was pasted."


def take_stamp(space: Workspace) -> None:
    """Switch to the stamp tool, with the selection as the stamp or else the previous stamp."""
    paint_state = space.paint_state
    if paint_state.selection.rect:
        paint_state.stamp = paint_state.selection.block()
        paint_state.selection.select(None)
    if paint_state.stamp:
        space.gesture.use("stamp")
    else:
        space.gesture.use("select")
        space.message = "Select the cells to stamp with, then press S."


def transform(space: Workspace, turn: Transform) -> None:
    """Flip or rotate the floating paste, or else the stamp, the selection or the whole map."""
    paint_state, tiles = space.paint_state, space.document.tiles
    if paint_state.floating:
        turned = paint_state.floating.turned(turn, tiles)
        if not paint_state.selection.fits(turned):
            raise MapkitError("it would not fit on the map that way round")
        paint_state.floating = turned
    elif paint_state.stamp and space.gesture.tool_name == "stamp":
        paint_state.stamp = paint_state.stamp.turned(turn, tiles)
    else:
        had_short_rows = bool(short_rows_of(space.document.level()))
        paint_state.selection.transform(turn)
        if had_short_rows and not short_rows_of(space.document.level()):
            space.message = f"The cells that were missing are now {tiles.filler.name}."


def select_all(space: Workspace) -> None:
    space.gesture.use("select")
    space.paint_state.selection.select(space.document.bounds)


def select_kind(space: Workspace) -> None:
    """Select every cell of the tile under the cursor, or else of the palette's tile."""
    tile = space.paint_state.tile_at_cursor() or space.paint_state.tile
    count = space.paint_state.selection.select_kind(tile.code)
    space.message = f"Selected {counted(count, 'cell')} of {tile.name}."


def replace_tiles(space: Workspace, old: Tile, new: Tile) -> None:
    space.message = f"Replaced {counted(space.paint_state.replace(old, new), 'cell')}."


def insert_line(space: Workspace, axis: int, after: bool) -> None:
    """Insert a row (axis 0) or a column (axis 1) beside the selection, or else the cursor."""
    document, lines = space.document, _lines_meant(space, axis)
    index, codes = lines.stop if after else lines.start, document.codes.swapaxes(0, axis)
    refuse_too_many_cells(codes.shape[0] + 1, codes.shape[1])
    short_rows = short_rows_of(document.level()) if axis else {}
    lengths = {row: length + 1 if index < length else length for row, length in short_rows.items()}
    codes = with_row(codes, document.tiles, index).swapaxes(0, axis)
    reshape(space, reshaped(document, codes, lengths))


def delete_lines(space: Workspace, axis: int) -> None:
    document, lines = space.document, _lines_meant(space, axis)
    if len(lines) == document.codes.shape[axis]:
        raise MapkitError("that would leave nothing of the map")
    short_rows = short_rows_of(document.level()) if axis else {}
    lengths = {
        row: length - len(range(length)[lines.start : lines.stop])
        for row, length in short_rows.items()
    }
    reshape(space, reshaped(document, np.delete(document.codes, lines, axis), lengths))


def toggle_crlf(space: Workspace) -> None:
    layout = space.document.metadata.layout
    space.document.set_layout(layout._replace(newline="\n" if layout.newline == "\r\n" else "\r\n"))


def toggle_final_newline(space: Workspace) -> None:
    layout = space.document.metadata.layout
    space.document.set_layout(layout._replace(final_newline=not layout.final_newline))


def set_option(space: Workspace, name: str, value: object) -> None:
    space.document.set_options(space.document.options.updated({name: value}))


def set_field(space: Workspace, key: str, value: str) -> None:
    document = space.document
    document.adopt(document.editing.with_field(document.level(), key, value))


def act(space: Workspace, action: Action) -> None:
    revision = space.document.revision
    space.document.adopt(action.apply(space.document.level()))
    if space.document.revision == revision:
        space.message = "That changed nothing."


def _lines_meant(space: Workspace, axis: int) -> range:
    paint_state = space.paint_state
    if rect := paint_state.selection.rect:
        return rect.columns if axis else rect.rows
    if paint_state.cursor is None or paint_state.cell is None:
        raise MapkitError("select some cells, or point at one")
    return range(paint_state.cursor[axis], paint_state.cursor[axis] + 1)
