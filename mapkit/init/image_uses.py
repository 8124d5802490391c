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

_MAX_IMAGES = 24
"""Of one path or holder. One that stands for more says nothing of any."""
_PASSES = 4  # a macro, the texture loaded from it, the image made of that, and its use
_MAKING = re.compile("ima?g|tex|xpm|png|sprite|load|str(dup|join)|asset|anim", re.IGNORECASE)
_PLUMBING = {
    "img", "imgs", "image", "images", "ptr", "xpm", "png", "tex", "text", "texture", "textures",
    "sprite", "sprites", "path", "file", "addr", "data", "game", "mlx", "vars", "instances", "t",
    "ref", "reference", "pointer", "win", "window", "map", "assets",
}  # fmt: skip

_DESIGNATORS = (["{", "."], [",", "."])

Holder = tuple[str, ...]
"""The telling parts of a variable: `game->player.img[LEFT]` is `player`, `LEFT`."""


@dataclass
class Use:
    """What the source says of one image."""

    file: str
    """The first that names it."""
    whole: bool = False
    """Whether its whole name is there, and not just a part to be joined with others."""
    loaded: bool = False
    """False for an image that only an unused macro names."""
    holders: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    letters: dict[str, float] = field(default_factory=dict)
    """How surely it is what is drawn for each, from 0 to 1."""
    under_all: bool = False
    """Whether the function that draws the map draws it first, whatever the letter."""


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
        """And whether the string is a whole name."""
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
        # The program runs in some folder above its source; the nearest such wins.
        exact = [(path[: -len(start)], path) for tail, _, path in found if tail == start]
        above = [path for folder, path in sorted(exact) if source.startswith(folder)]
        return above[-1:] or [path for _, path in exact][:_MAX_IMAGES], True


def find_uses(
    files: Mapping[str, Sequence[Statement]], characters: Mapping[str, str], images: Images
) -> dict[str, Use]:
    tracer = _Tracer(characters, images)
    for _ in range(_PASSES):
        tracer.drawn.clear()
        before = tracer.holdings()
        for path, statements in files.items():
            tracer.trace(path, statements)
        if tracer.holdings() == before:
            break
    tracer.weigh_letters()
    return tracer.uses


class _Tracer:
    def __init__(self, characters: Mapping[str, str], images: Images) -> None:
        self.uses: dict[str, Use] = {}
        self.drawn: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(
            lambda: defaultdict(set)
        )
        """By function and letter, the images in the code that tests for it."""
        self._characters, self._images = characters, images
        self._held: defaultdict[Holder, set[str]] = defaultdict(set)
        self._in_function: defaultdict[str, set[str]] = defaultdict(set)
        self._before_letters: dict[str, set[str]] = {}
        """By function, what it last passed to a call before it tested for any letter."""

    def holdings(self) -> int:
        return sum(map(len, [*self._held.values(), *self._in_function.values()]))

    def trace(self, path: str, statements: Sequence[Statement]) -> None:
        for _, body in groupby(statements, lambda statement: statement.function):
            local: dict[str, set[str]] = {}
            for statement in body:
                for clause in _clauses(statement.tokens):
                    self._follow(path, statement._replace(tokens=clause), local)

    def _follow(self, path: str, statement: Statement, local: dict[str, set[str]]) -> None:
        """`local` is what each local variable holds at this point of the function."""
        tokens = statement.tokens
        split = len(tokens) - 1 - tokens[::-1].index("=") if "=" in tokens else 0
        targets, value = list(_variables(tokens[:split])), tokens[split:]
        variables = list(_variables(value))
        macros = [parts for parts in variables if len(parts) == 1 and parts[0].isupper()]
        named = self._named_in(value, path).union(*map(self._held_by, macros))
        passed = named.union(*(local.get(parts[0], ()) for parts in variables if len(parts) == 1))
        found = passed or set[str]().union(*map(self._held_by, variables))
        if not found or len(found) > _MAX_IMAGES:
            if statement.tested and not statement.is_condition:
                called = (self._in_function.get(token, ()) for token in value)
                self._note_letters(statement, set[str]().union(*called))
            return
        self._note_use(statement, found)
        if not statement.is_condition:
            self._note_letters(statement, found)
        if not (targets or statement.is_condition or statement.function in self.drawn):
            self._before_letters[statement.function] = found
        is_local = bool(targets and statement.function) and len(targets[-1]) == 1
        if named and (is_local or not targets) and "window" not in "".join(tokens):
            for parts in variables:  # load(&game->wall, "a.xpm")
                if len(parts) > 1 or (parts in macros and not self._held_by(parts)):
                    self._hold(parts, found, is_local=False, is_argument=True)
        if not targets or not (named or _makes_image(value, len(variables))):
            return
        if is_local:
            local[targets[-1][0]] = found
        if passed or not self._held_by(targets[-1]):
            self._hold(targets[-1], found, is_local)

    def _note_use(self, statement: Statement, images: set[str]) -> None:
        for image in () if statement.is_macro else images:
            self.uses[image].loaded |= bool(statement.function) or "=" in statement.tokens
            self.uses[image].functions.add(statement.function)
        if len(self._in_function[statement.function]) <= _MAX_IMAGES:
            self._in_function[statement.function] |= images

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

    def _hold(
        self, parts: Sequence[str], images: set[str], is_local: bool, is_argument: bool = False
    ) -> None:
        holder = _holder(parts)
        if not holder or (is_argument and len(self._held.get(holder[-1:], ())) > 3):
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
        """A function that gives several letters an image each is the one that draws the map."""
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


def _clauses(tokens: Tokens) -> Iterator[Tokens]:
    """One statement may load many images: `load(a) && load(b)`, or a table of them."""
    tokens, start = _without_plain_data(tokens), 0
    for place, (token, after) in enumerate(pairwise(tokens)):
        if token in ("&&", "||") or (token == "," and after in (".", "[", "{")):
            yield tokens[start:place]
            start = place + 1
    yield tokens[start:]


def _without_plain_data(tokens: Tokens) -> Tokens:
    """In `load(&foe, (t_info){.delay = 9, .max = 7}, "foe/")`, the braces hold no image."""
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
    """Whether a value is an image still, and not such as its width."""
    calls = [token for token, after in pairwise(value) if after == "(" and token.isidentifier()]
    return bool(_MAKING.search(" ".join(calls))) if calls else variables == 1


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
    """The first part is dropped if others tell, since each function has its own name for it."""
    names = [part for part in parts if not part.isdigit()]
    telling = [part for part in names[1:] if _tells(part)] or [*filter(_tells, names[:1])]
    if parts[-1].isdigit():
        return (*(telling or names[-1:]), f"at{parts[-1]}")
    return tuple(telling)


def _keys(holder: Holder) -> list[Holder]:
    """The ways in which other code may refer to it, the most exact first."""
    is_item = bool(holder) and re.fullmatch("at[0-9]+", holder[-1])
    return [holder[-2:], holder[-2:-1] if is_item else holder[-1:]]


def _tells(part: str) -> bool:
    return not _PLUMBING.issuperset(words_in(part))
