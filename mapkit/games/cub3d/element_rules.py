"""Rules about which elements a scene has, and where they stand."""

from collections.abc import Iterator, Sequence
from functools import partial

from mapkit.core.level import Level
from mapkit.core.rule import MAX_MARKS, Fault, Fix, Rule
from mapkit.core.text import Position
from mapkit.core.words import counted, listed, quote_symbol, visible
from mapkit.formats.level_io import retyped
from mapkit.games.cub3d.header import (
    BLANKS,
    KNOWN,
    RESOLUTION,
    SPRITE,
    Element,
    header_of,
    is_value_of,
    optional,
    required,
)
from mapkit.games.cub3d.lines import Line, SceneSource, scene_source
from mapkit.games.cub3d.slips import absent, corrections, is_remark, misnamed, run_on, unknown_lines

_LONGEST_IDENTIFIER = 24
_LONGEST_QUOTE = 80


def label(identifier: str) -> str:
    """How messages name an element, such as `north texture 'NO'`."""
    return f"{KNOWN[identifier].name} '{identifier}'"


def quoted(typed: str) -> str:
    """The text in quotes. Only a very long one is cut short, since paths are long."""
    cut = typed if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "..."
    return f"'{visible(cut)}'"


IF_ALLOWED = ". If your game has more, say so"
"""Follows the hint of a fault that has a `setting`."""


def _empty_file(level: Level) -> Iterator[Fault]:
    source = scene_source(level)
    if source and (not source.text.string or source.text.string.isspace()):
        yield Fault("the file is empty", "draw a scene with `mapkit edit` or `mapkit generate`")


def _unknown_element(level: Level) -> Iterator[Fault]:
    if not (source := scene_source(level)):
        return
    pairs = zip(header_of(level), source.element_lines, strict=True)
    recased = [(line, line._replace(word=name)) for (name, _), line in pairs if line.word != name]
    if recased:
        yield _misspelt(recased, is_safe=True)
    unknown = {line.number: line for line in unknown_lines(level)}
    for meant in (*corrections(level).values(), *misnamed(level).values()):
        yield _misspelt([(unknown.pop(meant.number), meant)], is_safe=False)
    words = {line.word for line in unknown.values()}
    old = {RESOLUTION, SPRITE} if {RESOLUTION, SPRITE} <= words else set()
    if lines := [line for line in unknown.values() if line.word in old]:
        yield _no_elements(lines, ("subject", "old"))
    rest = [line for line in unknown.values() if line.word not in old]
    if lines := [line for line in rest if _could_be_element(line)]:
        yield _no_elements(lines, _allowing(level, lines))
    if lines := [line for line in rest if not _could_be_element(line)]:
        yield _no_elements(lines, None)


def _allowing(level: Level, lines: Sequence[Line]) -> tuple[str, str]:
    """The setting under which those lines are elements."""
    names = dict.fromkeys([*optional(level.options), *(line.word for line in lines)])
    return "elements", ",".join(names)


def _could_be_element(line: Line) -> bool:
    word = line.word.replace("_", "").replace("-", "")
    is_name = word.isascii() and word.isalnum() and len(word) <= _LONGEST_IDENTIFIER
    return is_name and bool(line.value and line.word.strip("01")) and not is_remark(line)


def _misspelt(pairs: Sequence[tuple[Line, Line]], is_safe: bool) -> Fault:
    """The fault of misspelt elements. Each pair is a line as it was typed and as it was meant."""
    if pairs[0][0].value == pairs[0][1].value:
        typed = listed([*dict.fromkeys(quote_symbol(line.word) for line, _ in pairs)])
        meant = listed([*dict.fromkeys(f"'{line.word}'" for _, line in pairs)])
    else:
        typed, meant = map(_quoted, pairs[0])

    def retype(level: Level) -> Iterator[Fix]:
        edits = {line.number: [str(line)] for _, line in pairs}
        yield Fix(retyped(level, edits), f"changed {typed} to {meant}")

    return Fault(
        f"unknown {'elements' if len(pairs) > 1 else 'element'} {typed}",
        f"did you mean {meant}?",
        positions=[line.word_at for line, _ in pairs[:MAX_MARKS]],
        total=len(pairs),
        extent="word",
        safe_fix=retype if is_safe else None,
        repair=None if is_safe else retype,
    )


def _no_elements(lines: Sequence[Line], setting: tuple[str, str] | None) -> Fault:
    hint = f"delete {_numbers(lines)}"
    if setting:
        words = [*dict.fromkeys(quote_symbol(line.word) for line in lines)]
        message = f"unknown {'elements' if len(words) > 1 else 'element'} {listed(words)}"
        hint += IF_ALLOWED
    else:
        is_comment = lines[0].word.startswith(("#", "//", ";", "/*"))
        seen = "is a comment, which a scene cannot have" if is_comment else "is no element"
        message = f"line {lines[0].number} {seen}: {_quoted(lines[0])}"
    return Fault(
        message,
        hint,
        positions=_places(lines),
        total=len(lines),
        repair=partial(_delete, lines),
        setting=setting,
    )


