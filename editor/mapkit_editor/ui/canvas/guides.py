"""The guides drawn over the map: the cursor, selection, mirror axes, handles and cone of view."""

import tkinter as tk
from collections.abc import Sequence

import numpy as np
from PIL import Image

from mapkit.core.editing import Cone
from mapkit.core.grid import Rect
from mapkit.core.tiles import Tile
from mapkit_editor.model import shapes
from mapkit_editor.model.resize import EdgeDrag, edge_drag, has_handles
from mapkit_editor.model.selection import CellBlock, Mask
from mapkit_editor.model.viewport import Side, Viewport
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.canvas.map_canvas import MapCanvas
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme

_GHOST_ALPHA = 185
_LARGEST_GHOST = 1 << 20
"""The most pixels in a translucent preview. A larger block shows as its outline alone."""
_MOST_EDGES = 3000
_SIDES = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
_CONE_COLOUR, _CONE_RAYS = "#f08c00", 12


class Guides:
    def __init__(self, canvas: MapCanvas, theme: Theme, space: Workspace) -> None:
        self.pointer_away = False
        self.hovered_side: Side | None = None
        self._canvas, self._surface, self._theme, self._space = canvas, canvas.surface, theme, space
        self._drawn: dict[str, object] = {}
        self._ghost: tuple[object, object, tk.PhotoImage] | None = None

    def refresh(self) -> None:
        space, drag = self._space, edge_drag(self._space)
        view = drag.viewport if drag else space.viewport
        where = view.zoom, view.x, view.y, view.width, view.height, view.bounds
        if result := space.shading.shown:
            self._canvas.legend.show(result.legend, space.skin, view.width)
        side = drag.side if drag else self.hovered_side
        if self._is_stale("handles", where, side, has_handles(space)) and has_handles(space):
            self._draw_handles(view, side)
        if self._is_stale("resizing", drag and where) and drag:
            self._draw_resizing(drag, view)
        if drag:  # the other guides belong to the map as it was
            for tag in ("selection", "target", "mirror", "cone", "hand"):
                self._is_stale(tag)
        else:
            self._refresh_on_map(where)

    def _refresh_on_map(self, where: object) -> None:
        space, paint_state = self._space, self._space.paint_state
        selection, cone = paint_state.selection, space.preview.sight.cone
        if self._is_stale("cone", where, cone) and cone:
            self._draw_cone(cone)
        if self._is_stale("selection", where, selection.rect, id(selection.mask)):
            self._draw_selection()
        if self._is_stale("target", where, space.target) and space.target:
            self._outline("target", Rect.around([space.target]).grown(1), dashed=True)
        mirrors = paint_state.mirror_left_right, paint_state.mirror_top_bottom
        if self._is_stale("mirror", where, mirrors):
            self._draw_mirrors(*mirrors)
        if self.pointer_away or not (edge := space.gesture.tool.aimed_edge()):
            self._draw_hand(where)
        elif self._is_stale("hand", where, edge):
            self._draw_edges("hand", [edge], 5)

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
        self._draw_edges("selection", edges, 2)

    def _draw_edges(self, tag: str, edges: Sequence[Rect], width: int) -> None:
        for colour, halo in (("#ffffff", 2), (self._theme.colours.accent, 0)):
            for edge in edges:
                box, pixels = self._space.viewport.box(edge), self._theme.px(width + halo)
                self._surface.create_line(
                    box, fill=colour, width=pixels, capstyle="projecting", tags=tag
                )

    def _draw_handles(self, view: Viewport, active: Side | None) -> None:
        """Draw a grip at each corner, and in the middle of what is in sight of each edge."""
        colours, px = self._theme.colours, self._theme.px
        left, top, right, bottom = view.box(view.bounds)
        gap = view.margin // 4
        xs = {-1: left - gap, 0: (max(0, left) + min(view.width, right)) // 2, 1: right + gap}
        ys = {-1: top - gap, 0: (max(0, top) + min(view.height, bottom)) // 2, 1: bottom + gap}
        for side in _SIDES:
            x, y = xs[side[1]], ys[side[0]]
            if 0 <= x <= view.width and 0 <= y <= view.height:
                down, across = (px(3 if end else 12) for end in side)
                self._surface.create_rectangle(
                    (x - across, y - down, x + across, y + down),
                    fill=colours.accent if side == active else colours.field,
                    outline=colours.accent if side == active else colours.muted,
                    width=px(1),
                    tags="handles",
                )

    def _draw_resizing(self, drag: EdgeDrag, view: Viewport) -> None:
        """Outline the map as it was, and show the new size by the edge that is dragged."""
        theme, surface, px = self._theme, self._surface, self._theme.px
        before = view.box(self._space.document.bounds.within(drag.frame))
        surface.create_rectangle(
            before, outline=theme.colours.accent, width=px(2), dash=(px(5),), tags="resizing"
        )
        text, (left, top, right, bottom) = drag.summary, view.box(view.bounds)
        across, down = theme.width_of(text, theme.bold) // 2 + px(8), px(12)
        x = _label_middle(left, right, drag.side[1], across + px(14), view.width)
        y = _label_middle(top, bottom, drag.side[0], down + px(14), view.height)
        plate = x - across, y - down, x + across, y + down
        surface.create_rectangle(
            plate, fill=theme.colours.accent, outline="#ffffff", tags="resizing"
        )
        surface.create_text(x, y, text=text, font=theme.bold, fill="#ffffff", tags="resizing")

    def _draw_cone(self, cone: Cone) -> None:
        """Draw a fan of rays. A translucent fill would be slow, and Tk has none of its own."""
        view, surface, px = self._space.viewport, self._surface, self._theme.px
        eye, *ends = (
            (view.x + x * view.zoom, view.y + y * view.zoom) for x, y in (cone.eye, *cone.ends)
        )
        for end in ends[:: max(1, len(ends) // _CONE_RAYS)]:
            surface.create_line(*eye, *end, fill=_CONE_COLOUR, tags="cone")
        surface.create_polygon(
            [eye, *ends], fill="", outline=_CONE_COLOUR, width=px(2), tags="cone"
        )
        dot = eye[0] - px(4), eye[1] - px(4), eye[0] + px(4), eye[1] + px(4)
        surface.create_oval(dot, fill=_CONE_COLOUR, outline="#ffffff", tags="cone")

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


def _label_middle(start: int, end: int, side: int, reach: int, screen: int) -> int:
    """Along one axis: just beyond the dragged edge, or else midway, and always on the screen."""
    middle = {-1: start - reach, 0: (max(0, start) + min(screen, end)) // 2, 1: end + reach}[side]
    return max(reach, min(middle, screen - reach))


def _edges(mask: Mask, place: Rect) -> list[Rect]:
    """List the borders of the selected cells, each as a rectangle of no height or no width."""
    padded = np.pad(mask, 1)
    across = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1])[: _MOST_EDGES + 1].tolist()
    upright = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1])[: _MOST_EDGES + 1].tolist()
    return [
        *(Rect(place.top + row, place.left + column, 0, 1) for row, column in across),
        *(Rect(place.top + row, place.left + column, 1, 0) for row, column in upright),
    ]
