"""The selected cells: moving, flipping and turning them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Rect
from mapkit_editor.model import shapes
from mapkit_editor.model.document import Document
from mapkit_editor.model.history import Cells, Codes

Mask = NDArray[np.bool_]
Turn = Callable[[NDArray[Any]], NDArray[Any]]
"""Flips or rotates an array."""


class Block(NamedTuple):
    """Cells off the map."""

    codes: Codes
    mask: Mask
    """Which of them count."""
    strays: tuple[str, ...] = ()

    def turned(self, turn: Turn) -> "Block":
        return Block(turn(self.codes), turn(self.mask), self.strays)


class Lifted(NamedTuple):
    """A block in hand, and what its place on the map goes back to when it leaves."""

    block: Block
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
        """What the block covered when it was put down, and the document's revision then."""
        self._place = document.index, document.bounds
        document.listeners.append(self._edited)

    def select(self, rect: Rect | None, mask: Mask | None = None) -> None:
        rect = rect and rect.clipped(self._document.bounds)
        self.rect = rect if rect and rect.width and rect.height else None
        self._lifted = self._dropped = None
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
        """Which of the cells may be painted: all, while nothing is selected."""
        if (rect := self.rect) is None:
            return np.ones(cells.shape, bool)
        rows, columns = np.divmod(cells, self._document.bounds.width)
        rows, columns = rows - rect.top, columns - rect.left
        inside: Mask = (rows >= 0) & (rows < rect.height) & (columns >= 0) & (columns < rect.width)
        inside[inside] = self.mask[rows[inside], columns[inside]]
        return inside

    def block(self) -> Block:
        """A copy of the selection, or of the whole map."""
        document = self._document
        codes = document.codes[(self.rect or document.bounds).slices].copy()
        mask = self.mask if self.rect else np.ones(codes.shape, bool)
        return Block(codes, mask, document.form.strays)

    def drag_to(self, top: int, left: int) -> None:
        """Show the block at a new place, until `settle`."""
        self._document.rollback()
        lifted = self._lifted = self._lifted or self._lift()
        self._write(lifted.place, lifted.beneath, lifted.block.mask)
        self.drop(lifted.block, top, left)

    def drop(self, block: Block, top: int, left: int) -> None:
        """Put a block down as near there as it fits, and select it."""
        bounds, (height, width) = self._document.bounds, block.codes.shape
        top = max(0, min(top, bounds.height - height))
        left = max(0, min(left, bounds.width - width))
        self.rect, self.mask = Rect(top, left, height, width), block.mask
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

    def transform(self, turn: Turn) -> None:
        """Flip or rotate the selection about its centre; with none, the whole map."""
        document, rect = self._document, self.rect
        if rect is None or (rect == document.bounds and self.mask.all()):
            document.replace(turn(document.codes).copy())
            self.select(rect and document.bounds)
            return
        lifted = self._lift()
        block = lifted.block.turned(turn)
        if not self.fits(block):
            raise MapkitError("the selection would not fit on the map that way round")
        self._write(rect, lifted.beneath, self.mask)
        top = rect.top + int((rect.height - block.codes.shape[0]) / 2)
        self.drop(block, top, rect.left + int((rect.width - block.codes.shape[1]) / 2))
        self.settle()

    def delete(self) -> None:
        if rect := self.rect:
            self._write(rect, self._lift().beneath, self.mask)
            self._document.commit()
            self.select(rect, self.mask)

    def fits(self, block: Block) -> bool:
        bounds, (height, width) = self._document.bounds, block.codes.shape
        return bool(height <= bounds.height and width <= bounds.width)

    def _lift(self) -> Lifted:
        """A block that was just put down gives back what it covered; any other leaves floor."""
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
