"""Ask for a file or a folder. macOS and Windows have dialogs of their own; X11 gets this one."""

import os
import tkinter as tk
from collections.abc import Sequence
from tkinter import filedialog, ttk
from typing import Literal

from mapkit.core.errors import MapkitError, reason
from mapkit.core.registry import Registry
from mapkit.core.words import sentence, visible
from mapkit.formats.disk import make_folder
from mapkit.formats.images.sprite_files import EXTENSIONS
from mapkit.tasks.find import natural_order
from mapkit_editor.ui.compat import dialog_path, is_x11, photo
from mapkit_editor.ui.dialogs.dialog import Dialog, ask, ask_name
from mapkit_editor.ui.icons import icon
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Tooltip
from mapkit_editor.ui.widgets.row_list import Row, RowList
from mapkit_editor.ui.widgets.thumbnails import THUMBNAIL, Thumbnails

Purpose = Literal["Open", "Save", "Choose"]


def ask_to_open(
    theme: Theme, folder: str, extensions: Sequence[str] = (), title: str = "Open"
) -> str | None:
    """Ask for an existing file. With no extensions, all files are listed."""
    if is_x11(theme.root):
        return FileChooser(theme, title, "Open", folder, extensions).choose()
    kinds = [("Suitable files", " ".join(extensions))] if extensions else []
    path = filedialog.askopenfilename(
        parent=theme.root, title=title, initialdir=folder, filetypes=[*kinds, ("All files", "*")]
    )
    return dialog_path(path)


def ask_for_image(theme: Theme, folder: str, extensions: Sequence[str], title: str) -> str | None:
    """Ask for an image. The systems' own dialogs show no thumbnails of XPM files."""
    return FileChooser(theme, title, "Open", folder, extensions).choose()


def ask_for_image_folder(theme: Theme, folder: str, title: str) -> str | None:
    """Ask for a folder, and show the images that each one holds."""
    return FileChooser(theme, title, "Choose", folder, EXTENSIONS).choose()


def ask_for_map(theme: Theme, folder: str, games: Registry, more: Sequence[str] = ()) -> str | None:
    """Ask for a file with an extension of one of the games, or one of `more`."""
    own = (each for game in games for each in (*game.extensions, *game.shared_extensions))
    return ask_to_open(theme, folder, list(dict.fromkeys([*own, *more])))


def ask_to_save(theme: Theme, folder: str, name: str, title: str = "Save as") -> str | None:
    """Ask for a path to write to. If it exists, the user has agreed to replace it."""
    extension = os.path.splitext(name)[1]
    if is_x11(theme.root):
        return FileChooser(theme, title, "Save", folder, [extension], name).choose()
    path = filedialog.asksaveasfilename(
        parent=theme.root,
        title=title,
        initialdir=folder,
        initialfile=name,
        defaultextension=extension,
    )
    return dialog_path(path)


def ask_for_folder(theme: Theme, folder: str, title: str = "Choose a folder") -> str | None:
    if is_x11(theme.root):
        return FileChooser(theme, title, "Choose", folder).choose()
    return dialog_path(filedialog.askdirectory(parent=theme.root, title=title, initialdir=folder))


