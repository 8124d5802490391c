"""Guess what the lines of a header were meant to say, so that a repair keeps their values."""

from mapkit.core.level import Level, per_level
from mapkit.core.rule import MAX_MARKS
from mapkit.games.cub3d.header import (
    COLOURS,
    KNOWN,
    RESOLUTION,
    SPRITE,
    colour_of,
    header_of,
    is_sentence,
    required,
    words_of,
)
from mapkit.games.cub3d.lines import Line, scene_source


def absent(level: Level) -> list[str]:
    present = {element.identifier for element in header_of(level)}
    return [identifier for identifier in required(level.options) if identifier not in present]


@per_level
def unknown_lines(level: Level) -> list[Line]:
    """The lines above the map that are no element."""
    source = scene_source(level)
    return [line for line in source.others if line.number < source.map_line] if source else []


@per_level
def corrections(level: Level) -> dict[str, Line]:
    """For each absent element that a line misspells, that line as it was meant."""
    found: dict[str, Line] = {}
    for line in unknown_lines(level)[:MAX_MARKS]:
        if line.word == RESOLUTION or (line.word == SPRITE and "SO" not in absent(level)):
            continue
        meant = [name for name in absent(level) if name not in found and _is_slip(line, name)]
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


def is_remark(line: Line) -> bool:
    """Whether a line is a sentence, such as `no doors`, and so no misspelt or further element."""
    is_code = line.word.isupper() and len(words_of(line.value)) < 2
    return is_sentence(str(line)) and not is_code


def _is_slip(line: Line, identifier: str) -> bool:
    word = line.word.upper()
    is_word = any(map(str.isalpha, word)) and not is_remark(line)
    return is_word and (_within_one_edit(word, identifier) or _is_run_together(line, identifier))


def _is_run_together(line: Line, identifier: str) -> bool:
    """Whether the gap after the identifier is missing, as in `NO./a.xpm` or `F220,100,0`."""
    rest = line.word[len(identifier) :]
    is_value = not rest[:1].isalpha() or (not line.value and identifier not in COLOURS)
    return line.word.startswith(identifier) and is_value and (len(rest) > 1 or not line.value)


def _within_one_edit(word: str, identifier: str) -> bool:
    short, long = sorted((word, identifier), key=len)
    if len(short) == len(long):
        return sum(map(str.__ne__, short, long)) <= 1 or short[::-1] == long
    shortened = (long[:at] + long[at + 1 :] for at in range(len(long)))
    return len(long) == len(short) + 1 and short in shortened


@per_level
def misnamed(level: Level) -> dict[str, Line]:
    """Like `corrections`, for lines that are further off: `NORTH a.xpm`, or a bare colour."""
    taken = {line.number for line in corrections(level).values()}
    names = [name for name in absent(level) if name not in corrections(level)]
    found: dict[str, Line] = {}
    for line in unknown_lines(level)[:MAX_MARKS]:
        for name in names if line.number not in taken else ():
            if name not in found and (value := _value_for(name, line)):
                found[name] = line._replace(word=name, gap=" ", value=value)
                break
    return found


def _value_for(identifier: str, line: Line) -> str | None:
    if line.word.lower().rstrip(":") == KNOWN[identifier].name.split()[0]:
        return None if is_remark(line) else line.value
    whole = line.word + line.gap + line.value
    return whole if identifier in COLOURS and colour_of(whole) else None


def run_on(level: Level) -> dict[str, tuple[Line, Line]]:
    """For each absent element that stands on another's line, the two lines that were meant."""
    source, found = scene_source(level), {}
    for name in absent(level):
        for line in source.element_lines[:MAX_MARKS] if source else ():
            first, _, second = line.value.partition(f" {name} ")
            if second and name not in found:
                head = line._replace(value=first.rstrip(), tail="")
                found[name] = head, line._replace(word=name, value=second.lstrip())
    return found
