"""The start page, which shows while no map is open."""

import os
import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from PIL import Image

from mapkit.tasks.load import Loader
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.model.session import Session
from mapkit_editor.model.storage import example_paths, short_path
from mapkit_editor.ui.commands.command import Commands
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Timer
from mapkit_editor.ui.widgets.scrolled import Scrolled

_CARD = (128, 84)
_LEFT, _GAP = 190, 28
_MOST_CARDS_A_ROW = 6
_PAUSE_MS = 5
_COMMANDS = {
    "New map": "new",
    "Generate a level": "generate",
    "Open...": "open",
    "Open a folder...": "open-folder",
}


class StartPage(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, session: Session, commands: Commands) -> None:
        super().__init__(parent)
        self.buttons: dict[str, ttk.Button] = {}
        self._theme, self._dispatch = theme, commands.dispatch
        self._photos: list[tk.PhotoImage] = []
        self._cards: list[ttk.Button] = []
        self._undrawn: list[tuple[ttk.Button, str]] = []
        self._timer = Timer(self, self._draw_card)
        page = ttk.Frame(self)
        page.place(relx=0.5, rely=0.5, anchor="center")
        self._left = Scrolled(page, theme, 1, theme.px(_LEFT))
        self._right = Scrolled(page, theme, 1)
        self._left.pack(side="left", anchor="n", padx=(0, theme.px(_GAP)))
        self._right.pack(side="left", anchor="n")
        left = self._left.content

        ttk.Label(left, text="mapkit", font=theme.huge).pack(anchor="w")
        tagline = ttk.Label(left, text="Draw it, check it, play it.", style="Muted.TLabel")
        tagline.pack(anchor="w", pady=(0, theme.px(18)))
        for label, name in _COMMANDS.items():
            action = partial(commands.run, name)
            style = "TButton" if self.buttons else "Accent.TButton"
            self._button(left, label, style, action).pack(fill="x", pady=theme.px(3))
        if recent := session.preferences.recent_paths():
            heading = ttk.Label(left, text="Recent", style="Heading.TLabel")
            heading.pack(anchor="w", pady=(theme.px(22), theme.px(4)))
        for path in recent:
            action = partial(self._dispatch, partial(session.open, path))
            self._button(left, short_path(path)[-24:], "Link.Toolbutton", action).pack(fill="x")
        self._show_examples(self._right.content, session.open_copy)
        self.bind("<Configure>", lambda event: self._resized(event.width, event.height))

    def take_focus(self) -> None:
        next(iter(self.buttons.values())).focus_set()

    def _button(
        self, parent: tk.Misc, label: str, style: str, action: Callable[[], object]
    ) -> ttk.Button:
        button = self.buttons[label] = ttk.Button(parent, text=label, style=style, command=action)
        button.bind("<Return>", lambda event: action())
        return button

    def _show_examples(self, parent: ttk.Frame, open_example: Callable[[str], object]) -> None:
        heading = ttk.Label(parent, text="Examples", style="Heading.TLabel")
        heading.grid(sticky="w", padx=self._theme.px(6), pady=self._theme.px(6))
        width, height = map(self._theme.px, _CARD)
        self._photos.append(blank := tk.PhotoImage(master=self, width=width, height=height))
        for path in example_paths():
            action = partial(self._dispatch, partial(open_example, path))
            button = self._button(parent, os.path.basename(path), "Segment.Toolbutton", action)
            button.configure(image=blank, compound="top")
            self._cards.append(button)
            self._undrawn.insert(0, (button, path))
        self._timer.start(_PAUSE_MS)

    def _draw_card(self) -> None:
        """Draw the next example's thumbnail. Drawing one at a time keeps the page responsive."""
        if not self._undrawn:
            return
        (button, path), (width, height) = self._undrawn.pop(), map(self._theme.px, _CARD)
        picture = thumbnail(Loader().load(path).level, width, height)
        card = Image.new("RGBA", (width, height))
        card.paste(picture, ((width - picture.width) // 2, (height - picture.height) // 2))
        self._photos.append(photo(self, card))
        button.configure(image=self._photos[-1])
        self._timer.start(_PAUSE_MS)

    def _resized(self, width: int, height: int) -> None:
        px = self._theme.px
        card = max((card.winfo_reqwidth() for card in self._cards), default=1)
        columns = max(1, min(_MOST_CARDS_A_ROW, (width - px(_LEFT + 3 * _GAP)) // card))
        for index, button in enumerate(self._cards):
            button.grid(row=1 + index // columns, column=index % columns)
        self._left.limit(height - px(_GAP))
        self._right.limit(height - px(_GAP), columns * card)
