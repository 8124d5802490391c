"""The palette: the tiles to paint with, and the game's own tools and actions."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import NamedTuple

from mapkit.core.editing import Action, GameTool
from mapkit.core.tiles import Count, Tile
from mapkit.core.words import quote_symbol, sentence, visible
from mapkit_editor.model import edits
from mapkit_editor.model.tile_settings import has_tile_settings, unknown_symbols
from mapkit_editor.model.tools import own_tool_name
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.icons import icon
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Dispatch, button_bar
from mapkit_editor.ui.widgets.row_list import Row, RowList

TILE_KEYS = "1234567890qwtuioadjkcvn"
"""The keys that choose tiles, in the palette's order. No tool uses these letters."""

_ICON = 32
_TOOL_ICON = 24
_MOST_LISTED = 14
"""With more tiles than this, the palette is a grid of pictures."""


class PaletteItem(NamedTuple):
    row: Row
    choose: Callable[[], object]
    stands_for: object
    """A tile, a tool's name, an action, or the code of an unknown symbol."""


def tile_keys(space: Workspace) -> dict[str, Tile]:
    editing = space.document.editing
    taken = {*(tool.key for tool in editing.tools), *(action.key for action in editing.actions)}
    free = [key for key in TILE_KEYS if key not in taken]
    return (
        dict(zip(free, space.document.tiles, strict=False)) if space.document.paints_tiles else {}
    )


