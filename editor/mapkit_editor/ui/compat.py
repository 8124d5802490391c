"""The differences between Tk 8.6 and 9, and between X11, macOS and Windows."""

import io
import os
import re
import subprocess
import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from tkinter import font, ttk
from typing import TypeAlias

from PIL import Image

Event: TypeAlias = "tk.Event[tk.Misc]"

_SHIFT = 0x1
_CONTROL = 0x4
_COMMAND = 0x8  # on macOS only; X11 has Alt there

SIGNS = {
    "exclam": "!", "quotedbl": '"', "numbersign": "#", "dollar": "$", "percent": "%",
    "ampersand": "&", "apostrophe": "'", "parenleft": "(", "parenright": ")", "asterisk": "*",
    "plus": "+", "comma": ",", "minus": "-", "period": ".", "slash": "/", "colon": ":",
    "semicolon": ";", "less": "<", "equal": "=", "greater": ">", "question": "?", "at": "@",
    "bracketleft": "[", "backslash": "\\", "bracketright": "]", "asciicircum": "^",
    "underscore": "_", "grave": "`", "braceleft": "{", "bar": "|", "braceright": "}",
    "asciitilde": "~",
}  # fmt: skip
"""The punctuation keys. Tk 8.6 reports X11's name for each, and Tk 9 the sign itself."""

_KEY_NAMES = {sign: name for name, sign in SIGNS.items()} | {"ISO_Left_Tab": "Tab"}
_FAMILIES = ("Segoe UI", "Inter", "Ubuntu", "Noto Sans", "Cantarell", "Liberation Sans")
_FIXED_BOLD_SIZES = (13, 15, 18, 26, 30, 36, 54)  # three bitmaps, and whole multiples of them


def ask_for_real_pixels() -> None:
    """Declare the process DPI-aware. Otherwise Windows scales the window up and blurs it."""
    if sys.platform == "win32":
        import ctypes

        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)


def is_mac(widget: tk.Misc) -> bool:
    return bool(widget.tk.call("tk", "windowingsystem") == "aqua")


def is_x11(widget: tk.Misc) -> bool:
    return bool(widget.tk.call("tk", "windowingsystem") == "x11")


def on_mac_quit(root: tk.Tk, handler: Callable[[], None]) -> None:
    """Route macOS's Quit through `handler`. Otherwise it ends the program without asking."""
    root.createcommand("::tk::mac::Quit", handler)


def screen_scale(root: tk.Misc) -> float:
    """Return the number of screen pixels per logical pixel."""
    for name in ("MAPKIT_SCALE", "GDK_SCALE"):
        with suppress(KeyError, ValueError):
            return min(4, max(1, float(os.environ[name])))
    dpi = root.winfo_fpixels("1i")
    if is_x11(root):
        # X11 desktops report 96 dpi for any screen, and put the real value in Xft.dpi.
        with suppress(OSError, subprocess.SubprocessError):
            resources = subprocess.run(["xrdb", "-query"], capture_output=True, timeout=2).stdout
            if found := re.search(rb"Xft\.dpi:\s*(\d+)", resources):
                dpi = int(found[1])
    return max(1, round(4 * dpi / 96) / 4)


def font_families(root: tk.Misc) -> tuple[str, str]:
    """Choose the font families for ordinary text and for fixed-width text.

    Without Xft, as in uv's Python on Linux, outline fonts are jagged and show anything beyond
    Latin-1 as garbage. The bitmap font `fixed` is sharp, and every X server has it.
    """
    installed = font.families(root)
    # Only Xft has capitals in its families' names. Not every Tk can say whether it has Xft.
    if is_x11(root) and all(name == name.lower() for name in installed):
        return "fixed", "fixed"
    usual, fixed = (
        str(root.tk.call("font", "actual", name, "-family"))
        for name in ("TkDefaultFont", "TkFixedFont")
    )
    return next((name for name in _FAMILIES if name in installed), usual), fixed


def bold_font(family: str, pixels: int) -> tuple[str, int, str]:
    """A bold font of that height. `fixed` is smudged at any size that it was not drawn in."""
    if family == "fixed":
        pixels = min(_FIXED_BOLD_SIZES, key=lambda size: abs(size - pixels))
    return family, -pixels, "bold"


def without_focus_ring(widget: tk.Misc, style: str) -> str:
    """Derive a ttk style with no room for a focus ring, which Tk 9 adds to a `Toolbutton`."""
    derived = f"Ringless.{style}"
    ttk.Style(widget).configure(derived, focusthickness=0)
    return derived


def dialog_path(answer: str | tuple[()]) -> str | None:
    """The path that a system's file dialog gave, if any. On Windows, Tk spells it with `/`."""
    return os.path.normpath(answer) if answer else None


def key_name(event: Event) -> str:
    """A key's X11 name, such as `plus` or `Return`, on any Tk. A letter is in lower case."""
    key = event.keysym
    return _KEY_NAMES.get(key, key.lower() if len(key) == 1 else key)


def holds_shift(event: Event) -> bool:
    return bool(int(event.state) & _SHIFT)


def holds_command(event: Event) -> bool:
    """Whether Ctrl is held, or Command on macOS. With Tab it is Ctrl there too."""
    mac = isinstance(event.widget, tk.Misc) and is_mac(event.widget)
    return bool(int(event.state) & (_COMMAND if mac and key_name(event) != "Tab" else _CONTROL))


def holds_alt(event: Event) -> bool:
    """Whether Alt is held, which opens the menus. Always False on macOS."""
    mask = {"win32": 0x20000, "darwin": 0}.get(sys.platform, 0x8)
    return bool(int(event.state) & mask)


def chord(event: Event) -> str:
    """A key as the command table spells it, such as `Ctrl+Shift+z`, whatever Caps Lock says."""
    key = key_name(event)
    # Many keyboards need Shift to type a digit or a sign, so there it does not count.
    shifted = holds_shift(event) and ((len(key) == 1 and key.isalpha()) or key[:1].isupper())
    key = f"Shift+{key}" if shifted else key
    return f"Ctrl+{key}" if holds_command(event) else key


def other_buttons(widget: tk.Misc) -> tuple[int, int]:
    """The numbers of the middle and the right button."""
    return (3, 2) if is_mac(widget) and tk.TkVersion < 8.7 else (2, 3)


def bind_wheel(widget: tk.Misc, handler: Callable[[Event, float, float], None]) -> None:
    """Bind the mouse wheel. `handler` gets the notches turned right and down."""
    unit = 1 if is_mac(widget) and tk.TkVersion < 8.7 else 120
    widget.bind("<MouseWheel>", lambda event: handler(event, 0, -event.delta / unit))
    if tk.TkVersion >= 8.7:

        def on_touchpad(event: Event) -> None:
            across, down = widget.tk.splitlist(
                widget.tk.call("tk::PreciseScrollDeltas", event.delta)
            )
            handler(event, -int(across) / 60, -int(down) / 60)

        widget.bind("<TouchpadScroll>", on_touchpad)
    else:
        widget.bind("<Button-4>", lambda event: handler(event, 0, -1))
        widget.bind("<Button-5>", lambda event: handler(event, 0, 1))


def photo(widget: tk.Misc, image: Image.Image) -> tk.PhotoImage:
    """Convert an image for Tk. The caller must keep a reference to the result.

    This avoids Pillow's ImageTk, which is broken on some Pythons.
    """
    stream = io.BytesIO()
    if image.mode == "RGB":
        image.save(stream, "PPM")
    else:
        image.save(stream, "PNG", compress_level=0)
    return tk.PhotoImage(master=widget, data=stream.getvalue())
