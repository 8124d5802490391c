"""The list of tiles to paint with."""

import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import ttk

from mapkit.core.tiles import Tile
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import Event, photo
from mapkit_editor.ui.theme import Theme

TILE_KEYS = "1234567890qwtuioasdjkcvn"
"""In the palette's order. The letters are those that no tool has."""


class Palette(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, choose: Callable[[Tile], None]) -> None:
        super().__init__(parent)
        self._theme, self._choose = theme, choose
        self._tiles: list[Tile] = []
        self._photos: list[tk.PhotoImage] = []
        heading = ttk.Frame(self, padding=(theme.px(12), theme.px(10), theme.px(4), theme.px(4)))
        heading.pack(fill="x")
        ttk.Label(heading, text="TILES", style="Heading.TLabel").pack(side="left")
        ttk.Label(heading, text="COUNT     KEY", style="Heading.TLabel").pack(
            side="right", padx=theme.px(4)
        )
        self.list = ttk.Treeview(
            self, columns=("count", "key"), show="tree", selectmode="none", takefocus=False
        )
        self.list.column("#0", width=theme.px(142), stretch=False)
        self.list.column("count", width=theme.px(66), anchor="e", stretch=False)
        self.list.column("key", width=theme.px(40), anchor="center", stretch=False)
        self.list.pack(fill="both", expand=True)
        self.list.bind("<Button-1>", self._clicked)

    def fill(self, skin: Skin) -> None:
        size, margin = self._theme.px(34), self._theme.px(8)
        self._tiles, self._photos = list(skin.tiles), []
        self.list.delete(*self.list.get_children())
        self.list.tag_configure("wrong", foreground=self._theme.colours.error)
        for index, tile in enumerate(self._tiles):
            sprite = skin.cell(tile.code, size).convert("RGBA")
            self._photos.append(photo(self, sprite.crop((-margin, 0, size + margin, size))))
            name, key = tile.name[0].upper() + tile.name[1:], TILE_KEYS[index : index + 1].upper()
            self.list.insert(
                "",
                "end",
                str(tile.code),
                text=name,
                image=self._photos[-1],
                values=("", key and f"[{key}]"),
            )

    def show_counts(self, counts: Sequence[int]) -> None:
        # With no pieces at all, nothing is missing yet: some games even play such a map.
        started = any(counts[tile.code] for tile in self._tiles if tile.minimum)
        for tile in self._tiles:
            count = counts[tile.code]
            limit = (
                f" / {tile.maximum}"
                if tile.maximum
                else f" / {tile.minimum}+"
                if tile.minimum
                else ""
            )
            wrong = (started and count < tile.minimum) or count > (tile.maximum or count)
            self.list.set(str(tile.code), "count", f"{count:,}{limit}")
            self.list.item(str(tile.code), tags=("wrong",) if wrong else ())

    def show_choice(self, tile: Tile) -> None:
        if tile in self._tiles and self.list.selection() != (str(tile.code),):
            self.list.selection_set(str(tile.code))
            self.list.see(str(tile.code))

    def _clicked(self, event: Event) -> str:
        if row := self.list.identify_row(event.y):
            self._choose(self._tiles[self.list.index(row)])
        return "break"
