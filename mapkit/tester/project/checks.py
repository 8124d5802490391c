"""What the checks of a repository have in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapkit.core.words import visible
from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.plan import Check

GROUP = "project"

_SHOWN_LINES, _SHOWN_COLUMNS = 4, 110


class Answer(NamedTuple):
    result: Result
    detail: str
    evidence: Sequence[str] = ()
    """The lines that show the fault, such as a compiler's errors."""


class Project(NamedTuple):
    first: Check
    """The check that builds or finds the program. It always runs."""
    program: Callable[[], str | None]
    """Gives the program's path after the first check, or None if there is no program."""
    checks: list[Check]


def project_check(name: str, expected: str, answer: Callable[[], Answer]) -> Check:
    def run(case: Case) -> Verdict:
        result, detail, evidence = answer()
        lines = [visible(line.expandtabs(1)[:_SHOWN_COLUMNS]) for line in evidence[:_SHOWN_LINES]]
        if len(evidence) > _SHOWN_LINES:
            lines.append(f"and {len(evidence) - _SHOWN_LINES:,} more")
        return Verdict(case, result, detail, "\n".join(lines))

    return Check(Case(f"{GROUP}/{name}", "accept", "", expected=expected), run)


def not_installed(tool: str) -> Answer:
    return Answer("not-checked", f"{tool} is not installed; `pipx install {tool}` installs it")
