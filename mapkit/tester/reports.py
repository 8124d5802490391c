"""A test run's verdicts as text, JSON and JUnit, and its cases as files."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from mapkit.core.style import Style
from mapkit.core.words import counted, listed, visible
from mapkit.files.disk import make_folder, read_file, refuse_existing, write_file
from mapkit.tester.cases import Case, Verdict

JSON_VERSION = 1

Repeat = Callable[[Case], str]
"""The command that runs one case again."""

_SHOWN_ROWS, _SHOWN_COLUMNS = 12, 70


def expectation(case: Case) -> str:
    if case.group == "play":
        return case.why
    if case.group == "leaks":
        return "no memory is lost or misused"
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
    groups = _grouped(verdicts)
    for name, members in groups.items():
        if failures := [verdict for verdict in members if verdict.failed]:
            yield style("bold", f"== {name} ==")
            yield from _failures(failures, repeat, style, verbose)
    for name, members in groups.items():
        yield f"  {name:<17}{_tally(members, style)}"
    yield ""
    if disputed := [verdict for verdict in verdicts if verdict.result == "disputed"]:
        yield "The rules leave these open, so they never fail:"
        yield from (f"  {visible(v.case.name)}: {v.detail}" for v in disputed)
        yield ""
    if sum(verdict.result == "bad-message" for verdict in verdicts) > 1:
        yield 'Every bad-message has one cure: print "Error\\n", then the reason on the next line.'
    unchecked = Counter(verdict.detail for verdict in verdicts if verdict.result == "not-checked")
    yield from (f"{count:,} not checked: {why}." for why, count in unchecked.items())
    yield f"{counted(len(verdicts), 'case')}: {_tally(verdicts, style)}"


def _tally(verdicts: Sequence[Verdict], style: Style) -> str:
    colours = {"pass": "green", "disputed": "yellow", "not-checked": "yellow"}
    counts = Counter(verdict.result for verdict in verdicts)
    return ", ".join(
        style(colours.get(result, "red"), f"{n} {result}") for result, n in counts.items()
    )


def _failures(
    failures: list[Verdict], repeat: Repeat, style: Style, verbose: bool
) -> Iterator[str]:
    """Cases that failed in the very same way are one bug, and are shown once unless `verbose`."""
    alike: dict[object, list[Verdict]] = defaultdict(list)
    for verdict in failures:
        cause = verdict.output if verdict.result == "leak" else verdict.detail
        alike[verdict.case if verbose else (verdict.result, cause)].append(verdict)
    for first, *others in alike.values():
        yield f"{style('red', first.result)} {style('bold', visible(first.case.name))}"
        yield from (f"  {line}" for line in _account(first, repeat))
        if others:
            names = listed(
                [visible(other.case.name.partition("/")[2]) for other in others], limit=12
            )
            yield f"  likewise: {names} (--verbose shows each)"
        yield ""


def _account(verdict: Verdict, repeat: Repeat) -> Iterator[str]:
    case = verdict.case
    rows = (
        (case.data or b"")
        .decode(errors="replace")
        .replace("\r\n", "\n")
        .removesuffix("\n")
        .split("\n")
    )
    for row in rows[:_SHOWN_ROWS] if case.data else ():
        yield f"  | {visible(row[:_SHOWN_COLUMNS])}" + "$" * (row != row.rstrip())
    yield f"expected: {expectation(case)}"
    yield f"happened: {verdict.detail}"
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
        return {"tests": str(len(members)), "failures": str(failed), "skipped": str(skipped)}

    root = Element("testsuites", counts(verdicts), name="mapkit test")
    for name, members in _grouped(verdicts).items():
        suite = SubElement(root, "testsuite", counts(members), name=name)
        for verdict in members:
            case = SubElement(suite, "testcase", classname=name, name=visible(verdict.case.name))
            if verdict.failed:
                failure = SubElement(case, "failure", type=verdict.result, message=verdict.detail)
                failure.text = "\n".join(_account(verdict, repeat))
            elif verdict.result != "pass":
                SubElement(case, "skipped", message=f"{verdict.result}: {verdict.detail}")
    ElementTree.indent(root)
    return str(ElementTree.tostring(root, "us-ascii", xml_declaration=True), "ascii")


def keep(verdicts: Sequence[Verdict], folder: str, force: bool) -> None:
    """Save the cases. Nothing is written if that would replace a different file."""
    cases = [verdict.case for verdict in verdicts]
    files = {case.path(folder): case.data for case in cases if case.data is not None}
    for path, data in files.items():
        if not force and os.path.isfile(path) and read_file(path) != data:
            refuse_existing(path)
    for case in (case for case in cases if case.filename.endswith("/")):
        make_folder(case.path(folder))
    for path, data in files.items():
        make_folder(os.path.dirname(path))
        write_file(path, data)
