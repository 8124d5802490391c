"""Write a level as a picture, a Tiled map or any game's text, as the file's extension says."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from PIL import Image

from mapkit.check.checker import blockers, check
from mapkit.core.engine import FirstPersonEngine, Size, State
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.parts import art_of, engine_of, thin_walls_of
from mapkit.core.rule import Fault
from mapkit.core.solver import Route
from mapkit.core.words import counted, listed, visible
from mapkit.formats.disk import make_folder, refuse_existing, refuse_leaving, write_file, writing
from mapkit.formats.level_io import converted_bytes, level_bytes, map_bytes
from mapkit.formats.locations import project_root
from mapkit.formats.names import IMAGE_EXTENSIONS, TILED_EXTENSIONS, is_image, is_tiled
from mapkit.render import animation, picture
from mapkit.render.overlays import ERROR, WARNING, Marks
from mapkit.render.own_sprites import load_skin
from mapkit.render.painter import Painter
from mapkit.render.sheet import Card, Sheet
from mapkit.render.skin import Skin
from mapkit.tasks.background_solver import DEFAULT_SECONDS
from mapkit.tasks.convert import convert, lost_in_tiled, lost_notes
from mapkit.tasks.load import STDIN, Loader
from mapkit.tasks.solve import find_route, first_state

# XML has no control characters and no bytes outside UTF-8, and Tiled takes `a:b` for a URL.
_UNFIT_FOR_TILED = re.compile(r"[\x00-\x1f:\udc80-\udcff\ufffe\uffff]")
_PICTURE_START = re.compile(rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF....WEBP|\Z", re.DOTALL)


def skin_for(file: MapFile, tell: Callable[[str], None]) -> Skin:
    """Load the level's sprites. `tell` is called with a list of the user's files that were used."""
    settings = file.settings
    skin, choices = load_skin(
        file.level, settings.sprites, settings.sprite_files, settings.black_is_transparent
    )
    if choices:
        tell(choices)
    return skin


def mark_problems(
    marks: Marks, level: Level, problems: Sequence[Fault], earlier: Grid | None = None
) -> None:
    """`earlier` is the grid when nothing was cut off yet. It tells which thin wall is to blame."""
    walls = thin_walls_of(level.game)
    for problem in problems:
        if walls and cuts_off(problem):  # the cells themselves are shaded
            marks.add_seals(walls.seals(level, earlier))
        elif not _is_in_header(problem, level):
            marks.add(problem.marks(level), ERROR if problem.is_error else WARNING)


def cuts_off(problem: Fault) -> bool:
    return problem.rule.name == "unreachable"


def _is_in_header(problem: Fault, level: Level) -> bool:
    """Whether a fault lies above or below the rows, so that no cell should be marked for it."""
    rows = level.source.lines if level.source else ()
    if problem.cells or level.header is None or not rows:
        return False
    return not any(rows[0] <= line <= rows[-1] for line, _ in problem.positions)


@dataclass
class Exporter:
    """The export options, and the code that writes each format."""

    tile_size: int | None = None
    grid_lines: bool = False
    coordinates: bool = False
    problems: bool = False
    force: bool = False
    tell: Callable[[str], None] = lambda notice: None
    route: bool = False
    time_limit: float = DEFAULT_SECONDS
    seed: int | None = None
    view: Size | None = None
    """If set, the picture is what the player sees at the start, at this size."""
    all_levels: bool = False
    """Whether to export every level of a file, and not just `file.level`."""
    loader: Loader = field(default_factory=Loader)
    """Knows the other games that a level can be converted to, and their options."""
    routeless: int = field(default=0, init=False)
    """How many maps were drawn without the route asked for, because they have none."""
    _skins: dict[object, Skin] = field(default_factory=dict, init=False)

    def export(self, file: MapFile, out: str, known_route: Route | None = None) -> None:
        """A picture shows `known_route`, if one is given, with no search."""
        extension = file.level.game.extension
        if is_image(out):
            self.refuse_replacing_with_picture(out)
        if self.view:
            self._write_view(self._single(file, "a view"), out, self.view)
        elif self.route and out.lower().endswith(".gif"):
            self._write_animation(self._single(file, "an animation"), out)
        elif is_image(out) and self.all_levels and len(file.levels) > 1:
            sheet = Sheet(self.tile_size, self.grid_lines)
            self.add_to(sheet, file)
            save_image(sheet.image(), out)
        elif is_image(out):
            self._write_picture(file, out, known_route)
        elif is_tiled(out, self.loader.game_of(out)):
            self._write_tiled(self._single(file, "a Tiled map"), out)
        elif out.lower().endswith(
            (extension, *_own_ending(file), *file.game.extensions, *file.game.shared_extensions)
        ):
            self._write_text(file, out)
        elif (other := self.loader.games(out).for_filename(out)) and other.converter:
            self._write_converted(self._single(file, f"a file of {other.title}"), other, out)
        else:
            others = [game.extension for game in self.loader.games(out) if game.converter]
            endings = dict.fromkeys([*IMAGE_EXTENSIONS, *TILED_EXTENSIONS, extension, *others])
            kinds = listed(list(endings), "or", len(endings))
            raise MapkitError(f"cannot export to {visible(out)}: the name must end in {kinds}")

    def export_into(self, file: MapFile, out: str, folder: str) -> None:
        """Export to a path that mapkit chose in `folder`, following no link out of the project."""
        root = project_root(os.path.realpath(folder))
        refuse_leaving(out, root)
        make_folder(os.path.dirname(out) or os.curdir, within=root)
        self.export(file, out)

    def refuse_replacing_with_picture(self, out: str) -> None:
        """Without `force`, a picture replaces only another picture or an empty file."""
        if self.force or not os.path.isfile(out):
            return
        with suppress(OSError), open(out, "rb") as stream:
            if _PICTURE_START.match(stream.read(16)):
                return
        error = MapkitError(f"{visible(out)} already exists, and is no picture")
        raise error.hinting("use --force to replace it")

    def add_to(self, sheet: Sheet, file: MapFile) -> None:
        if not self.all_levels or len(file.levels) == 1:
            sheet.add(self.card(file))
            return
        for number in range(1, len(file.levels) + 1):
            card = self.card(file.at(number))
            sheet.add(card._replace(label=f"{os.path.basename(card.label)}: {number}"))

    def _single(self, file: MapFile, what: str) -> MapFile:
        """Refuse to put several levels into a format that holds one."""
        if self.all_levels and len(file.levels) > 1:
            error = MapkitError(f"the file holds {len(file.levels):,} levels, and {what} only one")
            raise error.hinting("choose it with --level N")
        return file

    def _say(self, file: MapFile, notice: str) -> None:
        level = f"level {file.index + 1}: " if len(file.levels) > 1 else ""
        self.tell(f"{visible(file.path or 'map')}: {level}{notice}")

    def _write_view(self, file: MapFile, out: str, size: Size) -> None:
        level = file.level
        engine = engine_of(file.game) if file.game.engine else None
        if not isinstance(engine, FirstPersonEngine):
            error = MapkitError(f"{file.game.title} has no first-person view")
            raise error.hinting("leave out --view")
        if not is_image(out):
            kinds = listed(IMAGE_EXTENSIONS, "or")
            raise MapkitError(f"a view is a picture, so {visible(out)} must end in {kinds}")
        if max(size) > picture.USABLE_SIDE:
            raise MapkitError(f"a view may be at most {picture.USABLE_SIDE} pixels a side")
        if not any(code in level.grid.cells for code in level.tiles.with_role("player")):
            raise MapkitError("the map has no start to look from")
        save_image(engine.picture(engine.start(level, 0), size, instruments=False), out)
        if notice := engine.picture_notice(level):
            self._say(file, notice)

    def _write_text(self, file: MapFile, out: str) -> None:
        converted = converted_bytes(file, out)
        write_file(out, converted or map_bytes(file), replace=self.force)
        if converted and (lost := lost_notes(file)):
            self.tell(f"{visible(file.path or 'map')}: {lost}")
        if is_tiled(file.path or "", file.game) and file.level.header is not None:
            self._say(file, "a Tiled map holds no header, so a default one was written")

    def _write_converted(self, file: MapFile, game: Game, out: str) -> None:
        level, changes = convert(file.level, game, self.loader.settings(game, out).options)
        write_file(out, level_bytes(level), replace=self.force)
        for change in changes:
            self._say(file, change)

    def _write_picture(self, file: MapFile, out: str, known_route: Route | None = None) -> None:
        card = self.card(file, known_route)
        size = picture.tile_size_for(card.grid, card.skin, self.tile_size)
        painter = Painter(card.skin, size, self.grid_lines)
        board = picture.BoardPicture(card.grid, painter, card.marks)
        if board.palette and not self.coordinates and out.lower().endswith(".png"):
            from mapkit.render.png import write_png

            with writing(out) as stream:
                write_png(stream, board)
        else:
            save_image(board.image(card.lines), out)

    def card(self, file: MapFile, known_route: Route | None = None) -> Card:
        """What a picture of the map shows, whether alone or on a sheet."""
        level, skin = file.level, self._skin(file)
        if not level.grid.cells:
            # An empty file is a broken map like any other, and is drawn as one unknown tile.
            level = level.edited(Grid(1, 1, b"?"))
            file = file.with_level(level)
        if self.tile_size is not None:
            picture.check_tile_size(level.grid, self.tile_size)  # before a long search for a route
        marks, route = self._marks(file), known_route
        if self.route and (solved := self._solve(file)):
            level, route = solved[0].level, solved[1]
        if route:
            marks = marks or Marks(level.grid)
            marks.add_route(route)
        lines = _lines(file.level) if self.coordinates else None
        return Card(visible(file.path or "map"), level.grid, skin, marks, lines)

    def _skin(self, file: MapFile) -> Skin:
        settings = file.settings
        files = tuple(settings.sprite_files.items())
        key = file.level.tiles, settings.sprites, files, settings.black_is_transparent
        if key not in self._skins:
            self._skins[key] = skin_for(file, self.tell)
        return self._skins[key]

    def _marks(self, file: MapFile) -> Marks | None:
        level = file.level
        if not (self.problems or art_of(level.game).above):
            return None
        marks = Marks.of(level, written_route=not self.route)
        if self.problems:
            marks.shade_unreached(level)
            mark_problems(marks, level, check(level, file.settings.ignore))
        return marks

    def _solve(self, file: MapFile) -> tuple[State, Route] | None:
        if not blockers(file.level):
            state = first_state(file.level, self.seed)
            if route := find_route(state, self.time_limit):
                return state, route
        self.routeless += 1
        self._say(file, "no route wins this level, so none is drawn")
        return None

    def _write_animation(self, file: MapFile, out: str) -> None:
        skin = self._skin(file)
        size = picture.tile_size_for(file.level.grid, skin, self.tile_size, animation.SIDE)
        if (solved := self._solve(file)) is None:
            replace(self, route=False)._write_picture(file, out)
            return
        painter = Painter(skin, size, self.grid_lines)
        with writing(out) as stream:
            animation.write_animation(stream, *solved, painter, self.coordinates)

    def _write_tiled(self, file: MapFile, out: str) -> None:
        from mapkit.formats.tiled.writer import as_tmj, as_tmx, tileset_codes

        level, skin = file.level, self._skin(file)
        if not level.grid.cells:
            raise MapkitError("the map is empty, and a Tiled map cannot be")
        if not self.force:
            refuse_existing(out)
        refuse_leaving(tileset_path_for(out), project_root(os.path.realpath(os.path.dirname(out))))
        self.refuse_replacing_with_picture(tileset_path_for(out))
        codes = tileset_codes(level)
        size = picture.tile_size_for(Grid(len(codes), 1, codes), skin, self.tile_size)
        tileset = Image.new("RGB", (size * len(codes), size))
        for index, code in enumerate(codes):
            tileset.paste(skin.cell(code, size), (index * size, 0))
        save_image(tileset, tileset_path_for(out))
        spell = as_tmx if out.lower().endswith(".tmx") else as_tmj
        write_file(out, spell(level, size, _tileset_name(out)))
        if lost := lost_in_tiled(level):
            self._say(file, lost)


def _own_ending(file: MapFile) -> list[str]:
    """The extension of a file of source code, which is its language's and not its game's."""
    ending = os.path.splitext(file.path or "")[1].lower()
    return [ending] if file.game.embedded and ending else []


class ExportBatch:
    """Exports maps one by one: to a picture each, to one file, or onto one contact sheet."""

    def __init__(
        self, exporter: Exporter, maps: Sequence[str], out: str | None, to_folder: bool
    ) -> None:
        """With `to_folder` and no `out`, each picture goes beside its map."""
        self._exporter, self._out = exporter, out or ""
        self._pictures = picture_paths(maps, out) if to_folder else None
        self._sheet: Sheet | None = None
        self._written: list[str] = []
        if to_folder and STDIN in maps:
            raise MapkitError("a map from standard input needs a file name: give -o FILE")
        if not to_folder and len(maps) > 1:
            if not is_image(self._out):
                cause = f"several maps cannot go into {visible(self._out)}"
                raise MapkitError(f"{cause}; name a folder or an image")
            if exporter.view:
                raise MapkitError("views do not go onto a sheet; name a folder with -o")
            exporter.refuse_replacing_with_picture(self._out)
            self._sheet = Sheet(exporter.tile_size, exporter.grid_lines)

    def add(self, file: MapFile) -> None:
        if self._sheet is not None:
            self._exporter.add_to(self._sheet, file)
        elif self._pictures is not None:
            target = self._pictures[file.path or ""]
            self._exporter.export_into(file, target, self._out or os.path.dirname(target))
            self._written.append(f"Wrote {visible(target)}")
        else:
            self._exporter.export(file, self._out)
            self._written.append(f"Wrote {visible(self._out)}")
            if is_tiled(self._out):
                self._written[-1] += f" and its tileset, {visible(tileset_path_for(self._out))}"

    def finish(self) -> list[str]:
        """Write the sheet, if there is one. Returns a line for each file that was written."""
        if self._sheet is None or not self._sheet.cards:
            return self._written
        save_image(self._sheet.image(), self._out)
        return [f"Wrote {counted(len(self._sheet.cards), 'map')} to {visible(self._out)}"]


def _lines(level: Level) -> Sequence[int]:
    """The line of each row in the file."""
    return (level.source and level.source.lines) or range(1, level.grid.height + 1)


def tileset_path_for(out: str) -> str:
    """The path of a Tiled map's tileset. It keeps the map's extension, so each map has its own."""
    return os.path.join(os.path.dirname(out), os.fsdecode(_tileset_name(out).encode()))


def _tileset_name(out: str) -> str:
    """The tileset's name in the map, with characters that Tiled cannot hold in hexadecimal."""
    name = os.fsencode(os.path.basename(out)).decode("utf-8", "surrogateescape")
    plain = _UNFIT_FOR_TILED.sub(
        lambda c: "_" + c[0].encode("utf-8", "surrogateescape").hex(), name
    )
    return f"{plain}.tiles.png"