class Palette(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, space: Workspace, dispatch: Dispatch) -> None:
        super().__init__(parent)
        self._theme, self._space = theme, space
        self._dispatch = dispatch
        self.on_settings: Callable[[str | None], object] = lambda symbol: None
        """Shows the settings of the tile with that symbol, or of a new tile."""
        self.entries: list[PaletteItem] = []
        self._filled_for: object = None
        self._counts: Sequence[int] | None = None
        self._unknown: dict[int, str] = {}
        self._heading = ttk.Label(self, style="Heading.TLabel")
        self._heading.pack(anchor="w", padx=theme.px(8), pady=(theme.px(10), theme.px(4)))
        self.list = RowList(self, theme, 40, _ICON)
        self.list.on_choose = lambda index: dispatch(self.entries[index].choose)
        self.list.on_open = self._open
        self.buttons: dict[str, ttk.Button] = {}
        if has_tile_settings(space.document):
            actions = {
                "Edit...": lambda: self.on_settings(space.paint_state.tile.symbol),
                "Add...": lambda: self.on_settings(None),
            }
            self.buttons = button_bar(self, theme, dispatch, actions)
            self.list.on_menu = lambda index, event: self._open(index)
        self.caption = ttk.Label(self, width=1, padding=(theme.px(8), theme.px(4), 0, 0))
        """Names the chosen tile while the palette is a grid."""
        self.list.pack(fill="both", expand=True)

    def refresh(self) -> None:
        space = self._space
        if (space.skin, space.document.game, self._unknown) != self._filled_for:
            self._filled_for = space.skin, space.document.game, self._unknown
            self._fill()
        tool = space.gesture.tool
        in_hand = space.gesture.tool_name if tool.is_subcell else space.paint_state.tile
        found = (index for index, entry in enumerate(self.entries) if entry.stands_for == in_hand)
        if (chosen := next(found, None)) != self.list.chosen:
            self.list.choose(chosen)
        if self.list.as_grid and chosen is not None:
            row = self._row(chosen)
            if (caption := f"{row.title}\n{row.detail}") != self.caption["text"]:
                self.caption.configure(text=caption)

    def show_counts(self, counts: Sequence[int]) -> None:
        self._counts = counts
        self._unknown = unknown_symbols(self._space.document, counts)
        self.list.redraw()

    def _fill(self) -> None:
        self._heading.configure(text="Tiles" if self._space.document.paints_tiles else "Tools")
        tiles = self._tile_entries()
        self.entries = [*tiles, *self._unknown_entries(), *self._own_entries()]
        self.list.as_grid = len(tiles) > _MOST_LISTED
        if self.list.as_grid:
            self.caption.pack(side="bottom", fill="x", before=self.list)
        else:
            self.caption.pack_forget()
        self.list.show(len(self.entries), self._row)

    def _open(self, index: int) -> None:
        entry = self.entries[index]
        if isinstance(entry.stands_for, Tile) and has_tile_settings(self._space.document):
            self._dispatch(partial(self.on_settings, entry.stands_for.symbol))
        elif not isinstance(entry.stands_for, int):  # its first click has opened the dialog
            self._dispatch(entry.choose)

    def _unknown_entries(self) -> list[PaletteItem]:
        entries = []
        for code, symbol in self._unknown.items():
            image = photo(self, self._space.skin.cell(code, self._theme.px(_ICON)))
            tip = f"The map has {quote_symbol(symbol)}, which is no tile. Click to make it one."
            title = f"Unknown {quote_symbol(symbol)}"
            row = Row(title, "Click to declare it", "error", image=image, tip=tip)
            entries.append(PaletteItem(row, partial(self.on_settings, symbol), code))
        return entries

    def _tile_entries(self) -> list[PaletteItem]:
        space, keys = self._space, {tile: key for key, tile in tile_keys(self._space).items()}
        entries = []
        for tile in space.document.tiles if space.document.paints_tiles else ():
            name, key = visible(tile.name[:1].upper() + tile.name[1:]), keys.get(tile, "").upper()
            tip = f"{name}, written {quote_symbol(tile.symbol)}.{_demand(self._count_of(tile))}"
            image = photo(self, space.skin.cell(tile.code, self._theme.px(_ICON)))
            row = Row(name, badge=key, image=image, tip=f"{tip} Key: {key}" if key else tip)
            entries.append(PaletteItem(row, partial(space.choose_tile, tile), tile))
        return entries

    def _own_entries(self) -> list[PaletteItem]:
        space, editing, theme = self._space, self._space.document.editing, self._theme

        def row(own: GameTool | Action, kind: str, tip: str) -> Row:
            image = photo(self, icon(own.icon, theme.colours.text, theme.px(_TOOL_ICON)))
            return Row(own.label, kind, badge=own.key.upper(), image=image, tip=tip)

        entries = []
        for tool in editing.tools:
            name, tip = own_tool_name(tool), f"{tool.label}. {sentence(tool.help)}"
            use = partial(space.gesture.use, name)
            entries.append(PaletteItem(row(tool, "Tool", tip), use, name))
        for action in editing.actions:
            act = partial(edits.act, space, action)
            entries.append(PaletteItem(row(action, "Action", action.label), act, action))
        return entries

    def _count_of(self, tile: Tile) -> Count | None:
        return next((c for c in self._space.document.tiles.counts if tile in c.tiles), None)

    def _row(self, index: int) -> Row:
        row, _, tile = self.entries[index]
        if not isinstance(tile, Tile):
            return row
        if (counts := self._counts) is None:
            return row._replace(detail=f"Written {quote_symbol(tile.symbol)}")
        detail = f"{counts[tile.code]:,} placed" if counts[tile.code] else "None placed"
        if (count := self._count_of(tile)) is None:
            return row._replace(detail=detail)
        total = sum(counts[code] for code in count.codes)
        needed = (c for c in self._space.document.tiles.counts if c.minimum)
        # With no pieces at all, nothing is missing yet: some games even play such a map.
        started = any(counts[code] for other in needed for code in other.codes)
        too_many = total > (count.maximum or total)
        if total < count.minimum:
            detail = f"Needs {count.minimum - total:,}{' more' if total else ''}"
        elif too_many and counts[tile.code]:
            detail = f"{total - (count.maximum or 0):,} too many"
        wrong = too_many or (started and total < count.minimum)
        return row._replace(
            detail=detail, tone="error" if wrong else "muted", tip=f"{row.tip}\n{detail}"
        )


def _demand(count: Count | None) -> str:
    if count is None:
        return ""
    low, high = count.minimum, count.maximum
    amount = f"{low} or more" if high is None else f"{low}" if low == high else f"{low} to {high}"
    return f" A map needs {amount}: {visible(count.label)}."
