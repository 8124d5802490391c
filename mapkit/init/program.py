"""What a program's C source says about the letters of its maps."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from mapkit.core.words import words_in
from mapkit.init import c_source
from mapkit.init.c_source import Statement, Tokens, is_character, is_string
from mapkit.init.maps import text_of
from mapkit.init.tree import Tree

_MAX_SOURCE_BYTES = 4 << 20
_ALPHABET = re.compile(r'"(?:[0-9A-Za-z ]|\\[nt]){3,24}"')
_COUNTING = {"count", "counter", "cnt", "nb", "nbr", "num", "number", "n", "total", "amount"}
_MORE_THAN_ONE = (["!=", "1"], [">", "1"], ["==", "1"], [">=", "2"], ["<", "2"], ["<=", "1"])


class Program:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.characters: dict[str, str] = {}
        for text in sources.values():
            self.characters |= c_source.named_characters(text)
        self.files = {
            path: list(c_source.statements(text, self.characters)) for path, text in sources.items()
        }
        self._strings: dict[str, str] = {}
        self._letters: dict[str, str] = {}
        self._words_near: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._held_to_one: set[str] = set()
        for path, statements in self.files.items():
            for statement in statements:
                self._note(path, statement)

    @classmethod
    def read(cls, tree: Tree) -> "Program":
        sources, left = {}, _MAX_SOURCE_BYTES
        for path in tree.files:
            if not path.endswith(c_source.EXTENSIONS):
                continue
            if left <= 0:
                tree.unread.add(path)
            elif data := tree.read(path):
                sources[path] = re.sub(r"\r\n?", "\n", text_of(data))
                left -= len(data)
        return cls(sources)

    def _note(self, path: str, statement: Statement) -> None:
        tokens = statement.tokens
        letters = {token[1] for token in tokens if is_character(token)}
        near = statement.tested if not letters else "".join(letters)
        if len(near) == 1:
            self._words_near[near].update({word for token in tokens for word in words_in(token)})
        for place, token in enumerate(tokens):
            if is_string(token):
                self._strings.setdefault(token.strip('" '), path)
                if _ALPHABET.fullmatch(token) and sum(map(str.islower, token)) < 5:
                    self._strings.setdefault(token, path)
            elif tokens[place : place + 2] in _MORE_THAN_ONE:
                self._held_to_one.update(_counted_thing(tokens[max(place - 8, 0) : place]))
        for letter in letters:
            self._letters.setdefault(letter, path)

    def file_with_letter(self, letter: str, known: Collection[str]) -> str | None:
        """A file that has it as a character, or in a string of tiles such as `"01CEPX"`."""
        alphabets = (
            path
            for text, path in self._strings.items()
            if text[:1] == '"' and letter in text and _is_alphabet(text, known)
        )
        return self._letters.get(letter) or next(alphabets, None)

    def file_with_string(self, text: str) -> str | None:
        return self._strings.get(text)

    def reads_maps(self, known: Collection[str]) -> bool:
        """Whether it knows the usual tiles, and so would know any other that its maps may hold."""
        return sum(bool(self.file_with_letter(letter, known)) for letter in known) >= 3

    def mentions(self, letter: str, words: Collection[str]) -> int:
        """How often the code about a letter uses these words."""
        near = self._words_near[letter]
        return sum(near[word] + near[f"{word}s"] for word in words)

    def holds_to_one(self, words: Collection[str]) -> bool:
        """Whether it compares something so named with one, as in `exits != 1`."""
        return any(word in self._held_to_one or f"{word}s" in self._held_to_one for word in words)


def _counted_thing(before: Tokens) -> set[str]:
    """The words for what an operand counts: `map->nb_exit`, `exit.count` or `count(map, 'E')`."""
    if before[-1:] in ([")"], ["]"]):
        inside = [token for token in before if is_character(token) or token.isupper()]
        counting = [token for token in before if not _COUNTING.isdisjoint(words_in(token))]
        return set(words_in(" ".join(inside + counting)))
    own = set(words_in("".join(before[-1:])))
    return own - _COUNTING or set(words_in("".join(before[-3:-2])))


def _is_alphabet(text: str, known: Collection[str]) -> bool:
    letters = re.sub(r'\\.|[" ]', "", text)
    usual = sum(letter in known for letter in letters)
    return len(set(letters)) == len(letters) and usual >= max(3, min(len(letters) / 2, 5))
