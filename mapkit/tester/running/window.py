"""A program's window: what it shows, and what a person could do to it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from Xlib import XK, X, Xatom, error
from Xlib.protocol import event

_PIXEL_BYTES = 4
_SAMPLED_ROWS = 16
_LARGEST_PICTURE = (1920, 1080)
_TOP_TILES = 4
"""How many rows of tiles are compared: the corridor's, with room for a status bar above it."""


class Picture(NamedTuple):
    width: int
    height: int
    pixels: bytes

    def rows(self) -> Any:
        import numpy as np

        return np.frombuffer(self.pixels, np.uint32).reshape(self.height, self.width)


class Window:
    """An X window. It may close at any moment, after which its methods see and do nothing."""

    def __init__(self, display: Any, window: Any, width: int, height: int, private: bool) -> None:
        self.width, self.height = width, height
        self._display, self._window, self._private = display, window, private

    def picture(self, whole: bool = False) -> Picture | None:
        """What the window shows. Of a very large one that is the top left, unless `whole`."""
        size = self.width, self.height
        width, height = size if whole else map(min, size, _LARGEST_PICTURE)
        pixels = self._pixels(0, width, height)
        return Picture(width, height, pixels) if pixels else None

    def is_blank(self) -> bool:
        """Whether a sample of the window's rows is all one colour, as it is while a game loads."""
        width, height = map(min, (self.width, self.height), _LARGEST_PICTURE)
        colour = self._pixels(0, 1, 1)
        rows = range(0, height, max(1, height // _SAMPLED_ROWS))
        return bool(colour) and all(self._pixels(row, width, 1) == colour * width for row in rows)

    def title(self) -> object:
        with suppress(error.XError):
            name = self._top_level().get_full_property(Xatom.WM_NAME, X.AnyPropertyType)
            return name and name.value
        return None

    def _top_level(self) -> Any:
        """The window that a window manager deals with. Tk, for one, wraps its own in another."""
        window = self._window
        with suppress(error.XError):
            while not window.get_wm_protocols():
                tree = window.query_tree()
                if tree.parent == tree.root:
                    break
                window = tree.parent
        return window

    def _pixels(self, top: int, width: int, height: int) -> bytes:
        try:
            data = self._window.get_image(0, top, width, height, X.ZPixmap, 0xFFFFFF).data
        except error.XError:
            return b""
        pixels = data.encode() if isinstance(data, str) else data
        return pixels if len(pixels) == width * height * _PIXEL_BYTES else b""

    def hold(self, keys: Sequence[str], seconds: float) -> None:
        """Press keys, named as in `X11/keysymdef.h`, and release them after that time."""
        codes = [self._display.keysym_to_keycode(XK.string_to_keysym(key)) for key in keys]
        if self._private and self._display.has_extension("XTEST"):
            self._hold_on_keyboard(codes, seconds)
        else:
            self._hold_in_window(codes, seconds)

    def _hold_on_keyboard(self, codes: list[int], seconds: float) -> None:
        self._top_level().set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        for code in codes:
            self._display.xtest_fake_input(X.KeyPress, code)
        # The server times the release. If mapkit did, a delay here would make the key repeat.
        for index, code in enumerate(codes):
            self._display.xtest_fake_input(X.KeyRelease, code, 0 if index else int(seconds * 1000))
        self._display.sync()

    def _hold_in_window(self, codes: list[int], seconds: float) -> None:
        """Send the keys to the window itself. XTEST would follow the focus, which the user may
        move.
        """
        for kind, pause in ((event.KeyPress, seconds), (event.KeyRelease, 0)):
            place = dict.fromkeys(("root_x", "root_y", "event_x", "event_y", "child", "state"), 0)
            # GLFW drops a key whose time is no later than the last one's.
            now = int(time.monotonic() * 1000) % (1 << 32)
            root = self._display.screen().root
            for code in codes:
                key = kind(
                    detail=code, time=now, root=root, window=self._window, same_screen=1, **place
                )
                self._window.send_event(key)
            self._display.sync()
            time.sleep(pause)

    def ask_to_close(self) -> bool:
        """Do what the close button does. False if the window does not take such a request."""
        protocols, delete = map(self._display.get_atom, ("WM_PROTOCOLS", "WM_DELETE_WINDOW"))
        with suppress(error.XError):
            window = self._top_level()
            if delete not in window.get_wm_protocols():
                return False
            data = (32, [delete, X.CurrentTime, 0, 0, 0])
            request = event.ClientMessage(window=window, client_type=protocols, data=data)
            window.send_event(request)
            self._display.sync()
        return True

    def cover_briefly(self) -> None:
        """Cover the window with a child window. Under any other, a compositor keeps the picture."""
        cover = self._window.create_window(
            0, 0, self.width, self.height, 0, X.CopyFromParent, background_pixel=0
        )
        cover.map()
        cover.destroy()
        self._display.sync()


def moved_to(before: Picture | None, after: Picture | None, column: int, columns: int) -> bool:
    """Whether that column of tiles changed near the top, and those beside it hardly did."""
    import numpy as np

    if not (before and after and before[:2] == after[:2]):
        return False
    different = (before.rows() != after.rows())[: _TOP_TILES * before.width // columns]
    changed = [int(part.sum()) for part in np.array_split(different, columns, axis=1)]
    return changed[column] > 4 * max(changed[column - 1], changed[column + 1])


def drawn_again(before: Picture, after: Picture | None) -> bool:
    """Whether most of the picture is back. It need not be equal, since games are animated."""
    import numpy as np

    if not (after and before[:2] == after[:2]):
        return False
    old, new = before.rows(), after.rows()
    colours, counts = np.unique(new, return_counts=True)
    background = colours[counts.argmax()]
    drawn = old != background
    return bool((drawn & (new == background)).sum() <= drawn.sum() / 2)
