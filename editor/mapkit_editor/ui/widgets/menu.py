"""The menu behind the menu bar's menus and the context menus."""

import tkinter as tk
from collections.abc import Callable

from mapkit_editor.ui.compat import is_x11, photo
from mapkit_editor.ui.icons import icon
from mapkit_editor.ui.theme import DARK, Theme

_ROW = (28, 24)
_GAP = " " * 6


class Menu(tk.Menu):
    """macOS and Windows draw their own menus. On X11, Tk's have no padding and ticks that ignore
    the screen's scale, so each entry gets an image there that supplies both."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, tearoff=False, relief="solid", borderwidth=1)
        self.configure(background=theme.colours.menu)
        if theme.colours is DARK:  # a solid edge is always black
            self.configure(relief="ridge", borderwidth=2)
        self._ticks: list[tk.BooleanVar] = []
        self._is_drawn_by_tk = is_x11(self)
        width, height = map(theme.px, _ROW)
        tick = icon("tick", theme.colours.text, side := theme.px(14))
        left, top = (side - width) // 2, (side - height) // 2
        self._blank = tk.PhotoImage(master=self, width=width, height=height)
        self._tick = photo(self, tick.crop((left, top, left + width, top + height)))

    def clear(self) -> None:
        self.delete(0, "end")
        self._ticks.clear()

    def add_item(
        self,
        label: str,
        action: "Callable[[], object] | Menu",
        keys: str = "",
        enabled: bool = True,
        checked: bool | None = None,
    ) -> None:
        """Add a command, a switch (with `checked`) or a submenu."""
        if isinstance(action, Menu):
            self.add_cascade(label=label, menu=action)
        elif checked is None or self._is_drawn_by_tk:
            self.add_command(label=label, command=action)
        else:
            self._ticks.append(tk.BooleanVar(self, checked))
            self.add_checkbutton(label=label, command=action, variable=self._ticks[-1])
        self.entryconfigure("end", state="normal" if enabled else "disabled", accelerator=keys)
        if self._is_drawn_by_tk:
            image = self._tick if checked else self._blank
            self.entryconfigure("end", image=image, compound="left", hidemargin=True)
            self.entryconfigure("end", accelerator=f"{_GAP}{keys}   ")
