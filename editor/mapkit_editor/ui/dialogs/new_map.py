"""The dialog for a new map: blank, or generated with a preview and a re-roll."""

import tkinter as tk
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from tkinter import ttk

from PIL import Image

from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.options import Option
from mapkit.core.words import sentence
from mapkit.files.reader import blank_level
from mapkit.games import BUILT_IN
from mapkit.player.menus import Field, answers
from mapkit.render.painter import Painter
from mapkit.render.picture import board_image
from mapkit.render.skin import Skin
from mapkit.tasks.generate import Recipe, checked_size, recipe_form, recipe_from_form
from mapkit.tasks.load import Loader
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.form import Form
from mapkit_editor.ui.theme import Theme

_PREVIEW = (400, 290)
_SEED = Option("seed", 0, "the same seed gives the same level", limits=(0, 10**18))
_PAUSE_MS = 200
_POLL_MS = 20


def thumbnail(level: Level, width: int, height: int) -> Image.Image:
    grid = level.grid
    size = max(1, min(width // grid.width, height // grid.height, 72))
    image = board_image(grid, Painter(Skin(level), size)).convert("RGB")
    image.thumbnail((width, height))
    return image


class NewMapDialog(Dialog):
    def __init__(self, theme: Theme, loader: Loader, game: Game, generated: bool) -> None:
        super().__init__(theme, "New map", ("Create", "Cancel"))
        self.game = tk.StringVar(self, game.name)
        self.generated = tk.BooleanVar(self, generated)
        self.form: Form | None = None
        self.seed = tk.StringVar(self, str(fresh_seed()))
        self._loader = loader
        self._create_when_drafted = False
        self._draft: Future[tuple[Level, Image.Image]] | None = None
        self._job: str | None = None
        self._photo: tk.PhotoImage | None = None

        self._left = ttk.Frame(self.body, width=theme.px(300), height=theme.px(390))
        self._left.pack_propagate(False)
        self._left.pack(side="left", anchor="n", padx=(0, theme.px(20)))
        self._segments(self.game, {game.title: game.name for game in BUILT_IN})
        self._segments(self.generated, {"Blank": False, "Generated": True})
        width, height = map(theme.px, _PREVIEW)
        self._preview = tk.Canvas(self.body, width=width, height=height, highlightthickness=0)
        self._preview.configure(background=theme.colours.stage)
        self._preview.pack()
        self._dice = ttk.Frame(self.body)
        ttk.Label(self._dice, text="Seed").pack(side="left")
        ttk.Entry(self._dice, textvariable=self.seed, width=12).pack(side="left", padx=theme.px(8))
        self.reroll = ttk.Button(self._dice, text="Re-roll", command=self._reroll)
        self.reroll.pack(side="left")
        self.seed.trace_add("write", lambda *trace: self._changed())
        self._rebuild()

    def choose(self) -> Level | None:
        created = self.run(lambda: self._drafted().result()) == "Create"
        return self._drafted().result()[0] if created else None

    def destroy(self) -> None:
        self._schedule(None)
        super().destroy()

    def _press(self, label: str) -> None:
        """Create waits for a slow level without freezing the dialog, so Cancel still works."""
        with suppress(MapkitError):  # shown by the check that follows
            if label == "Create" and not self._drafted().done():
                self._create_when_drafted = True
                self._schedule(0)
                return
        super()._press(label)

    def _segments(self, variable: tk.Variable, values: dict[str, object]) -> None:
        row = ttk.Frame(self._left, relief="solid", borderwidth=1)
        row.pack(fill="x", pady=(0, self.theme.px(10)))
        for label, value in values.items():
            button = ttk.Radiobutton(row, text=label, value=value, variable=variable)
            button.configure(style="Segment.Toolbutton", command=self._rebuild)
            button.pack(side="left", fill="x", expand=True)

    def _rebuild(self) -> None:
        game, typed = (
            BUILT_IN.named(self.game.get()),
            answers(self.form.fields) if self.form else {},
        )
        options = self._loader.settings(game).options
        shown = [
            option for option in recipe_form(game) if self.generated.get() or option.name == "size"
        ]
        fields = [Field.of(option, options.get(option.name)) for option in shown]
        for field in (field for field in fields if field.option.name == "size"):
            field.text = str(typed.get("size", field.text))
        if self.form:
            self.form.destroy()
        self.form = Form(self._left, self.theme, fields, self._changed)
        self.form.pack(fill="x")
        self.first_focus = self.form.inputs.get("size")
        self._dice.pack_forget()
        if self.generated.get():
            self._dice.pack(pady=self.theme.px(10))
        self._changed(0)

    def _reroll(self) -> None:
        self.seed.set(str(fresh_seed()))
        self._changed(0)

    def _changed(self, delay: int = _PAUSE_MS) -> None:
        self._draft, self._create_when_drafted = None, False
        self._schedule(delay)

    def _schedule(self, delay: int | None) -> None:
        if self._job:
            self.after_cancel(self._job)
        self._job = None if delay is None else self.after(delay, self._show_preview)

    def _drafted(self) -> Future[tuple[Level, Image.Image]]:
        """The level for the form as it stands. A large one takes long, so a thread makes it."""
        if self._draft is None:
            assert self.form
            game = BUILT_IN.named(self.game.get())
            recipe = recipe_from_form(
                game, self._loader.settings(game).options, answers(self.form.fields)
            )
            seed = int(_SEED.parse(self.seed.get())) if self.generated.get() else None
            size = self.theme.px(_PREVIEW[0]), self.theme.px(_PREVIEW[1])
            self._draft = Future()
            Thread(target=_make, args=(self._draft, recipe, seed, size), daemon=True).start()
        return self._draft

    def _show_preview(self) -> None:
        try:
            if not (draft := self._drafted()).done():
                self._show_waiting()
                self._schedule(_POLL_MS)
                return
            self._photo, problem = photo(self, draft.result()[1]), ""
        except MapkitError as error:
            self._photo, problem = None, sentence(error)
        self.error.configure(text=problem)
        self._preview.delete("all")
        if self._photo:
            x, y = (self.theme.px(side) // 2 for side in _PREVIEW)
            self._preview.create_image(x, y, image=self._photo)
        if self._create_when_drafted:
            self._press("Create")

    def _show_waiting(self) -> None:
        if not self._preview.find_withtag("waiting"):
            self.error.configure(text="")
            corner, colour = self.theme.px(8), self.theme.colours.text
            self._preview.create_text(
                corner, corner, anchor="nw", text="Working...", fill=colour, tags="waiting"
            )


def _make(
    draft: Future[tuple[Level, Image.Image]],
    recipe: Recipe,
    seed: int | None,
    size: tuple[int, int],
) -> None:
    try:
        game = recipe.game
        blank = blank_level(game, recipe.options, checked_size(game, recipe.size))
        level = blank if seed is None else recipe.generate(seed)
        draft.set_result((level, thumbnail(level, *size)))
    except Exception as error:
        draft.set_exception(error)
