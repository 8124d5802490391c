"""The legend of the map's shadings. It lies beside the scrollbar, so it never covers the map."""

import tkinter as tk
from collections.abc import Mapping

from PIL import Image, ImageColor

from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Tooltip

_HEIGHT = 18
_SWATCH_ROOM = 28
_LEAST_SCROLLBAR = 60


class Legend(tk.Canvas):
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, highlightthickness=0, takefocus=False)
        self.configure(width=1, height=theme.px(_HEIGHT), background=theme.colours.panel)
        self._theme = theme
        self._shown: object = None
        self._tooltip = Tooltip(self, "")

    def show(self, colours: Mapping[str, str], floor: str, width: int) -> None:
        """Show each label's colour over the floor's. Labels are shortened to fit in `width`."""
        if (colours, floor, width) == self._shown:
            return
        self._shown, theme, px = (colours, floor, width), self._theme, self._theme.px
        labels = [label[:1].upper() + label[1:] for label in colours]
        needed = sum(theme.width_of(label, theme.fine) for label in labels)
        room = max(0, width - px(_LEAST_SCROLLBAR) - px(_SWATCH_ROOM) * len(labels))
        self._tooltip.text = "\n".join(labels) if needed > room else ""
        self.delete("all")
        x, y = 0, px(_HEIGHT) // 2
        for label, colour in zip(labels, colours.values(), strict=True):
            text = theme.fitted(
                label, theme.fine, theme.width_of(label, theme.fine) * room // needed
            )
            swatch = x + px(10), y - px(5), x + px(20), y + px(5)
            self.create_rectangle(swatch, fill=_over(floor, colour), outline=theme.colours.muted)
            item = self.create_text(x + px(25), y, anchor="w", text=text, font=theme.fine)
            self.itemconfigure(item, fill=theme.colours.text)
            x += px(_SWATCH_ROOM) + theme.width_of(text, theme.fine)
        self.configure(width=x + px(6) if labels else 1)


def _over(ground: str, tint: str) -> str:
    below, above = (Image.new("RGBA", (1, 1), ImageColor.getrgb(c)) for c in (ground, tint))
    return "#" + Image.alpha_composite(below, above).tobytes()[:3].hex()
