"""The whole job of `mapkit init`: survey a folder, write what is missing, and check the result."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from mapkit.check.verdict import Verdict
from mapkit.core.errors import MapkitError, reason
from mapkit.core.words import listed, visible
from mapkit.formats.disk import make_folder, write_file
from mapkit.formats.locations import CONFIG_NAME
from mapkit.init import ci
from mapkit.init.draft import as_toml
from mapkit.init.project_file import Survey, survey
from mapkit.tasks.load import Loader
from mapkit.tasks.validate import validate_files


class Outcome(NamedTuple):
    written: list[str]
    kept: list[str]
    """Files that exist, and so were not written."""
    survey: Survey | None
    """None if `mapkit.toml` was kept."""
    verdicts: list[Verdict]
    hooks_to_add: str
    """For a pre-commit configuration that was kept, and does not run mapkit."""


def set_up(folder: str, *, with_ci: bool, force: bool) -> Outcome:
    if not os.path.isdir(folder):
        raise MapkitError(f"there is no folder {visible(folder)}")
    root = ci.repository_root(folder)
    inside = os.path.relpath(folder, root).replace(os.sep, "/")
    config, workflow, hooks = (
        _joined(folder, CONFIG_NAME),
        _joined(root, ci.WORKFLOW),
        _joined(root, ci.PRE_COMMIT),
    )
    wanted = [config, workflow, hooks] if with_ci else [config]
    kept = [] if force else list(filter(os.path.lexists, wanted))
    if kept == wanted:
        names = listed([visible(path) for path in kept])
        error = MapkitError(f"{names} already exist{'s' * (len(kept) == 1)}")
        raise error.hinting(f"use --force to replace {'it' if len(kept) == 1 else 'them'}")
    files, found = {}, None
    if config not in kept:
        with _working_in(folder):
            found = survey()
        files[config] = as_toml(found.tables).encode()
    for path, make in ((workflow, ci.workflow_files), (hooks, ci.pre_commit_files)):
        if with_ci and path not in kept:
            files |= {_joined(root, name): data for name, data in make(inside).items()}
    kept += [path for path in files if os.path.lexists(path) and not force]
    files = {path: data for path, data in files.items() if path not in kept}
    _write_all(files, root)
    with _working_in(folder):
        paths = [each.path for each in found.maps if each.data is not None] if found else []
        verdicts = _check(paths)
    lacks_hooks = hooks in kept and not ci.runs_mapkit(hooks)
    return Outcome(list(files), kept, found, verdicts, ci.hooks(inside) * lacks_hooks)


def _joined(folder: str, name: str) -> str:
    return os.path.normpath(os.path.join(folder, name))


@contextmanager
def _working_in(folder: str) -> Iterator[None]:
    """A map may name files from the working folder, and `mapkit validate .` will run in this."""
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
    """A link in somebody's repository must not lead a write out of it."""
    for path in files:
        if not os.path.realpath(path).startswith(os.path.join(os.path.realpath(root), "")):
            raise MapkitError(f"{visible(path)} is a link that leads out of the repository")
        if os.path.lexists(path) and not os.path.isfile(path):
            raise MapkitError(f"{visible(path)} is in the way, and is no file")
    for path in files:
        make_folder(os.path.dirname(path) or os.curdir)
    for path, data in files.items():
        write_file(path, data)


def _check(paths: list[str]) -> list[Verdict]:
    """A file that another names is judged under what that one asks of it."""
    verdicts: dict[str, Verdict] = {}
    for verdict in validate_files(Loader(mixed=True), [os.path.join(os.curdir, p) for p in paths]):
        path = os.path.normpath(verdict.report.path or "")
        if verdict.named_by or path not in verdicts:
            verdicts[path] = verdict._replace(file=None)
    return list(verdicts.values())
