"""A scratch copy of the student's repository, in which it is built and its tools are run."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event
from typing import NamedTuple

from mapkit.core.errors import MapkitError, reason
from mapkit.tester.observation import Output, printed
from mapkit.tester.running.children import Children
from mapkit.tester.running.folder_copy import FolderCopy
from mapkit.tester.running.run import Run

MOST_SECONDS = 600
"""How long `make` or a linter may take."""

_LIBRARY_NAME = re.compile(r"mlx|minilibx|glfw", re.IGNORECASE)
_LIBRARY_PARTS = ("mlx.h", "MLX42.h", "glfw3.h", "libmlx*", "libglfw*")
_LIBRARY_FILES = ("mlx_int_*.c", "mlx_init_loop.m", "mlx_init.swift", "include/MLX42/MLX42_Int.h")
_LIBRARY_HEADERS = ("mlx.h", "mlx_int.h", "MLX42.h", "MLX42_Int.h")


class Finished(NamedTuple):
    status: int | None
    """The exit status, or None if the command did not end in time."""
    output: Output

    @property
    def lines(self) -> list[str]:
        return [line for text in self.output for line in text.splitlines()]


class Repository:
    def __init__(self, source: str, scratch: str, children: Children) -> None:
        self.scratch = Path(scratch).resolve()
        self.root = self.scratch / "project"
        self._children = children
        FolderCopy(source, str(self.root), scratch, standalone=True)
        self._is_library: dict[Path, bool] = {}
        # A build folder of CMake's holds the original's absolute paths, and would write there.
        for cache in list(self.root.rglob("CMakeCache.txt")):
            shutil.rmtree(cache.with_name("CMakeFiles"), ignore_errors=True)
            cache.with_name("Makefile").unlink(missing_ok=True)
            cache.unlink(missing_ok=True)

    def run(self, *command: str | Path, folder: Path | None = None) -> Finished:
        """Run a command in the copy, in English and apart from any `make` that started mapkit."""
        plain = ["env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "LANGUAGE=en", *map(str, command)]
        with closing(Run(str(folder or self.root), str(self.root), None, Event())) as run:
            run.start(plain, self._children, terminal=False)
            run.wait(MOST_SECONDS, lambda: run.flooding)
            return Finished(run.status, printed(run))

    def name(self, path: Path) -> str:
        return os.path.relpath(path, self.root)

    def is_own(self, path: Path) -> bool:
        """Whether a file is the student's work, and not part of MiniLibX, MLX42 or the system."""
        if not path.is_relative_to(self.root) or path.name in _LIBRARY_HEADERS:
            return False
        folders = [folder for folder in path.parents if self.root in folder.parents]
        return not any(map(self._holds_library, folders))

    def _holds_library(self, folder: Path) -> bool:
        if folder not in self._is_library:
            # A student may have a folder `mlx` too, for the code that calls the library.
            parts = _LIBRARY_PARTS if _LIBRARY_NAME.search(folder.name) else ()
            self._is_library[folder] = (
                folder.name == "CMakeFiles"
                or any(any(folder.glob(pattern)) for pattern in _LIBRARY_FILES)
                or any(any(folder.rglob(pattern)) for pattern in parts)
            )
        return self._is_library[folder]

    def ignored(self) -> list[Path]:
        """The files that `.gitignore` keeps from the evaluator."""
        from pathspec import GitIgnoreSpec

        listing = self.root / ".gitignore"
        try:
            spec = GitIgnoreSpec.from_lines(text_of(listing).splitlines())
        except (OSError, ValueError):
            return []
        return [self.root / name for name in spec.match_tree_files(self.root)]


def text_of(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace")


def makefile_in(folder: Path) -> Path | None:
    paths = (folder / name for name in ("GNUmakefile", "makefile", "Makefile"))
    return next(filter(Path.is_file, paths), None)


def readme_in(folder: Path) -> Path | None:
    paths = (path for path in folder.iterdir() if path.stem.lower() == "readme")
    return next(filter(Path.is_file, sorted(paths)), None)


@contextmanager
def open_repository(folder: str) -> Iterator[Repository]:
    with tempfile.TemporaryDirectory(prefix="mapkit-") as scratch, closing(Children()) as children:
        try:
            repository = Repository(folder, scratch, children)
        except OSError as error:
            raise MapkitError(f"cannot copy the project: {reason(error)}") from None
        yield repository
