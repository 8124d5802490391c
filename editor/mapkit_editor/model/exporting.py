"""The formats that the export dialog offers, and how each is previewed and written."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from PIL import Image

from mapkit.core.engine import FirstPersonEngine
from mapkit.core.errors import MapkitError
from mapkit.core.map_file import MapFile
from mapkit.core.parts import engine_of
from mapkit.core.words import counted, visible
from mapkit.render.painter import Painter
from mapkit.render.picture import BoardPicture, tile_size_for
from mapkit.render.sheet import Sheet
from mapkit.tasks.export import Exporter, picture_paths, save_image
from mapkit_editor.model.document import Document
from mapkit_editor.model.pictures import thumbnail
from mapkit_editor.model.session import Session

_PREVIEWED_MAPS = 12
_PREVIEW_SECONDS = 1.0
_PREVIEW_SIDE = 1024

_DRAWING = ("tile-size", "grid-lines", "coordinates", "problems")
_ROUTE = ("route", "time-limit", "seed")


class ExportFormat(NamedTuple):
    """One choice in the export dialog's list of formats."""

    label: str
    extension: str
    """The extension of the output, or an empty string if it is a folder of pictures."""
    options: Sequence[str] = ()
    """The names of the export options that apply to this format."""
    scope: str = "level"
    """What is exported: the `level`, the `file` or the `folder`."""


def kinds(session: Session, document: Document) -> list[ExportFormat]:
    game = document.game
    route = _ROUTE if game.solver else ()
    found = [ExportFormat("Picture (PNG)", ".png", (*_DRAWING, *route))]
    if game.solver:
        animation = ("tile-size", "grid-lines", "coordinates", "time-limit", "seed")
        found.append(ExportFormat("Animated solution (GIF)", ".gif", animation))
    if game.engine and isinstance(engine_of(game), FirstPersonEngine):
        found.append(ExportFormat("The player's view (PNG)", ".png", ("view-size",)))
    if document.level_count > 1:
        found.append(ExportFormat("Sheet of all levels (PNG)", ".png", (*_DRAWING, *route), "file"))
    if session.folder:
        found.append(
            ExportFormat("Sheet of the folder (PNG)", ".png", (*_DRAWING, *_ROUTE), "folder")
        )
        found.append(
            ExportFormat("A PNG for each map of the folder", "", (*_DRAWING, *_ROUTE), "folder")
        )
    found += [
        ExportFormat(f"Tiled map ({e[1:].upper()})", e, ("tile-size",)) for e in (".tmx", ".tmj")
    ]
    found.append(ExportFormat(f"A copy as text ({game.extension})", game.extension, scope="file"))
    others = (g for g in session.loader().games(document.folder) if g.converter)
    return found + [
        ExportFormat(f"Converted to {other.title} ({other.extension})", other.extension)
        for other in others
        if other.name != game.name
    ]


class Export:
    """One export job. It snapshots the open maps, so that its methods can run on any thread."""

    def __init__(
        self, session: Session, document: Document, kind: ExportFormat, exporter: Exporter
    ) -> None:
        self.kind = kind
        self.notices: list[str] = []
        self._file = document.file()
        self._loader = replace(session.folder.loader) if session.folder else session.loader()
        self._exporter = replace(
            exporter,
            force=bool(kind.extension),  # the dialog has asked about a file, but not a folder's
            tell=self._add_notice,
            all_levels=kind.scope != "level",
            loader=self._loader,
        )
        self._folder = session.folder if kind.scope == "folder" else None
        self._paths = list(self._folder.paths) if self._folder else []
        documents = (space.document for space in session.spaces)
        self._open = {os.path.abspath(each.path): each.file() for each in documents if each.path}
        self.stem = self._folder.name if self._folder else os.path.splitext(document.name)[0]

    def preview(self, width: int, height: int) -> Image.Image:
        limit = min(self._exporter.time_limit, _PREVIEW_SECONDS)
        exporter = replace(self._exporter, tile_size=None, time_limit=limit, tell=lambda _: None)
        file = self._file
        if exporter.view:
            engine, size = engine_of(file.game), exporter.view
            assert isinstance(engine, FirstPersonEngine)
            if not any(
                code in file.level.grid.cells for code in file.level.tiles.with_role("player")
            ):
                raise MapkitError("the map has no start to look from")
            shrink = max(1, size[0] // width)
            size = max(1, size[0] // shrink), max(1, min(_PREVIEW_SIDE, size[1] // shrink))
            picture = engine.picture(engine.start(file.level, 0), size, instruments=False)
        elif self._folder or (self.kind.scope == "file" and self.kind.options):
            levels = _levels_of(self._files() if self._folder else [file])
            picture = self._sheet(exporter, islice(levels, _PREVIEWED_MAPS))
        elif max(file.level.grid.width, file.level.grid.height) > _PREVIEW_SIDE:
            return thumbnail(file.level, width, height)
        else:
            card = exporter.card(file)
            side = tile_size_for(card.grid, card.skin, None, _PREVIEW_SIDE)
            painter = Painter(card.skin, side, exporter.grid_lines)
            picture = BoardPicture(card.grid, painter, card.marks).image(card.lines)
        picture = picture.convert("RGB")
        picture.thumbnail((width, height), Image.Resampling.LANCZOS)
        return picture

    def write(self, out: str, is_cancelled: Callable[[], bool] = lambda: False) -> str:
        """Write the export to `out`, and return a sentence for the status bar."""
        exporter = self._exporter
        if not self._folder:
            exporter.export(self._file, out)
            return f"Exported {visible(out)}"
        files = takewhile(lambda _: not is_cancelled(), self._files())
        if self.kind.extension:
            levels = list(_levels_of(files))
            picture, count = self._sheet(exporter, levels), len(levels)
            if not is_cancelled():
                save_image(picture, out)
        else:
            targets, count = picture_paths(self._paths, out), 0
            for count, file in enumerate(files, 1):  # noqa: B007
                exporter.export_into(file, targets[file.path or ""], out)
        return f"Exported {counted(count, 'map')} to {visible(out)}"

    def _sheet(self, exporter: Exporter, files: Iterable[MapFile]) -> Image.Image:
        sheet = Sheet(exporter.tile_size, exporter.grid_lines)
        for file in files:
            name = self._folder.name_of(file.path or "") if self._folder else self.stem
            label = f"{name}: {file.index + 1}" if len(file.levels) > 1 else name
            sheet.add(exporter.card(file)._replace(label=label))
        if not sheet.cards:
            raise MapkitError("there is no map to draw")
        return sheet.image()

    def _files(self) -> Iterator[MapFile]:
        """Load the folder's maps. One that is open is taken from its tab, with its edits."""
        for path in self._paths:
            try:
                file = self._open.get(path) or self._loader.open(path)
                if isinstance(file, MapFile):
                    yield replace(file, path=path)
            except MapkitError as error:
                self._add_notice(f"{visible(os.path.basename(path))} is left out: {error}")

    def _add_notice(self, notice: str) -> None:
        if notice not in self.notices and not notice.startswith("Sprites:"):
            self.notices.append(notice)


def _levels_of(files: Iterable[MapFile]) -> Iterator[MapFile]:
    return (file.at(number + 1) for file in files for number in range(len(file.levels)))
