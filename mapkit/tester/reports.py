"""A test run's verdicts as text, JSON and JUnit."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from mapkit.core.style import Style
from mapkit.core.words import counted, listed, visible
from mapkit.tester.cases import Case, Verdict
from mapkit.tester.observation import AFTER_WINDOW

JSON_VERSION = 1

Repeat = Callable[[Case], str]
"""A callback that gives the command which runs one case again."""

_SHOWN_ROWS, _SHOWN_COLUMNS = 16, 70
_NAMED_GROUPS = 4
_PATH_OR_ADDRESS = re.compile(r"\S*/\S*|\S+\.(?:xpm|png)|0x[0-9a-f]+|==\d+==")
_PARTICULARS = re.compile(r"\d+|'[^']*'")


def expectation(case: Case) -> str:
    if case.expected:
        return case.expected
    wanted = {
        "accept": "a window",
        "reject": "the line `Error`, then a message",
        "either": "a window or an error",
    }
    return f"{wanted[case.expect]}, since {case.why}"


def _grouped(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    groups = defaultdict(list)
    for verdict in verdicts:
        groups[verdict.case.group].append(verdict)
    return groups


def as_text(
    verdicts: Sequence[Verdict], repeat: Repeat, style: Style, verbose: bool
) -> Iterator[str]:
    alike = _by_cause([verdict for verdict in verdicts if verdict.failed], verbose)
    for name, failures in groupby(alike, lambda same: same[0].case.group):
        yield style("bold", f"== {name} ==")
        for first, *others in failures:
            yield from _failure(first, others, repeat, style)
    groups = _grouped(verdicts)
    width = max(map(len, groups))
    yield from (f"  {name:<{width}}  {_tally(members, style)}" for name, members in groups.items())
    yield ""
    if disputed := [verdict for verdict in verdicts if verdict.result == "disputed"]:
        yield "The rules leave these open, so they never fail:"
        yield from (f"  {visible(v.case.name)}: {visible(v.detail)}" for v in disputed)
        yield ""
    if sum(v.result == "bad-message" and not v.case.expected for v in verdicts) > 1:
        yield 'Every bad-message has one cure: print "Error\\n", then the reason on the next line.'
    unchecked = Counter(verdict.detail for verdict in verdicts if verdict.result == "not-checked")
    yield from (f"{count:,} not checked: {visible(why)}." for why, count in unchecked.items())
    yield f"{counted(len(verdicts), 'case')}: {_tally(verdicts, style)}"


def conclusion(verdicts: Sequence[Verdict], untried: Sequence[str], style: Style) -> str:
    """The last line, which answers "would I pass?". The `untried` flags would check more."""
    if failures := [verdict for verdict in verdicts if verdict.failed]:
        kinds = counted(len(_by_cause(failures, verbose=False)), "kind")
        said = style("red", f"Not ready for an evaluation: {kinds} of failure, shown above.")
    elif unchecked := sum(verdict.result == "not-checked" for verdict in verdicts):
        said = style("yellow", f"Nothing failed; {counted(unchecked, 'case')} left to try by hand.")
    else:
        said = style("green", "Nothing failed.")
    return f"{said} Add {listed(untried)} to check more." if untried else said


def _tally(verdicts: Sequence[Verdict], style: Style) -> str:
    colours = {"pass": "green", "disputed": "yellow", "not-checked": "yellow"}
    counts = Counter(verdict.result for verdict in verdicts)
    return ", ".join(
        style(colours.get(result, "red"), f"{n} {result}") for result, n in counts.items()
    )


def _by_cause(failures: Sequence[Verdict], verbose: bool) -> list[list[Verdict]]:
    """Group the failures by cause, so that one bug is shown once, unless `verbose`."""
    alike: dict[object, list[Verdict]] = defaultdict(list)
    for verdict in chain(*_grouped(failures).values()):
        alike[verdict.case if verbose else _cause(verdict)].append(verdict)
    return list(alike.values())


def _failure(
    first: Verdict, others: Sequence[Verdict], repeat: Repeat, style: Style
) -> Iterator[str]:
    yield f"{style('red', first.result)} {style('bold', visible(first.case.name))}"
    yield from (f"  {line}" for line in _failure_details(first, repeat))
    groups = _grouped(others)
    if list(groups) == [first.case.group]:
        names = listed([visible(other.case.name.partition("/")[2]) for other in others], limit=12)
        yield f"  likewise: {names} (--verbose shows each)"
    elif others:
        where = listed(list(groups)) if len(groups) <= _NAMED_GROUPS else f"{len(groups)} groups"
        yield f"  likewise: {len(others):,} more, in {where} (--verbose shows each)"
    yield ""


def _cause(verdict: Verdict) -> tuple[str, ...]:
    """A key that is equal for failures with one cause.

    It holds what the program did and said, and also what it was given if the rest tells too little.
    """
    result, group = verdict.result, verdict.case.group
    said = _PATH_OR_ADDRESS.sub("", verdict.output)
    if result == "bad-message" and said:
        # The message's form is at fault, whatever its words are.
        return result, verdict.detail
    if result == "leak":
        return result, verdict.output
    if result == "wrong-output":
        return result, group, _PARTICULARS.sub("", verdict.detail)
    if result == "bad-message" or (said and result == "rejected-valid"):
        return result, group, verdict.detail, said
    given = _PARTICULARS.sub("", _PATH_OR_ADDRESS.sub("", expectation(verdict.case)))
    # Whether a window was glimpsed before the end is a matter of chance.
    return result, group, verdict.detail.removeprefix(AFTER_WINDOW), said, given


def _failure_details(verdict: Verdict, repeat: Repeat) -> Iterator[str]:
    case = verdict.case
    text = (case.data or b"").decode(errors="replace").replace("\r\n", "\n")
    for row in text.removesuffix("\n").split("\n")[:_SHOWN_ROWS] if case.data else ():
        end = "$" if row != row.rstrip() else ""  # shows white space at the end of the row
        yield f"  | {visible(row[:_SHOWN_COLUMNS])}{end}"
    yield f"expected: {visible(expectation(case))}"
    yield f"happened: {visible(verdict.detail)}"
    yield from (f"  > {line}" for line in verdict.output.splitlines())
    yield f"repeat:   {visible(repeat(case))}"


def as_json(
    verdicts: Sequence[Verdict], repeat: Repeat, seed: int, notes: Sequence[str]
) -> dict[str, object]:
    cases = [
        {
            "name": verdict.case.name,
            "result": verdict.result,
            "detail": verdict.detail,
            "expected": expectation(verdict.case),
            "output": verdict.output,
            "repeat": repeat(verdict.case),
        }
        for verdict in verdicts
    ]
    return {"version": JSON_VERSION, "seed": seed, "notes": notes, "cases": cases}


def as_junit(verdicts: Sequence[Verdict], repeat: Repeat) -> str:
    def counts(members: Sequence[Verdict]) -> dict[str, str]:
        failed = sum(verdict.failed for verdict in members)
        skipped = sum(verdict.result != "pass" for verdict in members) - failed
        # In JUnit an error is a test that could not run. mapkit reports those as skipped.
        figures = {"tests": len(members), "failures": failed, "errors": 0, "skipped": skipped}
        return {name: str(figure) for name, figure in figures.items()}

    root = Element("testsuites", counts(verdicts), name="mapkit test")
    for name, members in _grouped(verdicts).items():
        suite = SubElement(root, "testsuite", counts(members), name=name)
        for verdict in members:
            detail = visible(verdict.detail)
            case = SubElement(suite, "testcase", classname=name, name=visible(verdict.case.name))
            if verdict.failed:
                failure = SubElement(case, "failure", type=verdict.result, message=detail)
                failure.text = "\n".join(_failure_details(verdict, repeat))
            elif verdict.result != "pass":
                SubElement(case, "skipped", message=f"{verdict.result}: {detail}")
    ElementTree.indent(root)
    return str(ElementTree.tostring(root, "us-ascii", xml_declaration=True), "ascii")
