"""Open a window, or say why there can be none. Tk is imported only here and below."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible
from mapkit.play.controller import Controller
from mapkit.tasks.load import Loader
from mapkit_editor import remedies

if TYPE_CHECKING:
    import tkinter as tk


class NoWindowError(MapkitError):
    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}: {remedy}")
        self.cause, self.remedy = cause, remedy


def open_root() -> "tk.Tk":
    try:
        import tkinter as tk
    except ImportError:
        raise NoWindowError("this Python has no Tk", remedies.for_missing_tk()) from None
    from mapkit_editor.ui.compat import ask_for_real_pixels

    ask_for_real_pixels()
    try:
        return tk.Tk(className="mapkit")
    except tk.TclError as error:
        raise _explained(str(error)) from None


def _explained(tk_message: str) -> NoWindowError:
    summary = visible(tk_message.partition("\n")[0].partition(" in the following")[0])
    if "display" not in summary:
        return NoWindowError(f"Tk cannot start ({summary})", remedies.for_broken_tk())
    name = visible(os.environ.get("DISPLAY", ""))
    cause = f"the display {name} cannot be opened" if name else "there is no display"
    return NoWindowError(cause, remedies.for_no_display())


def play_in_window(
    controller: Controller, echo: Callable[[str], None], tell: Callable[[str], None]
) -> None:
    """Play in a window. `echo` prints the move counter, and `tell` the notices about sprites."""
    root = open_root()
    from mapkit_editor.ui.play.window import PlayWindow

    window = PlayWindow(root, controller, echo, tell)
    _run(root, window.close)
    if window.failure:
        raise window.failure


def edit_in_window(loader: Loader, paths: Sequence[str], level: int | None = None) -> None:
    from mapkit_editor.model.session import Session

    session = Session(loader)
    failures = session.start_with(paths, level)
    root = open_root()
    from mapkit_editor.ui.window import EditorWindow

    _run(root, EditorWindow(root, session, failures).abandon)


def _run(root: "tk.Tk", leave: Callable[[], None]) -> None:
    """Run until the window closes. A signal calls `leave` from the event loop, not mid-callback."""
    caught: list[int] = []

    def on_signal(number: int, frame: object) -> None:
        caught.append(number)
        root.after_idle(leave)

    for number in (signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if os.name == "posix" else [])):
        signal.signal(number, on_signal)
    root.mainloop()
    if caught:
        sys.exit(128 + caught[0])
