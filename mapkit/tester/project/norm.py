"""Check the student's own C files with the school's norminette."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mapkit.core.words import counted
from mapkit.tester.project.checks import Answer, not_installed
from mapkit.tester.project.repository import Repository, text_of

_ALLOWED_GLOBAL = re.compile(r"\b(?:const|static|extern)\b")


def own_sources(repository: Repository) -> list[str]:
    """The C files that an evaluator's clone has and norminette finds, less MiniLibX's."""
    paths = set(repository.root.rglob("*.[ch]")) - set(repository.ignored())
    names = (repository.name(path) for path in paths if path.is_file() and repository.is_own(path))
    return sorted(name for name in names if "/." not in f"/{name}")


def check_norm(repository: Repository, sources: list[str]) -> Answer:
    if not shutil.which("norminette"):
        return not_installed("norminette")
    if not sources:
        return Answer("not-checked", "there are no C files")
    done = repository.run("norminette", "-f", "json", *(f"./{name}" for name in sources))
    try:
        files = json.loads(done.output.out.rpartition("\n")[2])["files"]
    except ValueError:
        why = "norminette gave no report; run it by hand, or `pipx upgrade norminette`"
        return Answer("not-checked", why, done.lines[-2:])
    errors = [list(_errors(repository, file)) for file in files]
    if lines := [line for found in errors for line in found]:
        where = counted(len([found for found in errors if found]), "file")
        return Answer("wrong-project", f"{counted(len(lines), 'Norm error')} in {where}", lines)
    return Answer("pass", f"norminette accepts {counted(len(files), 'file')}")


def _errors(repository: Repository, file: dict[str, Any]) -> Iterator[str]:
    path = repository.root / file["path"]
    for error in file["errors"]:
        line = error["highlights"][0]["lineno"] if error["highlights"] else 1
        if error["level"] == "Error":
            yield f"{repository.name(path)}:{line}: {error['name']}: {error['text']}"
        # norminette only remarks on a global variable, but the Norm bans most of them.
        elif error["name"] == "GLOBAL_VAR_DETECTED" and _is_banned_global(path, line):
            yield f"{repository.name(path)}:{line}: a global that is neither const nor static"


def _is_banned_global(path: Path, line: int) -> bool:
    return not _ALLOWED_GLOBAL.search("".join(text_of(path).split("\n")[line - 1 : line]))
