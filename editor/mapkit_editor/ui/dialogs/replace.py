"""The dialog that replaces one kind of tile by another."""

from mapkit.core.options import Option
from mapkit.play.menus import Field
from mapkit_editor.model import edits
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.dialogs.dialog import Dialog
from mapkit_editor.ui.form import Form
from mapkit_editor.ui.theme import Theme


class ReplaceDialog(Dialog):
    def __init__(self, theme: Theme, space: Workspace) -> None:
        paint_state = space.paint_state
        scope = "selection" if paint_state.selection.rect else "map"
        super().__init__(theme, f"Replace throughout the {scope}", ("Replace", "Cancel"))
        self._space = space
        self._tiles = {tile.label: tile for tile in space.document.tiles}
        old, new = paint_state.tile_at_cursor() or paint_state.tile, paint_state.tile
        fields = [
            Field.of(Option(name, tile.label, "", choices=tuple(self._tiles)))
            for name, tile in (("replace", old), ("with", new))
        ]
        self.form = Form(self.body, theme, fields)
        for widget in self.form.inputs.values():
            widget["width"] = 24
        self.form.pack(fill="x")

    def apply(self) -> None:
        if self.run() == "Replace":
            edits.replace_tiles(self._space, *(self._tiles[f.text] for f in self.form.fields))
