"""What the user has in hand: a tile, the mirrors and the selection."""

import numpy as np

from mapkit.core.tiles import Tile
from mapkit_editor.model import shapes
from mapkit_editor.model.document import Document
from mapkit_editor.model.history import Cells
from mapkit_editor.model.selection import Selection


class PaintState:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.selection = Selection(document)
        self.mirror_left_right = False
        self.mirror_top_bottom = False
        self._code = (document.tiles.wall or document.tiles.pieces[0]).code

    @property
    def tile(self) -> Tile:
        tiles = self.document.tiles
        return tiles.by_code.get(self._code, tiles.filler)  # an option may have removed it

    @tile.setter
    def tile(self, tile: Tile) -> None:
        self._code = tile.code

    def pick(self, point: shapes.Point) -> None:
        document = self.document
        if document.bounds.holds(*point):
            self.tile = document.tiles.by_code.get(int(document.codes[point]), self.tile)

    def covered(self, cells: Cells, tile: Tile) -> Cells:
        """The cells that painting these would change: one at most for a unique piece."""
        if tile.maximum == 1:
            return cells[-1:]
        bounds = self.document.bounds
        return shapes.mirrored(cells, bounds, self.mirror_left_right, self.mirror_top_bottom)

    def paint(self, cells: Cells, tile: Tile) -> None:
        document = self.document
        if tile.maximum == 1 and cells.size:
            # A dragged piece must not wipe out what it passes over.
            document.rollback()
            document.put(np.flatnonzero(document.codes == tile.code), document.tiles.floor.code)
        document.put(self.covered(cells, tile), tile.code)
