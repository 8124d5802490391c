"""A divider that resizes a panel when it is dragged, and folds it when its arrow is clicked."""

import tkinter as tk
from collections.abc import Callable
from typing import Literal, NamedTuple

from mapkit_editor.model.preferences import Preferences
from mapkit_editor.ui.compat import Event
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Tooltip

_THICKNESS, _FOLDED_THICKNESS = 7, 22
_ARROW_REACH = 18
_LEAST_DRAG = 3


class Pane(NamedTuple):
    name: str
    """The key under which the panel's size is stored."""
    side: Literal["left", "right", "bottom"]
    least: int
    """The panel's least size, in logical pixels."""
    largest_share: float
    """How much of its parent the panel may take."""


class Splitter(tk.Canvas):
    """Packs `panel` and itself along one side of their parent, and leaves the rest to `rest`.

    `usual` takes the parent's extent, and gives the size of a panel that was never dragged.
    """

    def __init__(
        self,
        theme: Theme,
        preferences: Preferences,
        pane: Pane,
        panel: tk.Widget,
        rest: tk.Widget,
        usual: Callable[[int], int],
    ) -> None:
        super().__init__(panel.master, highlightthickness=0, takefocus=False, width=1, height=1)
        self.configure(background=theme.colours.panel)
        self._theme, self._preferences, self._pane = theme, preferences, pane
        self._panel, self._rest, self._usual = panel, rest, usual
        self._is_upright = pane.side != "bottom"
        self._title = ""
        self._room = self._extent_of(self.master)
        self._shown: tuple[str, int] | None = None
        self._press: tuple[int, int, int | None] | None = None
        """At the press: the pointer's position, the panel's size, and its stored size."""
        self._is_dragged = self._is_hovered = False
        panel.pack_propagate(False)
        Tooltip(self, "Drag to resize. Click the arrow to fold or unfold.", at_pointer=True)
        self.master.bind("<Configure>", self._on_resize, add=True)
        self.bind("<Configure>", lambda event: self._draw())
        self.bind("<Enter>", lambda event: self._hover(True), add=True)
        self.bind("<Leave>", lambda event: self._hover(False), add=True)
        self.bind("<Motion>", self._point, add=True)
        self.bind("<ButtonPress-1>", self._on_press, add=True)
        self.bind("<B1-Motion>", self._on_drag)
        self.bind("<ButtonRelease-1>", self._on_release)

    @property
    def is_folded(self) -> bool:
        return self._pane.name in self._preferences.panels.folded

    def show(self, title: str) -> None:
        """Follow the preferences. A panel with no title is empty, and takes no room at all."""
        self._title, size = title, self._size() if title else 0
        if (title, size) == self._shown:
            return
        self._shown = title, size
        dimension = "width" if self._is_upright else "height"
        self[dimension] = self._theme.px(_THICKNESS if size else _FOLDED_THICKNESS)
        fill: Literal["x", "y"] = "y" if self._is_upright else "x"
        if title:
            self.pack(side=self._pane.side, fill=fill, before=self._rest)
        else:
            self.pack_forget()
        if size:
            self._panel[dimension] = size
            self._panel.pack(side=self._pane.side, fill=fill, expand=False, before=self)
        else:
            self._panel.pack_forget()
        self._draw()

    def _size(self) -> int:
        if self.is_folded:
            return 0
        px, pane = self._theme.px, self._pane
        stored = self._preferences.panels.sizes.get(pane.name)
        wanted = px(stored) if stored else self._usual(self._room)
        return max(px(pane.least), min(wanted, round(self._room * pane.largest_share)))

    def _extent_of(self, widget: tk.Misc) -> int:
        return widget.winfo_width() if self._is_upright else widget.winfo_height()

    def _on_resize(self, event: Event) -> None:
        self._room = event.width if self._is_upright else event.height
        if self._title:
            self.show(self._title)

    def _outwards(self, event: Event) -> int:
        """The pointer's position, along the direction in which the panel grows."""
        return {"left": event.x_root, "right": -event.x_root, "bottom": -event.y_root}[
            self._pane.side
        ]

    def _is_on_arrow(self, event: Event) -> bool:
        along, length = (event.y, self.winfo_height())
        if not self._is_upright:
            along, length = event.x, self.winfo_width()
        return self.is_folded or abs(along - length // 2) < self._theme.px(_ARROW_REACH)

    def _point(self, event: Event) -> None:
        resize = "sb_h_double_arrow" if self._is_upright else "sb_v_double_arrow"
        self.configure(cursor="hand2" if self._is_on_arrow(event) else resize)

    def _hover(self, is_hovered: bool) -> None:
        self._is_hovered = is_hovered
        self._draw()

    def _on_press(self, event: Event) -> None:
        stored = self._preferences.panels.sizes.get(self._pane.name)
        self._press, self._is_dragged = (self._outwards(event), self._size(), stored), False

    def _on_drag(self, event: Event) -> None:
        if self._press is None:
            return
        (start, size, stored), pane, panels = self._press, self._pane, self._preferences.panels
        moved = self._outwards(event) - start
        if self._is_dragged or abs(moved) > self._theme.px(_LEAST_DRAG):
            self._is_dragged = True
            size = min(size + moved, round(self._room * pane.largest_share))
            panels.drag(pane.name, round(size / self._theme.scale), pane.least, stored)
            self.show(self._title)

    def _on_release(self, event: Event) -> None:
        if self._is_dragged:
            self._preferences.store()
        elif self._press and self._is_on_arrow(event):
            self._preferences.fold(self._pane.name)
        self._press, self._is_dragged = None, False
        self.show(self._title)

    def _draw(self) -> None:
        theme, c, px = self._theme, self._theme.colours, self._theme.px
        thickness = self._extent_of(self)
        length = self.winfo_height() if self._is_upright else self.winfo_width()

        def at(out: float, along: float) -> tuple[float, float]:
            """The point that lies `out` pixels from the panel's edge."""
            across = out if self._pane.side == "left" else thickness - out
            return (across, along) if self._is_upright else (along, across)

        self.delete("all")
        is_lit = self._is_hovered or self._is_dragged
        edge = at(thickness - (px(2) if is_lit else 1), 0), at(thickness, length)
        self.create_rectangle(*edge, fill=c.accent if is_lit else c.line, width=0)
        ink = c.accent if is_lit else c.muted
        middle, way = (thickness - 1) / 2, px(2) if self.is_folded else -px(2)
        along = px(16) if self.is_folded else length / 2
        base = at(middle - way, along - px(4)), at(middle - way, along + px(4))
        self.create_polygon([*base, at(middle + way, along)], fill=ink)
        if self.is_folded:
            label = self.create_text(at(middle, px(28)), text=self._title, font=theme.small)
            angle = -90 if self._is_upright else 0
            self.itemconfigure(label, anchor="w", fill=ink, angle=angle)
