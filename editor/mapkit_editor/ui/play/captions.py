"""The lines around the board: the game's figures, and the legend of keys."""

import math
import tkinter as tk
from tkinter import ttk

from mapkit.core.engine import Stat
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme, set_text
from mapkit_editor.ui.widgets.controls import Tooltip

Entries = list[tuple[str, str]]
"""Keys, each with its label."""

_ICON_SIZE = 26
_BAR_HEIGHT = 10
_BARS_WIDTH = 160
"""The width that the bars of one line share."""


class StatView(ttk.Frame):
    """One figure: its label, and then its icons, or its text after a bar if it has one."""

    def __init__(self, parent: tk.Misc, theme: Theme, stat: Stat, bar_width: int) -> None:
        super().__init__(parent)
        self.stat = stat._replace(text="", icons=())
        self.icons: list[ttk.Label] = []
        self._theme = theme
        self._photos: list[tk.PhotoImage] = []
        gap = theme.px(6)
        if stat.label:
            ttk.Label(self, text=stat.label, style="Muted.TLabel").pack(side="left", padx=(0, gap))
        self.bar = tk.Frame(
            self, width=bar_width, height=theme.px(_BAR_HEIGHT), background=theme.colours.line
        )
        self.fill = tk.Frame(self.bar)
        if stat.bar is not None:
            self.bar.pack(side="left", padx=(0, gap))
        self._text = ttk.Label(self, font=theme.bold)
        self._text.pack(side="right")

    def show(self, stat: Stat, skin: Skin) -> None:
        if stat == self.stat:
            return
        colours = self._theme.colours
        set_text(self._text, "" if stat.icons else stat.text)
        if stat.bar is not None:
            self.fill.configure(background=colours.error if stat.is_low else colours.good)
            self.fill.place(x=-1, relwidth=stat.bar, width=1, relheight=1)
        if stat.icons != self.stat.icons:
            self._show_icons(stat, skin)
        self.stat = stat

    def _show_icons(self, stat: Stat, skin: Skin) -> None:
        for icon in self.icons:
            icon.destroy()
        size, floor = self._theme.px(_ICON_SIZE), skin.tiles.floor.code
        # A sprite is drawn to stand out against its game's floor, not against the theme.
        self._photos = [
            photo(self, skin.cell(floor, size, above=(look,))) for look, _ in stat.icons
        ]
        self.icons = [
            ttk.Label(self, image=image, padding=0, borderwidth=0) for image in self._photos
        ]
        for icon, (_, name) in zip(self.icons, stat.icons, strict=True):
            icon.pack(side="left", padx=self._theme.px(1))
            Tooltip(icon, name)


class StatLine(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent)
        self.views: dict[str, StatView] = {}
        self._theme, self._skin = theme, object()
        # The line is always as tall as an icon, so that the board holds still when one appears.
        ttk.Frame(self, width=1, height=theme.px(_ICON_SIZE + 2)).pack(side="left")

    def show(self, stats: list[Stat], skin: Skin | None) -> None:
        if skin is not self._skin or [stat.key for stat in stats] != list(self.views):
            self._skin = skin
            self._lay_out(stats)
        for stat in stats:
            assert skin
            self.views[stat.key].show(stat, skin)

    def _lay_out(self, stats: list[Stat]) -> None:
        px = self._theme.px
        for view in self.views.values():
            view.destroy()
        bar_width = px(_BARS_WIDTH) // max(1, len([s for s in stats if s.bar is not None]))
        self.views = {stat.key: StatView(self, self._theme, stat, bar_width) for stat in stats}
        for view in self.views.values():
            view.pack(side="left", padx=px(9))


class Legend(ttk.Frame):
    """The keys and what they do, on as many centred lines as the width needs."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, padding=(0, theme.px(4), 0, theme.px(6)))
        self._theme = theme
        self._shown: object = None

    def show(self, legend: Entries) -> None:
        theme, width = self._theme, self.winfo_width()
        if self._shown == (legend, width):
            return
        self._shown = legend, width
        for child in list(self.children.values()):
            child.destroy()
        gap = theme.px(5), theme.px(12)
        for entries in self._lines(legend, width):
            line = ttk.Frame(self)
            line.pack(pady=theme.px(2))
            for keys, label in entries:
                ttk.Label(line, text=keys, style="Key.TLabel").pack(side="left")
                ttk.Label(line, text=label, style="Muted.TLabel").pack(side="left", padx=gap)

    def _lines(self, legend: Entries, width: int) -> list[Entries]:
        """Share the entries evenly among the fewest lines that fit the width."""
        if width <= 1:  # the window is not laid out yet
            return [legend]
        for count in range(1, len(legend) + 1):
            each = math.ceil(len(legend) / count)
            lines = [legend[start : start + each] for start in range(0, len(legend), each)]
            if max(map(self._width_of, lines)) <= width:
                break
        return lines

    def _width_of(self, line: Entries) -> int:
        theme = self._theme
        return sum(
            theme.width_of(keys, theme.bold) + theme.width_of(label, theme.body) + theme.px(34)
            for keys, label in line
        )
