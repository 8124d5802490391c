"""The sprite chooser: a file for each tile, with its preview."""

import os
import tkinter as tk
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from tkinter import ttk

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.map_file import Settings
from mapkit.core.tiles import Tile
from mapkit.core.words import sentence, visible
from mapkit.render.own_sprites import guess_files, load_skin, sprite_files
from mapkit.render.skin import Skin
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.dialogs.file_chooser import ask_for_image_folder
from mapkit_editor.ui.dialogs.preview_dialog import PreviewDialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.row_list import Row, RowList
from mapkit_editor.ui.widgets.scrolled import Scrolled
from mapkit_editor.ui.widgets.thumbnails import THUMBNAIL, Thumbnails

Choice = tuple[Settings, Skin]

_BUILT_IN = "(built in)"


class SpritePicker(Dialog):
    """Lists the built-in picture and the folder's images, by their labels, with thumbnails."""

    def __init__(
        self, theme: Theme, tile: Tile, paths: Mapping[str, str], built_in: Image.Image, chosen: str
    ) -> None:
        super().__init__(theme, f"The sprite for {visible(tile.name)}", ("Choose", "Cancel"))
        self._paths, self._labels = paths, [_BUILT_IN, *paths]
        self._built_in = photo(self, built_in)
        self.list = RowList(self.body, theme, THUMBNAIL + 8, THUMBNAIL)
        self._thumbnails = Thumbnails(self.list, theme.px(THUMBNAIL))
        self.list.configure(width=theme.px(360), height=theme.px(280))
        self.list.pack_propagate(False)
        self.list.pack()
        self.list.on_open = lambda index: self.default_button.invoke()
        self.list.show(
            len(self._labels), self._row, self._labels.index(chosen) if chosen in paths else 0
        )
        self.first_focus = self.list.surface

    def _row(self, index: int) -> Row:
        label = self._labels[index]
        return Row(
            label, image=self._thumbnails.of(self._paths[label]) if index else self._built_in
        )


class SpriteDialog(PreviewDialog[Choice]):
    def __init__(self, theme: Theme, space: Workspace) -> None:
        super().__init__(theme, "Sprites", ("Use them", "Cancel"))
        self._space, self._level = space, space.document.level()
        settings, px = space.document.settings, theme.px
        self.folder: str | None = None
        self.black_is_transparent = tk.BooleanVar(self, settings.black_is_transparent)
        self.files: dict[Tile, ttk.Combobox] = {}
        self._names: dict[str, str] = {}
        """The folder's file names, by the label that the lists show for each."""
        self._guessable: set[Tile] = set()
        self._previews: dict[Tile, ttk.Label] = {}
        self._photos: list[tk.PhotoImage] = []
        top = ttk.Frame(self.left)
        top.pack(fill="x", pady=(0, px(8)))
        self.browse = ttk.Button(top, text="Folder...", command=self._browse)
        self.browse.pack(side="right")
        self._place = ttk.Label(top, width=1)
        self._place.pack(fill="x", expand=True)
        rows = Scrolled(self.left, theme, px(250), px(310))
        rows.pack(fill="x")
        rows.content.columnconfigure(2, weight=1)
        for row, tile in enumerate(self._level.tiles):
            self._add(rows.content, row, tile)
        switch = ttk.Checkbutton(self.right, text="Black is transparent", command=self.changed)
        switch.configure(variable=self.black_is_transparent)
        switch.pack(anchor="w", pady=(px(10), 0))
        self._enter(settings.sprites, settings)

    def choose(self) -> Settings | None:
        return self.result()[0] if self.run(self._check_choice) == "Use them" else None

    def preview_job(self) -> Callable[[], tuple[Choice, Image.Image]]:
        level, settings, room = self._level, self._settings(), self.preview.room
        choice = settings.sprites, settings.sprite_files, settings.black_is_transparent

        def make() -> tuple[Choice, Image.Image]:
            skin = load_skin(level, *choice).skin
            return (settings, skin), thumbnail(level, *room, skin)

        return make

    def on_preview(self, result: Choice) -> None:
        _, skin = result
        self._photos = [photo(self, skin.cell(t.code, self.theme.px(32))) for t in self.files]
        for label, image in zip(self._previews.values(), self._photos, strict=True):
            label.configure(image=image)

    def _check_choice(self) -> bool:
        if self.folder is None:
            raise MapkitError("choose the folder that holds your sprites")
        return self.is_ready()

    def _settings(self) -> Settings:
        chosen = {tile: self._names.get(box.get(), "") for tile, box in self.files.items()}
        # An empty name forces the built-in picture for a tile whose file would be guessed.
        named = {tile: name for tile, name in chosen.items() if name or tile in self._guessable}
        return replace(
            self._space.document.settings,
            sprites=self.folder,
            sprite_files={tile.slug: name.replace(os.sep, "/") for tile, name in named.items()},
            black_is_transparent=self.black_is_transparent.get(),
        )

    def _add(self, parent: ttk.Frame, row: int, tile: Tile) -> None:
        px = self.theme.px
        self._previews[tile] = ttk.Label(parent)
        self._previews[tile].grid(row=row, column=0, pady=px(2))
        ttk.Label(parent, text=visible(tile.name)).grid(row=row, column=1, sticky="w", padx=px(8))
        box = self.files[tile] = ttk.Combobox(parent, state="readonly", width=8, height=16)
        box.grid(row=row, column=2, sticky="ew")
        box.bind("<<ComboboxSelected>>", lambda event: self.changed(0))
        for sequence in ("<Button-1>", "<Down>", "<space>"):  # Tk's drop-down list has no pictures
            box.bind(sequence, lambda event: self._pick(tile))

    def _pick(self, tile: Tile) -> str:
        box, folder = self.files[tile], self.folder or ""
        paths = {label: os.path.join(folder, name) for label, name in self._names.items()}
        built_in = Skin(self._level).cell(tile.code, self.theme.px(THUMBNAIL))
        picker = SpritePicker(self.theme, tile, paths, built_in, box.get())
        if picker.run() == "Choose":
            box.current(picker.list.chosen)
            self.changed(0)
        return "break"

    def _browse(self) -> None:
        start = self.folder or self._space.document.folder
        if folder := ask_for_image_folder(self.theme, start, "The folder of your sprites"):
            self._enter(folder, None)

    def _enter(self, folder: str | None, settings: Settings | None) -> None:
        try:
            names = sprite_files(folder) if folder else []
        except MapkitError as error:
            self.error.configure(text=sentence(error))
            return
        self.folder, tiles = folder, self._level.tiles
        self._place.configure(text=visible(os.path.basename(folder or "")) or "No folder yet")
        guesses = guess_files(self._level, names)
        self._guessable = {tile for tile in tiles if tile.look.sprite in guesses}
        for name, file in settings.sprite_files.items() if settings else ():
            with suppress(MapkitError):  # it may be a tile of another map's options
                tile = tiles.named(name)
                guesses[tile.look.sprite] = file and os.path.normpath(file)
                self._guessable.add(tile)
        self._names = {visible(name): name for name in (*names, *guesses.values()) if name}
        for tile, box in self.files.items():
            guess = guesses.get(tile.look.sprite)
            box.configure(values=[_BUILT_IN, *self._names])
            box.set(visible(guess) if guess else _BUILT_IN)
        self.changed(0)
