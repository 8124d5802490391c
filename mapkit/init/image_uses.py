"""Follow each image through a program: from its path to the fields that hold it, to its letter."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, pairwise, takewhile

from mapkit.core.words import words_in
from mapkit.formats.images.sprite_files import EXTENSIONS
from mapkit.init.c_source import Statement, Tokens, is_character, is_string
from mapkit.init.program import Program

_MAX_IMAGES = 24
"""A string or variable that could mean more images than this is no evidence for any."""
_PASSES = 4  # a macro, the texture loaded from it, the image made of that, and its use
_LOADER_NAME = re.compile("ima?g|tex|xpm|png|sprite|load|str(dup|join)|asset|anim", re.IGNORECASE)
_GENERIC_WORDS = {
    "img", "imgs", "image", "images", "ptr", "xpm", "png", "tex", "text", "texture", "textures",
    "sprite", "sprites", "path", "file", "addr", "data", "game", "mlx", "vars", "instances", "t",
    "ref", "reference", "pointer", "win", "window", "map", "assets",
}  # fmt: skip

_DESIGNATORS = (["{", "."], [",", "."])

Holder = tuple[str, ...]
"""A variable without its generic parts: `game->player.img[LEFT]` is `player`, `LEFT`."""


@dataclass
class Use:
    """What the source says of one image."""

    file: str
    """The first source file that names the image."""
    whole: bool = False
    """Whether the source has the whole file name, and not only a prefix to build it from."""
    loaded: bool = False
    """False for an image that only an unused macro names."""
    holders: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    letters: dict[str, float] = field(default_factory=dict)
    """For each letter, the confidence that the image is drawn for it, from 0 to 1."""
    under_all: bool = False
    """Whether the image is drawn in every cell, before the tests for letters."""


class Images:
    """Finds the files that a string in the source can mean."""

    def __init__(self, paths: Iterable[str]) -> None:
        tails = (
            (path.lower().split("/", depth)[-1], depth, path)
            for path in paths
            for depth in range(path.count("/") + 1)
        )
        self._tails = sorted(tails)

    def meant_by(self, text: str, source: str) -> tuple[list[str], bool]:
        """The images that a string in `source` can mean, and whether it is a whole name."""
        start = re.sub(r"^(\.{0,2}/)+", "", text.partition("%")[0].replace("//", "/")).lower()
        whole = start.endswith(EXTENSIONS)
        if len(start) < 3 or not (whole or "/" in start):
            return [], False
        place = bisect_left(self._tails, (start,))
        tails = self._tails[place : place + 10 * _MAX_IMAGES]
        found = list(takewhile(lambda tail: tail[0].startswith(start), tails))
        if not whole:
            nested = any("/" in tail[len(start) :] for tail, _, _ in found)
            return [] if nested else [path for _, _, path in found][:_MAX_IMAGES], False
        return _nearest([path for tail, _, path in found if tail == start], start, source), True

    def may_be_named_in(self, text: str) -> bool:
        """A quick test of a source file's text, which needs no lexing."""
        pieces = (piece for piece in text.split('"') if "\n" not in piece)
        return bool(self._tails) and any(self.meant_by(piece, "")[0] for piece in pieces)


def _nearest(paths: list[str], tail: str, source: str) -> list[str]:
    """The program runs in some folder above its source, so the nearest such folder wins."""
    above = sorted((path[: -len(tail)], path) for path in paths)
    nearest = [path for folder, path in above if source.startswith(folder)]
    return nearest[-1:] or paths[:_MAX_IMAGES]


def find_uses(program: Program, sources: Sequence[str], images: Images) -> dict[str, Use]:
    """What these files of the program say of each image that they name."""
    # The files that name images are lexed first, in case there is too much to lex it all.
    naming = {
        path
        for path in sources
        if images.may_be_named_in(program.sources[path]) and program.statements(path)
    }
    tracer = _Tracer(program.characters, images)
    for _ in range(_PASSES if naming else 0):
        tracer.drawn.clear()
        before = tracer.fact_count()
        for path in sources:
            if path in naming or tracer.knows_any(program.identifiers(path)):
                tracer.trace(path, program.statements(path))
        if tracer.fact_count() == before:
            break
    tracer.weigh_letters()
    return tracer.uses


