"""Find levels of no known game in source code and JSON."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mapkit.core.text import Text
from mapkit.formats.source_tokens import LANGUAGES
from mapkit.formats.storage import Storage
from mapkit.init.grid_text import (
    Rows,
    is_convincing,
    is_drawn_level,
    is_listed_level,
    named_as_level,
    repeats,
)
from mapkit.init.level_files import (
    SEPARATORS,
    Found,
    LevelFile,
    cells_of,
    ending_of,
    path_names_level,
    share_of_tiles,
    with_cell_width,
)
from mapkit.init.program import MAX_LEXED_CHARACTERS
from mapkit.init.tree import Tree, text_of

if TYPE_CHECKING:
    from mapkit.formats.embedded.candidates import Candidate

_SOURCE_ENDINGS = {
    *LANGUAGES, ".ts", ".jsx", ".tsx", ".mjs", ".go", ".rs", ".kt", ".swift", ".dart", ".gd", ".rb",
    ".php", ".cxx", ".pde", ".ino", ".html",
}  # fmt: skip
_NOT_THE_GAME = re.compile(r"(?i)(^|[/_.])(tests?|specs?|min|vendor|third_?party|dist)[/_.]")

# Each pattern starts with a plain character, which `re` finds quickly.
_ITEM = r"""(?:-?[0-9]{1,10}|[A-Za-z_][\w.:]{0,23}|"[^"\n]{0,4}"|'[^'\n]{0,4}')"""
_REMARK = r"(?:(?://|#|--|/\*)[^\n]*\n\s*)?"
_NEXT_ITEM = rf"\s*{_REMARK}(?:new \w*\[\]\s*)?(?:[\[{{(][\s\[{{(]*)?{_ITEM}[\s\]}})]*,"
_LIST = re.compile(rf",(?=[^,=(]*,[^,=(]*,[^,=(]*,)(?:{_NEXT_ITEM}){{16,}}")
"""Many short items. The lookahead only saves time: it passes over most commas of prose and code."""
_DRAWINGS = (
    *(
        re.compile(rf"{q}[^{q}\n]{{4,}}{q}(?:[\s,+\[\]]*{_REMARK}{q}[^{q}\n]{{4,}}{q}){{2,}}")
        for q in "\"'"
    ),
    *(
        re.compile(rf"{opening}\\?\s*(?:[^\n\"'`;]{{4,1000}}\n){{3,}}")
        for opening in ('"""', "'''", "`", r"\[\[(?![\[\d-])", r'"\(', '@"')
    ),
    re.compile(r"\\n(?:[^\\\"'\n]{4,}\\n){2,}"),
)
"""Strings side by side, a block string, and a string with escaped line ends."""
_PUNCTUATION = str.maketrans("", "", " \t\n\"'[]{}()")
_ROW_END = re.compile(r"""[\n"']|\\n""")
_WORD = re.compile(r"([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]")


def find_source_levels(tree: Tree) -> Found | None:
    """The likeliest kind of literal that holds levels."""
    literals = dict(_literals(tree))
    kinds: defaultdict[tuple[bool, str], dict[str, list[Candidate]]] = defaultdict(dict)
    for path, candidates in literals.items():
        for candidate in candidates:
            separator = _separator_of(candidate)
            if _is_level(candidate, separator, path):
                kinds[_is_drawn(candidate), separator].setdefault(path, []).append(candidate)
    finds = (_found(separator, files, literals) for (_, separator), files in kinds.items())
    found = max(finds, key=lambda each: each.weight, default=None)
    return with_cell_width(found) if found else None


def is_game_source(path: str) -> bool:
    return ending_of(path) in _SOURCE_ENDINGS and not _NOT_THE_GAME.search(path)


