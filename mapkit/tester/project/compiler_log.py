"""Record how `make` calls the compiler, which a Makefile that silences its commands hides."""

import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_COMPILERS = ("cc", "gcc", "clang")
_NO_CODE = {"-E", "-M", "-MM", "-fsyntax-only"}
# Each call has its own file, since `make -j` runs several at once. The symbols give crashes their
# lines, in the version of DWARF that every valgrind reads.
_WRAPPER = """#!/bin/sh
printf '%s\\0' "$(pwd -P)" "$0" "$@" > {calls}/$$
PATH={path} exec {compiler} -gdwarf-4 "$@"
"""


class Compilation(NamedTuple):
    source: Path
    object_file: Path | None
    """None if the command went straight on to link."""
    folder: Path
    command: list[str]


class CompilerLog:
    def __init__(self, scratch: Path) -> None:
        wrappers, self._calls = scratch / "compilers", scratch / "compiler-calls"
        wrappers.mkdir()
        self._calls.mkdir()
        path = os.pathsep.join(os.get_exec_path())
        for name in _COMPILERS:
            if compiler := shutil.which(name):
                words = {"calls": self._calls, "path": path, "compiler": os.path.abspath(compiler)}
                script = _WRAPPER.format_map({k: shlex.quote(str(v)) for k, v in words.items()})
                (wrappers / name).write_bytes(os.fsencode(script))
                (wrappers / name).chmod(0o755)
        self.path = f"{wrappers}{os.pathsep}{path}"
        """The PATH under which compilers are recorded."""

    def take(self) -> list[Compilation]:
        """The sources that were compiled since the last call."""
        found: list[Compilation] = []
        for record in self._calls.iterdir():
            if len(words := os.fsdecode(record.read_bytes()).split("\0")[:-1]) > 2:
                found += _compilations(Path(words[0]), [os.path.basename(words[1]), *words[2:]])
            record.unlink()
        return sorted(found, key=lambda compilation: compilation.source)


def _compilations(folder: Path, command: list[str]) -> Iterator[Compilation]:
    if _NO_CODE.intersection(command):
        return
    output = command[command.index("-o") + 1] if "-o" in command[:-1] else None
    for word in command:
        if word.endswith(".c") and not word.startswith("-"):
            made = folder / (output or Path(word).with_suffix(".o").name)
            object_file = made.resolve() if "-c" in command else None
            yield Compilation((folder / word).resolve(), object_file, folder, command)
