"""A selected block of cells: moving, flipping and turning it, and the clipboard's text."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Rect
from mapkit.core.parts import format_of
from mapkit.files.reader import read_level
from mapkit.files.writer import level_rows
from mapkit_editor.model import shapes
from mapkit_editor.model.document import Document
from mapkit_editor.model.history import Codes
from mapkit_editor.model.resize import resize


class Lifted(NamedTuple):
    """A block in hand, and what its place on the map goes back to when it leaves."""

    codes: Codes
    place: Rect
    beneath: Codes


class Selection:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._rect: Rect | None = None
        self._lifted: Lifted | None = None
        self._dropped: tuple[int, Codes] | None = None
        """What the block covered when it was put down, and the document's revision then."""

    @property
    def rect(self) -> Rect | None:
        rect = self._rect and self._rect.clipped(self._document.bounds)
        return rect if rect and rect.width and rect.height else None

    def select(self, rect: Rect | None) -> None:
        self._rect, self._lifted, self._dropped = rect, None, None

    def drag_to(self, top: int, left: int) -> None:
        """Show the block at a new place, until `settle`."""
        self._document.rollback()
        lifted = self._lifted = self._lifted or self._lift()
        self._write(lifted.place, lifted.beneath)
        self._drop(lifted.codes, top, left)

    def settle(self) -> None:
        self._document.commit()
        self._lifted = None
        if self._dropped:
            self._dropped = self._document.revision, self._dropped[1]

    def nudge(self, down: int, across: int) -> None:
        if rect := self.rect:
            self.drag_to(rect.top + down, rect.left + across)
            self.settle()

    def transform(self, change: Callable[[Codes], Codes]) -> None:
        """Flip or turn the selection about its centre; with none, the whole map."""
        document, rect = self._document, self.rect
        if rect is None or rect == document.bounds:
            document.replace(change(document.codes).copy())
            self.select(rect and document.bounds)
            return
        lifted = self._lift()
        codes = change(lifted.codes)
        if not self._fits(codes):
            raise MapkitError("the selection would not fit on the map that way round")
        self._write(rect, lifted.beneath)
        top = rect.top + int((rect.height - codes.shape[0]) / 2)
        self._drop(codes, top, rect.left + int((rect.width - codes.shape[1]) / 2))
        self.settle()

    def delete(self) -> None:
        if rect := self.rect:
            self._write(rect, self._lift().beneath)
            self._document.commit()
            self.select(rect)

    def text(self) -> str:
        """The selection, or the whole map, as map text."""
        level = self._document.level()
        if level.tiles.floor.symbol == " ":  # a chat would trim the spaces away
            floor = format_of(level.game).floor_aliases[0]
            level = replace(level, layout=level.layout._replace(floor=floor))
        rows = level_rows(level, level.grid.cropped(self.rect or level.grid.bounds))
        return "\n".join(rows) + "\n"

    def paste(self, text: str, top: int, left: int) -> None:
        """Put map text down with its corner there, and select it. The map grows if it must."""
        document = self._document
        level = read_level(map_in_text(text), document.game, document.options)
        known = len(level.grid.cells) - len(level.grid.cells.translate(None, level.tiles.codes))
        if 2 * known <= len(level.grid.cells):
            raise MapkitError(f"the clipboard holds no {document.game.title} map")
        codes = document.translated(level)
        unique = [tile.code for tile in document.tiles if tile.maximum == 1 and tile.code in codes]
        floor = document.tiles.floor.code
        if self._fits(codes):
            document.put(np.flatnonzero(np.isin(document.codes, unique)), floor)
            self._drop(codes, top, left)
            self.settle()
            return
        if document.game.fixed_size:
            raise MapkitError("the map in the clipboard is larger than this one")
        height, width = np.maximum(codes.shape, document.codes.shape).tolist()
        grown, _ = resize(document.codes, document.tiles, width, height, (0, 0))
        grown[np.isin(grown, unique)] = floor
        rect = Rect(0, 0, *codes.shape)
        grown[rect.slices] = codes
        document.replace(grown)
        self.select(rect)

    def _fits(self, codes: Codes) -> bool:
        bounds = self._document.bounds
        return bool(codes.shape[0] <= bounds.height and codes.shape[1] <= bounds.width)

    def _lift(self) -> Lifted:
        """A block that was just put down gives back what it covered; any other leaves floor."""
        document, rect = self._document, self.rect
        assert rect
        codes = document.codes[rect.slices].copy()
        if self._dropped and self._dropped[0] == document.revision:
            return Lifted(codes, rect, self._dropped[1])
        return Lifted(codes, rect, np.full_like(codes, document.tiles.floor.code))

    def _drop(self, codes: Codes, top: int, left: int) -> None:
        bounds, (height, width) = self._document.bounds, codes.shape
        top, left = (
            max(0, min(top, bounds.height - height)),
            max(0, min(left, bounds.width - width)),
        )
        self._rect = Rect(top, left, height, width)
        self._dropped = -1, self._document.codes[self._rect.slices].copy()
        self._write(self._rect, codes)

    def _write(self, rect: Rect, codes: Codes) -> None:
        self._document.put(shapes.block(rect, self._document.bounds), codes.reshape(-1))


def map_in_text(text: str) -> bytes:
    """A chat message's code block, if it has one, or else all of it."""
    parts = text.split("```")
    if len(parts) >= 3:
        language, _, rest = parts[1].partition("\n")
        text = rest if language.strip().isalpha() and language.islower() else parts[1]
    return text.encode("utf-8", "replace")
