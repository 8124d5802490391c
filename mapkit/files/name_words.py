"""The words of a file's or a variable's name."""

import re
import unicodedata

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")


def words_in(name: str) -> list[str]:
    """In lower case and without accents: `noSaída_2` is `no`, `saida` and `2`."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name)
        name = "".join(char for char in letters if not unicodedata.combining(char))
    return [word.lower() for word in _WORD.findall(name)]
