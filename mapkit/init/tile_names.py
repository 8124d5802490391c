"""Work out what a tile is from the words that its game has for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from mapkit.config.own_games import heading_named
from mapkit.core.tiles import Role
from mapkit.core.words import words_in
from mapkit.init.legend import Mention, image_mentions, mentions, stem_of
from mapkit.render.sprite_names import ROLE_WORDS

_WORDS: tuple[tuple[Role | None, str], ...] = (
    (None, f"{ROLE_WORDS['deadly']} ghost boss checkpoint spring trampoline {ROLE_WORDS['push']}"),
    ("breakable", f"{ROLE_WORDS['breakable']} fragile crumbling"),
    ("exit", f"{ROLE_WORDS['exit']} goal finish flag"),
    ("teleport", f"{ROLE_WORDS['teleport']} teleporteur wormhole"),
    ("ladder", f"{ROLE_WORDS['ladder']} rope vine"),
    ("platform", f"{ROLE_WORDS['platform']} ledge"),
    ("one-way", f"{ROLE_WORDS['one-way']} conveyor"),
    ("ice", f"{ROLE_WORDS['ice']} icy slippery"),
    ("deadly", "spike lava fire trap acid hazard"),
    ("door", ROLE_WORDS["door"]),
    ("key", ROLE_WORDS["key"]),
    ("collect", "coin gem treasure collectible collectable pellet moneda moeda"),
    ("solid", f"{ROLE_WORDS['solid']} brick solid"),
    (None, "water"),
    ("player", f"{ROLE_WORDS['player']} spawn start pacman"),
    ("floor", "floor empty air"),
    ("collect", "dot pill"),
)
"""The words for each role. Of two in one name the earlier counts: a cracked wall is breakable.

Those with no role only name a tile, since they do not tell how it moves or what it does.
"""
_RANKS = {word: rank for rank, (_, words) in enumerate(_WORDS) for word in words.split()}
_PHRASE = re.compile(r"[\w. -]+")
"""A name with what qualifies it, such as `cracked wall` or `player.on_ladder`."""


class Name(NamedTuple):
    word: str
    role: Role | None
    why: str
    heading: str | None = None


def names_of(
    symbols: Collection[str], texts: Mapping[str, str], images: Collection[str]
) -> dict[str, Name]:
    """What most of its mentions call each symbol. A symbol that is a word names itself."""
    spelled = (Mention(symbol, [symbol], "the maps") for symbol in symbols if len(symbol) > 2)
    found: defaultdict[str, list[Name]] = defaultdict(list)
    for symbol, lines, path in (
        *spelled,
        *mentions(texts, symbols),
        *image_mentions(images, symbols),
    ):
        phrases = _PHRASE.findall("\n".join(lines))
        names = (_name(symbol, phrase, f"called '{{}}' in {path}") for phrase in phrases)
        if name := next(filter(None, names), None):
            found[symbol].append(name)
    return {symbol: _commonest(names) for symbol, names in found.items()}


def names_by_initial(
    symbols: Collection[str], images: Collection[str]
) -> Iterator[tuple[str, Name]]:
    """For each letter, the only kind of image that it is the initial of: `I` and `ice.png`."""
    for symbol in symbols:
        alike = (path for path in images if stem_of(path)[:1].lower() == symbol.lower())
        names = [
            _name(symbol, " ".join(words_in(stem_of(p))[:1]), f"the initial of {p}") for p in alike
        ]
        if names and names[0] and all(name and name.role == names[0].role for name in names):
            yield symbol, names[0]


def _name(symbol: str, text: str, why: str) -> Name | None:
    spaced = " ".join(words_in(text))
    words = spaced.replace("one way", "oneway").replace("pac man", "pacman").split()
    known = [word for each in words for word in (each, each.removesuffix("s")) if word in _RANKS]
    if not known:
        return None
    word = min(known, key=_RANKS.__getitem__)
    heading = heading_named(symbol, *words)
    return Name(word, _WORDS[_RANKS[word]][0], why.replace("{}", word, 1), heading)


def _commonest(names: list[Name]) -> Name:
    """The player is in all sorts of code, as in `player.die()`, so any other name comes first."""
    names = [name for name in names if name.role != "player"] or names
    votes = Counter(name.role for name in names)
    return max(names, key=lambda name: (votes[name.role], bool(name.heading)))
