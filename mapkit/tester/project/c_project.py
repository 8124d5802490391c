"""The checks of a so_long or cub3D repository."""

import re
import shutil
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from mapkit.core.words import listed
from mapkit.tester.project.checks import Answer, Project, project_check
from mapkit.tester.project.functions import check_functions
from mapkit.tester.project.makefile import Build
from mapkit.tester.project.norm import check_norm, own_sources
from mapkit.tester.project.repository import Repository, readme_in, text_of

_SECTIONS = ("Description", "Instructions", "Resources")
_ITALIC = re.compile(r"[> ]*(?:([*_])(?!\1[^*_]).*\1|<(i|em)>.*</\2>)\W*")


class Subject(NamedTuple):
    program: str
    allowed: Collection[str] = ()
    """The functions that this subject allows beyond those that both do."""
    disputed: Collection[str] = ()
    wants_readme: bool = False


SUBJECTS = {
    "so_long": Subject("so_long", disputed=("printf", "gettimeofday")),
    "cub3d": Subject("cub3D", allowed=("printf", "gettimeofday"), wants_readme=True),
}


def c_project(repository: Repository, subject: Subject) -> Project:
    build = Build(repository, subject.program)
    # The sources are listed now, since the build may download or generate more.
    norm = partial(check_norm, repository, own_sources(repository))
    functions = partial(check_functions, build, subject.allowed, subject.disputed)
    checks = [
        project_check("norm", "norminette accepts your files, and no global is writable", norm),
        build.check("functions", "only the subject's functions are called", functions),
        *build.rule_checks(),
    ]
    if subject.wants_readme:
        expected = f"a README with an italic first line, {listed(_SECTIONS)}"
        checks.append(project_check("readme", expected, partial(_readme, repository)))

    def program() -> str | None:
        """The executable, at the root, where it finds its sprites."""
        if not build.program:
            return None
        at_root = repository.root / build.program.name
        return str(build.program if at_root.exists() else shutil.copy(build.program, at_root))

    return Project(build.first_check(), program, checks)


def _readme(repository: Repository) -> Answer:
    if not (readme := readme_in(repository.root)):
        return Answer("disputed", "there is no README.md, which the newest subject asks for")
    text = text_of(readme).strip()
    headings = " ".join(re.findall(r"^(?:#|<h\d|\*\*).*|^.*(?=\n[-=]{3})", text, re.M)).lower()
    lacking = [f"the section {name}" for name in _SECTIONS if name.lower() not in headings]
    if not _ITALIC.fullmatch(text.partition("\n")[0]):
        lacking.insert(0, "an italic first line with your logins")
    if lacking:
        detail = f"{readme.name} lacks {listed(lacking)}, which the newest subject asks for"
        return Answer("disputed", detail)
    return Answer("pass", f"{readme.name} has its first line and its sections")
