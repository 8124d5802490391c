"""Patterns for paths, as in `.gitignore`."""

import re
import warnings
from collections.abc import Callable, Sequence

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible

_MAX_WILDCARDS = 8
"""Each one multiplies the time that a failing match can take."""


class Patterns:
    """The last pattern that matches a path decides; one that starts with `!` says no."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._last_first = [_compiled(pattern) for pattern in reversed(patterns)]
        self.clues = [_clue(pattern) for pattern in patterns if not pattern.startswith("!")]
        """A path that matches holds one of these, which is far quicker to test."""

    def match(self, relative: str) -> bool:
        """The path has `/` between its parts, and at its end if it is a folder."""
        for search, includes in self._last_first:
            if search(relative):
                return includes
        return False


def _clue(pattern: str) -> str:
    """The longest stretch that is matched letter for letter."""
    plain = re.split(r"[\[\\]", pattern)[0].strip().removeprefix("./")
    return max(re.split(r"[*?/]", plain), key=len)


def _compiled(pattern: str) -> tuple[Callable[[str], object], bool]:
    from pathspec import PathSpec

    def refusal(cause: str) -> MapkitError:
        return MapkitError(f"the pattern '{visible(pattern)}' {cause}")

    if len(re.findall(r"\*+", pattern)) > _MAX_WILDCARDS:
        raise refusal(f"has more than {_MAX_WILDCARDS} wildcards")
    if ".." in pattern.lstrip("!").split("/"):
        raise refusal("leaves the folder of its file, and so can match nothing")
    if re.search(r"(?<!\\)\[[^\]]*$", pattern):
        raise refusal("has a '[' that is never closed")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Git would match nothing for `./maps`, but what is meant is plain.
            spec = PathSpec.from_lines("gitignore", [re.sub(r"^(!?)\./", r"\1/", pattern)])
    except (ValueError, re.error):
        raise refusal("is not valid, as `.gitignore` would read it") from None
    for parsed in spec.patterns:
        if parsed.include is not None and parsed.regex is not None:
            return parsed.regex.search, parsed.include
    raise refusal("can match nothing")


def literal(relative: str) -> str:
    """The pattern for just that path."""
    return "/" + re.sub(r"[\\*?\[\]]| $", r"\\\g<0>", relative)
