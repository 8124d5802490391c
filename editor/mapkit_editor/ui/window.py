"""The editor's window: it holds the start page, a workspace or the player, and runs commands."""

import os
import tkinter as tk
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from tkinter import ttk
from types import TracebackType

from mapkit.core.errors import MapkitError
from mapkit.core.words import sentence, visible
from mapkit.tasks.load import Loader
from mapkit_editor.model.document import Document
from mapkit_editor.model.preferences import Preferences
from mapkit_editor.model.recovery import Recovery
from mapkit_editor.ui import chrome
from mapkit_editor.ui.commands import BY_KEY, COMMANDS, Command
from mapkit_editor.ui.compat import Event, chord, holds_alt
from mapkit_editor.ui.dialogs.dialog import ask
from mapkit_editor.ui.files import Files
from mapkit_editor.ui.frame import set_up, shut
from mapkit_editor.ui.palette import TILE_KEYS
from mapkit_editor.ui.play.player import Player
from mapkit_editor.ui.start import StartPage
from mapkit_editor.ui.theme import Theme, rule
from mapkit_editor.ui.workspace import Workspace

_TICK_MS = 30
_TICKS_A_DISK_CHECK = 30
_WHILE_TYPING = ("save", "save-as", "play", "quit", "shortcuts")


class EditorWindow:
    def __init__(self, root: tk.Tk, loader: Loader, document: Document | None) -> None:
        self.root = root
        self.preferences: Preferences = Preferences.load()
        self.theme = Theme(root, self.preferences.dark)
        self.files: Files = Files(self, loader)
        self.recovery = Recovery()
        self.workspace: Workspace | None = None
        self.start: StartPage | None = None
        self.player: Player | None = None
        self._ticks = 0
        self._closed = self._reporting = False
        self._icon = set_up(root, self.theme, (1280, 800), least=(920, 600))
        self._rule = rule(root)
        self._rule.pack(fill="x")
        self._build_chrome()
        root.protocol("WM_DELETE_WINDOW", lambda: self.run("quit"))
        root.report_callback_exception = self._report_bug
        root.bind("<Key>", self._on_key)
        root.bind("<Map>", self._on_map)
        self.show(document)
        self._tick()

    @property
    def space(self) -> Workspace:
        """For commands, which run only while there is one."""
        assert self.workspace
        return self.workspace

    def show(self, document: Document | None) -> None:
        """Open a document, or with None the start page."""
        self.stop_playing()
        for page in filter(None, (self.workspace, self.start)):
            page.destroy()
        self.workspace = self.start = None
        self.recovery.discard()
        if document:
            self.workspace = Workspace(self.root, self.theme, document, self.preferences.grid)
            if document.path and document.disk_stamp:
                self.preferences.remember(document.path)
        else:
            self.start = self._start_page()
        self._page.pack(fill="both", expand=True)
        self._page.take_focus()
        self._refresh()

    def start_playing(self, player: Player) -> None:
        self.player = player
        self.space.banner.place_forget()
        player.place(x=0, y=0, relwidth=1, relheight=1)
        player.take_focus()

    def stop_playing(self) -> None:
        if self.player:
            self.player.destroy()
            self.player = None
            self.space.take_focus()

    def can_run(self, command: Command) -> bool:
        if command.needs != "nothing" and self.workspace is None:
            return False
        if command.needs == "the workspace" and self.player:
            return False
        return command.possible is None or command.possible(self)

    def run(self, name: str) -> None:
        command = COMMANDS[name]
        if self.workspace:
            self.workspace.gestures.finish()
        if self.can_run(command):
            self.guarded(lambda: command.action(self))()
        elif self.workspace and not self.player:
            self.workspace.status.flash(f"{command.label.rstrip('.')} is not possible here.")

    def guarded(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, with its refusal shown as a message."""

        def run() -> None:
            try:
                action()
            except MapkitError as error:
                ask(self.theme, "That did not work", sentence(error))
            if not self._closed:
                self._refresh()
                if self.workspace:
                    self.workspace.gestures.refresh()

        return run

    def clipboard(self) -> str:
        try:
            return self.root.clipboard_get()
        except tk.TclError:
            raise MapkitError("the clipboard holds no text") from None

    def toggle_grid(self) -> None:
        self.space.grid_lines = self.preferences.grid = not self.preferences.grid
        self.preferences.store()
        self.space.restyle()

    def toggle_dark(self) -> None:
        self.preferences.dark = not self.preferences.dark
        self.preferences.store()
        self.stop_playing()
        self.theme.switch(self.preferences.dark)
        old = self.menu_bar, self.toolbar
        self._build_chrome()
        for widget in old:
            widget.destroy()
        if self.workspace:
            self.workspace.restyle()

    def show_shortcuts(self) -> None:
        chrome.show_shortcuts(self.theme)

    def quit(self) -> None:
        if self.files.may_drop_work():
            self.recovery.discard()
            self._shut()

    def abandon(self) -> None:
        """Close without asking, as on a signal. Unsaved work waits for the next start."""
        self._keep_work()
        self.recovery.release()
        self._shut()

    @property
    def _page(self) -> Workspace | StartPage:
        page = self.workspace or self.start
        assert page
        return page

    def _start_page(self) -> StartPage:
        names = {"New map": "new", "Generate a level": "generate", "Open...": "open"}
        return StartPage(
            self.root,
            self.theme,
            {label: partial(self.run, name) for label, name in names.items()},
            self.preferences.recent_files(),
            lambda path: self.guarded(partial(self.files.open, path))(),
            lambda path: self.guarded(partial(self.files.open_example, path))(),
        )

    def _build_chrome(self) -> None:
        self.menu_bar, self.toolbar = chrome.MenuBar(self), chrome.Toolbar(self)
        self.root.configure(menu=self.menu_bar)
        self.toolbar.pack(fill="x", before=self._rule)

    def _on_map(self, event: Event) -> None:
        if event.widget is self.root:
            self.root.unbind("<Map>")
            self.root.focus_force()  # without a window manager nothing else would
            self._page.take_focus()
            self.root.after(50, self.guarded(self.files.offer_recovery))

    def _on_key(self, event: Event) -> None:
        if holds_alt(event):
            return
        key, typing = chord(event), isinstance(event.widget, ttk.Entry)
        command = BY_KEY.get(key)
        if command and (not typing or command.name in _WHILE_TYPING):
            self.run(command.name)
        elif self.workspace and not (typing or self.player):
            tiles = dict(zip(TILE_KEYS, self.space.document.tiles, strict=False))
            if key == "Escape":
                self.space.gestures.cancel()
                self.space.gestures.refresh()
            elif tile := tiles.get(event.char if key.startswith("KP_") else key):
                self.space.choose_tile(tile)

    def _tick(self) -> None:
        self.root.after(_TICK_MS, self._tick)
        self._ticks += 1
        if self.workspace and not self._reporting:
            self.workspace.tick()
            if self._ticks % _TICKS_A_DISK_CHECK == 0:
                self.files.watch_disk()
            try:
                self.recovery.keep_up(self.workspace.document)
            except MapkitError as error:
                self.workspace.status.flash(sentence(error))
        self._refresh()

    def _refresh(self) -> None:
        title = "mapkit"
        if self.workspace:
            document = self.workspace.document
            on_disk = document.disk_stamp is not None and not document.modified
            title = f"{document.name}{'' if on_disk else ' (not saved)'} - mapkit"
        if self.root.title() != title:
            self.root.title(title)
        self.toolbar.refresh()

    def _keep_work(self) -> None:
        if self.workspace and self.workspace.document.modified:
            with suppress(MapkitError):
                self.recovery.write(self.workspace.document)

    def _report_bug(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if os.environ.get("MAPKIT_DEBUG"):
            traceback.print_exception(error)
        if self._reporting or self._closed:
            return
        self._reporting = True
        try:
            self._keep_work()
            text = f"{visible(repr(error))}\n\nYour map is still open, and can be saved."
            ask(self.theme, "mapkit hit an internal error", text)
        finally:
            self._reporting = False

    def _shut(self) -> None:
        self._closed = True
        shut(self.root)