def save_image(image: Image.Image, out: str) -> None:
    with writing(out) as stream:
        if out.lower().endswith(".gif"):
            if max(image.size) > 0xFFFF:
                raise MapkitError("the picture is too large for a GIF; export it as PNG")
            image.save(stream, "GIF")
        else:
            is_huge = image.width * image.height > picture.USABLE_SIDE**2
            image.save(stream, "PNG", compress_level=3 if is_huge else 6)  # 6 would take too long


def picture_paths(maps: Sequence[str], folder: str | None) -> dict[str, str]:
    """Where each map's PNG goes: beside the map, or in `folder` with the same subfolders."""
    stems = [os.path.splitext(path)[0] for path in maps]
    repeated = {stem for stem, count in Counter(stems).items() if count > 1}
    names = [path if stem in repeated else stem for path, stem in zip(maps, stems, strict=True)]
    if folder is not None and maps:
        names = list(map(_with_drive_as_folder, names))
        root = os.path.commonpath(list(map(os.path.dirname, names)))
        names = [os.path.join(folder, os.path.relpath(name, root)) for name in names]
    return {path: f"{name}.png" for path, name in zip(maps, names, strict=True)}


def _with_drive_as_folder(path: str) -> str:
    """The absolute path, with Windows's drive as its top folder, so that all paths share a root."""
    drive, rest = os.path.splitdrive(os.path.abspath(path))
    return os.path.join(os.sep, re.sub(r"\W+", "_", drive).strip("_"), rest.lstrip(os.sep))
