"""Group the tokens of a source file by its brackets and commas."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from mapkit.formats.embedded.strings import quoting_of
from mapkit.formats.source_tokens import Kind, Token, tokens

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_PREFIX = re.compile(r"(?i:[rbuf]{1,2})|(?:L|u8|u|U)?R?")
_LETTERS = {"string": "s", "number": "d", "name": "n"}
_ITEM = r"""(?:-?[0-9]+|[A-Za-z_]\w*|'[^'"`\\,\n]'|"[^'"`\\,\n]")"""
_ITEMS = re.compile(rf"(?<=,)( *)({_ITEM}(?: *, *{_ITEM}){{2,}})(?= *[,\]}})\n])", re.ASCII)
"""A stretch of a row: integers, names or single characters in quotes, with commas between."""
_EACH_ITEM = re.compile(_ITEM)
_ITEM_KINDS: dict[str, Kind] = {
    **dict.fromkeys("-0123456789", "number"),
    **dict.fromkeys("'\"", "string"),
}


@dataclass
class Group:
    """What stands between a pair of brackets."""

    bracket: str
    start: int
    stop: int
    elements: list[list["Token | Group"]] = field(default_factory=lambda: [[]])
    """The nodes between each two commas."""


Node = Token | Group


class Declared(NamedTuple):
    """What the code before a literal says about it."""

    name: str = ""
    number: int = 0
    """Its place from 1 in the list that has the name, or 0 if the name is its own."""
    sizes: tuple[bool, ...] = ()
    """For each dimension of its type, whether a size is given, as in `map[8][8]`."""


def stop_of(node: Node) -> int:
    return node.stop if isinstance(node, Group) else node.start + len(node.text)


def signature(nodes: Sequence[Node]) -> str:
    """A character for each node, to match patterns against.

    `s` is a string, `d` a number, `n` a name, `N` the word `new` and `+` any way to join strings.
    A group is its opening bracket, and another symbol is its first character.
    """
    return "".join(map(_letter, nodes))


def _letter(node: Node) -> str:
    if isinstance(node, Group):
        return node.bracket
    if node.kind == "symbol":
        return {"..": "+", "==": "?"}.get(node.text, node.text[0])
    return "N" if node.text == "new" else _LETTERS[node.kind]


def parse(text: str, language: str) -> Group:
    """The whole text as one group. Any text gives one: a stray bracket is passed over."""
    stack = [Group("", 0, len(text))]
    for token in _significant(text, language):
        group = stack[-1]
        if token.kind == "number" and "," in token.text:
            first, *others = _items_of(token)
            group.elements[-1].append(first)
            group.elements += [[item] for item in others]
        elif token.kind != "symbol" or token.text not in "()[]{},":
            group.elements[-1].append(token)
        elif token.text == ",":
            group.elements.append([])
        elif token.text in _CLOSING:
            stack.append(Group(token.text, token.start, len(text)))
            group.elements[-1].append(stack[-1])
        elif token.text == _CLOSING.get(group.bracket):
            stack.pop().stop = token.start + 1
            if not group.elements[-1]:
                group.elements.pop()
    return stack[0]


def _abridged_tokens(text: str, language: str) -> Iterator[Token]:
    """The tokens, with each stretch of plain items as one number.

    A level has three tokens for each cell, and the lexer is slow. So it is shown digits in place of
    a stretch, and only has to tell whether they stand in code, in a string or in a comment.
    """
    masked = _ITEMS.sub(lambda found: found[1] + "1" * len(found[2]), text)
    for kind, start, typed in tokens(masked, language):
        yield Token(kind, start, text[start : start + len(typed)])


def _items_of(stretch: Token) -> list[Token]:
    return [
        Token(_ITEM_KINDS.get(item[0][0], "name"), stretch.start + item.start(), item[0])
        for item in _EACH_ITEM.finditer(stretch.text)
    ]


def _significant(text: str, language: str) -> Iterator[Token]:
    """The tokens without comments and white space. Each bracket and each string is one token."""
    found = _abridged_tokens(text, language)
    for token in found:
        kind, start, typed = token
        is_before_quote = text.startswith(("'", '"'), start + len(typed))
        if kind == "name" and is_before_quote and _PREFIX.fullmatch(typed):
            kind, typed = "string", typed + next(found).text
        if kind == "string":
            yield Token(kind, start, _whole_string(typed, found, language))
        elif kind == "symbol" and not set(typed).isdisjoint("()[]{},"):
            yield from (Token(kind, at, char) for at, char in enumerate(typed, start))
        elif kind not in ("comment", "space") and typed.strip("\\\n"):
            yield token


def _whole_string(typed: str, following: Iterator[Token], language: str) -> str:
    """A string with the code that is interpolated into it, which the lexer gives apart."""
    if not typed.endswith("{"):
        return typed
    pieces, quote = [typed], re.search("[\"'`]", typed)
    for token in following if quote and not quoting_of(typed, language) else ():
        pieces.append(token.text)
        if quote and token.kind == "string" and token.text[0] == "}" and token.text[-1] == quote[0]:
            break
    return "".join(pieces)


_LOOKED_BACK = 24
_VALUE = r"(?:N[n<>.]*[\[(]*|[n.]*)$"
_ASSIGNED = re.compile(rf"([ns])(?:\[*[=:]|\[+(?=$)){_VALUE}")
_ANNOTATED = re.compile(rf"(n):[n.\[]+={_VALUE}")


def declared(nodes: Sequence[Node], index: int, text: str) -> Declared | None:
    """The variable or key that the node at `index` is the value of, if any."""
    before = nodes[max(0, index - _LOOKED_BACK) : index]
    letters = signature(before)
    found = _ANNOTATED.search(letters)
    if not found or "\n" in text[before[found.start()].start : before[letters.rindex("=")].start]:
        found = _ASSIGNED.search(letters)
    if not (found and isinstance(name := before[found.start()], Token)):
        return None
    brackets = (n for n in before[found.start() :] if isinstance(n, Group) and n.bracket == "[")
    sizes = chain.from_iterable(map(bool, group.elements or [[]]) for group in brackets)
    return Declared(name.text.strip("\"'"), 0, tuple(sizes))
