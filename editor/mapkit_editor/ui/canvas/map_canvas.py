"""The editor's picture of the map: one image the size of the screen, however large the map."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

import numpy as np

from mapkit.core.grid import Rect
from mapkit.render.overlays import Marks
from mapkit.render.painter import Painter, Slots
from mapkit.render.skin import SMALLEST_SPRITE
from mapkit_editor.model.resize import edge_drag
from mapkit_editor.model.viewport import ZOOMS
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.canvas.legend import Legend
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Timer

SCROLL_STEP = 60
_KEPT_PAINTERS = 24
_LARGEST_FIT = 2
_MARGIN = 24
_USUAL_SIZES = [int(zoom) for zoom in ZOOMS if SMALLEST_SPRITE <= zoom <= 64]
_SAMPLE_REACH = 24
_SPARE_PIXELS = 128


class MapCanvas(ttk.Frame):
    """Repaints edited cells at once. Changes of view or skin are drawn at the next `refresh`."""

    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace) -> None:
        super().__init__(parent, style="Stage.TFrame")
        self.viewport = space.viewport
        self.viewport.largest_fit = theme.px(_LARGEST_FIT * space.skin.art.tile_size)
        self.viewport.margin = theme.px(_MARGIN)
        self.on_move: Callable[[], None] = lambda: None
        self.grid_lines = False
        self._space, self._document = space, space.document
        self._marks: Marks | None = None
        self._painters: dict[int, Painter] = {}
        self._style: object = None
        self._view: object = None
        self._level = self._document.index, self._document.bounds
        self._shown = Rect(0, 0, 0, 0)
        self._slots: Slots = np.zeros((0, 0), np.int32)
        self._redraw_timer = Timer(self, self._redraw_now)

        self.surface = tk.Canvas(self, highlightthickness=0, takefocus=True, cursor="crosshair")
        self.surface.configure(background=theme.colours.stage, width=1, height=1)
        self.image = tk.PhotoImage(master=self)
        self.surface.create_image(0, 0, anchor="nw", image=self.image, tags="map")
        self._bars = {
            horizontal: ttk.Scrollbar(
                self,
                orient="horizontal" if horizontal else "vertical",
                command=partial(self._scroll, horizontal),
            )
            for horizontal in (True, False)
        }
        self.legend = Legend(self, theme)
        # Row 0 is left for the large preview.
        self.surface.grid(row=1, column=0, columnspan=2, sticky="nsew")
        self._bars[False].grid(row=1, column=2, sticky="ns")
        self.legend.grid(row=2, column=0)
        self._bars[True].grid(row=2, column=1, sticky="ew")
        self.grid_propagate(False)
        self.rowconfigure(1, weight=1)
        self.columnconfigure(1, weight=1)
        self.surface.bind("<Configure>", lambda event: self._resized(event.width, event.height))
        self._document.listeners.append(self._edited)

    def destroy(self) -> None:
        self._document.listeners.remove(self._edited)
        super().destroy()

    def refresh(self) -> None:
        if (self._style_now(), self._view_now()) != (self._style, self._view):
            self._redraw()

    def set_marks(self, marks: Marks) -> None:
        if marks.layer.shape == self._document.codes.shape:
            self._marks = marks
            self._repaint(self._shown)

    def zoom(self, steps: int, x: int | None = None, y: int | None = None) -> None:
        self.viewport.zoom_by(steps, x, y)
        self.refresh()

    def pan(self, across: float, down: float) -> None:
        self.viewport.pan(across, down)
        self.refresh()

    def cache_next_zoom(self) -> None:
        """Cache the sprites for one more common zoom, so that the first zoom to it is quick."""
        for size in (size for size in _USUAL_SIZES if size not in self._painters):
            view = self.viewport
            row, column = view.point_at(view.width // 2, view.height // 2)
            middle = Rect(row, column, 1, 1).grown(_SAMPLE_REACH).clipped(self._document.bounds)
            if middle.width and middle.height:
                self.painter(size).slots(self._document.codes, middle, self._marks)
            return

    def painter(self, size: int | None = None) -> Painter:
        size = size or self.viewport.tile_size
        if self._style != self._style_now() or len(self._painters) >= _KEPT_PAINTERS:
            self._style = self._style_now()
            self._painters.clear()
            self._view = None
        if size not in self._painters:
            self._painters[size] = Painter(self._space.skin, size, self.grid_lines)
        return self._painters[size]

    def _style_now(self) -> object:
        return self._space.skin, self.grid_lines

    def _view_now(self) -> object:
        view, drag = self.viewport, edge_drag(self._space)
        return view.zoom, view.x, view.y, view.width, view.height, drag and drag.frame

    def _redraw(self) -> None:
        """Schedule one full redraw for when the pending events have been handled."""
        if not self._redraw_timer.pending:
            self._redraw_timer.start("idle")

    def _resized(self, width: int, height: int) -> None:
        self.viewport.width, self.viewport.height = width, height
        if self.viewport.fitted:
            self.viewport.fit()
        self._space.reveal_target()
        self.refresh()

    def _scroll(self, horizontal: bool, action: str, amount: str, unit: str = "") -> None:
        view = self.viewport
        if action == "moveto":
            cells, offset = (
                (view.bounds.width, view.x) if horizontal else (view.bounds.height, view.y)
            )
            shift = -float(amount) * cells * view.zoom - offset
        else:
            page = view.width if horizontal else view.height
            shift = -float(amount) * (0.9 * page if unit == "pages" else SCROLL_STEP)
        self.pan(shift if horizontal else 0, 0 if horizontal else shift)

    def _edited(self, rect: Rect | None) -> None:
        if (level := (self._document.index, self._document.bounds)) != self._level:
            self._level, self._marks = level, None
        if rect is None:
            self._redraw()
        elif rect.width:
            self._repaint(rect.grown(1))  # the walls around it may join differently now

    def _redraw_now(self) -> None:
        view, codes, marks = self.viewport, self._document.codes, self._marks
        if drag := edge_drag(self._space):
            view, codes, marks = drag.viewport, drag.codes, drag.marks
        painter = self.painter()
        self._shown, self._view = view.visible(), self._view_now()
        self._slots = painter.slots(codes, self._shown, marks, view.stride)
        left, top, _, _ = view.box(self._shown)
        if self._slots.size:
            rows, columns = self._slots.shape
            width = _image_side(left, columns * painter.size, view.width)
            height = _image_side(top, rows * painter.size, view.height)
            # Twice as fast as `put`, which first turns all the bytes into a string.
            self.image.configure(data=self._ppm(self._slots), width=width, height=height)
        self.surface.coords("map", left, top)
        for horizontal, bar in self._bars.items():
            bar.set(*view.fractions(horizontal))
        self.on_move()

    def _repaint(self, rect: Rect) -> None:
        """Put on screen those cells in `rect` that now look different."""
        self.refresh()
        if self._redraw_timer.pending or edge_drag(self._space):
            return
        stride, shown = self.viewport.stride, self._shown
        part = rect.clipped(shown).within(shown)
        top, left = part.top // stride, part.left // stride
        aligned = Rect(
            shown.top + top * stride,
            shown.left + left * stride,
            part.height + stride - 1,
            part.width + stride - 1,
        ).clipped(shown)
        if not (part.height and part.width):
            return
        slots = self.painter().slots(self._document.codes, aligned, self._marks, stride)
        before = self._slots[Rect(top, left, *slots.shape).slices]
        rows, columns = (np.flatnonzero((slots != before).any(axis)) for axis in (1, 0))
        if rows.size:
            before[:] = slots
            box = Rect.around([(int(rows[0]), int(columns[0])), (int(rows[-1]), int(columns[-1]))])
            size = self.viewport.tile_size
            corner = (left + box.left) * size, (top + box.top) * size
            self.tk.call(self.image, "put", self._ppm(slots[box.slices]), "-to", *corner)

    def _ppm(self, slots: Slots) -> bytes:
        pixels = self.painter().pixels(slots)
        return b"".join((b"P6 %d %d 255\n" % pixels.shape[1::-1], pixels.data))


def _image_side(start: int, pixels: int, room: int) -> int:
    """Choose one side of the image. Resizing is slow, so it is padded where that is hidden."""
    return max(pixels, room + _SPARE_PIXELS) if start + pixels >= room else pixels
