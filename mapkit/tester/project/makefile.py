"""Build a C project with its Makefile, and see that each of the rules does its job."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from mapkit.core.words import counted, listed
from mapkit.tester.plan import Check
from mapkit.tester.project.checks import Answer, project_check
from mapkit.tester.project.compiler_log import Compilation, CompilerLog
from mapkit.tester.project.repository import MOST_SECONDS, Finished, Repository, makefile_in

_FLAGS = ("-Wall", "-Wextra", "-Werror")
_ERROR = re.compile(
    r"error\b|\*\*\*|undefined|cannot find|not found|no such|fatal|can't|unable", re.I
)
_LIBRARY = r"[^ :]*(?:mlx|minilibx|X11|Xext|bsd|glfw)[^ :]*"
_NOT_ITS_OWN_FILE = r"(?<!\.[oc])(?<!\.[oc]')(?<!\.[oc]',)"
_MISSING = re.compile(
    rf"(?:cannot find|not found for) -l(?:{_LIBRARY}|z\b)"
    rf"|error: {_LIBRARY}\.h(?:: No such file|' file not found)"
    rf"|{_LIBRARY}{_NOT_ITS_OWN_FILE}: No such file"
    rf"|(?:can't cd to|No rule to make target) {_LIBRARY}{_NOT_ITS_OWN_FILE}(?: |$)"
    rf"|\*\*\* \[[^\]]*: {_LIBRARY}{_NOT_ITS_OWN_FILE}\] Error"
    r"|\b(?:cc|gcc|clang|cmake|git|wget|curl)[-\d]*: (?:command )?(?:not found|No such file)"
    r"|unable to access|resolve host|unrecognized command.line option .-framework",
    re.IGNORECASE,
)
"""Errors that come from a tool or a library which this machine lacks and the school's have."""


