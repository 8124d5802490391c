"""Split C source into statements, each with the characters that its conditions test for.

This is no compiler: it takes any text, and expands only the macros that stand for one character.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mapkit.formats import source_tokens

_NAMED_CHARACTER = re.compile(r"(?:\bdefine[ \t]+(\w+)[ \t(]+|\b([A-Z]\w{0,60})\s*=\s*)('[^\\']')")
_CHARACTER_CODE = re.compile("4[89]|[5-8][0-9]")
_CONDITIONS = ("if", "while", "for", "switch")
_MAX_TOKENS = 2000
"""A longer statement is a table of data, and is cut short."""

Tokens = list[str]


class Statement(NamedTuple):
    tokens: Tokens
    """`#define A B` is given as `A = B`."""
    function: str = ""
    """The name of the function that the statement is in, if any."""
    tested: str = ""
    """The characters that the nearest enclosing `if` or `case` compares with."""
    is_macro: bool = False
    is_condition: bool = False


def named_characters(text: str) -> dict[str, str]:
    """The macros and constants that stand for one character, such as `WALL` for `'1'`."""
    return {macro or constant: char for macro, constant, char in _NAMED_CHARACTER.findall(text)}


def is_string(token: str) -> bool:
    return token[0] == '"'


def is_character(token: str) -> bool:
    return len(token) == 3 and token[0] == "'"


def statements(text: str, characters: Mapping[str, str]) -> Iterator[Statement]:
    """The macro definitions, then the code. `characters` is what `named_characters` found."""
    code: Tokens = []
    directive: Tokens | None = None
    for kind, _, token in source_tokens.tokens(text + "\n", "c"):
        if token == "#":
            directive = []
        elif kind not in ("space", "comment") and token != "\\\n":
            (code if directive is None else directive).append(token)
        elif directive is not None and token.endswith("\n") and token != "\\\n":
            if directive[:1] == ["define"] and len(directive) > 2:
                yield Statement([directive[1], "=", *directive[2:_MAX_TOKENS]], is_macro=True)
            directive = None
    yield from filter(None, map(_Splitter(characters).add, code))


class _Splitter:
    def __init__(self, characters: Mapping[str, str]) -> None:
        self._characters = characters
        self._tokens: Tokens = []
        self._function = ""
        self._depth = 0  # open parentheses, and open braces of an initialiser
        self._blocks: list[str] = []  # the characters tested for by each open block
        self._pending = ""  # the characters tested for by the condition that has just ended

    def add(self, token: str) -> Statement | None:
        """Take the next token. Returns the statement that it ends, if any."""
        if token == "(" or (token == "{" and self._expects_data()):
            self._depth += 1
        elif token in (")", "}") and self._depth:
            self._depth -= 1
            if token == ")" and not self._depth and self._tokens[0] in _CONDITIONS:
                return self._end_condition()
        elif token == ":" and self._tokens[:1] in (["case"], ["default"]) and self._blocks:
            return self._end_case()
        elif self._ends_statement(token):
            return self._end_statement(token)
        if token != "else" and len(self._tokens) < _MAX_TOKENS:
            self._tokens.append(token)
        return None

    def _expects_data(self) -> bool:
        return self._depth > 0 or self._tokens[-1:] == ["="] or self._tokens[:1] == ["return"]

    def _ends_statement(self, token: str) -> bool:
        if self._depth:  # a bracket that is never closed must not swallow the rest of the file
            return token == ";" and self._tokens[0] != "for"
        return token in (";", "{", "}")

    def _take_statement(self, is_condition: bool = False) -> Statement:
        tokens, self._tokens = self._tokens, []
        tested = self._pending or "".join(self._blocks[-1:])
        return Statement(tokens, self._function, tested, is_condition=is_condition)

    def _end_condition(self) -> Statement:
        condition = self._take_statement(is_condition=True)
        self._pending = self._compared(condition.tokens) or self._pending
        return condition

    def _end_case(self) -> Statement:
        label = self._take_statement(is_condition=True)
        self._blocks[-1] = self._compared(["==", *label.tokens[1:]])
        return label

    def _end_statement(self, mark: str) -> Statement | None:
        statement = self._take_statement()
        tokens, self._depth, self._pending = statement.tokens, 0, ""
        if mark == "{":
            if not self._blocks and "(" in tokens[1:]:
                self._function = tokens[tokens.index("(", 1) - 1]
            self._blocks.append(statement.tested)
            return None
        if mark == "}" and self._blocks:
            self._blocks.pop()
            if not self._blocks:
                self._function = ""
        return statement if tokens else None

    def _compared(self, tokens: Tokens) -> str:
        """The characters beside each `==`, given as literals, by name or by their ASCII code."""
        operands = [
            self._characters.get(token, token)
            for place, token in enumerate(tokens)
            if "==" in tokens[max(place - 1, 0) : place + 2]
        ]
        operands += [f"'{chr(int(code))}'" for code in operands if _CHARACTER_CODE.fullmatch(code)]
        return "".join(dict.fromkeys(token[1] for token in operands if is_character(token)))
