"""Patterns for paths, as in `.gitignore`."""

import re
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapkit.core.errors import MapkitError
from mapkit.core.words import visible

_MAX_WILDCARDS = 8
"""Each wildcard multiplies the time that a failing match can take."""
_END = "/\0"
"""Added to both pattern and path. Without it pathspec would also match all below a folder."""


class _Pattern(NamedTuple):
    search: Callable[[str], object]
    is_negated: bool
    folders_only: bool


class Patterns:
    """A list of patterns. The last one that matches a path decides, and a leading `!` negates.

    As in git, everything in a matched folder is matched. With `exceptions`, a later `!` pattern
    can take out a part of such a folder, which git does not allow.
    """

    def __init__(self, patterns: Sequence[str], exceptions: bool = False) -> None:
        self._patterns = [_compiled(pattern) for pattern in patterns]
        self._exceptions = exceptions
        self._folders = {"": 0}
        """Caches `_deciding` for folders."""
        self.clues = [_clue(pattern) for pattern in patterns if not pattern.startswith("!")]
        """Every matching path contains one of these strings, which is far quicker to test."""

    def match(self, relative: str, is_folder: bool = False) -> bool:
        """`relative` has `/` between its parts."""
        folder, unseen = relative.rpartition("/")[0], []
        while folder not in self._folders:
            unseen.append(folder)
            folder = folder.rpartition("/")[0]
        deciding = self._folders[folder]
        for folder in reversed(unseen):
            deciding = self._folders[folder] = self._deciding(folder, True, deciding)
        return self._deciding(relative, is_folder, deciding) > 0

    def _deciding(self, path: str, is_folder: bool, parent: int) -> int:
        """Which pattern matches a path, counted from 1; 0 if none. `parent` is its folder's."""
        if parent and not self._exceptions:
            return parent
        for number in range(len(self._patterns), parent, -1):
            search, is_negated, folders_only = self._patterns[number - 1]
            if (is_folder or not folders_only) and search(path + _END):
                return 0 if is_negated else number
        return parent


def _clue(pattern: str) -> str:
    """The longest part of a pattern that has no wildcard or slash in it."""
    plain = re.split(r"[\[\\]", pattern)[0].strip().removeprefix("./")
    return max(re.split(r"[*?/]", plain), key=len)


def _compiled(pattern: str) -> _Pattern:
    from pathspec import PathSpec

    def refusal(cause: str) -> MapkitError:
        return MapkitError(f"the pattern '{visible(pattern)}' {cause}")

    if len(re.findall(r"\*+", pattern)) > _MAX_WILDCARDS:
        raise refusal(f"has more than {_MAX_WILDCARDS} wildcards")
    if ".." in pattern.lstrip("!").split("/"):
        raise refusal("leaves the folder of its file, and so can match nothing")
    if re.search(r"(?<!\\)\[[^\]]*$", pattern):
        raise refusal("has a '[' that is never closed")
    text = re.sub(r"(?<!\\) +$", "", pattern).removeprefix("!")
    # Git matches nothing for `./maps` or `/`, but what is meant is plain.
    text = "/*" if text in ("/", "./") else re.sub(r"^\./", "/", text)
    body = text.removesuffix("/")
    if not body or pattern.startswith("#"):
        raise refusal("can match nothing")
    if body.rpartition("/")[2] == "**":
        body += "/*"
    if "/" not in body:
        body = f"**/{body}"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            (parsed,) = PathSpec.from_lines("gitignore", [f"/{body.lstrip('/')}{_END}"]).patterns
            if parsed.regex is None:
                raise refusal("can match nothing")
            # In git `[!a]` matches no slash, and `**` matches a line break too.
            regex = re.compile(re.sub(r"\[\^(?!/\])", "(?!/)[^", parsed.regex.pattern), re.DOTALL)
    except (ValueError, re.error):
        raise refusal("is not valid, as `.gitignore` would read it") from None
    return _Pattern(regex.search, pattern.startswith("!"), text.endswith("/"))


def literal(relative: str) -> str:
    """A pattern that matches this path and no other."""
    return "/" + re.sub(r"[\\*?\[\]]| $", r"\\\g<0>", relative)
