"""The selected cells: moving, flipping and turning them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.core.errors import MapkitError
from mapkit.core.grid import DIRECTIONS, Rect
from mapkit.core.tiles import Tileset
from mapkit_editor.model import shapes
from mapkit_editor.model.document import Document
from mapkit_editor.model.history import Cells, Codes
from mapkit_editor.model.short_rows import filled_source

Mask = NDArray[np.bool_]
Transform = Callable[[NDArray[Any]], NDArray[Any]]
"""Flips or rotates an array."""


def turned_tiles(tiles: Tileset, turn: Transform) -> Codes:
    """Map each code to the code of the tile that faces the right way after the flip or rotation."""
    compass = np.full((3, 3), "")
    for heading, (down, across) in DIRECTIONS.items():
        compass[1 + down, 1 + across] = heading
    compass, table = turn(compass), np.arange(256, dtype=np.uint8)
    for heading, (down, across) in DIRECTIONS.items():
        for tile in tiles:
            if tile.heading == compass[1 + down, 1 + across]:
                table[tile.code] = tiles.turned(tile, heading).code
    return table


class CellBlock(NamedTuple):
    """A rectangle of cells copied out of a map, such as a stamp or a paste."""

    codes: Codes
    mask: Mask
    """Which cells of the rectangle belong to the block."""
    strays: tuple[str, ...] = ()

    def turned(self, turn: Transform, tiles: Tileset) -> "CellBlock":
        return CellBlock(turned_tiles(tiles, turn)[turn(self.codes)], turn(self.mask), self.strays)

    def centred_on(self, point: shapes.Point) -> Rect:
        height, width = self.codes.shape
        return Rect(point[0] - (height - 1) // 2, point[1] - (width - 1) // 2, height, width)


class Lifted(NamedTuple):
    """A block that is being moved, with its old place and the cells to leave behind there."""

    block: CellBlock
    place: Rect
    beneath: Codes


class Selection:
    def __init__(self, document: Document) -> None:
        self.rect: Rect | None = None
        self.mask: Mask = np.ones((0, 0), bool)
        """Which cells of `rect` are selected."""
        self._document = document
        self._lifted: Lifted | None = None
        self._dropped: tuple[int, Codes] | None = None
        """The document's revision when a block was last put down, and the cells that it covered."""
        self._turned_to: Rect | None = None
        """Where the last rotation would have put the block, had it not been shifted to fit."""
        self._place = document.index, document.bounds
        document.listeners.append(self._edited)

    def select(self, rect: Rect | None, mask: Mask | None = None) -> None:
        rect = rect and rect.clipped(self._document.bounds)
        self.rect = rect if rect and rect.width and rect.height else None
        self._lifted = self._dropped = self._turned_to = None
        if self.rect:
            self.mask = np.broadcast_to(True, self.rect[2:]) if mask is None else mask

    def select_kind(self, code: int) -> int:
        """Select every cell with that code, and count them."""
        mask = self._document.codes == code
        rows, columns = (np.flatnonzero(mask.any(axis)).tolist() for axis in (1, 0))
        rect = Rect.around([(rows[0], columns[0]), (rows[-1], columns[-1])]) if rows else None
        self.select(rect, mask[rect.slices] if rect else None)
        return int(mask.sum())

    def holds(self, point: shapes.Point) -> bool:
        rect = self.rect
        if rect is None or not rect.holds(*point):
            return False
        return bool(self.mask[point[0] - rect.top, point[1] - rect.left])

    def allows(self, cells: Cells) -> Mask:
        """Return a mask of the cells that may be painted. With no selection, all may."""
        if (rect := self.rect) is None:
            return np.ones(cells.shape, bool)
        rows, columns = np.divmod(cells, self._document.bounds.width)
        rows, columns = rows - rect.top, columns - rect.left
        inside: Mask = (rows >= 0) & (rows < rect.height) & (columns >= 0) & (columns < rect.width)
        inside[inside] = self.mask[rows[inside], columns[inside]]
        return inside

    def block(self) -> CellBlock:
        """A copy of the selection, or of the whole map."""
        document = self._document
        codes = document.codes[(self.rect or document.bounds).slices].copy()
        mask = self.mask if self.rect else np.ones(codes.shape, bool)
        return CellBlock(codes, mask, document.metadata.strays)

    def drag_to(self, top: int, left: int) -> None:
        """Move the selected cells as an uncommitted edit, which `settle` commits."""
        self._document.rollback()
        lifted = self._lifted = self._lifted or self._lift()
        self._write(lifted.place, lifted.beneath, lifted.block.mask)
        self.drop(lifted.block, top, left)

    def drop(self, block: CellBlock, top: int, left: int) -> None:
        """Put a block down at that corner, shifted to fit on the map, and select it."""
        self.rect = shapes.moved_inside(Rect(top, left, *block.codes.shape), self._document.bounds)
        self.mask, self._turned_to = block.mask, None
        self._dropped = -1, self._document.codes[self.rect.slices].copy()
        self._write(self.rect, block.codes, block.mask)

    def settle(self) -> None:
        self._document.commit()
        self._lifted = None
        if self._dropped:
            self._dropped = self._document.revision, self._dropped[1]

    def nudge(self, down: int, across: int) -> None:
        if rect := self.rect:
            self.drag_to(rect.top + down, rect.left + across)
            self.settle()

    def transform(self, turn: Transform) -> None:
        """Flip or rotate the selection about its centre; with none, the whole map."""
        document, rect = self._document, self.rect
        if rect is None or (rect == document.bounds and self.mask.all()):
            # A row can lack cells only at its end, which is about to move.
            metadata = document.metadata._replace(source=filled_source(document.level()))
            document.replace(self.block().turned(turn, document.tiles).codes.copy(), metadata)
            self.select(rect and document.bounds)
            return
        lifted = self._lift()
        block = lifted.block.turned(turn, document.tiles)
        if not self.fits(block):
            raise MapkitError("the selection would not fit on the map that way round")
        self._write(rect, lifted.beneath, self.mask)
        place, (height, width) = self._turned_to or rect, block.codes.shape
        top = place.top + int((place.height - height) / 2)
        left = place.left + int((place.width - width) / 2)
        self.drop(block, top, left)
        self._turned_to = Rect(top, left, height, width)
        self.settle()

    def delete(self) -> None:
        if rect := self.rect:
            self._write(rect, self._lift().beneath, self.mask)
            self._document.commit()
            self.select(rect, self.mask)

    def fits(self, block: CellBlock) -> bool:
        bounds, (height, width) = self._document.bounds, block.codes.shape
        return bool(height <= bounds.height and width <= bounds.width)

    def _lift(self) -> Lifted:
        """Pick up the selection. It leaves floor, or what it covered if it was just put down."""
        document, block = self._document, self.block()
        assert self.rect
        if self._dropped and self._dropped[0] == document.revision:
            return Lifted(block, self.rect, self._dropped[1])
        return Lifted(block, self.rect, np.full_like(block.codes, document.tiles.floor.code))

    def _write(self, rect: Rect, codes: Codes, mask: Mask) -> None:
        cells = shapes.block(rect, self._document.bounds)
        self._document.put(cells[mask.reshape(-1)], codes[mask])

    def _edited(self, changed: Rect | None) -> None:
        if (place := (self._document.index, self._document.bounds)) != self._place:
            self._place = place
            self.select(None)
