"""Open, save and reload documents, and follow changes to their `mapkit.toml`."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import mapkit
from mapkit.core.configuration import Configuration
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile, Settings
from mapkit.core.options import Options
from mapkit.core.parts import format_of
from mapkit.core.text import Text
from mapkit.core.words import counted, sentence, visible
from mapkit.formats.disk import make_folder, read_file, stamp, write_file
from mapkit.formats.level_io import blank_level, converted_bytes, map_bytes, read_map
from mapkit.formats.locations import find_config
from mapkit.formats.names import is_tiled
from mapkit.games import BUILT_IN
from mapkit.tasks.companions import companion_path, may_be_shown
from mapkit.tasks.load import STDIN, Loader
from mapkit_editor.model.document import Document

if TYPE_CHECKING:  # init is slow to import, and few sessions need it
    from mapkit.init.one_game import Proposal


class UndeclaredGameError(LoadError):
    """A map is of no known game, but one could be declared for it."""

    def __init__(self, message: str, path: str) -> None:
        super().__init__("unknown-game", message)
        self.path = path


def open_or_create(loader: Loader, path: str) -> Document:
    if path == STDIN or os.path.lexists(path) or is_tiled(path, loader.game_of(path)):
        return open_document(loader, path)
    game = loader.game_of(path) or loader.games(path).default
    settings = loader.settings(game, path)
    return new_document(blank_level(game, settings.options), settings, path)


def open_document(loader: Loader, path: str) -> Document:
    """Open a map file, or the map that a configuration file names.

    A Tiled map opens as an unsaved copy, since saving over it would lose its layers and art.
    """
    before = stamp(path)
    try:
        # A new loader, since a `mapkit.toml` may have changed while the editor was open.
        file = replace(loader).open(path)
    except LoadError as error:
        message = f"cannot open {visible(path)}: {error}"
        failure = LoadError(error.rule, message)
        if error.rule == "unknown-game" and path != STDIN and proposal_for(path):
            failure = UndeclaredGameError(message, path)
        raise failure.hinting(error.flag_hint) from None
    if isinstance(file, Configuration):
        companion = companion_path(file)
        if companion and os.path.isfile(companion):
            named = replace(loader, game=file.game.name, near=companion).open(companion)
            if isinstance(named, MapFile) and may_be_shown(file, named):
                return open_document(replace(loader, game=file.game.name), companion)
        raise MapkitError(f"cannot open {visible(path)}: {file.not_a_map()}")
    if path == STDIN or is_tiled(path, file.game):
        document = copy_of(file)
        document.history.mark_unsaved()
        return document
    document = Document(file)
    document.disk_stamp = before
    return document


def proposal_for(path: str) -> "Proposal | None":
    """The game that `init` would declare for a map. None if it finds no grid, or fails."""
    from mapkit.init.one_game import propose_game

    with suppress(MapkitError, OSError):
        return propose_game(path)
    return None


def new_document(level: Level, settings: Settings, path: str | None = None) -> Document:
    return Document(MapFile(path, (level,), settings))


def copy_of(file: MapFile) -> Document:
    """Open a file as a document with no path, so that saving cannot overwrite the original."""
    document = Document(replace(file, path=None))
    document.foreign = False
    _own_options(document)
    if file.path and file.path != STDIN:
        document.stem = Path(file.path).stem
        document.copied_from = os.path.dirname(os.path.abspath(file.path))
    return document


def contents(document: Document) -> bytes:
    """Return the bytes that a save would write."""
    return map_bytes(document.file())


def miscount_on_saving(document: Document) -> str:
    """Return a warning if the saved text would be read back as another number of levels."""
    if format_of(document.game).several_levels:
        text, count = Text.decode(contents(document)), 0
        with suppress(LoadError):
            split = format_of(document.game).split
            count = len(split(text, document.game, document.options, document.filename)[1])
        if count != document.level_count:
            found = counted(count, "level")
            return f"The file would be read as {found}, not {document.level_count}."
    return ""


def resized_on_saving(document: Document) -> str:
    """Return a warning if a level has a new size, and its file still states the old one."""
    levels = document.file().levels
    stale = next(filter(None, map(format_of(document.game).resize_warning, levels)), "")
    return stale and sentence(f"the size has changed, but {stale}")


def save(document: Document, path: str) -> None:
    document.commit()
    make_folder(os.path.dirname(path) or os.curdir)
    is_new_file = path != document.path or not os.path.exists(path)
    converted = converted_bytes(document.file(), path) if is_new_file else None
    write_file(path, converted or contents(document))
    moved_to(document, path)
    if converted:
        reload(document)
    document.disk_stamp, document.foreign = stamp(path), False
    document.history.mark_saved()


def moved_to(document: Document, path: str) -> None:
    if path != document.path:
        _own_options(document)
    document.path, document.folder = path, os.path.dirname(os.path.abspath(path))


def reload(document: Document) -> None:
    """Read the file again as one undo step, so that unsaved edits can be brought back."""
    assert document.path
    before = stamp(document.path)
    file = _read(document, read_file(document.path), document.game, document.options)
    if file.game is document.game:
        document.arrange(file.levels, file.index, file.heading)
    else:  # the file uses other numbers of a range, so its cells have other codes
        document.history.forget()
        document.load(file)
    document.foreign = Document(file).foreign
    document.disk_stamp = before
    document.history.mark_saved()


def follow_settings(document: Document, loader: Loader, game_name: str | None = None) -> None:
    """Apply what `mapkit.toml` says now. Options that were set in the editor stay.

    With `game_name`, the map becomes one of that game.
    """
    document.commit()
    place = document.path or document.folder
    game = loader.games(place).find(game_name or document.game.name)
    if game is None:
        raise MapkitError(f"the game '{visible(document.game.name)}' is no longer declared")
    settings, old = loader.settings(game, place), document.settings.options
    own = {k: v for k, v in document.options.items() if v != old[k] and k in settings.options}
    options, now = settings.options.updated(own), document.file()
    if game is document.game and options == document.options:
        document.settings = settings
        return
    file = _read(document, map_bytes(now), game, options)
    if _meaning(file) != _meaning(now):
        document.history.forget()  # the steps refer to cells that have changed meaning
    document.load(replace(file, settings=settings))


def changed_on_disk(document: Document) -> bool:
    return document.path is not None and stamp(document.path) != document.disk_stamp


def matches_disk(document: Document) -> bool:
    """Whether the file on disk holds exactly what a save would write."""
    try:
        return document.path is not None and read_file(document.path) == contents(document)
    except LoadError:
        return False


def _own_options(document: Document) -> None:
    """Let the options count as set in the editor, so that they go with the map to a new place."""
    document.settings = replace(document.settings, options=document.game.configure())


def _read(document: Document, data: bytes, game: Game, options: Options) -> MapFile:
    settings = replace(document.settings, options=options)
    file = read_map(Text.decode(data), game, settings, document.path, document.path)
    return replace(file, index=min(document.index, len(file.levels) - 1))


def _meaning(file: MapFile) -> list[object]:
    return [(level.grid, level.header, level.strays) for level in file.levels]


class ConfigWatch:
    """Watches the `mapkit.toml` that governs a folder, and the files that it extends."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._extended: list[str] = []
        self._seen = self._look()
        self._find_extended()

    def changed(self) -> bool:
        """Whether one of the files has appeared, changed or gone since the last call."""
        if (now := self._look()) == self._seen:
            return False
        self._seen = now
        self._find_extended()
        return True

    def _find_extended(self) -> None:
        with suppress(MapkitError):  # if a file is broken, keep watching the same files
            documents = Loader().project(self._folder).documents[:-1] if self._seen else []
            self._extended = [document.path for document in documents]
            self._seen = {path: self._seen.get(path, now) for path, now in self._look().items()}

    def _look(self) -> dict[str, object]:
        nearest = find_config(self._folder)
        return {path: stamp(path) for path in ([nearest, *self._extended] if nearest else [])}


def example_paths() -> list[str]:
    """List the valid example levels that come with mapkit, by game and smallest first."""
    package = Path(mapkit.__file__).parent
    # A wheel has them inside the package, a checkout beside it.
    root = package if (package / "examples").is_dir() else package.parent
    files = sorted(root.glob("examples/*/*"), key=lambda path: (path.stat().st_size, path))
    return [
        str(path)
        for game in BUILT_IN
        for path in files
        if path.name.endswith(game.extension) and path.parent.name != "broken"
    ]


def short_path(path: str) -> str:
    """Shorten a path to its file and the folder above, for lists of files."""
    return visible(os.path.join(*path.split(os.sep)[-2:]))
