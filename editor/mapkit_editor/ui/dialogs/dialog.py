"""The base class of modal dialogs, and the simple ones: a question, a name and a form."""

import re
import tkinter as tk
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from tkinter import ttk

from mapkit.core.errors import MapkitError
from mapkit.core.options import Option
from mapkit.core.words import sentence
from mapkit.play.menus import Field
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.form import Form


class Dialog(tk.Toplevel):
    """A modal dialog. Put widgets into `body`, then call `run`. The first button is the default."""

    def __init__(self, theme: Theme, title: str, buttons: Sequence[str]) -> None:
        super().__init__(theme.root, background=theme.colours.panel)
        self.withdraw()
        self.title(title)
        self.resizable(False, False)
        self.theme = theme
        self.buttons: dict[str, ttk.Button] = {}
        self.first_focus: tk.Misc | None = None
        self._answer: str | None = None
        self._check: Callable[[], object] = lambda: None

        frame = ttk.Frame(self, padding=theme.px(20), relief="solid", borderwidth=1)
        frame.pack(fill="both", expand=True)
        ttk.Label(frame, text=title, font=theme.large).pack(anchor="w", pady=(0, theme.px(10)))
        self.body = ttk.Frame(frame)
        self.body.pack(fill="both", expand=True)
        self.error = ttk.Label(frame, style="Error.TLabel", wraplength=theme.px(420))
        self.error.pack(fill="x", pady=theme.px(2))
        for label in buttons:
            style = "TButton" if self.buttons else "Accent.TButton"
            button = ttk.Button(frame, text=label, style=style, command=partial(self._press, label))
            button.pack(side="right", padx=(theme.px(8), 0))
            self.buttons[label] = button
        self.default_button = self.buttons[buttons[0]]
        self.bind("<Return>", lambda event: self._press_focused())
        self.bind("<KP_Enter>", lambda event: self._press_focused())
        self.bind("<Escape>", lambda event: self.destroy())
        # The grab sends the clicks on the other windows here.
        self.bind("<ButtonRelease>", lambda event: keep_focus_in_dialog(theme.root))
        self.bind("<FocusIn>", lambda event: keep_focus_in_dialog(theme.root))
        self.bind("<FocusOut>", lambda event: self._let_go())

    def run(self, check: Callable[[], object] = lambda: None) -> str | None:
        """Show the dialog, and return the label of the pressed button, or None for Esc.

        The default button first calls `check`, which keeps the dialog open by returning False or by
        raising an error to show.
        """
        root, self._check = self.theme.root, check
        below = root.grab_current()  # type: ignore[no-untyped-call]
        focus = (below or root).focus_lastfor()
        self.transient(below or root)
        self.update_idletasks()
        x = root.winfo_rootx() + (root.winfo_width() - self.winfo_reqwidth()) // 2
        y = root.winfo_rooty() + (root.winfo_height() - self.winfo_reqheight()) // 3
        x = min(x, self.winfo_screenwidth() - self.winfo_reqwidth())
        y = min(y, self.winfo_screenheight() - self.winfo_reqheight())
        self.geometry(f"+{max(0, x)}+{max(0, y)}")
        self.bind("<Map>", lambda event: self._take_over() if event.widget is self else None)
        self.deiconify()
        self.wait_window()
        with suppress(tk.TclError):  # the whole window may be gone
            if below:
                below.grab_set()
            (focus if focus and focus.winfo_exists() else root).focus_force()
        return self._answer

    def refuse(self, error: MapkitError) -> None:
        """Show why the default button did not close the dialog."""
        self.error.configure(text=sentence(error))

    def reclaim_focus(self) -> None:
        """Take the grab and the keyboard back, unless one of the dialog's own widgets has them."""
        if not self.winfo_viewable():
            return
        if not self.tk.call("grab", "current", self):
            with suppress(tk.TclError):  # another program may hold the pointer
                self.grab_set()
        if not f"{self.tk.call('focus')}.".startswith(f"{self}."):
            self.lift()
            last = self.focus_lastfor()
            last.focus_force() if last and last is not self else self._take_over()

    def _let_go(self) -> None:
        """Drop the grab with the focus. Under a grab, Tk hides that the main window got it."""
        if not self.tk.call("focus"):
            self.grab_release()

    def _take_over(self) -> None:
        with suppress(tk.TclError):  # another program may hold the pointer
            self.grab_set()
        (self.first_focus or self.default_button).focus_force()
        if isinstance(self.first_focus, ttk.Entry):
            stem = re.sub(r"\.\w+$", "", self.first_focus.get())  # a file's extension stays
            self.first_focus.selection_range(0, len(stem))
            self.first_focus.icursor(len(stem))

    def _press_focused(self) -> None:
        focused = self.focus_lastfor()
        (focused if isinstance(focused, ttk.Button) else self.default_button).invoke()

    def _press(self, label: str) -> None:
        try:
            if self.buttons[label] is self.default_button and self._check() is False:
                return
        except MapkitError as error:
            self.refuse(error)
            return
        self._answer = label
        self.destroy()


class FormDialog(Dialog):
    def __init__(self, theme: Theme, title: str, verb: str, options: Sequence[Option]) -> None:
        super().__init__(theme, title, (verb, "Cancel"))
        self.form = Form(self.body, theme, [Field.of(option) for option in options])
        self.form.pack(fill="x")


def is_dialog_open(root: tk.Misc) -> bool:
    return any(isinstance(child, Dialog) for child in root.children.values())


def keep_focus_in_dialog(root: tk.Misc) -> None:
    """Give the keyboard to the newest dialog. A window manager gives it to any clicked window."""
    for child in reversed(root.children.values()):
        if isinstance(child, Dialog):
            child.reclaim_focus()
            return


def ask(theme: Theme, title: str, text: str, buttons: Sequence[str] = ("OK",)) -> str | None:
    dialog = Dialog(theme, title, buttons)
    ttk.Label(dialog.body, text=text, wraplength=theme.px(440)).pack(anchor="w")
    return dialog.run()


def ask_name(theme: Theme, title: str, name: str, verb: str, use: Callable[[str], object]) -> None:
    """Ask for a name and pass it to `use`. If that raises, the dialog stays open with the error."""
    dialog = Dialog(theme, title, (verb, "Cancel"))
    entry = dialog.first_focus = ttk.Entry(dialog.body, width=36)
    entry.insert(0, name)
    entry.pack(fill="x")

    def check() -> None:
        if not entry.get().strip():
            raise MapkitError("type a name")
        use(entry.get().strip())

    dialog.run(check)
