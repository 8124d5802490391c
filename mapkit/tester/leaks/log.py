"""Read valgrind's XML. It is cut short if the program is killed, so no XML parser will do."""

import re
from html import unescape
from typing import NamedTuple

from mapkit.tester.leaks.blame import Frame, blames_program, blames_program_for_uninitialised

REACHABLE, SIGNAL = "still reachable", "fatal signal"

_RECORD = re.compile(r"<(error|fatal_signal)>(.*?)</\1>", re.DOTALL)
_LOSSES = {
    "Leak_DefinitelyLost": "definitely lost",
    "Leak_IndirectlyLost": "indirectly lost",
    "Leak_PossiblyLost": "possibly lost",
    "Leak_StillReachable": REACHABLE,
}
_MISUSES = {
    "InvalidRead": "invalid read",
    "InvalidWrite": "invalid write",
    "InvalidFree": "invalid free",
    "InvalidJump": "invalid jump",
    "SyscallParam": "bad system call argument",
    "Overlap": "overlapping copy",
    "FishyValue": "negative size",
}
_FREED = re.compile(r"<auxwhat>[^<]* inside a block of size [\d,]+ free'd")


class Complaint(NamedTuple):
    what: str
    """In words, such as `invalid read` or `definitely lost`."""
    stack: list[Frame]
    size: int | None = None
    """The bytes that were not freed, or None if this is no leak."""


def complaints(xml: str) -> list[Complaint]:
    """What valgrind reports of the program's own code, in the order in which it happened."""
    found = (_complaint(tag, body) for tag, body in _RECORD.findall(xml))
    return [complaint for complaint in found if complaint]


def _complaint(tag: str, body: str) -> Complaint | None:
    stack = _stack(body)
    if tag == "fatal_signal":
        return Complaint(SIGNAL, stack)
    kind = body.partition("<kind>")[2].partition("</kind>")[0]
    if kind in _LOSSES:
        blamed = blames_program(stack, is_leak=True)
        # X keeps pointers to the middle of its blocks while a display is open.
        in_use = kind == "Leak_PossiblyLost" and any(frame.in_x for frame in stack)
        what = REACHABLE if in_use else _LOSSES[kind]
        return Complaint(what, stack, _size(body)) if blamed else None
    if kind.startswith("Uninit") or (kind == "SyscallParam" and "uninitialised" in body):
        blamed = blames_program_for_uninitialised(stack)
        return Complaint("uninitialised value", stack) if blamed else None
    what = _MISUSES.get(kind, "memory error")
    if _FREED.search(body):
        what = "double free" if kind == "InvalidFree" else "use after free"
    return Complaint(what, stack) if blames_program(stack, is_leak=False) else None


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
