"""What a program printed, as text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mapkit.core.words import visible

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;:?]*[ -/]*[@-~]|\(B|[c78=>])")
_ERROR_LINE = re.compile(r"^[^\S\n]*Error[^\S\n]*$", re.MULTILINE)
_COMPLAINT = re.compile(r"error|invalid|wrong|usage", re.IGNORECASE)
_SANITIZER = re.compile(r"^==\d+==ERROR: (\w+Sanitizer): ([\w -]+?)(?: on |\W*$|:)", re.MULTILINE)
_SHOWN_LINES, _SHOWN_COLUMNS = 6, 100
_END_BYTES = 16 << 10


class Output(NamedTuple):
    """Both streams, without terminal codes, NUL bytes and the white space around them."""

    out: str = ""
    err: str = ""

    @classmethod
    def of(cls, streams: Sequence[bytes | bytearray], ends_only: bool = False) -> "Output":
        if ends_only:
            streams = [_ends(stream) for stream in streams]
        texts = (stream.replace(b"\0", b"").decode(errors="replace") for stream in streams)
        return cls(*(_TERMINAL_CODE.sub("", text).strip() for text in texts))

    @property
    def shown(self) -> str:
        """The first and last lines of the output, for a report."""
        ends = (_ends(text.encode()).decode(errors="replace") for text in self)
        lines = [line.strip() for text in ends for line in text.split("\n") if line.strip()]
        if len(lines) > _SHOWN_LINES + 1:
            lines[_SHOWN_LINES // 2 : -_SHOWN_LINES // 2] = ["..."]
        return "\n".join(visible(line.expandtabs()[:_SHOWN_COLUMNS]) for line in lines)

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self))

    @property
    def has_error_line(self) -> bool:
        return self.has(_ERROR_LINE)

    @property
    def well_worded(self) -> bool:
        """Whether there is a line `Error`, with a message after it or on the other stream."""
        return any(
            (line := _ERROR_LINE.search(text)) and (line.end() < len(text) or other)
            for text, other in (self, self[::-1])
        )

    @property
    def complains(self) -> bool:
        return self.has(_COMPLAINT)

    @property
    def sanitizer_report(self) -> tuple[str, str] | None:
        """Which sanitizer stopped a program built with -fsanitize, and for what."""
        found = _SANITIZER.search(self.err)
        return (found[1], found[2]) if found else None


def _ends(stream: bytes | bytearray) -> bytes | bytearray:
    long = len(stream) > 2 * _END_BYTES
    return stream[:_END_BYTES] + b"\n" + stream[-_END_BYTES:] if long else stream
