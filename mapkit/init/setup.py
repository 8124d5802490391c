"""The whole job of `mapkit init`: guess the settings, write the files, and check the maps."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from mapkit.check.verdict import Verdict
from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import listed, visible
from mapkit.formats.disk import make_folder, refuse_leaving, write_file
from mapkit.formats.locations import CONFIG_NAME, repository_root
from mapkit.init import ci
from mapkit.init.draft import as_toml
from mapkit.init.project_file import ProjectFile, guess_project_file
from mapkit.tasks.load import Loader
from mapkit.tasks.undo import Journal
from mapkit.tasks.validate import validate_files


class InitResult(NamedTuple):
    written: list[str]
    replaced: bool
    """Whether any of the written files was there before."""
    kept: list[str]
    """Files that exist, and so were not written."""
    config: ProjectFile | None
    """None if `mapkit.toml` was kept."""
    verdicts: list[Verdict]
    hooks_to_add: str
    """Text for the user to add to a pre-commit configuration that was kept and lacks mapkit."""


def set_up(folder: str, *, with_ci: bool, force: bool) -> InitResult:
    if not os.path.isdir(folder):
        raise MapkitError(f"there is no folder {visible(folder)}")
    # GitHub and pre-commit look only at the root of the repository.
    root = _joined(folder, os.path.relpath(repository_root(folder) or folder, folder))
    inside = os.path.relpath(folder, root).replace(os.sep, "/")
    config_path, hooks = _joined(folder, CONFIG_NAME), _joined(root, ci.PRE_COMMIT)
    makers = {_joined(root, ci.WORKFLOW): ci.workflow_files, hooks: ci.pre_commit_files}
    wanted = [config_path, *makers] if with_ci else [config_path]
    kept = [] if force else _existing(wanted)
    files, config = {}, None
    if config_path not in kept:
        refuse_leaving(config_path, root)
        with _working_in(folder):
            config = guess_project_file()
        files[config_path] = as_toml(config.tables, config.kept).encode(errors="surrogateescape")
    for path, make in makers.items():
        if path in wanted and path not in kept:
            files |= {_joined(root, name): data for name, data in make(inside).items()}
    existing = list(filter(os.path.lexists, files))
    if not force:
        kept += existing  # such as the wheel of a workflow that was deleted
    _write_all({path: data for path, data in files.items() if path not in kept}, root)
    written = [path for path in files if path not in kept]
    to_add = ci.hooks(inside) if hooks in kept and not ci.runs_mapkit(hooks) else ""
    return InitResult(
        written, force and bool(existing), kept, config, _check(folder, config), to_add
    )


def _existing(wanted: list[str]) -> list[str]:
    """Those of the wanted files that exist. Raises MapkitError if they all do."""
    existing = list(filter(os.path.lexists, wanted))
    if existing == wanted:
        verb, them = ("exists", "it") if len(wanted) == 1 else ("exist", "them")
        error = MapkitError(f"{listed([visible(path) for path in wanted])} already {verb}")
        raise error.hinting(f"use --force to replace {them}")
    return existing


def _joined(folder: str, name: str) -> str:
    return os.path.normpath(os.path.join(folder, name))


@contextmanager
def _working_in(folder: str) -> Iterator[None]:
    """Change folder for a while: a map's paths count from where `mapkit validate .` will run."""
    before = os.getcwd()
    try:
        os.chdir(folder)
    except OSError as error:
        raise MapkitError(f"cannot enter {visible(folder)}: {reason(error)}") from None
    try:
        yield
    finally:
        os.chdir(before)


def _write_all(files: Mapping[str, bytes], root: str) -> None:
    """Check every path first, then back up what is replaced for `fix --undo`, then write."""
    for path in files:
        refuse_leaving(path, root)
        if os.path.lexists(path) and not os.path.isfile(path):
            raise MapkitError(f"{visible(path)} is in the way, and is no file")
    with Journal().keeping(files):
        for path in files:
            make_folder(os.path.dirname(path) or os.curdir)
        for path, data in files.items():
            write_file(path, data)


def _check(folder: str, config: ProjectFile | None) -> list[Verdict]:
    """One verdict for each map. For a companion, that is the one under the file that names it."""
    if config is None or config.mistake:
        return []
    paths = [os.path.join(os.curdir, found.path) for found in config.maps if found.data is not None]
    verdicts: dict[str, Verdict] = {}
    with _working_in(folder):
        for verdict in validate_files(Loader(mixed=True), paths):
            path = os.path.normpath(verdict.report.path or "")
            if verdict.named_by or path not in verdicts:
                verdicts[path] = verdict._replace(file=None)
    return list(verdicts.values())
