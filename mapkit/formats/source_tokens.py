"""The tokens of a source file, with their offsets. Pygments does the lexing; nothing is run.

Lexing takes about two seconds a megabyte, so look in the text first for a reason to lex it.
"""

import os
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from pygments.lexer import Lexer, RegexLexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String, _TokenType, is_token_subtype

LANGUAGES = {
    ".c": "c", ".h": "c", ".cpp": "cpp", ".hpp": "cpp", ".cc": "cpp", ".cs": "csharp",
    ".java": "java", ".js": "javascript", ".json": "json", ".lua": "lua", ".py": "python",
}  # fmt: skip
"""Pygments' name for the language of each file extension."""
C_FAMILY = ("c", "cpp")

_OPERATORS = {"->", "==", "!=", "<=", ">=", "&&", "||"}

Kind = Literal["string", "number", "name", "symbol", "comment", "space"]
_KINDS: dict[_TokenType, Kind] = {
    Name: "name",
    Keyword: "name",
    String.Affix: "name",
    String: "string",
    Number: "number",
    Comment: "comment",
}


class Token(NamedTuple):
    kind: Kind
    start: int
    text: str
    """As typed: a string or character literal has its quotes and escapes."""


def language_of(path: str) -> str | None:
    return LANGUAGES.get(os.path.splitext(path)[1].lower())


def tokens(text: str, language: str) -> Iterator[Token]:
    """Split any text, valid or not, into tokens that join to the text again."""
    start, kind, quote = 0, None, None
    for offset, next_kind, piece in _pieces(text, language):
        # Pygments gives a string in pieces, and some operators one character at a time.
        if next_kind == "string" and quote is not None:
            quote = None if piece == quote else quote
        elif not kind == next_kind == "symbol" or text[start : offset + 1] not in _OPERATORS:
            if kind:
                yield Token(kind, start, text[start:offset])
            start, kind = offset, next_kind
            quote = piece if kind == "string" else None
    if kind:
        yield Token(kind, start, text[start:])


def _pieces(text: str, language: str) -> Iterator[tuple[int, Kind, str]]:
    lexer, ended = _lexer(language), f"{text}\n"  # a lexer needs the last line to be ended
    if language in C_FAMILY and isinstance(lexer, RegexLexer):
        # Pygments takes a whole directive for a comment, unless its `#` is hidden. Starting as in
        # a function's body spares the slow search for declarations.
        found = lexer.get_tokens_unprocessed(ended.replace("#", "@"), ("function",))
    elif language == "csharp":  # Pygments takes any `[...]` at the start of a line for an attribute
        found = lexer.get_tokens_unprocessed(ended.replace("[", "{").replace("]", "}"))
    else:
        found = lexer.get_tokens_unprocessed(ended)
    offset = 0
    for _, token_type, piece in found:
        if piece and offset < len(text):
            kind = _kind(token_type)
            yield offset, "space" if kind == "symbol" and piece.isspace() else kind, piece
        offset += len(piece)


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


@cache
def _kind(token_type: _TokenType) -> Kind:
    kinds = (kind for parent, kind in _KINDS.items() if is_token_subtype(token_type, parent))
    return next(kinds, "symbol")
