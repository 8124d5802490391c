"""Work out the `header` patterns that fit the lines above the grid in every file."""

import re
from collections.abc import Mapping, Sequence

from mapkit.core.errors import MapkitError
from mapkit.formats.header import fields_of

_TOKEN = re.compile(r"(?<![\w-])-[0-9]+|[0-9]+|[^\W\d]+|\s+|.")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_ANYTHING = "{}"
_LABELS = {"width": r"(?i)w|width|col(umn)?s", "height": r"(?i)h|height|rows|lines"}
_NUMBERING = re.compile(r"(?i)level|stage|time|score|moves|par")

Values = Mapping[str, int]
"""What each field would stand for in one file."""


def header_patterns(headers: Sequence[Sequence[str]], values: Sequence[Values]) -> list[str]:
    """A pattern for each line. The headers, one for each file, are of one length."""
    free = list(values[0])
    patterns = [_pattern(lines, values, free) for lines in zip(*headers, strict=True)]
    if sum("." in field for field in free) == 1:  # a row is of no use without its column
        sizes = [{field: own[field] for field in _LABELS} for own in values]
        return header_patterns(headers, sizes)
    return patterns


def _pattern(lines: Sequence[str], values: Sequence[Values], free: list[str]) -> str:
    """The pattern for one line of every file. The fields that it uses are taken from `free`."""
    tokens = [_TOKEN.findall(" ".join(line.split())) for line in lines]
    is_aligned = len(set(map(len, tokens))) == 1
    parts, label = [], ""
    for column in zip(*tokens, strict=False):
        if all(map(_NUMBER.fullmatch, column)):
            parts.append(_field(list(map(int, column)), label, values, free))
        elif len(set(column)) == 1 and column[0] not in "{}":
            parts.append(column[0])
            label = column[0] if column[0].isalpha() else label
        elif is_aligned:
            parts.append(_ANYTHING)
        else:  # from here on the lines differ
            break
    pattern = "".join(parts) if is_aligned else "".join(parts) + _ANYTHING
    pattern = re.sub(r"\{\}( ?\{\})+", _ANYTHING, pattern)
    try:
        has_fields = bool(fields_of(pattern))
    except MapkitError:
        return _ANYTHING
    if has_fields or not pattern:
        return pattern
    # Without a field, only a label that several files share is worth keeping.
    labelled = re.match(r"[A-Za-z]+:? ", pattern)
    return f"{labelled[0]}{_ANYTHING}" if labelled and len(lines) > 1 else _ANYTHING


def _field(numbers: list[int], label: str, values: Sequence[Values], free: list[str]) -> str:
    """The field that the numbers stand for in most files. The other files have a mistake."""

    def fit(field: str) -> tuple[int, bool]:
        agreeing = sum(own.get(field) == n for own, n in zip(values, numbers, strict=True))
        return agreeing, bool(re.fullmatch(_LABELS.get(field, "(?!)"), label))

    best = max(free, key=fit, default=None)
    if best is None or 3 * fit(best)[0] <= 2 * len(numbers) or _NUMBERING.fullmatch(label):
        return _ANYTHING
    free.remove(best)
    return f"{{{best}}}"
