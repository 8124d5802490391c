"""Read valgrind's XML. It is cut short if the program is killed, so no XML parser will do."""

import re
from collections import Counter
from html import unescape
from typing import NamedTuple

from mapkit.core.words import counted, listed, visible
from mapkit.tester.leaks.blame import Frame, blames_program

_LOSSES = {"Leak_DefinitelyLost": "definitely", "Leak_IndirectlyLost": "indirectly"}
_ACCESSES = {
    "InvalidRead": "invalid read",
    "InvalidWrite": "invalid write",
    "InvalidFree": "invalid free",
}
_ERROR = re.compile(r"<error>.*?<kind>(\w+)</kind>(.*?)</error>", re.DOTALL)
_SHOWN_CALLS = 5


class MemoryReport(NamedTuple):
    """What valgrind found, leaving out the faults of libraries."""

    faults: str
    """The leaks and invalid accesses in words, or empty if there are none."""
    trace: str
    """The calls that led to the first fault, innermost first."""
    still_reachable: int
    finished: bool


def read_report(xml: str) -> MemoryReport:
    lost: Counter[str] = Counter()
    misused: Counter[str] = Counter()
    trace, still_reachable = "", 0
    for kind, body in _ERROR.findall(xml):
        stack = _stack(body)
        if not blames_program(stack, kind.startswith("Leak")):
            continue
        if kind in _ACCESSES:
            misused[_ACCESSES[kind]] += 1
        elif kind in _LOSSES:
            lost[_LOSSES[kind]] += _size(body)
        else:
            still_reachable += _size(body)
            continue
        trace = trace or "\n".join(map(_call, stack[:_SHOWN_CALLS]))
    losses = [f"{counted(size, 'byte')} {how} lost" for how, size in lost.items()]
    faults = listed(losses + [counted(count, what) for what, count in misused.items()])
    return MemoryReport(faults, trace, still_reachable, "</valgrindoutput>" in xml)


def _size(loss: str) -> int:
    """The bytes lost directly. A definite loss's total would include the indirect ones too."""
    size = re.search(r"\(([\d,]+) direct", loss) or re.search(r"<leakedbytes>(\d+)", loss)
    return int(size[1].replace(",", "")) if size else 0


def _stack(error: str) -> list[Frame]:
    stack = []
    for frame in error.partition("</stack>")[0].split("<frame>")[1:]:
        parts = {tag: unescape(text) for tag, text in re.findall(r"<(\w+)>(.*)</", frame)}
        place = f"{parts['file']}:{parts.get('line')}" if "file" in parts else ""
        stack.append(Frame(parts.get("fn", "?"), parts.get("obj", ""), place))
    return stack


def _call(frame: Frame) -> str:
    place = f" ({frame.place})" if frame.place else ""
    return visible(f"in {frame.function}{place}")
