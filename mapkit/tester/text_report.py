"""The report for people: the worst failures in full, what to fix, and what was not checked."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from textwrap import shorten

from mapkit.core.style import Style
from mapkit.core.words import counted, listed, visible
from mapkit.tester.cases import Verdict
from mapkit.tester.causes import Cause, label, ranked_causes
from mapkit.tester.observation import AFTER_WINDOW
from mapkit.tester.reports import Repeat, by_group, control_of, failure_details
from mapkit.tester.session import SuiteResult

_MOST_LINES = 80
_MOST_REASONS = 5
_NAMED_GROUPS, _NAMED_COLUMNS = 4, 80
_SUMMARY_COLUMNS = 100


def as_text(outcome: SuiteResult, repeat: Repeat, style: Style, verbose: bool) -> list[str]:
    """The report. Unless `verbose`, it fits in `_MOST_LINES` together with the run's notes."""
    verdicts = outcome.verdicts
    causes, control = ranked_causes(verdicts), control_of(verdicts)
    ending = [
        *(_table(verdicts, style) if verbose or not causes else ()),
        *_disputed(verdicts, verbose),
        f"{counted(len(verdicts), 'case')}: {_tally(verdicts, style)}",
        "",
        *(_what_to_fix(causes, style) if outcome.checked_any else ()),
        *_not_checked(outcome, style, verbose),
    ]
    lines: list[str] = []
    room = _MOST_LINES - len(outcome.notes) - len(ending) - 2
    for index, (first, *others) in enumerate(
        [[verdict] for cause in causes for verdict in cause] if verbose else causes
    ):
        places = _other_places(first, others)
        failure = [
            f"{style('red', label(first))} {style('bold', visible(first.case.name))}",
            *(f"  {line}" for line in failure_details(first, control, repeat, style)),
            *([f"  likewise: {_likewise(first, others)} (--verbose shows each)"] if others else ()),
            *([f"  also at:  {listed(places)}"] if places else ()),
            "",
        ]
        if not verbose and len(lines) + len(failure) > room:
            lines += [f"--verbose shows {counted(len(causes) - index, 'more cause')} in full.", ""]
            break
        lines += failure
    return lines + ending


def _likewise(first: Verdict, others: Sequence[Verdict]) -> str:
    groups = list(by_group(others))
    if groups == [first.case.group]:
        names = [visible(other.case.name.partition("/")[2]) for other in others]
        return listed(names, limit=max(1, _NAMED_COLUMNS // (2 + max(map(len, names)))))
    where = listed(groups) if len(groups) <= _NAMED_GROUPS else f"{len(groups)} groups"
    return f"{len(others):,} more, in {where}"


def _other_places(first: Verdict, others: Sequence[Verdict]) -> list[str]:
    """The other source lines at which a cause's cases failed, without the function's name."""
    places = dict.fromkeys(other.place for other in others if other.place not in ("", first.place))
    return [visible(place.rpartition(" in ")[0] or place) for place in places]


def _table(verdicts: Sequence[Verdict], style: Style) -> Iterator[str]:
    groups = by_group(verdicts)
    width = max(map(len, groups))
    yield from (f"  {name:<{width}}  {_tally(members, style)}" for name, members in groups.items())
    yield ""


def _tally(verdicts: Sequence[Verdict], style: Style) -> str:
    colours = {"pass": "green", "disputed": "yellow", "not-checked": "yellow"}
    counts = Counter(map(label, verdicts))
    return ", ".join(style(colours.get(name, "red"), f"{n} {name}") for name, n in counts.items())


def _disputed(verdicts: Sequence[Verdict], verbose: bool) -> Iterator[str]:
    disputed = [verdict for verdict in verdicts if verdict.result == "disputed"]
    if disputed and verbose:
        yield "The rules leave these open, so they never fail:"
        yield from (f"  {visible(v.case.name)}: {visible(v.detail)}" for v in disputed)
        yield ""
        return
    # A doubt about the repository is quick to settle, but only for one who is told what it is.
    for verdict in disputed:
        if verdict.case.group == "project":
            yield f"Disputed, so never failed: {verdict.case.name}: {visible(verdict.detail)}"
    if rest := [verdict for verdict in disputed if verdict.case.group != "project"]:
        yield f"Disputed, so never failed: {_names(rest)}. --verbose shows each."


def _names(verdicts: Sequence[Verdict]) -> str:
    """Name each case that is alone in its group, and count the others by group."""
    names = [
        visible(members[0].case.name) if len(members) == 1 else f"{len(members)} cases in {group}/"
        for group, members in by_group(verdicts).items()
    ]
    return listed(names, limit=_NAMED_GROUPS)


def _what_to_fix(causes: Sequence[Cause], style: Style) -> Iterator[str]:
    if not causes:
        yield style("green", "Nothing failed in what was checked.")
        return
    yield style("red", "Not ready for an evaluation. What to fix, the most serious first:")
    width = max(len(label(cause[0])) for cause in causes)
    for number, (first, *others) in enumerate(causes, 1):
        kind = style("red", label(first).ljust(width))
        more = f" and {len(others):,} more" if others else ""
        summary = shorten(visible(_summary(first, others)), _SUMMARY_COLUMNS, placeholder=" ...")
        yield f"{number:>3}. {kind}  {summary} ({visible(first.case.name)}{more})"


def _summary(verdict: Verdict, others: Sequence[Verdict]) -> str:
    if verdict.place:
        places = _other_places(verdict, others)
        more = f" and {counted(len(places), 'more line')}" if places else ""
        return f"{verdict.place}{more}: {verdict.detail.removeprefix(AFTER_WINDOW)}"
    if verdict.result == "accepted-invalid":
        return verdict.case.why
    if verdict.result == "rejected-valid" and verdict.output:
        return f"it said: {verdict.output.splitlines()[-1]}"
    if label(verdict) == "bad-message" and not verdict.case.expected:
        return f'{verdict.detail}; print "Error\\n", then the reason'
    return verdict.detail


def _not_checked(outcome: SuiteResult, style: Style, verbose: bool) -> Iterator[str]:
    yield style("yellow", "Not checked:")
    reasons = defaultdict(list)
    for verdict in outcome.verdicts:
        if verdict.result == "not-checked":
            reasons[verdict.detail].append(verdict)
    shown = list(reasons) if verbose else list(reasons)[:_MOST_REASONS]
    for why in shown:
        yield f"  {_names(reasons.pop(why))}: {visible(why)}"
    if rest := [verdict for verdicts in reasons.values() for verdict in verdicts]:
        yield f"  {_names(rest)}: --verbose says why"
    yield from (f"  {what}" for what in outcome.left_out)