class FileChooser(Dialog):
    def __init__(
        self,
        theme: Theme,
        title: str,
        purpose: Purpose,
        folder: str,
        extensions: Sequence[str] = (),
        name: str = "",
    ) -> None:
        super().__init__(theme, title, (purpose, "Cancel"))
        self.folder = os.path.abspath(folder if os.path.isdir(folder) else os.curdir)
        self.name = tk.StringVar(self, name)
        self.all_files = tk.BooleanVar(self, False)
        self.entries: list[tuple[str, bool]] = []
        """The listed names, each with True if it is a folder."""
        self._purpose, self._extensions = purpose, tuple(extensions)
        self._path = ""
        self._icons = {
            name: photo(self, icon(name, colour, theme.px(18)))
            for name, colour in (
                ("up", theme.colours.text),
                ("folder", theme.colours.accent),
                ("file", theme.colours.muted),
            )
        }
        self._lay_out()
        self._enter(self.folder)

    def _lay_out(self) -> None:
        theme, px = self.theme, self.theme.px
        top = ttk.Frame(self.body)
        top.pack(fill="x")
        self.up = ttk.Button(top, image=self._icons["up"], style="Toolbutton", takefocus=False)
        self.up.configure(command=lambda: self._enter(os.path.dirname(self.folder)))
        self.up.pack(side="left")
        Tooltip(self.up, "The folder above")
        self.new_folder = ttk.Button(top, text="New folder", command=self._make_folder)
        self.new_folder.pack(side="right")
        self._place = ttk.Label(top, width=1)
        self._place.pack(fill="x", expand=True, padx=px(8))
        box = ttk.Frame(self.body, width=px(520), height=px(240), relief="solid", borderwidth=1)
        box.pack_propagate(False)
        box.pack(pady=px(8))
        side = THUMBNAIL if set(self._extensions) & set(EXTENSIONS) else 18
        self.list = RowList(box, theme, side + 8, side)
        self._thumbnails = Thumbnails(self.list, px(side))
        self.list.background, self.list.empty_text = theme.colours.field, "Nothing here."
        self.list.on_choose, self.list.on_open = self._chosen, self._opened
        self.list.pack(fill="both", expand=True)
        bottom = ttk.Frame(self.body)
        bottom.pack(fill="x")
        ttk.Label(bottom, text="Name").pack(side="left", padx=(0, px(8)))
        entry = self.first_focus = ttk.Entry(bottom, textvariable=self.name)
        entry.pack(side="left", fill="x", expand=True)
        entry.bind("<Up>", lambda event: self.list.step(-1))
        entry.bind("<Down>", lambda event: self.list.step(1))
        if self._extensions and self._purpose != "Choose":
            switch = ttk.Checkbutton(bottom, text="All files", variable=self.all_files)
            switch.configure(command=lambda: self._enter(self.folder))
            switch.pack(side="left", padx=(px(12), 0))

    def choose(self) -> str | None:
        return self._path if self.run(self._settle) == self._purpose else None

    def _enter(self, folder: str) -> None:
        try:
            with os.scandir(folder) as found:
                names = [entry.name for entry in found if not entry.name.startswith(".")]
        except OSError as error:
            self.error.configure(text=sentence(f"cannot open {visible(folder)}: {reason(error)}"))
            return
        self.folder = folder
        listing = [(name, os.path.isdir(os.path.join(folder, name))) for name in names]
        self.entries = sorted(
            (entry for entry in listing if entry[1] or self._is_wanted(entry[0])),
            key=lambda entry: (not entry[1], natural_order(entry[0]), entry[0]),
        )
        shown = visible(folder)
        self._place.configure(text=shown if len(shown) <= 44 else f"...{shown[-41:]}")
        self.error.configure(text="")
        self.list.show(len(self.entries), self._row)

    def _is_wanted(self, name: str) -> bool:
        everything = self.all_files.get() or not self._extensions
        if self._purpose == "Choose":
            return name.lower().endswith(self._extensions)
        return everything or name.lower().endswith(self._extensions)

    def _row(self, index: int) -> Row:
        name, is_folder = self.entries[index]
        image = self._icons["folder" if is_folder else "file"]
        if not is_folder and name.lower().endswith(EXTENSIONS):
            image = self._thumbnails.of(os.path.join(self.folder, name)) or image
        return Row(visible(name), image=image, faded=self._purpose == "Choose" and not is_folder)

    def _chosen(self, index: int) -> None:
        name, is_folder = self.entries[index]
        if self._purpose == "Choose" and not is_folder:  # it stands for the folder that holds it
            self.name.set("")
        elif not (is_folder and self._purpose == "Save"):  # the name to save under stays
            self.name.set(name)

    def _opened(self, index: int) -> None:
        name, is_folder = self.entries[index]
        if is_folder:
            if self._purpose != "Save":
                self.name.set("")
            self._enter(os.path.join(self.folder, name))
        else:
            self.buttons[self._purpose].invoke()

    def _make_folder(self) -> None:
        def make(name: str) -> None:
            make_folder(os.path.join(self.folder, name))
            self._enter(os.path.join(self.folder, name))

        ask_name(self.theme, "New folder", "", "Create", make)

    def _settle(self) -> bool:
        """Accept the typed name, or return False to stay open, as after entering a folder."""
        typed = self.name.get()
        path = self._path = os.path.abspath(os.path.join(self.folder, os.path.expanduser(typed)))
        if os.path.isdir(path) and self._purpose != "Choose":
            self.name.set("")
            self._enter(path)
            return False
        if self._purpose == "Save":
            return self._may_write()
        if not (os.path.isdir(path) if self._purpose == "Choose" else os.path.isfile(path)):
            kind = "folder" if self._purpose == "Choose" else "file"
            raise MapkitError(f"there is no {kind} {visible(typed)}")
        return True

    def _may_write(self) -> bool:
        if not os.path.splitext(self._path)[1] and not os.path.exists(self._path):
            self._path += self._extensions[0]
        if not os.path.lexists(self._path):
            return True
        question = f"{visible(os.path.basename(self._path))} already exists."
        return ask(self.theme, "Replace the file?", question, ("Cancel", "Replace")) == "Replace"
