"""The look of every window: a restyled `clam`, light or dark, at the screen's scale."""

import tkinter as tk
from tkinter import font, ttk
from typing import Any, NamedTuple

from PIL import Image

from mapkit.core.art import Pen
from mapkit.render.pen import draw_sprite
from mapkit.render.shared_art import shade
from mapkit_editor.ui.compat import Event, bold_font, font_families, photo, screen_scale


class Colours(NamedTuple):
    panel: str
    field: str
    stage: str
    line: str
    hover: str
    text: str
    muted: str
    accent: str
    chosen: str
    good: str
    warning: str
    error: str
    banner: str
    menu: str


LIGHT = Colours(
    panel="#f7f8fa",
    field="#ffffff",
    stage="#dfe3ea",
    line="#d0d5de",
    hover="#e7eaf0",
    text="#20242f",
    muted="#677085",
    accent="#2570d8",
    chosen="#d6e5fb",
    good="#17803d",
    warning="#a85c00",
    error="#cc2b2b",
    banner="#fff3d1",
    menu="#ffffff",
)
DARK = Colours(
    panel="#242833",
    field="#1c1f28",
    stage="#15171e",
    line="#3a4050",
    hover="#323847",
    text="#e6e9f0",
    muted="#98a1b5",
    accent="#3d82e6",
    chosen="#2b4470",
    good="#58d08a",
    warning="#f3b34c",
    error="#ff7b72",
    banner="#4a3d1c",
    menu="#323847",
)

Font = tuple[str, int] | tuple[str, int, str]

_LONGEST_LINE = 200


