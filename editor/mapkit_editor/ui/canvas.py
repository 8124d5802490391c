"""The editor's picture of the map: one image the size of the screen, however large the map."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

import numpy as np

from mapkit.core.grid import Rect
from mapkit.core.tiles import Tile
from mapkit.render.overlays import Marks
from mapkit.render.painter import Painter, Slots
from mapkit.render.skin import Skin
from mapkit_editor.model.document import Document
from mapkit_editor.model.viewport import Viewport
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme

SCROLL_STEP = 60
_KEPT_PAINTERS = 24
_LARGEST_FIT = 2


class MapCanvas(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, document: Document, skin: Skin) -> None:
        super().__init__(parent)
        self.viewport = Viewport()
        self.viewport.bounds = document.bounds
        self.on_move: Callable[[], None] = lambda: None
        self._theme, self._document, self._skin = theme, document, skin
        self._grid_lines = False
        self._marks: Marks | None = None
        self._painters: dict[int, Painter] = {}
        self._ghosts: dict[object, tk.PhotoImage] = {}
        self._shown = Rect(0, 0, 0, 0)
        self._slots: Slots = np.zeros((0, 0), np.int32)
        self._redraw_job: str | None = None

        self.surface = tk.Canvas(self, highlightthickness=0, takefocus=True, cursor="crosshair")
        self.image = tk.PhotoImage(master=self)
        self._item = self.surface.create_image(0, 0, anchor="nw", image=self.image)
        self._bars = {
            horizontal: ttk.Scrollbar(
                self,
                orient="horizontal" if horizontal else "vertical",
                command=partial(self._scroll, horizontal),
            )
            for horizontal in (True, False)
        }
        self.surface.grid(row=0, column=0, sticky="nsew")
        self._bars[False].grid(row=0, column=1, rowspan=2, sticky="ns")
        self._bars[True].grid(row=1, column=0, sticky="ew")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self.surface.bind("<Configure>", lambda event: self._resized(event.width, event.height))
        document.listeners.append(self._edited)

    def destroy(self) -> None:
        if self._redraw_job:
            self.after_cancel(self._redraw_job)
        self._document.listeners.remove(self._edited)
        super().destroy()

    def restyle(self, skin: Skin, grid_lines: bool) -> None:
        self._skin, self._grid_lines = skin, grid_lines
        self._painters.clear()
        self._ghosts.clear()
        self.surface.configure(background=self._theme.colours.stage)
        self.redraw()

    def set_marks(self, marks: Marks) -> None:
        self._marks = marks
        self._repaint(self._shown)

    def fit(self) -> None:
        self.viewport.fit(self._theme.px(_LARGEST_FIT * self._skin.art.tile_size))
        self.redraw()

    def zoom(self, steps: int, x: int | None = None, y: int | None = None) -> None:
        self.viewport.zoom_by(steps, x, y)
        self.redraw()

    def pan(self, across: float, down: float) -> None:
        self.viewport.move_to(self.viewport.x + across, self.viewport.y + down)
        self.redraw()

    def reveal(self, row: int, column: int, centre: bool = False) -> None:
        before = self.viewport.x, self.viewport.y
        self.viewport.reveal(row, column, centre)
        if before != (self.viewport.x, self.viewport.y):
            self.redraw()

    def redraw(self) -> None:
        """Once, when the events that are waiting have been handled."""
        self._redraw_job = self._redraw_job or self.after_idle(self._redraw_now)

    def outline(self, tag: str, rects: Sequence[Rect], dashed: bool = False) -> None:
        """Frame some cells, in place of the frames that had this tag."""
        self.surface.delete(tag)
        for rect in rects:
            box, width = self.viewport.box(rect), self._theme.px(2)
            self.surface.create_rectangle(box, outline="#ffffff", width=width + 2, tags=tag)
            dash = (self._theme.px(5),) if dashed else ()
            colour = self._theme.colours.accent
            self.surface.create_rectangle(box, outline=colour, width=width, dash=dash, tags=tag)

    def preview(self, rects: Sequence[Rect], tile: Tile | None) -> None:
        """A see-through tile where a click would put one."""
        self.outline("preview", rects)
        size = self.viewport.tile_size
        if tile is None or self.viewport.stride > 1:
            return
        if (tile, size) not in self._ghosts:
            ghost = self._skin.cell(tile.code, size)
            ghost.putalpha(165)
            self._ghosts[tile, size] = photo(self, ghost)
        for rect in rects:
            x, y, _, _ = self.viewport.box(rect)
            self.surface.create_image(
                x, y, anchor="nw", image=self._ghosts[tile, size], tags=("preview", "ghost")
            )
        self.surface.tag_lower("ghost")
        self.surface.tag_lower(self._item)

    def show_mirrors(self, left_right: bool, top_bottom: bool) -> None:
        self.surface.delete("mirror")
        left, top, right, bottom = self.viewport.box(self._document.bounds)
        x, y = (left + right) // 2, (top + bottom) // 2
        for wanted, ends in ((left_right, (x, top, x, bottom)), (top_bottom, (left, y, right, y))):
            if wanted:
                width, colour = self._theme.px(2), self._theme.colours.accent
                self.surface.create_line(ends, fill=colour, width=width, dash=(6, 6), tags="mirror")

    def _resized(self, width: int, height: int) -> None:
        self.viewport.width, self.viewport.height = width, height
        self.fit() if self.viewport.fitted else self.redraw()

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
        if self.viewport.bounds != self._document.bounds:
            self.viewport.bounds, self._marks = self._document.bounds, None
            self.fit()
        elif rect is None:
            self.redraw()
        elif rect.width:
            self._repaint(rect.grown(1))  # the walls around it may join differently now

    def _painter(self) -> Painter:
        size = self.viewport.tile_size
        if size not in self._painters:
            if len(self._painters) >= _KEPT_PAINTERS:
                self._painters.clear()
            self._painters[size] = Painter(self._skin, size, self._grid_lines)
        return self._painters[size]

    def _redraw_now(self) -> None:
        self._redraw_job = None
        view, painter = self.viewport, self._painter()
        self._shown = view.visible()
        self._slots = painter.slots(self._document.codes, self._shown, self._marks, view.stride)
        if self._slots.size:
            # Twice as fast as `put`, which first turns all the bytes into a string.
            self.image.configure(data=self._ppm(self._slots))
        self.surface.coords(self._item, *view.box(self._shown)[:2])
        for horizontal, bar in self._bars.items():
            bar.set(*view.fractions(horizontal))
        self.on_move()

    def _repaint(self, rect: Rect) -> None:
        """Put on screen those cells in `rect` that now look different."""
        if self._redraw_job:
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
        slots = self._painter().slots(self._document.codes, aligned, self._marks, stride)
        before = self._slots[Rect(top, left, *slots.shape).slices]
        rows, columns = (np.flatnonzero((slots != before).any(axis)) for axis in (1, 0))
        if rows.size:
            before[:] = slots
            box = Rect.around([(int(rows[0]), int(columns[0])), (int(rows[-1]), int(columns[-1]))])
            size = self.viewport.tile_size
            corner = (left + box.left) * size, (top + box.top) * size
            self.tk.call(self.image, "put", self._ppm(slots[box.slices]), "-to", *corner)

    def _ppm(self, slots: Slots) -> bytes:
        pixels = self._painter().pixels(slots)
        return b"".join((b"P6 %d %d 255\n" % pixels.shape[1::-1], pixels.data))
