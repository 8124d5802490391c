"""Let the user reproduce a case: save its files, and give the command that runs it again."""

import os
import shlex
from collections.abc import Iterable, Sequence

from mapkit.formats.disk import make_folder, read_file, refuse_existing, write_file
from mapkit.tester.cases import ASSETS, Case
from mapkit.tester.session import SuiteResult


def keep(outcome: SuiteResult, folder: str, force: bool) -> None:
    """Save the cases. Nothing is written if that would replace a different file."""
    assets = os.path.join(folder, ASSETS)
    files = {
        file.path: file
        for verdict in outcome.verdicts
        for file in verdict.case.files(folder, assets, outcome.folder)
        if file.readable or not os.path.exists(file.path)
    }
    for path, data, _ in files.values():
        if not force and os.path.isfile(path) and read_file(path) != data:
            refuse_existing(path)
    for path, data, readable in files.values():
        make_folder(path if data is None else os.path.dirname(path))
        if data is not None:
            write_file(path, data)
        if not readable:
            os.chmod(path, 0)


def repeat_command(
    outcome: SuiteResult, mapkit_test: Sequence[str], kept: str | None, case: Case
) -> str:
    """The command that runs a case again: the program on the `kept` file, or `mapkit_test`."""
    if not kept or case.group in ("play", "leaks", "sprites", "project") or not outcome.command:
        needed = [f"--{case.group}"] if case.group in ("play", "leaks") else []
        return _shell_line([*mapkit_test, "--only", case.name, *needed])
    program, *words = outcome.command
    if not words:
        program = os.path.join(os.curdir, os.path.relpath(program, outcome.folder))
    direct = _shell_line([program, *words, *case.arguments(os.path.abspath(kept))])
    here = outcome.folder == os.curdir
    return direct if here else f"({_shell_line(['cd', outcome.folder])} && {direct})"


def _shell_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """Quote a word for the shell. Control characters go through `printf`, to spare the terminal."""
    if word.isprintable():
        return shlex.quote(word)
    spelt = (
        chr(b) if bytes([b]).isalnum() or b in b"./_" else f"\\{b:03o}" for b in os.fsencode(word)
    )
    return f"\"$(printf '{''.join(spelt)}')\""