class Build:
    def __init__(self, repository: Repository, name: str) -> None:
        self.repository, self._name = repository, name
        self._log = CompilerLog(repository.scratch)
        self.program: Path | None = None
        """The executable, once `make` has built it."""
        self.compilations: list[Compilation] = []
        """How the first `make` compiled the student's own sources."""

    def first_check(self) -> Check:
        return project_check("build", f"`make` builds {self._name}", self._build)

    def check(self, name: str, expected: str, answer: Callable[[Path], Answer]) -> Check:
        """A check that needs the built program, which `answer` is given."""

        def if_built() -> Answer:
            if not self.program:
                return Answer("not-checked", "the program was not built")
            if not self.program.exists():  # An earlier check has removed it.
                self._make()
            if not self.program.exists():
                return Answer("not-checked", "the program could not be built again")
            return answer(self.program)

        return project_check(name, expected, if_built)

    def rule_checks(self) -> Iterator[Check]:
        """The checks of the rules, in the order that needs the fewest builds."""
        yield self.check("flags", f"each source is compiled with {' '.join(_FLAGS)}", self._flags)
        yield self.check("relink", "a second `make` does nothing", self._relink)
        yield self.check("re", "`make re` builds everything again", self._re)
        yield self.check(
            "fclean", "`make fclean` removes the objects and the program", self._fclean
        )
        yield project_check("all", f"`make all` builds {self._name}", self._all)
        yield self.check("clean", "`make clean` removes the objects, not the program", self._clean)

    def _make(self, *rule: str) -> Answer | None:
        """Run `make`. Returns None if it succeeded."""
        self._log.take()
        # Makefiles call `clear` and `tput`, which fail without a kind of terminal.
        done = self.repository.run(f"PATH={self._log.path}", "TERM=xterm", "make", *rule)
        return _failure(" ".join(["make", *rule]), done) if done.status != 0 else None

    def _own_compilations(self) -> list[Compilation]:
        return [each for each in self._log.take() if self.repository.is_own(each.source)]

    def _build(self) -> Answer:
        root = self.repository.root
        if not makefile_in(root):
            return Answer("wrong-project", "there is no Makefile")
        if not shutil.which("make"):
            return Answer("not-checked", "make is not installed")
        self._remove_products()
        before = self._executables()
        if failure := self._make():
            return failure
        self.compilations = self._own_compilations()
        made = [path for path, time in self._executables().items() if before.get(path) != time]
        made.sort(key=lambda path: (path.name != self._name, len(path.parts), path.name))
        if not made:
            return Answer("wrong-project", f"`make` ended well, but built no {self._name}")
        self.program = made[0]
        built = self.repository.name(self.program)
        if self.program.name != self._name:
            return Answer("wrong-project", f"`make` built {built}, not {self._name}")
        return Answer("pass", f"`make` built {built}")

    def _remove_products(self) -> None:
        """Remove what an earlier build left, as a fresh clone would not have it."""
        for path in self._own_files():
            is_archive = path.suffix == ".a" and "mlx" not in path.name.lower()
            if (
                path.suffix in (".o", ".d")
                or path.name.lower() == self._name.lower()
                or (is_archive and makefile_in(path.parent))
            ):
                path.unlink()

    def _own_files(self) -> list[Path]:
        paths = self.repository.root.rglob("*")
        return [path for path in paths if path.is_file() and self.repository.is_own(path)]

    def _executables(self) -> dict[Path, int]:
        return {
            path: path.stat().st_mtime_ns
            for path in self._own_files()
            if os.access(path, os.X_OK) and path.suffix in ("", ".out") and ".git" not in path.parts
        }

    def _flags(self, _program: Path) -> Answer:
        if not self.compilations:
            return Answer("not-checked", "the Makefile calls no cc, gcc or clang from the PATH")
        lacking = {
            self.repository.name(each.source): missing
            for each in self.compilations
            if (missing := _missing_flags(each.command))
        }
        if not lacking:
            return Answer("pass", f"{counted(len(self.compilations), 'source')} had the flags")
        flags = [flag for flag in _FLAGS if any(flag in missing for missing in lacking.values())]
        detail = f"{listed(list(lacking), limit=2)}: compiled without {listed(flags)}"
        return Answer("wrong-project", detail)

    def _relink(self, program: Path) -> Answer:
        linked = program.stat().st_mtime_ns
        if failure := self._make():
            return failure._replace(detail=f"the second time, {failure.detail}")
        if program.exists() and program.stat().st_mtime_ns == linked:
            return Answer("pass", "a second `make` left the program alone")
        again = len(self._own_compilations())
        compiled = f"compiled {counted(again, 'source')} and " if again else ""
        return Answer("wrong-project", f"a second `make` {compiled}linked {program.name} again")

    def _re(self, program: Path) -> Answer:
        linked = program.stat().st_mtime_ns
        if failure := self._make("re"):
            return failure
        if not program.exists():
            return Answer("wrong-project", f"after `make re` there is no {program.name}")
        recompiled = self._own_compilations() or not self.compilations
        if program.stat().st_mtime_ns == linked or not recompiled:
            return Answer("wrong-project", "`make re` did not compile the sources again")
        return Answer("pass", "`make re` built the program again")

    def _fclean(self, program: Path) -> Answer:
        if failure := self._make("fclean"):
            return failure
        if program.exists():
            return Answer("wrong-project", f"`make fclean` left {program.name}")
        return self._objects_left("fclean")

    def _all(self) -> Answer:
        if not (program := self.program):
            return Answer("not-checked", "the program was not built")
        program.unlink(missing_ok=True)
        if failure := self._make("all"):
            return failure
        if not program.exists():
            return Answer("wrong-project", f"after `make all` there is no {program.name}")
        return Answer("pass", "`make all` built the program")

    def _clean(self, program: Path) -> Answer:
        if failure := self._make("clean"):
            return failure
        if not program.exists():
            return Answer("wrong-project", f"`make clean` removed {program.name}")
        return self._objects_left("clean")

    def _objects_left(self, rule: str) -> Answer:
        root, name = self.repository.root, self.repository.name
        left = {
            name(each.object_file): each.folder
            for each in self.compilations
            if each.object_file and each.object_file.exists()
        }
        if own := [path for path, folder in left.items() if folder == root]:
            return Answer("wrong-project", f"`make {rule}` left {listed(own, limit=2)}")
        if left:
            detail = f"`make {rule}` left {listed(list(left), limit=2)}, of another Makefile"
            return Answer("disputed", detail)
        return Answer("pass", f"`make {rule}` left no objects")


def _missing_flags(command: list[str]) -> list[str]:
    given = {"-Wextra" if word == "-W" else word for word in command}
    return [flag for flag in _FLAGS if flag not in given]


def _failure(command: str, done: Finished) -> Answer:
    if done.status is None:
        return Answer("not-checked", f"`{command}` did not end in {MOST_SECONDS} s")
    errors = [line.strip() for line in done.lines if _ERROR.search(line) and "-Werror " not in line]
    if lack := next(filter(_MISSING.search, errors), None):
        why = f"`{command}` needs something that is missing or broken here: {lack[:120]}"
        return Answer("not-checked", why, errors)
    detail = f"`{command}` failed: {errors[0][:120]}" if errors else f"`{command}` failed"
    return Answer("wrong-project", detail, errors[1:] if errors else done.lines[-3:])
