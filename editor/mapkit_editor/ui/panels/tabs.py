"""The row of tabs."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from mapkit.core.words import visible
from mapkit_editor.model.session import Session
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import Event, bind_wheel, other_buttons
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, Tooltip

_HEIGHT, _CLOSER, _WIDEST_NAME, _ARROW = 30, 26, 180, 24
_SCROLL_STEP = 90


class Tabs(tk.Canvas):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        session: Session,
        dispatch: Dispatch,
        close: Callable[[Workspace], object],
    ) -> None:
        super().__init__(parent, width=1, height=theme.px(_HEIGHT), highlightthickness=0)
        self.configure(background=theme.colours.hover, takefocus=False)
        self.spans: dict[Workspace, tuple[int, int]] = {}
        """The left and the right edge of each tab."""
        self._theme, self._session, self._dispatch, self._close = theme, session, dispatch, close
        self._drawn: object = None
        self.scrolled = 0
        """How many pixels of the row are hidden on the left."""
        self._room = self._overflow = 0
        self._tooltip = Tooltip(self, "", at_pointer=True, above=True)  # banners are below
        self.bind("<Button-1>", self._clicked)
        self.bind("<B1-Motion>", self._dragged)
        self.bind("<Motion>", self._hovered, add=True)
        self.bind(f"<Button-{other_buttons(self)[0]}>", partial(self._clicked, closes=True))
        bind_wheel(self, lambda event, across, down: self.scroll(across + down))

    def refresh(self) -> None:
        spaces, current, theme = self._session.spaces, self._session.current, self._theme
        tabs = [(space, space.document.name, space.document.modified) for space in spaces]
        if (state := (tabs, current, width := self.winfo_width())) == self._drawn:
            return
        self._drawn, self.spans, left = state, {}, 0
        self.delete("all")
        for space, name, modified in tabs:
            text = theme.fitted(name, theme.body, theme.px(_WIDEST_NAME))
            right = left + theme.px(12 + _CLOSER) + theme.width_of(text, theme.body)
            self._draw(left, right, text, modified, space is current)
            self.spans[space], left = (left, right), right
        self._room = width - 2 * theme.px(_ARROW) if left > width else width
        self._overflow = max(0, left - self._room)
        first, last = self.spans[current] if current else (0, 0)
        wanted, self.scrolled = min(max(self.scrolled, last - self._room), first), 0
        self._scroll_to(wanted)

    def scroll(self, steps: float) -> None:
        self._scroll_to(self.scrolled + round(steps * self._theme.px(_SCROLL_STEP)))

    def _scroll_to(self, offset: int) -> None:
        offset, c, px = max(0, min(offset, self._overflow)), self._theme.colours, self._theme.px
        self.delete("arrows")
        self.move("all", self.scrolled - offset, 0)
        self.scrolled = offset
        if not self._overflow:
            return
        left, y = self._room, px(_HEIGHT / 2)
        box = left, -1, left + 2 * px(_ARROW) + 1, px(_HEIGHT)
        self.create_rectangle(box, fill=c.hover, outline=c.line, tags="arrows")
        for way, can_scroll in ((-1, offset > 0), (1, offset < self._overflow)):
            x, reach = left + px(_ARROW + way * _ARROW / 2), way * px(2.5)
            points = [(x - reach, y - px(5)), (x + reach, y), (x - reach, y + px(5))]
            ink = c.accent if can_scroll else c.muted
            self.create_line(points, fill=ink, width=px(2), tags="arrows")

    def _draw(self, left: int, right: int, text: str, modified: bool, current: bool) -> None:
        theme, c, px = self._theme, self._theme.colours, self._theme.px
        if current:
            self.create_rectangle(left, 0, right, px(_HEIGHT), fill=c.panel, width=0)
            self.create_rectangle(left, 0, right, px(2), fill=c.accent, width=0)
        self.create_line(right - 1, 0, right - 1, px(_HEIGHT), fill=c.line)
        y, x, ink = px(_HEIGHT / 2 + 1), right - px(_CLOSER / 2), c.text if current else c.muted
        self.create_text(left + px(12), y, anchor="w", text=text, font=theme.body, fill=ink)
        if modified:
            self.create_oval(x - px(4), y - px(4), x + px(4), y + px(4), fill=c.accent, width=0)
        else:
            self.create_text(x, y, text="×", font=theme.body, fill=c.muted)

    def _at(self, event: Event) -> Workspace | None:
        if event.x >= self._room:
            return None
        x = event.x + self.scrolled
        return next((space for space, span in self.spans.items() if span[0] <= x < span[1]), None)

    def _clicked(self, event: Event, closes: bool = False) -> None:
        if self._overflow and event.x >= self._room:
            self.scroll(-2 if event.x < self._room + self._theme.px(_ARROW) else 2)
        elif space := self._at(event):
            on_closer = event.x + self.scrolled >= self.spans[space][1] - self._theme.px(_CLOSER)
            self._dispatch(
                partial(self._close if closes or on_closer else self._session.show, space)
            )

    def _dragged(self, event: Event) -> None:
        spaces, held, other = self._session.spaces, self._session.current, self._at(event)
        if held and other and other is not held:
            left, right = self.spans[other]
            # Swap only past the middle, or tabs of unequal widths would keep changing places.
            past = event.x + self.scrolled > (left + right) / 2
            if past == (spaces.index(other) > spaces.index(held)):
                index = spaces.index(other)
                spaces.remove(held)
                spaces.insert(index, held)
                self.refresh()

    def _hovered(self, event: Event) -> None:
        space = self._at(event)
        if (text := visible((space and space.document.path) or "")) != self._tooltip.text:
            self._tooltip.change(text)
