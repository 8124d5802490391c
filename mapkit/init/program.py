"""What a program's C source says about the letters of its maps.

Lexing is slow, so each question first searches the plain text for the files that could answer it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property

from mapkit.core.words import words_in
from mapkit.formats.source_tokens import C_FAMILY, language_of
from mapkit.init import c_source
from mapkit.init.c_source import Statement, Tokens, is_character
from mapkit.init.tree import Tree, text_of

_MAX_SOURCE_BYTES = 4 << 20
MAX_LEXED_CHARACTERS = 1 << 20
_SHORT_STRING = re.compile(r'"(?=((?:[0-9A-Za-z ]|\\[nt]){3,24})")')
_COUNTING = {"count", "counter", "cnt", "nb", "nbr", "num", "number", "n", "total", "amount"}
_MORE_THAN_ONE = (["!=", "1"], [">", "1"], ["==", "1"], [">=", "2"], ["<", "2"], ["<=", "1"])
_COMPARISON = re.compile(r"[=<>]\s*[12]\b")


class Program:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self.unlexed: set[str] = set()
        """The files that could have mattered, but came after the limit on lexing."""
        self._left_to_lex = MAX_LEXED_CHARACTERS
        self.characters: dict[str, str] = {}
        for text in sources.values():
            self.characters |= c_source.named_characters(text)
        self.statements = cache(self._split)
        self.identifiers = cache(lambda path: set(re.findall(r"\w+", sources[path])))
        self._words_about = cache(self._count_words_about)

    @classmethod
    def read(cls, tree: Tree) -> "Program":
        sources, left = {}, _MAX_SOURCE_BYTES
        for path in tree.files:
            if language_of(path) not in C_FAMILY:
                continue
            if left <= 0:
                tree.unread.add(path)
            elif data := tree.read(path):
                sources[path] = re.sub(r"\r\n?", "\n", text_of(data))
                left -= len(data)
        return cls(sources)

    def _split(self, path: str) -> list[Statement]:
        text = self.sources[path]
        if len(text) > self._left_to_lex:
            self.unlexed.add(path)
            return []
        self._left_to_lex -= len(text)
        return list(c_source.statements(text, self.characters))

    def _file_with_token(self, pattern: str) -> str | None:
        """The first file with a token that matches the regular expression. Comments have none."""
        token = re.compile(pattern)
        for path, text in self.sources.items():
            if token.search(text):
                tokens = (each for statement in self.statements(path) for each in statement.tokens)
                if any(map(token.fullmatch, tokens)):
                    return path
        return None

    @cached_property
    def _short_strings(self) -> list[str]:
        found = (_SHORT_STRING.findall(text) for text in self.sources.values())
        return list(dict.fromkeys(string for strings in found for string in strings))

    def file_with_letter(self, letter: str, known: Collection[str]) -> str | None:
        """A file that has the letter as a character, or among `known` tiles as in `"01CEPX"`."""
        if path := self._file_with_token(re.escape(f"'{letter}'")):
            return path
        lists = [s for s in self._short_strings if letter in s and _lists_tiles(s, known)]
        return self._file_with_token(f'"({"|".join(map(re.escape, lists))})"') if lists else None

    def file_with_string(self, text: str) -> str | None:
        return self._file_with_token(f'" *{re.escape(text)} *"')

    def reads_maps(self, known: Collection[str]) -> bool:
        """Whether the source has the usual tiles, and so would have any other that a map uses."""
        return len([letter for letter in known if self.file_with_letter(letter, known)]) >= 3

    def mentions(self, letter: str, words: Collection[str]) -> int:
        """How often the code about a letter uses these words."""
        used = self._words_about(letter)
        return sum(used[word] + used[f"{word}s"] for word in words)

    def _count_words_about(self, letter: str) -> Counter[str]:
        literal = f"'{letter}'"
        names = [name for name, value in self.characters.items() if value == literal]
        clue = re.compile("|".join([re.escape(literal), *names, rf"{ord(letter)}\b"]))
        words = Counter(word for name in names for word in words_in(name))
        for path, text in self.sources.items():
            if not clue.search(text):
                continue
            for statement in self.statements(path):
                if _is_about(statement, letter, self.characters):
                    words.update(set(words_in(" ".join([*statement.tokens, statement.function]))))
            for comment in re.findall(rf"{re.escape(literal)}[^'\n]*?/[/*](.*)", text):
                words.update(words_in(comment))
        return words

    def limits_to_one(self, words: Collection[str]) -> bool:
        """Whether the source compares a count of something so named with 1: `exits != 1`."""
        names = {*words, *(f"{word}s" for word in words)}
        return any(
            not names.isdisjoint(counted)
            for path, text in self.sources.items()
            if any(not names.isdisjoint(words_in(each)) for each in _before_comparisons(text))
            for statement in self.statements(path)
            for counted in _compared_with_one(statement.tokens)
        )


def _is_about(statement: Statement, letter: str, characters: Mapping[str, str]) -> bool:
    """Whether the statement concerns this letter, alone or with one more such as an open door's."""
    spelled = (characters.get(token, token) for token in statement.tokens)
    letters = {token[1] for token in spelled if is_character(token)} or set(statement.tested)
    others = letters - {letter}
    return letter in letters and len(others) < 2 and all(map(str.isalpha, others))


def _before_comparisons(text: str) -> Iterator[str]:
    return (text[max(m.start() - 100, 0) : m.start()] for m in _COMPARISON.finditer(text))


def _compared_with_one(tokens: Tokens) -> Iterator[set[str]]:
    for place in range(len(tokens)):
        if tokens[place : place + 2] in _MORE_THAN_ONE:
            yield _counted_thing(tokens[max(place - 8, 0) : place])


def _counted_thing(before: Tokens) -> set[str]:
    """The words for what an operand counts: `map->nb_exit`, `exit.count` or `count(map, 'E')`."""
    if before[-1:] in ([")"], ["]"]):
        inside = [token for token in before if is_character(token) or token.isupper()]
        counting = [token for token in before if not _COUNTING.isdisjoint(words_in(token))]
        return set(words_in(" ".join(inside + counting)))
    own = set(words_in("".join(before[-1:])))
    return own - _COUNTING or set(words_in("".join(before[-3:-2])))


def _lists_tiles(string: str, known: Collection[str]) -> bool:
    letters = re.sub(r"\\.| ", "", string)
    is_word = len(list(filter(str.islower, string))) >= 5
    usual = len([letter for letter in letters if letter in known])
    has_repeats = len(set(letters)) < len(letters)
    return not (is_word or has_repeats) and usual >= max(3, min(len(letters) / 2, 5))
