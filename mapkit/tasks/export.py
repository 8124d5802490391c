"""Write a level as a picture, a Tiled map or map text, as the file's extension says."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PIL import Image

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid
from mapkit.core.words import listed, visible
from mapkit.files.disk import refuse_existing, write_file, writing
from mapkit.files.writer import level_bytes
from mapkit.games import game_for_filename
from mapkit.render import picture
from mapkit.render.overlays import ERROR, WARNING, Marks
from mapkit.render.own_sprites import load_skin
from mapkit.render.painter import Painter
from mapkit.render.skin import Skin
from mapkit.tasks.load import TILED_EXTENSIONS, Loaded, is_tiled

IMAGE_EXTENSIONS = (".png", ".gif")
_SHEET_SIDE = 720


def is_image(path: str) -> bool:
    return path.lower().endswith(IMAGE_EXTENSIONS)


def skin_for(loaded: Loaded, tell: Callable[[str], None]) -> Skin:
    """The level's look under its settings. `tell` hears which of the user's files were chosen."""
    skin, choices = load_skin(loaded.level, loaded.settings.sprites, loaded.settings.sprite_files)
    if choices:
        tell(choices)
    return skin


@dataclass
class Exporter:
    tile_size: int | None = None
    grid_lines: bool = False
    coordinates: bool = False
    problems: bool = False
    force: bool = False
    tell: Callable[[str], None] = lambda notice: None
    _skins: dict[object, Skin] = field(default_factory=dict, init=False)

    def export(self, loaded: Loaded, out: str) -> None:
        extension = loaded.level.game.notation.extension
        if is_image(out):
            save_image(self.image(loaded), out)
        elif is_tiled(out):
            self._write_tiled(loaded, out)
        elif game_for_filename(out) is loaded.level.game:
            write_file(out, level_bytes(loaded.level), replace=self.force)
        else:
            kinds = listed([*IMAGE_EXTENSIONS, *TILED_EXTENSIONS, extension], "or")
            raise MapkitError(f"cannot export to {visible(out)}: the name must end in {kinds}")

    def image(self, loaded: Loaded, side: int = picture.USABLE_SIDE) -> Image.Image:
        level, skin = loaded.level, self._skin(loaded)
        if not level.grid.cells:
            # An empty file is a broken map like any other, and is drawn as one unknown tile.
            level = level.edited(Grid(1, 1, b"?"))
            loaded = loaded._replace(level=level)
        size = picture.tile_size_for(level.grid, skin, self.tile_size, side)
        image = picture.board_image(
            level.grid, Painter(skin, size, self.grid_lines), self._marks(loaded)
        )
        if self.coordinates:
            lines = level.source.lines if level.source else range(1, level.grid.height + 1)
            image = picture.with_rulers(image, size, lines)
        return image

    def card(self, loaded: Loaded) -> tuple[str, Image.Image]:
        """A map's label and picture for `save_sheet`."""
        return visible(loaded.path or "map"), self.image(loaded, _SHEET_SIDE)

    def _skin(self, loaded: Loaded) -> Skin:
        settings = loaded.settings
        key = loaded.level.tiles, settings.sprites, tuple(settings.sprite_files.items())
        if key not in self._skins:
            self._skins[key] = skin_for(loaded, self.tell)
        return self._skins[key]

    def _marks(self, loaded: Loaded) -> Marks | None:
        if not self.problems:
            return None
        marks = Marks(loaded.level.grid)
        marks.shade_unreached(loaded.level)
        for problem in loaded.problems():
            marks.add(problem.cells(loaded.level), ERROR if problem.is_error else WARNING)
        return marks

    def _write_tiled(self, loaded: Loaded, out: str) -> None:
        from mapkit.tiled.writer import as_tmj, as_tmx, tileset_codes

        level, skin = loaded.level, self._skin(loaded)
        if not level.grid.cells:
            raise MapkitError("the map is empty, and a Tiled map cannot be")
        if not self.force:
            refuse_existing(out)
        codes = tileset_codes(level)
        size = picture.tile_size_for(Grid(len(codes), 1, codes), skin, self.tile_size)
        tileset = Image.new("RGB", (size * len(codes), size))
        for index, code in enumerate(codes):
            tileset.paste(skin.cell(code, size), (index * size, 0))
        tileset_path = f"{os.path.splitext(out)[0]}.tiles.png"
        save_image(tileset, tileset_path)
        spell = as_tmx if out.lower().endswith(".tmx") else as_tmj
        write_file(out, spell(level, size, os.path.basename(tileset_path)))


def save_image(image: Image.Image, out: str) -> None:
    with writing(out) as stream:
        if out.lower().endswith(".gif"):
            if max(image.size) > 0xFFFF:
                raise MapkitError("the picture is too large for a GIF; export it as PNG")
            image.save(stream, "GIF")
        else:
            # Large palette images repeat so much that a light compression does nearly as well.
            image.save(stream, "PNG", compress_level=3 if image.mode == "P" else 6)


def save_sheet(cards: Sequence[tuple[str, Image.Image]], out: str) -> None:
    save_image(picture.contact_sheet(cards), out)


def picture_paths(maps: Sequence[str], folder: str | None) -> dict[str, str]:
    """Where each map's PNG goes: beside the map, or in `folder` with the same subfolders."""
    stems = [os.path.splitext(path)[0] for path in maps]
    repeated = {stem for stem, count in Counter(stems).items() if count > 1}
    names = [path if stem in repeated else stem for path, stem in zip(maps, stems, strict=True)]
    if folder is not None and maps:
        root = os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in maps])
        names = [os.path.join(folder, os.path.relpath(name, root)) for name in names]
    return {path: f"{name}.png" for path, name in zip(maps, names, strict=True)}
