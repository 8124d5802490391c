"""The legend of the map's shadings. It lies beside the scrollbar, so it never covers the map."""

import tkinter as tk
from collections.abc import Mapping

from PIL import ImageOps

from mapkit.core.tiles import Look
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Tooltip

_HEIGHT = 18
_SWATCH_ROOM = 28
_LEAST_SCROLLBAR = 60


class Legend(tk.Canvas):
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, highlightthickness=0, takefocus=False)
        self.configure(width=1, height=theme.px(_HEIGHT), background=theme.colours.stage)
        self._theme = theme
        self._shown: object = None
        self._swatches: list[tk.PhotoImage] = []
        self._tooltip = Tooltip(self, "")

    def show(self, looks: Mapping[str, Look], skin: Skin, width: int) -> None:
        """Show each overlay as it looks on the floor. Labels are shortened to fit in `width`."""
        if (looks, skin, width) == self._shown:
            return
        self._shown, theme, px = (looks, skin, width), self._theme, self._theme.px
        labels = [label[:1].upper() + label[1:] for label in looks]
        needed = sum(theme.width_of(label, theme.fine) for label in labels)
        room = max(0, width - px(_LEAST_SCROLLBAR) - px(_SWATCH_ROOM) * len(labels))
        self._tooltip.text = "\n".join(labels) if needed > room else ""
        self.delete("all")
        x, y = 0, px(_HEIGHT) // 2
        cells = (skin.cell(skin.tiles.floor.code, px(12), 0, (look,)) for look in looks.values())
        self._swatches = [photo(self, ImageOps.expand(c, 1, theme.colours.muted)) for c in cells]
        for label, swatch in zip(labels, self._swatches, strict=True):
            text = theme.fitted(
                label, theme.fine, theme.width_of(label, theme.fine) * room // needed
            )
            self.create_image(x + px(14), y, image=swatch)
            item = self.create_text(x + px(25), y, anchor="w", text=text, font=theme.fine)
            self.itemconfigure(item, fill=theme.colours.text)
            x += px(_SWATCH_ROOM) + theme.width_of(text, theme.fine)
        self.configure(width=x + px(6) if labels else 1)
