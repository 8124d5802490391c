"""What the user has in hand: a tile or a block, the mirrors, the selection and the cursor."""

import numpy as np

from mapkit.core.grid import Rect
from mapkit.core.tiles import Tile
from mapkit_editor.model import shapes, stacking
from mapkit_editor.model.document import Document
from mapkit_editor.model.history import Cells, Codes
from mapkit_editor.model.resize import resize
from mapkit_editor.model.selection import Block, Selection


class PaintState:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.selection = Selection(document)
        self.mirror_left_right = False
        self.mirror_top_bottom = False
        self.stamp: Block | None = None
        self.floating: Block | None = None
        """What was pasted, until it is placed."""
        self.cursor: shapes.Point | None = None
        """The cell under the pointer, or where the arrow keys have led."""
        self.within = (0.5, 0.5)
        """How far down and across that cell, from 0 to 1."""
        self._code = next(iter(document.tiles)).code

    @property
    def tile(self) -> Tile:
        tiles = self.document.tiles
        return tiles.by_code.get(self._code, tiles.filler)  # an option may have removed it

    @tile.setter
    def tile(self, tile: Tile) -> None:
        self._code = tile.code

    @property
    def cell(self) -> int | None:
        """The cursor's, while it is on the map."""
        bounds, point = self.document.bounds, self.cursor
        return point[0] * bounds.width + point[1] if point and bounds.holds(*point) else None

    def tile_at_cursor(self) -> Tile | None:
        if self.cell is None:
            return None
        return self.document.tiles.by_code.get(int(self.document.codes.flat[self.cell]))

    def is_unique(self, tile: Tile) -> bool:
        return bool(stacking.rivals(self.document.tiles, tile))

    def covered(self, cells: Cells, tile: Tile) -> Cells:
        """The cells that painting these would change: one at most for a unique piece."""
        if self.is_unique(tile):
            return cells[self.selection.allows(cells)][-1:]
        bounds = self.document.bounds
        cells = shapes.mirrored(cells, bounds, self.mirror_left_right, self.mirror_top_bottom)
        return cells[self.selection.allows(cells)]

    def paint(self, cells: Cells, tile: Tile) -> None:
        document, cells = self.document, self.covered(cells, tile)
        if self.is_unique(tile) and cells.size:
            document.rollback()  # a dragged piece must not wipe out what it passes over
            self._make_way_for(np.array([tile.code], np.uint8))
        document.put(cells, stacking.painted(document.tiles, tile)[document.codes.flat[cells]])

    def replace(self, old: Tile, new: Tile) -> int:
        """Throughout the selection, or else the map. Returns the number of cells."""
        cells = np.flatnonzero(self.document.codes == old.code)
        cells = cells[self.selection.allows(cells)]
        self.document.put(cells, new.code)
        self.document.commit()
        return int(cells.size)

    def frame_for(self, block: Block, point: shapes.Point) -> Rect:
        """Where a block lies whose middle is at the point."""
        height, width = block.codes.shape
        return Rect(point[0] - (height - 1) // 2, point[1] - (width - 1) // 2, height, width)

    def paste_frame(self, block: Block, point: shapes.Point) -> Rect:
        """The same for a paste, which stays whole."""
        frame, bounds = self.frame_for(block, point), self.document.bounds
        top = max(0, min(frame.top, bounds.height - frame.height))
        return frame._replace(top=top, left=max(0, min(frame.left, bounds.width - frame.width)))

    def press_stamp(self, block: Block, point: shapes.Point) -> None:
        document, frame = self.document, self.frame_for(block, point)
        shown = frame.clipped(document.bounds)
        if not (shown.width and shown.height):
            return
        part, cells = shown.within(frame).slices, shapes.block(shown, document.bounds)
        wanted = block.mask[part].reshape(-1) & self.selection.allows(cells)
        codes = document.translated(block.codes[part], block.strays).reshape(-1)[wanted]
        self._make_way_for(codes)
        document.put(cells[wanted], codes)

    def paste(self, block: Block, point: shapes.Point) -> None:
        """Put a block down and select it. The map grows if it must."""
        document = self.document
        block = block._replace(codes=document.translated(block.codes, block.strays))
        if self.selection.fits(block):
            self._make_way_for(block.codes[block.mask])
            self.selection.drop(block, *self.paste_frame(block, point)[:2])
            self.selection.settle()
            return
        height, width = np.maximum(block.codes.shape, document.codes.shape).tolist()
        grown, _ = resize(document.codes, document.tiles, width, height, (0, 0))
        grown = stacking.vacated(document.tiles, block.codes)[grown]
        rect = Rect(0, 0, *block.codes.shape)
        grown[rect.slices] = block.codes
        document.replace(grown)
        self.selection.select(rect)

    def _make_way_for(self, codes: Codes) -> None:
        """Take off the map those unique pieces that are among the codes."""
        document, table = self.document, stacking.vacated(self.document.tiles, codes)
        for code in np.flatnonzero(table != np.arange(256)).tolist():
            document.put(np.flatnonzero(document.codes == code), table[code])