def _quoted(line: Line) -> str:
    return quoted(str(line).strip(BLANKS))


def _places(lines: Sequence[Line]) -> list[Position]:
    return [line.word_at for line in lines[:MAX_MARKS]]


def _numbers(lines: Sequence[Line]) -> str:
    noun = "lines" if len(lines) > 1 else "line"
    return f"{noun} {listed([str(line.number) for line in lines], limit=8)}"


def _delete(lines: Sequence[Line], level: Level) -> Iterator[Fix]:
    edits = dict.fromkeys((line.number for line in lines), ())
    yield Fix(retyped(level, edits), f"removed {_numbers(lines)}")


def _missing_element(level: Level) -> Iterator[Fault]:
    misspelt, joined = corrections(level), run_on(level)
    for name, lines in joined.items():
        yield Fault(
            f"there is no {label(name)}",
            f"give the '{name}' on line {lines[0].number} a line of its own",
            repair=partial(_split, *lines),
        )
    lacking = [name for name in absent(level) if name not in joined]
    for cause in (None, "unknown-element"):
        if names := [name for name in lacking if (name in misspelt) == bool(cause)]:
            yield Fault(
                f"there is no {listed([*map(label, names)], 'or', len(KNOWN))}",
                f"add a line such as `{names[0]} {KNOWN[names[0]].default}` above the map",
                total=len(names),
                repair=partial(_add_defaults, names),
                unless=cause,
            )


def _split(first: Line, second: Line, level: Level) -> Iterator[Fix]:
    edits = {first.number: [str(first), str(second)]}
    yield Fix(retyped(level, edits), f"moved '{second.word}' to a line of its own")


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
            best = min(indices, key=lambda at: not is_value_of(name, header[at].value))
            yield Fault(
                f"the {label(name)} is given {'twice' if len(indices) == 2 else 'several times'}",
                "keep one" + (f"; the first is on line {lines[0].number}" if lines else ""),
                positions=_places(lines[1:]),
                total=len(indices) - 1,
                repair=partial(_drop_repeats, name, frozenset(indices) - {best}),
            )


def _drop_repeats(name: str, indices: frozenset[int], level: Level) -> Iterator[Fix]:
    kept = tuple(element for at, element in enumerate(header_of(level)) if at not in indices)
    yield Fix(level.with_header(kept), f"removed {counted(len(indices), 'repeat')} of '{name}'")


def _map_not_last(level: Level) -> Iterator[Fault]:
    if not (source := scene_source(level)):
        return
    if late := [line for line in source.element_lines if line.number > source.map_line]:
        names = listed([*dict.fromkeys(quote_symbol(line.word) for line in late)], limit=8)
        verb = "stands" if len(late) == 1 else "stand"
        place = "after" if late[0].number > source.lines[-1] else "inside"
        yield Fault(
            f"{names} {verb} {place} the map, which must come last",
            f"move {_numbers(late)} above the map",
            positions=_places(late),
            total=len(late),
            safe_fix=partial(_move_up, source, late),
        )
    if text := [line for line in source.others if line.number > source.map_line]:
        hint, setting = f"delete {_numbers(text)}", None
        if extra := [line for line in text if line.word.isupper() and _could_be_element(line)]:
            setting = _allowing(level, extra)
            hint += f"{IF_ALLOWED}, and move {_numbers(extra)} above the map"
        yield Fault(
            "text follows the map, which must come last",
            hint,
            positions=_places(text),
            total=len(text),
            repair=partial(_delete, text),
            setting=setting,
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


EMPTY_FILE = Rule(
    "empty-file",
    "The file holds nothing but white space.",
    _empty_file,
    title="The file is empty",
    halts=True,
)
UNKNOWN_ELEMENT = Rule(
    "unknown-element",
    "A line before the map is no element. An element is NO, SO, WE, EA, F or C in upper case, "
    "white space, and a value. The option `elements` adds identifiers.",
    _unknown_element,
    title="Unknown element",
)
MISSING_ELEMENT = Rule(
    "missing-element",
    "One of the four textures or two colours is not given.",
    _missing_element,
    title="An element is missing",
)
DUPLICATE_ELEMENT = Rule(
    "duplicate-element",
    "A texture or a colour is given twice.",
    _duplicate_element,
    title="An element is given twice",
)
MAP_NOT_LAST = Rule(
    "map-not-last",
    "An element stands in or after the map, or other text after it. Only blank lines may follow.",
    _map_not_last,
    title="The map is not last",
)
