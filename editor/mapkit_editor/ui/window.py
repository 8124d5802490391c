"""The editor's window: it joins a session to its commands and its widgets."""

import os
import re
import tkinter as tk
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from types import TracebackType

from mapkit.core.errors import MapkitError
from mapkit.core.words import sentence, visible
from mapkit_editor.model import recovery
from mapkit_editor.model.session import Session
from mapkit_editor.model.storage import UndeclaredGameError
from mapkit_editor.ui.commands import table
from mapkit_editor.ui.commands.command import Commands, key_label
from mapkit_editor.ui.commands.files import Files
from mapkit_editor.ui.commands.playing import Playing
from mapkit_editor.ui.commands.search import CommandSearch
from mapkit_editor.ui.compat import Event, chord, holds_alt, is_mac, on_mac_quit
from mapkit_editor.ui.dialogs.dialog import ask, is_dialog_open, keep_focus_in_dialog
from mapkit_editor.ui.dialogs.help import show_keys
from mapkit_editor.ui.main_area import MainArea
from mapkit_editor.ui.menubar import MenuBar
from mapkit_editor.ui.panels.palette import tile_keys
from mapkit_editor.ui.theme import Theme, divider
from mapkit_editor.ui.toolbar import Toolbar
from mapkit_editor.ui.top_level import set_up, shut

_USUAL_SIZE, _LEAST_SIZE = (1280, 800), (800, 500)
_TICK_MS = 30
_TICKS_A_DISK_CHECK = 30
_TICKS_BEFORE_THE_FOLDER = 4
_TEXT_FIELD_KEYS = ("Ctrl+a", "Ctrl+c", "Ctrl+x", "Ctrl+v", "Ctrl+h", "Ctrl+k", "Ctrl+d")


