"""The guides drawn over the map: the cursor, the selection, the mirror axes and the legend."""

import tkinter as tk
from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageColor

from mapkit.core.grid import Rect
from mapkit.core.tiles import Tile
from mapkit_editor.model import shapes
from mapkit_editor.model.selection import CellBlock, Mask
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.canvas.map_canvas import MapCanvas
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme

_GHOST_ALPHA = 185
_LARGEST_GHOST = 1 << 20
"""The most pixels in a translucent preview. A larger block shows as its outline alone."""
_MOST_EDGES = 3000


class Guides:
    def __init__(self, canvas: MapCanvas, theme: Theme, space: Workspace) -> None:
        self.pointer_away = False
        self._canvas, self._surface, self._theme, self._space = canvas, canvas.surface, theme, space
        self._drawn: dict[str, object] = {}
        self._ghost: tuple[object, object, tk.PhotoImage] | None = None

    def refresh(self) -> None:
        space, paint_state, view = self._space, self._space.paint_state, self._space.viewport
        where = view.zoom, view.x, view.y, view.width, view.height, view.bounds
        selection, result = paint_state.selection, space.checks.result
        if self._is_stale("selection", where, selection.rect, id(selection.mask)):
            self._draw_selection()
        if self._is_stale("target", where, space.target) and space.target:
            self._outline("target", Rect.around([space.target]).grown(1), dashed=True)
        mirrors = paint_state.mirror_left_right, paint_state.mirror_top_bottom
        if self._is_stale("mirror", where, mirrors):
            self._draw_mirrors(*mirrors)
        if self._is_stale("legend", view.height, result and result.legend) and result:
            self._draw_legend(result.legend)
        self._draw_hand(where)

    def _is_stale(self, tag: str, *state: object) -> bool:
        """If the state behind a tag's drawing has changed, delete the drawing and return True."""
        if self._drawn.get(tag) == state:
            return False
        self._drawn[tag] = state
        self._surface.delete(tag)
        return True

    def _draw_hand(self, where: object) -> None:
        """Draw the cursor, with a translucent preview of what a click would put down."""
        paint_state, gesture = self._space.paint_state, self._space.gesture
        point, bounds = paint_state.cursor, self._space.document.bounds
        stamp = paint_state.stamp if gesture.tool_name == "stamp" else None
        held: CellBlock | Tile | None = paint_state.floating or stamp or gesture.tool.tile
        rects: Sequence[Rect] = []
        if point and paint_state.floating:
            rects = [shapes.moved_inside(paint_state.floating.centred_on(point), bounds)]
        elif point and not self.pointer_away and stamp:
            rects = [stamp.centred_on(point)]
        elif point and not self.pointer_away:
            cells = shapes.line(point, point, bounds)
            cells = paint_state.covered(cells, held) if isinstance(held, Tile) else cells
            rects = [Rect.around([divmod(cell, bounds.width)]) for cell in set(cells.tolist())]
        held = None if gesture.pressed else held
        if self._is_stale("hand", where, rects, id(held), self._space.skin):
            for rect in rects:
                if held and (ghost := self._ghost_of(held)):
                    x, y, _, _ = self._space.viewport.box(rect)
                    self._surface.create_image(x, y, anchor="nw", image=ghost, tags="hand")
                self._outline("hand", rect, dashed=isinstance(held, CellBlock))

    def _ghost_of(self, held: CellBlock | Tile) -> tk.PhotoImage | None:
        view, painter = self._space.viewport, self._canvas.painter()
        block = held
        if not isinstance(block, CellBlock):
            block = CellBlock(np.array([[block.code]], np.uint8), np.ones((1, 1), bool))
        if view.stride > 1 or block.codes.size * view.tile_size**2 > _LARGEST_GHOST:
            return None
        if not (self._ghost and self._ghost[0] is held and self._ghost[1] is painter):
            pixels = painter.pixels(painter.slots(block.codes, Rect(0, 0, *block.codes.shape)))
            alpha = block.mask.repeat(view.tile_size, 0).repeat(view.tile_size, 1)
            picture = Image.fromarray(np.dstack([pixels, alpha * np.uint8(_GHOST_ALPHA)]))
            self._ghost = held, painter, photo(self._surface, picture)
        return self._ghost[2]

    def _draw_selection(self) -> None:
        selection, view = self._space.paint_state.selection, self._space.viewport
        if (rect := selection.rect) is None:
            return
        shown = rect.clipped(view.visible())
        is_plain = view.stride > 1 or selection.mask.all() or not (shown.width and shown.height)
        edges = [] if is_plain else _edges(selection.mask[shown.within(rect).slices], shown)
        if not 0 < len(edges) <= _MOST_EDGES:
            self._outline("selection", rect, dashed=True)
            return
        for colour, width in (("#ffffff", 4), (self._theme.colours.accent, 2)):
            for edge in edges:
                line = self._surface.create_line(view.box(edge), fill=colour, tags="selection")
                self._surface.itemconfigure(line, width=self._theme.px(width), cap="projecting")

    def _outline(self, tag: str, rect: Rect, dashed: bool = False) -> None:
        box, width = self._space.viewport.box(rect), self._theme.px(2)
        self._surface.create_rectangle(box, outline="#ffffff", width=width + 2, tags=tag)
        dash, colour = (self._theme.px(5),) if dashed else (), self._theme.colours.accent
        self._surface.create_rectangle(box, outline=colour, width=width, dash=dash, tags=tag)

    def _draw_mirrors(self, left_right: bool, top_bottom: bool) -> None:
        left, top, right, bottom = self._space.viewport.box(self._space.document.bounds)
        x, y = (left + right) // 2, (top + bottom) // 2
        width, colour = self._theme.px(2), self._theme.colours.accent
        for wanted, ends in ((left_right, (x, top, x, bottom)), (top_bottom, (left, y, right, y))):
            if wanted:
                self._surface.create_line(
                    ends, fill=colour, width=width, dash=(6, 6), tags="mirror"
                )

    def _draw_legend(self, legend: Mapping[str, str]) -> None:
        theme, surface, px = self._theme, self._surface, self._theme.px
        floor = self._space.document.tiles.floor.look.colour
        for line, (label, colour) in enumerate(reversed(list(legend.items()))):
            y, text = (
                self._space.viewport.height - px(14 + 20 * line),
                label[:1].upper() + label[1:],
            )
            plate = px(4), y - px(10), px(34) + theme.width_of(text, theme.fine), y + px(10)
            surface.create_rectangle(plate, fill=theme.colours.panel, width=0, tags="legend")
            swatch, fill = (px(10), y - px(6), px(22), y + px(6)), _over(floor, colour)
            surface.create_rectangle(swatch, fill=fill, outline=theme.colours.muted, tags="legend")
            item = surface.create_text(px(28), y, anchor="w", text=text, tags="legend")
            surface.itemconfigure(item, font=theme.fine, fill=theme.colours.text)


def _edges(mask: Mask, place: Rect) -> list[Rect]:
    """List the borders of the selected cells, each as a rectangle of no height or no width."""
    padded = np.pad(mask, 1)
    across = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1])[: _MOST_EDGES + 1].tolist()
    upright = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1])[: _MOST_EDGES + 1].tolist()
    return [
        *(Rect(place.top + row, place.left + column, 0, 1) for row, column in across),
        *(Rect(place.top + row, place.left + column, 1, 0) for row, column in upright),
    ]


def _over(ground: str, tint: str) -> str:
    below, above = (Image.new("RGBA", (1, 1), ImageColor.getrgb(c)) for c in (ground, tint))
    return "#" + Image.alpha_composite(below, above).tobytes()[:3].hex()
