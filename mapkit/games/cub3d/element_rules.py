"""Rules about which elements a scene has, and where they stand."""

import shlex
from collections.abc import Iterator, Sequence
from functools import partial

from mapkit.core.level import Level, per_level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule
from mapkit.core.text import Position
from mapkit.core.words import counted, listed, quote_symbol, visible
from mapkit.files.reader import retyped
from mapkit.games.cub3d.header import (
    COLOURS,
    KNOWN,
    RESOLUTION,
    SPRITE,
    Element,
    header_of,
    optional,
    required,
)
from mapkit.games.cub3d.lines import Line, SceneSource, scene_source

_LONGEST_IDENTIFIER = 24


def label(identifier: str) -> str:
    """`north texture 'NO'`."""
    return f"{KNOWN[identifier].name} '{identifier}'"


def advice_for(setting: tuple[str, str]) -> str:
    """To follow a hint."""
    option, value = setting
    return f". If your game has more, say so with --set {option}={shlex.quote(value[:200])}"


def _empty_file(level: Level) -> Iterator[Fault]:
    source = scene_source(level)
    if source and (not source.text.string or source.text.string.isspace()):
        yield Fault("the file is empty", "draw a scene with `mapkit edit` or `mapkit generate`")


def _absent(level: Level) -> list[str]:
    present = {element.identifier for element in header_of(level)}
    return [identifier for identifier in required(level.options) if identifier not in present]


@per_level
def _unknown_lines(level: Level) -> list[Line]:
    source = scene_source(level)
    return [line for line in source.others if line.number < source.map_line] if source else []


@per_level
def _corrections(level: Level) -> dict[str, Line]:
    """For absent identifiers, the line that was meant to be that element, put right."""
    found: dict[str, Line] = {}
    for line in _unknown_lines(level)[:MAX_MARKS]:
        if line.word == RESOLUTION or (line.word == SPRITE and "SO" not in _absent(level)):
            continue
        meant = [name for name in _absent(level) if name not in found and _is_slip(line, name)]
        # A comma shows a colour, so that `D 0,0,0` is not taken for a texture.
        meant.sort(
            key=lambda name: ((name in COLOURS) != ("," in str(line)), name[0] != line.word[0])
        )
        for name in meant[:1]:
            if _is_run_together(line, name):
                rest = line.word[len(name) :] + line.gap + line.value
                line = line._replace(gap=" ", value=rest.lstrip(":= \xa0"))
            found[name] = line._replace(word=name)
    return found


def _is_slip(line: Line, identifier: str) -> bool:
    word = line.word.upper()
    is_word = any(map(str.isalpha, word))
    return is_word and (_within_one_edit(word, identifier) or _is_run_together(line, identifier))


def _is_run_together(line: Line, identifier: str) -> bool:
    """As in `NO./a.xpm`, `NOa.xpm` or `F220,100,0`, but not `NORTH ./a.xpm`."""
    rest = line.word[len(identifier) :]
    is_value = not rest[:1].isalpha() or (not line.value and identifier not in COLOURS)
    return line.word.startswith(identifier) and is_value and (len(rest) > 1 or not line.value)


def _within_one_edit(word: str, identifier: str) -> bool:
    short, long = sorted((word, identifier), key=len)
    if len(short) == len(long):
        return sum(map(str.__ne__, short, long)) <= 1 or short[::-1] == long
    shortened = (long[:at] + long[at + 1 :] for at in range(len(long)))
    return len(long) == len(short) + 1 and short in shortened


def _unknown_element(level: Level) -> Iterator[Fault]:
    if not (source := scene_source(level)):
        return
    pairs = zip(header_of(level), source.element_lines, strict=True)
    recased = [(line, line._replace(word=name)) for (name, _), line in pairs if line.word != name]
    if recased:
        yield _misspelt(recased, is_safe=True)
    unknown = {line.number: line for line in _unknown_lines(level)}
    for meant in _corrections(level).values():
        yield _misspelt([(unknown.pop(meant.number), meant)], is_safe=False)
    words = {line.word for line in unknown.values()}
    old = {RESOLUTION, SPRITE} if {RESOLUTION, SPRITE} <= words else set()
    if lines := [line for line in unknown.values() if line.word in old]:
        yield _no_elements(lines, ("subject", "old"))
    rest = [line for line in unknown.values() if line.word not in old]
    if lines := [line for line in rest if _could_be_element(line)]:
        names = dict.fromkeys([*optional(level.options), *(line.word for line in lines)])
        yield _no_elements(lines, ("elements", ",".join(names)))
    if lines := [line for line in rest if not _could_be_element(line)]:
        yield _no_elements(lines, None)


def _could_be_element(line: Line) -> bool:
    word = line.word.replace("_", "").replace("-", "")
    is_name = word.isascii() and word.isalnum() and len(word) <= _LONGEST_IDENTIFIER
    return is_name and bool(line.value) and bool(line.word.strip("01"))


def _misspelt(pairs: Sequence[tuple[Line, Line]], is_safe: bool) -> Fault:
    """Each pair is a line as it was typed and as it was meant."""
    typed = listed([*dict.fromkeys(quote_symbol(line.word) for line, _ in pairs)])
    meant = listed([*dict.fromkeys(f"'{line.word}'" for _, line in pairs)])

    def retype(level: Level) -> Iterator[Fix]:
        edits = {line.number: [str(line)] for _, line in pairs}
        yield Fix(retyped(level, edits), f"changed {typed} to {meant}")

    needs_space = pairs[0][0].value != pairs[0][1].value
    return Fault(
        f"unknown element{'s' * (len(pairs) > 1)} {typed}",
        f"did you mean {meant}{', and then a space' * needs_space}?",
        positions=[line.word_at for line, _ in pairs[:MAX_MARKS]],
        total=len(pairs),
        safe_fix=retype if is_safe else None,
        repair=None if is_safe else retype,
    )