class EditorWindow:
    def __init__(self, root: tk.Tk, session: Session, failures: Sequence[MapkitError] = ()) -> None:
        """`failures` are the errors from opening the files that the command line named."""
        self.root, self.session = root, session
        self.theme = theme = Theme(root, session.preferences.dark)
        self.files = Files(session, theme, self._shut)
        self.playing = Playing(
            session, theme, self.files.save_all, lambda: self.main_area.take_focus()
        )
        menus = table.menus(
            session, self.files, theme, self.playing, self._show_keys, self._search_commands
        )
        self.commands = Commands(menus, session, self.dispatch, lambda: bool(self.playing.player))
        self._failures = failures
        self._reported: set[str] = set()
        self._ticks = 0
        self._closed = self._reporting = False
        width, height = session.window_size or _USUAL_SIZE
        size = max(width, _LEAST_SIZE[0]), max(height, _LEAST_SIZE[1])
        self._icon = set_up(root, theme, size, _LEAST_SIZE)
        self._build()
        root.protocol("WM_DELETE_WINDOW", self._ask_to_quit)
        on_mac_quit(root, self._ask_to_quit)
        root.report_callback_exception = self._report_bug
        root.bind("<Key>", self._on_key)
        root.bind("<FocusIn>", lambda event: keep_focus_in_dialog(root))
        root.bind("<Map>", self._on_map)
        self._tick()

    def dispatch(self, action: Callable[[], object]) -> None:
        if view := self.main_area.view:
            view.finish()
        try:
            action()
        except MapkitError as error:
            ask(self.theme, "That did not work", sentence(error))
        if not self._closed:
            self._refresh()
            if not self.playing.player:
                self.main_area.take_focus()

    def abandon(self) -> None:
        """Close without asking, as on a signal. Unsaved work is offered at the next start."""
        self.session.shut(keep_work=True)
        self._shut()

    def _build(self) -> None:
        theme, session = self.theme, self.session
        self._is_dark = session.preferences.dark
        self.menu_bar = MenuBar(theme, self.commands, session)
        self.root.configure(menu=self.menu_bar)
        self.toolbar, self._divider = Toolbar(self.root, theme, self.commands), divider(self.root)
        self.main_area: MainArea = MainArea(theme, session, self.commands, self.files, self.playing)
        self.toolbar.pack(fill="x")
        self._divider.pack(fill="x")
        self.main_area.pack(fill="both", expand=True)
        self.main_area.bind("<Configure>", lambda event: self._note_size(), add=True)

    def _note_size(self) -> None:
        width, height, scale = self.root.winfo_width(), self.root.winfo_height(), self.theme.scale
        self.session.window_size = round(width / scale), round(height / scale)

    def _search_commands(self) -> None:
        if command := CommandSearch(self.theme, self.commands).choose():
            self.commands.run(command.name)

    def _show_keys(self) -> None:
        mac = is_mac(self.root)
        sections = {
            title: [(c.label.rstrip("."), key_label(c, mac)) for g in groups for c in g if c.keys]
            for title, groups in self.commands.menus.items()
        }
        show_keys(self.theme, {"On the map": table.GESTURES, **sections})

    def _ask_to_quit(self) -> None:
        if not is_dialog_open(self.root):  # a dialog must be answered first
            self.commands.run("quit")

    def _on_map(self, event: Event) -> None:
        if event.widget is self.root:
            self.root.unbind("<Map>")
            self.root.focus_force()  # no window manager may be there to do it
            self.main_area.take_focus()
            self.root.after(50, self._greet)

    def _greet(self) -> None:
        undeclared = [each for each in self._failures if isinstance(each, UndeclaredGameError)]
        if failures := [each for each in self._failures if each not in undeclared]:
            ask(self.theme, "Some files did not open", "\n".join(map(sentence, failures)))
        for each in undeclared:
            self.dispatch(partial(self.files.open_path, each.path))
            if not self.session.find(each.path):  # the user has declined, so ask no more
                break
        if recovery.orphans():
            self.dispatch(self.files.offer_recovery)
        if problem := self.session.preferences.problem:
            text = f"{problem}.\n\nWhile you keep the file, no change of preferences is remembered."
            if ask(self.theme, "Your preferences", text, ("Keep it", "Replace it")) == "Replace it":
                self.session.preferences.replace_stored()

    def _on_key(self, event: Event) -> str | None:
        key, space = chord(event), self.session.current
        if holds_alt(event):
            return None
        if isinstance(event.widget, ttk.Entry):
            if key in ("Return", "Escape") and not self.playing.player:
                self.main_area.take_focus()
            if key in _TEXT_FIELD_KEYS or not re.match(r"Ctrl\+|(Shift\+)?F\d", key):
                return None
        if command := self.commands.for_key(key):
            self.commands.run(command.name)
            return "break"
        if space and not self.playing.player:
            if key == "Escape":
                space.gesture.cancel()
            elif tile := tile_keys(space).get(event.char if key.startswith("KP_") else key):
                space.choose_tile(tile)
            self._refresh()
        return None

    def _tick(self) -> None:
        self.root.after(_TICK_MS, self._tick)
        self._ticks += 1
        if self._reporting:
            return
        session = self.session
        for space in session.spaces:
            space.poll()
            # The map must not change under an open dialog.
            if self._ticks % _TICKS_A_DISK_CHECK == 0 and not is_dialog_open(self.root):
                space.watch_disk(session.loader)
        if session.folder and self._ticks > _TICKS_BEFORE_THE_FOLDER:
            session.folder.start()
        self._refresh()
        if (view := self.main_area.view) and not self.playing.player:
            view.poll()

    def _refresh(self) -> None:
        if self._is_dark != self.session.preferences.dark:
            self.theme.switch(self.session.preferences.dark)
            old = self.menu_bar, self.toolbar, self._divider, self.main_area
            self._build()
            for widget in old:
                widget.destroy()
        if self.root.title() != (title := self.session.title):
            self.root.title(title)
        self.main_area.refresh()
        self.toolbar.refresh()

    def _report_bug(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if os.environ.get("MAPKIT_DEBUG"):
            traceback.print_exception(error)
        if self._reporting or self._closed or repr(error) in self._reported:
            return
        self._reporting = True
        self._reported.add(repr(error))  # report it once, or it might recur at every tick
        try:
            self.session.copy_unsaved()
            text = f"{visible(repr(error))}\n\nYour maps are still open, and can be saved."
            ask(self.theme, "mapkit hit an internal error", text)
        finally:
            self._reporting = False

    def _shut(self) -> None:
        self._closed = True
        shut(self.root)
