"""Split C source into statements, each with the characters that its conditions test for.

This is no compiler: it expands nothing but macros for one character, and takes any text.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

EXTENSIONS = (".c", ".h", ".cpp", ".hpp", ".cc")

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.[0-9a-fA-F]{0,2}|[^'\\\n])'"""
    r"|\w+|->|[=!<>]=|&&|\|\||\\\n|\n|\S",
    re.DOTALL,
)
_NAMED_CHARACTER = re.compile(r"(?:\bdefine[ \t]+(\w+)[ \t(]+|\b([A-Z]\w{0,60})\s*=\s*)('[^\\']')")
_MAX_TOKENS = 2000
"""Of one statement; the rest of it is data."""

Tokens = list[str]


class Statement(NamedTuple):
    tokens: Tokens
    """`#define A B` is given as `A = B`."""
    function: str
    """Empty outside any."""
    tested: str
    """The characters that the nearest `if` or `case` around it compares with."""
    is_macro: bool = False
    is_condition: bool = False


def named_characters(text: str) -> dict[str, str]:
    """The macros and constants for one character, such as `WALL` for `'1'`."""
    return {macro or constant: char for macro, constant, char in _NAMED_CHARACTER.findall(text)}


def is_string(token: str) -> bool:
    return token[0] == '"'


def is_character(token: str) -> bool:
    return len(token) == 3 and token[0] == "'"


def statements(text: str, characters: Mapping[str, str]) -> Iterator[Statement]:
    code: Tokens = []
    directive: Tokens | None = None
    for token in _TOKEN.findall(text + "\n"):
        if token == "\n" and directive is not None:
            if directive[:1] == ["define"] and len(directive) > 2:
                yield Statement([directive[1], "=", *directive[2:_MAX_TOKENS]], "", "", True)
            directive = None
        elif token == "#":
            directive = []
        elif not token.startswith(("//", "/*", "\n", "\\")):
            (code if directive is None else directive).append(token)
    yield from _Splitter(characters).split(code)


class _Splitter:
    def __init__(self, characters: Mapping[str, str]) -> None:
        self._characters = characters
        self._function = ""
        self._blocks: list[str] = []
        """What each open block is tested for."""
        self._pending = ""
        """The same for the next statement or block."""

    def split(self, code: Tokens) -> Iterator[Statement]:
        tokens: Tokens = []
        depth = 0  # of parentheses, and of the braces of an initialiser
        for token in code:
            opens_data = token == "{" and (
                depth > 0 or "=" in tokens[-1:] or "return" in tokens[:1]
            )
            if token == "(" or opens_data:
                depth += 1
            elif token in (")", "}") and depth:
                depth -= 1
                if not depth and token == ")" and tokens[0] in ("if", "while", "for", "switch"):
                    yield self._statement(tokens)._replace(is_condition=True)
                    self._pending = self._compared(tokens) or self._pending
                    tokens = []
                    continue
            elif token == ":" and tokens[:1] in (["case"], ["default"]) and self._blocks:
                yield self._statement(tokens)._replace(is_condition=True)
                self._blocks[-1], tokens = self._compared(["==", *tokens[1:]]), []
                continue
            elif token in (";", "{", "}") and (not depth or (token == ";" and tokens[0] != "for")):
                if tokens and token != "{":
                    yield self._statement(tokens)
                self._end(token, tokens)
                tokens, depth = [], 0
                continue
            if token != "else" and len(tokens) < _MAX_TOKENS:
                tokens.append(token)

    def _tested(self) -> str:
        return self._pending or "".join(self._blocks[-1:])

    def _statement(self, tokens: Tokens) -> Statement:
        return Statement(tokens, self._function, self._tested())

    def _end(self, mark: str, tokens: Tokens) -> None:
        if mark == "{":
            if not self._blocks and "(" in tokens[1:]:
                self._function = tokens[tokens.index("(", 1) - 1]
            self._blocks.append(self._tested())
        elif mark == "}" and self._blocks:
            self._blocks.pop()
            self._function = self._function if self._blocks else ""
        self._pending = ""

    def _compared(self, tokens: Tokens) -> str:
        operands = [
            self._characters.get(token, token)
            for place, token in enumerate(tokens)
            if "==" in tokens[max(place - 1, 0) : place + 2]
        ]
        operands += [f"'{chr(int(t))}'" for t in operands if re.fullmatch("4[89]|[5-8][0-9]", t)]
        return "".join(dict.fromkeys(token[1] for token in operands if is_character(token)))