class _Tracer:
    def __init__(self, characters: Mapping[str, str], images: Images) -> None:
        self.uses: dict[str, Use] = {}
        self.drawn: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(
            lambda: defaultdict(set)
        )
        """For each function and letter, the images used in the code that tests for the letter."""
        self._characters, self._images = characters, images
        self._held: defaultdict[Holder, set[str]] = defaultdict(set)
        self._in_function: defaultdict[str, set[str]] = defaultdict(set)
        self._before_letters: dict[str, set[str]] = {}
        """For each function, the images that it last used before it tested for any letter."""

    def fact_count(self) -> int:
        return sum(map(len, [*self._held.values(), *self._in_function.values()]))

    def knows_any(self, identifiers: set[str]) -> bool:
        """Whether any of these is a variable or a function that is known to have an image."""
        holders = (part for holder in self._held for part in holder)
        return not (identifiers.isdisjoint(holders) and identifiers.isdisjoint(self._in_function))

    def trace(self, path: str, statements: Sequence[Statement]) -> None:
        for _, body in groupby(statements, lambda statement: statement.function):
            local: dict[str, set[str]] = {}
            for statement in body:
                for clause in _clauses(statement.tokens):
                    self._follow(path, statement._replace(tokens=clause), local)

    def _follow(self, path: str, statement: Statement, local: dict[str, set[str]]) -> None:
        """Note the images that a statement uses. `local` has those of each local variable."""
        target, value = _assignment(statement.tokens)
        variables = list(_variables(value))
        named = self._named_in(value, path).union(*map(self._held_by, filter(_is_macro, variables)))
        passed = named.union(*(local.get(parts[0], ()) for parts in variables if len(parts) == 1))
        found = passed or set[str]().union(*map(self._held_by, variables))
        if not found or len(found) > _MAX_IMAGES:
            self._note_calls(statement, value)
            return
        self._note_use(statement, found, is_assignment=bool(target))
        is_local = len(target) == 1 and bool(statement.function)
        if named and (is_local or not target):
            self._hold_in_arguments(statement, variables, found)
        if target and (named or _makes_image(value, len(variables))):
            if is_local:
                local[target[0]] = found
            if passed or not self._held_by(target):
                self._hold(target, found, is_local)

    def _hold_in_arguments(
        self, statement: Statement, variables: list[list[str]], images: set[str]
    ) -> None:
        """`load(&game->wall, "a.xpm")` fills the field, but a call that draws fills none."""
        if "window" in "".join(statement.tokens):
            return
        for parts in variables:
            can_hold = len(parts) > 1 or (_is_macro(parts) and not self._held_by(parts))
            # A field that is passed with many images, such as `game->mlx`, holds none of them.
            if can_hold and len(self._held.get(_holder(parts)[-1:], ())) <= 3:
                self._hold(parts, images, is_local=False)

    def _note_calls(self, statement: Statement, value: Tokens) -> None:
        """`if (c == 'P') draw_player();` draws the images that the called function uses."""
        if statement.tested and not statement.is_condition:
            called = (self._in_function.get(token, ()) for token in value)
            self._note_letters(statement, set[str]().union(*called))

    def _note_use(self, statement: Statement, images: set[str], is_assignment: bool) -> None:
        for image in () if statement.is_macro else images:
            self.uses[image].loaded |= bool(statement.function) or "=" in statement.tokens
            self.uses[image].functions.add(statement.function)
        if len(self._in_function[statement.function]) <= _MAX_IMAGES:
            self._in_function[statement.function] |= images
        if not statement.is_condition:
            self._note_letters(statement, images)
            if not is_assignment and statement.function not in self.drawn:
                self._before_letters[statement.function] = images

    def _named_in(self, tokens: Tokens, source: str) -> set[str]:
        named: set[str] = set()
        for token in filter(is_string, tokens):
            paths, whole = self._images.meant_by(token.strip('"'), source)
            for path in paths:
                self.uses.setdefault(path, Use(source)).whole |= whole
            named.update(paths)
        return named

    def _held_by(self, parts: Sequence[str]) -> set[str]:
        return next(filter(None, map(self._held.get, _keys(_holder(parts)))), set())

    def _hold(self, parts: Sequence[str], images: set[str], is_local: bool) -> None:
        if not (holder := _holder(parts)):
            return
        for image in images:
            self.uses[image].holders.add("_".join(holder[-3:]))
        for key in () if is_local else _keys(holder):
            if len(self._held[key]) <= _MAX_IMAGES:
                self._held[key] |= images

    def _note_letters(self, statement: Statement, images: set[str]) -> None:
        spelled = (self._characters.get(token, token) for token in statement.tokens)
        own = {token[1] for token in spelled if is_character(token)}
        has_path = any(map(is_string, statement.tokens))
        letters = own if has_path and len(own) == 1 else statement.tested
        for letter in letters if images else ():
            self.drawn[statement.function][letter] |= images

    def weigh_letters(self) -> None:
        """Fill in `Use.letters`. A function with images for several letters counts for most."""
        for function, by_letter in self.drawn.items():
            for image in self._before_letters.get(function, ()) if len(by_letter) > 1 else ():
                self.uses[image].under_all = True
            for letter, images in by_letter.items():
                others = [found for other, found in by_letter.items() if other != letter]
                own = images.difference(*others)
                weight = min(0.4 + 0.3 * len(others), 1) if own or len(images) == 1 else 0.3
                for image in own or images:
                    letters = self.uses[image].letters
                    share = weight * (1 if len(own) == 1 else 0.7)
                    letters[letter] = max(letters.get(letter, 0), share)


