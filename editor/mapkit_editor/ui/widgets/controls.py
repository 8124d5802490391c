"""The small widgets and helpers that the panels and dialogs share."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk
from typing import Literal

from PIL import Image

from mapkit_editor.ui.compat import Event, photo
from mapkit_editor.ui.theme import Theme

Dispatch = Callable[[Callable[[], object]], None]
"""Runs a user's action, shows its error in a dialog if it fails, and refreshes the window."""

_TOOLTIP_DELAY_MS = 450


class Timer:
    """A one-shot timer that is cancelled with its widget. Starting it again debounces it."""

    def __init__(self, widget: tk.Misc, callback: Callable[[], object]) -> None:
        self._widget, self._callback = widget, callback
        self._id: str | None = None
        widget.bind("<Destroy>", self._on_destroy, add=True)

    @property
    def pending(self) -> bool:
        return self._id is not None

    def start(self, delay_ms: int | Literal["idle"]) -> None:
        self.cancel()
        self._id = self._widget.after(delay_ms, self._fire)

    def cancel(self) -> None:
        if self._id:
            self._widget.after_cancel(self._id)
        self._id = None

    def _fire(self) -> None:
        self._id = None
        self._callback()

    def _on_destroy(self, event: Event) -> None:
        if str(event.widget) == str(self._widget):  # a window gets its children's events too
            self.cancel()


def small_button(parent: tk.Misc, label: str, command: Callable[[], object]) -> ttk.Button:
    return ttk.Button(parent, text=label, command=command, style="Small.TButton", takefocus=False)


def button_bar(
    panel: tk.Misc,
    theme: Theme,
    dispatch: Dispatch,
    actions: Mapping[str, Callable[[], object]],
    side: Literal["top", "bottom"] = "bottom",
) -> dict[str, ttk.Button]:
    """Pack a row of buttons along one side of a panel, and return them by their labels."""
    row = ttk.Frame(panel, padding=theme.px(6))
    row.pack(side=side, fill="x")
    buttons = {
        label: small_button(row, label, partial(dispatch, actions[label])) for label in actions
    }
    for button in buttons.values():
        button.configure(padding=(theme.px(2), 0))
        button.pack(side="left", fill="x", expand=True, padx=1)
    return buttons


class Segments(ttk.Frame):
    """A segmented control: a row of buttons, of which one is selected."""

    def __init__(
        self,
        parent: tk.Misc,
        variable: tk.Variable,
        values: Mapping[str, object],
        on_change: Callable[[], object],
    ) -> None:
        super().__init__(parent, relief="solid", borderwidth=1)
        self.buttons: dict[str, ttk.Radiobutton] = {}
        for label, value in values.items():
            button = ttk.Radiobutton(self, text=label, value=value, variable=variable)
            button.configure(style="Segment.Toolbutton", command=on_change)
            button.pack(side="left", fill="x", expand=True)
            self.buttons[label] = button


class PictureBox(tk.Label):
    """Shows a picture or a short text, centred in a box of the size `room`."""

    def __init__(self, parent: tk.Misc, theme: Theme, size: tuple[int, int]) -> None:
        super().__init__(parent, background=theme.colours.stage, foreground=theme.colours.muted)
        self.configure(borderwidth=0, padx=0, pady=0, compound="center", font=theme.body)
        self.room = size
        self.picture: Image.Image | None = None
        self.show(None)

    def show(self, picture: Image.Image | None, text: str = "") -> None:
        self.picture = picture
        self._photo = photo(self, picture) if picture else tk.PhotoImage(master=self)
        self.configure(image=self._photo, text=text, width=self.room[0], height=self.room[1])


class Tooltip:
    """Shows when the pointer is moved onto the widget, and goes at a click or a key."""

    def __init__(
        self, widget: tk.Widget, text: str, at_pointer: bool = False, above: bool = False
    ) -> None:
        self.text, self._above = text, above
        self._widget, self._at_pointer = widget, at_pointer
        self._timer = Timer(widget, self._show)
        self._window: tk.Toplevel | None = None
        self._has_entered = False
        widget.bind("<Enter>", self._on_enter, add=True)
        widget.bind("<Motion>", self._on_motion, add=True)
        for sequence in ("<Leave>", "<ButtonPress>", "<KeyPress>", "<Destroy>"):
            widget.bind(sequence, lambda event: self.hide(), add=True)

    def change(self, text: str) -> None:
        self.hide()
        self.text = text
        if text:
            self._timer.start(_TOOLTIP_DELAY_MS)

    def hide(self) -> None:
        self._has_entered = False
        self._timer.cancel()
        if self._window:
            self._window.destroy()
        self._window = None

    def _on_enter(self, event: Event) -> None:
        self._has_entered = True  # a pointer at rest enters too, when a list or a dialog closes

    def _on_motion(self, event: Event) -> None:
        if self._has_entered:
            self.change(self.text)

    def _show(self) -> None:
        widget = self._widget
        self._window = tk.Toplevel(widget)
        self._window.overrideredirect(True)
        label = ttk.Label(self._window, text=self.text, style="Tip.TLabel")
        label.pack()
        x, y = widget.winfo_rootx(), widget.winfo_rooty() + widget.winfo_height() + 4
        if self._at_pointer:
            x, y = widget.winfo_pointerx() + 12, widget.winfo_pointery() + 20
        if self._above or y + label.winfo_reqheight() > widget.winfo_screenheight():
            y = (widget.winfo_rooty() if self._above else y - 32) - label.winfo_reqheight() - 4
        top = widget.winfo_toplevel()
        right = top.winfo_rootx() + top.winfo_width()
        self._window.geometry(f"+{max(0, min(x, right - label.winfo_reqwidth()))}+{y}")
