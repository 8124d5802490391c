"""What a recovery copy holds. Version 2 has the file's text; version 1 had one grid alone."""

import json
import os
from dataclasses import replace
from typing import Any, NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import FIRST_STRAY, Level
from mapkit.core.map_file import MapFile
from mapkit.core.options import Options
from mapkit.core.parts import format_of
from mapkit.core.text import Layout, Text
from mapkit.core.words import visible
from mapkit.formats.level_io import level_bytes
from mapkit.tasks.load import Loader
from mapkit_editor.model.document import Document

RECOVERY_VERSION = 2

Record = dict[str, Any]


class Restored(NamedTuple):
    document: Document
    warning: str = ""


def encode(document: Document) -> bytes:
    file, format = document.file(), format_of(document.game)
    record = {
        "version": RECOVERY_VERSION,
        "path": document.path and os.path.abspath(document.path),
        "folder": document.folder,
        "stem": document.stem,
        "disk-stamp": document.disk_stamp,
        "foreign": document.foreign,
        "game": document.game.name,
        "fingerprint": document.game.fingerprint,
        "options": document.options.changed(),
        "heading": file.heading and _spelled(file.heading),
        "levels": [_spelled(format.write(level)) for level in file.levels],
        "level": file.index,
    }
    return json.dumps(record).encode()


def decode(data: bytes, loader: Loader) -> Restored:
    try:
        return _restored(json.loads(data), replace(loader, mixed=True))
    except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError, RecursionError):
        raise MapkitError("it is damaged") from None


def _restored(record: Record, loader: Loader) -> Restored:
    if _typed(record["version"], int) > RECOVERY_VERSION:
        raise MapkitError("a newer mapkit wrote it")
    path = None if record["path"] is None else _typed(record["path"], str)
    folder = _typed(record.get("folder", os.getcwd()), str)
    name = _typed(record["game"], str)
    if (game := loader.games(path or folder).find(name)) is None:
        place = visible(os.path.dirname(path) if path else folder)
        raise MapkitError(f"no mapkit.toml for {place} declares its game '{visible(name)}' now")
    options = game.configure(record["options"])
    settings = loader.settings(game, path or folder)
    if record["version"] == 1:
        file = MapFile(path, (_level_of_version_1(record, game, options),), settings)
    else:
        texts, heading = map(_text, record["levels"]), record["heading"]
        levels = tuple(format_of(game).read(text, game, options, path) for text in texts)
        index = range(len(levels))[_typed(record["level"], int)]
        file = MapFile(path, levels, settings, _text(heading) if heading else None, index=index)
    document = Document(file)
    document.history.mark_unsaved()
    document.stem = _typed(record.get("stem", document.stem), str)
    document.folder = document.folder if path else folder
    document.disk_stamp = record["disk-stamp"] and tuple(record["disk-stamp"])
    document.foreign = bool(record.get("foreign"))
    if record.get("fingerprint", "") == game.fingerprint or record["version"] == 1:
        return Restored(document)
    change = f"the game '{visible(name)}' has changed since this work was copied"
    return Restored(document, f"{change}; its text is as it was, and is read by the new table")


def _level_of_version_1(record: Record, game: Game, options: Options) -> Level:
    cells, width = record["cells"].encode("latin-1"), _typed(record["width"], int)
    strays = tuple(_typed(spelling, str) for spelling in record["strays"])
    if width < 1 or len(cells) % width or max(cells) >= FIRST_STRAY + len(strays):
        raise ValueError("the cells make no grid")
    grid = Grid(width, len(cells) // width, cells)
    level = Level(game, grid, options, layout=Layout(**record["layout"]), strays=strays)
    level_bytes(level)  # a layout that cannot be written must fail now, not at the save
    return level


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(kind)
    return value


def _spelled(text: Text) -> Record:
    bytes_ = text.data.decode("latin-1")
    return {"bytes": bytes_, "encoding": text.layout.encoding, "line": text.first_line}


def _text(record: Record) -> Text:
    data = record["bytes"].encode("latin-1")
    return Text.decode(data, _typed(record["encoding"], str), _typed(record["line"], int))