def _assignment(tokens: Tokens) -> tuple[list[str], Tokens]:
    """The variable that is assigned, as its parts, and the value. With no `=`, all is value."""
    split = len(tokens) - 1 - tokens[::-1].index("=") if "=" in tokens else 0
    targets = list(_variables(tokens[:split]))
    return targets[-1] if targets else [], tokens[split:]


def _is_macro(parts: list[str]) -> bool:
    return len(parts) == 1 and parts[0].isupper()


def _clauses(tokens: Tokens) -> Iterator[Tokens]:
    """Split a statement that loads many images, as `load(a) && load(b)` or a table does."""
    tokens, start = _without_plain_data(tokens), 0
    for place, (token, after) in enumerate(pairwise(tokens)):
        if token in ("&&", "||") or (token == "," and after in (".", "[", "{")):
            yield tokens[start:place]
            start = place + 1
    yield tokens[start:]


def _without_plain_data(tokens: Tokens) -> Tokens:
    """Drop the braces that hold only numbers: `load(&foe, (t_info){.delay = 9}, "foe/")`."""
    kept: Tokens = []
    opened = None
    for token in tokens:
        kept.append(token)
        if token == "{":
            opened = len(kept) - 1
        elif token == "}" and opened is not None:
            del kept[opened:]
            opened = None
        elif is_string(token) or (token.isidentifier() and kept[-3:-1] not in _DESIGNATORS):
            opened = None
    return kept


def _makes_image(value: Tokens, variables: int) -> bool:
    """Whether a value made from an image is an image too, unlike its width."""
    calls = [token for token, after in pairwise(value) if after == "(" and token.isidentifier()]
    return bool(_LOADER_NAME.search(" ".join(calls))) if calls else variables == 1


def _variables(tokens: Tokens) -> Iterator[list[str]]:
    """Each variable as its parts, with any index that is a constant. Functions are left out."""
    place = 0
    while place < len(tokens):
        if not tokens[place].isidentifier():
            place += 1
            continue
        parts, place = [tokens[place]], place + 1
        while place + 1 < len(tokens) and tokens[place] in (".", "->", "["):
            if tokens[place] != "[":
                parts.append(tokens[place + 1])
                place += 2
                continue
            index = list(takewhile("]".__ne__, islice(tokens, place + 1, place + 12)))
            if len(index) == 1 and (index[0].isupper() or index[0].isdigit()):
                parts.append(index[0])
            place += len(index) + 2
        if tokens[place : place + 1] != ["("]:
            yield parts


def _holder(parts: Sequence[str]) -> Holder:
    """Drop the generic parts, and the first if others are left: each function renames it."""
    names = [part for part in parts if not part.isdigit()]
    specific = [part for part in names[1:] if _is_specific(part)] or [
        *filter(_is_specific, names[:1])
    ]
    if parts[-1].isdigit():
        return (*(specific or names[-1:]), f"at{parts[-1]}")
    return tuple(specific)


def _keys(holder: Holder) -> list[Holder]:
    """The names by which other code may refer to a holder, the most exact first."""
    is_item = bool(holder) and re.fullmatch("at[0-9]+", holder[-1])
    return [holder[-2:], holder[-2:-1] if is_item else holder[-1:]]


def _is_specific(part: str) -> bool:
    return not _GENERIC_WORDS.issuperset(words_in(part))
