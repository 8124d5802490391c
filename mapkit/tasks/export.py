"""Write a level as a picture, a Tiled map or map text, as the file's extension says."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PIL import Image

from mapkit.core.engine import State
from mapkit.core.errors import MapkitError
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.solver import Route
from mapkit.core.words import listed, visible
from mapkit.files.disk import refuse_existing, write_file, writing
from mapkit.files.names import IMAGE_EXTENSIONS, TILED_EXTENSIONS, is_image, is_tiled
from mapkit.files.writer import level_bytes
from mapkit.games import game_for_filename
from mapkit.lint.check import Problem
from mapkit.play.background_solver import DEFAULT_SECONDS
from mapkit.render import animation, picture
from mapkit.render.overlays import ERROR, WARNING, Marks
from mapkit.render.own_sprites import load_skin
from mapkit.render.painter import Painter
from mapkit.render.skin import Skin
from mapkit.tasks.load import Loaded
from mapkit.tasks.solve import blockers, find_route, first_state

_SHEET_SIDE = 720


def skin_for(loaded: Loaded, tell: Callable[[str], None]) -> Skin:
    """The level's look under its settings. `tell` hears which of the user's files were chosen."""
    skin, choices = load_skin(loaded.level, loaded.settings.sprites, loaded.settings.sprite_files)
    if choices:
        tell(choices)
    return skin


def mark_problems(marks: Marks, level: Level, problems: Sequence[Problem]) -> None:
    for problem in problems:
        marks.add(problem.cells(level), ERROR if problem.is_error else WARNING)


@dataclass
class Exporter:
    tile_size: int | None = None
    grid_lines: bool = False
    coordinates: bool = False
    problems: bool = False
    force: bool = False
    tell: Callable[[str], None] = lambda notice: None
    route: bool = False
    time_limit: float = DEFAULT_SECONDS
    seed: int | None = None
    routeless: int = field(default=0, init=False)
    """How many maps were drawn without the route asked for, because they have none."""
    _skins: dict[object, Skin] = field(default_factory=dict, init=False)

    def export(self, loaded: Loaded, out: str, known_route: Route | None = None) -> None:
        """A picture shows `known_route`, if one is given, with no search."""
        extension = loaded.level.game.notation.extension
        if self.route and out.lower().endswith(".gif"):
            self._write_animation(loaded, out)
        elif is_image(out):
            self._write_picture(loaded, out, known_route)
        elif is_tiled(out):
            self._write_tiled(loaded, out)
        elif game_for_filename(out) is loaded.level.game:
            write_file(out, level_bytes(loaded.level), replace=self.force)
        else:
            kinds = listed([*IMAGE_EXTENSIONS, *TILED_EXTENSIONS, extension], "or")
            raise MapkitError(f"cannot export to {visible(out)}: the name must end in {kinds}")

    def _write_picture(self, loaded: Loaded, out: str, known_route: Route | None = None) -> None:
        board = self._board(loaded, picture.USABLE_SIDE, known_route)
        if board.palette and not self.coordinates and out.lower().endswith(".png"):
            from mapkit.render.png import write_png

            with writing(out) as stream:
                write_png(stream, board.size, board.palette, board.bands, board.pixels)
        else:
            save_image(self._image(board, loaded.level), out)

    def _board(self, loaded: Loaded, side: int, known_route: Route | None = None) -> picture.Board:
        level, skin = loaded.level, self._skin(loaded)
        if not level.grid.cells:
            # An empty file is a broken map like any other, and is drawn as one unknown tile.
            level = level.edited(Grid(1, 1, b"?"))
            loaded = loaded._replace(level=level)
        size = picture.tile_size_for(level.grid, skin, self.tile_size, side)
        marks, route = self._marks(loaded), known_route
        if self.route and (solved := self._solve(loaded)):
            level, route = solved[0].level, solved[1]
        if route:
            marks = marks or Marks(level.grid)
            marks.add_route(route)
        return picture.Board(level.grid, Painter(skin, size, self.grid_lines), marks)

    def _image(self, board: picture.Board, level: Level) -> Image.Image:
        if not self.coordinates:
            return board.image()
        numbered = range(1, board.size[1] // board.tile_size + 1)
        lines = (level.source and level.source.lines) or numbered
        return picture.with_rulers(board.image(), board.tile_size, lines)

    def card(self, loaded: Loaded) -> tuple[str, Image.Image]:
        """A map's label and picture for `save_sheet`."""
        board = self._board(loaded, _SHEET_SIDE)
        return visible(loaded.path or "map"), self._image(board, loaded.level)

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
        mark_problems(marks, loaded.level, loaded.problems())
        return marks

    def _solve(self, loaded: Loaded) -> tuple[State, Route] | None:
        if not blockers(loaded.level):
            state = first_state(loaded.level, self.seed)
            if route := find_route(state, self.time_limit):
                return state, route
        self.routeless += 1
        self.tell(f"{visible(loaded.path or 'map')}: no route wins this level, so none is drawn")
        return None

    def _write_animation(self, loaded: Loaded, out: str) -> None:
        skin = self._skin(loaded)
        size = picture.tile_size_for(loaded.level.grid, skin, self.tile_size, animation.SIDE)
        if (solved := self._solve(loaded)) is None:
            replace(self, route=False)._write_picture(loaded, out)
            return
        painter = Painter(skin, size, self.grid_lines)
        with writing(out) as stream:
            animation.write_animation(stream, *solved, painter, self.coordinates)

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
        tileset_path = tileset_path_for(out)
        save_image(tileset, tileset_path)
        spell = as_tmx if out.lower().endswith(".tmx") else as_tmj
        write_file(out, spell(level, size, os.path.basename(tileset_path)))


def tileset_path_for(out: str) -> str:
    # With the extension in it, `a.tmx` and `a.tmj` do not replace each other's image.
    return f"{out}.tiles.png"


def save_image(image: Image.Image, out: str) -> None:
    with writing(out) as stream:
        if out.lower().endswith(".gif"):
            if max(image.size) > 0xFFFF:
                raise MapkitError("the picture is too large for a GIF; export it as PNG")
            image.save(stream, "GIF")
        else:
            image.save(stream, "PNG")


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
