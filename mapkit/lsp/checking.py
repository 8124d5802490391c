"""Decide what an open document is, check it, and notice when that result is out of date."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from mapkit.check.verdict import Verdict, unchecked
from mapkit.config.document import read_documents
from mapkit.core.configuration import Configuration
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.format import LIKELY, SURE
from mapkit.core.map_file import MapFile
from mapkit.core.parts import editing_of
from mapkit.core.text import Text
from mapkit.formats.disk import read_linked_file, stamp
from mapkit.formats.locations import CONFIG_NAME, find_config
from mapkit.formats.names import is_tiled
from mapkit.formats.toml import BlamedError
from mapkit.games import BUILT_IN
from mapkit.lsp.buffer import Buffer, path_key
from mapkit.tasks.companions import companion_path
from mapkit.tasks.find import game_of_other_file
from mapkit.tasks.load import Loader
from mapkit.tasks.validate import validate_companion, validate_file

T = TypeVar("T")
State = tuple[object, Buffer | None]
"""A file's `stamp`, and its buffer if it is open."""
Buffers = Mapping[str, Buffer]
"""The open documents, by `path_key`."""


@dataclass(eq=False)
class Checked:
    """What is known about one text of a document. Any other file has no verdict and no mistake."""

    buffer: Buffer
    loader: Loader
    config: str | None
    """The path of the `mapkit.toml` that governs the document."""
    saved: object
    """The `stamp` of the document's file."""
    verdict: Verdict | None = None
    companion: Verdict | None = None
    """For a configuration, the verdict on the map that it names."""
    named_by: Configuration | None = None
    """For a map, the open configuration under which it was checked."""
    mistake: BlamedError | None = None
    """For a `mapkit.toml`, what is wrong with it."""
    sources: dict[str, State] = field(default_factory=dict)
    """The state of each other file on which the result depends, by its path."""
    _cache: dict[object, Any] = field(default_factory=dict)

    @property
    def map(self) -> MapFile | None:
        file = self.verdict.file if self.verdict else None
        return file if isinstance(file, MapFile) else None

    def open_source(self, path: str) -> Buffer | None:
        """The buffer of one of `sources`, if that file is open."""
        return self.sources.get(path, (None, None))[1]

    def of_companion(self) -> "Checked":
        """This result, with the verdict on the named map in place of the configuration's."""
        return replace(self, verdict=self.companion, companion=None, _cache={})

    def unsaved(self) -> list[Buffer]:
        """The document and those of its sources whose files do not hold what was typed."""
        sources = (buffer for _, buffer in self.sources.values() if buffer)
        return [buffer for buffer in (self.buffer, *sources) if not buffer.is_saved()]

    def cached(self, key: object, compute: Callable[[], T]) -> T:
        if key not in self._cache:
            self._cache[key] = compute()
        return cast(T, self._cache[key])


