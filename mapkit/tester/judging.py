"""From what a program with a window did to a verdict."""

from mapkit.tester.cases import Case, Result, Verdict
from mapkit.tester.leaks.blame import sanitizer_blames_program
from mapkit.tester.observing import Observation


def judge(case: Case, seen: Observation, windowless: bool = False) -> Verdict:
    """`windowless` is for a program that takes a valid map by ending quietly, with no window."""
    output = seen.output

    def verdict(result: Result, detail: str = seen.account) -> Verdict:
        return Verdict(case, result, detail, output.shown)

    if seen.behaviour == "crash" or seen.behaviour == "hang":
        return verdict(seen.behaviour)
    accepted = seen.running or (windowless and seen.content)
    if case.expect == "either":
        return verdict("disputed", f"{'accepted' if accepted else 'rejected'}: {case.why}")
    if case.expect == "accept":
        if accepted and not seen.running:
            why = "the program opens no window, so acceptance cannot be seen"
            return verdict("not-checked", why)
        return verdict("pass" if accepted else "rejected-valid")
    if accepted:
        return verdict("accepted-invalid")
    if output.well_worded and output.sanitizer_report and sanitizer_blames_program(output.err):
        return verdict("leak", "LeakSanitizer found memory that was lost")
    if output.well_worded:
        return verdict("pass", "it printed Error and a message")
    if not any(output):
        return verdict("bad-message", f"{seen.account}, and printed nothing")
    if output.has_error_line:
        return verdict("bad-message", "it printed Error, but no message after it")
    return verdict("bad-message", "it refused, but no line was just `Error`")
