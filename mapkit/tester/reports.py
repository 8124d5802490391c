"""A test run's verdicts as JSON and JUnit, and a failure's details, which the text shares."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from mapkit.core.style import Style
from mapkit.core.words import visible
from mapkit.tester.cases import CONTROL, Case, Verdict
from mapkit.tester.excerpt import excerpt

JSON_VERSION = 1

Repeat = Callable[[Case], str]
"""A callback that gives the command which runs one case again."""


def expectation(case: Case) -> str:
    if case.expected:
        return case.expected
    wanted = {
        "accept": "a window",
        "reject": "the line `Error`, then a message",
        "either": "a window or an error",
    }
    return f"{wanted[case.expect]}, since {case.why}"


def by_group(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    groups = defaultdict(list)
    for verdict in verdicts:
        groups[verdict.case.group].append(verdict)
    return groups


def control_of(verdicts: Sequence[Verdict]) -> Case | None:
    return next((verdict.case for verdict in verdicts if verdict.case.name == CONTROL), None)


def failure_details(
    verdict: Verdict, control: Case | None, repeat: Repeat, style: Style
) -> Iterator[str]:
    case = verdict.case
    yield from excerpt(case, control, style)
    yield f"expected: {visible(expectation(case))}"
    yield f"happened: {visible(verdict.detail)}"
    if verdict.place:
        yield f"where:    {visible(verdict.place)}"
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
            "place": verdict.place,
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

    control = control_of(verdicts)
    root = Element("testsuites", counts(verdicts), name="mapkit test")
    for name, members in by_group(verdicts).items():
        suite = SubElement(root, "testsuite", counts(members), name=name)
        for verdict in members:
            detail = visible(verdict.detail)
            case = SubElement(suite, "testcase", classname=name, name=visible(verdict.case.name))
            if verdict.failed:
                failure = SubElement(case, "failure", type=verdict.result, message=detail)
                failure.text = "\n".join(failure_details(verdict, control, repeat, Style()))
            elif verdict.result != "pass":
                SubElement(case, "skipped", message=f"{verdict.result}: {detail}")
    ElementTree.indent(root)
    return str(ElementTree.tostring(root, "us-ascii", xml_declaration=True), "ascii")
