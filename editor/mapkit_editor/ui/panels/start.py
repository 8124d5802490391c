"""What the window shows while no map is open."""

import os
import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk

from PIL import Image

from mapkit.core.words import visible
from mapkit.tasks.load import Loader
from mapkit_editor.model.examples import example_paths
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme

_CARD = (128, 84)
_GAP = 48
_MOST_CARDS_A_ROW = 5


class StartPage(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        actions: Mapping[str, Callable[[], object]],
        recent: Sequence[str],
        open_file: Callable[[str], object],
        open_example: Callable[[str], object],
    ) -> None:
        super().__init__(parent)
        self.buttons: dict[str, ttk.Button] = {}
        self._theme = theme
        self._photos: list[tk.PhotoImage] = []
        self._cards: list[ttk.Button] = []
        page = ttk.Frame(self)
        page.place(relx=0.5, rely=0.48, anchor="center")
        left, right = ttk.Frame(page), ttk.Frame(page)
        left.pack(side="left", anchor="n", padx=(0, theme.px(_GAP)))
        right.pack(side="left", anchor="n")

        ttk.Label(left, text="mapkit", font=theme.huge).pack(anchor="w")
        tagline = ttk.Label(
            left, text="Draw a level, see what is wrong, play it.", style="Muted.TLabel"
        )
        tagline.pack(anchor="w", pady=(0, theme.px(18)))
        for label, action in actions.items():
            style = "TButton" if self.buttons else "Accent.TButton"
            self._button(left, label, style, action).pack(fill="x", pady=theme.px(3))
        if recent:
            heading = ttk.Label(left, text="RECENT", style="Heading.TLabel")
            heading.pack(anchor="w", pady=(theme.px(22), theme.px(4)))
        for path in recent:
            label = visible(os.path.join(*path.split(os.sep)[-2:]))[-36:]
            self._button(left, label, "Link.Toolbutton", partial(open_file, path)).pack(fill="x")
        self._show_examples(right, open_example)
        gap = theme.px(_GAP)
        self.bind("<Configure>", lambda e: self._flow_cards(e.width - left.winfo_reqwidth() - gap))

    def take_focus(self) -> None:
        next(iter(self.buttons.values())).focus_set()

    def _button(
        self, parent: tk.Misc, label: str, style: str, action: Callable[[], object]
    ) -> ttk.Button:
        button = self.buttons[label] = ttk.Button(parent, text=label, style=style, command=action)
        button.bind("<Return>", lambda event: action())
        return button

    def _show_examples(self, parent: ttk.Frame, open_example: Callable[[str], object]) -> None:
        heading = ttk.Label(parent, text="EXAMPLES", style="Heading.TLabel")
        heading.grid(sticky="w", padx=self._theme.px(6), pady=self._theme.px(6))
        loader, (width, height) = Loader(), map(self._theme.px, _CARD)
        for path in example_paths():
            picture = thumbnail(loader.load(str(path)).level, 3 * width, 3 * height)
            picture.thumbnail((width, height), Image.Resampling.LANCZOS)
            card = Image.new("RGBA", (width, height))
            card.paste(picture, ((width - picture.width) // 2, (height - picture.height) // 2))
            self._photos.append(photo(self, card))
            button = self._button(
                parent, path.name, "Segment.Toolbutton", partial(open_example, str(path))
            )
            button.configure(image=self._photos[-1], compound="top")
            self._cards.append(button)

    def _flow_cards(self, width: int) -> None:
        fitting = width // self._cards[0].winfo_reqwidth() if self._cards else 0
        for index, card in enumerate(self._cards):
            row, column = divmod(index, max(1, min(_MOST_CARDS_A_ROW, fitting)))
            card.grid(row=1 + row, column=column)
