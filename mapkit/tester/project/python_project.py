"""The checks of an A-Maze-ing repository."""

import re
import shutil
from functools import partial
from pathlib import Path

from mapkit.core.options import Options
from mapkit.core.words import counted, listed
from mapkit.games.amazeing.tiles import is_old
from mapkit.tester.project.checks import Answer, Project, not_installed, project_check
from mapkit.tester.project.repository import Repository, makefile_in, readme_in, text_of

PROGRAM = "a_maze_ing.py"

_RULES = ("install", "run", "debug", "clean", "lint")
_TARGETS = re.compile(r"^([^\s#:=][^#:=\n]*):(?!:?=)", re.MULTILINE)
_MYPY_FLAGS = (
    "--warn-return-any",
    "--warn-unused-ignores",
    "--disallow-untyped-defs",
    "--check-untyped-defs",
)
_FLAKE8_ERROR = re.compile(r"^\S.*:\d+:\d+: [A-Z]+\d+ ")
_FROM_MISSING_TYPES = re.compile(r"\[(?:no-any-return|unused-ignore|misc|untyped-decorator)\]$")
_WIDTH_KEY = re.compile(r"^\s*WIDTH\s*=", re.MULTILINE | re.IGNORECASE)
_MAX_CONFIG_BYTES = 1 << 16


def python_project(repository: Repository, folder: str, options: Options) -> Project:
    root, program = repository.root, Path(folder, PROGRAM)
    # An evaluator's clone has none of the ignored code, such as the copies under `build/`.
    for path in repository.ignored():
        if path.suffix in (".py", ".pyi"):
            path.unlink(missing_ok=True)
    checks = [
        project_check(name, expected, answer)
        for name, expected, answer in (
            ("configuration", "a default configuration", partial(_configuration, root)),
            ("readme", "a README.md", lambda: _present("README.md", readme_in(root))),
            ("package", "mazegen-*.whl or mazegen-*.tar.gz at the root", partial(_package, root)),
            ("license", "a LICENSE.md", partial(_license, root)),
            ("makefile", f"a Makefile with {listed(_RULES)}", partial(_makefile, root)),
            ("flake8", "`flake8 .` finds nothing", partial(_flake8, repository, folder)),
            (
                "mypy",
                "mypy, with the subject's flags, finds nothing",
                partial(_mypy, repository, folder),
            ),
        )
        if not (is_old(options) and name == "license")
    ]
    found = program if program.is_file() else None
    first = project_check("program", f"{PROGRAM} at the root", partial(_present, PROGRAM, found))
    return Project(first, lambda: str(found) if found else None, checks)


def _present(wanted: str, found: Path | None) -> Answer:
    if not found:
        return Answer("wrong-project", f"there is no {wanted}")
    if not text_of(found).strip():
        return Answer("wrong-project", f"{found.name} is empty")
    return Answer("pass", f"there is {found.name}")


def _configuration(root: Path) -> Answer:
    files = sorted(root.rglob("*"), key=lambda path: (len(path.parts), path))
    found = next(filter(_is_configuration, files), None)
    return _present("default configuration, such as config.txt", found)


def _is_configuration(path: Path) -> bool:
    if (
        not path.is_file()
        or path.suffix in (".py", ".md")
        or path.stat().st_size > _MAX_CONFIG_BYTES
    ):
        return False
    return bool(_WIDTH_KEY.search(text_of(path)))


def _package(root: Path) -> Answer:
    packages = sorted([*root.rglob("*.whl"), *root.rglob("*.tar.gz")])
    named = [path for path in packages if path.name.startswith("mazegen")]
    for path in sorted(named, key=lambda path: not path.name.startswith("mazegen-")):
        if path.parent == root and path.name.startswith("mazegen-"):
            return Answer("pass", f"there is {path.name}")
        if path.parent == root:
            return Answer("disputed", f"{path.name} does not begin with exactly mazegen-")
    others = [f"there is {path.relative_to(root)}" for path in named or packages]
    return Answer("wrong-project", "there is no mazegen-*.whl or .tar.gz at the root", others)


def _license(root: Path) -> Answer:
    names = sorted(path.name for path in root.iterdir() if re.match("(?i)licen[cs]e", path.name))
    if "LICENSE.md" in names:
        return Answer("pass", "there is LICENSE.md")
    if names:
        return Answer("disputed", f"the licence is in '{names[0]}', not in LICENSE.md")
    return Answer("wrong-project", "there is no LICENSE.md; before subject 2.2, --set subject=old")


def _makefile(root: Path) -> Answer:
    if not (makefile := makefile_in(root)):
        return Answer("wrong-project", "there is no Makefile")
    text = "\n".join(map(text_of, [makefile, *filter(Path.is_file, root.rglob("*.mk"))]))
    targets = " ".join(_TARGETS.findall(text)).split()
    if missing := [rule for rule in _RULES if rule not in targets]:
        return Answer("wrong-project", f"the Makefile has no rule {listed(missing, 'or')}")
    return Answer("pass", "the Makefile has the rules, which were not run")


def _tool(name: str, folder: str) -> Path | None:
    """Find a linter in the project's virtual environment, beside its packages, or on the PATH."""
    paths = [*(Path(folder, venv, "bin", name) for venv in (".venv", "venv")), name]
    found = next(filter(None, (shutil.which(str(path)) for path in paths)), None)
    return Path(found).absolute() if found else None


def _flake8(repository: Repository, folder: str) -> Answer:
    if not (flake8 := _tool("flake8", folder)):
        return not_installed("flake8")
    done = repository.run(flake8, ".")
    errors = [line.removeprefix("./") for line in done.lines if _FLAKE8_ERROR.match(line)]
    return _lint_answer("flake8", done.status, errors)


def _mypy(repository: Repository, folder: str) -> Answer:
    if not (mypy := _tool("mypy", folder)):
        return not_installed("mypy")
    done = repository.run(mypy, ".", "--ignore-missing-imports", *_MYPY_FLAGS)
    errors = [line for line in done.lines if ": error: " in line]
    # A package that is not installed has no types, which makes errors that an evaluator never sees.
    if errors and all(map(_FROM_MISSING_TYPES.search, errors)):
        strict = repository.run(mypy, ".", *_MYPY_FLAGS).output.out
        if missing := re.search(r'module named "(.+)"\s+\[import-not-found\]', strict):
            return Answer("not-checked", f"mypy needs {missing[1]} installed beside it", errors)
    return _lint_answer("mypy", done.status, errors)


def _lint_answer(tool: str, status: int | None, errors: list[str]) -> Answer:
    if status == 0:
        return Answer("pass", f"{tool} finds nothing")
    if not errors:
        return Answer("not-checked", f"{tool} failed without a finding; run it by hand")
    return Answer("wrong-project", f"{tool} finds {counted(len(errors), 'error')}", errors)
