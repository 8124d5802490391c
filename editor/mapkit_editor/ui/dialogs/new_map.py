"""The dialog for a new map: blank, or generated with a preview and a re-roll."""

import os
import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from PIL import Image

from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.options import Option
from mapkit.formats.level_io import blank_level
from mapkit.play.menus import Field, answers
from mapkit.tasks.generate import checked_size, recipe_form, recipe_from_form
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.model.session import Session, free_name
from mapkit_editor.ui.dialogs.preview_dialog import PreviewDialog
from mapkit_editor.ui.theme import Theme
from mapkit_editor.ui.widgets.controls import Segments
from mapkit_editor.ui.widgets.form import Form
from mapkit_editor.ui.widgets.scrolled import Scrolled

_SEED = Option("seed", 0, "the same seed gives the same level", limits=(0, 10**18))
_AROUND_THE_FIELDS = 290


class NewMapDialog(PreviewDialog[Level]):
    """Starts out with the previous answers. With `named`, it also asks for a file name."""

    def __init__(
        self, theme: Theme, session: Session, generated: bool | None, named: bool = False
    ) -> None:
        super().__init__(theme, "New map", ("Create", "Cancel"))
        self._place, self._loader = session.place, session.loader()
        self._preferences, self._remembered = session.preferences, session.preferences.answers
        self._games = {game.title: game for game in self._loader.games(self._place)}
        self._like = session.current.document if session.current else None
        self.game = tk.StringVar(self, self._first_game(session).title)
        generated = self._remembered.get("generated") == "on" if generated is None else generated
        self.generated = tk.BooleanVar(self, generated)
        self.name = tk.StringVar(self)
        self.seed = tk.StringVar(self, str(fresh_seed()))
        self.form: Form | None = None
        self._lay_out(named)
        self.seed.trace_add("write", lambda *trace: self.changed())
        self.game.trace_add("write", lambda *trace: self._game_changed())
        self._game_changed()

    @property
    def path(self) -> str:
        name = self.name.get().strip()
        if not name:
            raise MapkitError("type a name")
        extension = "" if os.path.splitext(name)[1] else self._game.extension
        return os.path.join(self._place, name + extension)

    def choose(self, use: Callable[[Level], object]) -> None:
        """Run the dialog and pass the level to `use`. If that raises, the dialog stays open."""

        def check() -> bool:
            if not self.is_ready():
                return False
            use(self.result())
            self._remember()
            return True

        self.run(check)

    def refuse(self, error: MapkitError) -> None:
        """Also put the focus into the field that the error names, which scrolls to it."""
        super().refuse(error)
        assert self.form
        for name, widget in self.form.inputs.items():
            if f"option '{name}'" in str(error):
                widget.focus_set()

    def preview_job(self) -> Callable[[], tuple[Level, Image.Image]]:
        assert self.form
        game, room = self._game, self.preview.room
        options = self._loader.settings(game, self._place).options
        recipe = recipe_from_form(game, options, {**self._usual(), **answers(self.form.fields)})
        seed = int(_SEED.parse(self.seed.get())) if self.generated.get() else None

        def make() -> tuple[Level, Image.Image]:
            blank = blank_level(game, recipe.options, checked_size(game, recipe.size))
            level = blank if seed is None else recipe.generate(seed)
            return level, thumbnail(level, *room)

        return make

    @property
    def _game(self) -> Game:
        return self._games[self.game.get()]

    def _usual(self) -> dict[str, object]:
        options = self._loader.settings(self._game, self._place).options
        form = (option for option in recipe_form(self._game) if option.name in options)
        return answers([Field.of(option, options[option.name]) for option in form])

    def _first_game(self, session: Session) -> Game:
        open_game = self._like.game if self._like else session.named_game
        games = self._loader.games(self._place)
        name = open_game.name if open_game else self._remembered.get("game", "")
        return games.find(name) or games.default

    def _lay_out(self, named: bool) -> None:
        px, top = self.theme.px, ttk.Frame(self.left)
        top.pack(fill="x")
        top.columnconfigure(1, weight=1)
        games = ttk.Combobox(
            top, textvariable=self.game, values=list(self._games), state="readonly"
        )
        rows: dict[str, ttk.Widget] = {"Game": games}
        if named:
            rows["Name"] = self.first_focus = ttk.Entry(top, textvariable=self.name)
        for row, (label, widget) in enumerate(rows.items()):
            ttk.Label(top, text=label).grid(row=row, column=0, sticky="w", padx=(0, px(12)))
            widget.grid(row=row, column=1, sticky="ew", pady=px(3))
        self._named = named
        kinds = {"Blank": False, "Generated": True}
        self.kinds = Segments(self.left, self.generated, kinds, self._rebuild)
        self.kinds.pack(fill="x", pady=px(3))
        room = self.theme.root.winfo_height() - px(_AROUND_THE_FIELDS + (36 if named else 0))
        self._fields = Scrolled(self.left, self.theme, max(px(204), room), px(290))
        self._fields.pack(fill="x")
        self._dice = ttk.Frame(self.right)
        ttk.Label(self._dice, text="Seed").pack(side="left")
        ttk.Entry(self._dice, textvariable=self.seed, width=12).pack(side="left", padx=px(8))
        self.reroll = ttk.Button(self._dice, text="Re-roll", command=self._reroll)
        self.reroll.pack(side="left")

    def _game_changed(self) -> None:
        game, like = self._game, self._like
        name = f"level1{game.extension}"
        if like and like.path and like.game.name == game.name:
            name = os.path.basename(like.path)
        self.name.set(free_name(self._place, name))
        self.kinds.buttons["Generated"].state(["!disabled" if game.generator else "disabled"])
        self.generated.set(self.generated.get() and game.generator is not None)
        self._rebuild(keep=False)

    def _rebuild(self, keep: bool = True) -> None:
        game, generated = self._game, self.generated.get()
        typed = answers(self.form.fields) if self.form and keep else {}
        shown = [option for option in recipe_form(game) if generated or option.name == "size"]
        options = self._loader.settings(game, self._place).options
        fields = [Field.of(option, options.get(option.name)) for option in shown]
        for field in fields:
            name = field.option.name
            # What the project sets wins over what was typed for some other map.
            if options.get(name, field.option.default) == field.option.default:
                field.text = self._remembered.get(f"{game.name} {name}", field.text)
            field.text = str(typed.get(name, field.text))
        if self.form:
            self.form.destroy()
        self.form = Form(self._fields.content, self.theme, fields, self.changed)
        self.form.pack(fill="x")
        self.form.bind("<Map>", lambda event: self._fields.fit())
        if not self._named:
            self.first_focus = self.form.inputs.get("size")
        if generated:
            self._dice.pack(pady=(self.theme.px(10), 0))
        else:
            self._dice.pack_forget()
        self.changed(0)

    def _reroll(self) -> None:
        self.seed.set(str(fresh_seed()))
        self.changed(0)

    def _remember(self) -> None:
        assert self.form
        name = self._game.name
        self._remembered.update({f"{name} {f.option.name}": f.text for f in self.form.fields})
        self._remembered.update(game=name, generated="on" if self.generated.get() else "off")
        self._preferences.store()
