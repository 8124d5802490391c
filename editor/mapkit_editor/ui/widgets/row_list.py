"""A virtual list: only the visible rows are drawn, so a long one costs no more."""

import math
import tkinter as tk
from collections.abc import Callable
from tkinter import ttk
from typing import NamedTuple

from mapkit_editor.model.folder import Tone
from mapkit_editor.ui.compat import Event, bind_wheel, other_buttons
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Timer, Tooltip

OnRow = Callable[[int], object]

_LEAST_TEXT_WIDTH = 56
_EDGE_SCROLL_MS = 40


class Row(NamedTuple):
    title: str
    detail: str = ""
    """A second line of text, under the title."""
    tone: Tone = "muted"
    """The colour of `detail`."""
    badge: str = ""
    """Short text at the right edge."""
    image: tk.PhotoImage | None = None
    tip: str = ""
    faded: bool = False


class RowList(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, theme: Theme, row_height: int, image_width: int = 0
    ) -> None:
        super().__init__(parent)
        self.count = 0
        self.chosen: int | None = None
        self.row_at: Callable[[int], Row] = lambda index: Row("")
        self.on_choose: OnRow = lambda index: None
        """Called with the row's index on a click or an arrow key."""
        self.on_open: OnRow = lambda index: None
        """Called with the row's index on a double click."""
        self.on_menu: Callable[[int, Event], object] = lambda index, event: None
        self.on_move: Callable[[int, int], object] | None = None
        """If set, rows can be dragged. Called with a row's index and the one it should get."""
        self.empty_text = ""
        self.as_grid = False
        """Whether the rows stand side by side, as squares that show only their images."""
        self.background = theme.colours.panel
        self._theme = theme
        self._row_height, self._image_width = theme.px(row_height), theme.px(image_width)
        self._top = 0
        self._drawn: object = None
        self._hovered: int | None = None
        self._held: int | None = None
        self._held_at = 0
        self._gap: int | None = None
        """While a row is dragged, the index of the row above which it would be dropped."""
        self._edge_scroll = Timer(self, self._follow_drag)
        self.surface = tk.Canvas(self, width=1, height=1, highlightthickness=0, takefocus=False)
        self.surface.pack(fill="both", expand=True)
        self._bar = ttk.Scrollbar(self, command=self._scroll)
        self._tooltip = Tooltip(self.surface, "", at_pointer=True)
        self._listen()

    def _listen(self) -> None:
        surface = self.surface
        surface.bind("<Configure>", lambda event: self._resized())
        surface.bind("<Motion>", self._hover, add=True)
        surface.bind("<Enter>", self._hover, add=True)
        surface.bind("<Leave>", lambda event: self._show_tip_of(None), add=True)
        surface.bind("<Button-1>", self._press)
        surface.bind("<B1-Motion>", self._drag)
        surface.bind("<ButtonRelease-1>", lambda event: self._drop())
        surface.bind("<Double-1>", lambda event: self._on_row(event, self.on_open))
        surface.bind(
            f"<Button-{other_buttons(self)[1]}>",
            lambda event: self._on_row(event, lambda index: self.on_menu(index, event)),
        )
        surface.bind("<Up>", lambda event: self.step(-self.columns))
        surface.bind("<Down>", lambda event: self.step(self.columns))
        surface.bind("<Left>", lambda event: self.step(-1) if self.as_grid else None)
        surface.bind("<Right>", lambda event: self.step(1) if self.as_grid else None)
        surface.bind("<Prior>", lambda event: self._scroll("scroll", "-1", "pages"))
        surface.bind("<Next>", lambda event: self._scroll("scroll", "1", "pages"))
        bind_wheel(surface, lambda event, across, down: self._scroll("scroll", str(2 * down)))

    @property
    def columns(self) -> int:
        room = self.surface.winfo_width() - self._bar.winfo_reqwidth()
        return max(1, room // self._row_height) if self.as_grid else 1

    @property
    def full_height(self) -> int:
        """The height in pixels that shows every row."""
        return math.ceil(self.count / self.columns) * self._row_height

    @property
    def visible(self) -> range:
        first = self._top // self._row_height
        last = (self._top + self.surface.winfo_height()) // self._row_height
        return range(first * self.columns, min(self.count, (last + 1) * self.columns))

    def show(self, count: int, row_at: Callable[[int], Row], chosen: int | None = None) -> None:
        self.count, self.row_at = count, row_at
        self.choose(chosen)

    def choose(self, index: int | None) -> None:
        if index != self.chosen:
            self.chosen = index
            self._reveal()
        self.redraw()

    def step(self, rows: int) -> str:
        if self.count:
            index = 0 if self.chosen is None else max(0, min(self.count - 1, self.chosen + rows))
            self.choose(index)
            self.on_choose(index)
        return "break"

    def open_chosen(self) -> str:
        if self.chosen is not None:
            self.on_open(self.chosen)
        return "break"

    def scroll_to(self, index: int) -> None:
        self._top = index // self.columns * self._row_height

    def middle_of(self, index: int) -> int:
        return index // self.columns * self._row_height + self._row_height // 2 - self._top

    def redraw(self) -> None:
        """Redraw the visible rows, unless they would look the same."""
        surface, total = self.surface, self.full_height
        width, height = surface.winfo_width(), surface.winfo_height()
        self._top = max(0, min(self._top, total - height))
        rows = {index: self.row_at(index) for index in self.visible}
        state = rows, self.chosen, self._top, total, width, height, self.empty_text, self._gap
        if state == self._drawn:
            return
        self._drawn = state
        self._show_tip_of(self._hovered if self._hovered in rows else None)
        surface.delete("all")
        surface.configure(background=self.background)
        if total > height > 1:
            self._bar.set(self._top / total, (self._top + height) / total)
            self._bar.place(relx=1, relheight=1, anchor="ne")
            width -= self._bar.winfo_reqwidth()
        else:
            self._bar.place_forget()
        for index, row in rows.items():
            self._draw_square(index, row) if self.as_grid else self._draw_row(index, row, width)
        if self._gap is not None:
            y = self._gap * self._row_height - self._top
            theme = self._theme
            surface.create_line(0, y, width, y, fill=theme.colours.accent, width=theme.px(3))
        if not self.count:
            pad, theme = self._theme.px(12), self._theme
            text = surface.create_text(pad, pad, anchor="nw", text=self.empty_text, font=theme.body)
            surface.itemconfigure(text, fill=theme.colours.muted, width=max(1, width - 2 * pad))

    def _draw_square(self, index: int, row: Row) -> None:
        colours, half, line = self._theme.colours, self._row_height // 2, self._theme.px(2)
        x, y = index % self.columns * self._row_height + half, self.middle_of(index)
        box = x - half + line, y - half + line, x + half - line, y + half - line
        if index == self.chosen:
            self.surface.create_rectangle(box, outline=colours.accent, width=line)
        elif row.tone != "muted":
            self.surface.create_rectangle(box, outline=getattr(colours, row.tone), dash=(line,))
        if row.image:
            self.surface.create_image(x, y, image=row.image)

    def _draw_row(self, index: int, row: Row, width: int) -> None:
        theme, surface, colours = self._theme, self.surface, self._theme.colours
        y, half, pad = self.middle_of(index), self._row_height // 2, theme.px(8)
        if index == self.chosen:
            surface.create_rectangle(0, y - half, width, y + half, fill=colours.chosen, width=0)
        left, right = pad, width - pad
        if row.image:
            surface.create_image(left + self._image_width // 2, y, image=row.image)
        if self._image_width:
            left += self._image_width + pad
        if row.badge:
            surface.create_text(
                right, y, anchor="e", text=row.badge, fill=colours.muted, font=theme.small
            )
            right -= theme.width_of(row.badge, theme.small) + pad // 2
        if row.image and right - left < theme.px(_LEAST_TEXT_WIDTH):
            return
        rise = theme.px(8) if row.detail else 0
        for text, font, colour, middle in (
            (row.title, theme.body, colours.muted if row.faded else colours.text, y - rise),
            (row.detail, theme.fine, getattr(colours, row.tone), y + rise),
        ):
            fitted = theme.fitted(text, font, right - left)
            surface.create_text(left, middle, anchor="w", text=fitted, fill=colour, font=font)

    def _resized(self) -> None:
        self._reveal()
        self.redraw()

    def _reveal(self) -> None:
        if self.chosen is not None and self.surface.winfo_height() > 1:
            top = self.chosen // self.columns * self._row_height
            lowest = top + self._row_height - self.surface.winfo_height()
            self._top = min(top, max(self._top, lowest))

    def _scroll(self, action: str, amount: str, unit: str = "") -> None:
        if action == "moveto":
            self._top = round(float(amount) * self.full_height)
        else:
            step = self.surface.winfo_height() if unit == "pages" else self._row_height
            self._top += round(float(amount) * step)
        self.redraw()

    def _index_at(self, event: Event) -> int | None:
        column = event.x // self._row_height if self.as_grid else 0
        index = (event.y + self._top) // self._row_height * self.columns + column
        return index if 0 <= index < self.count and column < self.columns else None

    def _on_row(self, event: Event, handler: OnRow) -> None:
        self._tooltip.hide()
        if self.surface.getboolean(self.surface["takefocus"]):
            self.surface.focus_set()
        if (index := self._index_at(event)) is not None:
            self.choose(index)
            handler(index)

    def _press(self, event: Event) -> None:
        self._held = self._index_at(event) if self.on_move else None
        self._on_row(event, self.on_choose)

    def _drag(self, event: Event) -> None:
        self._held_at = event.y
        if not self._edge_scroll.pending:
            self._follow_drag()

    def _follow_drag(self) -> None:
        """Mark where the held row would land, and keep scrolling while it is past an edge."""
        if self._held is None:
            return
        y = max(0, min(self._held_at, self.surface.winfo_height()))
        if y != self._held_at:
            self._top += self._held_at - y
            self._edge_scroll.start(_EDGE_SCROLL_MS)
        gap = max(0, min(self.count, round((y + self._top) / self._row_height)))
        self._gap = None if gap in (self._held, self._held + 1) else gap
        self.redraw()

    def _drop(self) -> None:
        held, gap, self._held, self._gap = self._held, self._gap, None, None
        if self.on_move and held is not None and gap is not None:
            self.on_move(held, gap - 1 if gap > held else gap)
            self.redraw()

    def _hover(self, event: Event) -> None:
        if (index := self._index_at(event)) != self._hovered:
            self._show_tip_of(index)

    def _show_tip_of(self, index: int | None) -> None:
        self._hovered, tip = index, "" if index is None else self.row_at(index).tip
        if tip != self._tooltip.text:
            self._tooltip.change(tip)
