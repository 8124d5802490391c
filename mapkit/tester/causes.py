"""Group a run's failures by their cause, and rank the causes."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from mapkit.tester.cases import Verdict
from mapkit.tester.observation import AFTER_WINDOW

Cause = list[Verdict]
"""Failures that one change to the program is likely to mend. The first stands for them all."""

_MISUSE = "misuse of memory"
_RANKS = (
    "crash",
    "hang",
    _MISUSE,
    "wrong-project",
    "accepted-invalid",
    "rejected-valid",
    "wrong-output",
    "wrong-play",
    "leak",
    "bad-message",
)
_MOST_CAUSES = 32
_PATH_OR_ADDRESS = re.compile(r"\S*/\S*|\S+\.(?:xpm|png)|0x[0-9a-f]+|==\d+==")
_PARTICULARS = re.compile(r"(?: in \d+ cells)|\d+|'[^']*'")
_TWINS = re.compile(
    r"\b(?:north|south|west|east|floor|ceiling|start|top|bottom|above|below|(?:left|right)(?: of)?"
    r"|NO|SO|WE|EA|F|C|WIDTH|HEIGHT|ENTRY|EXIT)\b",
)
"""Words that tell apart things which a program handles with the same code."""


def label(verdict: Verdict) -> str:
    """The name of a result in the text report, which is more exact than in JSON."""
    if verdict.result == "bad-message" and not verdict.output:
        return "silent-refusal"
    return verdict.label or verdict.result


def ranked_causes(verdicts: Iterable[Verdict]) -> list[Cause]:
    """The causes of the failures, the most serious first."""
    failures = [verdict for verdict in verdicts if verdict.failed]
    # Twins fail on different lines of one function, and not every crash is located.
    places: dict[Hashable, str] = {}
    for verdict in failures:
        if verdict.place:
            places.setdefault((symptoms(verdict), _function(verdict)), verdict.place)
            places.setdefault((symptoms(verdict), ""), verdict.place)

    def cause(verdict: Verdict) -> Hashable:
        place = places.get((symptoms(verdict), _function(verdict)))
        return (label(verdict), place) if place else symptoms(verdict)

    causes = _grouped(failures, cause)
    if len(causes) > _MOST_CAUSES:
        causes = _grouped(failures, lambda verdict: (label(verdict), _topic(verdict)))
    return sorted(causes, key=lambda cause: (_rank(cause[0]), -len(cause)))


def _grouped(failures: Iterable[Verdict], key: Callable[[Verdict], Hashable]) -> list[Cause]:
    causes: dict[Hashable, Cause] = defaultdict(list)
    for verdict in failures:
        causes[key(verdict)].append(verdict)
    return [sorted(cause, key=lambda verdict: not verdict.place) for cause in causes.values()]


def _function(verdict: Verdict) -> str:
    return verdict.place.rpartition(" ")[2]


def _topic(verdict: Verdict) -> str:
    case = verdict.case
    return case.name if case.group == "project" else case.group


def _rank(verdict: Verdict) -> int:
    return _RANKS.index(_MISUSE if verdict.result == "leak" and verdict.label else verdict.result)


def symptoms(verdict: Verdict) -> tuple[str, ...]:
    """A key that is equal for failures that look alike from outside the program.

    It holds what the program did and said, and also what it was given if the rest tells too little.
    """
    result, case = verdict.result, verdict.case
    said = _general(verdict.output)
    if result == "bad-message":
        # The message's form is at fault, whatever its words are.
        return result, verdict.detail if verdict.output else ""
    if result == "leak":
        return result, verdict.output
    if result == "wrong-output":
        return result, _general(verdict.detail)
    if result == "rejected-valid" and said:
        return result, case.group, verdict.detail.removeprefix(AFTER_WINDOW), said
    given = "" if case.replaced else _general(case.expected or case.why)
    if result == "accepted-invalid":
        return result, case.group, given
    # Whether a window was glimpsed before the end is a matter of chance.
    return result, _topic(verdict), verdict.detail.removeprefix(AFTER_WINDOW), said, given


def _general(text: str) -> str:
    return _TWINS.sub("", _PARTICULARS.sub("", _PATH_OR_ADDRESS.sub("", text)))