class Theme:
    def __init__(self, root: tk.Tk, dark: bool) -> None:
        self.root = root
        self.scale = screen_scale(root)
        self.colours = DARK if dark else LIGHT
        self._style = ttk.Style(root)
        self._style.theme_use("clam")
        family, fixed = font_families(root)
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont", "TkIconFont"):
            font.nametofont(name, root).configure(family=family, size=-self.px(13))
        self.body = (family, -self.px(13))
        self.bold = bold_font(family, self.px(13))
        self.fine = (family, -self.px(11))
        self.fixed = (fixed, -self.px(12))
        self.small = bold_font(family, self.px(11))
        self.large = bold_font(family, self.px(17))
        self.huge = bold_font(family, self.px(26))
        self._ticks = [tk.PhotoImage(master=root), tk.PhotoImage(master=root)]
        self._widths: dict[tuple[str, Font], int] = {}
        self._lay_out()
        self.switch(dark)
        # On X11 this key would go to the start of the line.
        root.bind_class("TEntry", "<Control-a>", _select_all)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def width_of(self, text: str, face: Font) -> int:
        if (text, face) not in self._widths:
            self._widths[text, face] = int(self.root.tk.call("font", "measure", face, text))
        return self._widths[text, face]

    def fitted(self, text: str, face: Font, width: int) -> str:
        """Shorten the text with an ellipsis until it fits in `width` pixels."""
        if not text or (len(text) <= _LONGEST_LINE and self.width_of(text, face) <= width):
            return text
        text = text[:_LONGEST_LINE]
        while text and (needed := self.width_of(f"{text}...", face)) > width:
            text = text[: min(len(text) - 1, max(0, len(text) * width // needed + 1))]
        return f"{text.rstrip()}..."

    def switch(self, dark: bool) -> None:
        self.colours = DARK if dark else LIGHT
        self._style_text()
        self._style_buttons()
        self._style_fields()
        self._colour_plain_widgets()

    def _lay_out(self) -> None:
        style = self._style
        style.element_create("Tick", "image", self._ticks[0], ("selected", self._ticks[1]))
        tick = _part("Tick", side="left"), _part("Checkbutton.label", side="left")
        style.layout("TCheckbutton", [_part("Checkbutton.focus", *tick)])
        for way in ("Vertical", "Horizontal"):
            trough = _part(f"{way}.Scrollbar.trough", _part(f"{way}.Scrollbar.thumb"))
            style.layout(f"{way}.TScrollbar", [trough])

    def _flat(self, name: str, colour: str, edge: str | None = None, **more: Any) -> None:
        self._style.configure(
            name,
            background=colour,
            lightcolor=colour,
            darkcolor=colour,
            bordercolor=edge or colour,
            **more,
        )

    def _flat_states(self, name: str, *states: tuple[str, str]) -> None:
        shades = list(states)
        self._style.map(name, background=shades, lightcolor=shades, darkcolor=shades)

    def _style_text(self) -> None:
        style, c = self._style, self.colours
        self._flat(
            ".", c.panel, c.line, foreground=c.text, focuscolor=c.accent, troughcolor=c.panel
        )
        style.configure(".", selectbackground=c.chosen, selectforeground=c.text, font=self.body)
        style.map(
            ".",
            background=[],
            foreground=[("disabled", c.muted)],
            selectbackground=[],
            selectforeground=[],
        )
        style.configure("Line.TFrame", background=c.line)
        style.configure("Stage.TFrame", background=c.stage)
        for name, colour in (
            ("Muted", c.muted),
            ("Good", c.good),
            ("Warning", c.warning),
            ("Error", c.error),
        ):
            style.configure(f"{name}.TLabel", foreground=colour)
        style.configure("Heading.TLabel", foreground=c.text, font=self.bold)
        style.configure(
            "Key.TLabel", background=c.hover, font=self.bold, padding=(self.px(6), self.px(1))
        )
        style.configure("Tip.TLabel", background=c.text, foreground=c.panel, padding=self.px(5))
        style.configure("Tip.TLabel", wraplength=self.px(360))
        for kind in ("TFrame", "TLabel"):
            style.configure(f"Banner.{kind}", background=c.banner)

    def _style_buttons(self) -> None:
        style, c, px = self._style, self.colours, self.px
        self._flat("TButton", c.field, c.line, padding=(px(12), px(5)), width=-6, relief="raised")
        self._flat_states(
            "TButton", ("disabled", c.panel), ("pressed", c.chosen), ("active", c.hover)
        )
        style.map("TButton", bordercolor=[("focus", c.accent)])
        style.configure("Small.TButton", padding=(px(8), 0), width=0)
        self._flat(
            "Accent.TButton", c.accent, foreground="#ffffff", font=self.bold, focuscolor="#ffffff"
        )
        self._flat_states(
            "Accent.TButton", ("disabled", c.hover), ("active", shade(c.accent, -0.12))
        )
        style.map("Accent.TButton", bordercolor=[("disabled", c.hover)])
        style.configure(
            "Menu.TButton", padding=(px(12), px(8)), font=self.bold, focuscolor=c.accent
        )
        self._flat_states(
            "Menu.TButton", ("disabled", c.panel), ("focus", c.accent), ("active", c.hover)
        )
        style.map("Menu.TButton", foreground=[("disabled", c.muted), ("focus", "#ffffff")])
        self._flat("Toolbutton", c.panel, padding=px(5), relief="flat")
        self._flat_states(
            "Toolbutton", ("disabled", c.panel), ("selected", c.chosen), ("active", c.hover)
        )
        style.map("Toolbutton", relief=[])
        style.configure("Segment.Toolbutton", anchor="center")
        style.configure("Link.Toolbutton", foreground=c.accent, anchor="w", padding=(px(6), px(3)))
        style.map("TCheckbutton", background=[])
        for ticked, image in enumerate(self._ticks):
            image.blank()
            picture = photo(self.root, self._tick(bool(ticked)))
            self.root.tk.call(image, "copy", picture)

    def _tick(self, ticked: bool) -> Image.Image:
        c = self.colours

        def draw(pen: Pen) -> None:
            pen.box(
                (10, 10, 90, 90),
                c.accent if ticked else c.field,
                16,
                c.accent if ticked else c.muted,
            )
            if ticked:
                pen.line([(28, 52), (44, 68), (73, 34)], "#ffffff", 12)

        return draw_sprite(draw, self.px(18)).crop((0, 0, self.px(24), self.px(18)))

    def _style_fields(self) -> None:
        style, c, px = self._style, self.colours, self.px
        for name in ("TEntry", "TCombobox", "TSpinbox"):
            self._flat(name, c.field, c.line, fieldbackground=c.field, padding=px(4))
            style.configure(name, insertcolor=c.text, arrowcolor=c.muted, arrowsize=px(13))
            edge = [("invalid", c.error), ("focus", c.accent)]
            style.map(
                name,
                bordercolor=edge,
                lightcolor=edge,
                fieldbackground=[],
                background=[],
                foreground=[],
            )
        style.configure("Small.TEntry", padding=px(2))
        thumb = shade(c.line, 0.12 if c is DARK else -0.15)
        self._flat("TScrollbar", thumb, c.stage, troughcolor=c.stage, gripcount=0, arrowsize=px(11))
        self._flat_states("TScrollbar", ("disabled", c.stage), ("active", c.muted))

    def _colour_plain_widgets(self) -> None:
        """Colour the menus and drop-down lists, which ttk does not theme."""
        c = self.colours
        self.root.configure(background=c.panel)
        menus = {
            "background": c.panel,
            "foreground": c.text,
            "activeBackground": c.chosen,
            "activeForeground": c.text,
            "disabledForeground": c.muted,
            "selectColor": c.text,
            "relief": "flat",
            "activeBorderWidth": 0,
        }
        for option, value in menus.items():
            self.root.option_add(f"*Menu.{option}", value)
        lists = {
            "background": c.field,
            "foreground": c.text,
            "selectBackground": c.chosen,
            "selectForeground": c.text,
        }
        for option, value in lists.items():
            self.root.option_add(f"*TCombobox*Listbox.{option}", value)


def _select_all(event: Event) -> str:
    event.widget.event_generate("<<SelectAll>>")
    return "break"


def _part(element: str, *children: Any, **placing: str) -> Any:
    """One element of a ttk layout."""
    return element, {"sticky": "nswe", **placing, **({"children": children} if children else {})}


def divider(parent: tk.Misc, horizontal: bool = True) -> ttk.Frame:
    """Make a dividing line, one pixel thick."""
    height, width = (1, 0) if horizontal else (0, 1)
    return ttk.Frame(parent, style="Line.TFrame", height=height, width=width)


def set_text(label: ttk.Label, text: str) -> None:
    """Set a label's text only if it differs, since each `configure` redoes the layout."""
    if str(label["text"]) != text:
        label.configure(text=text)