def _literals(tree: Tree) -> Iterator[tuple[str, list["Candidate"]]]:
    """The literals that are shaped like a grid, in the files that are worth lexing."""
    texts = ((path, text_of(tree.read(path))) for path in filter(is_game_source, tree.files))
    worth = {path: text for path, text in texts if _may_hold_level(text)}
    left = MAX_LEXED_CHARACTERS
    for path in sorted(worth, key=lambda path: (not path_names_level(path), len(worth[path]))):
        from mapkit.formats.embedded.candidates import candidates_in

        if (left := left - len(worth[path])) < 0:
            tree.unread.add(path)
        else:
            text = Text.decode(worth[path].encode(errors="replace"))
            yield path, candidates_in(text, path)


def _may_hold_level(text: str) -> bool:
    """A test that is far cheaper than lexing: whether a run of literals repeats itself."""
    lists = (run.translate(_PUNCTUATION).split(",") for run in _LIST.findall(text))
    if any(5 * repeats(items) >= len(items) for items in lists):
        return True
    return any(_may_be_drawn(run[:4000]) for pattern in _DRAWINGS for run in pattern.findall(text))


def _may_be_drawn(strings: str) -> bool:
    ink = strings.translate(_PUNCTUATION).replace(",", "")
    if not 4 * repeats(ink) >= len(ink) >= 12 or 20 * len(_WORD.findall(ink)) >= len(ink):
        return False
    lengths = [len(row) for row in _ROW_END.split(strings) if len(row) > 3 and row.strip()]
    return len(set(lengths)) < len(lengths)


def _is_drawn(candidate: "Candidate") -> bool:
    """Whether the literal's rows are strings, and not lists."""
    return candidate.literal.form in ("strings", "text")


def _name(candidate: "Candidate") -> str:
    return candidate.literal.declared.name


def _separator_of(candidate: "Candidate") -> str:
    for separator in SEPARATORS if _is_drawn(candidate) else ():
        widths = set(map(len, _rows(candidate, separator)))
        if len(widths) == 1 and min(widths) > 3:
            return separator
    return ""


def _rows(candidate: "Candidate", separator: str) -> Rows:
    if not _is_drawn(candidate):
        return candidate.rows
    typed = list(map("".join, candidate.rows))
    return list(map(Storage(separator).splitter(False).words, typed)) if separator else typed


def _is_named(candidate: "Candidate", path: str) -> bool | None:
    return named_as_level(_name(candidate), *reversed(path.split("/")[-2:]))


def _is_level(candidate: "Candidate", separator: str, path: str) -> bool:
    rows, named = _rows(candidate, separator), _is_named(candidate, path)
    if named is False or candidate.literal.computed_at is not None:
        return False
    if _is_drawn(candidate) and not separator:
        has_tiles = is_drawn_level(list(map("".join, rows)))
    else:
        has_tiles = is_listed_level(rows) and 2 * min(map(len, rows)) > max(map(len, rows))
    is_larger_than_a_piece = min(len(rows), max(map(len, rows))) >= 5
    if not has_tiles or (named is None and not is_larger_than_a_piece):
        return False
    cells = list(cells_of([rows]))
    if len(set(cells)) == 2 and len(cells) <= 64:  # a bitmap, unless its own name says otherwise
        named = named_as_level(_name(candidate))
    return is_convincing(rows) or bool(named and len(cells) >= 20)


def _found(
    separator: str, files: dict[str, list["Candidate"]], literals: dict[str, list["Candidate"]]
) -> Found:
    """The levels with the others of their variables, which are named if more would be read."""
    names = {_name(each) for candidates in files.values() for each in candidates}
    levels = {
        path: [
            _rows(each, separator)
            for each in literals[path]
            if each in files[path] or (_name(each) and _name(each) in names)
        ]
        for path in sorted(files)
    }
    tiles = set(cells_of(rows for own in levels.values() for rows in own))
    others: Sequence[Rows] = [
        _rows(each, separator)
        for path in files
        for each in literals[path]
        if _name(each) not in names
    ]
    must_name = "" not in names and any(share_of_tiles([rows], tiles) > 0.5 for rows in others)
    storage = Storage(separator, embedded=True, variables=tuple(sorted(names)) if must_name else ())
    is_named = any(_is_named(each, path) for path in files for each in files[path])
    return Found(storage, {path: LevelFile(own) for path, own in levels.items()}, is_named)
