"""What the user paints with: a tile or a block, the mirrors, the selection and the cursor."""

from functools import lru_cache

import numpy as np

from mapkit.core.grid import Rect
from mapkit.core.tiles import Role, Tile, Tileset
from mapkit_editor.model import outline, shapes
from mapkit_editor.model.document import Document
from mapkit_editor.model.history import Cells, Codes
from mapkit_editor.model.selection import CellBlock, Selection, turned_tiles


class PaintState:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.selection = Selection(document)
        self.mirror_left_right = False
        self.mirror_top_bottom = False
        self.stamp: CellBlock | None = None
        self.floating: CellBlock | None = None
        """The pasted block, which follows the cursor until it is placed."""
        self.cursor: shapes.Point | None = None
        """The cell under the pointer, or where the arrow keys have led."""
        self.offset = (0.5, 0.5)
        """The pointer's position inside the cursor's cell, down and across, from 0 to 1."""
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
        """The index of the cell under the cursor, or None if the cursor is off the map."""
        bounds, point = self.document.bounds, self.cursor
        return point[0] * bounds.width + point[1] if point and bounds.holds(*point) else None

    def tile_at_cursor(self) -> Tile | None:
        if self.cell is None:
            return None
        return self.document.tiles.by_code.get(int(self.document.codes.flat[self.cell]))

    def free_cell(self) -> int | None:
        """The cell under the cursor if it is floor, and otherwise the first one that is."""
        tile, floors = self.tile_at_cursor(), self.document.tiles.with_role("floor")
        if tile and tile.code in floors:
            return self.cell
        cells = map(self.document.level().grid.cells.find, floors)
        return min((cell for cell in cells if cell >= 0), default=None)

    def is_unique(self, tile: Tile) -> bool:
        return bool(unique_group(self.document.tiles, tile))

    def covered(self, cells: Cells, tile: Tile) -> Cells:
        """Apply the mirrors and the selection to a stroke. A unique piece gets one cell at most."""
        if self.is_unique(tile):
            return cells[self.selection.allows(cells)][-1:]
        bounds = self.document.bounds
        cells = shapes.mirrored(cells, bounds, self.mirror_left_right, self.mirror_top_bottom)
        return cells[self.selection.allows(cells)]

    def paint(self, cells: Cells, tile: Tile) -> None:
        if tile.heading and not self.is_unique(tile):
            for image, twin in self._mirror_images(cells, tile):
                self._put(image[self.selection.allows(image)], twin)
        else:
            self._put(self.covered(cells, tile), tile)

    def _mirror_images(self, cells: Cells, tile: Tile) -> list[tuple[Cells, Tile]]:
        """The stroke's mirror images and last the stroke, each with the tile as it faces there."""
        bounds, tiles, images = self.document.bounds, self.document.tiles, [(cells, tile)]
        for flip, axes in (
            (np.fliplr, (self.mirror_left_right, False)),
            (np.flipud, (False, self.mirror_top_bottom)),
        ):
            twins = turned_tiles(tiles, flip)
            images[:0] = [
                (shapes.mirrored(old, bounds, *axes)[old.size :], tiles.by_code[twins[each.code]])
                for old, each in images
            ]
        return images

    def _put(self, cells: Cells, tile: Tile) -> None:
        document = self.document
        if self.is_unique(tile) and cells.size:
            document.rollback()  # a dragged piece must not wipe out what it passes over
            self._make_way_for(np.array([tile.code], np.uint8))
        document.put(cells, paint_table(document.tiles, tile)[document.codes.flat[cells]])

    def replace(self, old: Tile, new: Tile) -> int:
        """Replace a tile in the selection, or else in the map. Returns the number of cells."""
        cells = np.flatnonzero(self.document.codes == old.code)
        cells = cells[self.selection.allows(cells)]
        self.document.put(cells, new.code)
        self.document.commit()
        return int(cells.size)

    def press_stamp(self, block: CellBlock, point: shapes.Point) -> None:
        document, frame = self.document, block.centred_on(point)
        shown = frame.clipped(document.bounds)
        if not (shown.width and shown.height):
            return
        part, cells = shown.within(frame).slices, shapes.block(shown, document.bounds)
        wanted = block.mask[part].reshape(-1) & self.selection.allows(cells)
        codes = document.translated(block.codes[part], block.strays).reshape(-1)[wanted]
        self._make_way_for(codes)
        document.put(cells[wanted], codes)

    def paste(self, block: CellBlock, point: shapes.Point) -> None:
        """Put a block down and select it. The map grows if it must."""
        document = self.document
        block = block._replace(codes=document.translated(block.codes, block.strays))
        if self.selection.fits(block):
            self._make_way_for(block.codes[block.mask])
            self.selection.drop(block, *block.centred_on(point)[:2])
            self.selection.settle()
            return
        height, width = np.maximum(block.codes.shape, document.codes.shape).tolist()
        with_walls = not outline.has_outside(document.tiles)
        grown = outline.resize(
            document.codes, document.tiles, Rect(0, 0, height, width), with_walls
        )
        grown = vacate_table(document.tiles, block.codes)[grown]
        rect = Rect(0, 0, *block.codes.shape)
        grown[rect.slices] = block.codes
        document.replace(grown)
        self.selection.select(rect)

    def _make_way_for(self, codes: Codes) -> None:
        """Remove from the map the unique pieces that are about to be placed somewhere else."""
        document, table = self.document, vacate_table(self.document.tiles, codes)
        for code in np.flatnonzero(table != np.arange(256)).tolist():
            document.put(np.flatnonzero(document.codes == code), table[code])


def unique_group(tiles: Tileset, tile: Tile) -> list[Tile]:
    """List the tiles that share a limit of one per map with this tile, itself included."""
    counts = (count for count in tiles.counts if count.maximum == 1 and tile in count.tiles)
    return [rival for count in counts for rival in count.tiles]


@lru_cache(maxsize=256)
def paint_table(tiles: Tileset, tile: Tile) -> Codes:
    """Map each code to what painting the tile makes of it: a box on a goal keeps the goal."""
    table = np.full(256, tile.code, np.uint8)
    for beneath in tiles:
        roles = {*tile.roles, *beneath.roles}
        # Each teleport leads somewhere else, so no other tile can stand in for one.
        can_share = len(tile.roles) == 1 and len(roles) > 1 and "teleport" not in roles
        if can_share and (both := _with_roles(tiles, roles, tile.heading or beneath.heading)):
            table[beneath.code] = both.code
    return table


def vacate_table(tiles: Tileset, arriving: Codes) -> Codes:
    """Map each code to what is left once the unique pieces in `arriving` have moved away."""
    table = np.arange(256, dtype=np.uint8)
    for tile in tiles:
        if (group := unique_group(tiles, tile)) and tile.code in arriving:
            leaving = set.intersection(*(set(rival.roles) for rival in group))
            for rival in group:
                table[rival.code] = (
                    _with_roles(tiles, {*rival.roles} - leaving, rival.heading) or tiles.floor
                ).code
    return table


def _with_roles(tiles: Tileset, roles: set[Role], heading: str | None) -> Tile | None:
    alike = (tile for tile in tiles if roles and set(tile.roles) == roles)
    return next((tile for tile in alike if tile.heading in (None, heading)), None)
