"""Run a game's rules on a level."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.level import Level
from mapkit.core.rule import Fault, Rule
from mapkit.core.words import unknown_name
from mapkit.games import all_games
from mapkit.lint.findings import Finding, Report

MAX_LISTED_CELLS = 1000

FATAL_RULES = {
    "unreadable": "The file is missing, may not be read, or holds NUL bytes.",
    "unknown-game": "Neither the extension nor the content shows the game. Name it with --game.",
    "too-large": "The file is over 64 MiB, or has over 16,777,216 cells once its rows are even.",
}
"""The errors that mean a file could not be checked at all."""


class Problem(NamedTuple):
    """A fault, with the rule that found it."""

    rule: Rule
    fault: Fault

    @property
    def is_error(self) -> bool:
        return self.rule.severity == "error"

    @property
    def spoils_play(self) -> bool:
        """Whether the level itself is wrong, and not just the way it was typed or named."""
        return self.is_error and self.fault.fix != "safe" and self.rule.name != "extension"

    def cells(self, level: Level) -> Sequence[int]:
        """The cells to mark. A fault of the text is marked at the nearest cell of its row."""
        if self.fault.cells or not level.source:
            return self.fault.cells
        lines, width = level.source.lines, level.grid.width
        return [
            min(bisect_left(lines, line), len(lines) - 1) * width + min(column, width) - 1
            for line, column in self.fault.positions
        ]

    def finding(self, level: Level) -> Finding:
        fault = self.fault
        places = fault.positions or [level.position(c) for c in fault.cells[:MAX_LISTED_CELLS]]
        return Finding(
            rule=self.rule.name,
            severity=self.rule.severity,
            message=fault.message,
            hint=fault.hint,
            cells=tuple(places[:MAX_LISTED_CELLS]),
            count=fault.total or len(fault.positions) or len(fault.cells) or 1,
            fix=fault.fix,
        )


def check(level: Level, ignore: Collection[str] = ()) -> list[Problem]:
    found: list[Problem] = []
    for rule in level.game.rules:
        if rule.needs_valid and any(problem.spoils_play for problem in found):
            continue
        # An ignored rule still runs: later rules rely on knowing what is broken.
        faults = [Problem(rule, fault) for fault in rule.check(level)]
        found += faults
        if faults and rule.halts:
            found = [_beyond_repair(problem) for problem in found]
            break
    wanted = [problem for problem in found if problem.rule.name not in ignore]
    raised = {problem.rule.name for problem in wanted}
    return [problem for problem in wanted if problem.fault.unless not in raised]


def _beyond_repair(problem: Problem) -> Problem:
    """A repair is all or nothing, so none is offered beside a fault that halts the check."""
    rule, fault = problem
    return Problem(rule, fault._replace(fix=None)) if fault.fix == "repair" else problem


def report(level: Level, path: str | None, problems: list[Problem], strict: bool = False) -> Report:
    return Report(
        path=path,
        game=level.game.name,
        valid=not any(strict or problem.is_error for problem in problems),
        findings=tuple(problem.finding(level) for problem in problems),
    )


def failure_report(path: str | None, game: str | None, error: LoadError) -> Report:
    finding = Finding(rule=error.rule, severity="error", message=error.message)
    return Report(path=path, game=game, valid=False, findings=(finding,))


def was_checked(verdict: Report) -> bool:
    return not any(finding.rule in FATAL_RULES for finding in verdict.findings)


def rule_names() -> list[str]:
    return list(dict.fromkeys(rule.name for game in all_games() for rule in game.rules))


def known_rules(names: Iterable[str]) -> frozenset[str]:
    """Check rule names given by a user; one item may list several, with commas."""
    given = frozenset(name.strip() for item in names for name in item.split(","))
    for name in sorted(given.difference(rule_names())):
        if name in FATAL_RULES:
            raise MapkitError(f"'{name}' means that a file cannot be checked; it cannot be ignored")
        raise unknown_name("rule", name, rule_names())
    return given