def _no_elements(lines: Sequence[Line], setting: tuple[str, str] | None) -> Fault:
    hint = f"delete {_numbers(lines)}"
    if setting:
        words = [*dict.fromkeys(quote_symbol(line.word) for line in lines)]
        message = f"unknown element{'s' * (len(words) > 1)} {listed(words)}"
        hint += advice_for(setting)
    else:
        is_comment = lines[0].word.startswith(("#", "//", ";", "/*"))
        seen = "is a comment, which a scene cannot have" if is_comment else "is no element"
        message = f"line {lines[0].number} {seen}: '{visible(str(lines[0]).strip()[:30])}'"
    return Fault(
        message,
        hint,
        positions=_places(lines),
        total=len(lines),
        repair=partial(_delete, lines),
        setting=setting,
    )


def _places(lines: Sequence[Line]) -> list[Position]:
    return [line.word_at for line in lines[:MAX_MARKS]]


def _numbers(lines: Sequence[Line]) -> str:
    return f"line{'s' * (len(lines) > 1)} {listed([str(line.number) for line in lines])}"


def _delete(lines: Sequence[Line], level: Level) -> Iterator[Fix]:
    edits = dict.fromkeys((line.number for line in lines), ())
    yield Fix(retyped(level, edits), f"removed {_numbers(lines)}")


def _missing_element(level: Level) -> Iterator[Fault]:
    absent, misspelt = _absent(level), _corrections(level)
    for cause in (None, "unknown-element"):
        if names := [name for name in absent if (name in misspelt) == bool(cause)]:
            yield Fault(
                f"there is no {listed([*map(label, names)], 'or', len(KNOWN))}",
                f"add a line such as `{names[0]} {KNOWN[names[0]].default}` above the map",
                total=len(names),
                repair=partial(_add_defaults, names),
                unless=cause,
            )


def _add_defaults(names: Sequence[str], level: Level) -> Iterator[Fix]:
    new = [Element(name, KNOWN[name].default) for name in names]
    added = listed([f"`{element}`" for element in new], limit=len(KNOWN))
    yield Fix(level.with_header((*header_of(level), *new)), f"added {added}")


def _duplicate_element(level: Level) -> Iterator[Fault]:
    header, source = header_of(level), scene_source(level)
    for name in required(level.options):
        indices = [at for at, element in enumerate(header) if element.identifier == name]
        if len(indices) > 1:
            lines = [source.element_lines[at] for at in indices] if source else []
            yield Fault(
                f"the {label(name)} is given {'twice' if len(indices) == 2 else 'several times'}",
                "keep one" + (f"; the first is on line {lines[0].number}" if lines else ""),
                positions=_places(lines[1:]),
                total=len(indices) - 1,
                repair=partial(_drop_repeats, name, frozenset(indices[1:])),
            )


def _drop_repeats(name: str, indices: frozenset[int], level: Level) -> Iterator[Fix]:
    kept = tuple(element for at, element in enumerate(header_of(level)) if at not in indices)
    yield Fix(level.with_header(kept), f"removed {counted(len(indices), 'repeat')} of '{name}'")


def _map_not_last(level: Level) -> Iterator[Fault]:
    if not (source := scene_source(level)):
        return
    if late := [line for line in source.element_lines if line.number > source.map_line]:
        names = listed([*dict.fromkeys(quote_symbol(line.word) for line in late)], limit=8)
        place = "after" if late[0].number > source.lines[-1] else "inside"
        yield Fault(
            f"{names} stand{'s' * (len(late) == 1)} {place} the map, which must come last",
            f"move {_numbers(late)} above the map",
            positions=_places(late),
            total=len(late),
            safe_fix=partial(_move_up, source, late),
        )
    if text := [line for line in source.others if line.number > source.map_line]:
        yield Fault(
            "text follows the map, which must come last",
            f"delete {_numbers(text)}",
            positions=_places(text),
            total=len(text),
            repair=partial(_delete, text),
        )


def _move_up(source: SceneSource, late: Sequence[Line], level: Level) -> Iterator[Fix]:
    edits: dict[int, list[str]] = {line.number: [] for line in late}
    moved, text = [str(line) for line in late], source.text
    if above := source.element_lines[: -len(late)]:
        edits[above[-1].number] = [str(above[-1]), *moved]
    else:
        edits[source.map_line] = [*moved, "", text.line(source.map_line)]
    # The blank lines that set those elements apart would be left dangling after the map.
    after = range(source.lines[-1] + 1, late[-1].number)
    edits |= {number: [] for number in after if not text.line(number).strip()}
    yield Fix(retyped(level, edits), f"moved {counted(len(late), 'element')} above the map")


EMPTY_FILE = Rule("empty-file", "The file holds nothing but white space.", _empty_file, halts=True)
UNKNOWN_ELEMENT = Rule(
    "unknown-element",
    "A line before the map is no element. An element is NO, SO, WE, EA, F or C in upper case, "
    "white space, and a value. The option `elements` adds identifiers.",
    _unknown_element,
)
MISSING_ELEMENT = Rule(
    "missing-element", "One of the four textures or two colours is not given.", _missing_element
)
DUPLICATE_ELEMENT = Rule(
    "duplicate-element", "A texture or a colour is given twice.", _duplicate_element
)
MAP_NOT_LAST = Rule(
    "map-not-last",
    "An element stands in or after the map, or other text after it. Only blank lines may follow.",
    _map_not_last,
)