class Checker:
    """Keeps the last result for each open document. Only one thread may use it."""

    def __init__(self) -> None:
        self.buffers: Buffers = {}
        self._results: dict[str, Checked] = {}
        self._loader = Loader()

    def outdated(self, shown: Mapping[str, Checked]) -> list[str]:
        """The documents whose shown results have been overtaken by a change to some file."""
        self._results = {key: each for key, each in self._results.items() if key in self.buffers}
        return [key for key, each in shown.items() if self._surroundings_changed(each)]

    def result(self, buffer: Buffer) -> Checked:
        key = path_key(buffer.path)
        last = self._results.get(key)
        if last is None or self._surroundings_changed(last):
            self._loader = Loader(unsaved=self._open_settings())
        elif last.buffer is buffer:
            return last
        config = find_config(os.path.dirname(buffer.path))
        checked = Checked(buffer, self._loader, config, stamp(buffer.path))
        checked.named_by = self._configuration_naming(key)
        self._watch(checked, config)
        if os.path.basename(buffer.path) == CONFIG_NAME:
            self._check_settings(checked)
        else:
            self._check_if_map(checked, was_map=bool(last and last.verdict))
        self._results[key] = checked
        return checked

    def _check_settings(self, checked: Checked) -> None:
        try:
            documents = read_documents(checked.buffer.path, BUILT_IN, self._open_settings())
            self._watch(checked, *(document.path for document in documents))
        except BlamedError as error:
            checked.mistake = error
            self._watch(checked, error.places[0])

    def _check_if_map(self, checked: Checked, was_map: bool) -> None:
        """A file must surely be a map at first. While it is edited, it need only be likely."""
        buffer, loader = checked.buffer, checked.loader
        is_map = was_map or BUILT_IN.for_filename(buffer.path) is not None
        try:
            self._watch(checked, *(each.path for each in loader.project(buffer.path).documents))
            if is_map := _is_map(buffer, loader, LIKELY if was_map else SURE):
                self._check_map(checked)
        except Exception as error:  # to report nothing would be to call the map valid
            if isinstance(error, BlamedError):
                self._watch(checked, error.places[0])
                is_map = is_map or _names_extension(error.places[0], buffer.path)
                if error.places[0] == checked.config:  # its full path would push the cause aside
                    error = BlamedError((CONFIG_NAME, *error.places[1:]), error.cause)
            if is_map:
                checked.verdict = unchecked(buffer.path, None, _as_load_error(error))

    def _check_map(self, checked: Checked) -> None:
        loader, path, data = checked.loader, checked.buffer.path, checked.buffer.data()
        verdict = validate_companion(loader, checked.named_by, data, try_fixes=False)
        if not (verdict and verdict.file) or loader.game_of(path) not in (None, verdict.file.game):
            verdict = validate_file(loader, path, data, try_fixes=False)
        checked.verdict = verdict
        if verdict.file and (named := companion_path(verdict.file)):
            self._watch(checked, named)
            companion = self.buffers.get(path_key(named))
            unsaved = companion.data() if companion else None
            checked.companion = validate_companion(loader, verdict.file, unsaved, try_fixes=False)
        elif checked.map:
            self._watch(checked, *_images(checked.map, os.path.dirname(checked.config or path)))

    def _open_settings(self) -> dict[str, bytes]:
        settings = (each for each in self.buffers.values() if each.path.endswith(".toml"))
        return {each.path: each.typed.encode(errors="replace") for each in settings}

    def _configuration_naming(self, key: str) -> Configuration | None:
        for other, checked in self._results.items():
            file = checked.verdict.file if checked.verdict else None
            if isinstance(file, Configuration) and other != key and other in self.buffers:
                named = companion_path(file)
                if named and path_key(named) == key:
                    return file
        return None

    def _watch(self, checked: Checked, *paths: str | None) -> None:
        for path in filter(None, paths):
            checked.sources.setdefault(path, self._state(path))

    def _state(self, path: str) -> State:
        return stamp(path), self.buffers.get(path_key(path))

    def _surroundings_changed(self, checked: Checked) -> bool:
        path = checked.buffer.path
        was, now = checked.named_by, self._configuration_naming(path_key(path))
        return (
            stamp(path) != checked.saved
            or find_config(os.path.dirname(path)) != checked.config
            or (was and was.text.data) != (now and now.text.data)
            or any(self._state(source) != state for source, state in checked.sources.items())
        )


def _is_map(buffer: Buffer, loader: Loader, least: float) -> bool:
    path, project = buffer.path, loader.project(buffer.path)
    game = loader.game_of(path)
    if project.excludes(path) or is_tiled(path, game):  # Tiled's cells have no place in its text
        return False
    return bool(game or game_of_other_file(path, project, lambda _: buffer.data(), least))


def _names_extension(config: str, path: str) -> bool:
    """Whether settings that cannot be read seem to claim the file's extension for a game."""
    extension = re.escape(os.path.splitext(path)[1])
    with suppress(MapkitError):
        text = Text.decode(read_linked_file(config)).string
        return bool(extension and re.search(f"extension.*{extension}[\"']", text))
    return False


def _images(file: MapFile, root: str) -> list[str]:
    """Where the images that the header names are, or would be."""
    fields = editing_of(file.game).fields(file.level) if file.level.header else ()
    return [
        each.file or os.path.join(root, each.value)
        for each in fields
        if each.kind == "image" and each.value
    ]


def _as_load_error(error: Exception) -> LoadError:
    if isinstance(error, LoadError):
        return error
    cause = str(error) if isinstance(error, MapkitError) else f"internal error: {error!r}"
    return LoadError("unreadable", f"the map was not checked: {cause}")
